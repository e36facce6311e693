//! The command line.

use std::fmt::Display;
use std::process;

use lexopt::{Arg, Parser, ValueExt};

use super::console;

/// Reads the flags that every game has, and says whether `--seed` has seeded the dice.
///
/// Any other flag goes to `on_flag`, which says whether it knows it. `--help`, `--version` and a
/// mistake all end the program here.
pub fn read(
    usage: &str,
    mut on_flag: impl FnMut(&str, &mut Parser) -> Result<bool, lexopt::Error>,
) -> bool {
    let mut read_all = || -> Result<bool, lexopt::Error> {
        let (mut parser, mut is_seeded) = (Parser::from_env(), false);
        while let Some(argument) = parser.next()? {
            match argument {
                Arg::Short('h') | Arg::Long("help") => print_and_exit(usage),
                Arg::Short('V') | Arg::Long("version") => {
                    let name = console::program_name();
                    print_and_exit(&format!("{name} {}", env!("CARGO_PKG_VERSION")));
                }
                Arg::Long("seed") => {
                    let value = parser.value()?.string()?;
                    let why = format!("--seed needs a whole number, 0 or more, not {value:?}");
                    graphwin::seed(value.parse::<u64>().map_err(|_| why)?);
                    is_seeded = true;
                }
                Arg::Long(name) => {
                    let name = name.to_string();
                    if !on_flag(&name, &mut parser)? {
                        return Err(Arg::Long(&name).unexpected());
                    }
                }
                _ => return Err(argument.unexpected()),
            }
        }
        Ok(is_seeded)
    };
    read_all().unwrap_or_else(|mistake| refuse(usage, mistake))
}

/// Ends the program for a mistake on the command line.
pub fn refuse(usage: &str, mistake: impl Display) -> ! {
    console::warn(format!("{mistake}\n\n{usage}"));
    process::exit(2)
}

/// Answers `--help` or `--version`, and ends the program.
pub fn print_and_exit(text: &str) -> ! {
    console::print_lines([text]);
    process::exit(0)
}
