//! The crates that a submission may use, and what it is told of those that it may not.

use crate::projects::*;
use crate::support::{Home, run};

fn with_dependency(top: &str, line: &str, program: &str) -> Files {
    files(top, &[("Cargo.toml", &*format!("{MANIFEST}{line}\n")), ("src/main.rs", program)])
}

#[test]
#[ignore = "builds projects, which takes minutes"]
fn rand_sound_and_the_rubrics_crates_can_be_used() {
    let rolling =
        |name, dice| right_after(&format!("use rand::{name};\nlet _: u8 = rand::{dice}(1..7);"));
    let (old, newer) =
        (rolling("Rng", "thread_rng().gen_range"), rolling("Rng", "rng().random_range"));
    let newest = rolling("RngExt", "rng().random_range");
    let with_sound = MANIFEST.replace(" }", ", features = [\"sound\"] }");
    let class = [
        with_dependency("old/", "rand = \"0.8.5\"", &old),
        with_dependency("newer/", "rand = { version = \"^0.9\" }", &newer),
        with_dependency("newest/", "rand = \"0.10.0\"", &newest),
        files("", &[("lone.rs", &newer), ("lone newest.rs", &newest)]),
        files(
            "sound/",
            &[("Cargo.toml", with_sound), ("src/main.rs", right_after("more::beep(440, 1);"))],
        ),
        with_dependency(
            "listed/",
            "spelling = { package = \"strsim\", version = \"0.11\" }",
            &right_after("assert_eq!(spelling::levenshtein(\"a\", \"b\"), 1);"),
        ),
    ];
    let home = Home::new();
    let rubric =
        format!("crate \"strsim\" \"0.11\"\n{RUBRIC}\ntest \"Beeps\" 1 point\nexpect sound\nend");
    run(&mut grading(&home, &rubric, &class)).assert(0, &[]);
    let right =
        ["old,3.5,", "newer,3.5,", "newest,3.5,", "lone,3.5,", "lone newest,3.5,", "listed,3.5,"];
    assert_rows(&home, &[&right[..], &["sound,4.5,"]].concat());
}

#[test]
#[ignore = "builds projects, which takes minutes"]
fn one_that_needs_what_is_not_offered_gets_the_reason_and_no_mark() {
    let generated = showing(r#"include_str!(concat!(env!("OUT_DIR"), "/word"))"#);
    let class = [
        with_dependency("needs/", "chrono = \"0.4\"", &right_after("chrono::Utc::now();")),
        with_dependency(
            "old/",
            "strsim = \"0.4\"",
            &right_after("strsim::jaro_winkler_against_vec(\"a\", &[]);"),
        ),
        with_dependency(
            "feature/",
            "rand = { version = \"0.10\", features = [\"chacha\"] }",
            &right_after("let _: Option<rand::rngs::ChaCha8Rng>;"),
        ),
        with_dependency("same and wrong/", "strsim = \"0.11.1\"", "fn main() { strsim::x }"),
        with_dependency("only lists/", "chrono = \"0.4\"", RIGHT),
        with_dependency("lists and is wrong/", "chrono = \"0.4\"", "fn main() { 1 }"),
        [project("script/", &generated), files("script/", &[("build.rs", "fn main() {}")])]
            .concat(),
        [project("idle script/", RIGHT), files("idle script/", &[("build.rs", "fn main() {}")])]
            .concat(),
    ];
    let home = Home::new();
    let rubric = format!("crate \"strsim\" \"0.11\"\n{RUBRIC}");
    run(&mut grading(&home, &rubric, &class))
        .assert(2, &["\"needs\" was not graded", "\"script\""]);
    assert_rows(
        &home,
        &[
            "needs,,3.5,3,\"not graded: it needs the crate chrono, which the rubric does not list\",,,",
            "old,,3.5,3,\"not graded: it needs version 0.4 of the crate strsim,",
            "feature,,3.5,3,\"not graded: it needs the feature \"\"chacha\"\" of the crate rand,",
            "same and wrong,0,",
            "only lists,3.5,",
            "lists and is wrong,0,",
            "script,,3.5,3,\"not graded: it does not build without its build script",
            "idle script,3.5,",
        ],
    );
    assert!(home.read("out/idle script/report.html").contains("build script was not run"));
}

#[test]
#[ignore = "builds projects, which takes minutes"]
fn a_manifest_means_what_it_does_to_cargo() {
    let manifest = "[package]\nname = \"my-hw\"\nversion = \"1.2.3\"\nedition.workspace = true\n\
                    [workspace.package]\nedition = \"2021\"\n\
                    [features]\ndefault = [\"a\"]\na = [\"b\"]\nb = []\nc = []\n\
                    [dependencies]\ngfx = { package = \"graphwin\", path = \"..\" }";
    let checks = r#"let gen = env!("CARGO_PKG_VERSION");
        assert!(gen == "1.2.3" && cfg!(feature = "b") && !cfg!(feature = "c"));"#;
    let program = right_after(checks).replace("graphwin", "gfx");
    let class = [
        files("hw/", &[("Cargo.toml", manifest), ("src/main.rs", &program)]),
        files("", &[("@odd.rs", RIGHT), ("-odd.rs", RIGHT), ("my work (2).rs", RIGHT)]),
    ];
    let home = Home::new();
    run(&mut grading(&home, RUBRIC, &class)).assert(0, &[]);
    assert_rows(&home, &["hw,3.5,", "'@odd,3.5,", "'-odd,3.5,", "my work (2),3.5,"]);
}
