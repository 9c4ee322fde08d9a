//! The runtime that objlens's languages share.

pub mod snapshot;
pub mod source;
pub mod syntax;
