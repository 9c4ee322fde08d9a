//! What names stand for, and how they are looked up.

use std::rc::Rc;

use indexmap::IndexMap;
use rpds::{List, RedBlackTreeMap};
use rustc_hash::FxBuildHasher;

use super::class::Class;
use super::library::Deferred;
use super::module::Functor;
use super::object::{Ancestor, Receiver};
use super::signature::ModuleType;
use super::{Checker, Result};
use crate::ast::{Name, Path, Qualifier};
use crate::ir::matching::Family;
use crate::ir::{Layout, Var};
use crate::types::{Con, Ty};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Space {
    Value,
    Type,
    Constructor,
    Field,
    Module,
    ModuleType,
    Class,
    ClassType,
}

impl Space {
    /// What OCaml calls a definition, as opposed to a use.
    pub(super) fn definition_noun(self) -> &'static str {
        match self {
            Space::Type => "type",
            Space::Constructor => "extension constructor",
            other => other.noun(),
        }
    }

    pub(super) fn noun(self) -> &'static str {
        match self {
            Space::Value => "value",
            Space::Type => "type constructor",
            Space::Constructor => "constructor",
            Space::Field => "record field",
            Space::Module => "module",
            Space::ModuleType => "module type",
            Space::Class => "class",
            Space::ClassType => "class type",
        }
    }
}

#[derive(Clone)]
pub enum Entry {
    Value(Value),
    Type(Con),
    Constructor(Rc<Constructor>),
    /// Every record with a field of this name, the latest first.
    Field(List<Rc<Record>>),
    Module(Module),
    ModuleType(Rc<ModuleType>),
    Class(Rc<Class>),
    /// A part of the library that has not been read yet.
    Deferred(Rc<Deferred>),
}

#[derive(Clone)]
pub struct Value {
    pub ty: Ty,
    /// Whether `ty` has generic variables.
    pub polymorphic: bool,
    pub access: Access,
}

#[derive(Clone)]
pub enum Access {
    Var(Var),
    Primitive(Name, usize),
    /// An instance variable, whose index in `this` is known once the class is built.
    Slot {
        this: Var,
        index: Var,
        mutable: bool,
    },
    This(Rc<Receiver>),
    Ancestor(Rc<Ancestor>),
    /// In scope, but not to be used before the object exists. The text says what it is.
    Premature(&'static str),
}

#[derive(Clone)]
pub struct Constructor {
    pub name: Name,
    pub arguments: Vec<Ty>,
    pub result: Ty,
    pub owner: Con,
    pub form: Form,
    /// The record that is its argument, and shares its block.
    pub inline: Option<Rc<Record>>,
}

#[derive(Clone)]
pub enum Form {
    Constant(usize, Family),
    Block(Rc<Layout>, Family),
    Unboxed,
    /// An exception or the like, which is told by the value in `slot`.
    Extension {
        slot: Var,
        layout: Rc<Layout>,
    },
}

pub struct Record {
    pub owner: Con,
    pub result: Ty,
    pub fields: Vec<RecordField>,
    /// None if the record is unboxed.
    pub layout: Option<Rc<Layout>>,
    /// The index of the first field: 1 in an exception.
    pub offset: usize,
    /// It is the argument of a constructor, and no value of its own.
    pub inline: bool,
}

pub struct RecordField {
    pub name: Name,
    pub mutable: bool,
    pub ty: Ty,
}

impl Record {
    pub(super) fn position(&self, name: &str) -> Option<usize> {
        self.fields.iter().position(|field| &*field.name == name)
    }
}

#[derive(Clone)]
pub enum Representation {
    Variant(Rc<[Rc<Constructor>]>),
    Record(Rc<Record>),
    Extensible,
    /// `(module S with type t = …)`, whose arguments are the named types.
    Package(Rc<ModuleType>, Vec<Path>),
}

#[derive(Clone)]
pub struct Module {
    /// Equal for two names of one module.
    pub id: u32,
    pub contents: Contents,
}

#[derive(Clone)]
pub enum Contents {
    Structure(Rc<Signature>),
    Functor(Rc<Functor>),
}

#[derive(Clone, Default)]
pub struct Signature {
    pub entries: IndexMap<(Space, Name), Entry, FxBuildHasher>,
    /// The types and modules that it defines itself, as opposed to including them.
    pub(super) own: rustc_hash::FxHashSet<(Space, Name)>,
    /// The module's name, if it is one of the library's.
    pub library: Option<Name>,
}

/// A later field does not hide an earlier one, which a type may still select.
fn shadowing(entry: Entry, earlier: Option<&Entry>) -> Entry {
    match (&entry, earlier) {
        (Entry::Field(later), Some(Entry::Field(earlier))) => {
            Entry::Field(later.reverse().iter().fold(earlier.clone(), |all, record| all.push_front(record.clone())))
        }
        _ => entry,
    }
}

impl Signature {
    pub fn get(&self, space: Space, name: &Name) -> Option<&Entry> {
        self.entries.get(&(space, name.clone()))
    }

