//! Types and their mismatches, in OCaml's words.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Clash, Con, Field, Mismatch, Node, Ty, Types};
use crate::ast::Label;

/// How many nodes one printer shows before it writes `...`: a small graph can be a vast tree.
const BUDGET: usize = 2000;

/// How much may stand in a place without brackets.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Room {
    Atom,
    Tuple,
    Arrow,
    Alias,
}

/// Prints the types of one message, so that a variable has the same name in each.
pub struct Printer<'t> {
    types: &'t mut Types,
    /// The module being checked, whose own types need no qualifier.
    prefix: &'t str,
    /// Whether to show variables that cannot be generalised as `'_weak1`.
    weak: bool,
    names: FxHashMap<Ty, String>,
    aliased: FxHashSet<Ty>,
    shown: FxHashSet<Ty>,
    /// The type of self, in a class.
    this: Option<Ty>,
    budget: usize,
}

impl<'t> Printer<'t> {
    pub fn new(types: &'t mut Types, prefix: &'t str) -> Printer<'t> {
        let (names, aliased, shown) = Default::default();
        Printer { types, prefix, weak: false, names, aliased, shown, this: None, budget: BUDGET }
    }

    pub fn scheme(mut self, ty: Ty) -> String {
        self.weak = true;
        self.plain(ty)
    }

    pub fn plain(&mut self, ty: Ty) -> String {
        self.prepare(ty);
        self.show(ty, Room::Alias)
    }

    /// As a method of a class, whose variables are polymorphic without saying so.
    pub fn member(&mut self, ty: Ty) -> String {
        self.plain(if let Node::Poly(_, body) = self.types.node(ty) { *body } else { ty })
    }

    /// As a constructor's argument.
    pub fn operand(&mut self, ty: Ty) -> String {
        self.prepare(ty);
        self.show(ty, Room::Atom)
    }

    /// As what stands left of an arrow.
    pub fn parameter(&mut self, label: &Label, ty: Ty) -> String {
        self.prepare(ty);
        self.domain(label, ty)
    }

    /// Gives the object type `this` a name to go by, if any of `types` mentions it.
    pub fn name_if_mentioned(&mut self, this: Ty, types: &[Ty]) -> Option<String> {
        let identity = Some(self.identity(this)).filter(|identity| self.types.reachable(types).contains(identity))?;
        self.aliased.insert(identity);
        self.this = Some(identity);
        Some(self.name(identity))
    }

    fn prepare(&mut self, ty: Ty) {
        self.find_aliases(ty, &mut Vec::new(), &mut FxHashSet::default());
        self.shown = self.this.into_iter().collect();
    }

    fn domain(&mut self, label: &Label, ty: Ty) -> String {
        match (label, self.types.node(ty).clone()) {
            (Label::Optional(name), Node::Apply(_, inner)) => format!("?{name}:{}", self.list(&inner, Room::Tuple, "")),
            (Label::Named(name) | Label::Optional(name), _) => format!("{name}:{}", self.show(ty, Room::Tuple)),
            (Label::None, _) => self.show(ty, Room::Tuple),
        }
    }

    /// In quotes, followed by what it abbreviates unless that is a row, which goes by its name.
    pub fn quoted(&mut self, ty: Ty) -> String {
        match self.types.head(ty) {
            Node::Object(_) | Node::Variant(_) => format!("\"{}\"", self.plain(ty)),
            _ => self.expanded(ty),
        }
    }

    pub fn expanded(&mut self, ty: Ty) -> String {
        let expansion = self.types.expand(ty);
        let (short, long) = (self.plain(ty), self.plain(expansion));
        if short == long { format!("\"{short}\"") } else { format!("\"{short}\" = \"{long}\"") }
    }

    /// The lines that follow the two types in an error.
    pub fn explain(&mut self, mismatch: &Mismatch, whole: (Ty, Ty)) -> String {
        let side = |first: bool| if first { "first" } else { "second" };
        let line = match (&mismatch.clash, &mismatch.method) {
            (Clash::Types(..) | Clash::UniversalEscapes, Some((name, found, wanted))) => {
                let (found, wanted) = (self.plain(*found), self.plain(*wanted));
                format!("The method \"{name}\" has type \"{found}\", but the expected method type was \"{wanted}\"")
            }
            (&Clash::Types(a, b), _) if (a, b) == (self.types.find(whole.0), self.types.find(whole.1)) => {
                return String::new();
            }
            (&Clash::Types(a, b), _) => {
                format!("Type {} is not compatible with type {}", self.quoted(a), self.quoted(b))
            }
            (&Clash::Occurs(variable, ty), _) => {
                format!("The type variable {} occurs inside {}", self.quoted(variable), self.quoted(ty))
            }
            (Clash::NoMethod { name, first }, _) => {
                format!("The {} object type has no method \"{name}\"", side(*first))
            }
            (Clash::NoTag { name, first }, _) => {
                format!("The {} variant type does not allow tag(s) \"`{name}\"", side(*first))
            }
            (Clash::Tag(name), _) => format!("Types for tag \"`{name}\" are incompatible"),
            (&Clash::Escapes(con), _) => format!("The type constructor \"{}\" would escape its scope", self.con(con)),
            (Clash::UniversalEscapes, _) => "A universal variable would escape its scope".to_owned(),
            (Clash::SelfClosed, _) => "Self type cannot be unified with a closed object type".to_owned(),
            (Clash::SelfEscapes, _) => "Self type cannot escape its class".to_owned(),
        };
        format!("\n{line}")
    }

    fn con(&self, con: Con) -> String {
        let aliases = std::iter::successors(Some(con), |&con| self.types.declaration(con).alias);
        let con = aliases.take(BUDGET).last().unwrap_or(con);
        let (name, mut prefix) = (&self.types.declaration(con).name, self.prefix);
        while !name.starts_with(prefix) {
            prefix = &prefix[..prefix[..prefix.len() - 1].rfind('.').map_or(0, |dot| dot + 1)];
        }
        name[prefix.len()..].to_owned()
    }

    /// What tells one object or variant type from another: its first unknown, or else the node itself.
    fn identity(&self, ty: Ty) -> Ty {
        let (fields, end) = self.types.possible_fields(ty);
        let unknown = std::iter::once(end).chain(fields.iter().map(|field| self.types.find(field.presence)));
        unknown.into_iter().find(|&part| part != Ty::CLOSED && part != Ty::PRESENT).unwrap_or(self.types.find(ty))
    }

    /// Finds the rows that need `as 'a`: those that are recursive, or open and mentioned twice.
    fn find_aliases(&mut self, ty: Ty, path: &mut Vec<Ty>, seen: &mut FxHashSet<Ty>) {
        let ty = self.types.find(ty);
        let is_row = matches!(self.types.node(ty), Node::Object(_) | Node::Variant(_));
        let identity = if is_row { self.identity(ty) } else { ty };
        if self.this == Some(identity) {
            return;
        }
        if !seen.insert(identity) {
            if path.contains(&identity) || identity != ty {
                self.aliased.insert(identity);
            }
            return;
        }
        if path.len() > BUDGET {
            return;
        }
        let mut children = Vec::new();
        if is_row {
            children.extend(self.types.possible_fields(ty).0.iter().map(|field| field.ty));
        } else {
            self.types.push_children(ty, &mut children);
        }
        path.push(identity);
        children.into_iter().for_each(|child| self.find_aliases(child, path, seen));
        path.pop();
    }

    fn name(&mut self, ty: Ty) -> String {
        if let Some(name) = self.names.get(&ty) {
            return name.clone();
        }
        if let Node::Var { level, name } = self.types.node(ty).clone()
            && self.weak
            && !self.types.is_generic(ty)
            && !name.is_some_and(|name| name.starts_with("_weak"))
        {
            self.types.weak_names += 1;
            self.types.set(ty, Node::Var { level, name: Some(format!("_weak{}", self.types.weak_names).into()) });
        }
        let written = match self.types.node(ty) {
            Node::Var { name: Some(name), .. } | Node::Universal(Some(name)) => Some(format!("'{name}")),
            _ => None,
        };
        let invented = (0..).map(|n: usize| match (char::from(b'a' + (n % 26) as u8), n / 26) {
            (letter, 0) => format!("'{letter}"),
            (letter, round) => format!("'{letter}{round}"),
        });
        let unused = written.into_iter().chain(invented).find(|name| !self.names.values().any(|used| used == name));
        self.names.entry(ty).or_insert(unused.unwrap_or_default()).clone()
    }

    fn show(&mut self, ty: Ty, room: Room) -> String {
        let ty = self.types.find(ty);
        if self.budget == 0 {
            return "...".to_owned();
        }
        self.budget -= 1;
        let is_row = matches!(self.types.node(ty), Node::Object(_) | Node::Variant(_));
        let identity = if is_row { self.identity(ty) } else { ty };
        let (text, needs) = if !self.aliased.contains(&identity) || self.types.is_var(ty) {
            self.structure(ty)
        } else if self.shown.insert(identity) {
            let name = self.name(identity);
            (format!("{} as {name}", self.structure(ty).0), Room::Alias)
        } else {
            (self.name(identity), Room::Atom)
        };
        if needs > room { format!("({text})") } else { text }
    }

    fn list(&mut self, types: &[Ty], room: Room, separator: &str) -> String {
        types.iter().map(|&ty| self.show(ty, room)).collect::<Vec<_>>().join(separator)
    }

    fn structure(&mut self, ty: Ty) -> (String, Room) {
        let text = match self.types.node(ty).clone() {
            Node::Arrow(label, from, to) => {
                let from = self.domain(&label, from);
                return (format!("{from} -> {}", self.show(to, Room::Arrow)), Room::Arrow);
            }
            Node::Tuple(items) => return (self.list(&items, Room::Atom, " * "), Room::Tuple),
            Node::Poly(bound, body) => {
                let names: Vec<String> = bound.iter().map(|&variable| self.name(variable)).collect();
                return (format!("{}. {}", names.join(" "), self.show(body, Room::Alias)), Room::Alias);
            }
            Node::Apply(con, arguments) => match *arguments {
                [] => self.con(con),
                // A package type's name has a gap for each argument.
                _ if self.con(con).starts_with('(') => arguments.iter().fold(self.con(con), |text, &ty| {
                    text.replacen("= _", &format!("= {}", self.show(ty, Room::Arrow)), 1)
                }),
                [argument] => format!("{} {}", self.show(argument, Room::Atom), self.con(con)),
                _ => format!("({}) {}", self.list(&arguments, Room::Alias, ", "), self.con(con)),
            },
            Node::Object(row) => {
                let (methods, end) = self.types.possible_fields(row);
                let method = |field: &Field| format!("{} : {}", field.name, self.show(field.ty, Room::Alias));
                let mut parts: Vec<String> = methods.iter().map(method).collect();
                parts.extend((end != Ty::CLOSED).then(|| "..".to_owned()));
                format!("< {} >", parts.join("; "))
            }
            Node::Variant(row) => self.variant(row),
            _ => self.name(ty),
        };
        (text, Room::Atom)
    }

    fn variant(&mut self, row: Ty) -> String {
        let (tags, end) = self.types.possible_fields(row);
        let present = tags.iter().filter(|tag| self.types.find(tag.presence) == Ty::PRESENT);
        let present: Vec<String> = present.map(|tag| format!("`{}", tag.name)).collect();
        let tag = |tag: &Field| match tag.ty {
            Ty::NOTHING => format!("`{}", tag.name),
            argument => format!("`{} of {}", tag.name, self.show(argument, Room::Alias)),
        };
        let listed = tags.iter().map(tag).collect::<Vec<_>>().join(" | ");
        match (end == Ty::CLOSED, present.len() == tags.len()) {
            (true, true) => format!("[ {listed} ]"),
            (true, false) if present.is_empty() => format!("[< {listed} ]"),
            (true, false) => format!("[< {listed} > {} ]", present.join(" ")),
            (false, true) => format!("[> {listed} ]"),
            (false, false) => format!("[? {listed} ]"),
        }
    }
}
