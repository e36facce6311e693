//! Judges what a window shows, and says what was there in words that a student can act on.

use std::collections::HashSet;

use super::finder::{Finder, Shape, is_like};
use super::page::{self, Page, ROW_HEIGHT};
use super::wording::{self, is_count, listed};
use crate::engine::window_state::SharedWindow;
use crate::testing::headless::describe::{self, Lettering};
use crate::testing::headless::frame_history::FrameHistory;
use crate::testing::script::{Direction, Fact, Framing, Pixels, Shapes, Wording};
use crate::values::{Color, Point, excerpt, quoted};

/// What `remember` kept.
#[derive(Default)]
pub(crate) struct Memory {
    words: HashSet<String>,
    shapes: Vec<Shape>,
    pub numbers: Vec<f64>,
}

impl Memory {
    pub fn of(window: &SharedWindow, label: Option<&str>) -> Memory {
        let page = page_of(window);
        let words =
            page.lines.iter().flat_map(|line| &line.words).map(|it| it.text.clone()).collect();
        Memory { words, shapes: Shape::all_in(&window.lock().scene), numbers: page.numbers(label) }
    }
}

pub(crate) fn page_of(window: &SharedWindow) -> Page {
    Page::of_window(describe::lettering(window, |_| true))
}

pub(crate) struct Judge<'a> {
    pub window: &'a SharedWindow,
    pub is_loose: bool,
    pub memory: &'a Memory,
    pub history: &'a FrameHistory,
}

