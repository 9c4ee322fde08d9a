//! Building classes and their instances, for `lib/camlinternalOO.ml`.

use objlens_core::{ClassKind, Event, Method, Payload, Result, ShapeId, Sym, Value, Visibility, Visit, Vm};

use super::block::duplicate;
use super::{Primitive, UNIT, fresh_id, ill_typed, int, intrinsic, native, text};
use crate::model::{DECLARED_SLOT, HIDDEN_SLOT, IDENTITY_SLOT, OBJECT_HEADER, OBJECT_TAG};

/// A class's slots and methods, as its definition and those it inherits add to them.
struct ClassLayout {
    slots: Vec<Sym>,
    /// The newest link of the chain.
    chain: Value,
    /// Made with the first instance.
    shape: Option<ShapeId>,
}

impl Payload for ClassLayout {
    fn trace(&self, visit: &mut Visit) {
        visit("class", self.chain);
    }
}

pub const PRIMITIVES: &[Primitive] = &[
    intrinsic("objlens_class_layout", 1, |vm, _, _, _| {
        let slots = OBJECT_HEADER.iter().map(|name| vm.unique_symbol(name, HIDDEN_SLOT)).collect();
        Ok(vm.alloc(ShapeId::PLAIN, ClassLayout { slots, chain: Value::NIL, shape: None }))
    }),
    // Slots are found by number, so two may have one name.
    intrinsic("objlens_class_slot", 3, |vm, table, name, captured| {
        let name = String::from_utf8_lossy(text(vm, name)?).into_owned();
        let name = vm.unique_symbol(&name, if int(captured) == 0 { DECLARED_SLOT } else { HIDDEN_SLOT });
        let slots = &mut layout(vm, table)?.slots;
        slots.push(name);
        Ok(Value::int(slots.len() as i64 - 1))
    }),
    intrinsic("objlens_class_link", 2, |vm, table, name, _| {
        let (name, earlier) = (symbol(vm, name)?, layout(vm, table)?.chain);
        let class = vm.new_class(ShapeId::PLAIN, ClassKind::Class, Some(name), earlier);
        layout(vm, table)?.chain = class;
        vm.emit(Event::ClassMade { class });
        Ok(UNIT)
    }),
    native("objlens_class_define", 4, |vm, args| {
        let (class, name) = (chain(vm, args[0])?, symbol(vm, args[1])?);
        let visibility = if int(args[3]) == 0 { Visibility::Public } else { Visibility::Private };
        vm.define_method(class, name, Method { visibility, ..Method::new(name, args[2], vm.place()) });
        Ok(UNIT)
    }),
    intrinsic("objlens_class_find", 2, |vm, table, name, _| {
        let (class, name) = (chain(vm, table)?, symbol(vm, name)?);
        vm.find_method(class, name).map(|(_, method)| method.body).ok_or_else(|| ill_typed(vm))
    }),
    intrinsic("objlens_class_chain", 1, |vm, table, _, _| chain(vm, table)),
    intrinsic("objlens_class_instance", 1, instance),
    intrinsic("objlens_object_id", 1, |vm, object, _, _| object.try_slot(IDENTITY_SLOT).ok_or_else(|| ill_typed(vm))),
    intrinsic("objlens_object_copy", 1, |vm, object, _, _| {
        let copy = duplicate(vm, object);
        if copy.try_set_slot(IDENTITY_SLOT, fresh_id(vm)) { Ok(copy) } else { Err(ill_typed(vm)) }
    }),
];

fn layout(vm: &mut Vm, table: Value) -> Result<&mut ClassLayout> {
    if vm.get::<ClassLayout>(table).is_none() {
        return Err(ill_typed(vm));
    }
    Ok(vm.get_mut(table).expect("this was just checked"))
}

fn chain(vm: &mut Vm, table: Value) -> Result {
    layout(vm, table)?.chain.non_nil().ok_or_else(|| ill_typed(vm))
}

fn symbol(vm: &mut Vm, name: Value) -> Result<Sym> {
    let name = String::from_utf8_lossy(text(vm, name)?).into_owned();
    Ok(crate::state::selector(vm, &name))
}

fn instance(vm: &mut Vm, table: Value, _: Value, _: Value) -> Result {
    let own = layout(vm, table)?;
    let (class, size) = (own.chain, own.slots.len());
    let shape = match own.shape {
        Some(shape) => shape,
        None => {
            let slots = own.slots.clone();
            let shape = vm.layout(class, &slots);
            *layout(vm, table)?.shape.insert(shape)
        }
    };
    let object = vm.filled_block(shape, size, UNIT)?;
    object.set_tag(OBJECT_TAG);
    object.set_slot(0, class);
    object.set_slot(IDENTITY_SLOT, fresh_id(vm));
    Ok(object)
}
