//! Cuts a line of a script into words and strings, and reads them one at a time.

use crate::values::{Color, Point, excerpt};

/// Word processors turn straight quotes into these.
const CURLY_QUOTES: (char, char) = ('“', '”');

#[derive(PartialEq)]
pub(super) enum Token {
    Word(String),
    Quoted(String),
}

pub(super) struct Lexer {
    /// In reverse, so that the next one is last.
    tokens: Vec<Token>,
}

/// Reads a string whose opening quote has gone, and gives what follows it.
fn quoted(text: &str, closer: char) -> Result<(String, &str), String> {
    let mut string = String::new();
    let mut letters = text.chars();
    while let Some(letter) = letters.next() {
        if letter == closer || letter == '"' {
            return Ok((string, letters.as_str()));
        }
        let escaped = match (letter, letters.clone().next()) {
            ('\\', Some(same @ ('\\' | '"'))) => same,
            ('\\', Some('n')) => '\n',
            ('\\', Some('r')) => '\r',
            ('\\', Some('t')) => '\t',
            _ => {
                string.push(letter);
                continue;
            }
        };
        string.push(escaped);
        letters.next();
    }
    Err("a string has no closing quote".to_string())
}

impl Lexer {
    /// Also gives the line without its comment, and the comment.
    pub fn of(line: &str) -> Result<(Lexer, &str, &str), String> {
        let mut tokens = Vec::new();
        let mut rest = line.trim_start();
        while !rest.is_empty() {
            let word = rest.split(char::is_whitespace).next().unwrap_or(rest);
            // After a command, `#ff0000` is a colour.
            let is_color = !tokens.is_empty() && word.len() > 1 && word.parse::<Color>().is_ok();
            if word.starts_with('#') && !is_color {
                break;
            }
            if let Some(inside) = rest.strip_prefix(['"', CURLY_QUOTES.0]) {
                let closer = if rest.starts_with('"') { '"' } else { CURLY_QUOTES.1 };
                let (string, after) = quoted(inside, closer)?;
                tokens.push(Token::Quoted(string));
                rest = after.trim_start();
            } else {
                tokens.push(Token::Word(word.to_string()));
                rest = rest[word.len()..].trim_start();
            }
        }
        tokens.reverse();
        Ok((
            Lexer { tokens },
            line[..line.len() - rest.len()].trim(),
            rest.trim_start_matches('#').trim(),
        ))
    }

    pub fn peek(&self) -> Option<&Token> {
        self.tokens.last()
    }

    pub fn is_at_string(&self) -> bool {
        matches!(self.peek(), Some(Token::Quoted(_)))
    }

    /// Takes the next word if it is this one.
    pub fn skip(&mut self, keyword: &str) -> bool {
        let is_it = |token: &mut Token| matches!(token, Token::Word(word) if word.eq_ignore_ascii_case(keyword));
        self.tokens.pop_if(is_it).is_some()
    }

    /// The next word or string.
    pub fn any(&mut self, wanted: &str) -> Result<String, String> {
        match self.tokens.pop() {
            Some(Token::Word(text) | Token::Quoted(text)) => Ok(text),
            None => Err(format!("{wanted} is missing")),
        }
    }

    pub fn string(&mut self) -> Result<String, String> {
        match self.peek() {
            Some(Token::Word(word)) => Err(format!("{} must be in double quotes", excerpt(word))),
            _ => self.any("a string in double quotes"),
        }
    }

    pub fn parsed<T: std::str::FromStr>(&mut self, wanted: &str) -> Result<T, String> {
        let word = self.any(wanted)?;
        word.parse().map_err(|_| format!("{:?} is not {wanted}", excerpt(&word)))
    }

    pub fn number(&mut self) -> Result<f64, String> {
        let number: f64 = self.parsed("a number")?;
        if number.is_finite() {
            Ok(number)
        } else {
            Err(format!("{number} is not a finite number"))
        }
    }

    pub fn point(&mut self) -> Result<Point, String> {
        Ok(Point { x: self.number()?, y: self.number()? })
    }

    pub fn color(&mut self) -> Result<Color, String> {
        self.any("a color")?.parse().map_err(|error| format!("{error}"))
    }

    pub fn finish(mut self) -> Result<(), String> {
        match self.any("") {
            Ok(extra) => Err(format!("{:?} is one word too many", excerpt(&extra))),
            Err(_) => Ok(()),
        }
    }
}
