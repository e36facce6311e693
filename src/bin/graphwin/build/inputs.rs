//! What went into a build, by rustc's own list. Where the compiler is not confined, this is what
//! keeps the rest of the machine out of a submission.

use std::path::{Path, PathBuf};

use super::link_use;
use super::toolchain::is_users_variable;
use crate::problem::Problem;
use crate::submissions::files::{lies_inside, name_of};

/// The assembler and the linker read files of their own, which rustc does not list.
const READS_UNLISTED_FILES: [&str; 4] = ["asm", "global_asm", "naked_asm", "link_section"];

pub struct Inputs {
    /// Through `mod`, `#[path]`, `include!` and its like.
    files: Vec<PathBuf>,
    /// Through `env!` and `option_env!`.
    variables: Vec<String>,
}

impl Inputs {
    /// Reads rustc's dep-info: rules for make, a line for each file, and then the variables.
    pub fn parse(text: &str, folder: &Path) -> Option<Inputs> {
        let (text, rest) = text.split_once("\n# env-dep:").unwrap_or((text, ""));
        let rules = text.strip_suffix(":\n")?;
        let (rules, files) = rules.rsplit_once("\n\n")?;
        let files: Vec<&str> = files.split(":\n").collect();
        // A line break in a file's name could hide that file, but not in both places alike.
        let is_whole = rules.split("\n\n").all(|rule| {
            !rule.contains('\n') && rule.split_once(": ").is_some_and(|it| it.1 == files.join(" "))
        });
        let variables =
            rest.split("# env-dep:").filter_map(|entry| entry.split(['=', '\n']).next());
        is_whole.then(|| Inputs {
            files: files.iter().map(|file| folder.join(file.replace("\\ ", " "))).collect(),
            variables: variables.map(String::from).collect(),
        })
    }

    /// Where the source could reach the judge's link, in words.
    pub fn link_use(&self) -> Option<String> {
        self.files.iter().find_map(|file| {
            let sign = link_use::sign_in(&std::fs::read_to_string(file).ok()?)?;
            Some(format!("{} has `{sign}`", name_of(file)))
        })
    }

    pub fn has_variable(&self, name: &str) -> bool {
        self.variables.iter().any(|it| it == name)
    }

    /// The messages name no file, since a name can itself be made of another file's contents.
    pub fn check(&self, folder: &Path) -> Result<(), Problem> {
        if !self.files.iter().all(|file| lies_inside(file, folder)) {
            return Err(from_outside());
        }
        if let Some(name) = self.variables.iter().find(|name| is_users_variable(name)) {
            return Err(Problem::DoesNotBuild(format!("error: it may not use env!({name:?})")));
        }
        // What is not UTF-8 cannot be code, and nor can a list of words.
        let texts = self.files.iter().filter_map(|file| std::fs::read_to_string(file).ok());
        let code: Vec<String> = texts.filter(|text| text.contains(['(', '[', '{'])).collect();
        let words: Vec<&str> = code.iter().flat_map(|text| words_of_code(text)).collect();
        // `#[link]` stands only on an `extern` block, and the word has other uses.
        let count =
            |words: &str| code.iter().map(|text| text.matches(words).count()).sum::<usize>();
        let has_extern = words.contains(&"extern") && count("extern") > count("extern crate ");
        let barred = words
            .iter()
            .find(|word| READS_UNLISTED_FILES.contains(word) || **word == "link" && has_extern);
        barred.map_or(Ok(()), |word| {
            Err(Problem::NotSupported(format!(
                "it uses `{word}`, which is safe to build only where the compiler is confined"
            )))
        })
    }
}

pub fn from_outside() -> Problem {
    Problem::DoesNotBuild(
        "error: a file that it takes in, with `mod`, `#[path]`, `include!` or the like, is missing, \
         damaged or outside the submission"
            .to_string(),
    )
}

/// Leaves out what is surely a comment: it follows `//`, and could end no string or other comment.
fn words_of_code(text: &str) -> impl Iterator<Item = &str> {
    let code = text.lines().map(|line| match line.split_once("//") {
        Some((code, rest))
            if !code.ends_with('*') && !rest.contains('"') && !rest.contains("*/") =>
        {
            code
        }
        _ => line,
    });
    let words =
        code.flat_map(|line| line.split(|it: char| !it.is_ascii_alphanumeric() && it != '_'));
    words.filter(|word| !word.is_empty())
}
