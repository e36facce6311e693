//! The words in a window or a file, read as a person reads them.
//!
//! A loose match takes no notice of letter case, spaces or punctuation, and may run on from one
//! Text into its neighbour. It begins and ends with whole words.

use crate::testing::protocol::VisibleText;
use crate::values::Point;

/// Lines whose centres are closer than this, up or down, stand in one row.
pub(crate) const ROW_HEIGHT: f64 = 6.0;
/// A line runs on into one that is no further from it than this, across and down.
const BENEATH: Point = Point { x: 30.0, y: 40.0 };
/// A number belongs to a label that is at most this many words before it.
const LABEL_REACH: usize = 3;
/// Finding the number beside a label takes a look at every line, so it is done for only so many.
const MOST_LONE_LABELS: usize = 100;

/// A run of letters in lower case, or a number without its sign.
pub(crate) struct Word {
    pub text: String,
    pub value: Option<f64>,
}

pub(crate) fn words(text: &str) -> Vec<Word> {
    let (mut words, mut rest) = (Vec::new(), text);
    while let Some(start) = rest.find(char::is_alphanumeric) {
        let (before, from) = (&text[..text.len() - rest.len() + start], &rest[start..]);
        let run =
            |text: &str, is_in: fn(char) -> bool| text.find(|it| !is_in(it)).unwrap_or(text.len());
        let digits = |text: &str| run(text, |it| it.is_ascii_digit());
        let mut end = digits(from);
        if end == 0 {
            end = run(from, |it| it.is_alphanumeric() && !it.is_ascii_digit());
            words.push(Word { text: from[..end].to_lowercase(), value: None });
        } else {
            end += from[end..]
                .strip_prefix('.')
                .map(digits)
                .filter(|it| *it > 0)
                .map_or(0, |it| it + 1);
            let size: f64 = from[..end].parse().unwrap_or_default();
            // In `Ada-7` that is a dash.
            let is_negative = before
                .strip_suffix('-')
                .is_some_and(|it| !it.ends_with(|c: char| c.is_alphanumeric() || c == '-'));
            // `0.0` keeps its point, and so is not `0` or `00`.
            let text =
                if from[..end].contains('.') { format!("{size:?}") } else { size.to_string() };
            words.push(Word { text, value: Some(if is_negative { -size } else { size }) });
        }
        rest = &from[end..];
    }
    words
}

/// How many of `words`, from the first, spell `wanted`. Two numbers never spell one.
fn spelling<'a>(words: impl Iterator<Item = &'a Word>, wanted: &[Word]) -> Option<usize> {
    let spelt = |word: &Word| {
        if word.value.is_some() { format!("<{}>", word.text) } else { word.text.clone() }
    };
    let wanted: String = wanted.iter().map(spelt).collect();
    let mut rest = &*wanted;
    for (count, word) in words.enumerate() {
        rest = rest.strip_prefix(&spelt(word))?;
        if rest.is_empty() {
            return Some(count + 1);
        }
    }
    None
}

/// The places of these points in their list, highest point first.
fn from_the_top(centers: &[Point]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..centers.len()).collect();
    order.sort_by(|a, b| centers[*a].y.total_cmp(&centers[*b].y));
    order
}

/// Likewise, but in rows, each of which runs from left to right.
pub(crate) fn in_rows(centers: &[Point]) -> Vec<Vec<usize>> {
    let mut order = from_the_top(centers);
    let rows = order.chunk_by_mut(|a, b| centers[*b].y - centers[*a].y < ROW_HEIGHT);
    let from_the_left = |row: &mut [usize]| {
        row.sort_by(|a, b| centers[*a].x.total_cmp(&centers[*b].x));
        row.to_vec()
    };
    rows.map(from_the_left).collect()
}

pub(crate) struct PageLine {
    pub text: String,
    pub center: Point,
    pub words: Vec<Word>,
}

pub(crate) struct Page {
    pub lines: Vec<PageLine>,
    /// Each of these is some lines, by their places. The rows are in reading order.
    rows: Vec<Vec<usize>>,
    texts: Vec<Vec<usize>>,
    columns: Vec<Vec<usize>>,
}

impl Page {
    pub fn of_window(texts: &[VisibleText]) -> Page {
        let mut page = Page { lines: vec![], rows: vec![], texts: vec![], columns: vec![] };
        for VisibleText { text, center, height } in texts {
            let (first, count) = (page.lines.len(), text.split('\n').count() as f64);
            for (place, line) in text.split('\n').enumerate() {
                let y = center.y + height * ((place as f64 + 0.5) / count - 0.5);
                page.lines.push(PageLine {
                    text: line.into(),
                    center: Point { y, ..*center },
                    words: words(line),
                });
            }
            page.texts.push((first..page.lines.len()).collect());
        }
        let centers: Vec<Point> = page.lines.iter().map(|line| line.center).collect();
        let (order, center) = (from_the_top(&centers), |place: &usize| centers[*place]);
        for (start, top) in order.iter().enumerate() {
            let mut column = vec![*top];
            for line in order[start + 1..].iter().take(200) {
                let (above, at) = (center(&column[column.len() - 1]), center(line));
                if (ROW_HEIGHT..=BENEATH.y).contains(&(at.y - above.y))
                    && (at.x - above.x).abs() <= BENEATH.x
                    && column.len() < 8
                {
                    column.push(*line);
                }
            }
            page.columns.push(column);
        }
        page.rows = in_rows(&centers);
        page
    }

