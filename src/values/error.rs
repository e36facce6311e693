//! The library's one error type.

use std::fmt;

/// Something that went wrong. Printing it says what, and how to fix it.
///
/// ```
/// use graphwin::*;
///
/// let error = Image::open(Point::new(0, 0), "no-such-cat.png").unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::File);
/// assert!(error.to_string().contains("no-such-cat.png"));
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    /// The player closed a window, so a program that ends of this has done nothing wrong.
    pub(crate) is_players_doing: bool,
}

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The window was closed.
    Closed,
    /// There is no display, it was lost, or a system library is missing.
    Display,
    /// A file or an image could not be read or written.
    File,
    /// A value, such as a colour's name or a window's size, is not allowed.
    Invalid,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Error {
        Error { kind, message: message.into(), is_players_doing: false }
    }

    pub(crate) fn closed(message: impl Into<String>, is_players_doing: bool) -> Error {
        Error { is_players_doing, ..Error::new(ErrorKind::Closed, message) }
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Error {
        Error::new(ErrorKind::Invalid, message)
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}

// `unwrap` and a failed `main` print the Debug form, so it is the plain message too.
impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl std::error::Error for Error {}

/// For the program's own mistakes: `unwrap`, with the bare message, at the caller's line.
pub(crate) trait OrPanic<T> {
    #[track_caller]
    fn or_panic(self) -> T;
}

impl<T> OrPanic<T> for Result<T, Error> {
    fn or_panic(self) -> T {
        match self {
            Ok(value) => value,
            Err(error) => panic!("{error}"),
        }
    }
}
