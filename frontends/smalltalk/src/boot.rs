//! Builds the library's classes from a scan of its lines. No method is parsed until it is needed.

use objlens_core::{BuiltinShapes, ClassKind, Method, ShapeId, Source, Sym, Value, Vm};
use rustc_hash::FxHashMap;

use crate::library::{behavior, hashed};
use crate::model::{self, slot};
use crate::system::{KNOWN_NAMES, Known, System, Visible, system, system_mut};
use crate::{profile, text};

macro_rules! files {
    ($($name:literal),*) => { [$((concat!("smalltalk/", $name), include_str!(concat!("../lib/", $name)))),*] };
}

/// A class comes after its superclass.
pub const FILES: [(&str, &str); 17] = files!(
    "object.st",
    "behavior.st",
    "class_builder.st",
    "method.st",
    "exception.st",
    "number.st",
    "integer.st",
    "point.st",
    "collection.st",
    "sequence.st",
    "ordered.st",
    "hashed.st",
    "weak.st",
    "string.st",
    "stream.st",
    "system.st",
    "sunit.st"
);

/// A method in a library file: `Class >> pattern [ body ]`.
pub struct LibraryMethod {
    file: &'static str,
    line: i32,
    /// The file from the pattern on.
    rest: &'static str,
}

impl LibraryMethod {
    /// The name in `<primitive: 'name'>`, which is the first thing in the body if it is there at all.
    pub fn primitive(&self) -> Option<&'static str> {
        let body = self.rest[self.rest.find('[')? + 1..].trim_start();
        Some(body.strip_prefix("<primitive: '")?.split_once('\'')?.0)
    }

    pub fn source(&self) -> Source {
        let (pattern, rest) = self.rest.split_once(" [").expect("a method has a body");
        let end = if rest.starts_with('\n') { rest.find("\n]") } else { rest.find(" ]\n") };
        Source::builtin(self.file, [pattern, &rest[..end.expect("a method is closed")]].concat()).starting_at(self.line)
    }
}

/// One line of the form `Class { #name : #Bag, #instVars : ['contents'], … }`.
struct Definition {
    /// Each key with the text of its value.
    entries: Vec<(&'static str, &'static str)>,
    class: Value,
}

impl Definition {
    fn read(line: &'static str) -> Definition {
        let mut entries = Vec::with_capacity(6);
        let mut pieces = line.split(':');
        let mut key = pieces.next().unwrap_or("");
        for piece in pieces {
            let (value, next) = piece.rsplit_once(',').unwrap_or((piece, ""));
            entries.push((std::mem::replace(&mut key, next).trim_matches([' ', '#']), value));
        }
        Definition { entries, class: Value::NIL }
    }

    fn words(&self, key: &str) -> impl Iterator<Item = &'static str> + use<> {
        let value = self.entries.iter().find(|entry| entry.0 == key).map_or("", |entry| entry.1);
        value.split(|c: char| !c.is_ascii_alphanumeric() && c != '-').filter(|word| !word.is_empty())
    }

    fn word(&self, key: &str) -> &'static str {
        self.words(key).next().unwrap_or("")
    }
}

pub fn boot(vm: &mut Vm) {
    let (mut definitions, mut classes, mut library) = (Vec::new(), FxHashMap::default(), Vec::with_capacity(2048));
    for (file, text) in FILES {
        let mut rest = text;
        for (number, line) in (1..).zip(text.split_inclusive('\n')) {
            if let Some(line) = line.strip_prefix("Class { #") {
                definitions.push(define(vm, line, &mut classes));
            } else if line.starts_with(|c: char| c.is_ascii_uppercase())
                && let Some((holder, pattern)) = line.split_once('>').filter(|(_, rest)| rest.starts_with("> "))
            {
                let (holder, pattern) = (holder.trim_end(), &pattern[2..]);
                let class =
                    holder.strip_suffix(" class").map_or_else(|| classes[holder], |name| vm.owner_of(classes[name]));
                let (selector, index) = (selector(vm, pattern), Value::int(library.len() as i64));
                vm.methods_mut(class).insert(selector, Method::new(selector, index, None));
                library.push(LibraryMethod { file, line: number, rest: &rest[line.len() - pattern.len()..] });
            }
            rest = &rest[line.len()..];
        }
    }
    vm.set_state(System {
        profile: profile::named(vm.profile()),
        visible: Visible::default(),
        known: KNOWN_NAMES.iter().map(|name| (classes[name], ShapeId::PLAIN)).collect(),
        globals: Value::NIL,
        undeclared: Value::NIL,
        workspace: Default::default(),
        reported: Default::default(),
        library,
        astral: Vec::new(),
    });
    lay_out(vm, &definitions);
    fill_in(vm, &definitions);
}