    pub(super) fn add(&mut self, space: Space, name: &Name, entry: Entry) {
        let entry = shadowing(entry, self.get(space, name));
        self.entries.insert((space, name.clone()), entry);
    }
}

/// Persistent, so that a functor or a deferred definition keeps its scope for nothing.
#[derive(Clone, Default)]
pub struct Env {
    names: RedBlackTreeMap<(Space, Name), Entry>,
    /// The library modules that have been opened.
    pub(super) libraries: List<Name>,
}

impl Env {
    pub(super) fn get(&self, space: Space, name: &Name) -> Option<&Entry> {
        self.names.get(&(space, name.clone()))
    }

    pub(super) fn add(&mut self, space: Space, name: &Name, entry: Entry) {
        let entry = if space == Space::Field { shadowing(entry, self.get(space, name)) } else { entry };
        self.names.insert_mut((space, name.clone()), entry);
    }
}

impl Checker {
    /// Adds to the scope, and to the module being built.
    pub(super) fn define(&mut self, into: &mut Signature, space: Space, name: &Name, entry: Entry) {
        self.scope.env.add(space, name, entry.clone());
        into.add(space, name, entry);
    }

    pub(super) fn value_entry(&mut self, ty: Ty, access: Access) -> Entry {
        let polymorphic = self.types.variables(&[ty]).into_iter().any(|variable| self.types.is_generic(variable));
        Entry::Value(Value { ty, polymorphic, access })
    }

    pub(super) fn bind_value(&mut self, name: &Name, ty: Ty, access: Access) {
        let entry = self.value_entry(ty, access);
        self.scope.env.add(Space::Value, name, entry);
    }

    pub(super) fn open(&mut self, signature: &Signature) {
        for ((space, name), entry) in &signature.entries {
            if self.is_visible(entry) {
                self.scope.env.add(*space, name, entry.clone());
            }
        }
        if let Some(library) = &signature.library {
            self.scope.env.libraries.push_front_mut(library.clone());
        }
    }

    /// Runs `check` with the module at `path` open.
    pub(super) fn opening<T>(&mut self, path: &Path, check: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.nested(|this| {
            let module = this.lookup_module(path)?;
            this.open(&*this.structure_of(&module, path.span)?);
            check(this)
        })
    }

    /// False for the constructors and fields of the library's abstract types.
    pub(super) fn is_visible(&self, entry: &Entry) -> bool {
        let owner = match entry {
            Entry::Constructor(constructor) => Some(constructor.owner),
            Entry::Field(records) => records.first().map(|record| record.owner),
            _ => None,
        };
        self.types.privileged || !owner.is_some_and(|owner| self.types.declaration(owner).hidden)
    }

