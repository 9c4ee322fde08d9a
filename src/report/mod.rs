//! Runs a corpus to find out everything that its report shows.

mod folder;

pub use folder::{MANIFEST, publish};
