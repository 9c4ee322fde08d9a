//! Compiles patterns to switches.
//!
//! Clauses that examine the same value next share one switch; when they all fail, control leaves for the clauses
//! below. No clause's body is ever copied, so the code is linear in the patterns.

use std::collections::VecDeque;

use super::{Choice, Op, Place, Term, Var, Variables};
use crate::ast::Literal;
use crate::types::Ty;

#[derive(Clone, Debug)]
pub enum Pattern {
    Any,
    Bind(Var, Box<Pattern>),
    Or(Vec<Pattern>),
    /// A test of the value, and patterns for its parts.
    Case(Test, Parts),
}

pub type Parts = Vec<(Part, Pattern)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Field(usize),
    Element(usize),
    Whole,
    /// The result of applying this function, which forces lazy values.
    Forced(Var),
}

/// How many constant and non-constant constructors a type has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Family {
    pub constants: usize,
    pub blocks: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Test {
    Always,
    Range(i64, i64),
    Constant(usize, Family),
    Tag(usize, Family),
    /// A polymorphic variant's tag, and the type that it was met at.
    Hash {
        hash: i64,
        constant: bool,
        row: Ty,
    },
    Equal(Literal),
    Length(usize),
    Extension {
        slot: Var,
        constant: bool,
    },
}

impl Test {
    /// Whether this examines a block, and the integers that it accepts.
    fn span(&self) -> Option<(bool, i64, i64)> {
        match *self {
            Test::Range(low, high) => Some((false, low, high)),
            Test::Constant(index, _) => Some((false, index as i64, index as i64)),
            Test::Tag(index, _) | Test::Length(index) => Some((true, index as i64, index as i64)),
            Test::Hash { hash, constant, .. } => Some((!constant, hash, hash)),
            _ => None,
        }
    }

    pub fn same(&self, other: &Test) -> bool {
        self.span().map_or_else(|| self == other, |span| Some(span) == other.span())
    }

    /// Whether no value passes both. Two extension constructors may be one under two names.
    fn excludes(&self, other: &Test) -> bool {
        match (self.span(), other.span()) {
            (Some((block, low, high)), Some((other_block, from, to))) => {
                block != other_block || high < from || to < low
            }
            _ => matches!((self, other), (Test::Equal(a), Test::Equal(b)) if a != b),
        }
    }
}

impl Pattern {
    pub fn variable(var: Var) -> Pattern {
        Pattern::Bind(var, Box::new(Pattern::Any))
    }

    pub fn visit(&self, visitor: &mut impl FnMut(&Pattern)) {
        visitor(self);
        match self {
            Pattern::Any => {}
            Pattern::Bind(_, inner) => inner.visit(visitor),
            Pattern::Or(alternatives) => alternatives.iter().for_each(|inner| inner.visit(visitor)),
            Pattern::Case(_, parts) => parts.iter().for_each(|(_, inner)| inner.visit(visitor)),
        }
    }

    pub fn variables(&self) -> Vec<Var> {
        let mut found = super::VarSet::default();
        self.visit(&mut |pattern| {
            if let Pattern::Bind(var, _) = pattern {
                found.insert(*var);
            }
        });
        found.into_iter().collect()
    }

    /// Whether it matches without testing anything.
    pub fn is_projection(&self) -> bool {
        let mut plain = true;
        self.visit(&mut |pattern| {
            plain &= matches!(pattern, Pattern::Any | Pattern::Bind(..) | Pattern::Case(Test::Always, _))
        });
        plain
    }

    /// Appends the steps that bind the variables of a pattern that [tests nothing](Self::is_projection).
    pub fn project(self, value: Term, variables: &mut Variables, steps: &mut Vec<Term>) {
        let at = value.at;
        match self {
            Pattern::Bind(var, inner) => {
                steps.push(at.bind(var, value));
                if !matches!(*inner, Pattern::Any) {
                    inner.project(at.var(var), variables, steps);
                }
            }
            Pattern::Case(_, parts) if !parts.is_empty() => {
                let whole = variables.temporary();
                steps.push(at.bind(whole, value));
                parts.into_iter().for_each(|(part, inner)| inner.project(part.of(whole, at), variables, steps));
            }
            _ => steps.push(value),
        }
    }
}

impl Part {
    fn of(self, whole: Var, at: Place) -> Term {
        match self {
            Part::Field(index) => at.field(whole, index),
            Part::Element(index) => at.primitive("%array_unsafe_get", [at.var(whole), at.int(index as i64)]),
            Part::Whole => at.var(whole),
            Part::Forced(force) => at.apply(at.var(force), [at.var(whole)]),
        }
    }
}

pub struct Clause {
    /// What each of the values being matched must still look like.
    pub pending: VecDeque<(Var, Pattern)>,
    bindings: Vec<(Var, Var)>,
    guard: Option<Term>,
    body: Term,
}

