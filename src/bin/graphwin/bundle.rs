//! `graphwin bundle`: makes an autograder for Gradescope.

use std::path::Path;
use std::process::ExitCode;

use crate::arguments::Arguments;
use crate::assignment::{Assignment, FOR_STUDENTS};
use crate::library::Library;
use crate::own_file::{self, ZipEntry};
use crate::problem::cannot;
use crate::shared::console;
use crate::submissions::files::all_in;

const STAMP: &str = "An autograder, written by graphwin.";
/// What it takes to build the command. Cargo also wants the files that its manifest names.
const LIBRARY_PARTS: [&str; 11] = [
    "Cargo.toml",
    "Cargo.lock",
    "LICENSE",
    "README.md",
    "build.rs",
    "src",
    "data",
    "fonts",
    "benches",
    "examples",
    "tests",
];

pub fn run(arguments: &Arguments) -> Result<ExitCode, String> {
    let (rubric, out) = (Assignment::rubric_named(&arguments.paths[0])?, &arguments.out);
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
    let read = |path: &Path| std::fs::read(path).map_err(cannot("read", path));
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
                let name =
                    path.strip_prefix(folder).unwrap_or(&path).to_string_lossy().replace('\\', "/");
                files.push((format!("library/{name}"), read(&path)?));
            }
        }
    }
    let entry = |(name, bytes): (_, Vec<u8>)| ZipEntry {
        name,
        is_program: bytes.starts_with(b"#!/"),
        bytes,
    };
    own_file::write_zip(out, STAMP, &files.into_iter().map(entry).collect::<Vec<_>>())?;
    let name = out.display();
    Ok(console::print_lines([format!(
        "Made {name}. Upload it under Configure Autograder, on an Ubuntu image."
    )]))
}
