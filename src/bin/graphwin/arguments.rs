//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use lexopt::Parser;
use lexopt::prelude::*;

use crate::shared::flags::{self, print_and_exit};

const VERSION: &str = concat!("graphwin ", env!("CARGO_PKG_VERSION"));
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
  graphwin doc                        open the manual in your browser
      --path                          print where its front page is, and open nothing
  graphwin doc WORD                   look up a call, by its name in Rust or in Python
  graphwin share [--out FILE.zip]     the program and its files, for a friend with no Rust
  graphwin check [RUBRIC]             grade the project in this folder, and write report.html
      --program FILE                  grade a program that is built already
      --gradescope FILE               write Gradescope's results.json in place of report.html
      --time-limit SECONDS            run no test after this; with --gradescope, 480 by default
  graphwin audit ASSIGNMENT           test its rubric, by planting mistakes in its answer
      --time-limit SECONDS            begin no more after this; 110 by default
      --seed N                        try them in another order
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
      --jobs N                        how many at once; by default, one for each core, up to 8
  graphwin bundle RUBRIC --out FILE.zip
                                      make an autograder for Gradescope
      --time-limit SECONDS            for its runs, if you have raised Gradescope's own limit

Each but doc takes --library PATH_OR_GIT_URL, to use another copy of graphwin.
ASSIGNMENT is bean-bag, pete-a-maze, guess-master, your own folder, or a zip from handout.
RUBRIC is one of those, or a script's path; for check it is rubric.txt by default.
handout and grade stop if your own answer loses points, unless given --ignore-answer.

Submissions are built and run in a sandbox. Where that does not hold, grade and
Gradescope's autograder stop, unless they were given --no-sandbox.";

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Action {
    #[default]
    New,
    Run,
    Doc,
    Share,
    Check,
    Audit,
    Handout,
    Grade,
    Bundle,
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
    pub wants_path: bool,
    pub program: Option<PathBuf>,
    pub gradescope: Option<PathBuf>,
    pub out: PathBuf,
    pub gradebook: Option<PathBuf>,
    pub column: Option<String>,
    pub scale: bool,
    pub as_is: bool,
    pub is_same_assignment: bool,
    pub ignores_answer: bool,
    pub seed: u32,
    pub retest: bool,
    pub jobs: Option<usize>,
    pub time_limit: Option<Duration>,
    pub no_sandbox: bool,
}

/// `--help`, `--version` and a mistake all end the program here.
pub fn read() -> Arguments {
    parse(Parser::from_env()).unwrap_or_else(|mistake| flags::refuse(USAGE, mistake))
}

