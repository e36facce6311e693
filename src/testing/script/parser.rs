//! Reads a whole script before any of it runs: its blocks, its tests and its shared steps.

use std::path::{Component, Path};
use std::sync::Arc;

use super::ast::*;
use super::checks::{self, CHECKS};
use super::commands::{command, cost, points};
use super::lexer::Lexer;
use super::procedures::{Procedure, expand};
use crate::testing::text_file;
use crate::values::quoted;

/// Each command, and how it is written.
const COMMANDS: [(&str, &str); 39] = [
    ("window", r#"window "TITLE" [N], or window first, newest or nearest W H"#),
    ("click", r#"click X Y [from SHAPE], or click "TEXT", SHAPE, corner of SHAPE or center"#),
    ("double-click", r#"double-click X Y, or double-click "TEXT""#),
    ("right-click", r#"right-click X Y, or right-click "TEXT""#),
    ("press", r#"press X Y, or press "TEXT"; for the keyboard, key NAME"#),
    ("drag", r#"drag X Y to X Y; either place may be a "TEXT""#),
    ("wheel", "wheel N, which is negative for scrolling down"),
    ("answer", r#"answer "TEXT""#),
    ("type", r#"type "TEXT""#),
    ("fill", r#"fill "LABEL" with "TEXT""#),
    ("key", "key NAME"),
    ("close", "close"),
    ("wait", "wait MS, wait N polls, wait until CHECK, or wait until still"),
    ("after", "after MS"),
    (
        "expect",
        r#"expect [not] followed by "TEXT", exactly "TEXT", order "TEXT" "TEXT", [COUNT] KIND [fill C] [outline C] [at X Y] [size W H] [text "TEXT"], size W H, pixel X Y C, windows N, number ["LABEL"] N [to N], title "TEXT", never CHECK for MS, file "NAME" "TEXT", printed "TEXT", closed or exit; in a test it may end with or lose N points; the manual has more"#,
    ),
    ("screenshot", "screenshot FILE"),
    ("dump", "dump FILE"),
    ("seed", "seed N"),
    ("hold", "hold NAME, or hold mouse"),
    ("release", "release NAME, or release mouse"),
    ("move", "move X Y"),
    ("select", "select FROM TO"),
    ("focus", "focus"),
    ("blur", "blur"),
    ("repeat", "repeat N [until CHECK], then lines, then end"),
    ("if", "if CHECK, with any check of what a window shows, then lines, then else or end"),
    ("else", "else, between an if and its end"),
    ("end", "end, after an if, a repeat, a to or a test"),
    ("remember", r#"remember [number "LABEL"]"#),
    ("to", "to PHRASE, then lines, then end"),
    ("do", "do PHRASE"),
    ("name", r#"name WORD ["NOUN"] SHAPE [or SHAPE]"#),
    ("rubric", r#"rubric "TITLE""#),
    ("test", r#"test "NAME" N points [hidden], then lines, then end"#),
    ("manual", r#"manual "NAME" N points"#),
    ("needs", r#"needs "TEST", in a test"#),
    ("seeds", "seeds N, in a test"),
    ("given", r#"given "FILE", or given "FILE" "TEXT" [N times]"#),
    ("crate", r#"crate "NAME" "VERSION" ["FEATURE" ...]"#),
];

/// Repeats inside repeats multiply, and so do shared steps that use others.
const MOST_LINES: usize = 100_000;
/// Each block inside another costs some of the stack to run.
const DEEPEST_BLOCK: usize = 500;
const DEEPEST_DO: usize = 20;

pub(crate) fn parse(text: &str) -> Result<Script, String> {
    let mut parser = Parser::default();
    for (number, line) in text_file::numbered_lines(text) {
        parser.add_line(number, line).map_err(|why| format!("line {number}: {why}"))?;
    }
    let unended = parser.open_blocks.last().map(|block| block.line_number);
    let procedure = parser.open_procedure.map(|(procedure, _)| procedure.line_number);
    if let Some(number) = unended.or(procedure).or(parser.open_test.map(|(number, _)| number)) {
        return Err(format!("line {number}: this has no end"));
    }
    let Parser { script, first_bare_line, .. } = parser;
    match first_bare_line {
        Some(number) if !script.tests.is_empty() => Err(format!(
            "line {number}: this script has tests, so each move and check must be in one"
        )),
        // A recording of no input has only its seed.
        None if script.tests.is_empty() && script.seed.is_none() => {
            Err("line 1: the script has no move, check or test".to_string())
        }
        _ => Ok(script),
    }
}

#[derive(Default)]
struct Parser {
    script: Script,
    /// Those that have no `end` yet, innermost last.
    open_blocks: Vec<Block>,
    /// With the number of its first line.
    open_test: Option<(usize, Test)>,
    /// With the number of blocks that are open inside it.
    open_procedure: Option<(Procedure, usize)>,
    procedures: Vec<Procedure>,
    /// The numbers and phrases of the `do` lines that are being expanded, outermost first.
    calls: Vec<(usize, String)>,
    repeated_lines: usize,
    expanded_bytes: usize,
    first_bare_line: Option<usize>,
}

struct Block {
    line_number: usize,
    head: Line,
    is_past_else: bool,
}

impl Parser {
    fn add_line(&mut self, number: usize, text: &str) -> Result<(), String> {
        let mut words = Lexer::new(text);
        if words.is_at_end() {
            return Ok(());
        }
        let name = words.keyword("command", COMMANDS.into_iter().map(|(name, _)| name))?;
        let is_inside = self.open_test.is_some()
            || self.open_procedure.is_some()
            || !self.open_blocks.is_empty();
        if self.calls.is_empty() {
            self.add_to_outline(number, name, is_inside);
        }
        let added = match name {
            "to" | "name" | "rubric" | "crate" | "test" | "manual" if is_inside => {
                Err(format!("{name} cannot stand inside a block; is an end missing above?"))
            }
            _ if self.open_procedure.is_some() => return self.add_to_procedure(number, name, text),
            "do" => return self.call(number, &words.spellings()?),
            "to" => self.begin_procedure(number, &mut words),
            "name" => self.add_name(&mut words),
            "rubric" => words.string().map(|title| self.script.title = Some(title)),
            "test" | "manual" => self.begin_test(number, name == "manual", &mut words),
            "needs" => self.add_need(&words.string()?),
            "seeds" => self.set_seeds(&mut words),
            "given" => self.add_given(number, &mut words),
            "crate" => self.add_crate(&mut words),
            "seed" => self.set_seed(&mut words),
            "else" => self.begin_else(),
            "end" if self.open_blocks.is_empty() && self.open_test.is_some() => self.end_test(),
            "end" => self.end_block(),
            _ => self.add_command(number, name, &mut words),
        };
        added.and_then(|()| words.finish().map(drop)).map_err(|why| {
            let usage = COMMANDS.iter().find(|(known, _)| *known == name).map_or("", |it| it.1);
            format!("{why}\n  The command is written: {usage}")
        })
    }

    fn add_to_outline(&mut self, number: usize, name: &'static str, is_inside: bool) {
        match self.script.outline.last_mut() {
            Some((_, lines)) if is_inside => lines.end = number,
            last => {
                let start = last.map_or(0, |(_, lines)| lines.end);
                self.script.outline.push((name, start..number));
            }
        }
    }

    fn set_seed(&mut self, words: &mut Lexer) -> Result<(), String> {
        let seed = words.parsed("a whole number, 0 or more")?;
        let is_first = self.first_bare_line.is_none()
            && self.open_test.is_none()
            && self.script.tests.is_empty();
        if self.script.seed.replace(seed).is_some() || !is_first {
            return Err("seed must come once, before every other command".to_string());
        }
        Ok(())
    }

    fn add_command(&mut self, number: usize, name: &str, words: &mut Lexer) -> Result<(), String> {
        let command = command(name, words, &self.script.names)?;
        let cost = cost(&command, words)?;
        if self.open_test.is_none() {
            self.first_bare_line.get_or_insert(self.calls.first().map_or(number, |call| call.0));
            if command.spans_seeds() {
                return Err("only a test can be run with several seeds".to_string());
            } else if cost.is_some() {
                return Err("only a test has points to lose".to_string());
            }
        }
        let (source, advice) = words.finish()?;
        let (origin, part_of) = (format!("line {number}: {source}"), self.calls.first().cloned());
        let (advice, body, otherwise) = (advice.into(), Vec::new(), Vec::new());
        let line = Line { command, body, otherwise, cost, advice, origin, part_of };
        if !["if", "repeat"].contains(&name) {
            self.innermost_lines().push(line);
        } else if self.open_blocks.len() < DEEPEST_BLOCK {
            self.open_blocks.push(Block { line_number: number, head: line, is_past_else: false });
        } else {
            return Err(format!("it lies inside more than {DEEPEST_BLOCK} other blocks"));
        }
        Ok(())
    }

    fn begin_else(&mut self) -> Result<(), String> {
        let block = self.open_blocks.last_mut();
        let block =
            block.filter(|it| matches!(it.head.command, Command::If(_)) && !it.is_past_else);
        block.ok_or("this else has no if")?.is_past_else = true;
        Ok(())
    }

    fn end_block(&mut self) -> Result<(), String> {
        let line = self.open_blocks.pop().ok_or("this end has no if or repeat")?.head;
        if !matches!(line.command, Command::If(_)) {
            let lines = length(std::slice::from_ref(&line));
            self.repeated_lines = self.repeated_lines.saturating_add(lines);
            if self.repeated_lines > MOST_LINES {
                return Err(format!("the repeats come to more than {MOST_LINES} lines"));
            }
        }
        self.innermost_lines().push(line);
        Ok(())
    }

    fn innermost_lines(&mut self) -> &mut Vec<Line> {
        match (self.open_blocks.last_mut(), &mut self.open_test) {
            (Some(Block { head, is_past_else: true, .. }), _) => &mut head.otherwise,
            (Some(block), _) => &mut block.head.body,
            (None, Some((_, test))) => &mut test.body,
            (None, None) => &mut self.script.body,
        }
    }

    fn add_name(&mut self, words: &mut Lexer) -> Result<(), String> {
        let (word, names) = (words.any("the name")?, &self.script.names);
        let taken = CHECKS.into_iter().chain(["window", "center", "centre", "corner"]);
        if !word.chars().all(char::is_alphabetic) || word.is_empty() {
            return Err(format!("{word:?} is not one word of letters"));
        } else if checks::kinds(names).chain(taken).any(|it| it.eq_ignore_ascii_case(&word)) {
            return Err(format!("{word} means something already"));
        }
        let noun = words.optional_string()?;
        let mut meanings = vec![checks::shapes(words, names)?];
        while words.skip("or") {
            meanings.push(checks::shapes(words, names)?);
        }
        self.script.names.push(Arc::new(Name { word, noun, meanings }));
        Ok(())
    }
}

/// Shared steps.
impl Parser {
    fn begin_procedure(&mut self, line_number: usize, words: &mut Lexer) -> Result<(), String> {
        let phrase: Vec<String> = words.spellings()?.into_iter().map(String::from).collect();
        if phrase.is_empty() || self.procedures.iter().any(|known| known.phrase == phrase) {
            return Err("it needs a phrase of its own".to_string());
        }
        self.open_procedure = Some((Procedure { line_number, phrase, lines: Vec::new() }, 0));
        Ok(())
    }

    fn add_to_procedure(&mut self, number: usize, name: &str, text: &str) -> Result<(), String> {
        let Some((mut procedure, depth)) = self.open_procedure.take() else { return Ok(()) };
        let depth = match name {
            "end" if depth == 0 => {
                self.procedures.push(procedure);
                return Ok(());
            }
            "end" => depth - 1,
            "if" | "repeat" => depth + 1,
            "else" if depth == 0 => return Err("this else has no if".to_string()),
            "do" | "else" | "needs" | "given" | "seed" | "seeds" => depth,
            // Find a mistake now, in case these steps are never used.
            _ if !text.contains('$') => {
                let mut words = Lexer::new(text);
                words.any(name)?;
                cost(&command(name, &mut words, &self.script.names)?, &mut words)?;
                words.finish()?;
                depth
            }
            _ => depth,
        };
        procedure.lines.push((number, text.to_string()));
        self.open_procedure = Some((procedure, depth));
        Ok(())
    }

    fn call(&mut self, number: usize, said: &[&str]) -> Result<(), String> {
        let lines = expand(&self.procedures, said)?;
        self.expanded_bytes += lines.iter().map(|(_, line)| line.len().max(40)).sum::<usize>();
        if self.calls.len() >= DEEPEST_DO || self.expanded_bytes > 40 * MOST_LINES {
            return Err("the shared steps come to too many lines; do they use themselves?".into());
        }
        self.calls.push((number, said.join(" ")));
        for (number, line) in lines {
            self.add_line(number, &line).map_err(|why| match why.starts_with("in line") {
                true => why,
                false => format!("in line {number}, which this uses: {why}"),
            })?;
        }
        self.calls.pop();
        Ok(())
    }
}

/// Tests.
impl Parser {
    fn begin_test(
        &mut self,
        number: usize,
        is_manual: bool,
        words: &mut Lexer,
    ) -> Result<(), String> {
        let (name, points) = (words.string()?, points(words)?);
        if name.trim().is_empty() || self.script.tests.iter().any(|test| test.row.name == name) {
            return Err("it needs a name that no other test has".to_string());
        }
        let (is_hidden, advice) = (!is_manual && words.skip("hidden"), words.finish()?.1.into());
        let row = Row { name, points, is_manual, is_hidden, advice, needs: Vec::new() };
        let test = Test { row, ..Test::default() };
        match is_manual {
            true => self.script.tests.push(test),
            false => self.open_test = Some((number, test)),
        }
        Ok(())
    }

    fn end_test(&mut self) -> Result<(), String> {
        let Some((number, test)) = self.open_test.take() else { return Ok(()) };
        if !has_command(&test.body, &Command::is_check) {
            return Err(format!("the test that begins in line {number} has no expect"));
        }
        self.script.tests.push(test);
        Ok(())
    }

    fn add_need(&mut self, name: &str) -> Result<(), String> {
        let Some((_, test)) = &mut self.open_test else { return Err("it is not in a test".into()) };
        let earlier = Vec::from_iter(self.script.tests.iter().map(|it| &it.row));
        let Some(place) = earlier.iter().position(|earlier| earlier.name == name) else {
            let (meant, _) = crate::values::nearest(name, earlier.iter().map(|it| &*it.name));
            let (name, meant) = (quoted(name), quoted(meant));
            return Err(format!("no test above is named {name}; the nearest is {meant}"));
        };
        if earlier[place].is_manual || earlier[place].is_hidden && !test.row.is_hidden {
            let name = quoted(name);
            return Err(format!("{name} is manual or hidden, so it may not have been run"));
        }
        test.row.needs.push(place);
        Ok(())
    }

    fn set_seeds(&mut self, words: &mut Lexer) -> Result<(), String> {
        let Some((_, test)) = &mut self.open_test else { return Err("it is not in a test".into()) };
        test.seeds = Some(words.parsed("a count from 1 to 255")?);
        Ok(())
    }

    fn add_crate(&mut self, words: &mut Lexer) -> Result<(), String> {
        let (name, version, features) = (words.string()?, words.string()?, words.strings(0)?);
        let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
        if name.is_empty() || !name.chars().all(is_allowed) {
            return Err(format!("{name:?} is not the name of a crate"));
        } else if name == "graphwin" || self.script.crates.iter().any(|it| it.name == name) {
            return Err(format!("submissions have {name} already"));
        }
        self.script.crates.push(Crate { name, version, features });
        Ok(())
    }

    fn add_given(&mut self, line_number: usize, words: &mut Lexer) -> Result<(), String> {
        let path = words.string()?;
        let is_plain = Path::new(&path).components().all(|it| matches!(it, Component::Normal(_)));
        if path.is_empty() || !is_plain {
            return Err(format!("{path:?} must lie inside the test's folder"));
        }
        let mut contents = words.optional_string()?.map(|text| (text, 1));
        if let Some((text, times)) = contents.as_mut().filter(|_| words.is_at_number()) {
            *times = words.parsed("a count")?;
            words.keyword("word", ["times"].into_iter())?;
            if text.len().saturating_mul(*times) as u64 > text_file::MOST_BYTES {
                return Err("the file would be larger than the limit of 16 MiB".to_string());
            }
        }
        let givens = self.open_test.as_mut().map_or(&mut self.script.givens, |it| &mut it.1.givens);
        givens.push(Given { line_number, path, contents });
        Ok(())
    }
}
