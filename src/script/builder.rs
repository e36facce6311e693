//! Puts a script's lines together, matching each `if` and `repeat` with its `end`.

use std::sync::Arc;

use crate::script::ast::{Command, Line, Script};

/// Repeats inside repeats multiply.
const MOST_REPEATED_LINES: usize = 100_000;

#[derive(Default)]
pub(super) struct Builder {
    seed: Option<u64>,
    lines: Vec<Arc<Line>>,
    /// Those that have no `end` yet, innermost last.
    blocks: Vec<Block>,
    repeated_lines: usize,
}

struct Block {
    line_number: usize,
    /// The index of its `if` or `else`, or of the first line to repeat.
    start: usize,
    kind: Kind,
}

enum Kind {
    If,
    Else,
    Repeat(usize),
}

impl Builder {
    pub fn seed(&mut self, seed: u64) -> Result<(), String> {
        if self.seed.replace(seed).is_some() || !self.lines.is_empty() || !self.blocks.is_empty() {
            return Err("seed must come once, before every other command".to_string());
        }
        Ok(())
    }

    pub fn add(&mut self, line: Line) -> Result<(), String> {
        let (line_number, start) = (line.number, self.lines.len());
        let kind = match line.command {
            Command::If { .. } => Some(Kind::If),
            Command::Else { .. } => Some(Kind::Else),
            _ => None,
        };
        self.lines.push(Arc::new(line));
        if matches!(kind, Some(Kind::Else)) {
            let first_branch = self.blocks.pop_if(|block| matches!(block.kind, Kind::If));
            self.skip_to_here(first_branch.ok_or("this else has no if")?.start);
        }
        self.blocks.extend(kind.map(|kind| Block { line_number, start, kind }));
        Ok(())
    }

    pub fn repeat(&mut self, line_number: usize, times: usize) {
        self.blocks.push(Block { line_number, start: self.lines.len(), kind: Kind::Repeat(times) });
    }

    pub fn end(&mut self) -> Result<(), String> {
        let block = self.blocks.pop().ok_or("this end has no if or repeat")?;
        let Kind::Repeat(times) = block.kind else {
            self.skip_to_here(block.start);
            return Ok(());
        };
        let body = self.lines.split_off(block.start);
        let length = body.len().saturating_mul(times);
        self.repeated_lines = self.repeated_lines.saturating_add(length);
        if self.repeated_lines > MOST_REPEATED_LINES {
            return Err(format!("the repeats come to more than {MOST_REPEATED_LINES} lines"));
        }
        self.lines.extend(body.iter().cycle().take(length).cloned());
        Ok(())
    }

    pub fn finish(self) -> Result<Script, String> {
        match self.blocks.last() {
            Some(block) => Err(format!("line {}: this has no end", block.line_number)),
            None => Ok(Script { seed: self.seed, lines: self.lines }),
        }
    }

    fn skip_to_here(&mut self, start: usize) {
        let distance = self.lines.len() - start - 1;
        // The line is not shared yet: a repeat around it ends later.
        let command = Arc::get_mut(&mut self.lines[start]).map(|line| &mut line.command);
        if let Some(Command::If { skip, .. } | Command::Else { skip }) = command {
            *skip = distance;
        }
    }
}
