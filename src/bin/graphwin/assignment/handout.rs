//! `graphwin handout`: makes the students' copy of an assignment.

use std::process::ExitCode;

use super::Assignment;
use crate::arguments::Arguments;
use crate::own_file::{self, ZipEntry};
use crate::shared::console;
use crate::submissions::files::name_of;

const STAMP: &str = "An assignment, written by graphwin.";
/// Of the files that are kept back.
const MOST_LISTED: usize = 20;

pub fn run(arguments: &Arguments) -> Result<ExitCode, String> {
    let (assignment, out) = (Assignment::find(&arguments.paths[0])?, &arguments.out);
    own_file::check_is_our_zip(out, STAMP)?;
    let copy = assignment.for_students()?;
    let mut lines = vec![format!("Made {}, which holds:", out.display())];
    lines.extend(copy.files.keys().map(|name| format!("  {name}")));

    let hidden = assignment.rubric.rows.iter().filter(|row| row.is_hidden).count();
    let mut left_out: Vec<String> = copy
        .left_out
        .iter()
        .take(MOST_LISTED)
        .map(|(name, why)| format!("  {name}: {why}"))
        .collect();
    left_out.extend(
        (copy.left_out.len() > MOST_LISTED)
            .then(|| format!("  {} more files", copy.left_out.len() - MOST_LISTED)),
    );
    left_out.extend((hidden > 0).then(|| format!("  hidden tests: {hidden}")));
    lines.extend(
        (!left_out.is_empty()).then(|| "Left out:".to_string()).into_iter().chain(left_out),
    );
    lines.push(format!(
        "Students begin with: graphwin new FOLDER --assignment \"{}\"",
        name_of(out)
    ));

    let entry = |(name, bytes)| ZipEntry { name, bytes, is_program: false };
    own_file::write_zip(out, STAMP, &copy.files.into_iter().map(entry).collect::<Vec<_>>())?;
    Ok(console::print_lines(lines))
}
