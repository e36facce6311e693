//! What the system says of how the calling thread has spent its time.
//!
//! Only Linux can tell sleep from a wait for a busy machine. Where the system tells nothing, work
//! counts as sleep too.
#![allow(unsafe_code, reason = "std does not tell a thread's time on the processor")]

pub(super) use system::ThreadUsage;

#[cfg(unix)]
mod system {
    use std::time::{Duration, Instant};

    #[derive(Clone, Copy)]
    pub struct ThreadUsage {
        at: Instant,
        work: Duration,
        sleeps: Option<libc::c_long>,
    }

    impl ThreadUsage {
        pub fn now() -> ThreadUsage {
            let at = Instant::now();
            let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
            // SAFETY: `time` is a whole timespec, and a failure leaves it as it is.
            unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut time) };
            let work = Duration::new(time.tv_sec as u64, time.tv_nsec as u32);
            ThreadUsage { at, work, sleeps: count_sleeps() }
        }

        pub fn time_asleep_since(&self, earlier: &ThreadUsage) -> Duration {
            if self.sleeps.is_some() && self.sleeps == earlier.sleeps {
                return Duration::ZERO;
            }
            (self.at - earlier.at).saturating_sub(self.work.saturating_sub(earlier.work))
        }
    }

    #[cfg(target_os = "linux")]
    fn count_sleeps() -> Option<libc::c_long> {
        // SAFETY: an rusage is all numbers, so zeros are valid, and the call only fills it in.
        unsafe {
            let mut usage: libc::rusage = std::mem::zeroed();
            (libc::getrusage(libc::RUSAGE_THREAD, &mut usage) == 0).then_some(usage.ru_nvcsw)
        }
    }

    #[cfg(not(target_os = "linux"))]
    fn count_sleeps() -> Option<libc::c_long> {
        None
    }
}

#[cfg(windows)]
mod system {
    use std::time::{Duration, Instant};

    use windows_sys::Win32::System::Threading::GetCurrentThread;
    use windows_sys::Win32::System::WindowsProgramming::QueryThreadCycleTime;

    /// In the processor's cycles, since `GetThreadTimes` moves in steps of 16 ms.
    #[derive(Clone, Copy)]
    pub struct ThreadUsage {
        at: Instant,
        work: u64,
        all: Option<u64>,
    }

    impl ThreadUsage {
        pub fn now() -> ThreadUsage {
            let (at, mut work) = (Instant::now(), 0);
            // SAFETY: this handle is always valid, and a failure leaves `work` as it is.
            unsafe { QueryThreadCycleTime(GetCurrentThread(), &mut work) };
            ThreadUsage { at, work, all: count_cycles() }
        }

        pub fn time_asleep_since(&self, earlier: &ThreadUsage) -> Duration {
            let passed = self.at - earlier.at;
            let (Some(all), Some(all_before)) = (self.all, earlier.all) else { return passed };
            let all = all.saturating_sub(all_before).max(1);
            let work = self.work.saturating_sub(earlier.work).min(all);
            passed.mul_f64((all - work) as f64 / all as f64)
        }
    }

    #[cfg(target_arch = "x86_64")]
    fn count_cycles() -> Option<u64> {
        // SAFETY: every x86-64 processor has this instruction.
        Some(unsafe { std::arch::x86_64::_rdtsc() })
    }

    #[cfg(not(target_arch = "x86_64"))]
    fn count_cycles() -> Option<u64> {
        None
    }
}
