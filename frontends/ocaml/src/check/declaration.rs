//! Definitions of types and exceptions.

use std::rc::Rc;

use objlens_core::source::Span;
use rpds::List;

use super::env::RecordField;
use super::{Checker, Constructor, Entry, Form, Record, Representation, Result, Signature, Space};
use crate::ast::{self, ConstructorDefinition, FieldDefinition, Name, Path, TypeDefinition, TypeParameter};
use crate::ir::matching::Family;
use crate::ir::{Layout, Term};
use crate::types::{Con, Declaration, Node, Ty, Variance};

/// The types that a definition is made of, and how each may vary.
type Parts = Vec<(Ty, Variance)>;

/// The most constructors with arguments that a block's tag can tell apart.
const MAX_BLOCK_CONSTRUCTORS: usize = 246;

impl Checker {
    /// An abstract type, invariant in its parameters.
    pub(super) fn new_type(&mut self, name: &str, arity: usize) -> Con {
        self.types.level += 1;
        let parameters: Vec<Ty> = (0..arity).map(|_| self.types.fresh()).collect();
        self.types.level -= 1;
        self.types.generalise(&parameters);
        let (name, variance) = (self.qualified(name), vec![Variance::INVARIANT; arity]);
        self.types.declare(Declaration {
            name,
            parameters,
            variance,
            scope: self.types.level,
            ..Declaration::default()
        })
    }

    pub(super) fn type_parameters(&mut self, parameters: &[TypeParameter], span: Span) -> Result<Vec<Ty>> {
        if repeated(parameters.iter().filter_map(|parameter| parameter.name.as_ref())).is_some() {
            return self.error(span, "A type parameter occurs several times");
        }
        let parameter = |parameter: &TypeParameter| match &parameter.name {
            Some(name) => self.type_variable(name),
            None => self.types.fresh(),
        };
        Ok(parameters.iter().map(parameter).collect())
    }

    pub(super) fn type_definitions(
        &mut self,
        recursive: bool,
        definitions: &[TypeDefinition],
        into: &mut Signature,
    ) -> Result<Vec<Con>> {
        let cons: Vec<Con> = definitions.iter().map(|own| self.new_type(&own.name, own.parameters.len())).collect();
        let group = self.nested(|this| {
            for (definition, &con) in definitions.iter().zip(&cons).filter(|(own, _)| recursive && !own.substituted) {
                this.scope.env.add(Space::Type, &definition.name, Entry::Type(con));
            }
            definitions
                .iter()
                .zip(&cons)
                .map(|(definition, &con)| Ok((con, this.fill_type(con, definition, &cons)?)))
                .collect::<Result<Vec<_>>>()
        })?;
        let (declared, inferred): (Vec<_>, Vec<_>) = group.into_iter().zip(definitions).partition(|(_, definition)| {
            definition.manifest.is_none()
                && matches!(definition.representation, ast::Representation::Abstract | ast::Representation::Extensible)
        });
        for ((con, _), definition) in declared {
            self.types.redeclare(con).variance = definition.parameters.iter().map(declared_variance).collect();
        }
        self.types.infer_variances(&inferred.iter().map(|(parts, _)| parts.clone()).collect::<Vec<_>>());
        for ((con, _), definition) in inferred {
            self.check_variance(con, &definition.parameters, definition.span)?;
        }
        for (definition, &con) in definitions.iter().zip(&cons) {
            self.check_reexport(con, definition)?;
            if definition.substituted {
                self.scope.env.add(Space::Type, &definition.name, Entry::Type(con));
            } else {
                self.define_type(&definition.name, con, into, definition.span)?;
            }
        }
        Ok(cons)
    }

    pub(super) fn check_variance(&self, con: Con, parameters: &[TypeParameter], span: Span) -> Result<()> {
        // The variance of a constrained parameter is not worked out.
        let found = self.types.variance(con).iter().zip(&self.types.declaration(con).parameters);
        if found
            .zip(parameters)
            .all(|((found, &ty), written)| !self.types.is_var(ty) || found.within(declared_variance(written)))
        {
            return Ok(());
        }
        self.error(span, "In this definition, expected parameter variances are not satisfied.")
    }

