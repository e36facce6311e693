//! The grammar of scripts: a list of moves and checks in plain text.

pub mod ast;
mod builder;
mod lexer;
pub mod parser;
