//! A picture of the heap at one moment, as a petgraph graph of plain data.
//!
//! A snapshot holds no reference into the heap, so it keeps nothing alive and outlives its run.

mod describe;
mod graph;

pub use describe::{Describe, KEPT_FOR_THE_TURN, Part, Plain, SiteRole};
pub use graph::{Edge, EdgeKind, Field, Id, Node, NodeKind, Place, Snapshot};
