//! Builds submissions one after another in one folder, so that the library is compiled once and the
//! disk does not fill.

mod project;

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant, SystemTime};

use graphwin::testing::grading::Rubric;
use project::PACKAGE;
pub use project::Project;

use crate::library::Library;
use crate::marking::guard;
use crate::problem::{Problem, cannot};
use crate::submissions::files::{self, Budget};

/// Enough to build the library again, with other crates that a student uses.
const TIME_LIMIT: Duration = Duration::from_secs(900);
const MOST_LOG: usize = 20_000;
/// What Cargo says when the machine or the network is at fault.
const SIGNS_OF_TROUBLE: [&str; 8] = [
    "No space left",
    "not enough space",
    "Disk quota",
    "SIGKILL",
    "SIGBUS",
    "Bus error",
    "failed to download",
    "download of config.json failed",
];

pub struct Builder {
    library: Library,
    target: PathBuf,
    lock_file: Option<Vec<u8>>,
}

impl Builder {
    /// Builds in `CARGO_TARGET_DIR`, or else in the student's own project, or the user's cache.
    pub fn new(library: Library, own_project: Option<&Path>) -> Result<Builder, String> {
        let cache = || dirs::cache_dir().unwrap_or_else(std::env::temp_dir).join("graphwin");
        let chosen =
            std::env::var_os("CARGO_TARGET_DIR").filter(|it| !it.is_empty()).map(PathBuf::from);
        let target = chosen.or(own_project.map(|it| it.join("target"))).unwrap_or_else(cache);
        let target = std::path::absolute(&target).map_err(cannot("use", &target))?;
        // The same versions of other crates mean that the student's own build is of use.
        let own_lock = own_project.and_then(|it| fs::read(it.join("Cargo.lock")).ok());
        Ok(Builder { lock_file: own_lock.or(library.lock_file()), library, target })
    }

    /// Builds a program that is known to be right, and with it the library.
    pub fn build_sample(&self, scratch: &Path) -> Result<PathBuf, Problem> {
        let folder = scratch.join("sample");
        files::write(&folder.join("main.rs"), crate::new::FIRST_PROGRAM.as_bytes(), Problem::from)?;
        let program = scratch.join(program_name());
        match self.try_build(&Project::find(&folder)?, None, &program)? {
            Ok(()) => Ok(program),
            Err(log) => {
                Err(Problem::Trouble(format!("even a right program does not build here\n{log}")))
            }
        }
    }

    /// Gives the program, which is put in `scratch`.
    pub fn build(
        &self,
        project: &Project,
        rubric: &Rubric,
        scratch: &Path,
    ) -> Result<PathBuf, Problem> {
        let program = scratch.join(program_name());
        let log = match self.try_build(project, Some(rubric), &program)? {
            Ok(()) => return Ok(program),
            Err(log) => log,
        };
        // Only Cargo's own lines count, since the compiler quotes the student's.
        let is_quote = |line: &&str| {
            line.trim_start().trim_start_matches(char::is_numeric).trim_start().starts_with('|')
        };
        let mut lines = log.lines().filter(|line| !is_quote(line));
        if let Some(line) =
            lines.find(|line| SIGNS_OF_TROUBLE.iter().any(|sign| line.contains(sign)))
        {
            return Err(Problem::Trouble(format!("{}\n{log}", line.trim())));
        }
        if !log.contains("--> ") {
            self.build_sample(scratch)?;
        }
        Err(Problem::DoesNotBuild(log))
    }

