//! Ruby's words for diagrams and explanations.

use objlens_core::code::{Code, Site};
use objlens_core::snapshot::{Describe, Part, SiteRole};
use objlens_core::{Kind, Value, Vm};

use crate::library;
use crate::model::*;
use crate::runtime::{self, site};

pub struct Words;

impl Describe for Words {
    fn variables(&self, vm: &Vm, visit: &mut dyn FnMut(&str, Value)) {
        runtime::program::variables(vm).into_iter().for_each(|(name, value)| visit(vm.name(name), value));
        own_constants(vm, classes(vm).object).for_each(|(name, value)| visit(name, value));
    }

    fn text(&self, vm: &Vm, value: Value) -> Option<String> {
        if let Some(name) = value.as_symbol() {
            return Some(library::symbol::inspect(vm.name(name)));
        }
        if let Some(float) = value.as_float() {
            return Some(library::numerals::float_text(float));
        }
        match value.kind() {
            None => Some(format!("{value:?}")),
            Some(Kind::BigInt) => Some(vm.big(value).to_string()),
            Some(Kind::Str) => Some(library::string::quoted(&vm.bytes(value)[..vm.bytes(value).len().min(400)])),
            _ => None,
        }
    }

    fn name(&self, vm: &Vm, cell: Value) -> Option<String> {
        (cell == main(vm)).then(|| "main".to_owned())
    }

    fn function_name(&self, vm: &Vm, code: &Code) -> String {
        if code.lexical { "block" } else { vm.name(code.name) }.to_owned()
    }

    fn amend(&self, vm: &Vm, cell: Value, parts: &mut Vec<Part>) {
        if is_module(vm, cell) && !is_stand_in(vm, cell) {
            parts.retain(|part| part.name.starts_with('@'));
            if cell != classes(vm).object {
                parts.extend(own_constants(vm, cell).map(|(name, value)| Part::new(name, value)));
            }
            parts.extend(record(vm, cell).variables.iter().map(|(&name, &value)| Part::new(vm.name(name), value)));
        }
    }

    fn is_library(&self, vm: &Vm, cell: Value) -> bool {
        is_module(vm, cell) && record(vm, cell).builtin
    }

    fn site_role(&self, site: Site) -> SiteRole {
        if site.flags & site::SUPER != 0 { SiteRole::Super } else { SiteRole::Plain }
    }
}

/// The constants that the program itself has set in `module`.
fn own_constants(vm: &Vm, module: Value) -> impl Iterator<Item = (&str, Value)> {
    let constants = record(vm, module).constants.iter().filter(|(_, constant)| constant.defined_at.is_some());
    constants.map(|(&name, constant)| (vm.name(name), constant.value))
}
