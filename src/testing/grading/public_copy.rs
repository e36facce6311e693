//! A rubric's own text, without its hidden tests.

use crate::testing::script::{Script, parse};
use crate::testing::text_file::numbered_lines;

/// The shared steps and names that no other test needs go too, and so do the comments above each.
pub(crate) fn without_hidden_tests(text: &str, Script { tests, outline, .. }: &Script) -> String {
    if !tests.iter().any(|test| test.row.is_hidden) {
        return text.to_string();
    }
    // Lines are emptied and not removed, so that the others keep their numbers.
    let mut lines: Vec<&str> = numbered_lines(text).map(|(_, line)| line).collect();
    let spans_of = |words: [&'static str; 2]| {
        outline.iter().filter(move |(word, _)| words.contains(word)).map(|it| it.1.clone())
    };
    let mut hidden_points = 0.0;
    for (span, test) in spans_of(["test", "manual"]).zip(tests) {
        if test.row.is_hidden {
            lines[span].fill("");
            hidden_points += test.row.points;
        }
    }
    let row = format!("manual \"Tests that only your teacher runs\" {hidden_points} points");
    lines.extend(["", &row]);

    let tests_of = |lines: &[&str]| parse(&lines.join("\n")).map(|script| script.tests);
    let public = tests_of(&lines);
    for span in spans_of(["to", "name"]).rev() {
        let mut without = lines.clone();
        without[span].fill("");
        if tests_of(&without) == public {
            lines = without;
        }
    }
    lines.dedup_by(|a, b| a.trim().is_empty() && b.trim().is_empty());
    lines.join("\n").trim_start().to_string() + "\n"
}
