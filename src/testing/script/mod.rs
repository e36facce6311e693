//! The one grammar of scripts: text is parsed into a tree, and a recording is written as text.

mod ast;
mod checks;
mod commands;
mod lexer;
mod parser;
mod procedures;
#[cfg(feature = "command")]
mod public_copy;
#[cfg(test)]
mod tests;
mod writer;

pub(crate) use ast::*;
#[cfg(feature = "command")]
pub use ast::{Crate, Row};
pub(crate) use parser::parse;
#[cfg(feature = "command")]
pub(crate) use public_copy::without_hidden_tests;
