//! Finds the shapes that fit a script's description.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::page::{self, Page};
use crate::engine::render;
use crate::engine::scene::{Depth, Form, Scene};
use crate::engine::window_state::SharedWindow;
use crate::testing::headless::describe;
use crate::testing::protocol::shape::Drawn;
use crate::testing::script::{Framing, Kind, Relation, Shapes};
use crate::values::{Color, FontStyle, Point, excerpt, quoted};

/// Unless a script says otherwise, places and sizes match if they differ by less than this many
/// pixels: in a strict check, and in a loose one, which allows for `set_coords`.
const TOLERANCE: (f64, f64) = (1.0, 1.6);

/// One shape, with all that a description can ask about.
#[derive(Clone, PartialEq)]
pub(crate) struct Shape {
    pub drawn: Drawn,
    depth: Depth,
    style: Option<FontStyle>,
    size: (f64, f64),
    /// The corners of the box around it.
    pub low: Point,
    pub high: Point,
}

impl Shape {
    pub fn all_in(scene: &Scene) -> Vec<Shape> {
        scene.map_figures(|depth, figure| {
            let (drawn, coords) = (Drawn::of(figure, scene.coords), scene.coords);
            let (low, high) = match figure.form {
                Form::Circle { .. } => Point::extent(&drawn.points),
                Form::Image { .. } if drawn.angle == 0.0 => {
                    let (width, height) = render::pixel_size(figure);
                    let half = Point::new(f64::from(width) / 2.0, f64::from(height) / 2.0);
                    (drawn.center.minus(half), drawn.center.plus(half))
                }
                _ => Point::extent(&figure.hull(coords, render::pixel_size(figure))),
            };
            let (first, last) = match figure.form {
                Form::Rectangle(own) | Form::Oval(own) | Form::Sector(own, _) => {
                    Point::extent(&own.map(|it| coords.to_exact(it)))
                }
                _ => Point::extent(&drawn.points),
            };
            let (size, style) = (
                (last.x - first.x, last.y - first.y),
                figure.form.lettering().map(|it| it.1.style),
            );
            Shape { drawn, depth, style, size, low, high }
        })
    }

    /// Tells it from the others in its window, even from the other part of its Button.
    pub fn place(&self) -> (Depth, bool) {
        (self.depth, self.drawn.text.is_some())
    }

    /// The distance between its corners, which a Text does not have. Turning leaves a box's alone.
    pub fn size(&self) -> (f64, f64) {
        self.size
    }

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
        let Drawn { kind, center, fill, outline, .. } = &self.drawn;
        let short = |number: f64| (number * 10.0).round() / 10.0;
        let (x, y, fill, (width, height)) =
            (short(center.x), short(center.y), fill.name(), self.size());
        let style = self.style.filter(|it| *it != FontStyle::Normal);
        let style = style.map_or(String::new(), |style| format!(" style {:?}", style.name()));
        let words = match &self.drawn.text {
            Some(text) => {
                format!("{kind} text {} fill {fill:?} at {x} {y}{style}", quoted(&excerpt(text)))
            }
            None => {
                let (outline, width, height) = (outline.name(), short(width), short(height));
                format!("{kind} fill {fill:?} outline {outline:?} at {x} {y} size {width} {height}")
            }
        };
        let Drawn { angle, opacity, .. } = self.drawn;
        let angle = (angle != 0.0).then(|| format!(" angle {}", short(angle)));
        let opacity = (opacity < 1.0).then(|| format!(" opacity {opacity:.2}"));
        words + &angle.unwrap_or_default() + &opacity.unwrap_or_default()
    }
}

fn is_between(point: Point, low: Point, high: Point) -> bool {
    (low.x..=high.x).contains(&point.x) && (low.y..=high.y).contains(&point.y)
}

/// Whether a person would call the two by one name, as with any light grey or any green.
pub(crate) fn is_like(a: Color, b: Color, is_loose: bool) -> bool {
    /// Red, orange, gold, yellow, green, cyan, blue, purple, and red again.
    const HUES: [f64; 9] = [0.0, 35.0, 50.0, 60.0, 120.0, 180.0, 240.0, 300.0, 360.0];
    // A grey has a lightness, and any other colour the hue that it is nearest to.
    let family = |color: Color| {
        let (red, green, blue) = color.rgb()?;
        let [red, green, blue] = [red, green, blue].map(f64::from);
        let (most, least) = (red.max(green).max(blue), red.min(green).min(blue));
        let sixths = match most {
            _ if most - least < 40.0 => return Some(Err((most + least) / 2.0)),
            _ if most == red => (green - blue) / (most - least),
            _ if most == green => (blue - red) / (most - least) + 2.0,
            _ => (red - green) / (most - least) + 4.0,
        };
        let off = |hue: &f64| (hue - (60.0 * sixths).rem_euclid(360.0)).abs();
        Some(Ok(HUES.into_iter().min_by(|a, b| off(a).total_cmp(&off(b)))? % 360.0))
    };
    match (family(a), family(b)) {
        (Some(Ok(a)), Some(Ok(b))) if is_loose => a == b,
        (Some(Err(a)), Some(Err(b))) if is_loose => (a - b).abs() <= 30.0,
        _ => a == b,
    }
}

pub(crate) struct Finder<'a> {
    pub all: &'a [Shape],
    pub window: &'a SharedWindow,
    /// If not, `all` is from the past, and a shape counts as visible if it is in the window.
    pub is_current: bool,
    pub is_loose: bool,
    /// What the window showed at `remember`.
    pub old_words: &'a HashSet<String>,
    /// The places in `all` of the shapes that others are described by.
    pub others: RefCell<HashMap<*const Shapes, Rc<[usize]>>>,
}

