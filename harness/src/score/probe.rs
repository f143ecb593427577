//! Finds the file and the convention with which a submission solves one easy puzzle.

use super::answer::blanks;
use super::attempt::grid_of;
use super::convention::Convention;
use super::sources::Work;
use super::submission::Submission;
use super::tables::Tables;
use crate::measure::{Limits, OwnFailure, Supervisor};
use crate::ordering::Sort;
use crate::study::Plan;
use crate::verify::{self, Judgement, Session, Status};
use anyhow::{Context, Result};
use dokubench_solvers::{Puzzle, SeededRng};
use std::time::Duration;

/// It is ample for so easy a puzzle, even with a slow start.
const PATIENCE: Duration = Duration::from_secs(3);
/// Input in the wrong form may send a program into a loop, but one that always loops must not hold up the class.
const MOST_TIMEOUTS: usize = 12;
const MOST_FAILED_STARTS: usize = 2;

/// What an answer shows of a convention.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sign {
    None,
    /// The grid is wrong, but the program has plainly read the puzzle.
    Reads,
    Solves,
}

/// How a submission is to be run.
pub(super) struct Pick<'a> {
    pub(super) submission: Submission<'a>,
    pub(super) convention: Convention,
    pub(super) sign: Sign,
}

pub(super) struct Probe<'p> {
    plan: &'p Plan,
    puzzle: Puzzle,
}

impl<'p> Probe<'p> {
    /// Its puzzle is the study's easiest, disguised, and with a third of its blanks filled in.
    pub(super) fn of(plan: &'p Plan) -> Result<Self> {
        let mut puzzles = Vec::from_iter(plan.instances.iter().map(|instance| &instance.puzzle));
        puzzles
            .order_by_key(|it| (it.is_variant(), !it.layout().is_classic(), blanks(it.givens())));
        let eased = |puzzle: &Puzzle| {
            let mut puzzle = puzzle.isomorph(&mut SeededRng::new(puzzle.lot(), [1; 3]));
            if let Some(solutions) = verify::solutions(&puzzle, 1, PATIENCE) {
                let cells = puzzle.givens_mut().iter_mut().zip(solutions.first()?);
                cells
                    .filter(|(cell, _)| **cell == 0)
                    .skip(2)
                    .step_by(3)
                    .for_each(|(cell, &value)| *cell = value);
            }
            Some(puzzle)
        };
        let puzzle = puzzles.into_iter().find_map(eased);
        Ok(Self {
            plan,
            puzzle: puzzle.context(
                "no puzzle of the study has a solution, so no submission could earn a mark",
            )?,
        })
    }

    /// The first that solves the puzzle, or else the first that reads it, or else the likeliest.
    pub(super) fn pick<'t>(
        &self,
        tables: &'t Tables<'_>,
        work: &Work,
        session: &mut Session<'_>,
    ) -> Result<Pick<'t>> {
        let (fits, terms) = (tables.fits(work)?, tables.choice(work).convention);
        let sign = |pick: &Result<Pick<'_>>| pick.as_ref().map_or(Sign::None, |pick| pick.sign);
        let mut best = None;
        for fit in &fits {
            let mut submission = Submission::build(tables.spec, fit);
            if let Ok(Submission { conventions, .. }) = &mut submission {
                let is_wanted =
                    |it: &Convention| terms.as_ref().map_or(it.is_likely, |terms| it.has(terms));
                if terms.is_some() || conventions.iter().any(is_wanted) {
                    conventions.retain(is_wanted);
                } else {
                    conventions.truncate(1);
                }
            }
            let pick = match submission {
                Ok(submission) if submission.conventions.is_empty() => continue,
                Ok(submission) => self.try_each(submission, fits.len() == 1, session),
                Err(error) => Err(error),
            };
            if sign(&pick) == Sign::Solves
                || pick.as_ref().is_err_and(|error| error.is::<OwnFailure>())
            {
                return pick;
            } else if best.as_ref().is_none_or(|best| sign(&pick) > sign(best)) {
                best = Some(pick);
            }
        }
        best.context(OwnFailure)?
    }

    fn try_each<'t>(
        &self,
        submission: Submission<'t>,
        is_only: bool,
        session: &mut Session<'_>,
    ) -> Result<Pick<'t>> {
        let conventions = &submission.conventions;
        let (mut best, mut timeouts, mut failed_starts) =
            ((Sign::None, &conventions[0]), [0; 2], 0);
        let has_choice = !is_only || !conventions[0].name.is_empty();
        for (convention, number) in conventions.iter().zip(0..).filter(|_| has_choice) {
            let timeouts = &mut timeouts[usize::from(convention.is_a_call())];
            if best.0 == Sign::Solves {
                break;
            } else if *timeouts == MOST_TIMEOUTS
                || (convention.is_a_call() && failed_starts >= MOST_FAILED_STARTS)
            {
                continue;
            }
            // A file that an earlier try has left behind must not help this one.
            let puzzle = self.puzzle.isomorph(&mut SeededRng::new(number, [2; 3]));
            match self.ask(&submission, convention, &puzzle, session) {
                Err(error) if error.is::<OwnFailure>() => return Err(error),
                Err(_) => failed_starts += 1,
                Ok(verdict) => {
                    *timeouts += usize::from(verdict.status == Status::Timeout);
                    let sign = sign_of(&verdict, &puzzle);
                    best = if sign > best.0 { (sign, convention) } else { best };
                }
            }
        }
        let (sign, convention) = (best.0, best.1.clone());
        Ok(Pick { submission, convention, sign })
    }

    fn ask(
        &self,
        submission: &Submission<'_>,
        convention: &Convention,
        puzzle: &Puzzle,
        session: &mut Session<'_>,
    ) -> Result<Judgement> {
        let entrant = submission.entrant(&convention.table)?;
        let usual = Limits::of_solver(&self.plan.study, &entrant);
        let limits = Limits { time: usual.time.min(PATIENCE), ..usual };
        session.seat(Supervisor::start(&entrant, limits)?);
        let verdict = session.examine(puzzle);
        session.solvers.clear();
        verdict
    }
}

fn sign_of(verdict: &Judgement, puzzle: &Puzzle) -> Sign {
    let (givens, grid) = (puzzle.givens(), grid_of(verdict, puzzle).unwrap_or_default());
    let kept =
        givens.iter().zip(&grid).filter(|&(&given, &value)| given != 0 && given == value).count();
    let is_filled_in =
        blanks(&grid) < blanks(givens) && 4 * kept >= 3 * (givens.len() - blanks(givens));
    match verdict.status.is_solved() {
        true => Sign::Solves,
        false if is_filled_in && !grid.is_empty() => Sign::Reads,
        false => Sign::None,
    }
}
