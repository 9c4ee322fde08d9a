//! Where Graphviz put everything, and routes for the arrows within a column, which it draws as a tangle of arcs.
//!
//! Such an arrow goes straight up if nothing is in its way. Otherwise it follows a lane beside the column, on the left
//! for inheritance and on the right for the rest. Arrows to one box share a lane, as in a drawing of a tree.

use std::collections::BTreeMap;
use std::fmt::Write;

use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::engine::{Error, Layout, failed};
use super::plan::{Arrow, Plan};
use crate::Diagram;

const FIRST_LANE: f32 = 17.0;
const LANE_GAP: f32 = 6.0;
/// More lanes than this would run into the next column, so they are used again.
const LANES: usize = 4;
const CORNER: f32 = 5.0;
const HEAD: f32 = 8.0;
const TAIL_DOT: f32 = 6.0;

/// In points, with y upwards.
type Point = (f32, f32);

#[derive(Clone, Copy, Default)]
struct Rect {
    left: f32,
    right: f32,
    bottom: f32,
    top: f32,
}

impl Rect {
    fn in_line_with(&self, other: &Rect) -> bool {
        self.left < other.right && other.left < self.right
    }
}

pub struct Places {
    boxes: Vec<Rect>,
    /// Graphviz's own `pos` for each node and edge, by its `id`.
    given: FxHashMap<String, String>,
    /// The x of the lane to a box, by the box and whether the lane is for inheritance.
    lanes: FxHashMap<(usize, bool), f32>,
}

#[derive(Deserialize)]
struct Output {
    #[serde(default)]
    objects: Vec<Placed>,
    #[serde(default)]
    edges: Vec<Placed>,
}

#[derive(Deserialize)]
struct Placed {
    id: Option<String>,
    pos: Option<String>,
    width: Option<String>,
    height: Option<String>,
}

impl Placed {
    fn rect(&self) -> Option<(usize, Rect)> {
        let index = self.id.as_ref()?.strip_prefix('n')?.parse().ok()?;
        let (x, y) = self.pos.as_ref()?.split_once(',')?;
        let (x, y): Point = (x.parse().ok()?, y.parse().ok()?);
        let half = |inches: &Option<String>| Some(inches.as_ref()?.parse::<f32>().ok()? * 36.0);
        let (across, down) = (half(&self.width)?, half(&self.height)?);
        Some((index, Rect { left: x - across, right: x + across, bottom: y - down, top: y + down }))
    }
}

impl Places {
    pub fn new(plan: &Plan, layout: &Layout) -> Result<Places, Error> {
        let output: Output = serde_json::from_str(&layout.place(plan.dot_to_place())?).map_err(failed)?;
        let mut boxes = vec![Rect::default(); plan.frames.len()];
        for (index, rect) in output.objects.iter().filter_map(Placed::rect) {
            boxes[index] = rect;
        }
        let given = output.objects.into_iter().chain(output.edges).filter_map(|it| it.id.zip(it.pos)).collect();
        Ok(Places { lanes: lanes(plan, &boxes), boxes, given })
    }

    pub fn given(&self, id: &str) -> Option<&str> {
        self.given.get(id).map(String::as_str)
    }

    /// Two opposite corners of the area that boxes and lanes cover.
    pub fn corners(&self) -> [Point; 2] {
        let xs = || self.boxes.iter().flat_map(|rect| [rect.left, rect.right]).chain(self.lanes.values().copied());
        let y = self.boxes.first().map_or(0.0, |rect| rect.top);
        [f32::min, f32::max].map(|extreme| (xs().reduce(extreme).unwrap_or(0.0), y))
    }

    /// The `pos` of an arrow that we route ourselves.
    pub fn route(&self, plan: &Plan, diagram: &Diagram, arrow: &Arrow) -> Option<String> {
        if plan.within_column(arrow) {
            return Some(self.route_within_column(plan, diagram, arrow));
        }
        // The top metaclass inherits from a class far below, in the column before.
        let (from, to) = (self.boxes[arrow.from], self.boxes[arrow.to]);
        let next_column = plan.columns.of[arrow.from] == plan.columns.of[arrow.to] + 1;
        (arrow.inherits() && next_column && from.top > to.top + 2.0 * FIRST_LANE).then(|| {
            let (lane, start, over, end) =
                (from.left - 2.0 * FIRST_LANE, from.top - 6.0, to.top + 16.0, to.right - 12.0);
            spline(&[(from.left, start), (lane, start), (lane, over), (end, over), (end, to.top)], false)
        })
    }

