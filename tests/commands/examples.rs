//! Each example is played by the script of the same name.

use std::fs;

use crate::support::{Home, example, in_project, run};

#[test]
fn every_example_passes_its_script() {
    let files =
        fs::read_dir(in_project("examples")).unwrap().map(|entry| entry.unwrap().file_name());
    let names: Vec<String> =
        files.filter_map(|file| Some(file.to_str()?.strip_suffix(".rs")?.into())).collect();
    assert_eq!(names.len(), 12);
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
