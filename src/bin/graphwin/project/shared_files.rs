//! Which of a project's files its program may need.

use std::fs::File;
use std::path::Path;
use std::process::Command;

use graphwin::testing::grading::GIF_STAMP;

use crate::submissions::files::{MOST_FILES, all_in, has_extension, is_source, start_of, text_of};
use crate::tokens::{self, Token};

/// Pictures, sounds and fonts. A program may well put their names together as it runs.
const MEDIA: &str = "png gif jpg jpeg webp bmp ppm pgm pbm pnm wav mp3 ogg oga ttf otf ttc";
/// The project's own workings, at its top.
const WORKINGS: [&str; 6] =
    ["Cargo.toml", "Cargo.lock", "README.md", "handout.md", "rubric.txt", "report.html"];
const MOST_MEGABYTES: u64 = 1024;

/// Names are from the project's folder, with `/` between their parts.
pub struct Selection {
    pub taken: Vec<String>,
    /// Apart from source code, and the workings.
    pub left_out: Vec<String>,
    pub program_uses_project_path: bool,
}

impl Selection {
    pub fn of(project: &Path) -> Result<Selection, String> {
        let all = all_in(project);
        if all.len() as u64 > MOST_FILES {
            return Err(format!("the project has more than {MOST_FILES} files"));
        }
        let (sources, others): (Vec<_>, Vec<_>) = all.iter().partition(|it| is_source(it));
        let tokens = sources.iter().flat_map(|it| tokens::of(&text_of(it)));
        let strings: Vec<String> = tokens.filter_map(as_path).collect();
        let ignored = ignored_by_git(project);
        let is_wanted = |name: &String| {
            let is_media = MEDIA.split(' ').any(|kind| has_extension(name.as_ref(), kind));
            let may_be_needed = is_media && !is_recording(&project.join(name))
                || strings.iter().any(|it| names_folder_of(it, name));
            let is_ignored = ignored.iter().any(|it| Path::new(name).starts_with(it));
            strings.iter().any(|it| names_file(it, name)) || may_be_needed && !is_ignored
        };
        let names = others.iter().flat_map(|path| path.strip_prefix(project));
        let names = names.map(|it| it.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"));
        let (taken, mut left_out): (Vec<String>, Vec<String>) =
            names.filter(|name| !WORKINGS.contains(&&**name)).partition(is_wanted);
        left_out.retain(|name| !has_extension(name.as_ref(), "zip"));

        let sizes = taken.iter().flat_map(|name| project.join(name).metadata()).map(|it| it.len());
        if sizes.sum::<u64>() > MOST_MEGABYTES << 20 {
            return Err(format!("the project's files are larger than {MOST_MEGABYTES} MB in all"));
        }
        let program_uses_project_path = strings.iter().any(|it| it == "CARGO_MANIFEST_DIR");
        Ok(Selection { taken, left_out, program_uses_project_path })
    }
}

/// A string's text, with `/` between its parts and without any `./` or `/` before them.
fn as_path(token: Token) -> Option<String> {
    let Token::Literal(literal) = token else { return None };
    let text = literal.split_once('"')?.1.rsplit_once('"')?.0;
    let text =
        if literal.starts_with('r') { text.replace('\\', "/") } else { text.replace(r"\\", "/") };
    Some(text.trim_start_matches("./").trim_start_matches('/').to_string())
}

fn names_file(string: &str, file: &str) -> bool {
    // `include_str!` starts from `src`, and a program may join a folder to the front.
    string == file || string.ends_with(&format!("/{file}"))
}

/// As `levels`, `levels/` or `levels/{number}.txt`, but not as the folder of some other file.
fn names_folder_of(string: &str, file: &str) -> bool {
    let folder = match string.split_once('{') {
        Some((fixed, _)) => fixed.rsplit_once('/').map_or("", |it| it.0),
        None => string.trim_end_matches('/'),
    };
    !folder.is_empty() && Path::new(file).parent().is_some_and(|it| it.starts_with(folder))
}

/// Whether `graphwin run` wrote it.
fn is_recording(path: &Path) -> bool {
    let start = File::open(path).ok().and_then(|file| start_of(file, 256));
    start.is_some_and(|it| String::from_utf8_lossy(&it).contains(GIF_STAMP))
}

/// What a student keeps from a partner is not for a friend either. Empty outside a repository.
fn ignored_by_git(project: &Path) -> Vec<String> {
    let mut git = Command::new("git");
    git.args(["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"]);
    let list = git.current_dir(project).output().map(|it| it.stdout).unwrap_or_default();
    String::from_utf8_lossy(&list).split_terminator('\0').map(String::from).collect()
}
