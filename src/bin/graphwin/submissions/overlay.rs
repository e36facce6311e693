//! Laying a student's later upload over their earlier work.

use std::path::{Path, PathBuf};

use super::copies::plain_name;
use super::files::{self, all_in, has_extension, is_source, name_of, text_of};
use crate::names;
use crate::problem::Problem;

fn is_program(path: &Path) -> bool {
    is_source(path) && text_of(path).contains("fn main")
}

fn is_unopened(path: &Path) -> bool {
    ["rar", "7z"].iter().any(|it| has_extension(path, it))
}

pub fn may_hold_program(folder: &Path) -> bool {
    all_in(folder).iter().any(|path| is_program(path) || is_unopened(path))
}

/// Whether it is a whole project, in an archive or a folder, and not loose files.
pub fn stands_alone(upload: &Path) -> bool {
    let is_packed = |path: &Path| path.parent() != Some(upload);
    all_in(upload).iter().any(|path| is_program(path) && is_packed(path) || is_unopened(path))
}

/// Each file replaces the one of its name, wherever that lies. A program replaces the program.
pub fn lay_over(upload: &Path, work: &Path) -> Result<(), Problem> {
    let (earlier, later) = (all_in(work), all_in(upload));
    let only = |paths: &[PathBuf], is_it: &dyn Fn(&Path) -> bool| {
        let mut found = paths.iter().filter(|it| is_it(it));
        found.next().filter(|_| found.next().is_none()).cloned()
    };
    let (old_program, new_program) = (only(&earlier, &is_program), only(&later, &is_program));
    // Loose modules belong beside the program.
    let beside_program = old_program.as_deref().and_then(Path::parent).unwrap_or(work);
    for path in &later {
        let (name, is_source) = (name_of(path), is_source(path));
        let called = |name: &str| only(&earlier, &|it| names::is_same(&name_of(it), name));
        let replaced = called(&name)
            .or_else(|| called(&plain_name(&name)).filter(|_| is_source))
            .or_else(|| old_program.clone().filter(|_| new_program.as_ref() == Some(path)));
        let folder = match is_source || !beside_program.ends_with("src") {
            true => beside_program,
            false => beside_program.parent().unwrap_or(work),
        };
        let to = replaced.unwrap_or(folder.join(path.strip_prefix(upload).unwrap_or(path)));
        files::copy_file(path, &to)?;
    }
    Ok(())
}