    /// What a module has under a name.
    pub(super) fn member(&mut self, signature: &Signature, space: Space, name: &Name) -> Result<Option<Entry>> {
        match signature.get(space, name) {
            Some(entry) => self.resolve(entry.clone(), space, name).map(Some),
            None if signature.library.as_deref() == Some("Stdlib") => self.stdlib_member(space, name),
            None => Ok(None),
        }
    }

    pub(super) fn find(&mut self, space: Space, path: &Path) -> Result<Option<Entry>> {
        if path.modules.is_empty() {
            return match self.scope.env.get(space, &path.name) {
                Some(entry) => self.resolve(entry.clone(), space, &path.name).map(Some),
                None if space == Space::Module => self.library_module(&path.name),
                None => Ok(None),
            };
        }
        let signature = self.container(path)?;
        Ok(self.member(&signature, space, &path.name)?.filter(|entry| self.is_visible(entry)))
    }

    pub(super) fn lookup(&mut self, space: Space, path: &Path) -> Result<Entry> {
        self.find(space, path)?.map_or_else(|| self.unbound(space, path), Ok)
    }

    pub(super) fn unbound<T>(&mut self, space: Space, path: &Path) -> Result<T> {
        let homes: Vec<Name> = match path.modules.is_empty() {
            true => self.scope.env.libraries.iter().cloned().collect(),
            false => self.container(path)?.library.iter().cloned().collect(),
        };
        match super::library::lacks(&homes, space, &path.name) {
            Some(feature) => self.unsupported(path.span, feature),
            None => self.error(path.span, format!("Unbound {} \"{path}\"", space.noun())),
        }
    }

    /// The structure that the last name of a qualified path is in.
    fn container(&mut self, path: &Path) -> Result<Rc<Signature>> {
        let (Qualifier { name, arguments }, outer) = path.modules.split_last().expect("the path is qualified");
        let own = Path { modules: outer.to_vec(), name: name.clone(), span: path.span };
        let mut module = self.lookup_module(&own)?;
        for argument in arguments {
            let argument = self.lookup_module(argument)?;
            module = self.apply_functor(&module, Some(argument), true, path.span, &mut Vec::new())?;
        }
        match module.contents {
            Contents::Structure(signature) => Ok(signature),
            Contents::Functor(_) => {
                self.error(path.span, format!("The module \"{own}\" is a functor, it cannot have any components"))
            }
        }
    }

    pub(super) fn lookup_module(&mut self, path: &Path) -> Result<Module> {
        let Entry::Module(module) = self.lookup(Space::Module, path)? else { unreachable!("a module is kept there") };
        Ok(module)
    }

    pub(super) fn lookup_value(&mut self, path: &Path) -> Result<Value> {
        let Entry::Value(value) = self.lookup(Space::Value, path)? else { unreachable!("a value is kept there") };
        Ok(value)
    }

    pub(super) fn lookup_type(&mut self, path: &Path) -> Result<Con> {
        let Entry::Type(con) = self.lookup(Space::Type, path)? else { unreachable!("a type is kept there") };
        Ok(con)
    }

    pub(super) fn lookup_class(&mut self, space: Space, path: &Path) -> Result<Rc<Class>> {
        let Entry::Class(class) = self.lookup(space, path)? else { unreachable!("a class is kept there") };
        Ok(class)
    }

    pub(super) fn lookup_module_type(&mut self, path: &Path) -> Result<Rc<ModuleType>> {
        let Entry::ModuleType(ty) = self.lookup(Space::ModuleType, path)? else {
            unreachable!("a module type is kept there")
        };
        Ok(ty)
    }

    /// How values of `ty` are made, if this code may know.
    pub fn representation(&mut self, mut ty: Ty) -> Option<Representation> {
        loop {
            let crate::types::Node::Apply(con, _) = *self.types.node(ty) else { return None };
            let visible = self.types.privileged || !self.types.declaration(con).hidden;
            match self.representations.get(&con) {
                Some(representation) if visible => return Some(representation.clone()),
                _ => ty = self.types.expand_once(ty)?,
            }
        }
    }
}
