//! The profiles: the object-model facts in which versions of Squeak differ.

pub struct Profile {
    pub name: &'static str,
    /// Past this, an integer's class is `LargePositiveInteger`.
    pub largest_small_integer: i64,
    /// An ordinary Float is an immediate, so it has no identity and cannot `become:`.
    pub immediate_floats: bool,
    /// A reshape forwards old instances to new ones, and does not swap them.
    pub migrates_by_forwarding: bool,
    /// `instVarAt:` past the end says `instVarAt: failed`, and does not go on to the indexed slots' error.
    pub slot_errors_name_the_primitive: bool,
}

impl Profile {
    pub fn is_small_integer(&self, n: i64) -> bool {
        (-1 - self.largest_small_integer..=self.largest_small_integer).contains(&n)
    }
}

pub const PROFILES: [Profile; 2] = [
    Profile {
        name: "squeak-4.3",
        largest_small_integer: (1 << 30) - 1,
        immediate_floats: false,
        migrates_by_forwarding: false,
        slot_errors_name_the_primitive: false,
    },
    Profile {
        name: "squeak-6",
        largest_small_integer: (1 << 60) - 1,
        immediate_floats: true,
        migrates_by_forwarding: true,
        slot_errors_name_the_primitive: true,
    },
];

pub fn named(name: &str) -> &'static Profile {
    PROFILES.iter().find(|profile| profile.name == name).unwrap_or(&PROFILES[0])
}