impl Clause {
    pub fn new(pending: impl IntoIterator<Item = (Var, Pattern)>, guard: Option<Term>, body: Term) -> Clause {
        Clause { pending: pending.into_iter().collect(), bindings: Vec::new(), guard, body }
    }

    /// Turns variables into bindings and drops wildcards.
    fn simplify(&mut self) {
        for (subject, mut pattern) in std::mem::take(&mut self.pending) {
            while let Pattern::Bind(var, inner) = pattern {
                self.bindings.push((var, subject));
                pattern = *inner;
            }
            if !matches!(pattern, Pattern::Any) {
                self.pending.push_back((subject, pattern));
            }
        }
    }

    fn test_of(&self, subject: Var) -> Option<(usize, &Test)> {
        self.pending.iter().enumerate().find_map(|(index, pending)| match pending {
            (var, Pattern::Case(test, _)) if *var == subject => Some((index, test)),
            _ => None,
        })
    }
}

/// Runs the first clause that matches, or else `failure`.
pub fn compile(clauses: Vec<Clause>, failure: Term, variables: &mut Variables) -> Term {
    let (at, label) = (failure.at, variables.temporary());
    let mut matcher = Matcher { variables, at };
    let body = matcher.clauses(clauses, label);
    matcher.catch(label, Vec::new(), body, failure)
}

struct Matcher<'v> {
    variables: &'v mut Variables,
    at: Place,
}

/// A test, the parts that are loaded once it has passed, and the clauses that then remain.
type Arm = (Test, Vec<(Part, Var)>, Vec<Clause>);

/// A label, its parameters, and the code that it leads to.
type Handler = (Var, Vec<Var>, Term);

