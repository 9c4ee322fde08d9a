//! What the toplevel says of a phrase: the signature of what it defines.

use std::rc::Rc;

use super::class::Class;
use super::env::{Access, Contents, Module};
use super::members::{Kind, Members};
use super::module::FunctorBody;
use super::{Checker, Constructor, Entry, Form, Record, Representation, Result, Signature, Space};
use crate::ast::{Binding, Item, ItemKind, ModuleTypeKind, Name, PatternKind};
use crate::ir::{Term, Var};
use crate::types::{Con, Printer, Ty};

/// Where the toplevel breaks a line.
const MARGIN: usize = 77;

pub struct Phrase {
    pub body: Term,
    pub(super) defined: Signature,
    pub replies: Vec<Reply>,
}

pub struct Reply {
    pub text: String,
    /// The type of the value that follows the text, and its variable. With no variable, it is the phrase's own value.
    pub value: Option<(Ty, Option<Var>)>,
}

fn parenthesised(name: &str) -> String {
    let is_word = name.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && name.ends_with(|c: char| c.is_alphanumeric() || "_'".contains(c));
    if is_word { name.to_owned() } else { format!("( {name} )") }
}

/// `open items close`, on one line if it fits there.
fn block(open: &str, items: &[String], close: &str) -> String {
    let line = [&[open.to_owned()], items, &[close.to_owned()]].concat().join(" ");
    if line.len() + 2 <= MARGIN && !line.contains('\n') {
        return line;
    }
    format!("{open}\n  {}\n{close}", items.join("\n").replace('\n', "\n  "))
}

pub fn joined(head: &str, body: &str) -> String {
    match head.len() + body.len() < MARGIN && !body.contains('\n') {
        true => format!("{head} {body}"),
        false => format!("{head}\n  {}", body.replace('\n', "\n  ")),
    }
}

impl Checker {
    pub(super) fn phrase(&mut self, item: &Item, interactive: bool) -> Result<Phrase> {
        let anonymous = match &item.kind {
            ItemKind::Expr(expr) => Some(expr),
            ItemKind::Let(bindings) => match &bindings.bindings[..] {
                [Binding { pattern, annotation: None, value }] if matches!(pattern.kind, PatternKind::Any) => {
                    Some(value)
                }
                _ => None,
            },
            _ => None,
        };
        if let Some(expr) = anonymous.filter(|_| interactive) {
            let (body, ty) =
                self.with_own_variables(|this| this.locally(|this| this.deeper(|this| this.infer(expr))))?;
            if !body.is_value() {
                self.types.weaken(ty);
            }
            self.types.generalise(&[ty]);
            let text = format!("- : {}", self.printer().scheme(ty));
            return Ok(Phrase {
                body,
                defined: Signature::default(),
                replies: vec![Reply { text, value: Some((ty, None)) }],
            });
        }
        let (at, mut defined, mut steps) = (self.at(item.span), Signature::default(), Vec::new());
        self.item(item, &mut defined, &mut steps)?;
        let mut replies = if interactive { self.replies(&defined)? } else { Vec::new() };
        if matches!(item.kind, ItemKind::Types { .. } | ItemKind::Classes(..)) {
            for Reply { text, .. } in replies.iter_mut().skip(1) {
                let keyword = ["class type", "class", "type"].into_iter().find(|keyword| text.starts_with(keyword));
                text.replace_range(..keyword.map_or(0, str::len), "and");
            }
        }
        Ok(Phrase { body: at.sequence(steps, at.unit()), defined, replies })
    }

    fn replies(&mut self, signature: &Signature) -> Result<Vec<Reply>> {
        let mut replies = Vec::new();
        for ((space, name), entry) in &signature.entries {
            let (is_class, mut value) = (signature.get(Space::ClassType, name).is_some(), None);
            let text = match self.resolve(entry.clone(), *space, name)? {
                Entry::Value(own) => {
                    let (name, ty) = (parenthesised(name), self.printer().scheme(own.ty));
                    match own.access {
                        Access::Primitive(primitive, _) => format!("external {name} : {ty} = \"{primitive}\""),
                        access => {
                            value = if let Access::Var(var) = access { Some((own.ty, Some(var))) } else { None };
                            joined(&format!("val {name} :"), &ty)
                        }
                    }
                }
                Entry::Type(con) if !is_class => self.type_text(name, con),
                Entry::Constructor(constructor) if matches!(constructor.form, Form::Extension { .. }) => {
                    let is_exception = constructor.owner == self.con_of(self.known.exn);
                    let mut printer = self.printer();
                    let head = if is_exception {
                        "exception".to_owned()
                    } else {
                        format!("type {} +=", printer.plain(constructor.result))
                    };
                    format!("{head} {}", constructor_text(&mut printer, &constructor))
                }
                Entry::Module(module) => {
                    joined(&format!("module {name} :"), &self.in_module(name, |this| this.module_text(&module))?)
                }
                Entry::ModuleType(ty) => {
                    let text = self
                        .in_module(name, |this| this.specify_named(&ty).and_then(|module| this.module_text(&module)))?;
                    joined(&format!("module type {name} ="), &text)
                }
                Entry::Class(class) if *space == Space::Class => self.class_text(name, &class, false),
                Entry::Class(class) if signature.get(Space::Class, name).is_none() => {
                    self.class_text(name, &class, true)
                }
                _ => continue,
            };
            replies.push(Reply { text, value });
        }
        Ok(replies)
    }

