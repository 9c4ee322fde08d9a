//! The Smalltalk front end of objlens.
