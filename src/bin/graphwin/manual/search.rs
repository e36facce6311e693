//! Looking a word up in the reference and the porting pages.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use crate::library::carried;

const PAGES: [&str; 3] = ["docs/reference.md", "docs/porting.md", "docs/from-python.md"];

/// A row of a table, or the rest of a section.
struct Entry<'a> {
    heading: &'a str,
    /// The code in a row's first and last cells, without arguments; or the heading.
    names: Vec<&'a str>,
    text: String,
}

/// The entries with the whole word in a name or, if there are none, with its letters anywhere.
/// The lines are for printing.
pub fn find(word: &str) -> Result<Vec<String>, String> {
    let pages = PAGES.map(|name| String::from_utf8_lossy(carried(name).unwrap_or_default()));
    let sections = pages.iter().flat_map(|page| page.split("\n## ").skip(1));
    let entries = Vec::from_iter(sections.flat_map(entries_of));

    // `win.getMouse()` is looked up as `getmouse`.
    let mut parts = without_arguments(word).rsplit(['.', ':']).map(comparable);
    let name = parts.find(|it| !it.is_empty()).unwrap_or(word.to_string());
    let mut found = Vec::from_iter(entries.iter().filter(|entry| {
        entry.names.iter().any(|it| has_whole(it, &name)) || comparable(entry.heading) == name
    }));
    if found.is_empty() {
        let mentions = |text: &str| comparable(text).contains(&name);
        found.extend(entries.iter().filter(|it| mentions(it.heading) || mentions(&it.text)));
    }
    if found.is_empty() {
        return Err(format!("found nothing for {word:?}; `graphwin doc` opens the whole manual"));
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

/// `fill` and `setfill` are in `s.setFill` and in `set_fill`, but `int` is not in `Point`.
fn has_whole(name: &str, word: &str) -> bool {
    let is_edge = |place: usize| {
        let (before, after) = (name[..place].chars().last(), name[place..].chars().next());
        before.zip(after).is_none_or(|(before, after)| {
            let is_hump = before.is_lowercase() && after.is_uppercase();
            is_hump || !before.is_alphanumeric() || !after.is_alphanumeric()
        })
    };
    let places = (0..=name.len()).filter(|place| name.is_char_boundary(*place));
    let edges = Vec::from_iter(places.filter(|place| is_edge(*place)));
    edges
        .iter()
        .any(|from| edges.iter().any(|to| from < to && comparable(&name[*from..*to]) == word))
}

/// `getMouse` and `get_mouse` come out the same.
fn comparable(text: &str) -> String {
    text.to_lowercase().replace(['_', '`'], "")
}

fn plain(markdown: &str) -> String {
    let mut text = String::new();
    for event in Parser::new(markdown) {
        match event {
            Event::Text(words) => text += &words,
            Event::Code(code) => text += &format!("`{code}`"),
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(kind))) => {
                text += &format!("-- {} --\n", kind.split(',').next().unwrap_or_default());
            }
            Event::SoftBreak | Event::End(TagEnd::CodeBlock | TagEnd::Item) => text += "\n",
            Event::End(TagEnd::Paragraph) => text += "\n\n",
            _ => {}
        }
    }
    text.trim().replace('†', "(needs `use graphwin::more::*;`)")
}
