//! Plain data about a program's windows.

pub(super) mod caveat;
pub(super) mod shape;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Ending {
    Exited,
    /// With what went wrong, in words that follow "the program".
    Failed(String),
}
