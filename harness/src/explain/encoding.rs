//! What there is to show of a SAT backend: its formula.

use crate::text;
use dokubench_solvers::{Outcome, Puzzle, SolverSpec};

/// `None` for a backend that builds no formula.
pub(super) fn describe(
    spec: &SolverSpec,
    puzzle: &Puzzle,
    outcome: &Outcome,
) -> Option<Vec<String>> {
    let counter = |wanted| {
        outcome.counters().iter().find(|(name, _)| *name == wanted).map(|(_, count)| count as usize)
    };
    let (variables, clauses, spec) = (counter("variables")?, counter("clauses")?, spec.to_string());
    let encoding = spec.split_once("encoding=")?.1;
    let layout = puzzle.layout();
    let mut lines = vec![format!(
        "The {encoding} encoding: {} and {}. A variable says that a cell holds a value.",
        text::counted(variables, "variable"),
        text::counted(clauses, "clause")
    )];
    let candidates = super::steps::candidates(puzzle);
    if let Some(cell) = puzzle.givens().iter().position(|&given| given == 0) {
        let has_variable =
            |value: &usize| encoding != "reduced" || candidates[cell] >> (value - 1) & 1 == 1;
        let literals: Vec<String> = (1..=layout.side())
            .filter(has_variable)
            .map(|value| format!("{}={value}", layout.cell_name(cell)))
            .collect();
        lines.push(format!("Each cell has a value, as in the clause ({}).", literals.join(" or ")));
    }
    lines.push(
        "No house has a value twice: a clause (not A or not B) for each two of its places there."
            .into(),
    );
    if encoding != "minimal" {
        lines.push("Redundant clauses add that no cell has two values, and that each house has every value.".into());
    }
    lines.push(
        if encoding == "reduced" {
            "Whatever the givens decide is left out."
        } else {
            "Each given is a clause of one variable."
        }
        .into(),
    );
    lines.push(format!("To see it whole: dokubench convert --to dimacs --encoding {encoding}"));
    Some(lines)
}