impl Matcher<'_> {
    fn exit(&self, label: Var, arguments: &[Var]) -> Term {
        self.at.term(Op::Exit(label), arguments.iter().map(|&var| self.at.var(var)).collect::<Vec<_>>())
    }

    fn catch(&self, label: Var, parameters: Vec<Var>, body: Term, handler: Term) -> Term {
        self.at.term(Op::Catch { label, parameters }, [body, handler])
    }

    fn clauses(&mut self, clauses: Vec<Clause>, failure: Var) -> Term {
        let (mut rest, mut handlers) = (VecDeque::new(), Vec::new());
        clauses.into_iter().for_each(|clause| self.spread(clause, &mut rest, &mut handlers));
        let (mut groups, mut label) = (Vec::new(), failure);
        while !rest.is_empty() {
            let next = self.variables.temporary();
            groups.push((label, self.group(&mut rest, next, failure)));
            label = next;
        }
        let mut groups = groups.into_iter();
        let first = groups.next().map_or_else(|| self.exit(failure, &[]), |(_, term)| term);
        let tried = groups.fold(first, |body, (label, handler)| self.catch(label, Vec::new(), body, handler));
        handlers
            .into_iter()
            .rfold(tried, |body, (label, parameters, handler)| self.catch(label, parameters, body, handler))
    }

    /// When an or-pattern is all that a clause has left to pass, each alternative becomes a clause.
    fn spread(&mut self, mut clause: Clause, clauses: &mut VecDeque<Clause>, handlers: &mut Vec<Handler>) {
        clause.simplify();
        if clause.guard.is_some() || !matches!(clause.pending.make_contiguous(), [(_, Pattern::Or(_))]) {
            return clauses.push_back(clause);
        }
        let Some((subject, pattern)) = clause.pending.pop_front() else { return };
        let (label, parameters) = (self.variables.temporary(), pattern.variables());
        let Pattern::Or(alternatives) = pattern else { return };
        handlers.push((label, parameters.clone(), self.leaf(clause, label)));
        for alternative in alternatives {
            self.spread(Clause::new([(subject, alternative)], None, self.exit(label, &parameters)), clauses, handlers);
        }
    }

    fn leaf(&self, clause: Clause, failure: Var) -> Term {
        let at = self.at;
        let steps = clause.bindings.into_iter().map(|(var, subject)| at.bind(var, at.var(subject))).collect();
        match clause.guard {
            Some(guard) => at.sequence(steps, at.term(Op::If, [guard, clause.body, self.exit(failure, &[])])),
            None => at.sequence(steps, clause.body),
        }
    }

    /// Compiles as many of the first clauses as can share a switch. They fail to `next`, unless they are the last.
    fn group(&mut self, rest: &mut VecDeque<Clause>, next: Var, failure: Var) -> Term {
        let onward = |rest: &VecDeque<Clause>| if rest.is_empty() { failure } else { next };
        let Some(subject) = rest[0].pending.iter().find(|(_, p)| matches!(p, Pattern::Case(..))).map(|(var, _)| *var)
        else {
            let mut clause = rest.pop_front().expect("a group has a clause");
            let Some((subject, alternatives)) = clause.pending.pop_front() else {
                return self.leaf(clause, onward(rest));
            };
            let (label, parameters) = (self.variables.temporary(), alternatives.variables());
            let chosen = Clause::new([(subject, alternatives)], None, self.exit(label, &parameters));
            let (body, handler) = (self.clauses(vec![chosen], onward(rest)), self.clauses(vec![clause], onward(rest)));
            return self.catch(label, parameters, body, handler);
        };
        let mut arms: Vec<Arm> = Vec::new();
        while let Some((position, test)) = rest.front().and_then(|clause| clause.test_of(subject)) {
            let arm = match arms.iter().position(|(other, ..)| !other.excludes(test)) {
                Some(arm) if arms[arm].0.same(test) => arm,
                Some(_) => break,
                None => {
                    arms.push((test.clone(), Vec::new(), Vec::new()));
                    arms.len() - 1
                }
            };
            let (_, loaded, clauses) = &mut arms[arm];
            let mut clause = rest.pop_front().expect("this clause was just seen");
            let Some((_, Pattern::Case(_, parts))) = clause.pending.remove(position) else {
                unreachable!("it had a test")
            };
            for (part, pattern) in parts
                .into_iter()
                .rev()
                .filter(|(part, p)| matches!(part, Part::Forced(_)) || !matches!(p, Pattern::Any))
            {
                let known = loaded.iter().find(|(other, _)| *other == part).map(|&(_, var)| var);
                let var = known.unwrap_or_else(|| self.variables.temporary());
                loaded.extend(known.is_none().then_some((part, var)));
                clause.pending.insert(position, (var, pattern));
            }
            clauses.push(clause);
        }
        let (at, failure) = (self.at, onward(rest));
        let arms = arms.into_iter().map(|(test, loaded, clauses)| {
            let steps = loaded.into_iter().map(|(part, var)| at.bind(var, part.of(subject, at))).collect();
            (test, at.sequence(steps, crate::deeply(|| self.clauses(clauses, failure))))
        });
        let arms = arms.collect();
        self.dispatch(subject, arms, failure)
    }

    fn dispatch(&self, subject: Var, arms: Vec<(Test, Term)>, failure: Var) -> Term {
        let (at, value) = (self.at, || self.at.var(subject));
        let (block_key, family) = match arms[0].0 {
            Test::Range(..) => return self.switch(value(), arms, usize::MAX, failure),
            Test::Length(_) => return self.switch(at.primitive("%array_length", [value()]), arms, usize::MAX, failure),
            Test::Constant(_, family) | Test::Tag(_, family) => (at.primitive("%tag", [value()]), family),
            Test::Hash { .. } => (at.field(subject, 0), Family { constants: usize::MAX, blocks: usize::MAX }),
            _ => {
                return arms.into_iter().rfold(self.exit(failure, &[]), |otherwise, (test, arm)| {
                    let passes = match test {
                        Test::Equal(literal) => at.primitive("%equal", [value(), at.term(Op::Literal(literal), [])]),
                        Test::Extension { slot, constant: true } => at.primitive("%same", [value(), at.var(slot)]),
                        Test::Extension { slot, .. } => at.primitive("%same", [at.field(subject, 0), at.var(slot)]),
                        _ => return arm,
                    };
                    at.term(Op::If, [passes, arm, otherwise])
                });
            }
        };
        let (blocks, constants) = arms.into_iter().partition(|(test, _)| matches!(test.span(), Some((true, ..))));
        let constants = self.switch(value(), constants, family.constants, failure);
        let blocks = self.switch(block_key, blocks, family.blocks, failure);
        match family {
            Family { blocks: 0, .. } => constants,
            Family { constants: 0, .. } => blocks,
            // Comparing with the one constant, such as `[]` or `None`, takes a single instruction.
            Family { constants: 1, .. } => {
                at.term(Op::If, [at.primitive("%same", [value(), at.int(0)]), constants, blocks])
            }
            _ => at.term(Op::If, [at.primitive("%obj_is_int", [value()]), constants, blocks]),
        }
    }

    /// `possible` is how many values the key can have.
    fn switch(&self, key: Term, arms: Vec<(Test, Term)>, possible: usize, failure: Var) -> Term {
        let choices = arms.iter().filter_map(|(test, _)| test.span()).enumerate();
        let mut choices: Vec<Choice> = choices.map(|(arm, (_, low, high))| Choice { low, high, arm }).collect();
        let mut parts: Vec<Term> = std::iter::once(key).chain(arms.into_iter().map(|(_, arm)| arm)).collect();
        if choices.len() < possible || choices.pop().is_none() {
            parts.push(self.exit(failure, &[]));
        }
        if choices.is_empty() { parts.remove(1) } else { self.at.term(Op::Switch(choices), parts) }
    }
}
