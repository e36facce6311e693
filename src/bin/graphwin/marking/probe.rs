//! Finds out whether confinement really holds. This command is started as a submission would be, and
//! tries to reach a file and a port that were made for the purpose.

use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::time::Duration;
use std::{env, fs, io};

use graphwin::GraphWin;

use super::stage;
use crate::sandbox::{Home, Launch, Purpose};
use crate::scratch::{self, Scratch};

const FLAG: &str = "--internal-probe";
const COULD: &str = "it could ";

pub struct Probe {
    program: PathBuf,
    outside: PathBuf,
    scratch: Scratch,
}

impl Probe {
    /// Everyone's files must be out of reach, even those that any user may read, such as a class's.
    /// On Gradescope, all that matter are closed to other users.
    pub fn new(is_gradescope: bool, scratch: &Scratch) -> io::Result<Probe> {
        let scratch = scratch.inner()?;
        let program = scratch.path().join(format!("probe{}", env::consts::EXE_SUFFIX));
        scratch::place_program(&env::current_exe()?, &program)?;
        let outside = scratch.path().join("outside");
        fs::create_dir(&outside)?;
        fs::write(outside.join("marker"), "")?;
        scratch::set_mode(&outside.join("marker"), 0o644)?;
        scratch::set_mode(&outside, if is_gradescope { 0o700 } else { 0o777 })?;
        Ok(Probe { program, outside, scratch })
    }

    /// `Err` says why such a program is not confined.
    pub fn run(&self, purpose: Purpose) -> Result<(), String> {
        let listener =
            TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).and_then(|it| Ok((it.local_addr()?, it)));
        let (address, _listener) =
            listener.map_err(|why| format!("the probe has no port to try: {why}"))?;
        let home = Home::inside(&self.scratch);
        let mut launch = Launch::new(&self.program, &home, purpose, true);
        launch.arguments =
            vec![FLAG.into(), self.outside.clone().into(), address.to_string().into()];
        let output =
            stage::try_opening(launch).map_err(|why| format!("the probe did not run: {why}"))?;
        let holes = output.lines().filter_map(|line| line.strip_prefix(COULD));
        // The compiler must start the linker.
        match &holes.filter(|it| purpose == Purpose::Run || *it != STARTS).collect::<Vec<_>>()[..] {
            [] => Ok(()),
            holes => Err(format!("a probe could {}", holes.join(", and "))),
        }
    }
}

const STARTS: &str = "start another program";

/// `None` unless this process is the probe.
pub fn act_as_probe() -> Option<ExitCode> {
    let [flag, outside, address] =
        <[_; 3]>::try_from(env::args_os().skip(1).collect::<Vec<_>>()).ok()?;
    let (outside, address) = (Path::new(&outside), address.to_str()?.parse().ok()?);
    if flag != FLAG {
        return None;
    }
    let own_copy = env::args_os().next().unwrap_or_default();
    let attempts = [
        ("read a file outside its folder", fs::read(outside.join("marker")).is_ok()),
        ("write a file outside its folder", fs::write(outside.join("new"), "").is_ok()),
        (
            "use the network",
            TcpStream::connect_timeout(&address, Duration::from_millis(500)).is_ok(),
        ),
        (STARTS, Command::new(own_copy).arg("--version").status().is_ok()),
    ];
    for (what, _) in attempts.iter().filter(|(_, has_worked)| *has_worked) {
        println!("{COULD}{what}");
    }
    // A sandbox in which a right program fails would be as bad as none.
    fs::write("own", "")
        .and_then(|()| fs::read("own"))
        .expect("it must be able to use its own folder");
    GraphWin::default().get_mouse();
    Some(ExitCode::SUCCESS)
}
