//! A place that need not be on a whole pixel.

/// In device pixels.
#[derive(Clone, Copy, Default)]
pub struct Position {
    pub x: f64,
    pub y: f64,
}

/// The same as `f64::floor`, which on x86-64 is a call into the C library.
#[inline(always)]
pub fn floor(number: f64) -> f64 {
    let whole = number as i32 as f64;
    if whole <= number && number < whole + 1.0 { whole } else { number.floor() }
}