    /// `type t = u = A | B` must repeat what `u` says.
    fn check_reexport(&mut self, con: Con, definition: &TypeDefinition) -> Result<()> {
        let (Some(manifest), Some(own)) =
            (self.types.declaration(con).manifest, self.representations.get(&con).cloned())
        else {
            return Ok(());
        };
        let original = self.representation(manifest);
        if self.scope.trusted || original.is_some_and(|original| self.same_representation(&original, &own)) {
            return Ok(());
        }
        let manifest = self.quoted(manifest);
        self.error(definition.span, format!("This variant or record definition does not match that of type {manifest}"))
    }

    /// Brings a type into scope, with its constructors or fields.
    pub(super) fn define_type(&mut self, name: &Name, con: Con, into: &mut Signature, span: Span) -> Result<()> {
        self.define_once(into, Space::Type, name, Entry::Type(con), span)?;
        match self.representations.get(&con).cloned() {
            Some(Representation::Variant(constructors)) => {
                for constructor in constructors.iter() {
                    self.define(into, Space::Constructor, &constructor.name, Entry::Constructor(constructor.clone()));
                }
            }
            Some(Representation::Record(record)) => {
                for field in &record.fields {
                    self.define(into, Space::Field, &field.name, Entry::Field(List::new().push_front(record.clone())));
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Gives `con` its definition. `group` are the types that are defined with it.
    fn fill_type(&mut self, con: Con, definition: &TypeDefinition, group: &[Con]) -> Result<Parts> {
        let span = definition.span;
        let mut parts = Parts::new();
        let (parameters, manifest) = self.with_own_variables(|this| {
            this.deeper(|this| {
                let parameters = this.type_parameters(&definition.parameters, span)?;
                definition.constraints.iter().try_for_each(|(left, right)| this.type_constraint(left, right))?;
                let manifest = definition.manifest.as_ref().map(|ty| this.annotation(ty)).transpose()?;
                parts.extend(manifest.map(|ty| (ty, Variance::COVARIANT)));
                let result = this.types.apply(con, &parameters);
                let representation = match &definition.representation {
                    ast::Representation::Abstract => None,
                    ast::Representation::Extensible => Some(Representation::Extensible),
                    ast::Representation::Variant(written) => {
                        Some(this.variant(written, result, definition.unboxed, &mut parts)?)
                    }
                    ast::Representation::Record(written) => {
                        let fields = this.record_fields(written, &mut parts, span)?;
                        let floats = fields.iter().all(|field| this.is_float(field.ty));
                        let layout =
                            record_layout(if floats { Layout::FLOATS_TAG } else { 0 }, &definition.name, &fields, 0);
                        let layout = Some(layout).filter(|layout| !(definition.unboxed && layout.fields.len() == 1));
                        Some(Representation::Record(Rc::new(Record {
                            owner: con,
                            result,
                            fields,
                            layout,
                            offset: 0,
                            inline: false,
                        })))
                    }
                };
                this.representations.extend(representation.map(|representation| (con, representation)));
                Ok((parameters, manifest))
            })
        })?;
        let private_row = manifest.is_some_and(|ty| matches!(self.types.node(ty), Node::Object(_) | Node::Variant(_)));
        match self.check_bound(&parts, &parameters, span) {
            Err(_) if definition.private && private_row => return self.unsupported(span, "private row types"),
            checked => checked?,
        }
        self.types.generalise(&parameters);
        if let Some(manifest) = manifest {
            self.check_recursion(con, &parameters, manifest, group, definition)?;
        }
        let declaration = self.types.redeclare(con);
        (declaration.parameters, declaration.manifest) = (parameters, manifest);
        (declaration.private, declaration.hidden) = (definition.private, definition.hidden);
        Ok(parts)
    }

    fn is_float(&mut self, ty: Ty) -> bool {
        self.types.arguments_of(ty, self.con_of(self.known.float)).is_some()
    }

    pub(super) fn type_constraint(&mut self, left: &ast::Type, right: &ast::Type) -> Result<()> {
        let (first, second) = (self.annotation(left)?, self.annotation(right)?);
        self.unify_or(first, second, left.span, |first, second| {
            format!("The type constraints are not consistent.\nType {first} is not compatible with type {second}")
        })
    }

    fn check_bound(&mut self, parts: &Parts, parameters: &[Ty], span: Span) -> Result<()> {
        let bound = self.types.variables(parameters);
        let used = self.types.variables(&parts.iter().map(|&(ty, _)| ty).collect::<Vec<_>>());
        let Some(stray) =
            used.into_iter().find(|&variable| self.types.is_local(variable) && !bound.contains(&variable))
        else {
            return Ok(());
        };
        match self.types.node(stray) {
            Node::Var { name: Some(name), .. } => {
                self.error(span, format!("The type variable \"'{name}\" is unbound in this type declaration."))
            }
            _ => self.error(span, "A type variable is unbound in this type declaration."),
        }
    }

    /// An abbreviation may lead back to itself only through an object or a variant, and with the same arguments.
    fn check_recursion(
        &mut self,
        con: Con,
        parameters: &[Ty],
        manifest: Ty,
        group: &[Con],
        definition: &TypeDefinition,
    ) -> Result<()> {
        let (mut stack, mut seen) = (vec![(manifest, false)], rustc_hash::FxHashSet::default());
        while let Some((ty, guarded)) = stack.pop() {
            if !seen.insert((self.types.find(ty), guarded)) {
                continue;
            }
            let (node, mut next) = (self.types.node(ty).clone(), Vec::new());
            match &node {
                Node::Apply(other, _) if *other == con && !guarded => {
                    return self
                        .error(definition.span, format!("The type abbreviation \"{}\" is cyclic", definition.name));
                }
                Node::Apply(other, arguments)
                    if *other == con
                        && arguments
                            .iter()
                            .zip(parameters)
                            .any(|(&a, &b)| self.types.find(a) != self.types.find(b)) =>
                {
                    return self.error(definition.span, "This recursive type is not regular.");
                }
                Node::Apply(other, arguments) if group.contains(other) || !arguments.is_empty() => {
                    next.extend(self.types.expand_once(ty))
                }
                _ => {}
            }
            if next.is_empty() {
                self.types.push_children(ty, &mut next);
            }
            stack
                .extend(next.into_iter().map(|ty| (ty, guarded || matches!(node, Node::Object(_) | Node::Variant(_)))));
        }
        Ok(())
    }

    fn record_fields(
        &mut self,
        written: &[FieldDefinition],
        parts: &mut Parts,
        span: Span,
    ) -> Result<Vec<RecordField>> {
        if let Some(name) = repeated(written.iter().map(|field| &field.name)) {
            return self.error(span, format!("Two labels are named \"{name}\""));
        }
        let field = |FieldDefinition { name, mutable, ty }: &FieldDefinition| {
            let ty = self.annotation(ty)?;
            parts.push((ty, if *mutable { Variance::INVARIANT } else { Variance::COVARIANT }));
            Ok(RecordField { name: name.clone(), mutable: *mutable, ty })
        };
        written.iter().map(field).collect()
    }

    fn variant(
        &mut self,
        written: &[ConstructorDefinition],
        result: Ty,
        unboxed: bool,
        parts: &mut Parts,
    ) -> Result<Representation> {
        if let Some(name) = repeated(written.iter().map(|constructor| &constructor.name)) {
            return self.error(written[0].span, format!("Two constructors are named \"{name}\""));
        }
        let is_constant = |own: &ConstructorDefinition| own.arguments.is_empty() && own.record.is_none();
        let constants = written.iter().filter(|own| is_constant(own)).count();
        let family = Family { constants, blocks: written.len() - constants };
        if family.blocks > MAX_BLOCK_CONSTRUCTORS {
            return self.error(written[0].span, "Too many non-constant constructors");
        }
        let (mut constructors, mut tag) = (Vec::new(), 0);
        for own in written {
            let form = if is_constant(own) {
                Form::Constant(constructors.len() - tag, family)
            } else if unboxed && written.len() == 1 && own.arguments.len() == 1 {
                Form::Unboxed
            } else {
                tag += 1;
                Form::Block(Layout::numbered(tag as u8 - 1, &own.name, own.arguments.len(), false), family)
            };
            constructors.push(self.constructor(own, result, form, parts)?);
        }
        Ok(Representation::Variant(constructors.into()))
    }

    fn constructor(
        &mut self,
        written: &ConstructorDefinition,
        result: Ty,
        form: Form,
        parts: &mut Parts,
    ) -> Result<Rc<Constructor>> {
        let Node::Apply(owner, parameters) = self.types.node(result).clone() else {
            unreachable!("a constructor makes a named type")
        };
        let (mut arguments, mut inline) = (self.annotations(&written.arguments)?, None);
        parts.extend(arguments.iter().map(|&ty| (ty, Variance::COVARIANT)));
        if let Some(fields) = &written.record {
            let fields = self.record_fields(fields, parts, written.span)?;
            let (tag, offset) = if let Form::Block(layout, _) = &form { (layout.tag, 0) } else { (0, 1) };
            let layout = Some(record_layout(tag, &written.name, &fields, offset));
            let con = self.new_type(&written.name, parameters.len());
            self.types.redeclare(con).scope = 0;
            let record = Rc::new(Record {
                owner: con,
                result: self.types.apply(con, &parameters),
                fields,
                layout,
                offset,
                inline: true,
            });
            self.representations.insert(con, Representation::Record(record.clone()));
            (arguments, inline) = (vec![record.result], Some(record));
        }
        Ok(Rc::new(Constructor { name: written.name.clone(), arguments, result, owner, form, inline }))
    }

    /// `type t += A | B`; without a path, `exception A`.
    pub(super) fn extension(
        &mut self,
        extended: Option<(&Path, &[TypeParameter])>,
        written: &ConstructorDefinition,
        into: &mut Signature,
        steps: &mut Vec<Term>,
    ) -> Result<()> {
        let (at, span) = (self.at(written.span), written.span);
        let (mut parts, slot) = (Parts::new(), self.definition(&written.name, None));
        let constructor = self.with_own_variables(|this| {
            this.deeper(|this| {
                let result =
                    extended.map_or(Ok(this.known.exn), |(path, parameters)| this.extensible(path, parameters))?;
                let layout = Layout::extension(&written.name, written.arguments.len());
                this.constructor(written, result, Form::Extension { slot, layout }, &mut parts)
            })
        })?;
        self.check_bound(&parts, &[constructor.result], span)?;
        self.types.generalise(&[constructor.result]);
        let constructor = match &written.same_as {
            Some(path) => match self.lookup(Space::Constructor, path)? {
                Entry::Constructor(other) if matches!(other.form, Form::Extension { .. }) => {
                    Rc::new(Constructor { name: written.name.clone(), ..(*other).clone() })
                }
                _ => {
                    return self
                        .error(path.span, format!("The constructor \"{path}\" is not an extension constructor"));
                }
            },
            None => {
                let in_stdlib = self.types.privileged
                    && !["Unix.", "Camlinternal"].iter().any(|own| self.site.prefix.starts_with(own));
                let name = if self.site.global { self.qualified(&written.name) } else { written.name.clone() };
                let name = at.string(&format!("{}{name}", if in_stdlib { "Stdlib." } else { "" }));
                steps.push(at.bind(slot, at.primitive("objlens_new_constructor", [name])));
                self.extensions.push(constructor.clone());
                constructor
            }
        };
        self.define_once(into, Space::Constructor, &written.name, Entry::Constructor(constructor), span)
    }

    fn extensible(&mut self, path: &Path, parameters: &[TypeParameter]) -> Result<Ty> {
        let (con, parameters) = (self.lookup_type(path)?, self.type_parameters(parameters, path.span)?);
        self.check_arity(path, con, parameters.len())?;
        let result = self.types.apply(con, &parameters);
        match self.representation(result) {
            Some(Representation::Extensible) => Ok(result),
            _ => self.error(path.span, format!("Type definition \"{path}\" is not extensible")),
        }
    }
}

fn declared_variance(parameter: &TypeParameter) -> Variance {
    Variance { positive: !parameter.contravariant, negative: !parameter.covariant }
}

fn record_layout(tag: u8, name: &Name, fields: &[RecordField], offset: usize) -> Rc<Layout> {
    let names = std::iter::repeat_n("constructor".into(), offset).chain(fields.iter().map(|field| field.name.clone()));
    Rc::new(Layout {
        tag,
        name: name.clone(),
        fields: names.collect(),
        mutable: fields.iter().any(|field| field.mutable),
    })
}

/// The first name that comes a second time.
pub(super) fn repeated<'n>(names: impl IntoIterator<Item = &'n Name>) -> Option<&'n Name> {
    let mut seen = rustc_hash::FxHashSet::default();
    names.into_iter().find(|name| !seen.insert(*name))
}
