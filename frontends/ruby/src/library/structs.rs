//! The hot part of `Struct` and `Data`. Members are hidden fields, and the class's hidden field `members` lists them.

use objlens_core::{Args, Result, Value, Visibility, Vm};

use crate::model::*;
use crate::runtime::KEYWORDS;

pub fn install(vm: &mut Vm) {
    Definer::on(vm, "Struct").private("initialize", ANY, initialize);
    let mut data = Definer::on(vm, "Data");
    let singleton = data.singleton_class();
    data.entry(singleton, "new", UNDEFINED, Visibility::Public);
    let mut primitive = Definer::on(vm, "Primitive");
    primitive.singleton("inherited_field", 2..=2, |vm, args| {
        let name = args[1].as_symbol().unwrap_or_default();
        Ok(vm.chain(args[0]).find_map(|link| vm.field(link, name)).unwrap_or_default())
    });
    primitive.singleton("freeze_record", 1..=1, |_, args| Ok(freeze(args[0])));
    primitive.singleton("existing_singleton", 1..=1, |vm, args| Ok(existing_singleton(vm, args[0]).unwrap_or_default()));
    primitive.singleton("member_names", 1..=1, |vm, args| members(vm, args[0]));
    primitive.singleton("member_values", 1..=1, |vm, args| {
        let members = members(vm, args[0])?;
        let values = vm.array(members).iter().map(|name| vm.field(args[0], name.as_symbol().unwrap_or_default()));
        Ok(vm.new_array(values.map(Option::unwrap_or_default).collect()))
    });
    primitive.singleton("populate", 2..=2, |vm, args| populate(vm, args[0], &vm.array(args[1]).to_vec()));
    primitive.singleton("builtin_initialize?", 1..=1, |vm, args| Ok(Value::bool(is_builtin_method(vm, args[0], "initialize"))));
}

fn class_field(vm: &mut Vm, object: Value, name: &str) -> Option<Value> {
    let name = vm.intern(name);
    vm.chain(vm.owner_of(object)).find_map(|link| vm.field(link, name))
}

fn members(vm: &mut Vm, object: Value) -> Result {
    class_field(vm, object, "members").ok_or_else(|| error(vm, "TypeError", "uninitialized struct"))
}

/// Members beyond the values become `nil`.
fn populate(vm: &mut Vm, object: Value, values: &[Value]) -> Result {
    check_frozen(vm, object)?;
    let members = members(vm, object)?;
    if values.len() > vm.array(members).count() {
        return Err(error(vm, "ArgumentError", "struct size differs"));
    }
    for index in 0..vm.array(members).count() {
        let name = vm.array(members)[index].as_symbol().unwrap_or_default();
        vm.set_field(object, name, values.get(index).copied().unwrap_or_default());
    }
    Ok(object)
}

fn initialize(vm: &mut Vm, args: Args) -> Result {
    let by_keyword = match class_field(vm, args.this(), "keyword_init").and_then(Value::non_nil) {
        Some(declared) => truthy(declared) && !args.is_empty(),
        None => args.len() == 1 && args.flags & KEYWORDS != 0,
    };
    if by_keyword {
        let given = vm.new_array(args.to_vec());
        send(vm, primitive(vm), "populate_by_keyword", &[args.this(), given])?;
    } else {
        populate(vm, args.this(), &args)?;
    }
    Ok(Value::NIL)
}
