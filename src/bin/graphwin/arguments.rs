//! The command line.

use std::ffi::OsString;
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use lexopt::{Arg, Parser, ValueExt};

use crate::shared::flags::{self, print_and_exit};

const USAGE: &str = "\
Starts, runs, shares and grades projects on the graphwin library.

Usage:
  graphwin new FOLDER                 a project that opens a window on `cargo run`
      --assignment ASSIGNMENT         the starter for an assignment, with its handout and rubric
      --solution                      with that, the model answer in place of the starter
  graphwin run [-- ARGUMENTS]         set this project up for this machine, and run it
      --script FILE                   play a script, with no windows
      --record FILE                   write a script while you play
      --gif FILE                      save an animated picture of the first minute
      --inspect                       show what is under the pointer, and what cannot be seen
      --bin NAME                      which program, if the project has several
  graphwin share [--out FILE.zip]     the program and its files, for a friend with no Rust
  graphwin check [RUBRIC]             grade the project in this folder, and write report.html
      --program FILE                  grade a program that is built already
      --gradescope FILE               write Gradescope's results.json in place of report.html
      --time-limit SECONDS            run no test after this; with --gradescope, 480 by default
  graphwin handout ASSIGNMENT --out FILE.zip
                                      the students' copy, without the hidden tests or the answer
  graphwin grade RUBRIC [SUBMISSIONS] --out FOLDER
                                      grade a course site's download, a folder or a zip; run it
                                      again to add students, or to count the marks that you wrote
      --gradebook FILE.csv            fill the totals into a copy of the site's own gradebook
      --column NAME                   which of its columns
      --scale, --as-is                if that is out of other points: convert the totals, or not
      --same-assignment               go on, though most of the rubric's tests are new to FOLDER
      --time-limit SECONDS            for all the tests of one submission; 300 by default
      --retest                        test all the work again, even what has not changed
      --jobs N                        how many at once; by default, two for each core
  graphwin bundle RUBRIC --out FILE.zip
                                      make an autograder for Gradescope
      --time-limit SECONDS            for its runs, if you have raised Gradescope's own limit

Each takes --library PATH_OR_GIT_URL, to use another copy of graphwin.
ASSIGNMENT is pete-a-maze, guess-master, your own folder, or a zip from handout. RUBRIC is
one of those, or a script's path; for check it is rubric.txt by default.

Submissions are built and run in a sandbox. Where that does not hold, grade and
Gradescope's autograder stop, unless they were given --no-sandbox.";

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Action {
    #[default]
    New,
    Run,
    Share,
    Check,
    Handout,
    Grade,
    Bundle,
}

/// What to do with totals, for a gradebook's column that is out of other points.
#[derive(Clone, Copy, PartialEq)]
pub enum Scaling {
    Scale,
    AsIs,
}

#[derive(Default)]
pub struct Arguments {
    pub action: Action,
    /// As many as the action takes.
    pub paths: Vec<PathBuf>,
    pub library: Option<OsString>,
    pub assignment: Option<PathBuf>,
    pub is_solution: bool,
    pub script: Option<PathBuf>,
    pub record: Option<PathBuf>,
    pub gif: Option<PathBuf>,
    pub inspect: bool,
    pub bin: Option<String>,
    /// What follows `--`.
    pub for_program: Vec<OsString>,
    pub program: Option<PathBuf>,
    pub gradescope: Option<PathBuf>,
    pub out: PathBuf,
    pub gradebook: Option<PathBuf>,
    pub column: Option<String>,
    pub scaling: Option<Scaling>,
    pub is_same_assignment: bool,
    pub retest: bool,
    pub jobs: Option<NonZeroUsize>,
    pub time_limit: Option<Duration>,
    pub no_sandbox: bool,
}

/// `--help`, `--version` and a mistake all end the program here.
pub fn read() -> Arguments {
    parse(Parser::from_env()).unwrap_or_else(|mistake| flags::refuse(USAGE, mistake))
}