impl Judge<'_> {
    /// Whether it is so. Files, sounds and the number of windows are not for one window to say.
    pub fn holds(&self, fact: &Fact) -> Result<bool, String> {
        let window = self.window;
        Ok(match fact {
            // Each text takes painting, so this looks only at those that matter.
            Fact::Shows(Wording::Text { words, exactly }) if !self.is_loose => {
                let fits = |text: &str| if *exactly { text == words } else { text.contains(words) };
                !describe::lettering(window, fits).is_empty()
            }
            Fact::Shows(wanted) => {
                let shown = describe::lettering(window, |_| true);
                let texts = reading_order(&shown);
                wording::holds(
                    wanted,
                    (&Page::of_window(shown), &texts),
                    self.is_loose,
                    &self.memory.numbers,
                )
            }
            Fact::Shapes(wanted) => is_count(self.find(wanted).len(), &wanted.count),
            Fact::Changed(wanted) => {
                outline_of(self.finder(&self.memory.shapes, false).find(wanted))
                    != self.outline(wanted)
            }
            Fact::Sometime(wanted, direction) => self.was_seen(wanted, *direction),
            Fact::Spells(wanted, letters) => self.rows_of(wanted).iter().any(|row| {
                let fits = |(held, letter): (&String, char)| match letter {
                    '?' => held != "_",
                    _ => *held == letter.to_uppercase().to_string(),
                };
                row.len() == letters.chars().count() && row.iter().zip(letters.chars()).all(fits)
            }),
            Fact::Size(width, height) => {
                (*width, *height) == (window.size.0.into(), window.size.1.into())
            }
            Fact::Pixel(wanted) => is_count(self.count_pixels(wanted)?, &wanted.count),
            Fact::Background(color) => {
                describe::backgrounds(window).iter().any(|it| is_like(*it, *color, self.is_loose))
            }
            Fact::File(..) | Fact::Windows(_) | Fact::Sound(_) => false,
        })
    }

    /// What is there, as far as it bears on a fact.
    pub fn found(&self, fact: &Fact) -> String {
        let window = self.window;
        match fact {
            Fact::Shows(wanted) => {
                wording::number_before(Some(wanted), &self.memory.numbers) + &texts_shown(window)
            }
            Fact::Shapes(wanted) => self.nearest(wanted),
            Fact::Changed(wanted) if self.holds(fact) == Ok(true) => {
                format!("they have changed; {}", self.nearest(wanted))
            }
            Fact::Changed(wanted) => {
                format!("they are just as they were; {}", self.nearest(wanted))
            }
            Fact::Sometime(wanted, _) => {
                let past = self.history.of_window(window.id);
                let mut states = self.finder(&past.changes, false).find(wanted);
                if states.is_empty() {
                    states = past
                        .changes
                        .iter()
                        .filter(|it| it.drawn.kind == wanted.kind.to_string())
                        .collect();
                }
                match &states[..] {
                    [] => {
                        format!("no {} has changed on the screen since the last input", wanted.kind)
                    }
                    [only] => format!("the one change that was seen: {}", only.described()),
                    [first, .., last] => format!(
                        "{} changes were seen, from {} to {}",
                        states.len(),
                        first.described(),
                        last.described()
                    ),
                }
            }
            Fact::Spells(wanted, _) => match self.rows_of(wanted) {
                rows if rows.is_empty() => {
                    format!("there is no row of them; {}", self.nearest(wanted))
                }
                rows => format!(
                    "the rows hold {}, where _ is empty",
                    listed(rows.iter().map(|row| quoted(&row.concat())), 5)
                ),
            },
            Fact::Size(..) => format!("the window is {} by {}", window.size.0, window.size.1),
            Fact::Pixel(wanted @ Pixels { every: Some(_), .. }) => {
                format!(
                    "{} of those pixels are that colour",
                    self.count_pixels(wanted).unwrap_or(0)
                )
            }
            Fact::Pixel(Pixels { at, .. }) => {
                format!(
                    "that pixel is {:?}",
                    describe::pixel(window, *at).unwrap_or(Color::NONE).name()
                )
            }
            Fact::Background(_) => {
                format!(
                    "the background is {:?}",
                    describe::backgrounds(window).first().unwrap_or(&Color::NONE).name()
                )
            }
            Fact::File(..) | Fact::Windows(_) | Fact::Sound(_) => String::new(),
        }
    }

    fn finder<'a>(&'a self, all: &'a [Shape], is_current: bool) -> Finder<'a> {
        let (window, is_loose, old_words) = (self.window, self.is_loose, &self.memory.words);
        Finder { all, window, is_current, is_loose, old_words, others: Default::default() }
    }

    pub fn find(&self, wanted: &Shapes) -> Vec<Shape> {
        let all = Shape::all_in(&self.window.lock().scene);
        self.finder(&all, true).find(wanted).into_iter().cloned().collect()
    }

    /// A text that is the same whenever these shapes are.
    pub fn outline(&self, wanted: &Shapes) -> String {
        outline_of(&self.find(wanted))
    }

    pub fn nearest(&self, wanted: &Shapes) -> String {
        let all = Shape::all_in(&self.window.lock().scene);
        let finder = self.finder(&all, true);
        let mut shapes: Vec<_> =
            all.iter().map(|seen| (finder.misses(wanted, seen), seen)).collect();
        let Some(least) = shapes.iter().map(|it| it.0).min().filter(|misses| *misses < 100) else {
            return format!("no {} is drawn", wanted.kind);
        };
        shapes.retain(|it| it.0 == least);
        let list = listed(shapes.iter().map(|it| it.1.described()), 3);
        match (least, shapes.len()) {
            (0, 1) => format!("1 shape matches: {list}"),
            (0, count) => format!("{count} shapes match: {list}"),
            _ => format!("no shape matches; the nearest: {list}"),
        }
    }

    fn was_seen(&self, wanted: &Shapes, direction: Option<Direction>) -> bool {
        let past = self.history.of_window(self.window.id);
        let changes = self.finder(&past.changes, false).find(wanted);
        let Some(direction) = direction else {
            return !changes.is_empty() || !self.finder(&past.start, false).find(wanted).is_empty();
        };
        // A program may draw a shape afresh for each step, and the others again with it.
        let is_step = |seen: &&Shape| {
            seen.framing(self.window.size) != Framing::Outside
                && past.start.iter().all(|old| old.drawn.center != seen.drawn.center)
        };
        let progress = |seen: &Shape| match (direction, seen.drawn.center) {
            (Direction::Up, at) => -at.y,
            (Direction::Down, at) => at.y,
            (Direction::Left, at) => -at.x,
            (Direction::Right, at) => at.x,
        };
        let places: Vec<f64> = changes.into_iter().filter(is_step).map(progress).collect();
        let steps = |sign: f64| places.windows(2).filter(|it| sign * (it[1] - it[0]) > 0.0).count();
        steps(1.0) >= 2 && steps(1.0) > steps(-1.0)
    }

    /// For each row of two or more such shapes of one size, what each holds. `_` is nothing.
    fn rows_of(&self, wanted: &Shapes) -> Vec<Vec<String>> {
        let (mut shapes, page) = (self.find(wanted), page_of(self.window));
        shapes.sort_by(|a, b| a.drawn.center.x.total_cmp(&b.drawn.center.x));
        let mut rows: Vec<Vec<&Shape>> = Vec::new();
        for seen in &shapes {
            let is_like = |other: &Shape| {
                let offs = [
                    other.size().0 - seen.size().0,
                    other.size().1 - seen.size().1,
                    other.drawn.center.y - seen.drawn.center.y,
                ];
                offs.iter().all(|off| off.abs() < ROW_HEIGHT / 2.0)
            };
            match rows.iter_mut().find(|row| is_like(row[0])) {
                // One that is drawn over another takes no place of its own.
                Some(row)
                    if row[row.len() - 1].drawn.center.distance_to(seen.drawn.center) < 2.0 => {}
                Some(row) => row.push(seen),
                None => rows.push(vec![seen]),
            }
        }
        let held = |seen: &&Shape| {
            let lines = page.lines.iter().filter(|line| seen.holds(line.center));
            let mut words: Vec<_> =
                lines.flat_map(|line| &line.words).map(|it: &page::Word| &*it.text).collect();
            words.dedup();
            if words.is_empty() { "_".to_string() } else { words.concat().to_uppercase() }
        };
        rows.iter().filter(|row| row.len() > 1).map(|row| row.iter().map(held).collect()).collect()
    }

    fn count_pixels(
        &self,
        &Pixels { at, color, every, within, .. }: &Pixels,
    ) -> Result<usize, String> {
        let (window, reach) = (self.window, within.unwrap_or(0.0).clamp(0.0, 100.0) as i32);
        describe::pixel(window, at).ok_or_else(|| outside(window, at))?;
        let along = |start: f64, side: i32| {
            std::iter::successors(Some(start), move |last| Some(last + every?))
                .take_while(move |it| *it < side.into())
        };
        let has_color = |&(x, y): &(f64, f64)| {
            let mut near = (-reach..=reach).flat_map(|dy| (-reach..=reach).map(move |dx| (dx, dy)));
            near.any(|(dx, dy)| {
                let pixel =
                    describe::pixel(window, Point { x: x + f64::from(dx), y: y + f64::from(dy) });
                pixel.is_some_and(|pixel| is_like(pixel, color, self.is_loose))
            })
        };
        let places = along(at.y, window.size.1)
            .flat_map(|y| along(at.x, window.size.0).map(move |x| (x, y)));
        Ok(places.filter(has_color).count())
    }
}

