//! `graphwin bundle`: makes an autograder for Gradescope.

use std::io::{Cursor, Write};
use std::path::Path;
use std::process::ExitCode;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::arguments::Arguments;
use crate::library::Library;
use crate::problem::cannot;
use crate::shared::console;
use crate::submissions::files::all_in;
use crate::{kits, results};

/// A zip's comment is its last bytes, so this is how the command knows its own.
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
    let (rubric, out) = (kits::rubric(&arguments.paths[0])?, &arguments.out);
    let library = Library::find(arguments.library.as_deref())?;
    results::check_is_ours(out, |bytes| bytes.ends_with(STAMP.as_bytes()))?;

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
    for (name, bytes) in rubric.files_beside {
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
    results::write(out, zipped(&files).map_err(cannot("make", out))?)?;
    let name = out.display();
    Ok(console::print_lines([format!(
        "Made {name}. Upload it under Configure Autograder, on an Ubuntu image."
    )]))
}

fn zipped(files: &[(String, Vec<u8>)]) -> zip::result::ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.set_comment(STAMP)?;
    for (name, bytes) in files {
        let rights = if bytes.starts_with(b"#!/") { 0o755 } else { 0o644 };
        zip.start_file(name, SimpleFileOptions::default().unix_permissions(rights))?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
