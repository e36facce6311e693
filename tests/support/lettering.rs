//! Text drawn by a process of its own, which finds only the fonts that a test allows.

use image::RgbImage;

use crate::support::{Home, example, in_project, run};

/// No font may have this character, so it shows what a missing one looks like.
pub const MISSING: &str = "\u{10ffff}";

pub struct Lettering {
    /// One for each line: 32 pixels to the em, from x = 10, on a baseline at y = 41.
    pub pictures: Vec<RgbImage>,
    pub fonts_mapped: u32,
    pub err: String,
}

/// With `folder`, that folder of `home` stands in for the system's fonts.
pub fn lettering(home: &Home, folder: Option<&str>, lines: &[impl AsRef<str>]) -> Lettering {
    home.write("lines.txt", lines.iter().map(AsRef::as_ref).collect::<Vec<_>>().join("\n"));
    let mut command = home.command(example("test-programs"), &["lettering"]);
    let outcome = run(command.envs(folder.map(|folder| ("GRAPHWIN_FONTS", folder))));
    outcome.assert(0, &[]);
    let picture = |number| image::open(home.path(&format!("{number}.png"))).unwrap().into_rgb8();
    Lettering {
        pictures: (0..lines.len()).map(picture).collect(),
        fonts_mapped: outcome.out.lines().last().unwrap().parse().unwrap(),
        err: outcome.err,
    }
}

/// The lines of the sample of names and symbols.
pub fn sample() -> Vec<String> {
    let text = std::fs::read_to_string(in_project("tests/data/glyphs.txt")).unwrap();
    text.lines().map(String::from).collect()
}

/// Each character beyond ASCII in `text` must have ink of its own, unlike the box and the others.
pub fn assert_each_is_drawn(home: &Home, folder: Option<&str>, text: &str) {
    let mut letters: Vec<String> =
        text.matches(|it: char| !it.is_ascii()).map(String::from).collect();
    letters.extend([MISSING.into(), " ".into()]);
    letters.sort();
    letters.dedup();
    let pictures = lettering(home, folder, &letters).pictures;
    for (number, picture) in pictures.iter().enumerate() {
        let twin = pictures[..number].iter().position(|other| other == picture);
        assert_eq!(twin.map(|twin| &letters[twin]), None, "{:?}", letters[number]);
        assert!(letters[number] == " " || picture.iter().any(|part| *part < 128));
    }
}
