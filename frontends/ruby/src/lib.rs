//! The Ruby front end.

pub mod ast;
pub mod parse;
