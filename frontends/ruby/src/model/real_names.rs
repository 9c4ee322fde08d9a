//! The methods and constants that Ruby has and objlens lacks. Each gets an entry that ends the run when it is used, so
//! that it never passes for the program's own mistake. A module gets its entries when a search first fails in it, or
//! when it is first listed.

use objlens_core::{Args, ClassKind, Method, Native, Result, Sym, Value, Visibility, Vm};

use super::*;

const REAL_NAMES: &str = include_str!("../../lib/real_names.txt");

/// Completes every link from `start` up, and says whether any needed it.
pub fn complete_chain(vm: &mut Vm, start: Value) -> bool {
    let incomplete: Vec<Value> = vm.chain(start).filter(|&link| record(vm, link).incomplete).collect();
    incomplete.iter().rev().fold(false, |any, &link| complete(vm, link) | any)
}

/// Adds the entries that `link` lacks, and says whether it was incomplete.
pub fn complete(vm: &mut Vm, link: Value) -> bool {
    if !std::mem::take(&mut record_mut(vm, link).incomplete) {
        return false;
    }
    let module = module_of(vm, link);
    let is_meta = is_singleton(vm, module);
    let path = module_name(vm, if is_meta { vm.class(module).attached } else { module });
    let columns = REAL_NAMES.lines().find_map(|line| line.strip_prefix(&*path)?.strip_prefix('\t'));
    let mut columns = columns.unwrap_or("").split('\t');
    let [public, private, singleton, constants] = std::array::from_fn(|_| columns.next().unwrap_or(""));
    if is_meta {
        add_methods(vm, module, &format!("{path}."), singleton, Visibility::Public);
        return true;
    }
    add_methods(vm, module, &format!("{path}#"), public, Visibility::Public);
    add_methods(vm, module, &format!("{path}#"), private, Visibility::Private);
    let has_basic_object = state(vm).profile.basic_object;
    for name in constants.split_whitespace().filter(|&name| has_basic_object || name != "BasicObject") {
        let (name, lacking) = (vm.intern(name), Constant::new(Value::NIL, Source::Lacking, None));
        record_mut(vm, module).constants.entry(name).or_insert(lacking);
    }
    true
}

fn add_methods(vm: &mut Vm, module: Value, prefix: &str, names: &str, visibility: Visibility) {
    let table = mixins::origin(vm, module);
    for spelling in names.split_whitespace() {
        let name = vm.intern(spelling);
        let will_do = |method: Method| is_library_method(&method) && method.visibility == visibility;
        if !vm.find_method(table, name).is_some_and(|(link, method)| link == table || will_do(method)) {
            let label = symbol(vm, &format!("{prefix}{spelling}"));
            let body = vm.native(Native::new(name, ANY, refuse).with_data(label));
            vm.methods_mut(table).insert(name, Method { visibility, ..Method::new(name, body, None) });
        }
    }
}

fn refuse(vm: &mut Vm, args: Args) -> Result {
    let label = vm.native_data(args).as_symbol().unwrap_or_default();
    Err(vm.unsupported(format!("the method {}", vm.name(label))))
}

/// Stands in for a class that objlens lacks and the program reopens, as one with its own `Queue` does unawares.
pub fn make_shell(vm: &mut Vm, owner: Value, name: Sym, kind: ClassKind) -> Value {
    let shell = if kind == ClassKind::Class { new_class(vm, classes(vm).object) } else { new_module(vm) };
    let path = match qualified(vm, owner, name) {
        path if ["Queue", "SizedQueue", "Mutex", "ConditionVariable"].contains(&&*path) => format!("Thread::{path}"),
        path => path,
    };
    vm.class_mut(shell).name = Some(vm.intern(&path));
    let singleton = ensure_singleton(vm, shell);
    record_mut(vm, singleton).incomplete = true;
    let made = record_mut(vm, shell);
    (made.permanent_name, made.incomplete) = (true, true);
    record_mut(vm, owner).constants.insert(name, Constant::new(shell, Source::Set, None));
    shell
}
