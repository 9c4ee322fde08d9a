//! `WeakRef`, `FinalizationRegistry` and `gc`.

use objlens_core::Finaliser;

use super::Library;
use super::collections::can_be_held_weakly;
use crate::object::storage::add_quietly;
use crate::prelude::*;
use crate::runtime::event_loop::queues;

/// A new object whose one internal slot holds `value`.
fn with_slot(vm: &mut Vm, args: Args, prototype: &str, slot: Sym, value: Value) -> Result {
    let prototype = prototype_for(vm, args.new_target(), prototype)?;
    let object = create(vm, prototype, Class::Ordinary);
    add_quietly(vm, object, slot, Property { value, attributes: FIXED });
    Ok(object)
}

fn slot_of_this(vm: &mut Vm, args: Args, slot: Sym, method: &str) -> Result {
    vm.field(args.this(), slot).map_or_else(|| incompatible(vm, method, args.this()), Ok)
}

fn check_token(vm: &mut Vm, token: Value) -> Result<()> {
    if can_be_held_weakly(vm, token) {
        Ok(())
    } else {
        type_error(vm, format!("Invalid unregisterToken ('{}')", show(vm, token)))
    }
}

pub fn install(library: &mut Library) {
    library.on("globalThis");
    library.method("gc", 0, |vm, _| vm.collect().map(|()| UNDEFINED));
    library.method("WeakRef", 1, |vm, args| {
        check_new(vm, args.new_target(), "WeakRef")?;
        if !can_be_held_weakly(vm, args.at(0)) {
            return type_error(vm, "WeakRef: invalid target");
        }
        let reference = vm.weak_block(ShapeId::PLAIN, 1, 0)?;
        reference.set_slot(0, args.at(0));
        queues(vm).kept.insert(args.at(0));
        with_slot(vm, args, "WeakRef.prototype", names::WEAK_REF_TARGET, reference)
    });
    library.method("FinalizationRegistry", 1, |vm, args| {
        check_new(vm, args.new_target(), "FinalizationRegistry")?;
        if !is_callable(vm, args.at(0)) {
            return type_error(vm, "FinalizationRegistry: cleanup must be callable");
        }
        with_slot(vm, args, "FinalizationRegistry.prototype", names::CLEANUP_CALLBACK, args.at(0))
    });

    library.on("WeakRef.prototype").method("deref", 0, |vm, args| {
        let target = slot_of_this(vm, args, names::WEAK_REF_TARGET, "WeakRef.prototype.deref")?.slot(0);
        queues(vm).kept.insert(target);
        Ok(target)
    });

    // A registration's action is a block of the held value and, weakly, the token.
    library.on("FinalizationRegistry.prototype");
    library.method("register", 2, |vm, args| {
        slot_of_this(vm, args, names::CLEANUP_CALLBACK, "FinalizationRegistry.prototype.register")?;
        let (target, held, token) = (args.at(0), args.at(1), args.at(2));
        if !can_be_held_weakly(vm, target) {
            return type_error(vm, "FinalizationRegistry.prototype.register: invalid target");
        } else if target == held {
            return type_error(vm, "FinalizationRegistry.prototype.register: target and holdings must not be same");
        } else if token != UNDEFINED {
            check_token(vm, token)?;
        }
        let action = vm.weak_block(realm(vm).shapes.registration, 2, 1)?;
        action.set_slot(0, held);
        action.set_slot(1, token);
        vm.add_finaliser(Finaliser { target, action, holder: args.this(), revives: false });
        Ok(UNDEFINED)
    });
    library.method("unregister", 1, |vm, args| {
        slot_of_this(vm, args, names::CLEANUP_CALLBACK, "FinalizationRegistry.prototype.unregister")?;
        check_token(vm, args.at(0))?;
        let matches = |finaliser: &Finaliser| finaliser.holder == args.this() && finaliser.action.slot(1) == args.at(0);
        let waiting = queues(vm).cleanups.len();
        queues(vm).cleanups.retain(|due| !matches(&due.finaliser));
        let removed = vm.remove_finalisers(|_, finaliser| matches(finaliser)).len();
        Ok(Value::bool(removed > 0 || queues(vm).cleanups.len() < waiting))
    });
}
