//! How a conflict follows from the literals that its learnt clause forbids.
//!
//! The solver's analysis replaces literals by their causes, and then drops those that follow from the
//! rest. So every way back from the conflict ends at a literal of the clause, or at a fact of level 0.

use super::board::Board;
use super::trail::Trail;
use dokubench_solvers::{Literal, Reason};
use std::collections::{BTreeSet, HashSet};

/// A literal that was forced on the way to the conflict, or the conflict itself.
pub(super) struct Link {
    /// Its position on the trail. The conflict comes after the last.
    pub(super) position: usize,
    /// The literal that is supposed, so that the clause forces its opposite, has none.
    pub(super) reason: Option<Reason>,
    /// The positions of all that the reason rests on, apart from the facts of level 0.
    pub(super) causes: BTreeSet<usize>,
}

/// The links in the order of the trail. Each cause is an earlier link, or else a condition of the clause.
pub(super) fn derive(
    trail: &Trail,
    board: &Board<'_>,
    conflict: Reason,
    learnt: &[Literal],
) -> Vec<Link> {
    let position_of = |&literal: &Literal| trail.position_of(literal.into());
    let supposed = learnt.first().and_then(position_of);
    let in_clause: HashSet<usize> = learnt.iter().filter_map(position_of).collect();
    // A placement stands in for the rivals that it removes, unless the clause names one.
    let shown_as = |cause: usize| {
        let placement =
            trail.assignments[cause].placement_behind().filter(|_| !in_clause.contains(&cause));
        placement.as_ref().and_then(position_of).unwrap_or(cause)
    };
    let mut waiting = BTreeSet::from([trail.assignments.len()]);
    let mut links = Vec::new();
    while let Some(position) = waiting.pop_last() {
        let reason = trail
            .assignments
            .get(position)
            .map_or(Some(conflict), |link| link.reason)
            .filter(|_| Some(position) != supposed);
        let causes = reason.iter().flat_map(|&reason| trail.antecedents(reason, position, board));
        let causes: BTreeSet<usize> =
            causes.filter(|&cause| trail.assignments[cause].level > 0).map(shown_as).collect();
        let is_link = |&&cause: &&usize| Some(cause) == supposed || !in_clause.contains(&cause);
        waiting.extend(causes.iter().filter(is_link));
        links.push(Link { position, reason, causes });
    }
    links.reverse();
    links
}
