//! Programs that are much alike. A time limit of 1 s keeps their tests short.

use std::fs;

use crate::graphwin;
use crate::projects::*;
use crate::support::{Home, in_project, run};

fn source(path: &str) -> String {
    fs::read_to_string(in_project(path)).unwrap()
}

/// With other names, comments and layout, and its functions in another order.
fn disguised(program: &str) -> String {
    let code = program.lines().filter(|line| !line.trim().starts_with("//"));
    let code =
        Vec::from_iter(code).join("\n").replace("win", "screen").replace("graphscreen", "graphwin");
    let functions =
        Vec::from_iter(code.split("\nfn ").skip(1).collect::<Vec<_>>().into_iter().rev());
    let top = code.split("\nfn ").next().unwrap();
    let code = format!("{top}\nfn {}", functions.join("\n/// My own work.\nfn "));
    code.replace(", ", " , /* mine */\n").replace("pete", "hero")
}

#[test]
#[ignore = "builds projects, which takes minutes"]
fn copies_are_listed_and_independent_work_and_the_starter_are_not() {
    for (assignment, prefix) in [("pete-a-maze", "pete"), ("guess-master", "guess")] {
        let home = Home::new();
        let student = |style: &str| source(&format!("tests/students/{prefix}_{style}.rs"));
        let starter = source(&format!("data/assignments/{assignment}/starter.rs"));
        let mut class = ["blocking", "odd", "one_main", "polling"]
            .map(|it| (format!("{it}.rs"), student(it)))
            .to_vec();
        class.extend([
            ("=copier.rs".into(), disguised(&student("polling"))),
            (
                "finder.rs".into(),
                disguised(&source(&format!("src/bin/{assignment}/assignment.rs"))),
            ),
            ("idle 1.rs".into(), starter.clone()),
            ("idle 2.rs".into(), starter),
        ]);
        write_all(
            &home,
            "class",
            &class.into_iter().map(|(name, code)| (name, code.into())).collect(),
        );
        run(&mut graphwin(
            &home,
            &["grade", assignment, "class", "--out", "out", "--time-limit", "1"],
        ));
        let table = home.read("out/alike.csv");
        let mut pairs =
            Vec::from_iter(table.lines().skip(1).map(|row| row.rsplit_once(',').unwrap()));
        pairs.sort();
        assert!(
            pairs.iter().map(|it| it.0).eq(["'=copier,polling", "finder,the assignment's answer"]),
            "{table}"
        );
        assert!(pairs.iter().all(|it| it.1.parse::<u8>().unwrap() >= 75), "{table}");
        assert!(home.read("out/index.html").contains("Programs that are much alike"));
        assert!(!home.read("out/finder/report.html").contains("alike"));
    }
}
