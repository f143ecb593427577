//! What propagators remove, told a run at a time or an inference at a time, and why they fail.

use super::Events;
use super::search::push_dead_end;
use crate::board::{Board, Candidate};
use crate::inference::{contradiction, find};
use crate::script::{Scene, Script};
use dokubench_solvers::{Event, Rule};
use dokubench_text::counted;
use std::collections::HashSet;

/// Tells all the removals that follow one another from `first` on.
pub(super) fn tell(first: Event, rest: &mut Events<'_>, script: &mut Script<'_>) {
    let removal = |event| match event {
        Event::Remove { cell, value, rule } => Some((rule, Candidate { cell, value })),
        _ => None,
    };
    let removals: Vec<(Rule, Candidate)> =
        removal(first).into_iter().chain(rest.take_all(removal)).collect();
    if script.is_by_inference {
        // A propagator that fails stops in the middle of an inference, so the dead end tells these.
        if rest.peek() == Some(Event::DeadEnd) {
            return;
        }
        let removed: HashSet<Candidate> =
            removals.iter().map(|&(_, candidate)| candidate).collect();
        while !script.is_cut
            && contradiction::plain(&script.board, script.names).is_none()
            && let Some(inference) =
                find::easiest(&script.board, script.names, |candidate| removed.contains(&candidate))
        {
            inference.tell(script);
        }
    }
    for run in removals.chunk_by(|one, next| one.0 == next.0) {
        tell_run(run[0].0, run.iter().map(|&(_, candidate)| candidate), script);
    }
}

/// Tells one run of a propagator as one step, unless the board shows all its removals already.
fn tell_run(rule: Rule, removals: impl Iterator<Item = Candidate>, script: &mut Script<'_>) {
    let board = &mut script.board;
    let struck: Vec<Candidate> = removals
        .filter(|&candidate| board.is_empty(candidate.cell) && board.has(candidate))
        .collect();
    if struck.is_empty() {
        return;
    }
    struck.iter().for_each(|&candidate| board.remove(candidate));
    // A cell counts as filled once its last value is gone from its peers.
    let filled = board.fill_last_candidates(|board, last| board.rivals(last).is_empty());
    let cause = match rule {
        Rule::Singles => "Placing each last value of a cell, and each last place of a value,",
        Rule::LockedCandidates => "Locking values into the overlap of two houses",
        Rule::AllDifferent => "Matching the cells of each house with its values",
        _ => "Sweeping the whole grid for singles and locked candidates",
    };
    let scene = summary(cause, filled, struck, board);
    script.push(scene);
}

/// Says what some propagation has done. It counts only the removals that the board can strike out.
pub(super) fn summary(
    cause: &str,
    filled: usize,
    mut struck: Vec<Candidate>,
    board: &Board<'_>,
) -> Scene {
    struck.retain(|candidate| board.is_empty(candidate.cell));
    let (cells, candidates) = (counted(filled, "cell"), counted(struck.len(), "candidate"));
    let sentence = match (filled, struck.len()) {
        (0, _) => format!("{cause} removes {candidates}."),
        (_, 0) => format!("{cause} fills {cells}."),
        _ => format!("{cause} fills {cells}, and removes {candidates} from others."),
    };
    Scene { sentence, struck, ..Scene::default() }
}

/// Tells a dead end with its cause. If the board does not show that yet, it infers until it does.
pub(super) fn tell_dead_end(hides_failures: bool, script: &mut Script<'_>) {
    let (names, empty_before) = (script.names, script.board.empty_cells().count());
    let mut struck = Vec::new();
    let cause = loop {
        let board = &script.board;
        // A solver that hides its failures uses no matching, so a crowded house is not its reason.
        let may_be_crowding = !hides_failures && !script.is_by_inference;
        let crowding = || contradiction::crowding(board, names);
        let cause =
            contradiction::plain(board, names).or_else(|| may_be_crowding.then(crowding)?);
        if cause.is_some() || script.is_cut {
            break cause;
        }
        let Some(inference) = find::easiest(board, names, |_| true) else { break crowding() };
        if script.is_by_inference {
            inference.tell(script);
        } else {
            struck.extend(inference.apply(&mut script.board).struck);
        }
    };
    let filled = empty_before - script.board.empty_cells().count();
    if !script.is_by_inference && filled + struck.len() > 0 {
        let scene =
            summary("On the way to a contradiction, propagation", filled, struck, &script.board);
        script.push(scene);
    }
    push_dead_end(
        cause.unwrap_or_else(|| Scene::saying("propagation finds a contradiction.")),
        script,
    );
}
