//! The OCaml front end of objlens.