    /// The inner error is what the compiler said.
    fn try_build(
        &self,
        project: &Project,
        rubric: Option<&Rubric>,
        program: &Path,
    ) -> Result<Result<(), String>, Problem> {
        let home = self.target.join("graphwin-submission");
        fs::create_dir_all(&home).map_err(cannot("make", &home)).map_err(Problem::Trouble)?;
        // This keeps out other threads, and other runs of the command.
        let turn = File::create(home.join("turn"))?;
        turn.lock()?;
        let folder = home.join("project");
        self.lay_out(project, rubric, &folder)?;

        let log_path = home.join("log");
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.args(["build", "--quiet", "--color=never", "--bin", PACKAGE]).current_dir(&folder);
        cargo.env("CARGO_TARGET_DIR", &self.target).env_remove("CARGO_BUILD_TARGET");
        cargo.stdin(Stdio::null()).stdout(Stdio::null()).stderr(File::create(&log_path)?);
        let mut cargo = cargo.spawn().map_err(|why| {
            Problem::Trouble(format!("cannot run cargo, which comes with Rust: {why}"))
        })?;
        let began = Instant::now();
        while cargo.try_wait()?.is_none() {
            if began.elapsed() > TIME_LIMIT {
                guard::kill_with_descendants(cargo.id());
                cargo.wait()?;
                return Ok(Err(format!("The build was stopped after {} s.", TIME_LIMIT.as_secs())));
            }
            std::thread::sleep(Duration::from_millis(5));
        }
        let log =
            String::from_utf8_lossy(&fs::read(log_path)?).replace(&*folder.to_string_lossy(), ".");
        if !cargo.wait()?.success() {
            return Ok(Err(without_warnings(&log)));
        }
        fs::copy(self.target.join("debug").join(program_name()), program)?;
        Ok(Ok(()))
    }

    fn lay_out(
        &self,
        project: &Project,
        rubric: Option<&Rubric>,
        folder: &Path,
    ) -> Result<(), Problem> {
        match fs::remove_dir_all(folder) {
            Err(why) if why.kind() != io::ErrorKind::NotFound => return Err(why.into()),
            _ => {}
        }
        files::copy(&project.folder, folder, &mut Budget::default(), |path| {
            !path.ends_with("Cargo.lock")
        })?;
        // A program may take in a data file as it is compiled.
        rubric.map_or(Ok(()), |rubric| rubric.give_files(None, folder))?;
        fs::write(folder.join("Cargo.toml"), project.manifest_for(&self.library))?;
        self.lock_file.iter().try_for_each(|bytes| fs::write(folder.join("Cargo.lock"), bytes))?;
        // Cargo goes by dates, and must never take the last student's build for this one's.
        let later = SystemTime::now() + Duration::from_secs(60);
        for source in files::all_in(folder).iter().filter(|path| files::has_extension(path, "rs")) {
            point_at_test_folder(source)?;
            File::options().write(true).open(source)?.set_modified(later)?;
        }
        Ok(())
    }
}

/// A program may look for its data files in the project's folder. By the time that it runs, that
/// holds the next student's work, so it must look in the test's folder instead.
fn point_at_test_folder(source: &Path) -> io::Result<()> {
    const PROJECT: &str = r#"env!("CARGO_MANIFEST_DIR")"#;
    let text = fs::read_to_string(source).unwrap_or_default();
    // A file that is compiled in is read now, from where it is.
    let fix =
        |statement: &str| match statement.contains("include") || statement.contains("option_env") {
            true => statement.to_string(),
            false => statement.replace(PROJECT, r#"".""#),
        };
    match text.contains(PROJECT) {
        true => fs::write(source, text.split_inclusive(';').map(fix).collect::<String>()),
        false => Ok(()),
    }
}

fn program_name() -> String {
    format!("{PACKAGE}{}", std::env::consts::EXE_SUFFIX)
}

/// A build's messages without its warnings, and no longer than anyone would read.
fn without_warnings(log: &str) -> String {
    let mut is_warning = false;
    let is_kept = |line: &&str| {
        is_warning = line.starts_with("warning") || is_warning && !line.starts_with("error");
        !is_warning
    };
    log.lines().filter(is_kept).flat_map(|line| line.chars().chain(['\n'])).take(MOST_LOG).collect()
}
