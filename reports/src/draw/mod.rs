//! Pictures: a [`Plan`] gives each box its size and column, Graphviz places them, and a sheet adds the legend.

mod columns;
mod dot;
mod engine;
mod escape;
mod label;
mod places;
mod plan;
mod png;
mod sheet;
mod style;

pub use engine::{Engine, Error, Layout};
pub(crate) use plan::Plan;
pub(crate) use png::png;
pub(crate) use style::{box_style, mark_style};

use crate::Diagram;
use places::Places;

/// Diagrams of one run, laid out together so that each node has the same place in all of them.
pub struct Series {
    diagrams: Vec<Diagram>,
    plan: Plan,
    places: Places,
    layout: Layout,
}

impl Series {
    /// Takes the diagrams from [`Diagram::alike`]. This does the one costly layout.
    pub fn new(diagrams: Vec<Diagram>, layout: &Layout) -> Result<Series, Error> {
        let plan = Plan::new(&diagrams.iter().collect::<Vec<_>>());
        let places = Places::new(&plan, layout)?;
        Ok(Series { diagrams, plan, places, layout: *layout })
    }

    /// The diagram at `index`, as an `<svg>` element of the same size as all the others.
    pub fn svg(&self, index: usize) -> Result<String, Error> {
        let diagram = &self.diagrams[index];
        let drawing = self.layout.draw(self.plan.dot_to_draw(diagram, &self.places))?;
        sheet::compose(&[(diagram, drawing)], &self.plan.legend)
    }
}

/// One sheet with the diagrams next to each other, their nodes in the same places.
pub(crate) fn side_by_side(diagrams: &[&Diagram], layout: &Layout) -> Result<String, Error> {
    let plan = Plan::new(diagrams);
    let places = Places::new(&plan, layout)?;
    let draw = |diagram| layout.draw(plan.dot_to_draw(diagram, &places));
    let panels: Result<Vec<_>, Error> = diagrams.iter().map(|&diagram| Ok((diagram, draw(diagram)?))).collect();
    sheet::compose(&panels?, &plan.legend)
}
