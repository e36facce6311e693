//! `graphwin run` and `share`, with a stand-in for Cargo. `.ci/term` has them build real projects.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::graphwin;
use crate::projects::{files, write_all};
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
        (&["run", "--gif", "sprite.gif"], "sprite.gif: it is there already"),
        (&["run", "--record", "src/main.rs"], "src/main.rs: it is there already"),
        (&["share"], "game.zip is there already"),
    ];
    for (arguments, words) in cases {
        in_folder(&home, "game", arguments).assert(2, &[words]);
    }
    in_folder(&home, "", &["run"]).assert(2, &["there is no project in"]);
    home.write("game/Cargo.toml", "[package\n");
    in_folder(&home, "game", &["run"]).assert(2, &["Cargo.toml", "line 1"]);
}

const POINTER: &str = "game/.graphwin/made by `graphwin run`/Cargo.toml";

#[test]
fn a_copy_from_another_machine_is_set_up_and_a_chosen_library_is_remembered() {
    let home = with_project();
    let right = home.read(POINTER);
    home.write(POINTER, right.replace("path = \"/", "path = \"/elsewhere/"));
    in_folder(&home, "game", &["run"]).assert(7, &[]);
    assert_eq!(home.read(POINTER), right);

    let chosen = env!("CARGO_MANIFEST_DIR");
    in_folder(&home, "game", &["run", "--library", chosen]).assert(7, &[]);
    in_folder(&home, "game", &["run"]).assert(7, &[]);
    assert!(home.read(POINTER).contains(&format!("path = \"{chosen}\"")));
    assert!(!home.read("game/Cargo.toml").contains(chosen));
}

#[test]
fn a_new_project_starts_a_repository_unless_it_is_in_one() {
    let home = with_project();
    run(&mut graphwin(&home, &["new", "game/inner"])).assert(0, &[]);
    assert!(home.path("game/.git").is_dir() && !home.path("game/inner/.git").exists());
}

fn table(text: &str) -> toml::Table {
    text.parse().unwrap()
}

/// A new project's manifest, with the sounds, a crate and a setting of the student's.
fn with_additions(new_manifest: &str) -> toml::Table {
    let added = "run`\", features = [\"sound\"] }\nrand = \"0.9\"";
    table(
        &new_manifest
            .replace("run`\" }", added)
            .replace("lto = \"off\"", "lto = \"off\"\nopt-level = 1"),
    )
}

#[test]
fn a_project_of_version_0_1_is_changed_only_if_its_library_will_not_do() {
    let home = with_project();
    let right = with_additions(&home.read("game/Cargo.toml"));
    fs::create_dir(home.path("old")).unwrap();
    home.write("old/Cargo.toml", "[package]\nname = \"graphwin\"\nversion = \"0.1.0\"");
    let current = in_project("").display().to_string();
    let added = ", features = [\"sound\"] }\nrand = \"0.9\" # for dice";
    for (library, option, reason, copy) in [
        (&*current, "--inspect", None, 0),
        ("../old", "--", None, 0),
        ("../old", "--inspect", Some("is too old"), 1),
        ("/gone", "--", Some("there is no graphwin in /gone"), 2),
    ] {
        let old = OLD_MANIFEST.replace("/gone/graphwin\" }", &format!("{library}\"{added}"));
        let old = old.replace("lto = \"off\"", "lto = \"off\"\nopt-level = 1");
        home.write("game/Cargo.toml", &old);
        in_folder(&home, "game", &["run", option]).assert(7, reason.as_slice());
        let new = home.read("game/Cargo.toml");
        if reason.is_none() {
            assert_eq!(new, old);
            continue;
        }
        assert_eq!(home.read(&format!("game/.graphwin/Cargo.toml.old-{copy}")), old);
        assert_eq!(table(&new), right);
        assert!(new.contains("# for dice"), "{new}");
    }
}

