//! One solver on every instance of a study, once.

use super::accuracy::{Accuracy, Breakdown, Mark};
use super::answer::blanks;
use crate::measure::{self, Limits, Reply, Supervisor, Task};
use crate::ordering::Sort;
use crate::store::InstanceRecord;
use crate::study::{Entrant, Plan, StudySpec};
use crate::verify::{Judgement, Session, Status};
use crate::{Observer, run, text};
use anyhow::{Result, ensure};
use dokubench_solvers::Puzzle;

/// What came of one instance.
pub(super) struct Case<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) verdict: Judgement,
    /// Otherwise a timeout was assumed, after others and no solve on its corpus.
    pub(super) was_tried: bool,
}

/// The study's corpora, drawn. Its own solvers are not looked at.
pub(super) fn plan(spec: &StudySpec, observer: &dyn Observer) -> Result<Plan> {
    let plan = Plan::new(spec.for_scoring()?, None, observer)?;
    ensure!(
        plan.study.seeds.is_none(),
        "a score tries each instance once, with the seed 1; remove `seeds`"
    );
    Ok(plan)
}

/// A case for each instance. An error is our own failure, or a solver that does not start.
pub(super) fn attempt_all<'a>(
    plan: &'a Plan,
    entrant: &Entrant,
    session: &mut Session<'_>,
) -> Result<Vec<Case<'a>>> {
    ensure!(
        plan.study.limit == 1 || entrant.proves_counts(),
        "`{}` finds only one solution, so the study's limit must be 1",
        entrant.label
    );
    let limits = Limits::of_solver(&plan.study, entrant);
    session.seat(Supervisor::start(entrant, limits)?);
    let mut answered: Vec<Option<Reply>> =
        if entrant.is_batch() { whole_files(plan, entrant, limits)? } else { Vec::new() };

    // The puzzles with the most givens go first, so that a solver is given up on only if it fails the easiest.
    let mut order: Vec<usize> = (0..plan.instances.len()).collect();
    let instance = |index: usize| &plan.instances[index];
    order.order_by_key(|&index| (instance(index).corpus, blanks(instance(index).puzzle.givens())));

    let mut cases: Vec<Option<Case<'_>>> = order.iter().map(|_| None).collect();
    for corpus in order.chunk_by(|&a, &b| instance(a).corpus == instance(b).corpus) {
        let (mut timeouts, mut has_solved) = (0, false);
        for &index in corpus {
            let is_given_up = !has_solved && (1..=timeouts).contains(&plan.study.give_up_after);
            let in_file = answered.get_mut(index).and_then(Option::take);
            let was_tried = in_file.is_some() || !is_given_up;
            let foregone = if was_tried { in_file } else { Some(Reply::TimedOut) };
            let verdict = session.judge_one(Task::of(plan, index), foregone)?;
            timeouts += usize::from(matches!(verdict.status, Status::Timeout | Status::Memory));
            has_solved |= verdict.status.is_solved();
            cases[index] = Some(Case { puzzle: &instance(index).puzzle, verdict, was_tried });
        }
    }
    session.solvers.clear();
    Ok(cases.into_iter().flatten().collect())
}

/// A batch program's replies. If it does not answer a file in full, its answers cannot be matched to
/// puzzles, so that file gets none here, and its puzzles are given to it one at a time.
fn whole_files(plan: &Plan, entrant: &Entrant, limits: Limits) -> Result<Vec<Option<Reply>>> {
    /// It may print nothing until it ends, so only a short file can show cheaply that it never does.
    const PROBE: usize = 2;
    let in_full = |puzzles: &[&Puzzle]| {
        let run = measure::solve_file(entrant, limits, puzzles)?;
        anyhow::Ok(
            run.map(|run| run.replies)
                .filter(|replies| replies.iter().all(|reply| matches!(reply, Reply::Answered(_)))),
        )
    };
    let mut replies: Vec<Option<Reply>> = plan.instances.iter().map(|_| None).collect();
    for file in run::batch_files(plan) {
        let puzzles: Vec<&Puzzle> =
            file.iter().map(|&index| &plan.instances[index].puzzle).collect();
        if in_full(&puzzles[..puzzles.len().min(PROBE)])?.is_some() {
            for (index, reply) in file.into_iter().zip(in_full(&puzzles)?.unwrap_or_default()) {
                replies[index] = Some(reply);
            }
        }
    }
    Ok(replies)
}

/// The first grid of a verdict's answer, if it has the layout's size.
pub(super) fn grid_of(verdict: &Judgement, puzzle: &Puzzle) -> Option<Vec<u8>> {
    let line = verdict.answer.as_ref()?.grids.first()?;
    Some(Puzzle::parse(puzzle.layout(), line).ok()?.givens().to_vec())
}

/// The accuracy of each of a study's own solvers, by its label.
pub(crate) fn score_solvers(
    spec: &StudySpec,
    breakdown: &Breakdown,
    observer: &dyn Observer,
) -> Result<Vec<(String, Accuracy)>> {
    let (solvers, plan) = (spec.solvers()?, plan(spec, observer)?);
    ensure!(!solvers.is_empty(), "the study has no solvers");
    let records = plan.instances.iter().enumerate().map(|(index, instance)| {
        (
            InstanceRecord::new(&plan, index, instance),
            plan.corpora[instance.corpus as usize].sweep.as_ref(),
        )
    });
    let groups = breakdown.groups(records)?;
    run::build_solvers(solvers.iter().chain(&plan.study.references))?;
    let mut session = Session::without_solvers(&plan)?;

    let mut scores = Vec::new();
    for solver in &solvers {
        let cases = attempt_all(&plan, solver, &mut session)?;
        let is_fault = |status| matches!(status, Status::Crash | Status::Unreadable);
        if let Some(case) = cases.iter().find(|case| is_fault(case.verdict.status)) {
            let detail = text::one_line(&case.verdict.detail);
            observer.note(&format!("note: on one puzzle, `{}` {detail}", solver.label));
        }
        let mark = |Case { puzzle, verdict, was_tried }: &Case<'_>| {
            let failure = if *was_tried { verdict.status.name() } else { "not tried" };
            let failure = (!verdict.status.is_solved()).then_some(failure);
            Mark::new(puzzle, grid_of(verdict, puzzle).as_deref(), failure)
        };
        let marks: Vec<Mark> = cases.iter().map(mark).collect();
        scores.push((solver.label.clone(), Accuracy::of(&marks, &groups)));
    }
    Ok(scores)
}
