//! The Ruby front end of objlens.
