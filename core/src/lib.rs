//! The runtime that objlens's languages share.

pub mod source;
pub mod syntax;