fn selector(vm: &mut Vm, pattern: &str) -> Sym {
    let mut words = pattern.split(' ').take_while(|word| !word.starts_with('['));
    match (words.next().unwrap_or(""), words.nth(1)) {
        (only, None) => vm.intern(only),
        (first, Some(second)) => {
            vm.intern(&[first, second].into_iter().chain(words.skip(1).step_by(2)).collect::<String>())
        }
    }
}

/// Makes a class and its metaclass, and links them into their chains.
fn define(vm: &mut Vm, line: &'static str, classes: &mut FxHashMap<&'static str, Value>) -> Definition {
    let definition = Definition::read(line);
    let (name, superclass) = (
        definition.word("name"),
        Some(definition.word("superclass")).filter(|&name| name != "nil").map(|name| classes[name]),
    );
    let metaclass =
        vm.new_class(ShapeId::PLAIN, ClassKind::Metaclass, None, superclass.map_or(Value::NIL, |it| vm.owner_of(it)));
    let (shape, symbol) = (vm.root_shape(metaclass), vm.intern(name));
    let class = vm.new_class(shape, ClassKind::Class, Some(symbol), superclass.unwrap_or_default());
    vm.class_mut(metaclass).attached = class;
    classes.insert(name, class);
    Definition { class, ..definition }
}

/// Gives every class its instances' layout. That closes the loop: classes and metaclasses are instances too.
fn lay_out(vm: &mut Vm, definitions: &[Definition]) {
    let root = vm.owner_of(definitions[0].class);
    vm.class_mut(root).superclass = system(vm).class(Known::Class);
    let mut slots: FxHashMap<Value, Vec<Sym>> = FxHashMap::default();
    for definition @ &Definition { class, .. } in definitions {
        let mut names = slots.get(&vm.class(class).superclass).cloned().unwrap_or_default();
        names.extend(definition.words("instVars").map(|name| vm.intern(name)));
        behavior::lay_out(vm, class, definition.word("type"), &names);
        slots.insert(class, names);
    }
    let known = system(vm).known.iter().map(|&(class, _)| (class, instance_shape(vm, class))).collect();
    system_mut(vm).known = known;
    let class_slots = &slots[&system(vm).class(Known::Class)];
    for &Definition { class, .. } in definitions {
        let metaclass = vm.owner_of(class);
        behavior::lay_out(vm, metaclass, "", class_slots);
        vm.set_shape(class, instance_shape(vm, metaclass));
        vm.set_shape(metaclass, system(vm).shape(Known::Metaclass));
    }
    let shape = |known| system(vm).shape(known);
    vm.set_builtin_shapes(BuiltinShapes {
        int: shape(Known::SmallInteger),
        float: shape(Known::Float),
        big_int: shape(Known::LargePositiveInteger),
        nil: shape(Known::UndefinedObject),
        undefined: shape(Known::UndefinedObject),
        truth: shape(Known::True),
        falsehood: shape(Known::False),
        symbol: shape(Known::ByteSymbol),
        character: shape(Known::Character),
        string: shape(Known::ByteString),
        array: shape(Known::Array),
        closure: shape(Known::BlockClosure),
        native: shape(Known::BlockClosure),
    });
}

fn instance_shape(vm: &Vm, class: Value) -> ShapeId {
    model::layout(vm, class).expect("the class is laid out").shape
}

