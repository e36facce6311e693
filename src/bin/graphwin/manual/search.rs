//! Looking a word up in the reference and the porting pages.

use pulldown_cmark::{Event, Parser, TagEnd};

use crate::library::carried;

const PAGES: [&str; 3] = ["docs/reference.md", "docs/porting.md", "docs/from-python.md"];

/// A row of a table, or the rest of a section.
struct Entry<'a> {
    heading: &'a str,
    /// The code in a row's first and last cells, without arguments; or the heading.
    names: Vec<&'a str>,
    text: String,
}

/// The entries that have the word in a name or, if none has, anywhere. The lines are for printing.
pub fn find(word: &str) -> Result<Vec<String>, String> {
    let pages = PAGES.map(|name| String::from_utf8_lossy(carried(name).unwrap_or_default()));
    let sections = pages.iter().flat_map(|page| page.split("\n## ").skip(1));
    let entries = Vec::from_iter(sections.flat_map(entries_of));

    // `win.getMouse()` is looked up as `getmouse`.
    let name = comparable(without_arguments(word).rsplit(['.', ':']).next().unwrap_or_default());
    let mut found = Vec::from_iter(entries.iter().filter(|entry| {
        let is_named = entry.names.iter().any(|it| comparable(it).contains(&name));
        !name.is_empty() && (is_named || comparable(entry.heading) == name)
    }));
    if found.is_empty() {
        found.extend(entries.iter().filter(|it| comparable(&it.text).contains(&comparable(word))));
    }
    if found.is_empty() {
        return Err(format!("no call matches {word:?}; `graphwin doc` opens the whole manual"));
    }
    let sections = found.chunk_by(|a, b| a.heading == b.heading).flat_map(|section| {
        let texts = section.iter().map(|entry| entry.text.clone());
        [format!("== {} ==", plain(section[0].heading))].into_iter().chain(texts)
    });
    Ok(sections.collect())
}

fn entries_of(section: &str) -> Vec<Entry<'_>> {
    let (heading, body) = section.split_once('\n').unwrap_or((section, ""));
    let (rows, prose): (Vec<_>, Vec<_>) = body.lines().partition(|line| line.starts_with('|'));
    let mut entries =
        vec![Entry { heading, names: vec![heading], text: plain(&prose.join("\n")) + "\n" }];
    entries.retain(|it| !it.text.trim().is_empty());
    let mut rows = rows.iter().map(|row| Vec::from_iter(row.trim_matches('|').split(" | ")));
    let labels = rows.next().unwrap_or_default();
    for cells in rows.skip(1) {
        let code =
            [cells[0], cells[cells.len() - 1]].map(|cell| cell.split('`').skip(1).step_by(2));
        let filled = labels.iter().zip(&cells).filter(|(_, cell)| !cell.trim().is_empty());
        let lines = filled.map(|(label, cell)| {
            format!("{}: {}\n", label.trim(), plain(&cell.replace("\\|", "|")))
        });
        let names = code.into_iter().flatten().map(without_arguments).collect();
        entries.push(Entry { heading, names, text: lines.collect() });
    }
    entries
}

fn without_arguments(call: &str) -> &str {
    call.split('(').next().unwrap_or(call)
}

/// `getMouse` and `get_mouse` come out the same.
fn comparable(text: &str) -> String {
    text.to_lowercase().replace('_', "")
}

fn plain(markdown: &str) -> String {
    let mut text = String::new();
    for event in Parser::new(markdown) {
        match event {
            Event::Text(words) => text += &words,
            Event::Code(code) => text += &format!("`{code}`"),
            Event::SoftBreak | Event::End(TagEnd::CodeBlock | TagEnd::Item) => text += "\n",
            Event::End(TagEnd::Paragraph) => text += "\n\n",
            _ => {}
        }
    }
    text.trim().to_string()
}
