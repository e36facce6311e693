//! Judges what a window shows, and says what was there in words that a student can act on.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use super::color_family::is_like;
use super::finder::{Finder, When};
use super::page::{self, Page, ROW_HEIGHT};
use super::program::Program;
use super::wording::{self, is_count, listed, quotations};
use crate::testing::protocol::{Shape, WindowInfo};
use crate::testing::script::{Fact, Pixels, Shapes};
use crate::values::{Color, Point, excerpt, quoted};

/// What `remember` kept.
#[derive(Default)]
pub(super) struct Memory {
    words: HashSet<String>,
    shapes: Arc<Vec<Shape>>,
    pub numbers: Vec<f64>,
}

/// One open window, as it is now.
pub(super) struct WindowCheck<'a> {
    pub program: &'a Program,
    pub window: &'a WindowInfo,
    pub is_loose: bool,
    pub memory: &'a Memory,
}

impl WindowCheck<'_> {
    /// Whether it is so. A fact that is not about one window never is.
    pub fn holds(&self, fact: &Fact) -> Result<bool, String> {
        Ok(match fact {
            Fact::Shows(wanted) => {
                let (page, texts) = (self.page(), self.texts_in_reading_order());
                wording::holds(wanted, (&page, &texts), self.is_loose, &self.memory.numbers)
            }
            Fact::Shapes(wanted) => is_count(self.find(wanted).len(), &wanted.count),
            Fact::Changed(wanted) => summary_of(self.remembered(wanted)) != self.summary(wanted),
            Fact::Moved(wanted, by, within) => self.has_moved(wanted, *by, *within),
            Fact::Sometime(wanted, direction) => self.was_seen(wanted, *direction),
            Fact::Spells(wanted, letters) => self.rows_of(wanted).iter().any(|row| {
                let fits = |(held, letter): (&String, char)| match letter {
                    '?' => held != "_",
                    _ => *held == letter.to_uppercase().to_string(),
                };
                row.len() == letters.chars().count() && row.iter().zip(letters.chars()).all(fits)
            }),
            Fact::Size(width, height) => {
                (*width, *height) == (self.window.size.0.into(), self.window.size.1.into())
            }
            Fact::Title(title) if self.is_loose => {
                Page::of_text(&self.window.title).find(title, true).is_some()
            }
            Fact::Title(title) => self.window.title == *title,
            Fact::Pixel(wanted) => is_count(self.count_pixels(wanted)?, &wanted.count),
            Fact::Background(color) => {
                self.backgrounds().iter().any(|it| is_like(*it, *color, self.is_loose))
            }
            Fact::File(..) | Fact::Printed(_) | Fact::Windows(_) | Fact::Sound(_) => false,
        })
    }

    /// What is there, as far as it bears on a fact.
    pub fn found(&self, fact: &Fact) -> Result<String, String> {
        Ok(match fact {
            Fact::Shows(wanted) => {
                wording::number_before(Some(wanted), &self.memory.numbers) + &self.texts_shown()
            }
            Fact::Shapes(wanted) => self.nearest(wanted),
            Fact::Changed(wanted) => {
                let how = if self.holds(fact)? { "have changed" } else { "are just as they were" };
                format!("they {how}; {}", self.nearest(wanted))
            }
            Fact::Moved(wanted, ..) => match self.remembered(wanted).first() {
                Some(old) => format!("before: {}; now {}", old.described(), self.nearest(wanted)),
                None => format!("there was no such {} before", wanted.kind.noun()),
            },
            Fact::Title(_) => format!("its title is {}", quoted(&excerpt(&self.window.title))),
            Fact::Sometime(wanted, _) => self.changes_seen(wanted),
            Fact::Spells(wanted, _) => {
                match &Vec::from_iter(self.rows_of(wanted).iter().map(|row| row.concat()))[..] {
                    [] => format!("there is no row of them; {}", self.nearest(wanted)),
                    rows => format!("the rows hold {}, where _ is empty", quotations(rows, 5)),
                }
            }
            Fact::Size(..) => {
                format!("the window is {} by {}", self.window.size.0, self.window.size.1)
            }
            Fact::Pixel(wanted @ Pixels { every: Some(_), .. }) => {
                format!("{} of those pixels are that colour", self.count_pixels(wanted)?)
            }
            Fact::Pixel(Pixels { at, .. }) => {
                let pixel = self.program.pixel(self.window.id, *at);
                format!("that pixel is {:?}", pixel.ok_or_else(|| self.outside(*at))?.name())
            }
            Fact::Background(_) => {
                let color = self.backgrounds().first().copied();
                format!("the background is {:?}", color.unwrap_or(Color::NONE).name())
            }
            Fact::File(..) | Fact::Printed(_) | Fact::Windows(_) | Fact::Sound(_) => String::new(),
        })
    }

    pub fn remember(&self, label: Option<&str>) -> Memory {
        let page = self.page();
        let words = page.lines.iter().flat_map(|line| &line.words).map(|word| word.text.clone());
        Memory { words: words.collect(), shapes: self.shapes(), numbers: page.numbers(label) }
    }
}

