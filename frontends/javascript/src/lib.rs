//! The JavaScript front end of objlens.
