//! Reads the words and strings of one line, as the parser asks for them.
//!
//! Only the parser knows whether `#add` is a colour or the start of a comment.

use std::time::Duration;

use crate::values::{Color, Point, excerpt, nearest, quoted};

/// Word processors turn straight quotes into these.
const CURLY_QUOTES: (char, char) = ('“', '”');

/// What may follow a backslash in a string, and what the two then stand for.
const ESCAPES: [(char, char); 5] =
    [('\\', '\\'), ('"', '"'), ('n', '\n'), ('r', '\r'), ('t', '\t')];

/// One day. A longer wait is surely a mistake, and an animation would take hours to play it.
const LONGEST_WAIT_MS: f64 = 86_400_000.0;

#[derive(Clone)]
pub(super) struct Lexer<'a> {
    line: &'a str,
    /// What has not been read, without any space in front.
    rest: &'a str,
}

impl<'a> Lexer<'a> {
    pub fn new(line: &'a str) -> Lexer<'a> {
        Lexer { line, rest: line.trim_start() }
    }

    /// Whether nothing is left, unless a comment.
    pub fn is_at_end(&self) -> bool {
        self.rest.is_empty() || self.rest.starts_with('#')
    }

    pub fn is_at_string(&self) -> bool {
        self.rest.starts_with(['"', CURLY_QUOTES.0])
    }

    pub fn is_at_digit(&self) -> bool {
        self.rest.starts_with(|first: char| first.is_ascii_digit())
    }

    pub fn is_at_number(&self) -> bool {
        self.next_word().parse::<f64>().is_ok()
    }

    pub fn is_at(&self, keyword: &str) -> bool {
        self.next_word().eq_ignore_ascii_case(keyword)
    }

    pub fn next_word(&self) -> &'a str {
        self.rest.split(char::is_whitespace).next().unwrap_or_default()
    }

    fn take_word(&mut self) -> &'a str {
        let word = self.next_word();
        self.rest = self.rest[word.len()..].trim_start();
        word
    }

    /// Takes the next words if they are these.
    pub fn skip(&mut self, keywords: &str) -> bool {
        let mut ahead = self.clone();
        let is_there = keywords.split(' ').all(|it| ahead.take_word().eq_ignore_ascii_case(it));
        if is_there {
            *self = ahead;
        }
        is_there
    }

    /// The remaining words and strings, as they were typed.
    pub fn spellings(&mut self) -> Result<Vec<&'a str>, String> {
        let mut spellings = Vec::new();
        while !self.is_at_end() {
            let before = self.rest;
            self.any("a word")?;
            spellings.push(before[..before.len() - self.rest.len()].trim_end());
        }
        Ok(spellings)
    }

    /// The next word or string, which must be there.
    pub fn any(&mut self, wanted: &str) -> Result<String, String> {
        if self.is_at_string() {
            return self.string();
        }
        if self.rest.is_empty() || self.is_at_end() && self.next_word().parse::<Color>().is_err() {
            return Err(format!("{wanted} is missing"));
        }
        Ok(self.take_word().to_string())
    }

    /// One of the `choices`, in any letter case.
    pub fn keyword<'k>(
        &mut self,
        what: &str,
        choices: impl Iterator<Item = &'k str> + Clone,
    ) -> Result<&'k str, String> {
        let word = self.any(&format!("the {what}"))?;
        choices.clone().find(|choice| choice.eq_ignore_ascii_case(&word)).ok_or_else(|| {
            let (meant, _) = nearest(&word, choices);
            format!("unknown {what} {}; did you mean {meant:?}?", quoted(&excerpt(&word)))
        })
    }

    pub fn string(&mut self) -> Result<String, String> {
        if !self.is_at_string() {
            let word = self.any("a string in double quotes")?;
            return Err(format!("{} must be in double quotes", excerpt(&word)));
        }
        let (mut string, mut letters) = (String::new(), self.rest.chars());
        let closer = if letters.next() == Some('"') { '"' } else { CURLY_QUOTES.1 };
        while let Some(letter) = letters.next() {
            if letter == closer || letter == '"' {
                self.rest = letters.as_str().trim_start();
                return Ok(string);
            }
            let mut escapes = ESCAPES.into_iter().filter(|_| letter == '\\');
            let escape = escapes.find(|(name, _)| letters.as_str().starts_with(*name));
            string.push(escape.map_or(letter, |(_, meant)| meant));
            if escape.is_some() {
                letters.next();
            }
        }
        Err("a string has no closing quote".to_string())
    }

    pub fn optional_string(&mut self) -> Result<Option<String>, String> {
        self.is_at_string().then(|| self.string()).transpose()
    }

    pub fn strings(&mut self, least: usize) -> Result<Vec<String>, String> {
        let mut strings = Vec::new();
        while strings.len() < least || self.is_at_string() {
            strings.push(self.string()?);
        }
        Ok(strings)
    }

    pub fn parsed<T: std::str::FromStr>(&mut self, wanted: &str) -> Result<T, String> {
        let word = self.any(wanted)?;
        word.parse().map_err(|_| format!("{} is not {wanted}", quoted(&excerpt(&word))))
    }

    pub fn number(&mut self) -> Result<f64, String> {
        let number: f64 = self.parsed("a number")?;
        number.is_finite().then_some(number).ok_or(format!("{number} is not a finite number"))
    }

    pub fn positive_number(&mut self) -> Result<f64, String> {
        let number = self.number()?;
        (number >= 1.0).then_some(number).ok_or(format!("{number} is less than 1"))
    }

    pub fn milliseconds(&mut self) -> Result<Duration, String> {
        let number = self.number()?;
        if !(0.0..=LONGEST_WAIT_MS).contains(&number) {
            return Err(format!("the time must be from 0 to {LONGEST_WAIT_MS} milliseconds"));
        }
        Ok(Duration::from_nanos((number * 1e6).round() as u64))
    }

    pub fn point(&mut self) -> Result<Point, String> {
        Ok(Point { x: self.number()?, y: self.number()? })
    }

    pub fn color(&mut self) -> Result<Color, String> {
        self.any("a color")?.parse().map_err(|error| format!("{error}"))
    }

    /// Gives the line without its comment, and the comment.
    pub fn finish(&self) -> Result<(&'a str, &'a str), String> {
        if !self.is_at_end() {
            return Err(format!("{} is one word too many", quoted(&excerpt(self.next_word()))));
        }
        let read = &self.line[..self.line.len() - self.rest.len()];
        Ok((read.trim(), self.rest.trim_start_matches('#').trim()))
    }
}
