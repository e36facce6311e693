//! A rubric's own text, without its hidden tests.

use std::ops::RangeInclusive;

use super::ast::Marking;
use super::lexer::Lexer;
use super::parser::parse;
use crate::values::text_file::numbered_lines;

/// The shared steps and names that no other test needs go too, and so do the comments above each.
pub(crate) fn without_hidden_tests(text: &str) -> String {
    let tests = parse(text).map(|script| script.tests).unwrap_or_default();
    let hidden_points =
        || tests.iter().filter(|it| it.marking == Marking::Hidden).map(|it| it.points);
    if hidden_points().next().is_none() {
        return text.to_string();
    }
    let mut lines: Vec<&str> = numbered_lines(text).map(|(_, line)| line).collect();
    let test_spans =
        spans(&lines).into_iter().filter(|(word, _)| ["test", "manual"].contains(&&**word));
    let hidden: Vec<_> =
        test_spans.zip(&tests).filter(|(_, it)| it.marking == Marking::Hidden).collect();
    for ((_, span), _) in hidden.into_iter().rev() {
        lines.drain(span);
    }
    let row = format!(
        "manual \"Tests that only your teacher runs\" {} points",
        hidden_points().sum::<f64>()
    );
    lines.extend(["", &row]);

    let tests_of = |lines: &[&str]| parse(&lines.join("\n")).map(|script| script.tests);
    let public = tests_of(&lines);
    for (_, span) in
        spans(&lines).into_iter().rev().filter(|(word, _)| ["to", "name"].contains(&&**word))
    {
        let without = [&lines[..*span.start()], &lines[span.end() + 1..]].concat();
        if tests_of(&without) == public {
            lines = without;
        }
    }
    lines.dedup_by(|a, b| a.trim().is_empty() && b.trim().is_empty());
    lines.join("\n") + "\n"
}

/// Each line or block at the top, with its first word, and the comments before it.
fn spans(lines: &[&str]) -> Vec<(String, RangeInclusive<usize>)> {
    let (mut spans, mut depth, mut start, mut first_word) = (Vec::new(), 0, 0, String::new());
    for (at, line) in lines.iter().enumerate() {
        let mut words = Lexer::new(line);
        if words.is_at_end() {
            continue;
        }
        let word = words.any("a command").unwrap_or_default().to_lowercase();
        if depth == 0 {
            first_word = word.clone();
        }
        match &*word {
            "test" | "to" | "if" | "repeat" => depth += 1,
            "end" => depth -= 1,
            _ => {}
        }
        if depth == 0 {
            spans.push((first_word.clone(), start..=at));
            start = at + 1;
        }
    }
    spans
}