fn outline_of<'a>(shapes: impl IntoIterator<Item = &'a Shape>) -> String {
    let outline = |seen: &Shape| {
        let corners =
            [seen.low.x, seen.low.y, seen.high.x, seen.high.y].map(|it| it.round() as i64);
        format!("{} {corners:?} {} {:?}", seen.drawn.kind, seen.drawn.fill, seen.drawn.text)
    };
    let mut all: Vec<String> = shapes.into_iter().map(outline).collect();
    all.sort();
    all.join("\n")
}

pub(crate) fn outside(window: &SharedWindow, at: Point) -> String {
    format!(
        "{} {} is outside the window, which is {} by {}",
        at.x, at.y, window.size.0, window.size.1
    )
}

pub(crate) fn texts_shown(window: &SharedWindow) -> String {
    let texts = reading_order(&describe::lettering(window, |_| true));
    if texts.is_empty() {
        return "the window shows no text".to_string();
    }
    format!("the window shows {}", listed(texts.iter().map(|text| quoted(&excerpt(text))), 40))
}

/// The visible texts from top to bottom, and in each row from left to right.
fn reading_order(texts: &[Lettering]) -> Vec<String> {
    let centers: Vec<Point> = texts.iter().map(|text| text.center).collect();
    page::in_rows(&centers).concat().into_iter().map(|place| texts[place].text.clone()).collect()
}
