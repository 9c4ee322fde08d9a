//! What Squeak has and this library lacks. Needing it ends the run, so that it never passes for the program's own error.

use std::sync::LazyLock;

use objlens_core::{Result, Sym, Value, Vm};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::model;

/// The names under each heading of the list.
static ABSENT: LazyLock<FxHashMap<&str, FxHashSet<&str>>> = LazyLock::new(|| {
    let (mut sections, mut heading) = (FxHashMap::<_, FxHashSet<_>>::default(), "");
    for line in include_str!("../lib/absent.txt").lines() {
        match line.strip_prefix('\t') {
            Some(names) => sections.entry(heading).or_default().extend(names.split(' ')),
            None => heading = line,
        }
    }
    sections
});

fn is_listed(heading: &str, name: &str) -> bool {
    ABSENT.get(heading).is_some_and(|names| names.contains(name))
}

/// Checks a selector that `class` itself has no method for.
pub fn check_method(vm: &Vm, class: Value, selector: Sym) -> Result<()> {
    if class.serial() > vm.boot_serial() {
        return Ok(());
    }
    let (class, selector) = (model::name_of(vm, class), vm.name(selector));
    if is_listed(&class, selector) { Err(vm.unsupported(format!("the method {class}>>{selector}"))) } else { Ok(()) }
}

/// Checks a name that has no binding.
pub fn check_global(vm: &Vm, name: Sym) -> Result<()> {
    let name = vm.name(name);
    if is_listed("globals", name) { Err(vm.unsupported(format!("Squeak's {name}"))) } else { Ok(()) }
}
