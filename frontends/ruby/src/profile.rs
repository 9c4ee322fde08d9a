//! The object-model facts that differ between Ruby versions.

pub struct Profile {
    pub name: &'static str,
    /// The root class is `BasicObject`, and not `Object`.
    pub basic_object: bool,
    /// A meta-metaclass inherits from the superclass's, and is not its own class below `(Class)`.
    pub parallel_tower: bool,
    /// Including a module in a module reaches the classes that included the latter earlier.
    pub late_includes: bool,
    /// The `const_added` hook is called.
    pub const_added: bool,
    /// Setting a module's instance or class variable gives it a singleton class.
    pub variables_make_singleton: bool,
    /// `new` shows in a trace, as a C call around `initialize`.
    pub new_is_traced: bool,
    /// `p` calls `hash`, to guard against recursion.
    pub p_calls_hash: bool,
    pub c_calls_have_binding: bool,
}

const RUBY_2_0: Profile = Profile {
    name: "ruby-2.0",
    basic_object: true,
    parallel_tower: true,
    late_includes: false,
    const_added: false,
    variables_make_singleton: false,
    new_is_traced: true,
    p_calls_hash: true,
    c_calls_have_binding: true,
};

/// The default comes first.
pub static PROFILES: [Profile; 4] = [
    Profile {
        name: "ruby-4.0",
        basic_object: true,
        parallel_tower: true,
        late_includes: true,
        const_added: true,
        variables_make_singleton: true,
        new_is_traced: false,
        p_calls_hash: false,
        c_calls_have_binding: false,
    },
    Profile { name: "ruby-1.8", basic_object: false, parallel_tower: false, p_calls_hash: false, ..RUBY_2_0 },
    Profile { name: "ruby-1.9", p_calls_hash: false, ..RUBY_2_0 },
    RUBY_2_0,
];

pub fn named(name: &str) -> &'static Profile {
    PROFILES.iter().find(|profile| profile.name == name).unwrap_or(&PROFILES[0])
}
