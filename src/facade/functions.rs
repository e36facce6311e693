//! The free functions: frames, time and random numbers.

use std::time::Duration;

use crate::engine::rng::Rng;
use crate::engine::runtime::Runtime;
use crate::engine::{hints, lock};
use crate::values::{Countable, Number, finite, in_range, whole};

/// Shows every window's latest changes, and returns once they are on the screen.
///
/// In Python: `update()`.
///
/// You need it only after [`set_autoflush(false)`](crate::GraphWin::set_autoflush).
// rustc quotes the next line to whoever writes `update(30)`.
pub fn update(/* for a rate, as in update(30), write update_at(30) */) {
    Runtime::current().update(None);
}

/// Like [`update`], but then pauses so that a loop runs `rate` times a second at most.
///
/// In Python: `update(rate)`.
///
/// ```no_run
/// use graphwin::*;
///
/// let win = GraphWin::default();
/// let ball = Circle::new(Point::new(0, 100), 10).draw(&win);
/// for _ in 0..100 {
///     ball.move_by(2, 0);
///     update_at(60);
/// }
/// ```
///
/// # Panics
/// If `rate` is not above 0.
#[doc(alias = "update")]
#[track_caller]
pub fn update_at(rate: impl Number) {
    let rate = finite("the rate", rate);
    assert!(
        rate > 0.0,
        "the rate is {rate}, but must be above 0; to show a frame with no pause, call update()"
    );
    Runtime::current().update_at(Duration::from_nanos((1e9 / rate) as u64));
}

/// Sleeps, using no CPU, until something happens in any window.
///
/// Put it at the top of a loop that checks several windows. It returns at once if there has been
/// input or a close since it last returned, or if the program has read some input since then and
/// more may be waiting.
///
/// ```no_run
/// use graphwin::*;
///
/// let left = GraphWin::new("Left", 200, 200);
/// let right = GraphWin::new("Right", 200, 200);
/// while left.is_open() {
///     wait_for_input();
///     if let Some(click) = left.check_mouse() {
///         Circle::new(click, 5).draw(&right);
///     }
/// }
/// ```
///
/// With no window open nothing could ever happen, so it ends the program with a short message.
pub fn wait_for_input() {
    Runtime::current().wait_for_input();
}

/// Pauses for a number of seconds, like Python's `time.sleep`.
///
/// In Python: `time.sleep`.
///
/// Prefer it to `std::thread::sleep`: it keeps windows alive on macOS, runs mouse handlers, and
/// takes no time under a script.
///
/// # Panics
/// If `seconds` is negative.
#[track_caller]
pub fn sleep(seconds: impl Number) {
    if seconds.is_integer_zero() {
        hints::note_sleep_of_integer_zero();
    }
    let seconds = in_range("the time to sleep", seconds, 0.0..=f64::MAX);
    Runtime::current().sleep(Duration::from_nanos((seconds * 1e9).round() as u64));
}

/// The seconds since the program first used the library. Subtract two readings to time something.
///
/// In Python: `time.time`.
///
/// ```
/// use graphwin::*;
///
/// let start = clock();
/// sleep(0.01);
/// assert!(clock() - start >= 0.01);
/// ```
#[doc(alias = "time")]
pub fn clock() -> f64 {
    Runtime::current().read_clock().as_secs_f64()
}

pub(crate) fn with_rng<T>(act: impl FnOnce(&mut Rng) -> T) -> T {
    act(&mut lock(&Runtime::current().rng))
}

/// A random number from 0 up to, but not including, 1.
///
/// In Python: `random.random`.
///
/// ```
/// let has_sensor = graphwin::random() < 0.4;
/// ```
pub fn random() -> f64 {
    with_rng(Rng::fraction)
}

/// A random whole number from `start` up to, but not including, `stop`. It has the type of `stop`.
///
/// In Python: `random.randrange`.
///
/// ```
/// use graphwin::*;
///
/// let die = randrange(1, 7);
/// let colors = ["red", "green", "blue"];
/// let color = colors[randrange(0, colors.len())];
/// ```
///
/// # Panics
/// If there is no such number.
#[track_caller]
pub fn randrange<T: Countable>(start: impl Number, stop: T) -> T {
    let (start, stop) = (whole("start", start), whole("stop", stop));
    assert!(start < stop, "randrange({start}, {stop}) is empty; stop must be greater than start");
    random_whole(("randrange", stop), start, stop - 1)
}

/// From `least` to `most`, with both. `call` is the caller's name and its last argument.
#[track_caller]
pub(crate) fn random_whole<T: Countable>(call: (&str, i128), least: i128, most: i128) -> T {
    let ((name, last), kind) = (call, std::any::type_name::<T>());
    let Some(first) = T::from_whole(least) else {
        panic!(
            "{name}({least}, {last}) gives a {kind}, like its stop, and that cannot hold {least}; write `stop as i64`"
        );
    };
    let offset = with_rng(|rng| rng.below(most.abs_diff(least).saturating_add(1)));
    T::from_whole(least.wrapping_add_unsigned(offset)).unwrap_or(first)
}

/// Makes [`random`] and [`randrange`] repeat themselves: one seed gives the same numbers on every
/// platform and in every release. The environment variable `GRAPHWIN_SEED` sets the first seed.
///
/// In Python: `random.seed`.
///
/// ```
/// use graphwin::*;
///
/// seed(7);
/// let first = random();
/// seed(7);
/// assert_eq!(random(), first);
/// ```
#[track_caller]
pub fn seed(n: impl Number) {
    let value = finite("the seed", n);
    let seed = if value.fract() == 0.0 && value.abs() < 1e38 {
        whole("the seed", n) as u64
    } else {
        value.to_bits()
    };
    with_rng(|rng| *rng = Rng::new(seed));
}

/// The seed in force: the last one given to [`seed`], or else the one that the program started
/// with. Show it to the player, and the same game can be played again.
pub fn get_seed() -> u64 {
    with_rng(|rng| rng.seed)
}
