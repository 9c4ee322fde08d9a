//! The Smalltalk front end.

pub mod ast;
pub mod parse;
