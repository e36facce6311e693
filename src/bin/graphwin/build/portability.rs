//! What works on a student's own laptop, and may not where the work is graded.

use super::Project;
use crate::shared::quoting::quoted;
use crate::shared::text_file;
use crate::submissions::files::{all_in, shown, text_of};

const MOST_WARNINGS: usize = 10;
/// The library opens these itself, and takes a backslash on every system.
const OPENED_BY_LIBRARY: [&str; 12] =
    ["png", "gif", "jpg", "jpeg", "bmp", "ppm", "webp", "wav", "mp3", "ogg", "ttf", "otf"];
const ONLY_WINDOWS_HAS: [&str; 3] =
    ["std::os::windows", "Command::new(\"cmd", "Command::new(\"cls"];

/// As sentences.
pub fn warnings(project: &Project) -> Vec<String> {
    let files: Vec<String> =
        all_in(&project.folder).iter().map(|it| shown(it, &project.folder)).collect();
    let mut warnings = Vec::new();
    for source in project.sources() {
        let text = text_of(&project.folder.join(&source));
        let is_conditional = text.contains("cfg(") || text.contains("cfg!(");
        for (number, line) in
            text_file::numbered_lines(&text).filter(|(_, it)| !it.trim_start().starts_with("//"))
        {
            let call = ONLY_WINDOWS_HAS.iter().find(|it| line.contains(**it) && !is_conditional);
            let calls =
                call.map(|it| format!("{} works only on Windows", it.replace("(\"", " with ")));
            let paths =
                line.split('"').skip(1).step_by(2).filter_map(|it| fault_in_path(it, line, &files));
            let place = format!("{}, line {number}", shown(&source, "".as_ref()));
            warnings.extend(calls.into_iter().chain(paths).map(|why| format!("{place}: {why}.")));
        }
    }
    warnings.truncate(MOST_WARNINGS);
    warnings
}

/// `literal` is as it stands between its quotes.
fn fault_in_path(literal: &str, line: &str, files: &[String]) -> Option<String> {
    let is_raw =
        line.contains(&format!("r\"{literal}")) || line.contains(&format!("r#\"{literal}"));
    let path = if is_raw { literal.to_string() } else { literal.replace("\\\\", "\0") };
    // Any backslash that is left begins an escape, such as that of a new line.
    let path = (is_raw || !path.contains('\\')).then(|| path.replace('\0', "\\"))?;
    let (_, extension) = path.rsplit_once('.')?;
    if !(1..=4).contains(&extension.len())
        || !extension.chars().all(|it| it.is_ascii_alphanumeric())
    {
        return None;
    }
    let has_drive =
        matches!(path.as_bytes(), [letter, b':', b'\\' | b'/', ..] if letter.is_ascii_alphabetic());
    let (name, plain) = (format!("\"{path}\""), path.replace('\\', "/"));
    let plain = plain.trim_start_matches("./");
    if has_drive || plain.starts_with("/Users/") || plain.starts_with("/home/") {
        Some(format!(
            "{name} is only on your own computer; put the file in the project, and give its path from there"
        ))
    } else if path.contains('\\') && !OPENED_BY_LIBRARY.contains(&&*extension.to_lowercase()) {
        Some(format!("the backslash in {name} works only on Windows; write {}", quoted(plain)))
    } else {
        let file = files
            .iter()
            .find(|it| it.eq_ignore_ascii_case(plain))
            .filter(|_| files.iter().all(|it| it != plain))?;
        Some(format!(
            "{name} finds {} only on Windows and macOS; match its letter case",
            quoted(file)
        ))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_path_that_needs_the_students_own_system_is_a_fault() {
        let fault = |line: &str| {
            super::fault_in_path(line.split('"').nth(1).unwrap(), line, &["data/Words.txt".into()])
        };
        for (line, words) in [
            (r#"open("data\\scores.txt")"#, "write \"data/scores.txt\""),
            (r#"open(r"data\new.txt")"#, "write \"data/new.txt\""),
            (r#"open("C:/Users/ada/a.png")"#, "your own computer"),
            (r#"open("data/words.txt")"#, "letter case"),
        ] {
            assert!(fault(line).is_some_and(|it| it.contains(words)), "{line}");
        }
        for line in [
            r#""data/Words.txt""#,
            r#""img\\x.png""#,
            r#""Saved\nin a.txt""#,
            r#""/\\_/\\""#,
            r#""3.5""#,
        ] {
            assert_eq!(fault(line), None, "{line}");
        }
    }
}
