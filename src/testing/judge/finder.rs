//! Finds the shapes that fit a script's description.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::color_family::is_like;
use super::page::{self, Page};
use super::program::Program;
use crate::testing::protocol::{Shape, WindowInfo};
use crate::testing::script::{Framing, Kind, Relation, Shapes};
use crate::values::{Color, FontStyle, Point, excerpt, quoted};

/// Unless a script says otherwise, places and sizes match if they differ by less than this many
/// pixels. A loose check allows for `set_coords`.
const STRICT_TOLERANCE: f64 = 1.0;
const LOOSE_TOLERANCE: f64 = 1.6;

impl Shape {
    pub fn holds(&self, point: Point) -> bool {
        is_between(point, self.low, self.high)
    }

    pub fn framing(&self, (width, height): (i32, i32)) -> Framing {
        let (low, high, corner) = (self.low, self.high, Point::new(width, height));
        if high.x <= 0.0 || high.y <= 0.0 || low.x >= corner.x || low.y >= corner.y {
            Framing::Outside
        } else if [low, high].iter().all(|it| is_between(*it, Point::new(0, 0), corner)) {
            Framing::Inside
        } else {
            Framing::Crossing
        }
    }

    /// In the script's own words.
    pub fn described(&self) -> String {
        let Shape { kind, center, fill, outline, .. } = self;
        let short = |number: f64| (number * 10.0).round() / 10.0;
        let (x, y, fill, (width, height)) =
            (short(center.x), short(center.y), fill.name(), self.size);
        let style = self.style.filter(|it| *it != FontStyle::Normal);
        let style = style.map_or(String::new(), |style| format!(" style {:?}", style.name()));
        let words = match &self.text {
            Some(text) => {
                format!("{kind} text {} fill {fill:?} at {x} {y}{style}", quoted(&excerpt(text)))
            }
            None => {
                let (outline, width, height) = (outline.name(), short(width), short(height));
                format!("{kind} fill {fill:?} outline {outline:?} at {x} {y} size {width} {height}")
            }
        };
        let Shape { angle, opacity, .. } = *self;
        let angle = (angle != 0.0).then(|| format!(" angle {}", short(angle)));
        let opacity = (opacity < 1.0).then(|| format!(" opacity {opacity:.2}"));
        words + &angle.unwrap_or_default() + &opacity.unwrap_or_default()
    }
}

fn is_between(point: Point, low: Point, high: Point) -> bool {
    (low.x..=high.x).contains(&point.x) && (low.y..=high.y).contains(&point.y)
}

/// How far a shape is from a description. Less is nearer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    Exact,
    /// With the weight of all that is wrong.
    Near(u32),
    WrongKind,
}

/// Something that a description can ask of a shape.
#[derive(Clone, Copy)]
enum Quality {
    Size,
    Place,
    Fill,
    Outline,
    Area,
    Angle,
    Opacity,
    Style,
    Width,
    Framing,
    Words,
    NewWord,
    Relation,
}

impl Quality {
    /// Those that are quick to check, and rule out most shapes, come first.
    const ALL: [Quality; 13] = {
        use Quality::*;
        [
            Size, Place, Fill, Outline, Area, Angle, Opacity, Style, Width, Framing, Words,
            NewWord, Relation,
        ]
    };

