//! The rest of Python's `random`. One seed gives the same results in every release.

use crate::facade::functions::{random, random_whole, with_rng};
use crate::values::{Countable, Number, finite, whole};

/// A random whole number from `start` to `stop`, including both. It has the type of `stop`.
///
/// In Python: `random.randint`.
///
/// ```
/// let die = graphwin::more::randint(1, 6);
/// ```
///
/// # Panics
/// If `stop` is less than `start`.
#[track_caller]
pub fn randint<T: Countable>(start: impl Number, stop: T) -> T {
    let (start, stop) = (whole("start", start), whole("stop", stop));
    assert!(start <= stop, "randint({start}, {stop}) is empty; put the smaller number first");
    random_whole(("randint", stop), start, stop)
}

/// A random number between `a` and `b`, which need not be whole.
///
/// In Python: `random.uniform`.
///
/// ```
/// let speed = graphwin::more::uniform(-2, 2.5);
/// ```
#[track_caller]
pub fn uniform(a: impl Number, b: impl Number) -> f64 {
    let (a, b, share) = (finite("a", a), finite("b", b), random());
    // `b - a` could overflow.
    (a * (1.0 - share) + b * share).clamp(a.min(b), a.max(b))
}

/// One item of an array or a `Vec`, picked at random. It gives a reference, so for a number write
/// `*choice(&[1, 3])`.
///
/// In Python: `random.choice`.
///
/// ```
/// use graphwin::more::*;
///
/// let color = choice(&["red", "green", "blue"]);
/// let step: i32 = *choice(&[-1, 1]);
/// ```
///
/// # Panics
/// If there are no items.
#[track_caller]
pub fn choice<T>(items: &[T]) -> &T {
    assert!(!items.is_empty(), "choice was given an empty list; check is_empty() first");
    &items[with_rng(|rng| rng.below(items.len() as u128)) as usize]
}

/// Puts the items of an array or a `Vec` in a random order.
///
/// In Python: `random.shuffle`.
///
/// ```
/// let mut deck: Vec<i32> = (1..=52).collect();
/// graphwin::more::shuffle(&mut deck);
/// ```
pub fn shuffle<T>(items: &mut [T]) {
    with_rng(|rng| {
        for last in (1..items.len()).rev() {
            items.swap(last, rng.below(last as u128 + 1) as usize);
        }
    });
}
