//! `graphwin run` and `share`, with a stand-in for Cargo. `.ci/term` has them build real projects.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::graphwin;
use crate::support::{Home, Outcome, in_project, run};

const OLD_MANIFEST: &str = include_str!("../data/project-a9a41d7.toml");

/// Says how it was called. A build gives the program `built/game`.
const CARGO: &str = r#"#!/bin/sh
[ "$1" = build ] && exec echo "{\"executable\": \"$(dirname "$0")/built/game\"}"
printf '%s|' "$(basename "$PWD")" "$@" "$GRAPHWIN_SCRIPT" "$GRAPHWIN_GIF" "$GRAPHWIN_INSPECT"
exit 7
"#;

fn with_project() -> Home {
    let home = Home::new();
    home.write("cargo", CARGO);
    fs::set_permissions(home.path("cargo"), fs::Permissions::from_mode(0o755)).unwrap();
    run(&mut graphwin(&home, &["new", "game"])).assert(0, &[]);
    home
}

fn in_folder(home: &Home, folder: &str, arguments: &[&str]) -> Outcome {
    run(graphwin(home, arguments).current_dir(home.path(folder)).env("CARGO", home.path("cargo")))
}

#[test]
fn options_become_settings_and_the_program_runs_in_its_projects_folder() {
    let home = with_project();
    home.write("game/src/my moves.txt", "");
    let arguments = ["run", "--script", "my moves.txt", "--gif=a.gif", "--", "--help", "b c", "--"];
    let outcome = in_folder(&home, "game/src", &arguments);
    let src = home.path("game/src").canonicalize().unwrap();
    let files = format!("{0}/my moves.txt|{0}/a.gif", src.display());
    assert_eq!(outcome.out, format!("game|run|--|--help|b c|--|{files}||"));
    assert_eq!(outcome.status, Some(7));
    assert_eq!(in_folder(&home, "game", &["run", "--inspect"]).out, "game|run|--|||1|");
}

#[test]
fn a_script_that_the_shell_still_names_is_for_the_program_and_yields_to_the_options() {
    let home = with_project();
    for (option, called) in [("--", "game|run|--|old.txt|||"), ("--inspect", "game|run|--|||1|")] {
        let mut command = graphwin(&home, &["run", option]);
        command.current_dir(home.path("game")).env("CARGO", home.path("cargo"));
        assert_eq!(run(command.env("GRAPHWIN_SCRIPT", "old.txt")).out, called);
    }
}

#[test]
fn a_mistake_is_named_before_any_build_and_no_file_is_lost() {
    let home = with_project();
    home.write("game/sprite.gif", "GIF89a");
    home.write("game/game.zip", "PK");
    let cases: [(&[&str], &str); 7] = [
        (&["run", "level2"], "arguments after --"),
        (&["run", "--script", "gone.txt"], "cannot read the script gone.txt"),
        (&["run", "--script", "README.md", "--inspect"], "need real windows"),
        (&["run", "--gif", "run.png"], "ends in .gif"),
        (&["run", "--gif", "sprite.gif"], "sprite.gif is there already"),
        (&["run", "--record", "src/main.rs"], "src/main.rs is there already"),
        (&["share"], "game.zip is there already"),
    ];
    for (arguments, words) in cases {
        in_folder(&home, "game", arguments).assert(2, &[words]);
    }
    in_folder(&home, "", &["run"]).assert(2, &["there is no project in"]);
    home.write("game/Cargo.toml", "[package\n");
    in_folder(&home, "game", &["run"]).assert(2, &["Cargo.toml", "line 1"]);
}

#[test]
fn a_copy_from_another_machine_is_set_up_and_a_chosen_library_is_remembered() {
    let home = with_project();
    let local = || home.read("game/.graphwin/Cargo.toml");
    let right = local();
    home.write("game/.graphwin/Cargo.toml", right.replace("path = \"/", "path = \"/elsewhere/"));
    fs::remove_dir_all(home.path("game/.cargo")).unwrap();
    in_folder(&home, "game", &["run"]).assert(7, &[]);
    assert!(local() == right && home.read("game/.cargo/config.toml").contains("build-dir"));

    let chosen = env!("CARGO_MANIFEST_DIR");
    in_folder(&home, "game", &["run", "--library", chosen]).assert(7, &[]);
    in_folder(&home, "game", &["run"]).assert(7, &[]);
    assert!(local().contains(&format!("path = \"{chosen}\"")));
    assert!(!home.read("game/Cargo.toml").contains(chosen));
}

#[test]
fn an_older_project_is_changed_only_if_its_library_will_not_do() {
    let home = with_project();
    fs::create_dir(home.path("old")).unwrap();
    home.write("old/Cargo.toml", "[package]\nname = \"graphwin\"\nversion = \"0.1.0\"");
    let current = in_project("").display().to_string();
    let added = ", features = [\"sound\"] }\nrand = \"0.9\" # for dice";
    for (library, option, reason) in [
        (&*current, "--inspect", None),
        ("../old", "--", None),
        ("../old", "--inspect", Some("is too old")),
        ("/gone", "--", Some("there is no graphwin in /gone")),
    ] {
        let old = OLD_MANIFEST.replace("/gone/graphwin\" }", &format!("{library}\"{added}"));
        home.write("game/Cargo.toml", &old);
        in_folder(&home, "game", &["run", option]).assert(7, reason.as_slice());
        let new = home.read("game/Cargo.toml");
        if reason.is_none() {
            assert_eq!(new, old);
            continue;
        }
        assert_eq!(home.read("game/.graphwin/Cargo.toml.old"), old);
        let end = "workspace = \".graphwin\"\n\n[dependencies]\n\
            graphwin = { workspace = true, features = [\"sound\"] }\nrand = \"0.9\" # for dice\n";
        assert!(new.ends_with(end), "{new}");
    }
}

#[test]
fn a_friend_gets_the_program_and_its_files_and_nothing_private() {
    let home = with_project();
    let taken = ["game/ace.PNG", "level1.txt", "saves/start.sav", "sounds/é.ogg"];
    let private =
        [".env", "essay.docx", "notes/keys.txt", "rubric.txt", "src/util.rs", "target/a.png"];
    for name in taken.iter().chain(&private).chain(&["../built/game"]) {
        let path = home.path("game").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, name).unwrap();
    }
    home.write("game/src/main.rs", r#"fn main() { std::fs::read("saves/start.sav"); }"#);
    home.write("game/moves.txt", "# Recorded by graphwin.\nseed 1\n");
    home.write("game/.gitignore", "notes\nsaves\n");
    run(Command::new("git").arg("init").current_dir(home.path("game"))).assert(0, &[]);
    for _ in 0..2 {
        let outcome = in_folder(&home, "game", &["share"]);
        outcome.assert(0, &[]);
        assert!(
            outcome.out.contains("It leaves out: essay.docx, moves.txt, notes/keys.txt\n"),
            "{outcome:?}"
        );
    }
    let mut zip =
        zip::ZipArchive::new(fs::File::open(home.path("game/game.zip")).unwrap()).unwrap();
    zip.extract(home.path("friend")).unwrap();
    assert_eq!(zip.len(), taken.len() + 2);
    assert!(taken.iter().all(|name| home.read(&format!("friend/game/{name}")) == *name));
    assert!(home.read("friend/game/graphwin-licences.txt").contains("SIL OPEN FONT LICENSE"));
    let program = home.path("friend/game/play-game").metadata().unwrap();
    assert_eq!(program.permissions().mode() & 0o111, 0o111);
}
