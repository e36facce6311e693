//! `graphwin doc`.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{Home, Outcome, run};

fn doc(home: &Home, arguments: &[&str]) -> Outcome {
    run(home.command(env!("CARGO_BIN_EXE_graphwin"), &["doc"]).args(arguments))
}

/// The values of one attribute, wherever it comes.
fn attributes<'a>(html: &'a str, name: &str) -> Vec<&'a str> {
    let parts = html.split(&format!(" {name}=\"")).skip(1).collect::<Vec<_>>();
    parts.into_iter().map(|rest| rest.split_once('"').unwrap().0).collect()
}

#[test]
fn every_link_and_picture_of_the_manual_is_there_with_no_network() {
    let home = Home::new();
    let front = PathBuf::from(doc(&home, &["--path"]).out.trim_end());
    let (mut to_visit, mut seen) = (vec![front.canonicalize().unwrap()], BTreeSet::new());
    while let Some(page) = to_visit.pop() {
        if !seen.insert(page.clone()) || page.extension().is_none_or(|it| it != "html") {
            continue;
        }
        let html = fs::read_to_string(&page).unwrap();
        let links = attributes(&html, "href").into_iter().filter(|it| !it.starts_with("https://"));
        for link in links.chain(attributes(&html, "src")) {
            let (file, part) = link.split_once('#').unwrap_or((link, ""));
            let mut target = page.clone();
            if !file.is_empty() {
                target.pop();
                target.extend(file.split('/'));
            }
            let target = target.canonicalize().unwrap_or_else(|_| panic!("{page:?}: {link}"));
            let has_part =
                || attributes(&fs::read_to_string(&target).unwrap(), "id").contains(&part);
            assert!(part.is_empty() || has_part(), "{page:?}: {link}");
            to_visit.push(target);
        }
    }
    for name in ["tutorial.html", "from-python.html", "reference.html", "life.rs.html", "life.png"]
    {
        assert!(seen.iter().any(|it| it.ends_with(Path::new(name))), "{name}");
    }
}

#[test]
fn a_word_is_found_in_either_languages_spelling() {
    let home = Home::new();
    for (words, expected) in [
        (
            &["setFill", "set_fill", "fill", "s.setFill(c)"][..],
            "set_fill(&self, color: impl IntoColor)",
        ),
        (&["getMouse", "win.getMouse()", "GraphWin::get_mouse"], "Waits for a click"),
        (&["move", "move_by"], "Python: `move`"),
        (&["distance", "distance_to"], "distance_to(&self, other: Point) -> f64"),
        (&["circle", "getRadius"], "get_radius(&self) -> f64"),
        (&["time.sleep"], "sleep(seconds: impl Number)"),
        (&["collide"], "overlaps(&self"),
        (&["clear", "win.items"], "win.clear();"),
        (&["E0502", "cannot borrow"], "balls.retain(|ball| ball.is_drawn());"),
        (&["dictionary", "dict"], "    lives.insert("),
        (&["sqrt", "math.sqrt"], ".sqrt()"),
        (&["max", "min(values)"], "reduce(f64::max)"),
        (&["expected bool", "expected `bool`"], "if count != 0"),
        (&["shuffle"], "(needs `use graphwin::more::*;`) `randint"),
        (&["%", "modulo", "index out of bounds"], "rem_euclid(3)"),
        (&["__str__", "format"], "-- rust --"),
        (&["range"], "step_by(30)"),
        (&["try:", "except"], "let Ok(number) ="),
        (&["super", "inheritance"], "-- rust --\nuse graphwin::*;\n\nstruct Door"),
        (&["mainloop"], "while win.is_open()"),
    ] {
        for word in words {
            let outcome = doc(&home, &[word]);
            assert!(
                outcome.status == Some(0) && outcome.out.contains(expected),
                "{word}: {outcome:?}"
            );
        }
    }
    assert!(doc(&home, &["cannot", "borrow"]).out.contains("E0502"));
    assert!(!doc(&home, &["setFill"]).out.contains("get_mouse"));
    assert!(!doc(&home, &["round"]).out.contains("set_background"));
    doc(&home, &["teleport"]).assert_one_plain_line(&["\"teleport\"", "graphwin doc"]);
    doc(&home, &["--path", "fill"]).assert(2, &["either a WORD or --path"]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_front_page_goes_to_the_desktops_browser() {
    use std::os::unix::fs::PermissionsExt;

    let home = Home::new();
    let open =
        || run(home.command(env!("CARGO_BIN_EXE_graphwin"), &["doc"]).env("PATH", home.path("")));
    let front = doc(&home, &["--path"]).out;
    open().assert_one_plain_line(&["cannot start a browser", front.trim_end()]);

    home.write("xdg-open", "#!/bin/sh\necho \"$1\" > opened\n");
    fs::set_permissions(home.path("xdg-open"), fs::Permissions::from_mode(0o755)).unwrap();
    assert!(open().out.contains(front.trim_end()));
    let has_opened = (0..600).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(50));
        home.read("opened") == front
    });
    assert!(has_opened);
}
