//! The trail of clause learning, with a row for each level.

use super::{Heading, ROW, WIDTH, chip, chip_width, chips_of_list, remark};
use crate::draw::Shapes;
use crate::names::Names;
use crate::trail::{Assignment, Trail};
use dokubench_solvers::Reason;

const ROWS: usize = 6;
pub(crate) const HEIGHT: f64 = ROW * ROWS as f64;
/// The room for a level's number.
const INDENT: f64 = 58.0;

pub(crate) fn heading() -> Heading {
    let note = "Each of the latest levels has its decision, in yellow, and then what that forced. \
        A learnt clause forced the purple ones. The candidates that a placement simply removes are left out.";
    Heading { name: "levels", title: "The trail, level by level", note: note.into() }
}

pub(crate) fn draw(trail: &Trail, names: Names<'_>) -> Shapes {
    let (mut shapes, width) = (Shapes::default(), literal_width(names));
    let room = ((WIDTH - INDENT) / (width + 2.0)) as usize;
    for (row, level) in (trail.level().saturating_sub(ROWS - 1)..=trail.level()).enumerate() {
        let y = row as f64 * ROW;
        shapes.0.extend(remark(y, &format!("Level {level}")).0);
        let is_shown = |assignment: &&Assignment| assignment.placement_behind().is_none();
        let assignments: Vec<&Assignment> = trail.at_level(level).iter().filter(is_shown).collect();
        // A long level keeps its start and its latest two literals, which matter most at a conflict.
        let chips = chips_of_list(assignments.len(), room, 2, |position| {
            let class = match assignments[position].reason {
                None => "decision current outlined",
                Some(Reason::Clause(_)) => "cause outlined",
                Some(_) => "white outlined",
            };
            (class, names.literal(assignments[position].literal))
        });
        for (place, (class, text)) in chips.into_iter().enumerate() {
            let corner = [INDENT + place as f64 * (width + 2.0), y + 1.0];
            chip(&mut shapes, class, corner, width, &text);
        }
    }
    shapes
}

/// The width of a chip that can hold any literal.
pub(super) fn literal_width(names: Names<'_>) -> f64 {
    let cell = names.cell(names.layout.cell_count() - 1);
    let value = names.value(names.layout.side() as u8);
    chip_width(&format!("{cell}={value}"))
}
