//! Each example is played by the script of the same name.

use std::fs;

use crate::support::{Home, example, in_project, run};

#[test]
fn every_example_passes_its_script() {
    let files =
        fs::read_dir(in_project("examples")).unwrap().map(|entry| entry.unwrap().file_name());
    let names: Vec<String> =
        files.filter_map(|file| Some(file.to_str()?.strip_suffix(".rs")?.into())).collect();
    assert_eq!(names.len(), 13);
    for name in names {
        let script =
            fs::read_to_string(in_project(&format!("examples/scripts/{name}.txt"))).unwrap();
        run(&mut Home::new().scripted(example(&name), &[], &script)).assert(0, &["\nok 4 - "]);
    }
}

#[test]
fn the_photo_filter_opens_a_file_or_says_why_not() {
    let home = Home::new();
    home.write("dot.ppm", "P3 1 1 255 10 20 30\n");
    let script = "key n\nexpect pixel 200 150 #f5ebe1";
    run(&mut home.scripted(example("photo_filter"), &["dot.ppm"], script)).assert(0, &["ok 1"]);
    run(&mut home.command(example("photo_filter"), &["cat.png"]))
        .assert_one_plain_line(&["cat.png"]);
}

#[test]
fn a_picture_is_found_beside_the_program_from_any_folder() {
    let (home, elsewhere) = (Home::new(), Home::new());
    let ending = std::env::consts::EXE_EXTENSION;
    let program = home.path("filter").with_extension(ending);
    let built = example("photo_filter").with_extension(ending);
    fs::hard_link(&built, &program).or_else(|_| fs::copy(&built, &program).map(drop)).unwrap();
    fs::create_dir(home.path("img")).unwrap();
    home.write("img/dot.ppm", "P3 1 1 255 10 20 30\n");
    for name in ["img/dot.ppm", "img\\dot.ppm"] {
        let script = "expect pixel 200 150 #0a141e";
        run(&mut elsewhere.scripted(&program, &[name], script)).assert(0, &["ok 1"]);
    }
}

#[test]
fn the_tutorial_ends_with_the_example_of_the_same_game() {
    let read = |path| fs::read_to_string(in_project(path)).unwrap();
    assert!(read("docs/tutorial.md").contains(&read("examples/catch.rs")));
}

#[test]
fn minesweepers_first_dig_opens_ground_even_after_a_click_on_a_flag() {
    for x in [58, 90, 122, 154, 186, 218, 250] {
        let script = format!(
            "right-click 282 66\nclick 282 66\nclick {x} 258\nexpect 9-71 Rectangle fill \"white\""
        );
        run(&mut Home::new().scripted(example("minesweeper"), &[], &script)).assert(0, &["ok 1"]);
    }
}

/// The script is in version 1 of the format, so it is never edited. Each row has the lines that the
/// release of that version reported, after a `!` if they failed.
#[test]
fn a_stored_script_with_every_command_gives_the_same_verdicts() {
    let verdict = |row: &str| {
        let (verdict, rest) = row.split_once(" - line ")?;
        let mark = if verdict.starts_with("ok") { "" } else { "!" };
        Some(format!("{mark}{}", rest.split(':').next()?))
    };
    for (name, expected) in [
        ("calculator", "2 !3 19 19 21 22 23 !24 27 28"),
        ("catch", "!2 !3 19 19 21 22 !23 !24 27 28"),
        ("investment", "2 !3 19 19 21 !22 23 24 27 28"),
        ("life", "!2 !3 19 19 21 22 23 !24 27 28"),
        ("monte_carlo", "2 !3 !7 !19 !19 !21 !22 !23 !24 !27 !28"),
        ("temperature", "2 !3 19 19 21 22 23 24 27 28"),
    ] {
        let script = include_str!("../data/scripts/every_command.txt");
        let report = run(&mut Home::new().scripted(example(name), &[], script)).err;
        let verdicts: Vec<String> = report.lines().filter_map(verdict).collect();
        assert_eq!(verdicts.join(" "), expected, "{name}");
    }
}

#[test]
fn a_screenshot_has_the_format_that_its_name_says() {
    let home = Home::new();
    let files: [(&str, &[u8]); 6] = [
        ("a.png", b"\x89PNG"),
        ("a.GIF", b"GIF8"),
        ("a.jpg", b"\xff\xd8"),
        ("a.bmp", b"BM"),
        ("a.ppm", b"P6"),
        ("gif", b"\x89PNG"),
    ];
    let script = files.map(|(name, _)| format!("screenshot {name}\n")).concat();
    run(&mut home.scripted(example("hello"), &[], &script)).assert(0, &[]);
    for (name, start) in files {
        assert!(fs::read(home.path(name)).unwrap().starts_with(start), "{name}");
    }
}