impl<'a> Finder<'a> {
    pub fn find(&self, wanted: &Shapes) -> Vec<&'a Shape> {
        self.all.iter().filter(|seen| self.misses(wanted, seen) == 0).collect()
    }

    /// How far a shape is from what is wanted. A colour says more about which shape it is than a
    /// place does, so it weighs more.
    pub fn misses(&self, wanted: &Shapes, seen: &Shape) -> u32 {
        let drawn = &seen.drawn;
        let unlike = |wanted: Option<Color>, color| {
            wanted.is_some_and(|it| !is_like(it, color, self.is_loose))
        };
        let (width, height) = seen.size();
        let is_measured_from_other = matches!(wanted.relation, Some((Relation::From, _)));
        let is_askew =
            |angle: f64| ((drawn.angle - angle + 180.0).rem_euclid(360.0) - 180.0).abs() >= 0.5;
        let misses = [
            (1, wanted.angle.is_some_and(is_askew)),
            (1, wanted.opacity.is_some_and(|it| (it - drawn.opacity).abs() >= 0.01)),
            (
                3,
                wanted
                    .text
                    .as_ref()
                    .is_some_and(|text| !self.reads(seen, text, wanted.is_whole_text)),
            ),
            (2, unlike(wanted.fill, drawn.fill)),
            (2, unlike(wanted.outline, drawn.outline)),
            (1, !is_measured_from_other && !self.is_placed(wanted, drawn.center)),
            (
                1,
                wanted
                    .size
                    .is_some_and(|size| !self.is_close(wanted, size.0 - width, size.1 - height)),
            ),
            (1, wanted.style.is_some_and(|style| !self.has_style(seen, style))),
            (1, wanted.width.is_some_and(|width| width != f64::from(drawn.width))),
            (
                1,
                wanted
                    .area
                    .map(|it| Point::extent(&it))
                    .is_some_and(|it| !is_between(drawn.center, it.0, it.1)),
            ),
            (1, wanted.framing.is_some_and(|framing| framing != seen.framing(self.window.size))),
            (3, wanted.is_new && !self.has_new_word(seen)),
            (
                1,
                wanted
                    .relation
                    .as_ref()
                    .is_some_and(|(how, other)| !self.is_related(wanted, seen, *how, other)),
            ),
        ];
        let total = misses
            .into_iter()
            .map(|(weight, is_missed)| weight * u32::from(is_missed))
            .sum::<u32>()
            + match &wanted.kind {
                Kind::Any => 0,
                Kind::Class(class) => 100 * u32::from(*class != drawn.kind),
                Kind::Named(name) => {
                    name.meanings.iter().map(|it| self.misses(it, seen)).min().unwrap_or(0)
                }
            };
        // This one takes painting, so it is asked last.
        total + u32::from(total == 0 && wanted.is_visible && !self.is_visible(seen))
    }

    fn is_visible(&self, seen: &Shape) -> bool {
        match self.is_current {
            true => describe::is_visible(self.window, seen.depth),
            false => seen.framing(self.window.size) != Framing::Outside,
        }
    }

    fn reads(&self, seen: &Shape, wanted: &str, is_whole: bool) -> bool {
        seen.drawn.text.as_ref().is_some_and(|text| match self.is_loose {
            true => {
                Page::of_text(&text.replace(['\n', '\r'], " ")).find(wanted, is_whole).is_some()
            }
            false => text == wanted,
        })
    }

    fn has_style(&self, seen: &Shape, wanted: FontStyle) -> bool {
        let has_both = seen.style == Some(FontStyle::BoldItalic);
        seen.style == Some(wanted) || self.is_loose && has_both && wanted != FontStyle::Normal
    }

    fn has_new_word(&self, seen: &Shape) -> bool {
        let is_new = |word: &page::Word| {
            word.value.is_none()
                && word.text.chars().count() > 1
                && !self.old_words.contains(&word.text)
        };
        seen.drawn.text.as_ref().is_some_and(|text| page::words(text).iter().any(is_new))
    }

    fn is_close(&self, wanted: &Shapes, across: f64, down: f64) -> bool {
        let off = across.abs().max(down.abs());
        let usual = if self.is_loose { TOLERANCE.1 } else { TOLERANCE.0 };
        wanted.within.map_or(off < usual, |within| off <= within)
    }

    fn is_placed(&self, wanted: &Shapes, center: Point) -> bool {
        let reduce = |off: f64| wanted.every.map_or(off, |step| off - (off / step).round() * step);
        wanted.at.is_none_or(|at| {
            self.is_close(wanted, reduce(center.x - at.x), reduce(center.y - at.y))
        })
    }

    fn is_related(&self, wanted: &Shapes, seen: &Shape, how: Relation, other: &Shapes) -> bool {
        let known = self.others.borrow().get(&std::ptr::from_ref(other)).cloned();
        let places = known.unwrap_or_else(|| {
            let places: Rc<[usize]> =
                (0..self.all.len()).filter(|at| self.misses(other, &self.all[*at]) == 0).collect();
            self.others.borrow_mut().insert(other, places.clone());
            places
        });
        let others =
            || places.iter().map(|at| &self.all[*at]).filter(|it| it.place() != seen.place());
        let center = seen.drawn.center;
        let centers = || others().map(|other| other.drawn.center);
        match how {
            Relation::From => centers().any(|from| {
                self.is_placed(wanted, Point { x: center.x - from.x, y: center.y - from.y })
            }),
            Relation::Inside => others().any(|other| other.holds(center)),
            Relation::Around => centers().any(|within| seen.holds(within)),
            Relation::Above => centers().next().is_some() && centers().all(|it| center.y < it.y),
            Relation::Below => centers().next().is_some() && centers().all(|it| center.y > it.y),
        }
    }
}
