//! From a submission's files to its program.

mod compiler;
mod inputs;
mod libraries;
mod link_use;
mod manifest;
mod one_clock;
pub mod portability;
mod project;
mod toolchain;

use std::collections::HashMap;
use std::fs;
use std::sync::{Mutex, OnceLock, PoisonError};

pub use compiler::Compiled;
use compiler::Compiler;
use graphwin::testing::grading::{Crate, Rubric};
use libraries::Libraries;
use manifest::Dependency;
pub use project::Project;
use toml::{Table, toml};
use toolchain::Toolchain;

use crate::cache::{self, Order};
use crate::library::{FIRST_PROGRAM, Library};
use crate::own_file;
use crate::problem::{Problem, cannot};
use crate::sandbox::Home;
use crate::sandbox::limits::Limits;
use crate::scratch::{self, Scratch};
use crate::shared::console;
use crate::submissions::files;

/// More than a build writes.
const ROOM_TO_BUILD: usize = 64 << 20;

pub struct Builder<'a> {
    rubric: &'a Rubric,
    limits: Limits,
    pub is_confined: bool,
    toolchain: Toolchain,
    library: Library,
    /// Its plain build, and the one with sounds. Each is made when it is first needed.
    builds: [OnceLock<Result<Libraries, String>>; 2],
    /// The rubric's crates, with each version of rand that a submission has asked for, or with none.
    others: Mutex<HashMap<Option<String>, Result<Libraries, String>>>,
    /// Holds every library.
    store: Scratch,
}

