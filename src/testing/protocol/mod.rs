//! Plain data about a program's windows.

pub(super) mod shape;
