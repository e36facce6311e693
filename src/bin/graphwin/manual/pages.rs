//! From the manual's Markdown to pages that need no network.

use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::library::carried;
use crate::own_file;

const FRONT: &str = "docs/index.md";
const TEMPLATE: &str = include_str!("page.html");

/// Writes the front page and all that can be reached from it, and gives the front page's file.
pub fn write(folder: &Path) -> Result<PathBuf, String> {
    let (mut names, mut done) = (vec![FRONT.to_string()], 0);
    while let Some(name) = names.get(done).cloned() {
        let bytes = carried(&name).unwrap_or_default();
        let path = folder.join(page_name(&name));
        match std::str::from_utf8(bytes) {
            Ok(text) => own_file::write(&path, page(&name, text, &mut names))?,
            Err(_) => own_file::write(&path, bytes)?,
        }
        done += 1;
    }
    Ok(folder.join("docs").join("index.html"))
}

/// A browser would download a program's file, so each text is shown in a page.
fn page_name(name: &str) -> String {
    let is_text = carried(name).is_some_and(|bytes| std::str::from_utf8(bytes).is_ok());
    if is_text { format!("{}.html", name.trim_end_matches(".md")) } else { name.to_string() }
}

/// Adds to `names` the files that it links to.
fn page(name: &str, text: &str, names: &mut Vec<String>) -> String {
    let listing = format!("# {name}\n````\n{text}````");
    let markdown = if name.ends_with(".md") { text } else { &listing };
    let (mut body, top) = (String::new(), "../".repeat(name.matches('/').count()));
    let events = Parser::new_ext(markdown, Options::ENABLE_TABLES).into_offset_iter();
    let events = events.map(|(mut event, place)| {
        match &mut event {
            Event::Start(Tag::Heading { id, .. }) => *id = Some(anchor(&markdown[place]).into()),
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                let (file, part) = dest_url.split_at(dest_url.find('#').unwrap_or(dest_url.len()));
                let file = from_the_top(name, file);
                if carried(&file).is_some() {
                    *dest_url = format!("{top}{}{part}", page_name(&file)).into();
                    names.extend((!names.contains(&file)).then_some(file));
                } else if !dest_url.starts_with('#') && !dest_url.contains("://") {
                    return Event::InlineHtml("<a>".into());
                }
            }
            _ => {}
        }
        event
    });
    pulldown_cmark::html::push_html(&mut body, events);
    let title = markdown.lines().next().unwrap_or_default().trim_start_matches("# ");
    TEMPLATE.replace("TOP/", &top).replace("TITLE", title).replace("BODY", &body)
}

/// The pages lie at the top, or one folder down.
fn from_the_top(page: &str, link: &str) -> String {
    match (link.strip_prefix("../"), page.split_once('/')) {
        (None, Some((folder, _))) => format!("{folder}/{link}"),
        (up, _) => up.unwrap_or(link).to_string(),
    }
}

/// As GitHub names a heading, so that the same links work there.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.replace(|it: char| !it.is_alphanumeric() && !"-_".contains(it), "")
}