/// Words.
impl WindowCheck<'_> {
    pub fn page(&self) -> Page {
        Page::of_window(&self.program.texts(self.window.id))
    }

    pub fn texts_shown(&self) -> String {
        match &self.texts_in_reading_order()[..] {
            [] => "the window shows no text".to_string(),
            texts => format!("the window shows {}", quotations(texts, 40)),
        }
    }

    /// From top to bottom, and in each row from left to right.
    fn texts_in_reading_order(&self) -> Vec<String> {
        let texts = self.program.texts(self.window.id);
        let centers: Vec<Point> = texts.iter().map(|text| text.center).collect();
        page::in_rows(&centers).concat().into_iter().map(|at| texts[at].text.clone()).collect()
    }
}

/// Shapes.
impl WindowCheck<'_> {
    fn shapes(&self) -> Arc<Vec<Shape>> {
        self.program.shapes(self.window.id)
    }

    pub fn finder<'a>(&'a self, all: &'a [Shape], when: When) -> Finder<'a> {
        let WindowCheck { program, window, is_loose, memory } = *self;
        let (old_words, others) = (&memory.words, Default::default());
        Finder { all, when, program, window, is_loose, old_words, others }
    }

    pub fn find(&self, wanted: &Shapes) -> Vec<Shape> {
        self.finder(&self.shapes(), When::Now).find(wanted).into_iter().cloned().collect()
    }

    fn remembered(&self, wanted: &Shapes) -> Vec<&Shape> {
        self.finder(&self.memory.shapes, When::Earlier).find(wanted)
    }

    /// A program may draw a shape afresh for each step, so it is known only by its place.
    fn has_moved(&self, wanted: &Shapes, by: Point, within: Option<f64>) -> bool {
        let (now, finder) = (self.find(wanted), self.finder(&[], When::Now));
        let mut before =
            self.remembered(wanted).into_iter().take_while(|_| self.program.is_running());
        before.any(|old| {
            let has_stayed = now.iter().any(|new| new.center == old.center);
            let mut places = now.iter().filter(|new| !has_stayed || new.center == old.center);
            let goal = old.center.plus(by);
            places.any(|new| finder.is_close(within, new.center.x - goal.x, new.center.y - goal.y))
        })
    }

    /// A text that is the same whenever these shapes are.
    pub fn summary(&self, wanted: &Shapes) -> String {
        summary_of(&self.find(wanted))
    }

    pub fn nearest(&self, wanted: &Shapes) -> String {
        let all = self.shapes();
        let finder = self.finder(&all, When::Now);
        let shapes = all.iter().take_while(|_| self.program.is_running());
        let mut fits = Vec::from_iter(shapes.filter_map(|it| Some((finder.fit(wanted, it)?, it))));
        let Some(best) = fits.iter().map(|(fit, _)| *fit).min() else {
            return format!("no {} is drawn", wanted.kind.noun());
        };
        fits.retain(|(fit, _)| *fit == best);
        let describe = |shape: &Shape| {
            let is_unseen = self.is_loose
                && best > 0
                && !self.program.is_visible(self.window.id, vec![shape.depth]);
            shape.described() + if is_unseen { " (covered, or out of sight)" } else { "" }
        };
        let list = listed(fits.iter().map(|(_, shape)| describe(shape)), 3);
        match (best, fits.len()) {
            (0, 1) => format!("1 shape matches: {list}"),
            (0, count) => format!("{count} shapes match: {list}"),
            _ => format!("no shape matches; the nearest: {list}"),
        }
    }

    /// For each row of two or more such shapes of one size, what each holds. `_` is nothing.
    fn rows_of(&self, wanted: &Shapes) -> Vec<Vec<String>> {
        let (mut shapes, page) = (self.find(wanted), self.page());
        shapes.sort_by(|a, b| a.center.x.total_cmp(&b.center.x));
        let mut rows: Vec<Vec<&Shape>> = Vec::new();
        for shape in shapes.iter().take_while(|_| self.program.is_running()) {
            let is_like = |other: &Shape| {
                let (width, height) = (other.size.0 - shape.size.0, other.size.1 - shape.size.1);
                let differences = [width, height, other.center.y - shape.center.y];
                differences.iter().all(|difference| difference.abs() < ROW_HEIGHT / 2.0)
            };
            match rows.iter_mut().find(|row| is_like(row[0])) {
                // One that is drawn over another takes no place of its own.
                Some(row) if row[row.len() - 1].center.distance_to(shape.center) < 2.0 => {}
                Some(row) => row.push(shape),
                None => rows.push(vec![shape]),
            }
        }
        let held = |shape: &&Shape| {
            let lines = page.lines.iter().filter(|line| shape.holds(line.center));
            let mut words: Vec<&str> =
                lines.flat_map(|line| &line.words).map(|word| &*word.text).collect();
            words.dedup();
            if words.is_empty() { "_".to_string() } else { excerpt(&words.concat()).to_uppercase() }
        };
        let all_held = |row: &Vec<&Shape>| {
            row.iter().take_while(|_| self.program.is_running()).map(held).collect()
        };
        rows.iter().filter(|row| row.len() > 1).map(all_held).collect()
    }
}

