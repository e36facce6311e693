//! The `std` of a graded program. It is all of the real one, but `sleep`, `Instant` and `SystemTime`
//! go by the library's clock, which a test controls.

pub use std::*;

pub mod thread {
    pub use std::thread::*;

    pub fn sleep(time: std::time::Duration) {
        graphwin::sleep(time.as_secs_f64());
    }

    pub fn sleep_ms(milliseconds: u32) {
        sleep(std::time::Duration::from_millis(milliseconds.into()));
    }
}

pub mod time {
    use std::hash::{DefaultHasher, Hash, Hasher};
    use std::ops::{Add, AddAssign, Sub, SubAssign};
    use std::sync::{LazyLock, Mutex};
    use std::time as real;
    pub use std::time::*;

    /// Noon on 1 January 2026.
    const FIRST_DATE: Duration = Duration::from_secs(1_767_268_800);
    const NANOSECONDS_IN_AN_HOUR: u64 = 3_600_000_000_000;

    pub const UNIX_EPOCH: SystemTime = SystemTime::UNIX_EPOCH;

    fn clock() -> Duration {
        Duration::from_secs_f64(graphwin::clock())
    }

    /// What the two kinds of time have in common.
    macro_rules! moment {
        ($name:ident) => {
            #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
            pub struct $name(real::$name);

            impl $name {
                pub fn checked_add(&self, time: Duration) -> Option<$name> {
                    self.0.checked_add(time).map($name)
                }

                pub fn checked_sub(&self, time: Duration) -> Option<$name> {
                    self.0.checked_sub(time).map($name)
                }
            }

            impl Add<Duration> for $name {
                type Output = $name;

                fn add(self, time: Duration) -> $name {
                    $name(self.0 + time)
                }
            }

            impl Sub<Duration> for $name {
                type Output = $name;

                fn sub(self, time: Duration) -> $name {
                    $name(self.0 - time)
                }
            }

            impl AddAssign<Duration> for $name {
                fn add_assign(&mut self, time: Duration) {
                    self.0 += time;
                }
            }

            impl SubAssign<Duration> for $name {
                fn sub_assign(&mut self, time: Duration) {
                    self.0 -= time;
                }
            }

            impl std::fmt::Debug for $name {
                fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
                    self.0.fmt(out)
                }
            }
        };
    }

    moment!(Instant);
    moment!(SystemTime);

    impl Instant {
        pub fn now() -> Instant {
            static START: LazyLock<real::Instant> = LazyLock::new(real::Instant::now);
            Instant(*START + clock())
        }

        pub fn elapsed(&self) -> Duration {
            Instant::now() - *self
        }

        pub fn duration_since(&self, earlier: Instant) -> Duration {
            *self - earlier
        }

        pub fn checked_duration_since(&self, earlier: Instant) -> Option<Duration> {
            self.0.checked_duration_since(earlier.0)
        }

        pub fn saturating_duration_since(&self, earlier: Instant) -> Duration {
            *self - earlier
        }
    }

    impl Sub for Instant {
        type Output = Duration;

        fn sub(self, earlier: Instant) -> Duration {
            self.0 - earlier.0
        }
    }

    impl SystemTime {
        pub const UNIX_EPOCH: SystemTime = SystemTime(real::UNIX_EPOCH);

        /// Programs take their random numbers from this. So the seed says where in an hour it starts,
        /// and each reading is a few microseconds on from the last, as a real one is.
        pub fn now() -> SystemTime {
            static LEAD: Mutex<Option<u64>> = Mutex::new(None);
            let scrambled = |number: u64| {
                let mut hasher = DefaultHasher::new();
                number.hash(&mut hasher);
                hasher.finish()
            };
            // These may wait for another thread, so they come before the lock.
            let (seed, time) = (graphwin::get_seed(), clock());
            let mut lead = LEAD.lock().unwrap();
            let lead = lead.get_or_insert(scrambled(seed) % NANOSECONDS_IN_AN_HOUR);
            *lead += 1 + scrambled(*lead) % 10_000;
            UNIX_EPOCH + (FIRST_DATE + Duration::from_nanos(*lead) + time)
        }

        pub fn elapsed(&self) -> Result<Duration, SystemTimeError> {
            SystemTime::now().duration_since(*self)
        }

        pub fn duration_since(&self, earlier: SystemTime) -> Result<Duration, SystemTimeError> {
            self.0.duration_since(earlier.0)
        }
    }
}
