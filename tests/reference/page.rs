//! Lays the public calls out as one page of Markdown.

use std::collections::BTreeSet;
use std::fmt::Write;

use crate::source::{Call, Library};

const INTRODUCTION: &str = include_str!("introduction.md");
/// In a doc comment, this begins the line that has the Python name. A name in camelCase needs no
/// such line, since it is an alias already.
const IN_PYTHON: &str = "In Python: ";
/// These come first, and the other types follow as their modules list them.
const FIRST_TYPES: [&str; 2] = ["GraphWin", "Point"];
const SHARED: &str = "Calls that shapes share";

struct Section<'a> {
    heading: String,
    text: String,
    calls: Vec<&'a Call>,
}

pub fn write(library: &Library) -> String {
    let mut types =
        Vec::from_iter(library.exports.iter().filter(|it| library.types.contains_key(&it.0)));
    types.sort_by_key(|(name, _)| {
        FIRST_TYPES.iter().position(|it| it == name).unwrap_or(usize::MAX)
    });
    let mut shared = Section { heading: SHARED.into(), text: String::new(), calls: Vec::new() };
    let mut sections = Vec::new();
    for (name, module) in types {
        let (calls, common): (Vec<_>, Vec<_>) =
            library.members[name].iter().partition(|call| library.owners(call).len() == 1);
        let mut text = format!("{}\n", readable(&library.types[name]));
        if *module != "graphwin" {
            writeln!(text, "\nIt needs `use {module}::*;`.").unwrap();
        }
        if !common.is_empty() {
            let names = BTreeSet::from_iter(common.iter().map(|call| format!("`{}`", call.name)));
            let names = Vec::from_iter(names).join(", ");
            writeln!(text, "\nIt has these {}: {names}.", link("shared calls", SHARED)).unwrap();
        }
        for call in common {
            shared.calls.extend((!shared.calls.contains(&call)).then_some(call));
        }
        sections.push(Section { heading: name.clone(), text, calls });
    }
    let early = [shared].into_iter().chain(functions(library));
    sections.splice(FIRST_TYPES.len()..FIRST_TYPES.len(), early);

    let contents = Vec::from_iter(sections.iter().map(|it| link(&it.heading, &it.heading)));
    let mut page = format!("{}\n{}\n", INTRODUCTION.replace('\r', ""), contents.join(" · "));
    for mut section in sections {
        section.calls.sort_by_key(|call| (call.name != "new", call.name.clone()));
        section.write_in(&mut page, library);
    }
    page
}

fn functions(library: &Library) -> impl Iterator<Item = Section<'_>> {
    library.exports.chunk_by(|a, b| a.1 == b.1).map(|exports| Section {
        heading: format!("Functions of {}", exports[0].1),
        text: String::new(),
        calls: exports.iter().filter_map(|(name, _)| library.functions.get(name)).collect(),
    })
}

fn link(words: &str, heading: &str) -> String {
    format!("[{words}](#{})", heading.to_lowercase().replace(':', "").replace(' ', "-"))
}

impl Section<'_> {
    fn write_in(&self, page: &mut String, library: &Library) {
        writeln!(page, "\n## {}\n", self.heading).unwrap();
        if !self.text.is_empty() {
            writeln!(page, "{}", self.text).unwrap();
        }
        let is_shared = self.heading == SHARED;
        page.push_str(match is_shared {
            true => "| Rust | Meaning | Shapes | Python |\n|---|---|---|---|\n",
            false => "| Rust | Meaning | Python |\n|---|---|---|\n",
        });
        for call in &self.calls {
            let meaning = readable(call.doc.split("\n\n").next().unwrap()).replace('\n', " ");
            let mut row = vec![format!("`{}`", call.signature), meaning];
            row.extend(is_shared.then(|| shapes_with(call, library)));
            row.push(python_name(call));
            let cells = Vec::from_iter(row.iter().map(|cell| cell.replace('|', "\\|")));
            writeln!(page, "| {} |", cells.join(" | ")).unwrap();
        }
    }
}

/// The shorter of two lists: those that have it, or those that lack it. A Group has its own table.
fn shapes_with(call: &Call, library: &Library) -> String {
    let draw = library.members["Shape"].iter().find(|it| it.name == "draw").unwrap();
    let owners = library.owners(call);
    let (having, lacking): (Vec<_>, Vec<_>) =
        library.owners(draw).into_iter().partition(|shape| owners.contains(shape));
    let shapes = match lacking.len() {
        0 => "all".to_string(),
        count if count < having.len() => format!("all but {}", lacking.join(", ")),
        _ => having.join(", "),
    };
    if owners.contains("Group") { format!("{shapes}; Group too") } else { shapes }
}

fn python_name(call: &Call) -> String {
    let stated = call.doc.lines().find_map(|line| line.strip_prefix(IN_PYTHON));
    let alias = call.aliases.iter().find(|alias| alias.contains(char::is_uppercase));
    stated
        .map(|it| it.trim_end_matches('.').into())
        .or(alias.map(|it| format!("`{it}`")))
        .unwrap_or_default()
}

/// A doc comment without what only rustdoc understands: its links, and its hidden lines of code.
fn readable(doc: &str) -> String {
    let (mut lines, mut is_code) = (Vec::new(), false);
    for line in doc.lines() {
        if line.starts_with("```") {
            is_code = !is_code;
            lines.push(if is_code { "```rust" } else { "```" }.to_string());
        } else if !is_code {
            lines.push(without_links(line));
        } else if !line.starts_with("# ") {
            lines.push(line.to_string());
        }
    }
    lines.join("\n")
}

fn without_links(line: &str) -> String {
    let mut is_code = false;
    let (mut text, mut letters) = (String::new(), line.chars().peekable());
    while let Some(letter) = letters.next() {
        is_code ^= letter == '`';
        match letter {
            ']' if !is_code && letters.peek() == Some(&'(') => _ = letters.find(|it| *it == ')'),
            '[' | ']' if !is_code => {}
            _ => text.push(letter),
        }
    }
    text
}