fn parse(mut parser: Parser) -> Result<Arguments, lexopt::Error> {
    use Action::*;
    let (mut action, mut all) = (None, Arguments::default());
    loop {
        if action == Some(Run)
            && let Some(mut rest) = parser.try_raw_args()
            && rest.next_if(|word| word == "--").is_some()
        {
            all.for_program = rest.collect();
        }
        let Some(argument) = parser.next()? else { break };
        match (argument, action) {
            (Short('h') | Long("help"), _) => print_and_exit(USAGE),
            (Short('V') | Long("version"), _) => print_and_exit(VERSION),
            (Value(word), None) => action = Some(action_named(&word.string()?)?),
            (Value(path), _) => all.paths.push(path.into()),
            (Long("library"), _) if action != Some(Doc) => all.library = Some(parser.value()?),
            (Long("assignment"), Some(New)) => all.assignment = Some(parser.value()?.into()),
            (Long("solution"), Some(New)) => all.is_solution = true,
            (Long("script"), Some(Run)) => all.script = Some(parser.value()?.into()),
            (Long("record"), Some(Run)) => all.record = Some(parser.value()?.into()),
            (Long("gif"), Some(Run)) => all.gif = Some(parser.value()?.into()),
            (Long("inspect"), Some(Run)) => all.inspect = true,
            (Long("bin"), Some(Run)) => all.bin = Some(parser.value()?.string()?),
            (Long("path"), Some(Doc)) => all.wants_path = true,
            (Long("program"), Some(Check)) => all.program = Some(parser.value()?.into()),
            (Long("gradescope"), Some(Check)) => all.gradescope = Some(parser.value()?.into()),
            (Long("out"), Some(Share | Handout | Grade | Bundle)) => {
                all.out = parser.value()?.into()
            }
            (Long("gradebook"), Some(Grade)) => all.gradebook = Some(parser.value()?.into()),
            (Long("column"), Some(Grade)) => all.column = Some(parser.value()?.string()?),
            (Long("scale"), Some(Grade)) => all.scale = true,
            (Long("as-is"), Some(Grade)) => all.as_is = true,
            (Long("same-assignment"), Some(Grade)) => all.is_same_assignment = true,
            (Long("retest"), Some(Grade)) => all.retest = true,
            (Long("ignore-answer"), Some(Handout | Grade)) => all.ignores_answer = true,
            (Long("seed"), Some(Audit)) => all.seed = count(&mut parser, "--seed")?,
            (Long("jobs"), Some(Grade)) => all.jobs = Some(count(&mut parser, "--jobs")? as usize),
            (Long("time-limit"), Some(Check | Audit | Grade | Bundle)) => {
                all.time_limit =
                    Some(Duration::from_secs(count(&mut parser, "--time-limit")?.into()))
            }
            (Long("no-sandbox"), Some(Check | Audit | Handout | Grade | Bundle)) => {
                all.no_sandbox = true
            }
            (other, _) => return Err(other.unexpected()),
        }
    }
    all.action = action
        .ok_or("say what to do: new, run, doc, share, check, audit, handout, grade or bundle")?;
    let (counts, wanted) = match all.action {
        New => (1..=1, "new needs one FOLDER"),
        Run => (0..=0, "run takes the program's own arguments after --"),
        Doc if all.wants_path => (0..=0, "doc takes either a WORD or --path"),
        Doc => (0..=usize::MAX, "doc takes any words"),
        Share => (0..=0, "share takes the zip's name after --out"),
        Check => (0..=1, "check takes one RUBRIC at most"),
        Audit => (1..=1, "audit needs one ASSIGNMENT"),
        Handout => (1..=1, "handout needs one ASSIGNMENT"),
        Grade => (1..=2, "grade needs a RUBRIC and the SUBMISSIONS"),
        Bundle => (1..=1, "bundle needs one RUBRIC"),
    };
    if !counts.contains(&all.paths.len()) {
        return Err(format!("{wanted}; put quotes around a name that has spaces").into());
    } else if matches!(all.action, Handout | Grade | Bundle) && all.out.as_os_str().is_empty() {
        return Err("--out is missing".into());
    } else if all.scale && all.as_is {
        return Err("give either --scale or --as-is".into());
    } else if (all.column.is_some() || all.scale || all.as_is) && all.gradebook.is_none() {
        return Err("--column, --scale and --as-is need --gradebook".into());
    } else if all.is_solution && all.assignment.is_none() {
        return Err("--solution needs --assignment".into());
    } else if all.script.is_some() && (all.inspect || all.record.is_some()) {
        return Err("--inspect and --record need real windows, and --script has none".into());
    }
    Ok(all)
}

fn count(parser: &mut Parser, flag: &str) -> Result<u32, lexopt::Error> {
    let value = parser.value()?.string()?;
    let count = value.parse().ok().filter(|it| *it > 0);
    count.ok_or(format!("{flag} needs a whole number, 1 or more, not {value:?}").into())
}

fn action_named(word: &str) -> Result<Action, String> {
    Ok(match word {
        "new" => Action::New,
        "run" => Action::Run,
        "doc" => Action::Doc,
        "share" => Action::Share,
        "check" => Action::Check,
        "audit" => Action::Audit,
        "handout" => Action::Handout,
        "grade" => Action::Grade,
        "bundle" => Action::Bundle,
        "help" => print_and_exit(USAGE),
        _ => return Err(format!("there is no command {word:?}")),
    })
}