    /// Words say most about which shape it is, and then colours.
    fn weight(self) -> u32 {
        match self {
            Quality::Words | Quality::NewWord => 3,
            Quality::Fill | Quality::Outline => 2,
            _ => 1,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum When {
    Now,
    /// A shape counts as having been visible if it was in the window.
    Earlier,
}

pub(super) struct Finder<'a> {
    pub all: &'a [Shape],
    pub when: When,
    pub program: &'a Program,
    pub window: &'a WindowInfo,
    pub is_loose: bool,
    /// What the window showed at `remember`.
    pub old_words: &'a HashSet<String>,
    /// The places in `all` of the shapes that others are described by.
    pub others: RefCell<HashMap<*const Shapes, Rc<[usize]>>>,
}

impl<'a> Finder<'a> {
    pub fn find(&self, wanted: &Shapes) -> Vec<&'a Shape> {
        self.places_of(wanted).map(|at| &self.all[at]).collect()
    }

    pub fn places_of(&self, wanted: &Shapes) -> impl Iterator<Item = usize> {
        let places = (0..self.all.len()).take_while(|_| self.program.is_running());
        places.filter(|at| self.matches(wanted, &self.all[*at]))
    }

    fn matches(&self, wanted: &Shapes, shape: &Shape) -> bool {
        let is_of_kind = || match &wanted.kind {
            Kind::Any => true,
            Kind::Class(class) => *class == shape.kind,
            Kind::Named(name) => name.meanings.iter().any(|it| self.matches(it, shape)),
        };
        is_of_kind()
            && Quality::ALL.iter().all(|quality| self.has(*quality, wanted, shape))
            // This one takes painting, so it is asked last.
            && (!wanted.is_visible || self.is_visible(shape))
    }

    /// Of each shape in turn.
    pub fn fits(&self, wanted: &Shapes) -> impl Iterator<Item = Fit> {
        let shapes = self.all.iter().take_while(|_| self.program.is_running());
        shapes.map(|shape| self.fit(wanted, shape))
    }

    fn fit(&self, wanted: &Shapes, shape: &Shape) -> Fit {
        let of_kind = match &wanted.kind {
            Kind::Class(class) if *class != shape.kind => Fit::WrongKind,
            Kind::Class(_) | Kind::Any => Fit::Exact,
            Kind::Named(name) => {
                name.meanings.iter().map(|it| self.fit(it, shape)).min().unwrap_or(Fit::Exact)
            }
        };
        let missed = Quality::ALL.into_iter().filter(|quality| !self.has(*quality, wanted, shape));
        let weight: u32 = match of_kind {
            Fit::WrongKind => return Fit::WrongKind,
            Fit::Near(weight) => weight + missed.map(Quality::weight).sum::<u32>(),
            Fit::Exact => missed.map(Quality::weight).sum(),
        };
        match weight {
            0 if wanted.is_visible && !self.is_visible(shape) => Fit::Near(1),
            0 => Fit::Exact,
            _ => Fit::Near(weight),
        }
    }

    /// True also if the description does not ask for it.
    fn has(&self, quality: Quality, wanted: &Shapes, shape: &Shape) -> bool {
        let is_like = |wanted: Option<Color>, color| {
            wanted.is_none_or(|wanted| is_like(wanted, color, self.is_loose))
        };
        match quality {
            Quality::Size => wanted.size.is_none_or(|(width, height)| {
                self.is_close(wanted, width - shape.size.0, height - shape.size.1)
            }),
            Quality::Place => {
                matches!(wanted.relation, Some((Relation::From, _)))
                    || self.is_placed(wanted, shape.center)
            }
            Quality::Fill => is_like(wanted.fill, shape.fill),
            Quality::Outline => is_like(wanted.outline, shape.outline),
            Quality::Area => wanted.area.is_none_or(|corners| {
                let (low, high) = Point::extent(&corners);
                is_between(shape.center, low, high)
            }),
            Quality::Angle => wanted.angle.is_none_or(|angle| {
                ((shape.angle - angle + 180.0).rem_euclid(360.0) - 180.0).abs() < 0.5
            }),
            Quality::Opacity => wanted.opacity.is_none_or(|it| (it - shape.opacity).abs() < 0.01),
            Quality::Style => wanted.style.is_none_or(|style| self.has_style(shape, style)),
            Quality::Width => wanted.width.is_none_or(|width| width == f64::from(shape.width)),
            Quality::Framing => {
                wanted.framing.is_none_or(|it| it == shape.framing(self.window.size))
            }
            Quality::Words => wanted
                .text
                .as_ref()
                .is_none_or(|text| self.reads(shape, text, wanted.is_whole_text)),
            Quality::NewWord => !wanted.is_new || self.has_new_word(shape),
            Quality::Relation => (wanted.relation.as_ref())
                .is_none_or(|(how, other)| self.is_related(wanted, shape, *how, other)),
        }
    }

    fn is_visible(&self, shape: &Shape) -> bool {
        if let When::Earlier = self.when {
            return shape.framing(self.window.size) != Framing::Outside;
        } else if self.program.is_visible(self.window.id, vec![shape.depth]) {
            return true;
        }
        // Of copies in one place, each stands in for the others. The top one is what is seen.
        let is_copy = |it: &&Shape| {
            (it.kind, it.low, it.high, it.fill) == (shape.kind, shape.low, shape.high, shape.fill)
                && it.text.as_deref().map(str::trim) == shape.text.as_deref().map(str::trim)
        };
        let copies: Vec<_> = self.all.iter().filter(is_copy).map(|it| it.depth).collect();
        matches!(copies[..], [_, .., top] if top == shape.depth)
            && self.program.is_visible(self.window.id, copies)
    }

    fn reads(&self, shape: &Shape, wanted: &str, is_whole: bool) -> bool {
        shape.text.as_ref().is_some_and(|text| match self.is_loose {
            true => {
                Page::of_text(&text.replace(['\n', '\r'], " ")).find(wanted, is_whole).is_some()
            }
            false => text == wanted,
        })
    }

    fn has_style(&self, shape: &Shape, wanted: FontStyle) -> bool {
        let has_both = shape.style == Some(FontStyle::BoldItalic);
        shape.style == Some(wanted) || self.is_loose && has_both && wanted != FontStyle::Normal
    }

    fn has_new_word(&self, shape: &Shape) -> bool {
        let is_new = |word: &page::Word| {
            word.value.is_none()
                && word.text.chars().count() > 1
                && !self.old_words.contains(&word.text)
        };
        shape.text.as_ref().is_some_and(|text| page::words(text).iter().any(is_new))
    }

    fn is_close(&self, wanted: &Shapes, across: f64, down: f64) -> bool {
        let off = across.abs().max(down.abs());
        let usual = if self.is_loose { LOOSE_TOLERANCE } else { STRICT_TOLERANCE };
        wanted.within.map_or(off < usual, |within| off <= within)
    }

    fn is_placed(&self, wanted: &Shapes, center: Point) -> bool {
        let reduce = |off: f64| wanted.every.map_or(off, |step| off - (off / step).round() * step);
        wanted.at.is_none_or(|at| {
            self.is_close(wanted, reduce(center.x - at.x), reduce(center.y - at.y))
        })
    }

    fn is_related(&self, wanted: &Shapes, shape: &Shape, how: Relation, other: &Shapes) -> bool {
        let known = self.others.borrow().get(&std::ptr::from_ref(other)).cloned();
        let places = known.unwrap_or_else(|| {
            let places: Rc<[usize]> = self.places_of(other).collect();
            self.others.borrow_mut().insert(other, places.clone());
            places
        });
        let others = || {
            places.iter().map(|at| &self.all[*at]).filter(|it| it.identity() != shape.identity())
        };
        let center = shape.center;
        let centers = || others().map(|other| other.center);
        match how {
            Relation::From => centers().any(|from| {
                self.is_placed(wanted, Point { x: center.x - from.x, y: center.y - from.y })
            }),
            Relation::Inside => others().any(|other| other.holds(center)),
            Relation::Around => centers().any(|within| shape.holds(within)),
            Relation::Above => centers().next().is_some() && centers().all(|it| center.y < it.y),
            Relation::Below => centers().next().is_some() && centers().all(|it| center.y > it.y),
        }
    }
}