    pub fn of_text(text: &str) -> Page {
        let line = |(number, text): (usize, &str)| PageLine {
            text: text.into(),
            center: Point { x: 0.0, y: number as f64 * 1e3 },
            words: words(text),
        };
        let lines: Vec<_> = crate::testing::text_file::numbered_lines(text).map(line).collect();
        let rows = (0..lines.len()).map(|place| vec![place]).collect();
        Page { rows, texts: vec![(0..lines.len()).collect()], columns: vec![], lines }
    }

    /// Each word, with its line and its place in that.
    fn words_of(&self, passage: &[usize]) -> Vec<(&Word, &PageLine, usize)> {
        let lines = passage.iter().map(|place| &self.lines[*place]);
        lines
            .flat_map(|line| line.words.iter().enumerate().map(move |(at, word)| (word, line, at)))
            .collect()
    }

    /// Where `wanted` begins and ends among these words, each time that it is there.
    fn places<'a>(
        words: &'a [(&Word, &PageLine, usize)],
        wanted: &'a [Word],
    ) -> impl Iterator<Item = (usize, usize)> + 'a {
        (0..words.len()).filter_map(move |start| {
            Some((start, start + spelling(words[start..].iter().map(|it| it.0), wanted)?))
        })
    }

    /// The shortest line in which a loose match begins. With `is_whole`, it must fill its lines.
    pub fn find(&self, text: &str, is_whole: bool) -> Option<&PageLine> {
        let wanted = words(text);
        if wanted.is_empty() {
            let fits = |line: &&PageLine| {
                if is_whole { line.text.trim() == text.trim() } else { line.text.contains(text) }
            };
            return self.lines.iter().find(fits);
        }
        [&self.texts, &self.rows, &self.columns].into_iter().find_map(|passages| {
            let in_passage = |passage: &Vec<usize>| {
                let words = self.words_of(passage);
                let fills = |&(start, end): &(usize, usize)| {
                    words[start].2 == 0 && words.get(end).is_none_or(|next| next.2 == 0)
                };
                Page::places(&words, &wanted)
                    .find(|it| !is_whole || fills(it))
                    .map(|it| words[it.0].1)
            };
            passages.iter().filter_map(in_passage).min_by_key(|line| line.words.len())
        })
    }

    pub fn has_in_order(&self, texts: &[String]) -> bool {
        let all = self.words_of(&self.rows.concat());
        let after = |from: usize, text: &String| {
            Some(from + Page::places(&all[from..], &words(text)).next()?.1)
        };
        texts.iter().try_fold(0, after).is_some()
    }

    /// Each row, with its lines joined by spaces.
    pub fn rows(&self) -> Vec<String> {
        let texts = |row: &Vec<usize>| {
            row.iter().map(|place| &*self.lines[*place].text).collect::<Vec<_>>()
        };
        self.rows.iter().map(|row| texts(row).join(" ")).collect()
    }

    /// The numbers that go with a label. All of them, if none does.
    pub fn numbers(&self, label: Option<&str>) -> Vec<f64> {
        let (label, mut labelled) = (words(label.unwrap_or_default()), Vec::new());
        let mut lone_labels = 0..MOST_LONE_LABELS;
        for passage in &self.texts {
            let words = self.words_of(passage);
            for (_, end) in Page::places(&words, &label) {
                let line = words[end - 1].1;
                let mut after =
                    words[end..].iter().take(LABEL_REACH).filter(|it| std::ptr::eq(it.1, line));
                match after.find_map(|it| it.0.value) {
                    Some(value) => labelled.push(value),
                    None if words.get(end).is_none_or(|next| next.2 == 0) => {
                        labelled.extend(lone_labels.next().and_then(|_| self.numbers_beside(line)))
                    }
                    None => {}
                }
            }
        }
        let all = self.lines.iter().flat_map(|line| &line.words).filter_map(|it| it.value);
        if labelled.is_empty() { all.collect() } else { labelled }
    }

    /// For a label that ends its line: the number to its right, or else the nearest one.
    fn numbers_beside(&self, label: &PageLine) -> Option<f64> {
        let distance = |line: &PageLine| {
            let is_after = (line.center.y - label.center.y).abs() < ROW_HEIGHT
                && line.center.x > label.center.x;
            line.center.distance_to(label.center) / if is_after { 8.0 } else { 1.0 }
        };
        let numbers =
            self.lines.iter().filter_map(|line| Some((distance(line), line.words.first()?.value?)));
        numbers
            .filter(|it| it.0 <= 2.0 * BENEATH.y)
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|it| it.1)
    }
}
