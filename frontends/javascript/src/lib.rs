//! The JavaScript front end of objlens.

pub mod ast;
pub mod parse;
mod regex;
pub mod scope;
