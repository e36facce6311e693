//! The two files match function for function, and the manual shows them as they are.

use std::collections::BTreeSet;
use std::fs;

use crate::support::in_project;

/// Each with the handout's word for its parts.
const GAMES: [(&str, &str); 2] = [("pete-a-maze", "Step"), ("guess-master", "Part")];

/// Those of graphics.py and of Python's library that are not in camel case.
const PLAIN_CALLS: [&str; 15] = [
    "GraphWin",
    "Point",
    "Rectangle",
    "Circle",
    "Polygon",
    "Text",
    "Entry",
    "draw",
    "undraw",
    "move",
    "close",
    "geometry",
    "random",
    "randrange",
    "sleep",
];

fn read(path: &str) -> String {
    fs::read_to_string(in_project(path)).unwrap()
}

/// The Python and the Rust.
fn sources(game: &str) -> [String; 2] {
    ["py", "rs"].map(|extension| read(&format!("src/bin/{game}/assignment.{extension}")))
}

/// The header, and then each function or type. Each begins by naming its part of the handout.
fn items(source: &str, part: &str) -> Vec<String> {
    let mut items = vec![String::new()];
    for paragraph in source.split_inclusive("\n\n") {
        let paragraph = paragraph.trim_start_matches('\n');
        if ["def ", "@dataclass", &format!("/// {part} ")]
            .iter()
            .any(|it| paragraph.starts_with(it))
        {
            items.push(String::new());
        }
        items.last_mut().unwrap().push_str(paragraph);
    }
    items.iter().map(|item| item.trim_end().to_string()).collect()
}

fn pairs(game: &str, part: &str) -> Vec<(String, String)> {
    let [python, rust] = sources(game).map(|source| items(&source, part));
    assert_eq!(python.len(), rust.len(), "{game}");
    python.into_iter().zip(rust).collect()
}

/// The names that are followed by a bracket, in order.
fn calls(code: &str) -> Vec<String> {
    let is_in_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    let code = code.replace("::new(", "(").replace("move_by(", "move(");
    let code = code.replace("set_position(", "geometry(");
    let names = code
        .match_indices('(')
        .filter_map(|(at, _)| code[..at].rsplit(|it| !is_in_name(it)).next());
    names.map(snake_case).collect()
}

fn snake_case(name: &str) -> String {
    let lower = |(at, letter): (usize, char)| match letter.is_uppercase() && at > 0 {
        true => format!("_{}", letter.to_lowercase()),
        false => letter.to_lowercase().to_string(),
    };
    name.char_indices().map(lower).collect()
}

fn lines_of_code(source: &str) -> usize {
    let without_docstrings: String = source.split("\"\"\"").step_by(2).collect();
    let is_code = |line: &&str| !(line.is_empty() || line.starts_with(['#', '/']));
    without_docstrings.lines().map(str::trim).filter(is_code).count()
}

#[test]
fn each_function_makes_the_same_calls_in_the_same_order() {
    for (game, part) in GAMES {
        let [python, _] = sources(game);
        let defined =
            python.lines().filter_map(|line| line.strip_prefix("def ")?.split('(').next());
        let mut known: BTreeSet<_> = defined.chain(PLAIN_CALLS).map(snake_case).collect();
        known.extend(
            calls(&python)
                .into_iter()
                .filter(|it| it.starts_with("get_") || it.starts_with("set_")),
        );
        known.insert("check_mouse".to_string());
        for (python, rust) in &pairs(game, part)[1..] {
            let python = python.split("if __name__").next().unwrap();
            let [python, rust] = [python, rust].map(|code| {
                calls(code).into_iter().filter(|name| known.contains(name)).collect::<Vec<_>>()
            });
            assert_eq!(rust, python, "{game}");
        }
    }
}

#[test]
fn the_rust_has_at_most_220_lines_and_1_4_times_the_pythons() {
    for (game, _) in GAMES {
        let [python, rust] = sources(game).map(|source| lines_of_code(&source));
        assert!(rust <= 220 && 10 * rust <= 14 * python, "{game}: {rust} and {python}");
    }
}

#[test]
fn each_function_in_a_starter_is_the_model_answers() {
    for (game, _) in GAMES {
        let (starter, [_, rust]) =
            (read(&format!("data/assignments/{game}/starter.rs")), sources(game));
        let signatures: Vec<_> = starter.lines().filter(|line| line.starts_with("fn ")).collect();
        assert!(signatures.len() >= 8);
        signatures.iter().for_each(|signature| assert!(rust.contains(signature), "{signature}"));
    }
}

/// A table for each part of the handout, with a row for each function.
fn side_by_side(game: &str, part: &str) -> String {
    let (mut page, mut last_heading) = (String::new(), String::new());
    for (python, rust) in pairs(game, part) {
        let label = &rust[rust.find(&format!("{part} ")).unwrap()..];
        let heading = label.split(':').next().unwrap();
        if heading != last_heading {
            page += if page.is_empty() { "" } else { "</table>\n\n" };
            page += &format!("### {heading}\n\n<table>\n");
            last_heading = heading.to_string();
        }
        page += &format!(
            "<tr valign=\"top\"><td>\n\n```python\n{python}\n```\n\n</td><td>\n\n```rs\n{rust}\n```\n\n</td></tr>\n"
        );
    }
    page + "</table>\n"
}

#[test]
fn each_games_page_ends_with_the_two_files_as_they_are() {
    let mut stale = Vec::new();
    for (game, part) in GAMES {
        let page = read(&format!("docs/{game}.md"));
        let (prose, _) = page.split_once(&format!("### {part} 1\n")).unwrap();
        let wanted = prose.to_string() + &side_by_side(game, part);
        if page != wanted {
            let path = format!("{}/{game}.md", env!("CARGO_TARGET_TMPDIR"));
            fs::write(&path, wanted).unwrap();
            stale.push(path);
        }
    }
    assert!(stale.is_empty(), "the code has changed; copy {stale:?} to docs");
}

#[test]
fn the_readme_quotes_the_files() {
    let readme = read("README.md");
    for (fence, source) in ["```python\n", "```rs\n"].into_iter().zip(sources("pete-a-maze")) {
        let (quoted, _) = readme.split_once(fence).unwrap().1.split_once("```").unwrap();
        assert!(quoted.lines().count() > 3 && source.contains(quoted), "{quoted}");
    }
}
