//! The one grammar of scripts: text is parsed into a tree, and a recording is written as text.

mod ast;
mod checks;
mod commands;
mod lexer;
mod parser;
mod procedures;
#[cfg(test)]
mod tests;
mod writer;

pub(crate) use ast::*;
#[cfg(feature = "command")]
pub use ast::{Crate, Row};
pub(crate) use parser::parse;