impl<'a> Builder<'a> {
    /// Builds the libraries, unless this machine has them already.
    pub fn new(
        library: &Library,
        rubric: &'a Rubric,
        limits: Limits,
        scratch: &Scratch,
    ) -> Result<Builder<'a>, String> {
        let builder = Builder {
            rubric,
            limits,
            is_confined: false,
            toolchain: Toolchain::find(&cache::working_folder()?)?,
            library: library.clone(),
            builds: Default::default(),
            others: Mutex::default(),
            store: scratch.inner().map_err(cannot("use", scratch.path()))?,
        };
        builder.graphwin(false)?;
        builder.others_with(None)?;
        Ok(builder)
    }

    fn graphwin(&self, has_sound: bool) -> Result<Libraries, String> {
        let features = Vec::from_iter(has_sound.then(|| "silent-sound".to_string()));
        self.builds[usize::from(has_sound)].get_or_init(|| self.library_with(features)).clone()
    }

    fn library_with(&self, features: Vec<String>) -> Result<Libraries, String> {
        let (host, store, suffix) = (&self.toolchain.host, self.store.path(), features.concat());
        let order = Order { library: Some(&self.library), features, ..Order::default() };
        let mut built = match Libraries::build(&order, store) {
            Ok(built) if built.target.as_ref().is_none_or(|it| it == host) => built,
            // A Cargo config may name another target, but submissions are to run here.
            _ => Libraries::build(&self.for_host(order), store)?,
        };
        match one_clock::build(self, &built, &suffix) {
            Ok(clock) => drop(built.crates.insert(clock.name.clone(), clock)),
            Err(why) => {
                console::warn(format!("std's sleep and clocks will go by real time: {why}"))
            }
        }
        Ok(built)
    }

    fn for_host<'o>(&self, order: Order<'o>) -> Order<'o> {
        Order { options: vec![format!("--target={}", self.toolchain.host)], ..order }
    }

    /// Gives the program, which is put in `scratch`. The home there, in which it was built, is gone.
    pub fn build(&self, project: &Project, scratch: &Scratch) -> Result<Compiled, Problem> {
        let log = match self.try_build(project, scratch) {
            Err(Problem::DoesNotBuild(log)) => log,
            outcome => return outcome,
        };
        // The log is partly in the student's words, so it cannot say whose fault this is.
        scratch.check_room(ROOM_TO_BUILD)?;
        self.build_sample(&scratch.inner()?)?;
        let dependencies = self.dependencies_of(project);
        let mut used = dependencies.iter().filter(|it| project.mentions(&it.name));
        match used.find_map(|dependency| self.missing_from(dependency)) {
            Some(missing) => Err(Problem::NotSupported(format!(
                "it needs {missing}, which the rubric does not list\n{log}"
            ))),
            None if project.has_build_script() => Err(Problem::NotSupported(format!(
                "it does not build without its build script, which is never run\n{log}"
            ))),
            // An error at no place in the source may have come of some passing trouble.
            None if !log.contains("--> ") => match self.try_build(project, scratch) {
                Err(Problem::DoesNotBuild(log))
                    if !log.contains("--> ") && log.contains("SIGKILL") =>
                {
                    Err(Problem::Trouble(format!(
                        "its build was killed, as for lack of memory\n{log}"
                    )))
                }
                outcome => outcome,
            },
            None => Err(Problem::DoesNotBuild(log)),
        }
    }

    /// Builds a program that is known to be right.
    pub fn build_sample(&self, scratch: &Scratch) -> Result<Compiled, Problem> {
        let folder = scratch.path().join("sample");
        own_file::write(&folder.join("main.rs"), FIRST_PROGRAM).map_err(Problem::Trouble)?;
        self.try_build(&Project::find(&folder)?, scratch).map_err(|problem| match problem {
            Problem::Trouble(_) => problem,
            _ => Problem::Trouble(format!("even a right program does not build here\n{problem}")),
        })
    }

    fn try_build(&self, project: &Project, scratch: &Scratch) -> Result<Compiled, Problem> {
        let home = &Home::inside(scratch);
        home.renew()?;
        files::copy(&project.folder, &home.work())?;
        // A program may take in a data file as it is compiled.
        self.rubric.give_files(None, &home.work())?;

        let dependencies = self.dependencies_of(project);
        let rand =
            dependencies.iter().find(|it| it.package == "rand").map(|it| series(&it.version));
        let others = self.others_with(rand).map_err(Problem::Trouble)?;
        let mut libraries = self.graphwin(may_use_sound(project)).map_err(Problem::Trouble)?;
        libraries.linked_paths.extend(others.linked_paths);
        libraries.crates.extend(others.crates);
        for (package, built) in &mut libraries.crates {
            let listed = dependencies.iter().find(|it| it.package == *package);
            if let Some(renamed) = listed.filter(|it| it.name != package.replace('-', "_")) {
                built.name = renamed.name.clone();
            }
        }
        let mut compiler = Compiler { builder: self, home, project, libraries };
        let compiled = match compiler.compile() {
            // It may pass a time to another crate. If not, the errors are now those that Cargo gives.
            Err(Problem::DoesNotBuild(_)) => {
                compiler.libraries.crates.remove(one_clock::NAME);
                compiler.compile()?
            }
            outcome => outcome?,
        };
        let program = scratch.path().join(compiled.program.file_name().unwrap_or_default());
        fs::rename(&compiled.program, &program)?;
        scratch::set_mode(&program, 0o755)?;
        scratch::remove(&home.0)?;
        Ok(Compiled { program, ..compiled })
    }

    /// What a submission asks for here and is not given, in words.
    fn missing_from(&self, wanted: &Dependency) -> Option<String> {
        let Dependency { package, version, features, .. } = wanted;
        let given: Vec<&str> = match self.rubric.crates().iter().find(|it| it.name == *package) {
            _ if package == "graphwin" => return None,
            Some(listed) if !["*", &series(&listed.version)].contains(&&*series(version)) => {
                return Some(format!("version {} of the crate {package}", series(version)));
            }
            Some(listed) => listed.features.iter().map(String::as_str).collect(),
            None if package == "rand" => FEATURES_OF_RAND.to_vec(),
            None => return Some(format!("the crate {package}")),
        };
        let feature = features.iter().find(|it| !given.contains(&it.as_str()))?;
        Some(format!("the feature {feature:?} of the crate {package}"))
    }

    /// Files that come with no manifest get the version of rand that they seem to be written for.
    fn dependencies_of(&self, project: &Project) -> Vec<Dependency> {
        if !project.manifest.0.is_empty() || !project.mentions("rand::") {
            let own_crates = project.own_crates();
            let manifests =
                [&project.manifest].into_iter().chain(own_crates.iter().map(|it| &it.manifest));
            let is_own = |it: &Dependency| own_crates.iter().any(|own| own.name == it.name);
            return manifests.flat_map(|it| it.dependencies()).filter(|it| !is_own(it)).collect();
        }
        let version = if project.mentions("RngExt") { "0.10" } else { "0.9" };
        let (name, package) = ("rand".to_string(), "rand".to_string());
        vec![Dependency { name, package, version: version.into(), ..Dependency::default() }]
    }

    fn others_with(&self, rand: Option<String>) -> Result<Libraries, String> {
        let entry = |version: &str, features: &[String]| {
            let features = features.to_vec();
            toml::Value::from(toml! { version = version features = features })
        };
        let mut crates = Table::new();
        if let Some(version) = rand.as_deref() {
            // Later versions have this by default, and earlier ones not at all.
            let features = ["0.7", "0.8"].contains(&version).then(|| "small_rng".to_string());
            crates.insert("rand".into(), entry(version, features.as_slice()));
        }
        for Crate { name, version, features } in self.rubric.crates() {
            crates.insert(name.clone(), entry(version, features));
        }
        if crates.is_empty() {
            return Ok(Libraries::default());
        }
        let order = self.for_host(Order { crates, ..Order::default() });
        let mut others = self.others.lock().unwrap_or_else(PoisonError::into_inner);
        others.entry(rand).or_insert_with(|| Libraries::build(&order, self.store.path())).clone()
    }
}

/// Those that a submission gets whether or not the rubric lists rand.
const FEATURES_OF_RAND: [&str; 8] =
    ["default", "std", "alloc", "std_rng", "small_rng", "thread_rng", "os_rng", "sys_rng"];

/// A file may come without the manifest that asks for the feature.
fn may_use_sound(project: &Project) -> bool {
    let manifest = &project.manifest;
    let features =
        manifest.dependencies().into_iter().flat_map(|it| it.features).collect::<Vec<_>>();
    let mut features = features.iter().map(|it| &**it).chain(manifest.default_features());
    features.any(|feature| feature.ends_with("sound"))
        || project.own_code().iter().any(|code| code.contains("Sound") || code.contains("beep"))
}

/// "0.8" for "^0.8.5". Only a number passes from a student's manifest to Cargo.
fn series(requirement: &str) -> String {
    let mut numbers = requirement.trim_start_matches(['^', '~', '=', ' ']).split(['.', ',']);
    match [(); 2].map(|()| numbers.next().and_then(|it| it.trim().parse::<u8>().ok())) {
        [Some(0), Some(minor)] => format!("0.{minor}"),
        [Some(major @ 1..), _] => major.to_string(),
        _ => "*".to_string(),
    }
}
