//! OCaml's object model.
//!
//! - **Layout.** A value is an unboxed integer or a pointer to a block with a tag. An object is a block too: its class,
//!   its identity, and one slot for each instance variable and for each class parameter that a method mentions. It
//!   never gains or loses a slot.
//! - **Lookup.** The type checker has proved that the method exists. Each class has a chain of its own, with a link
//!   for every `inherit` in the order written, so the latest definition is met first.
//! - **Closures** copy the variables that they mention, and keep nothing else of their scope alive.
//! - **Finalisers** run after a collection, the newest first, and never at exit. One gets its value, and may keep it.

use objlens_core::code::Site;
use objlens_core::{Event, Finaliser, Kind, Query, Resolved, Result, Target, Value, Vm};

use crate::ir::Layout;
use crate::state::State;

pub const OBJECT_TAG: u8 = 248;

/// The slots that every object starts with. An exception's constructor has its name, and its identity at the same place.
pub const OBJECT_HEADER: [&str; 2] = ["class", "id"];
pub const IDENTITY_SLOT: usize = 1;

/// The sorts of symbol that name an object's slots: those that the program declared, and those that it cannot see.
pub const DECLARED_SLOT: u8 = 1;
pub const HIDDEN_SLOT: u8 = 2;

pub fn resolve(vm: &mut Vm, site: Site, query: Query) -> Result<Resolved> {
    let class = vm.owner_of(query.receiver);
    let method = class.is(Kind::Class).then(|| vm.lookup(class, site.name)).flatten();
    method.map(|(_, method)| Target::Call(method.body).cached()).ok_or_else(|| crate::library::ill_typed(vm))
}

/// `Gc.finalise`, which `revives` the value for its action, or `Gc.finalise_last`, which does not.
pub fn finalise(vm: &mut Vm, action: Value, target: Value, revives: bool) -> Result<()> {
    // The compiler may unbox or copy a float or a lazy value, so neither has an identity to watch.
    let is_lazy = target.is(Kind::Block) && matches!(target.tag(), Layout::LAZY_TAG | Layout::FORWARD_TAG);
    if !target.is_cell() || target.is(Kind::Float) || is_lazy {
        return Err(crate::library::invalid_argument(vm, "Gc.finalise"));
    }
    vm.add_finaliser(Finaliser { target, action, holder: Value::NIL, revives });
    Ok(())
}

/// Runs the finalisers that are due. One does not interrupt another, unless that has called `Gc.finalise_release`.
pub fn run_finalisers(vm: &mut Vm) -> Result<()> {
    let mut due = vm.take_due_finalisers();
    due.reverse();
    due.sort_by_key(|due| !due.finaliser.revives);
    let collector = &mut vm.state_mut::<State>().collector;
    collector.waiting.extend(due);
    if collector.finalising {
        return Ok(());
    }
    while let Some(due) = vm.state_mut::<State>().collector.waiting.pop_front() {
        let Finaliser { target, action, revives, .. } = due.finaliser;
        vm.emit(Event::FinaliserRun { serial: due.serial, action });
        vm.state_mut::<State>().collector.finalising = true;
        let outcome = vm.call(action, Value::NIL, &[if revives { target } else { Value::int(0) }]);
        vm.state_mut::<State>().collector.finalising = false;
        outcome?;
    }
    Ok(())
}
