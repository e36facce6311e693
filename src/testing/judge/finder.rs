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
        let (x, y, fill) = (short(center.x), short(center.y), fill.name());
        let (outline, width, height) = (outline.name(), short(self.size.0), short(self.size.1));
        let mut words = match self.text.as_deref().map(|it| quoted(&excerpt(it))) {
            Some(text) => format!("{kind} text {text} fill {fill:?} at {x} {y}"),
            None => {
                format!("{kind} fill {fill:?} outline {outline:?} at {x} {y} size {width} {height}")
            }
        };
        let style = self.style.filter(|it| *it != FontStyle::Normal);
        words.extend(style.map(|style| format!(" style {:?}", style.name())));
        words.extend((self.angle != 0.0).then(|| format!(" angle {}", short(self.angle))));
        words.extend((self.opacity < 1.0).then(|| format!(" opacity {:.2}", self.opacity)));
        words
    }
}

fn is_between(point: Point, low: Point, high: Point) -> bool {
    (low.x..=high.x).contains(&point.x) && (low.y..=high.y).contains(&point.y)
}

/// Whether a shape has something that a description can ask for, or the description does not.
type Quality = fn(&Finder, &Shapes, &Shape) -> bool;

/// Each with its weight: words say most about which shape it is, and then colours. Those that are
/// quick to check, and rule out most shapes, come first.
const QUALITIES: [(u32, Quality); 14] = [
    (1, |finder, wanted, shape| {
        wanted.size.is_none_or(|it| {
            finder.is_close(wanted.within, it.0 - shape.size.0, it.1 - shape.size.1)
        })
    }),
    (1, |finder, wanted, shape| {
        let is_from_other = matches!(wanted.relation, Some((Relation::From, _)));
        is_from_other || finder.is_placed(wanted, shape.center)
    }),
    (1, |finder, wanted, Shape { size, .. }| {
        // Without `within`, it is the width that may be a pixel out, or 9 would pass for 8.
        let scale = if wanted.within.is_some() { 0.5 } else { 1.0 };
        let off = |radius: f64, side: f64| (2.0 * radius - side) * scale;
        wanted
            .radius
            .is_none_or(|it| finder.is_close(wanted.within, off(it, size.0), off(it, size.1)))
    }),
    (2, |finder, wanted, shape| finder.has_color(wanted.fill, shape.fill)),
    (2, |finder, wanted, shape| finder.has_color(wanted.outline, shape.outline)),
    (1, |_, wanted, shape| {
        let area = wanted.area.map(|corners| Point::extent(&corners));
        area.is_none_or(|(low, high)| is_between(shape.center, low, high))
    }),
    (1, |_, wanted, shape| {
        let off = |angle: f64| (shape.angle - angle + 180.0).rem_euclid(360.0) - 180.0;
        wanted.angle.is_none_or(|it| off(it).abs() < 0.5)
    }),
    (1, |_, wanted, shape| wanted.opacity.is_none_or(|it| (it - shape.opacity).abs() < 0.01)),
    (1, |finder, wanted, shape| wanted.style.is_none_or(|it| finder.has_style(shape, it))),
    (1, |_, wanted, shape| wanted.width.is_none_or(|it| it == f64::from(shape.width))),
    (1, |finder, wanted, shape| {
        wanted.framing.is_none_or(|it| it == shape.framing(finder.window.size))
    }),
    (3, |finder, wanted, shape| {
        wanted.text.as_ref().is_none_or(|it| finder.reads(shape, it, wanted.is_whole_text))
    }),
    (3, |finder, wanted, shape| !wanted.is_new || finder.has_new_word(shape)),
    (1, |finder, wanted, shape| finder.is_related(wanted, shape)),
];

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
            Kind::Named(name) => name.meanings.iter().any(|it| self.matches(it, shape)),
            kind => kind.may_be(shape.kind),
        };
        is_of_kind()
            && QUALITIES.iter().all(|(_, has)| has(self, wanted, shape))
            // This one takes painting, so it is asked last.
            && (!wanted.is_visible || self.is_visible(shape))
    }

    /// The weight of all that is wrong with it, or `None` if it is of another kind.
    pub fn fit(&self, wanted: &Shapes, shape: &Shape) -> Option<u32> {
        let of_kind = match &wanted.kind {
            Kind::Named(name) => name.meanings.iter().filter_map(|it| self.fit(it, shape)).min()?,
            kind => kind.may_be(shape.kind).then_some(0)?,
        };
        let missed = QUALITIES.iter().filter(|(_, has)| !has(self, wanted, shape));
        let weight = of_kind + missed.map(|it| it.0).sum::<u32>();
        Some(if weight == 0 && wanted.is_visible && !self.is_visible(shape) { 1 } else { weight })
    }

    fn has_color(&self, wanted: Option<Color>, color: Color) -> bool {
        wanted.is_none_or(|wanted| is_like(wanted, color, self.is_loose))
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

    pub fn is_close(&self, within: Option<f64>, across: f64, down: f64) -> bool {
        let off = across.abs().max(down.abs());
        let usual = if self.is_loose { LOOSE_TOLERANCE } else { STRICT_TOLERANCE };
        within.map_or(off < usual, |within| off <= within)
    }

    fn is_placed(&self, wanted: &Shapes, center: Point) -> bool {
        let reduce = |off: f64| wanted.every.map_or(off, |step| off - (off / step).round() * step);
        wanted.at.is_none_or(|at| {
            self.is_close(wanted.within, reduce(center.x - at.x), reduce(center.y - at.y))
        })
    }

    fn is_related(&self, wanted: &Shapes, shape: &Shape) -> bool {
        let Some((how, other)) = &wanted.relation else { return true };
        let known = self.others.borrow().get(&std::ptr::from_ref(&**other)).cloned();
        let places = known.unwrap_or_else(|| {
            let places: Rc<[usize]> = self.places_of(other).collect();
            self.others.borrow_mut().insert(&**other, places.clone());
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
