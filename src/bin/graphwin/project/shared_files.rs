//! Which of a project's files its program may need.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::process::Command;

use graphwin::testing::grading::{GIF_STAMP, RECORDING_STAMP};

use crate::shared::text_file;
use crate::submissions::files::{MOST_FILES, all_in, has_extension};

/// Pictures, sounds, fonts and data. A program may well put their names together as it runs.
const KINDS: &str = "png gif jpg jpeg webp bmp ppm pgm pbm pnm wav mp3 ogg oga ttf otf ttc \
    txt csv tsv json toml yaml yml xml ini ron dat map";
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
        let (sources, others): (Vec<_>, Vec<_>) =
            all.iter().partition(|it| has_extension(it, "rs"));
        let code: String = sources.iter().flat_map(|path| text_file::read(path)).collect();
        let ignored = ignored_by_git(project);
        let is_wanted = |name: &String| {
            let file = name.rsplit('/').next().unwrap_or(name);
            let is_named =
                ['"', '/', '\\'].iter().any(|it| code.contains(&format!("{it}{file}\"")));
            let is_ignored = ignored.iter().any(|it| Path::new(name).starts_with(it));
            let is_usual = KINDS.split(' ').any(|kind| has_extension(name.as_ref(), kind));
            is_named || is_usual && !is_ignored && !is_recording(&project.join(name))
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
        let program_uses_project_path = code.contains("CARGO_MANIFEST_DIR");
        Ok(Selection { taken, left_out, program_uses_project_path })
    }
}

/// Whether `graphwin run` wrote it.
fn is_recording(path: &Path) -> bool {
    let mut start = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(256).read_to_end(&mut start));
    [GIF_STAMP, RECORDING_STAMP].iter().any(|stamp| String::from_utf8_lossy(&start).contains(stamp))
}

/// What a student keeps from a partner is not for a friend either. Empty outside a repository.
fn ignored_by_git(project: &Path) -> Vec<String> {
    let mut git = Command::new("git");
    git.args(["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"]);
    let list = git.current_dir(project).output().map(|it| it.stdout).unwrap_or_default();
    String::from_utf8_lossy(&list).split_terminator('\0').map(String::from).collect()
}
