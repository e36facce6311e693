//! `graphwin bundle`: makes an autograder for Gradescope.

use std::process::ExitCode;

use crate::arguments::Arguments;
use crate::assignment::{self, FOR_STUDENTS};
use crate::library::Library;
use crate::own_file;
use crate::shared::console;
use crate::submissions::files::{all_in, shown};

const STAMP: &str = "An autograder, written by graphwin.";
/// What it takes to build the command. Cargo also wants the files that its manifest names.
const LIBRARY_PARTS: [&str; 13] = [
    "Cargo.toml",
    "Cargo.lock",
    "CHANGELOG.md",
    "LICENSE",
    "README.md",
    "build.rs",
    "src",
    "data",
    "docs",
    "fonts",
    "benches",
    "examples",
    "tests",
];

pub fn run(arguments: &Arguments) -> Result<ExitCode, String> {
    let (rubric, out) = (assignment::for_grading(&arguments.paths[0])?.rubric, &arguments.out);
    let library = Library::find(arguments.library.as_deref())?;
    own_file::check_is_our_zip(out, STAMP)?;

    // Git on Windows may have given these line endings that bash cannot read.
    let script = |text: &str| text.replace('\r', "").into_bytes();
    let mut options =
        arguments.time_limit.map_or(String::new(), |it| format!("--time-limit {}", it.as_secs()));
    if arguments.no_sandbox {
        options += " --no-sandbox";
    }
    let run_autograder = include_str!("../../../data/gradescope/run_autograder")
        .replace("options=()", &format!("options=({})", options.trim()));
    let mut files = vec![
        ("setup.sh".to_string(), script(include_str!("../../../data/gradescope/setup.sh"))),
        ("run_autograder".to_string(), script(&run_autograder)),
    ];
    let programs = Vec::from_iter(files.iter().map(|(name, _)| name.clone()));
    files.push(("rubric/graphwin-rubric.txt".to_string(), rubric.text.into_bytes()));
    let lent = rubric.spare_files.into_iter();
    let lent = lent.map(|(name, bytes)| (format!("{FOR_STUDENTS}/{name}"), bytes));
    for (name, bytes) in lent.chain(rubric.files_beside) {
        files.push((format!("rubric/{}", name.replace('\\', "/")), bytes));
    }
    match &library {
        Library::Git(url) => files.push(("library-url".to_string(), url.clone().into_bytes())),
        Library::Folder(folder) => {
            for path in LIBRARY_PARTS.iter().flat_map(|part| all_in(&folder.join(part))) {
                files.push((format!("library/{}", shown(&path, folder)), own_file::read(&path)?));
            }
        }
    }
    own_file::write_zip(out, STAMP, files, &programs)?;
    let name = out.display();
    Ok(console::print_lines([format!(
        "Made {name}. Upload it under Configure Autograder, on an Ubuntu image."
    )]))
}
