//! Compiles one submission with rustc alone, against libraries that were built beforehand. So no
//! build script or macro of a student's is run, and nothing that it builds is read by another.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io, thread};

use super::inputs::{self, Inputs};
use super::libraries::{BuiltCrate, Libraries};
use super::manifest::Manifest;
use super::project::Project;
use super::{Builder, one_clock};
use crate::problem::Problem;
use crate::sandbox::limits::Watch;
use crate::sandbox::{self, Home};
use crate::submissions::files;

/// In bytes. Nobody would read more.
const MOST_LOG: u64 = 20_000;

pub struct Compiler<'a> {
    pub builder: &'a Builder<'a>,
    /// The project's files are in its `work`.
    pub home: &'a Home,
    pub project: &'a Project,
    pub libraries: Libraries,
}

#[derive(Default)]
pub struct Compiled {
    pub program: PathBuf,
    /// It has the path of its project's folder in it, from `env!("CARGO_MANIFEST_DIR")`.
    pub knows_its_folder: bool,
    /// Its `std` goes by the virtual clock.
    pub has_one_clock: bool,
    /// Where its source could reach the judge's link, in words.
    pub link_use: Option<String>,
}

impl Compiler<'_> {
    pub fn compile(&self) -> Result<Compiled, Problem> {
        let (mut options, mut all_inputs) = (self.options(), Vec::new());
        let mut libraries = Vec::new();
        for (number, own) in self.project.own_crates().into_iter().enumerate() {
            let copy = PathBuf::from(format!("graphwin-crate-{number}"));
            files::copy(&own.folder, &self.home.work().join(&copy))?;
            libraries.push((own.name, copy.join("src/lib.rs"), options_of(&own.manifest)));
        }
        let own = self.project.own_library();
        libraries.extend(own.map(|(name, root)| (name, root, options_of(&self.project.manifest))));
        for (number, (name, root, own_options)) in libraries.into_iter().enumerate() {
            let file =
                self.home.temp().join(format!("lib{name}-{number}.rlib").replace(['/', '\\'], ""));
            let kind = [format!("--crate-name={name}").into(), "--crate-type=rlib".into()];
            let all_options = [&options[..], &own_options, &kind].concat();
            all_inputs.push(self.compile_crate(&root, &all_options, &file)?);
            options.extend(extern_options(&BuiltCrate { name, files: vec![file] }));
        }
        options.extend(options_of(&self.project.manifest));
        options.extend(["--crate-name=submission", "--crate-type=bin"].map(OsString::from));
        let program = self.home.temp().join(format!("submission{}", std::env::consts::EXE_SUFFIX));
        all_inputs.push(self.compile_crate(&self.project.program, &options, &program)?);
        let knows_its_folder = all_inputs.iter().any(|it| it.has_variable("CARGO_MANIFEST_DIR"));
        let link_use = all_inputs.iter().find_map(Inputs::link_use);
        let has_one_clock = self.libraries.crates.contains_key(one_clock::NAME);
        Ok(Compiled { program, knows_its_folder, has_one_clock, link_use })
    }

    fn options(&self) -> Vec<OsString> {
        let Libraries { crates, linked_paths, target } = &self.libraries;
        let mut options = vec!["-Awarnings".to_string(), "-Ldependency=../temp".into()];
        options.push(format!("-Ldependency={}", self.builder.store.path().display()));
        options.extend(linked_paths.iter().map(|path| format!("-L{path}")));
        options.extend(target.iter().map(|target| format!("--target={target}")));
        // Linking is much of the time, and a report has no use for debugging information.
        match target.as_ref().unwrap_or(&self.builder.toolchain.host) {
            target if target.ends_with("msvc") => options.push("-Clink-arg=/DEBUG:NONE".into()),
            // A program with a fixed address starts sooner, and it is started for every test.
            target if target.ends_with("linux-gnu") => {
                options.extend(["-Cstrip=symbols", "-Crelocation-model=static"].map(String::from))
            }
            _ => {}
        }
        let externs = crates.values().flat_map(extern_options);
        options.into_iter().map(OsString::from).chain(externs).collect()
    }

    fn compile_crate(
        &self,
        root: &Path,
        options: &[OsString],
        to: &Path,
    ) -> Result<Inputs, Problem> {
        let list = self.home.temp().join("inputs.d");
        let run = |emit: &str| {
            let _ = fs::remove_file(&list);
            let emit = format!("--emit={emit}dep-info=../temp/inputs.d");
            let output = [emit.into(), "-o".into(), to.into()];
            let outcome = self.run_rustc(root, &[options, &output].concat())?;
            let inputs = fs::read_to_string(&list).ok();
            Ok::<_, Problem>((outcome, inputs.and_then(|it| Inputs::parse(&it, &self.home.work()))))
        };
        if !self.builder.is_confined {
            // This stops before anything is assembled or linked. Its messages may quote any file.
            match run("")? {
                (_, Some(inputs)) => inputs.check(&self.home.work())?,
                (_, None) => return self.check_syntax().and(Err(inputs::from_outside())),
            }
        }
        let (outcome, inputs) = run("link,")?;
        outcome.map_err(Problem::DoesNotBuild)?;
        inputs.ok_or_else(inputs::from_outside)
    }

    /// Parses each file with all of it turned off, so that it takes in no other.
    fn check_syntax(&self) -> Result<(), Problem> {
        let edition = format!("--edition={}", self.project.manifest.edition());
        let options = [
            &*edition,
            "--crate-name=submission",
            "--crate-type=lib",
            "--emit=dep-info",
            "--out-dir=../temp",
        ];
        for source in self.project.sources().iter().take(100) {
            let path = self.home.work().join(source);
            let original = fs::read(&path)?;
            let text = original.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&original);
            fs::write(&path, [b"#![cfg(any())] ", text].concat())?;
            let outcome = self.run_rustc(source, &options.map(OsString::from));
            fs::write(&path, &original)?;
            outcome?.map_err(Problem::DoesNotBuild)?;
        }
        Ok(())
    }

    /// The inner error is what the compiler said.
    fn run_rustc(&self, root: &Path, options: &[OsString]) -> Result<Result<(), String>, Problem> {
        let mut launch = self.builder.toolchain.rustc(self.home, self.builder.is_confined);
        // rustc would take such a name for an option, or for a file of options.
        let is_plain = !root.to_string_lossy().starts_with(['-', '@']);
        let root = if is_plain { root.into() } else { Path::new(".").join(root) };
        launch.arguments.push(root.into());
        launch.arguments.extend_from_slice(options);
        launch.readable.push(self.builder.store.path().into());
        let linked = self.libraries.linked_paths.iter();
        let folders = linked.map(|it| it.split_once('=').map_or(&**it, |it| it.1));
        launch.readable.extend(folders.map(PathBuf::from).filter(|folder| folder.exists()));
        for (name, value) in self.project.manifest.variables() {
            let value: String = value.chars().filter(|it| *it != '\0').take(1000).collect();
            launch.set_variable(name, value);
        }
        launch.set_variable("CARGO_MANIFEST_DIR", self.home.work());

        let (mut reader, writer) = io::pipe()?;
        let mut watch = Watch::new(self.builder.limits, self.home);
        let rustc = sandbox::start(&launch, &writer, None);
        let mut rustc =
            rustc.map_err(|why| Problem::Trouble(format!("cannot run rustc: {why}")))?;
        drop(writer);
        let log = thread::spawn(move || {
            let log = files::start_of(&mut reader, MOST_LOG).unwrap_or_default();
            let _ = io::copy(&mut reader, &mut io::sink());
            log
        });
        let status = loop {
            if let Some(status) = rustc.try_wait()? {
                break status;
            } else if let Some(why) = watch.look(&rustc) {
                crate::interruption::check()?;
                return Err(Problem::BuildStopped(why));
            }
            thread::sleep(Duration::from_millis(5));
        };
        let log = log.join().expect("reading does not panic");
        let log = String::from_utf8_lossy(&log).replace(&*self.home.work().to_string_lossy(), ".");
        Ok(match status.code() {
            Some(0) => Ok(()),
            Some(_) => Err(log),
            None => Err(format!("{log}error: the compiler was ended by {status}")),
        })
    }
}

fn options_of(manifest: &Manifest) -> Vec<OsString> {
    let features =
        manifest.default_features().into_iter().map(|it| format!("--cfg=feature={it:?}"));
    features.chain([format!("--edition={}", manifest.edition())]).map(OsString::from).collect()
}

/// None for a name that no program could use, and that might say more to rustc.
pub fn extern_options(BuiltCrate { name, files }: &BuiltCrate) -> Vec<OsString> {
    let is_plain = name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
    let start = OsString::from(format!("--extern={name}="));
    let option = |file: &PathBuf| OsString::from_iter([&start, file.as_os_str()]);
    files.iter().filter(|_| is_plain).map(option).collect()
}
