//! `graphwin doc`: the manual in a browser, or a part of it in the terminal.

mod pages;
mod search;

use std::process::ExitCode;

use crate::arguments::Arguments;
use crate::problem::cannot;
use crate::shared::console;
use crate::shared::files::data_folder;

pub fn run(arguments: &Arguments) -> Result<ExitCode, String> {
    if !arguments.paths.is_empty() {
        let words = Vec::from_iter(arguments.paths.iter().map(|word| word.to_string_lossy()));
        return search::find(&words.join(" ")).map(console::print_lines);
    }
    let folder = data_folder().join("manual");
    let front = pages::write(&std::path::absolute(&folder).map_err(cannot("find", &folder))?)?;
    if arguments.wants_path {
        return Ok(console::print_lines([front.display()]));
    }
    open::that_detached(&front).map_err(cannot("start a browser for", &front))?;
    Ok(console::print_lines([format!("Opening {} in your browser.", front.display())]))
}
