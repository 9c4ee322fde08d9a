//! The profiles. JavaScript has one, since the facts of its object model are the same in every engine in use.

pub struct Profile {
    pub name: &'static str,
    /// `process.version`.
    pub version: &'static str,
    /// About the depth at which Node's default stack overflows.
    pub max_depth: usize,
}

pub const PROFILES: [Profile; 1] = [Profile { name: "node-24", version: "v24.0.0", max_depth: 12_000 }];
