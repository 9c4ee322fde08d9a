//! Finds the temporaries that blocks share with the code around them. A block that is inlined shares nothing.

use rustc_hash::{FxHashMap, FxHashSet};

use super::control::Control;
use crate::ast::{Body, Expr, ExprKind, Name};

#[derive(Default)]
pub struct Captures {
    /// The shared temporaries, by where each is declared.
    shared: FxHashSet<u32>,
    /// Some block has a `^`, so it needs to know its method's frame.
    pub returns_from_block: bool,
    /// The names that are assigned and never declared, in order.
    pub undeclared: Vec<String>,
}

impl Captures {
    /// With `everything`, a block shares all the temporaries in scope, and not only those it mentions.
    pub fn of(parameters: &[Name], body: &Body, everything: bool) -> Captures {
        let mut walk = Walk { everything, ..Walk::default() };
        walk.body(parameters, body);
        walk.found
    }

    pub fn is_shared(&self, temporary: &Name) -> bool {
        self.shared.contains(&temporary.span.start)
    }
}

#[derive(Default)]
struct Walk<'a> {
    found: Captures,
    everything: bool,
    /// For each name, its declarations in scope: where each is, and how many blocks deep.
    scope: FxHashMap<&'a str, Vec<(u32, usize)>>,
    depth: usize,
    blocks_seen: usize,
}

impl<'a> Walk<'a> {
    fn body(&mut self, parameters: &'a [Name], body: &'a Body) {
        let (names, blocks_before) = (parameters.iter().chain(&body.temporaries), self.blocks_seen);
        for name in names.clone() {
            self.scope.entry(&name.text).or_default().push((name.span.start, self.depth));
        }
        body.statements.iter().for_each(|statement| self.expression(statement));
        for name in names {
            self.scope.entry(&name.text).or_default().pop();
            if self.everything && self.blocks_seen > blocks_before {
                self.found.shared.insert(name.span.start);
            }
        }
    }

    /// Says whether the name is declared.
    fn mention(&mut self, name: &str) -> bool {
        let declaration = self.scope.get(name).and_then(|declarations| declarations.last());
        self.found.shared.extend(declaration.filter(|(_, depth)| *depth < self.depth).map(|(at, _)| *at));
        declaration.is_some()
    }

    fn expression(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Literal(_) => {}
            ExprKind::Variable(name) => drop(self.mention(name)),
            ExprKind::Assign(name, value) => {
                if !self.mention(&name.text) {
                    self.found.undeclared.push(name.text.clone());
                }
                self.expression(value);
            }
            ExprKind::Send(receiver, message) => {
                let control = Control::of(receiver, message);
                for operand in std::iter::once(&**receiver).chain(&message.arguments) {
                    match &operand.kind {
                        ExprKind::Block(block) if control.is_some_and(|control| control.inlines(block)) => {
                            self.body(&block.parameters, &block.body);
                        }
                        _ => self.expression(operand),
                    }
                }
            }
            ExprKind::Cascade(receiver, runs) => {
                self.expression(receiver);
                runs.iter().flatten().flat_map(|message| &message.arguments).for_each(|each| self.expression(each));
            }
            ExprKind::Block(block) => {
                (self.depth, self.blocks_seen) = (self.depth + 1, self.blocks_seen + 1);
                self.body(&block.parameters, &block.body);
                self.depth -= 1;
            }
            ExprKind::Braces(elements) => elements.iter().for_each(|element| self.expression(element)),
            ExprKind::Return(value) => {
                self.found.returns_from_block |= self.depth > 0;
                self.expression(value);
            }
        }
    }
}
