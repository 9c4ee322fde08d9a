//! Unification, of types and of rows.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::{Con, Field, Node, SELF_MARK, Ty, Types};
use crate::ast::Name;

/// Why two types differ. `first` tells which of the two is at fault.
#[derive(Clone, Debug)]
pub enum Clash {
    Types(Ty, Ty),
    Occurs(Ty, Ty),
    NoMethod { name: Name, first: bool },
    NoTag { name: Name, first: bool },
    Tag(Name),
    Escapes(Con),
    UniversalEscapes,
    SelfClosed,
    SelfEscapes,
}

#[derive(Clone, Debug)]
pub struct Mismatch {
    pub clash: Clash,
    /// The innermost method whose two types hold the clash.
    pub method: Option<(Name, Ty, Ty)>,
}

impl From<Clash> for Box<Mismatch> {
    fn from(clash: Clash) -> Box<Mismatch> {
        Box::new(Mismatch { clash, method: None })
    }
}

pub type Unified = Result<(), Box<Mismatch>>;

/// Most unifications end within this many steps, and need not remember where they have been.
const FORGETFUL_STEPS: usize = 24;

struct Unifier<'t> {
    types: &'t mut Types,
    steps: usize,
    seen: FxHashSet<(Ty, Ty)>,
    /// The variables of the polymorphic types being compared, and those of them that have been paired.
    binders: Vec<[Rc<[Ty]>; 2]>,
    paired: Vec<(Ty, Ty)>,
}

impl Types {
    pub fn unify(&mut self, first: Ty, second: Ty) -> Unified {
        Unifier { types: self, steps: 0, seen: FxHashSet::default(), binders: Vec::new(), paired: Vec::new() }
            .unify(first, second)
    }

    /// The type of an object's method, which is added if the object's type is open.
    pub fn method(&mut self, object: Ty, name: &Name) -> Option<Ty> {
        let object = self.expand(object);
        match (self.node(object), self.field(object, name)) {
            (Node::Object(_), Some(field)) => Some(field.ty),
            _ => {
                let (ty, end) = (self.fresh(), self.fresh());
                let wanted = self.object([Field { name: name.clone(), presence: Ty::PRESENT, ty }], end);
                self.unify(object, wanted).ok().map(|()| ty)
            }
        }
    }

    /// Whether `variable` occurs in `ty` outside every object and variant, which would make an infinite type.
    fn occurs_unguarded(&mut self, variable: Ty, ty: Ty) -> bool {
        let (mut stack, mut seen) = (vec![ty], FxHashSet::default());
        while let Some(ty) = stack.pop() {
            let ty = self.expand(ty);
            if ty == variable {
                return true;
            }
            if seen.insert(ty) && !matches!(self.node(ty), Node::Object(_) | Node::Variant(_) | Node::Row(..)) {
                self.push_children(ty, &mut stack);
            }
        }
        false
    }
}

