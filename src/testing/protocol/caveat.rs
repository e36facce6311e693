//! Why another run of a program may go differently.

use std::fmt;

#[derive(Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Caveat {
    StdSleep,
    SlowPolling,
    ThreadInTest,
    ThreadOutsideLinux,
    ThreadWaitsForSystem,
    ThreadWorksForSeconds,
}

/// In words about the program.
impl fmt::Display for Caveat {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Caveat::StdSleep => {
                "it pauses with std::thread::sleep, which goes by real time; graphwin's own sleep is exact"
            }
            Caveat::SlowPolling => "it polls so slowly that a line gave up waiting for it",
            Caveat::ThreadInTest => {
                "it has a second thread, which takes turns only under GRAPHWIN_SCRIPT"
            }
            Caveat::ThreadOutsideLinux => {
                "it has a second thread, which is timed exactly only on Linux"
            }
            Caveat::ThreadWaitsForSystem => "one of its threads waits for a file, a pipe or a program",
            Caveat::ThreadWorksForSeconds => {
                "one of its threads works for seconds while another is waiting"
            }
        })
    }
}
