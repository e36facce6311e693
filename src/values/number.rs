//! Number arguments: any integer or float type, checked once at the door.

use std::ops::RangeInclusive;

/// Any integer or float type, so that `Point::new(i * 40, 12.5)` needs no casts.
///
/// You never have to name this trait, and it cannot be implemented outside the library.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a number",
    label = "this needs a number, such as `40` or `12.5`",
    note = "to read a number from text, write `text.trim().parse::<f64>().unwrap()`",
    note = "to read a picture from a file, write `Image::open(anchor, \"cat.gif\").unwrap()`"
)]
pub trait Number: Copy + sealed::Sealed {}

mod sealed {
    pub trait Sealed {
        fn to_f64(self) -> f64;
        /// The exact value, if it is a whole number.
        fn to_whole(self) -> Option<i128>;
        /// Whether it is 0 and of an integer type, as `1 / 30` is.
        fn is_integer_zero(&self) -> bool;
    }
}

/// A number type that `randrange` can give back.
pub trait Countable: Number {
    /// The same value in this type, if it fits.
    fn from_whole(value: i128) -> Option<Self>;
}

macro_rules! numbers {
    ($($kind:ty)*) => {$(
        impl Number for $kind {}
        impl sealed::Sealed for $kind {
            #[inline(always)]
            fn to_f64(self) -> f64 {
                self as f64
            }
            fn to_whole(self) -> Option<i128> {
                (self as i128 as $kind == self).then_some(self as i128)
            }
            fn is_integer_zero(&self) -> bool {
                *self == 0 as $kind && *self == 0.5 as $kind
            }
        }
        impl Countable for $kind {
            fn from_whole(value: i128) -> Option<Self> {
                (value as $kind as i128 == value).then_some(value as $kind)
            }
        }
    )*};
}
numbers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64);

// `for x in &numbers` gives references.
#[diagnostic::do_not_recommend]
impl<T: Number> Number for &T {}
impl<T: Number> sealed::Sealed for &T {
    fn to_f64(self) -> f64 {
        (*self).to_f64()
    }
    fn to_whole(self) -> Option<i128> {
        (*self).to_whole()
    }
    fn is_integer_zero(&self) -> bool {
        (**self).is_integer_zero()
    }
}

#[inline]
#[track_caller]
pub(crate) fn finite(name: &str, value: impl Number) -> f64 {
    let value = value.to_f64();
    assert!(
        value.is_finite(),
        "{name} is {value}, but must be a finite number; look for a division by zero, \
         or the square root of a negative number"
    );
    value
}

#[track_caller]
pub(crate) fn in_range(name: &str, value: impl Number, range: RangeInclusive<f64>) -> f64 {
    let value = finite(name, value);
    let (least, most) = (range.start(), range.end());
    if *most == f64::MAX {
        assert!(value >= *least, "{name} is {value}, but must be {least} or more");
    }
    assert!(range.contains(&value), "{name} is {value}, but must be from {least} to {most}");
    value
}

#[track_caller]
pub(crate) fn whole(name: &str, value: impl Number) -> i128 {
    match value.to_whole() {
        Some(exact) => exact,
        None => panic!("{name} is {}, but must be a whole number", value.to_f64()),
    }
}

/// The value as it is, for callers that report a bad one as an error.
pub(super) fn unchecked(value: impl Number) -> f64 {
    value.to_f64()
}

/// The same as `f64::floor`, which on x86-64 is a call into the C library.
#[inline(always)]
pub(crate) fn floor(number: f64) -> f64 {
    // Adding this leaves no room for a fraction, and so rounds to the nearest whole number.
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    if -1e15 < number && number < 1e15 {
        let nearest = number + ROUNDER - ROUNDER;
        if nearest > number { nearest - 1.0 } else { nearest }
    } else {
        number.floor()
    }
}