impl Unifier<'_> {
    fn unify(&mut self, first: Ty, second: Ty) -> Unified {
        let (first, second) = (self.types.find(first), self.types.find(second));
        if first == second {
            return Ok(());
        }
        match (self.types.node(first), self.types.node(second)) {
            // The variable that a person named, or else the older one, is the one that stays.
            (Node::Var { name: None, .. }, Node::Var { name, .. }) if name.is_some() || first.0 > second.0 => {
                return self.bind(first, second);
            }
            (_, Node::Var { .. }) => return self.bind(second, first),
            (Node::Var { .. }, _) => return self.bind(first, second),
            (Node::Apply(a, arguments), Node::Apply(b, _)) if a == b && arguments.is_empty() => return Ok(()),
            _ => {}
        }
        self.steps += 1;
        if self.steps > FORGETFUL_STEPS && !self.seen.insert((first, second)) {
            return Ok(());
        }
        let (left, right) = (self.types.expand(first), self.types.expand(second));
        if (left, right) != (first, second) {
            return self.unify(left, right).map_err(|mut mismatch| {
                if matches!(mismatch.clash, Clash::Types(a, b) if (a, b) == (left, right)) {
                    mismatch.clash = Clash::Types(first, second);
                }
                mismatch
            });
        }
        crate::deeply(|| self.structures(first, second))
    }

    fn structures(&mut self, first: Ty, second: Ty) -> Unified {
        match (self.types.node(first).clone(), self.types.node(second).clone()) {
            (Node::Arrow(a, from, to), Node::Arrow(b, other_from, other_to)) if a == b => {
                self.unify(from, other_from)?;
                self.unify(to, other_to)
            }
            (Node::Tuple(a), Node::Tuple(b)) if a.len() == b.len() => self.each(&a, &b),
            (Node::Apply(con, a), Node::Apply(other, b)) if con == other => self.each(&a, &b),
            (Node::Object(a), Node::Object(b)) => self.rows(a, b, false),
            (Node::Variant(a), Node::Variant(b)) => self.rows(a, b, true),
            (Node::Poly(a, body), Node::Poly(b, other_body)) => {
                let paired = self.paired.len();
                self.binders.push([a, b]);
                let unified = self.unify(body, other_body);
                self.binders.pop();
                self.paired.truncate(paired);
                unified
            }
            (Node::Universal(_), Node::Universal(_)) if self.pair(first, second) => Ok(()),
            _ => Err(Clash::Types(first, second).into()),
        }
    }

    fn each(&mut self, first: &[Ty], second: &[Ty]) -> Unified {
        first.iter().zip(second).try_for_each(|(&a, &b)| self.unify(a, b))
    }

    fn pair(&mut self, first: Ty, second: Ty) -> bool {
        if self.paired.contains(&(first, second)) {
            return true;
        }
        let free = !self.paired.iter().any(|&(a, b)| a == first || b == second);
        self.paired.push((first, second));
        free && self.binders.iter().any(|[a, b]| a.contains(&first) && b.contains(&second))
    }

    fn bind(&mut self, variable: Ty, ty: Ty) -> Unified {
        let types = &mut *self.types;
        let Node::Var { level, .. } = *types.node(variable) else { unreachable!("only variables are bound") };
        if matches!(types.node(ty), Node::Poly(..)) {
            return Err(Clash::UniversalEscapes.into());
        }
        let mentioned = types.reachable(&[ty]);
        if mentioned.contains(&variable) {
            if types.expand(ty) == variable {
                return Ok(());
            }
            if types.occurs_unguarded(variable, ty) {
                return Err(Clash::Occurs(variable, ty).into());
            }
        }
        let binds = |types: &Types, universal: Ty| {
            mentioned.iter().any(|&part| matches!(types.node(part), Node::Poly(bound, _) if bound.contains(&universal)))
        };
        for &part in &mentioned {
            match types.node(part).clone() {
                Node::Unfinished(class) if class > level => return Err(Clash::SelfEscapes.into()),
                Node::Universal(_) if !self.binders.is_empty() && !binds(types, part) => {
                    return Err(Clash::UniversalEscapes.into());
                }
                Node::Apply(con, _) if types.declaration(con).scope > level && types.expand_once(part).is_none() => {
                    return Err(Clash::Escapes(con).into());
                }
                _ => {}
            }
        }
        for part in mentioned {
            if let Node::Var { level: other, .. } = &mut types.nodes[part.0 as usize] {
                *other = level.min(*other);
            }
        }
        types.set(variable, Node::Link(ty));
        Ok(())
    }

    fn rows(&mut self, first: Ty, second: Ty, variant: bool) -> Unified {
        let ((left, left_end), (right, right_end)) = (self.types.fields(first), self.types.fields(second));
        let position = |fields: &[Field], name: &Name| fields.binary_search_by(|field| field.name.cmp(name)).ok();
        let missing = |from: &[Field], other: &[Field]| -> Vec<Field> {
            other.iter().filter(|field| position(from, &field.name).is_none()).cloned().collect()
        };
        let (for_left, for_right) = (missing(&left, &right), missing(&right, &left));
        let is_open = |types: &Types, end: Ty| types.is_var(end) && left_end != right_end;
        let (left_open, right_open) = (is_open(self.types, left_end), is_open(self.types, right_end));
        for (fields, open, first) in [(&for_right, right_open, false), (&for_left, left_open, true)] {
            fields.iter().filter(|_| !open).try_for_each(|field| self.exclude(field, variant, first))?;
        }
        let common: Vec<(&Field, &Field)> =
            left.iter().filter_map(|field| Some((field, &right[position(&right, &field.name)?]))).collect();
        let before = [left_end, right_end].map(|end| self.types.nodes[end.0 as usize].clone());
        let unified = self.extend([(left_end, left_open, for_left), (right_end, right_open, for_right)]);
        let unified = unified.and_then(|()| common.into_iter().try_for_each(|(a, b)| self.field(a, b, variant)));
        if unified.is_err() {
            // The message should show each row as it was.
            for (end, node) in [left_end, right_end].into_iter().zip(before) {
                self.types.nodes[end.0 as usize] = node;
            }
        }
        unified
    }

    /// Gives each open row the fields it lacks, and the two the same end.
    fn extend(&mut self, sides: [(Ty, bool, Vec<Field>); 2]) -> Unified {
        let end = match &sides {
            [(a, false, _), (b, false, _)] => return self.unify(*a, *b),
            [(end, false, _), _] | [_, (end, false, _)] => *end,
            [(end, _, lacking), _] | [_, (end, _, lacking)] if lacking.is_empty() => *end,
            _ => self.types.add(Node::Var { level: super::GENERIC - 1, name: None }),
        };
        for (own_end, open, lacking) in sides {
            if open && own_end != end {
                let row = self.types.row(lacking, end);
                self.bind(own_end, row)?;
            }
        }
        Ok(())
    }

    /// Rules out a field that the other row cannot have.
    fn exclude(&mut self, field: &Field, variant: bool, first: bool) -> Unified {
        self.unify(field.presence, Ty::ABSENT).map_err(|_| {
            let name = field.name.clone();
            match &*name {
                SELF_MARK => Clash::SelfClosed.into(),
                _ if variant => Clash::NoTag { name, first }.into(),
                _ => Clash::NoMethod { name, first }.into(),
            }
        })
    }

    fn field(&mut self, first: &Field, second: &Field, variant: bool) -> Unified {
        let name = || first.name.clone();
        if &*first.name == SELF_MARK {
            return self.unify(first.presence, second.presence).map_err(|_| Clash::SelfEscapes.into());
        }
        if self.unify(first.presence, second.presence).is_err() {
            return Err(Clash::NoTag { name: name(), first: self.types.find(first.presence) != Ty::PRESENT }.into());
        }
        if self.types.find(first.presence) == Ty::ABSENT {
            return Ok(());
        }
        if (first.ty == Ty::NOTHING) != (second.ty == Ty::NOTHING) {
            return self.unify(first.presence, Ty::ABSENT).map_err(|_| Clash::Tag(name()).into());
        }
        self.unify(first.ty, second.ty).map_err(|mut mismatch| {
            if variant {
                mismatch.clash = Clash::Tag(name());
            } else {
                mismatch.method.get_or_insert((name(), first.ty, second.ty));
            }
            mismatch
        })
    }
}