    fn route_within_column(&self, plan: &Plan, diagram: &Diagram, arrow: &Arrow) -> String {
        let (from, to) = (self.boxes[arrow.from], self.boxes[arrow.to]);
        let in_the_way = |(at, rect): (usize, &Rect)| {
            let between = rect.bottom > from.top && rect.top < to.bottom;
            between && rect.in_line_with(&to) && diagram.cards.contains_key(&plan.id(at))
        };
        if arrow.inherits() && from.top < to.bottom && !self.boxes.iter().enumerate().any(in_the_way) {
            let x = (from.left + from.right) / 2.0;
            return spline(&[(x, from.top), (x, to.bottom)], false);
        }
        let lane = self.lanes[&(arrow.to, arrow.inherits())];
        let side = |rect: Rect| if arrow.inherits() { rect.left } else { rect.right };
        // Arrows between columns meet a header half way down, so these keep above and below that.
        let start = from.top - arrow.row.map_or(6.0, |row| plan.frames[arrow.from].depth_of(row));
        let from_own_row = arrow.from == arrow.to && arrow.row.is_some();
        let end = to.top - if from_own_row { 6.0 } else { plan.frames[arrow.to].header_height() as f32 - 4.0 };
        spline(&[(side(from), start), (lane, start), (lane, end), (side(to), end)], arrow.row.is_some())
    }
}

fn lanes(plan: &Plan, boxes: &[Rect]) -> FxHashMap<(usize, bool), f32> {
    let mut sides = BTreeMap::<(usize, bool), BTreeMap<usize, (f32, f32)>>::new();
    for arrow in plan.arrows.iter().filter(|arrow| plan.within_column(arrow)) {
        let (from, to) = (boxes[arrow.from], boxes[arrow.to]);
        let side = sides.entry((plan.columns.of[arrow.to], arrow.inherits())).or_default();
        let span = side.entry(arrow.to).or_insert((to.top - 20.0, to.top - 20.0));
        *span = (span.0.min(if arrow.row.is_some() { from.bottom } else { from.top }), span.1.max(from.top - 6.0));
    }
    let mut lanes = FxHashMap::default();
    for ((_, inherits), spans) in sides {
        let mut spans: Vec<_> = spans.into_iter().collect();
        spans.sort_by(|(_, a), (_, b)| (a.1 - a.0).total_cmp(&(b.1 - b.0)));
        let mut taken: Vec<(usize, (f32, f32))> = Vec::new();
        for (to, (low, high)) in spans {
            let overlapping = taken.iter().filter(|(_, other)| other.0 < high && low < other.1);
            let lane = overlapping.map(|(lane, _)| lane + 1).max().unwrap_or(0);
            taken.push((lane, (low, high)));
            let passed =
                boxes.iter().filter(|rect| rect.in_line_with(&boxes[to]) && rect.bottom < high && low <= rect.top);
            let (left, right) = passed.fold((boxes[to].left, boxes[to].right), |(left, right), rect| {
                (left.min(rect.left), right.max(rect.right))
            });
            let offset = FIRST_LANE + (lane % LANES) as f32 * LANE_GAP;
            lanes.insert((to, inherits), if inherits { left - offset } else { right + offset });
        }
    }
    lanes
}

/// A line through `points` with rounded corners, as a Graphviz spline that leaves room for the arrow's ends.
fn spline(points: &[Point], dotted_tail: bool) -> String {
    let towards = |from: Point, to: Point, distance: f32| {
        let share = (distance / (to.0 - from.0).hypot(to.1 - from.1)).min(0.5);
        (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)
    };
    let last = points.len() - 1;
    let mut curve = vec![towards(points[0], points[1], if dotted_tail { TAIL_DOT } else { 0.0 })];
    for turn in points.windows(3) {
        let (enter, leave) = (towards(turn[1], turn[0], CORNER), towards(turn[1], turn[2], CORNER));
        curve.extend([enter, enter, enter, turn[1], turn[1], leave]);
    }
    curve.extend([towards(points[last], points[last - 1], HEAD); 3]);
    let mut out = if dotted_tail { format!("s,{:.1},{:.1} ", points[0].0, points[0].1) } else { String::new() };
    let _ = write!(out, "e,{:.1},{:.1}", points[last].0, points[last].1);
    curve.iter().for_each(|(x, y)| _ = write!(out, " {x:.1},{y:.1}"));
    out
}