#[test]
fn a_project_of_version_0_2_is_changed_and_keeps_the_students_settings_and_versions() {
    let manifest = "[package]\nname = \"game\"\nversion = \"0.1.0\"\nedition = \"2024\"\nworkspace = \".graphwin\"\n\n\
        [dependencies]\ngraphwin = { workspace = true, features = [\"sound\"] }\nrand = \"0.9\"\n\n[profile.dev]\nopt-level = 1\n";
    let config = "# graphwin is built once for all your projects.\n[build]\n\
        build-dir = \"{cargo-cache-home}/graphwin-build\"\ntarget-dir = \"target\"\n";
    let own_rand = "name = \"rand\"\nsource = \"registry+r\"\nversion = \"0.9.1\"";
    for own_config in ["", "[profile.release]\nlto = true\n"] {
        let home = with_project();
        let right = with_additions(&home.read("game/Cargo.toml"));
        fs::remove_dir_all(home.path("game")).unwrap();
        let lock_file = format!(
            "[[package]]\nname = \"graphwin\"\nversion = \"0.1.1\"\n[[package]]\n{own_rand}"
        );
        let old = [
            ("Cargo.toml", manifest),
            (".cargo/config.toml", &format!("{config}{own_config}")),
            (".graphwin/Cargo.lock", &lock_file),
        ];
        write_all(&home, "game", &files("", &old));
        in_folder(&home, "game", &["run"]).assert(7, &["no longer share"]);
        assert_eq!(table(&home.read("game/Cargo.toml")), right);
        assert_eq!(home.read("game/.cargo/config.toml"), own_config);
        let lock_file = home.read("game/Cargo.lock");
        assert!(lock_file.contains(own_rand) && lock_file.contains("name = \"winit\""));
        assert_eq!(in_folder(&home, "game", &["run"]).err, "");
    }
}

#[test]
#[ignore = "builds projects"]
fn each_project_runs_its_own_code_on_one_build_of_the_library() {
    let home = Home::new();
    let program = |name: &str| {
        Command::new(if name == "cargo" { env!("CARGO") } else { env!("CARGO_BIN_EXE_graphwin") })
    };
    crate::term::Machine::new(&home, "", &program).go_through_a_term();
}

#[test]
fn a_build_is_cleared_away_once_no_installed_command_uses_it() {
    let home = with_project();
    let builds = ["removed", "replaced", "installed"];
    let new = |command: &str, project: &str, library: &str| {
        let mut new = Command::new(home.path(command));
        new.args(["new", project, "--library", library])
            .current_dir(home.path(""))
            .env_remove("CARGO_TARGET_DIR");
        run(new.env("CARGO", "true").env("GRAPHWIN_DATA_DIR", "data"));
        fs::read_dir(home.path("data/builds")).unwrap().count()
    };
    for (count, name) in (1..).zip(builds) {
        write_all(
            &home,
            name,
            &files("", &[("Cargo.toml", "[package]\nname = \"graphwin\"\nversion = \"1.0.0\"")]),
        );
        run(Command::new("cp").arg(env!("CARGO_BIN_EXE_graphwin")).arg(home.path(name)))
            .assert(0, &[]);
        assert_eq!(new(&format!("{name}/graphwin"), &format!("{name}/project"), name), count);
    }
    fs::remove_file(home.path("removed/graphwin")).unwrap();
    run(Command::new("touch").args(["-t", "202001010000"]).arg(home.path("replaced/graphwin")))
        .assert(0, &[]);
    assert_eq!(new("replaced/graphwin", "another", "installed"), 1);
}

#[test]
fn a_friend_gets_the_program_and_its_files_and_nothing_private() {
    let home = with_project();
    let taken =
        ["game/ace.PNG", "levels/1.txt", "maps/big/a.json", "saves/start.sav", "sounds/é.ogg"];
    let private = [
        ".env",
        "essay.docx",
        "marks/marks.csv",
        "notes/keys.png",
        "rubric.txt",
        "saves/mine.txt",
        "src/util.rs",
        "target/a.png",
    ];
    for name in taken.iter().chain(&private).chain(&["../built/game"]) {
        let path = home.path("game").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, name).unwrap();
    }
    let code = r#"fn main() { read("saves/start.sav"); read(format!("levels/{n}.txt")); list("./maps/"); } // "marks""#;
    home.write("game/src/main.rs", code);
    home.write("game/run.gif", "GIF89a A run, recorded by graphwin.");
    home.write("game/.gitignore", "notes\nstart.sav\n");
    for _ in 0..2 {
        let outcome = in_folder(&home, "game", &["share"]);
        outcome.assert(0, &[]);
        assert!(
            outcome.out.contains("It leaves out: essay.docx, run.gif, marks/marks.csv, notes/keys.png, saves/mine.txt\nTo add a file"),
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
