//! The implication graph of a conflict: what forced what, from the decision down to the conflict.

use super::levels::literal_width;
use super::{CHIP_HEIGHT, Heading, ROW, WIDTH, chip, remark};
use crate::draw::Shapes;
use crate::explain::board::Board;
use crate::explain::names::Names;
use crate::explain::trail::Trail;
use crate::text::counted;
use dokubench_solvers::{Literal, Reason};
use std::collections::BTreeMap;

const ROWS: usize = 8;
const ROW_PITCH: f64 = 33.0;
pub(in crate::explain) const HEIGHT: f64 = ROW_PITCH * (ROWS - 1) as f64 + CHIP_HEIGHT + ROW + 4.0;
/// The length and half the width of an arrow's head.
const BARB: [f64; 2] = [6.0, 2.5];

pub(in crate::explain) fn heading() -> Heading {
    let note = "Arrows lead from causes to what they forced. The latest decision is yellow, and literals of earlier levels are grey. \
        Once a clause is learnt, those that it names turn purple. Facts of level 0 are left out.";
    Heading {
        name: "graph",
        title: "The implication graph of the latest conflict",
        note: note.into(),
    }
}

pub(in crate::explain) fn before_any_conflict() -> Shapes {
    remark(0.0, "There has been no conflict yet.")
}

struct Node {
    /// Its position on the trail. The conflict comes after the last.
    position: usize,
    /// The positions of what it helped to force.
    effects: Vec<usize>,
}

/// `learnt` is the clause that the conflict teaches, which is picked out once it `is_learnt`.
pub(in crate::explain) fn draw(
    trail: &Trail,
    board: &Board<'_>,
    names: Names<'_>,
    conflict: Reason,
    learnt: &[Literal],
    is_learnt: bool,
) -> Shapes {
    let in_clause: Vec<usize> =
        learnt.iter().filter_map(|&literal| trail.position_of(literal.into())).collect();
    let width = literal_width(names);
    let nodes = ancestors(trail, board, conflict, &in_clause);
    let count = nodes.len();
    let rows = arrange(nodes, (WIDTH / (width + 6.0)) as usize);

    // Each node is known by the middle of its top edge.
    let mut tops: BTreeMap<usize, [f64; 2]> = BTreeMap::new();
    let (mut arrows, mut chips) = (Vec::new(), Shapes::default());
    let row_count = rows.len();
    for (height, mut row) in rows.into_iter().enumerate() {
        // A node goes above the middle of its effects, so that fewer arrows cross.
        let middle = |node: &Node| {
            let places: Vec<f64> =
                node.effects.iter().filter_map(|effect| Some(tops.get(effect)?[0])).collect();
            places.iter().sum::<f64>() / places.len().max(1) as f64
        };
        row.sort_by(|one, other| middle(one).total_cmp(&middle(other)));
        let (pitch, y) =
            (WIDTH / row.len() as f64, (row_count - 1 - height) as f64 * ROW_PITCH + 1.0);
        for (place, node) in row.iter().enumerate() {
            let x = (place as f64 + 0.5) * pitch;
            tops.insert(node.position, [x, y]);
            arrows.extend(
                node.effects
                    .iter()
                    .filter_map(|effect| Some(arrow([x, y + CHIP_HEIGHT], *tops.get(effect)?)))
                    .flatten(),
            );
            let assignment = trail.assignments.get(node.position);
            let class = match assignment {
                None => "fault outlined",
                Some(_) if is_learnt && in_clause.contains(&node.position) => {
                    "learnt cause outlined"
                }
                Some(assignment) if assignment.level < trail.level() => "extra outlined",
                Some(assignment) if assignment.reason.is_none() => "current outlined",
                Some(_) => "white outlined",
            };
            let text = assignment
                .map_or("conflict".into(), |assignment| names.literal(assignment.literal));
            chip(&mut chips, &format!("node {class}"), [x - width / 2.0, y], width, &text);
        }
    }
    let mut shapes = Shapes::default();
    shapes.lines("arrow", arrows);
    shapes.0.extend(chips.0);
    if count > tops.len() {
        let left_out =
            format!("There is no room for {}.", counted(count - tops.len(), "more distant cause"));
        shapes.0.extend(remark(HEIGHT - ROW, &left_out).0);
    }
    shapes
}

/// The conflict and its causes, from the latest. Only those of the conflict's own level are traced further.
fn ancestors(trail: &Trail, board: &Board<'_>, conflict: Reason, in_clause: &[usize]) -> Vec<Node> {
    let mut waiting = BTreeMap::from([(trail.assignments.len(), Vec::new())]);
    let mut nodes = Vec::new();
    while let Some((position, effects)) = waiting.pop_last() {
        let reason = match trail.assignments.get(position) {
            Some(assignment) => assignment.reason.filter(|_| assignment.level == trail.level()),
            None => Some(conflict),
        };
        for mut cause in
            reason.map_or(Vec::new(), |reason| trail.antecedents(reason, position, board))
        {
            // A placement stands in for the rivals that it removes, unless the clause names one.
            if let Some(placement) = trail.assignments[cause].placement_behind()
                && !in_clause.contains(&cause)
            {
                cause = trail.position_of(placement.into()).unwrap_or(cause);
            }
            if trail.assignments[cause].level > 0 {
                waiting.entry(cause).or_default().push(position);
            }
        }
        nodes.push(Node { position, effects });
    }
    nodes
}

/// Puts each node in a row above all its effects, from the conflict's row up. Drops those that find no room.
fn arrange(nodes: Vec<Node>, across: usize) -> Vec<Vec<Node>> {
    let mut rows: Vec<Vec<Node>> = (0..ROWS).map(|_| Vec::new()).collect();
    let mut row_of: BTreeMap<usize, usize> = BTreeMap::new();
    for mut node in nodes {
        node.effects.dedup();
        let above =
            node.effects.iter().filter_map(|effect| row_of.get(effect)).max().map(|row| row + 1);
        let Some(lowest) = above.or(node.effects.is_empty().then_some(0)) else { continue };
        if let Some(row) = (lowest..ROWS).find(|&row| rows[row].len() < across) {
            row_of.insert(node.position, row);
            rows[row].push(node);
        }
    }
    rows.retain(|row| !row.is_empty());
    rows
}

/// The shaft and the head of an arrow.
fn arrow(from: [f64; 2], to: [f64; 2]) -> [Vec<[f64; 2]>; 2] {
    let length = (to[0] - from[0]).hypot(to[1] - from[1]);
    let [along_x, along_y] = [0, 1].map(|axis| (to[axis] - from[axis]) / length);
    let barb = |side: f64| {
        [
            to[0] - BARB[0] * along_x + side * BARB[1] * along_y,
            to[1] - BARB[0] * along_y - side * BARB[1] * along_x,
        ]
    };
    [vec![from, to], vec![barb(1.0), to, barb(-1.0)]]
}
