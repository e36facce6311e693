//! Whether a program or a handout refers to a file. Names are paths, with `/` between their parts.

use std::collections::BTreeMap;
use std::path::Path;

use percent_encoding::percent_decode_str;

use crate::submissions::files::text_of;
use crate::submissions::modules_declared_in;

/// What comes before the target of a link or a picture, in Markdown and in HTML.
const LINK_STARTS: [&str; 4] = ["](", "]:", "href=", "src="];

/// The text of a program's own file, and of its modules at any depth, by their names.
pub fn sources_of(program: &str, folder: &Path) -> BTreeMap<String, String> {
    let mut sources = BTreeMap::new();
    let mut waiting = vec![(program.to_string(), String::new())];
    while let Some((name, own_folder)) = waiting.pop() {
        let path = folder.join(&name);
        if path.is_file() && !sources.contains_key(&name) {
            let text = text_of(&path);
            for module in modules_declared_in(&text).iter().map(|it| format!("{own_folder}{it}")) {
                let files = [format!("{module}.rs"), format!("{module}/mod.rs")];
                waiting.extend(files.map(|file| (file, format!("{module}/"))));
            }
            sources.insert(name, text);
        }
    }
    sources
}

/// With its folder and its extension, and not as part of a longer name. One with no extension is
/// never named, since the word "solution" would name a compiled answer.
pub fn names_in_full(text: &str, name: &str) -> bool {
    let is_part = |it: char| it.is_alphanumeric() || "_-/".contains(it);
    let is_whole = |(at, _)| {
        !text[..at].trim_end_matches(['.', '/']).ends_with(is_part)
            && !text[at + name.len()..].trim_start_matches('.').starts_with(is_part)
    };
    Path::new(name).extension().is_some() && text.match_indices(name).any(is_whole)
}

/// Names it in full, and in quotes.
pub fn quotes(text: &str, name: &str) -> bool {
    Path::new(name).extension().is_some() && text.contains(&format!("\"{name}\""))
}

pub fn links_to(page: &str, name: &str) -> bool {
    let is_target = |rest: &str| {
        let line = rest.trim_start().lines().next().unwrap_or_default();
        let line = percent_decode_str(line).decode_utf8_lossy();
        let target = line.trim_start_matches(['<', '"', '\'']).trim_start_matches("./");
        let after = target.strip_prefix(name);
        after.is_some_and(|it| it.chars().next().is_none_or(|next| ")>\"'#? ".contains(next)))
    };
    let outside_comments = page.split("-->").flat_map(|part| part.split("<!--").next());
    outside_comments
        .flat_map(|part| LINK_STARTS.map(|start| part.split(start).skip(1)))
        .flatten()
        .any(is_target)
}
