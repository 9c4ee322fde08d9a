//! The core library: natives here, and in `lib/core` the methods that are written in Ruby.

mod basic_object;
pub mod exception;
mod kernel;
mod method;
mod module;
mod module_constants;
mod module_methods;
mod object_space;
mod refinement;
mod require;

use objlens_core::Vm;

use crate::loader::File;

macro_rules! files {
    ($($name:literal)*) => {
        &[$((concat!("core/", $name, ".rb"), include_str!(concat!("../../lib/core/", $name, ".rb")))),*]
    };
}

/// A class comes after its superclass, and after the module that it is nested in.
pub const FILES: &[File] = files!(
    "kernel" "exception" "method" "object_space" "comparable" "collections" "enumerable" "enumerator" "lazy" "array"
    "hash" "range" "set" "numeric" "integer" "float" "rational" "random" "string" "regexp" "time" "io" "file"
);

pub fn install(vm: &mut Vm) {
    basic_object::install(vm);
    kernel::install(vm);
    module::install(vm);
    module_methods::install(vm);
    module_constants::install(vm);
    refinement::install(vm);
    method::install(vm);
    exception::install(vm);
    object_space::install(vm);
    require::install(vm);
}