    pub(super) fn module_text(&mut self, module: &Module) -> Result<String> {
        let functor = match &module.contents {
            Contents::Structure(signature) => {
                let items: Vec<String> = self.replies(signature)?.into_iter().map(|reply| reply.text).collect();
                return Ok(block("sig", &items, "end"));
            }
            Contents::Functor(functor) => functor.clone(),
        };
        self.within(functor.scope.clone(), |this| {
            let (name, mut parameter) = (&functor.parameter.name, String::new());
            if let (Some(argument), Some(ty)) = (this.specify_parameter(&functor.parameter)?, &functor.parameter.ty) {
                parameter = match &ty.kind {
                    ModuleTypeKind::Named(path) => format!("{name} : {path}"),
                    _ => format!(
                        "{name} : {}",
                        this.with_prefix(format!("{name}."), |this| this.module_text(&argument))?
                    ),
                };
                this.scope.env.add(Space::Module, name, Entry::Module(argument));
            }
            let result = match &functor.body {
                FunctorBody::Code(body) => this.locally(|this| this.module(body, &mut Vec::new()))?,
                FunctorBody::Declared { result, .. } => this.specify(result)?,
            };
            Ok(joined(&format!("({parameter}) ->"), &this.module_text(&result)?))
        })
    }

    fn type_text(&mut self, name: &Name, con: Con) -> String {
        let (declaration, representation) =
            (self.types.declaration(con).clone(), self.representations.get(&con).cloned());
        let mut printer = self.printer();
        let parameters: Vec<String> = declaration.parameters.iter().map(|&ty| printer.plain(ty)).collect();
        let head = match &parameters[..] {
            [] => format!("type {name}"),
            [parameter] => format!("type {parameter} {name}"),
            _ => format!("type ({}) {name}", parameters.join(", ")),
        };
        let mut definitions: Vec<String> = declaration.manifest.iter().map(|&ty| printer.plain(ty)).collect();
        definitions.extend(representation.map(|representation| {
            match representation {
                Representation::Variant(all) => all
                    .iter()
                    .map(|constructor| constructor_text(&mut printer, constructor))
                    .collect::<Vec<_>>()
                    .join(" | "),
                Representation::Record(record) => record_text(&mut printer, &record),
                _ => "..".to_owned(),
            }
        }));
        if let Some(last) = definitions.last_mut().filter(|_| declaration.private) {
            last.insert_str(0, "private ");
        }
        if definitions.is_empty() || declaration.hidden {
            head
        } else {
            joined(&format!("{head} ="), &definitions.join(" = "))
        }
    }

    fn class_text(&mut self, name: &Name, class: &Rc<Class>, is_type: bool) -> String {
        let (members, mut printer) = (&class.members, self.printer());
        let parameters: Vec<String> = class.type_parameters.iter().map(|&ty| printer.plain(ty)).collect();
        let parameters = if parameters.is_empty() { String::new() } else { format!("[{}] ", parameters.join(", ")) };
        let head = format!(
            "class {}{}{parameters}{name} {}",
            flag(is_type, "type "),
            flag(class.is_virtual, "virtual "),
            if is_type { '=' } else { ':' }
        );
        joined(&head, &members_text(&mut printer, members))
    }
}

fn flag(on: bool, word: &str) -> &str {
    if on { word } else { "" }
}

pub(super) fn members_text(printer: &mut Printer, members: &Members) -> String {
    let this =
        printer.name_if_mentioned(members.this, &members.all.values().map(|member| member.ty).collect::<Vec<_>>());
    let arrows: String = members.parameters.iter().map(|(label, ty)| printer.parameter(label, *ty) + " -> ").collect();
    let mut all: Vec<_> = members.all.iter().collect();
    all.sort_by_key(|((kind, name), _)| (*kind == Kind::Method, name.clone()));
    let items = all.into_iter().map(|((kind, name), member)| {
        let head = if *kind == Kind::Method {
            ["method ", flag(member.private, "private ")]
        } else {
            ["val ", flag(member.mutable, "mutable ")]
        };
        format!("{}{}{name} : {}", head.concat(), flag(member.is_virtual, "virtual "), printer.member(member.ty))
    });
    let body =
        block(&this.map_or("object".to_owned(), |this| format!("object ({this})")), &items.collect::<Vec<_>>(), "end");
    if body.contains('\n') && !arrows.is_empty() { format!("{}\n{body}", arrows.trim_end()) } else { arrows + &body }
}

fn constructor_text(printer: &mut Printer, constructor: &Constructor) -> String {
    let arguments = match &constructor.inline {
        Some(record) => record_text(printer, record),
        None => constructor.arguments.iter().map(|&ty| printer.operand(ty)).collect::<Vec<_>>().join(" * "),
    };
    if arguments.is_empty() { constructor.name.to_string() } else { format!("{} of {arguments}", constructor.name) }
}

fn record_text(printer: &mut Printer, record: &Record) -> String {
    let fields = record.fields.iter().map(|field| {
        format!("{}{} : {}; ", if field.mutable { "mutable " } else { "" }, field.name, printer.plain(field.ty))
    });
    format!("{{ {}}}", fields.collect::<String>())
}