/// Pixels.
impl WindowCheck<'_> {
    pub fn outside(&self, Point { x, y }: Point) -> String {
        let (width, height) = self.window.size;
        format!("{x} {y} is outside the window, which is {width} by {height}")
    }

    fn count_pixels(&self, wanted: &Pixels) -> Result<usize, String> {
        let Pixels { at, color, every, within, .. } = *wanted;
        let reach = within.unwrap_or(0.0).clamp(0.0, 100.0) as i32;
        let along = |start: f64, side: i32| {
            std::iter::successors(Some(start), move |last| Some(last + every?))
                .take_while(move |it| *it < side.into() && self.program.is_running())
        };
        let picture = self.program.picture(self.window.id).filter(|it| it.0.color_at(at).is_some());
        let canvas = &picture.ok_or_else(|| self.outside(at))?.0;
        let has_color = |&(x, y): &(f64, f64)| {
            let mut near = (-reach..=reach).flat_map(|dy| (-reach..=reach).map(move |dx| (dx, dy)));
            near.any(|(dx, dy)| {
                let pixel = canvas.color_at(Point { x: x + f64::from(dx), y: y + f64::from(dy) });
                pixel.is_some_and(|pixel| is_like(pixel, color, self.is_loose))
            })
        };
        let (width, height) = self.window.size;
        let places = along(at.y, height).flat_map(|y| along(at.x, width).map(move |x| (x, y)));
        Ok(places.filter(has_color).count())
    }

    /// The colour that was set, if any of it shows, and the one that covers most of the window.
    fn backgrounds(&self) -> Vec<Color> {
        let Some(picture) = self.program.picture(self.window.id) else { return Vec::new() };
        let mut counts = BTreeMap::<u32, usize>::new();
        for run in picture.0.pixels.chunk_by(u32::eq).take_while(|_| self.program.is_running()) {
            *counts.entry(run[0] & 0xff_ffff).or_default() += run.len();
        }
        let commonest = counts.iter().max_by_key(|(_, count)| **count).map(|(pixel, _)| *pixel);
        let set = self.window.background.pixel().filter(|pixel| counts.contains_key(pixel));
        set.into_iter().chain(commonest).map(Color::from_pixel).collect()
    }
}

fn summary_of<'a>(shapes: impl IntoIterator<Item = &'a Shape>) -> String {
    let line = |Shape { kind, low, high, fill, text, .. }: &Shape| {
        let corners = [low.x, low.y, high.x, high.y].map(|it| it.round() as i64);
        format!("{kind} {corners:?} {fill} {text:?}")
    };
    let mut lines: Vec<String> = shapes.into_iter().map(line).collect();
    lines.sort();
    lines.join("\n")
}
