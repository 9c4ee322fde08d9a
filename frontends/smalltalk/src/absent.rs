//! What Squeak has and this library lacks. Needing it ends the run, so that it never passes for the program's own error.

use objlens_core::{Result, Sym, Value, Vm};

use crate::model;

const ABSENT: &str = include_str!("../lib/absent.txt");

fn is_listed(heading: &str, word: &str) -> bool {
    let Some((_, section)) = ABSENT.split_once(&format!("\n{heading}\n")) else { return false };
    section.lines().take_while(|line| line.starts_with('\t')).flat_map(str::split_whitespace).any(|each| each == word)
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
