//! Finds the `ref`s that are only ever read and assigned, by the function that makes them. Those need no block.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::{Layout, Op, Term, Var, Variables};

pub fn local(term: &Term, variables: &Variables) -> FxHashSet<Var> {
    let mut search = Search { variables, cell: Layout::cell(), depths: FxHashMap::default() };
    search.visit(term, 0);
    search.depths.into_keys().collect()
}

struct Search<'v> {
    variables: &'v Variables,
    cell: std::rc::Rc<Layout>,
    /// The candidates, and how many functions enclose each.
    depths: FxHashMap<Var, usize>,
}

impl Search<'_> {
    fn visit(&mut self, term: &Term, depth: usize) {
        let mut parts = &term.parts[..];
        match (&term.op, parts.first().map(|first| &first.op)) {
            (Op::Var(var), _) => drop(self.depths.remove(var)),
            (Op::Bind(var), Some(Op::Block(layout))) if *layout == self.cell && !self.variables[*var].global => {
                self.depths.insert(*var, depth);
            }
            (Op::Field(0) | Op::SetField(0), Some(Op::Var(var))) if self.depths.get(var) == Some(&depth) => {
                parts = &parts[1..]
            }
            _ => {}
        }
        parts.iter().for_each(|part| self.visit(part, depth + usize::from(term.is_function())));
    }
}

/// Whether evaluating a term surely leaves this function's `ref`s as they are. A large term is assumed not to.
pub fn assigns_nothing(term: &Term) -> bool {
    fn within(term: &Term, depth: usize) -> bool {
        term.is_function()
            || (depth > 0
                && !matches!(term.op, Op::SetField(_))
                && term.parts.iter().all(|part| within(part, depth - 1)))
    }
    within(term, 5)
}