/// Fills in the slots of the classes, and the global variables.
fn fill_in(vm: &mut Vm, definitions: &[Definition]) {
    let (globals, undeclared) =
        (hashed::dictionary(vm, Known::SystemDictionary, 256), hashed::dictionary(vm, Known::Dictionary, 6));
    (system_mut(vm).globals, system_mut(vm).undeclared) = (globals, undeclared);
    let mut children: FxHashMap<Value, Vec<Value>> = FxHashMap::default();
    for &Definition { class, .. } in definitions {
        children.entry(vm.class(class).superclass).or_default().push(class);
    }
    for definition @ &Definition { class, .. } in definitions {
        let (name, category) = (vm.intern(definition.word("name")), vm.intern(definition.word("category")));
        let variables: Vec<Value> = definition.words("instVars").map(|name| text::string(vm, name)).collect();
        let subclasses = children.remove(&class).unwrap_or_default();
        for (index, elements) in [(slot::SUBCLASSES, subclasses), (slot::INSTANCE_VARIABLES, variables)] {
            let array = if elements.is_empty() { Value::NIL } else { model::array(vm, &elements) };
            vm.store_field(class, index, array);
        }
        vm.store_field(class, slot::CATEGORY, Value::symbol(category));
        vm.store_field(class, slot::NAME, Value::symbol(name));
        vm.store_field(vm.owner_of(class), slot::THIS_CLASS, class);
        for behavior in [class, vm.owner_of(class)] {
            vm.store_field(behavior, slot::SUPERCLASS, vm.class(behavior).superclass);
        }
        if definition.words("classVars").next().is_some() {
            let pool = hashed::dictionary(vm, Known::Dictionary, 6);
            vm.store_field(class, slot::CLASS_POOL, pool);
            for variable in definition.words("classVars") {
                let variable = vm.intern(variable);
                hashed::bind(vm, pool, variable, Value::NIL);
            }
        }
        hashed::bind(vm, globals, name, class);
    }
    let (buffer, zero) = (text::string(vm, ""), Value::int(0));
    let transcript = model::instance(vm, Known::TranscriptStream, &[buffer, zero, zero, zero]);
    for (name, value) in [("Smalltalk", globals), ("Undeclared", undeclared), ("Transcript", transcript)] {
        let name = vm.intern(name);
        hashed::bind(vm, globals, name, value);
    }
}

#[cfg(test)]
mod tests {
    use objlens_core::{Options, Transcript};
    use rustc_hash::FxHashSet;

    use super::*;
    use crate::{Smalltalk, compile, parse};

    #[test]
    fn the_library_is_tonel() {
        for (name, text) in FILES {
            assert_eq!(parse::file(text, 100).err(), None, "{name}");
        }
    }

    #[test]
    fn every_method_compiles_and_sends_only_what_some_class_has() {
        let output = Transcript::default();
        let mut vm = Vm::new(&Smalltalk, Box::new(output.clone()), Options::default()).unwrap();
        let (mut defined, mut count) = (FxHashSet::default(), 0);
        for class in vm.cells(|cell| cell.is(objlens_core::Kind::Class)) {
            for selector in vm.methods(class).keys().copied().collect::<Vec<_>>() {
                let function = compile::function_of(&mut vm, class, selector).unwrap();
                let closure = compile::closure_of(&mut vm, function).unwrap();
                let code = closure.as_closure().unwrap().code();
                assert_eq!(code.name, selector);
                assert_eq!(
                    closure != function,
                    vm.source(code.source).text.contains("<primitive:"),
                    "{}",
                    vm.name(selector)
                );
                defined.insert(selector);
                count += 1;
            }
        }
        assert_eq!(count, system(&vm).library.len(), "a method is defined twice");
        assert_eq!(output.text(objlens_core::Stream::Err), "", "a variable is undeclared");
        let sites = vm.all_code().iter().flat_map(|code| code.instructions().filter_map(|(_, instr)| instr.site()));
        let sends = sites.filter(|site| site.kind == objlens_core::code::SiteKind::Send);
        let missing: Vec<&str> =
            sends.filter(|site| !defined.contains(&site.name)).map(|site| vm.name(site.name)).collect();
        assert_eq!(missing, [""; 0]);
    }
}