fn parse(mut parser: Parser) -> Result<Arguments, lexopt::Error> {
    let (mut action, mut all) = (None, Arguments::default());
    loop {
        if action == Some(Action::Run)
            && let Some(mut rest) = parser.try_raw_args()
            && rest.next_if(|word| word == "--").is_some()
        {
            all.for_program = rest.collect();
        }
        let Some(argument) = parser.next()? else { break };
        match (argument, action) {
            (Arg::Short('h') | Arg::Long("help"), _) => print_and_exit(USAGE),
            (Arg::Short('V') | Arg::Long("version"), _) => {
                print_and_exit(concat!("graphwin ", env!("CARGO_PKG_VERSION")))
            }
            (Arg::Value(word), None) => action = Some(action_named(&word.string()?)?),
            (Arg::Value(path), _) => all.paths.push(path.into()),
            (Arg::Long("library"), _) => all.library = Some(parser.value()?),
            (Arg::Long("assignment"), Some(Action::New)) => {
                all.assignment = Some(parser.value()?.into())
            }
            (Arg::Long("solution"), Some(Action::New)) => all.is_solution = true,
            (Arg::Long("script"), Some(Action::Run)) => all.script = Some(parser.value()?.into()),
            (Arg::Long("record"), Some(Action::Run)) => all.record = Some(parser.value()?.into()),
            (Arg::Long("gif"), Some(Action::Run)) => all.gif = Some(parser.value()?.into()),
            (Arg::Long("inspect"), Some(Action::Run)) => all.inspect = true,
            (Arg::Long("bin"), Some(Action::Run)) => all.bin = Some(parser.value()?.string()?),
            (Arg::Long("program"), Some(Action::Check)) => {
                all.program = Some(parser.value()?.into())
            }
            (Arg::Long("gradescope"), Some(Action::Check)) => {
                all.gradescope = Some(parser.value()?.into())
            }
            (
                Arg::Long("out"),
                Some(Action::Share | Action::Handout | Action::Grade | Action::Bundle),
            ) => all.out = parser.value()?.into(),
            (Arg::Long("gradebook"), Some(Action::Grade)) => {
                all.gradebook = Some(parser.value()?.into())
            }
            (Arg::Long("column"), Some(Action::Grade)) => {
                all.column = Some(parser.value()?.string()?)
            }
            (Arg::Long(flag @ ("scale" | "as-is")), Some(Action::Grade)) => {
                let scaling = if flag == "scale" { Scaling::Scale } else { Scaling::AsIs };
                if all.scaling.replace(scaling).is_some_and(|other| other != scaling) {
                    return Err("give either --scale or --as-is".into());
                }
            }
            (Arg::Long("same-assignment"), Some(Action::Grade)) => all.is_same_assignment = true,
            (Arg::Long("retest"), Some(Action::Grade)) => all.retest = true,
            (Arg::Long("jobs"), Some(Action::Grade)) => {
                all.jobs = Some(count(&mut parser, "--jobs")?)
            }
            (Arg::Long("time-limit"), Some(Action::Check | Action::Grade | Action::Bundle)) => {
                let seconds: NonZeroU32 = count(&mut parser, "--time-limit")?;
                all.time_limit = Some(Duration::from_secs(seconds.get().into()));
            }
            (Arg::Long("no-sandbox"), Some(Action::Check | Action::Grade | Action::Bundle)) => {
                all.no_sandbox = true
            }
            (other, _) => return Err(other.unexpected()),
        }
    }
    all.action =
        action.ok_or("say what to do: new, run, share, check, handout, grade or bundle")?;
    let (counts, wanted) = match all.action {
        Action::New => (1..=1, "new needs one FOLDER"),
        Action::Run => (0..=0, "run takes the program's own arguments after --"),
        Action::Share => (0..=0, "share takes the zip's name after --out"),
        Action::Check => (0..=1, "check takes one RUBRIC at most"),
        Action::Handout => (1..=1, "handout needs one ASSIGNMENT"),
        Action::Grade => (1..=2, "grade needs a RUBRIC and the SUBMISSIONS"),
        Action::Bundle => (1..=1, "bundle needs one RUBRIC"),
    };
    if !counts.contains(&all.paths.len()) {
        return Err(format!("{wanted}; put quotes around a name that has spaces").into());
    } else if matches!(all.action, Action::Handout | Action::Grade | Action::Bundle)
        && all.out.as_os_str().is_empty()
    {
        return Err("--out is missing".into());
    } else if (all.column.is_some() || all.scaling.is_some()) && all.gradebook.is_none() {
        return Err("--column, --scale and --as-is need --gradebook".into());
    } else if all.is_solution && all.assignment.is_none() {
        return Err("--solution needs --assignment".into());
    } else if all.script.is_some() && (all.inspect || all.record.is_some()) {
        return Err("--inspect and --record need real windows, and --script has none".into());
    }
    Ok(all)
}

fn count<T: std::str::FromStr>(parser: &mut Parser, flag: &str) -> Result<T, lexopt::Error> {
    let value = parser.value()?.string()?;
    Ok(value
        .parse()
        .map_err(|_| format!("{flag} needs a whole number, 1 or more, not {value:?}"))?)
}

fn action_named(word: &str) -> Result<Action, String> {
    Ok(match word {
        "new" => Action::New,
        "run" => Action::Run,
        "share" => Action::Share,
        "check" => Action::Check,
        "handout" => Action::Handout,
        "grade" => Action::Grade,
        "bundle" => Action::Bundle,
        "help" => print_and_exit(USAGE),
        _ => return Err(format!("there is no command {word:?}")),
    })
}
