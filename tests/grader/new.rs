//! `graphwin new`, and the command line.

use std::fs;

use crate::graphwin;
use crate::support::{Home, in_project, run};

#[test]
fn a_kit_has_its_handout_rubric_and_data_and_the_answer_is_the_games_own() {
    let home = Home::new();
    for (name, data, least) in
        [("pete-a-maze", "top_scores.txt", 4), ("guess-master", "words.txt", 1200)]
    {
        run(&mut graphwin(&home, &["new", name, "--assignment", name, "--solution"]))
            .assert(0, &[]);
        let read = |file: &str| home.read(&format!("{name}/{file}"));
        let answer = fs::read_to_string(in_project(&format!("src/bin/{name}/assignment.rs")));
        assert_eq!(read("src/main.rs"), answer.unwrap());
        assert!(read(data).lines().count() >= least && read("rubric.txt").contains("\ntest "));
        let handout = read("handout.md");
        let pictures: Vec<_> =
            handout.split(['(', ')']).filter(|it| it.ends_with(".png")).collect();
        assert!(handout.contains("CS 177") && pictures.len() == 2);
        assert!(pictures.iter().all(|it| image::open(home.path(name).join(it)).is_ok()));
    }
}

#[test]
fn nothing_is_overwritten_by_a_new_project() {
    let home = Home::new();
    home.write("top_scores.txt", "mine");
    run(&mut graphwin(&home, &["new", ".", "--assignment", "pete-a-maze"]))
        .assert(2, &["top_scores.txt is there already"]);
    assert!(home.read("top_scores.txt") == "mine" && !home.path("Cargo.toml").exists());
}

#[test]
fn any_folders_name_gives_a_package_name_that_cargo_takes() {
    let home = Home::new();
    for (folder, name) in [
        ("My Project 2", "my-project-2"),
        ("2048", "my-2048"),
        ("build", "my-build"),
        ("迷宫", "project"),
    ] {
        run(&mut graphwin(&home, &["new", folder, "--library", "https://example.com/graphwin"]))
            .assert(0, &[]);
        let manifest = home.read(&format!("{folder}/Cargo.toml"));
        assert!(manifest.contains(&format!("name = \"{name}\"")), "{manifest}");
        assert!(manifest.contains("git = \"https://example.com/graphwin\""), "{manifest}");
    }
}

#[test]
fn a_mistake_on_the_command_line_is_named() {
    let home = Home::new();
    let cases: [(&[&str], &str); 9] = [
        (&[], "say what to do"),
        (&["grad"], "no command \"grad\""),
        (&["new", "my", "game"], "put quotes"),
        (&["new", "a", "--solution"], "--solution needs --assignment"),
        (&["new", "a", "--assignment", "pete"], "no assignment \"pete\""),
        (&["new", "a", "--library", "gone"], "gone is not graphwin's folder"),
        (&["check"], "no rubric rubric.txt"),
        (&["grade", "pete-a-maze", "class"], "--out is missing"),
        (&["grade", "pete-a-maze", "class", "--out", "marks", "--jobs", "0"], "--jobs needs"),
    ];
    for (arguments, words) in cases {
        run(&mut graphwin(&home, arguments)).assert(2, &[words]);
    }
    assert_eq!(fs::read_dir(home.path("")).unwrap().count(), 0);
}

#[test]
#[ignore = "builds projects, which takes minutes"]
fn the_model_answer_gets_every_point_and_the_starter_few() {
    let home = Home::new();
    for (name, out_of) in [("pete-a-maze", 80.0), ("guess-master", 180.0)] {
        run(&mut graphwin(&home, &["new", "answer", "--assignment", name, "--solution"]))
            .assert(0, &[]);
        run(&mut graphwin(&home, &["new", "starter", "--assignment", name])).assert(0, &[]);
        let check = |folder| run(graphwin(&home, &["check"]).current_dir(home.path(folder)));
        assert_eq!(crate::class::points_in(&check("answer")), (out_of, out_of));
        let starter = check("starter");
        assert!(
            starter.out.contains("FAILED") && crate::class::points_in(&starter).0 < 0.35 * out_of,
            "{starter:?}"
        );
        for folder in ["answer", "starter"] {
            fs::remove_dir_all(home.path(folder)).unwrap();
        }
    }
}
