//! The first program, and the two assignments, that come with the command.

use std::path::Path;

use graphwin::testing::grading::Rubric;

pub const FIRST_PROGRAM: &str = include_str!("../../../data/project/main.rs");

pub struct Kit {
    pub name: &'static str,
    pub starter: &'static str,
    pub solution: &'static str,
    /// Those that go beside Cargo.toml. The first is the rubric.
    pub files: &'static [(&'static str, &'static [u8])],
}

macro_rules! kit {
    ($name:literal: $($file:literal)*) => {
        Kit {
            name: $name,
            starter: include_str!(concat!("../../../data/assignments/", $name, "/starter.rs")),
            solution: include_str!(concat!("../", $name, "/assignment.rs")),
            files: &[$(($file, include_bytes!(concat!("../../../data/assignments/", $name, "/", $file)))),*],
        }
    };
}

static KITS: [Kit; 2] = [
    kit!("pete-a-maze": "rubric.txt" "handout.md" "pictures/panel.png" "pictures/field.png" "top_scores.txt"),
    kit!("guess-master": "rubric.txt" "handout.md" "pictures/control.png" "pictures/game.png" "words.txt" "words-LICENSE.txt"),
];

pub fn named(name: &str) -> Result<&'static Kit, String> {
    let kit = KITS.iter().find(|kit| kit.name.eq_ignore_ascii_case(name));
    kit.ok_or(format!("there is no assignment {name:?}; there are pete-a-maze and guess-master"))
}

/// Reads the rubric of this name or path.
pub fn rubric(choice: &Path) -> Result<Rubric, String> {
    let mut rubric = match named(&choice.to_string_lossy()) {
        Ok(kit) if !choice.is_file() => {
            Rubric::of_text(&String::from_utf8_lossy(kit.files[0].1), choice)?
        }
        _ if choice.exists() => Rubric::read(choice)?,
        _ => {
            return Err(format!(
                "there is no rubric {}; give a script's path, pete-a-maze or guess-master",
                choice.display()
            ));
        }
    };
    rubric
        .title
        .get_or_insert_with(|| choice.file_stem().unwrap_or_default().to_string_lossy().into());
    Ok(rubric)
}
