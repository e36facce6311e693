//! The small changes that can be made to a program.

use std::ops::Range;

use graphwin::Color;

use crate::tokens::{self, Token};

const COMPARISONS: [(&str, &str); 6] =
    [("<=", "<"), (">=", ">"), ("==", "!="), ("!=", "=="), ("<", "<="), (">", ">=")];
/// Without a statement that begins so, a program seldom builds.
const DECLARATIONS: [&str; 7] = ["let", "use", "const", "static", "mod", "type", "pub"];

pub struct Change {
    /// The bytes that it replaces.
    pub place: Range<usize>,
    /// Empty for a statement that is dropped.
    pub new: String,
}

/// Some will not build.
pub fn all_in(source: &str) -> Vec<Change> {
    // Where the latest statement began, inside each bracket that is open.
    let (mut changes, mut starts) = (Vec::new(), vec![None]);
    for (token, place) in tokens::with_places(source) {
        let (before, rest) = source.split_at(place.start);
        let depth = starts.len() - 1;
        let start = *starts[depth].get_or_insert(place.start);
        match token {
            Token::Literal(text) => {
                changes.extend(other_value(&text).map(|new| Change { place, new }))
            }
            Token::Mark('{' | '(' | '[') => starts.push(None),
            Token::Mark(')' | ']') => drop(starts.pop()),
            Token::Mark('}') => drop(starts.splice(depth - 1.., [None])),
            Token::Mark(';') => {
                starts[depth] = None;
                let first = source[start..].split_whitespace().next().unwrap_or_default();
                if start < place.start && !DECLARATIONS.contains(&first) {
                    changes.push(Change { place: start..place.end, new: String::new() });
                }
            }
            Token::Mark(_) if !before.ends_with(['-', '=', '<', '>', ':']) => {
                let found = COMPARISONS.iter().find(|(old, _)| rest.starts_with(old));
                changes.extend(found.map(|(old, new)| Change {
                    place: place.start..place.start + old.len(),
                    new: new.to_string(),
                }));
            }
            _ => {}
        }
    }
    changes
}

/// A whole number up to 10 grows by 1, and any other by half. A colour gets another hue.
fn other_value(literal: &str) -> Option<String> {
    if let Some(name) = literal.strip_prefix('"') {
        let (red, green, blue) = name.strip_suffix('"')?.parse::<Color>().ok()?.rgb()?;
        return Some(if blue > red.max(green) { "\"red\"" } else { "\"blue\"" }.into());
    }
    let (digits, suffix) = literal.split_at(literal.find(['f', 'i', 'u']).unwrap_or(literal.len()));
    let digits = digits.replace('_', "");
    Some(match digits.parse::<u64>() {
        Ok(whole) => {
            format!("{}{suffix}", whole.checked_add(if whole > 10 { whole / 2 } else { 1 })?)
        }
        Err(_) => match digits.parse::<f64>().ok()? {
            0.0 => format!("1.0{suffix}"),
            number => format!("{:?}{suffix}", (number * 1.5) as f32),
        },
    })
}

#[cfg(test)]
mod tests {
    use super::all_in;

    #[test]
    fn numbers_colours_comparisons_and_statements_are_changed_and_comments_are_not() {
        let source = r#"use a::b; // 7 é
            fn f() -> u8 { let n = 40; if n<=2.5 { g("red", "Hi"); } match n { _ => 0u8 } }"#;
        let changes = all_in(source);
        let pairs = changes.iter().map(|it| (&source[it.place.clone()], &*it.new));
        let wanted = [
            ("40", "60"),
            ("<=", "<"),
            ("2.5", "3.75"),
            ("\"red\"", "\"blue\""),
            (r#"g("red", "Hi");"#, ""),
            ("0u8", "1u8"),
        ];
        assert_eq!(Vec::from_iter(pairs), wanted);
    }
}
