//! OCaml's words for diagrams and explanations.

use objlens_core::code::Code;
use objlens_core::snapshot::{Describe, Part};
use objlens_core::{Kind, Value, Vm};

use crate::library;
use crate::model::{OBJECT_HEADER, OBJECT_TAG};
use crate::state::State;

pub struct Words;

/// How much of a string a diagram shows.
const SHOWN_BYTES: usize = 100;

fn is_object(vm: &Vm, cell: Value) -> bool {
    cell.is(Kind::Block) && cell.tag() == OBJECT_TAG && vm.owner_of(cell).is(Kind::Class)
}

impl Describe for Words {
    fn variables(&self, vm: &Vm, visit: &mut dyn FnMut(&str, Value)) {
        let state = vm.state::<State>();
        let Some(checker) = &state.checker else { return };
        let defined = state.globals.iter().filter_map(|(&var, cell)| {
            let variable = &checker.variables[var];
            Some((variable.name.as_ref()?, cell.slot(0)))
                .filter(|(_, value)| variable.ty.is_some() && *value != Value::HOLE)
        });
        let defined: Vec<_> = defined.collect();
        let latest: rustc_hash::FxHashMap<_, usize> =
            defined.iter().enumerate().map(|(index, (name, _))| (*name, index)).collect();
        for (index, &(name, value)) in defined.iter().enumerate() {
            // A class is shown as its chain of methods, which is the last field of the block that `new` uses.
            let chain = value.try_slot(2).filter(|chain| chain.is(Kind::Class));
            match latest[name] == index {
                true => visit(name, chain.unwrap_or(value)),
                false => visit(&format!("{name} (shadowed)"), chain.unwrap_or(value)),
            }
        }
    }

    fn text(&self, vm: &Vm, value: Value) -> Option<String> {
        if let Ok(bytes) = library::text(vm, value) {
            return Some(library::quoted(&bytes[..bytes.len().min(SHOWN_BYTES)]));
        }
        let boxed = || vm.get::<library::Boxed>(value).map(ToString::to_string);
        let cleared = || value.is_nil().then(|| "empty".to_owned());
        value
            .as_int()
            .map(|n| n.to_string())
            .or_else(|| value.as_float().map(library::float_text))
            .or_else(boxed)
            .or_else(cleared)
    }

    fn type_name(&self, vm: &Vm, cell: Value) -> Option<String> {
        let name = vm.name(vm.owner_of(cell).as_symbol()?);
        Some(if name == "::" { "list" } else { name }.to_owned())
    }

    fn function_name(&self, vm: &Vm, code: &Code) -> String {
        Some(vm.name(code.name)).filter(|name| !name.is_empty()).unwrap_or("fun").to_owned()
    }

    fn amend(&self, vm: &Vm, cell: Value, parts: &mut Vec<Part>) {
        if is_object(vm, cell) {
            parts.drain(..OBJECT_HEADER.len().min(parts.len()));
            for part in parts {
                // `start@` is a captured parameter, and `x@3` a variable that a class type hides.
                part.hidden = part.name.contains('@');
                part.name.truncate(part.name.find(['@', '/']).unwrap_or(part.name.len()));
            }
        }
    }
}
