//! `graphwin share`: a zip of the program and its files, for a friend who has no Rust.

use std::env::consts::{ARCH, OS};
use std::path::PathBuf;
use std::process::{ExitCode, Stdio};

use serde_json::Value;

use super::shared_files::Selection;
use super::{Needs, Project};
use crate::arguments::Arguments;
use crate::cache::{Order, no_cargo};
use crate::own_file::{self, Files};
use crate::shared::console;
use crate::submissions::files::{name_of, stem_of};

const STAMP: &str = "A program, shared by graphwin.";
/// Every program holds the library and its fonts.
const LICENCES: &str = concat!(
    "This program is built on graphwin, and holds its fonts. These are their licences.\n\n",
    include_str!("../../../../LICENSE"),
    "\n",
    include_str!("../../../../fonts/OFL.txt"),
    "\n",
    include_str!("../../../../fonts/DejaVu-LICENSE.txt"),
);
const LICENCES_NAME: &str = "graphwin-licences.txt";
const HOW_TO_ADD: &str =
    "To add a file, name it or its folder in your code, in quotes: \"level1.txt\" or \"levels\".";
/// Files are listed by name up to this many.
const MOST_LISTED: usize = 20;

pub fn run(arguments: &Arguments) -> Result<ExitCode, String> {
    let mut project = Project::find()?;
    let name = project.package("name").ok_or("Cargo.toml names no package")?.to_string();
    let is_named = !arguments.out.as_os_str().is_empty();
    let out =
        if is_named { arguments.out.clone() } else { project.folder.join(format!("{name}.zip")) };
    own_file::check_is_our_zip(&out, STAMP)?;
    let files = Selection::of(&project.folder)?;
    let order = release_order();
    project.set_up(arguments.library.as_deref(), Needs::ThisVersion, order.clone())?;

    let mut entries = Files::new();
    for program in build(&project, &order)? {
        // The project `cards` may well keep its pictures in a folder `cards`.
        let start = if project.folder.join(stem_of(&program)).exists() { "play-" } else { "" };
        entries.insert(format!("{start}{}", name_of(&program)), own_file::read(&program)?);
    }
    let program_names = Vec::from_iter(entries.keys().cloned());
    for file in &files.taken {
        entries.insert(file.clone(), own_file::read(&project.folder.join(file))?);
    }
    entries.insert(LICENCES_NAME.into(), LICENCES.into());
    let in_zip = |file: &String| format!("{name}/{file}");
    let entries = entries.into_iter().map(|(file, bytes)| (in_zip(&file), bytes));
    own_file::write_zip(&out, STAMP, entries, &Vec::from_iter(program_names.iter().map(in_zip)))?;

    if files.program_uses_project_path {
        console::warn(
            "your friend will not have the folder CARGO_MANIFEST_DIR; open files by such names as \"img/ball.png\"",
        );
    }
    let made = format!(
        "Made {}, for {OS} on {ARCH}. Your friend unpacks it, and starts {}.",
        out.display(),
        program_names.join(" or ")
    );
    let lists = [list("It holds", &files.taken), list("It leaves out", &files.left_out)];
    let advice = (!files.left_out.is_empty()).then(|| HOW_TO_ADD.to_string());
    Ok(console::print_lines([made].into_iter().chain(lists.into_iter().flatten()).chain(advice)))
}

fn list(heading: &str, names: &[String]) -> Option<String> {
    let (listed, rest) = names.split_at(names.len().min(MOST_LISTED));
    let more = if rest.is_empty() { String::new() } else { format!(", and {} more", rest.len()) };
    (!names.is_empty()).then(|| format!("{heading}: {}{more}", listed.join(", ")))
}

fn release_order() -> Order<'static> {
    // A program holds the paths of its source files, and those would tell the user's name.
    let home = std::env::home_dir().map(|it| format!("--remap-path-prefix={}=~", it.display()));
    let mut flags = Vec::from_iter(home);
    if cfg!(target_env = "msvc") {
        // Otherwise the friend would need Microsoft's C runtime, which Windows does not come with.
        flags.push("-Ctarget-feature=+crt-static".into());
    }
    let flags = format!("target.'cfg(all())'.rustflags={}", toml::Value::from(flags));
    let options = ["--release", "--config", "profile.release.strip=true", "--config", &flags];
    let variable = Some(("GRAPHWIN_INTERNAL_SHARE", "1"));
    Order { options: options.map(String::from).into(), variable, ..Order::default() }
}

/// Gives the programs.
fn build(project: &Project, order: &Order) -> Result<Vec<PathBuf>, String> {
    let built =
        order.command(&project.folder).stderr(Stdio::inherit()).output().map_err(no_cargo)?;
    if !built.status.success() {
        return Err("the project does not build, so nothing was shared".to_string());
    }
    let messages = serde_json::Deserializer::from_slice(&built.stdout).into_iter::<Value>();
    let programs = messages.flatten().filter_map(|it| it["executable"].as_str().map(PathBuf::from));
    let programs = Vec::from_iter(programs);
    if programs.is_empty() { Err("the project has no program".into()) } else { Ok(programs) }
}
