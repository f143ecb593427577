//! Whether one solver is correct: edge cases and random puzzles, until the first fault.

use crate::analysis::ClockCheck;
use crate::puzzles::input::{Input, Reading};
use crate::study::{Entrant, Study};
use crate::verify::{self, Examiner, Judgement, Status};
use crate::{Observer, text, units};
use anyhow::Result;
use dokubench_solvers::format::{self, Alphabet};
use dokubench_solvers::{Layout, Puzzle};
use std::path::PathBuf;
use std::time::Duration;

/// One puzzle past a limit fails the check. A few more show whether that one is special.
const MOST_UNFINISHED: usize = 3;

/// Which puzzles to check with. Each field is the flag of that name.
pub(crate) struct Cases {
    pub(crate) corpora: Vec<PathBuf>,
    pub(crate) layout: Option<Layout>,
    pub(crate) is_plain: bool,
    pub(crate) count: u64,
    pub(crate) seed: u64,
}

pub(crate) struct Check {
    /// It has the references and the memory limit.
    pub(crate) study: Study,
    /// Each puzzle, after words that say where it is from.
    pub(crate) cases: Vec<(String, Puzzle)>,
    pub(crate) limit: Option<u64>,
    pub(crate) timeout: Duration,
}

impl Cases {
    pub(crate) fn gather(&self, observer: &dyn Observer) -> Result<Vec<(String, Puzzle)>> {
        let mut cases = Vec::new();
        if !self.corpora.is_empty() {
            let input = Input::open(
                &self.corpora,
                &Reading::default().with(self.layout.clone(), None, None).plain_if(self.is_plain),
                observer,
            )?;
            let names = input.names().to_vec();
            for item in input {
                let (file, entry) = item?;
                cases.push((
                    format!("{}, line {}", names[file], entry.line()),
                    entry.puzzle().clone(),
                ));
            }
            return Ok(cases);
        }
        let usual = || verify::LAYOUTS.iter().map(|spec| spec.parse()).collect();
        let layouts: Result<Vec<Layout>, _> =
            self.layout.clone().map_or_else(usual, |layout| Ok(vec![layout]));
        for (index, layout) in layouts?.iter().enumerate() {
            cases.extend(verify::cases(
                layout,
                if index == 0 { self.count } else { self.count / 5 },
                self.seed,
            )?);
        }
        Ok(cases)
    }
}

impl Check {
    /// Whether it passes, and the account of that.
    pub(crate) fn examine(&self, solver: &Entrant) -> Result<(bool, String)> {
        let usual: &[u64] = if solver.can_count() { &[1, 2, 5] } else { &[1] };
        let mut tally = Tally::default();
        for &limit in self.limit.as_ref().map_or(usual, std::slice::from_ref) {
            let study = Study {
                limit,
                timeout: self.timeout,
                trials: None,
                solvers: vec![solver.clone()],
                ..self.study.clone()
            };
            study.check_limit()?;
            let mut examiner = Examiner::new(solver, &study)?;
            for (name, puzzle) in &self.cases {
                if tally.unfinished.len() >= MOST_UNFINISHED {
                    break;
                }
                let verdict = examiner.examine(puzzle)?;
                let case = format!("{name}, at limit {}", units::limit(limit));
                tally.add(&verdict, || format!("{case}, on layout {}:\n{puzzle}", puzzle.layout()));
                if verdict.status.is_fault() {
                    let (small, verdict) = examiner.shrink(puzzle.clone(), verdict)?;
                    let fault = match verdict.status {
                        Status::Wrong => "is WRONG",
                        Status::Unreadable => "is UNREADABLE",
                        _ => "CRASHES",
                    };
                    let shown = show(puzzle, &small, &verdict.detail);
                    return Ok((false, format!("{} {fault} on {case}.\n{shown}", solver.label)));
                }
            }
        }
        Ok(tally.conclude(solver, self.timeout))
    }
}

/// What a solver without a fault has done so far.
#[derive(Default)]
struct Tally {
    statuses: Vec<Status>,
    /// The cases that it did not finish within the limits.
    unfinished: Vec<String>,
    clock_checks: Vec<ClockCheck>,
}

impl Tally {
    fn add(&mut self, verdict: &Judgement, case: impl FnOnce() -> String) {
        self.statuses.push(verdict.status);
        if matches!(verdict.status, Status::Timeout | Status::Memory) {
            self.unfinished.push(case());
        }
        if let Some((answer, observed_ns)) = verdict.answer.as_ref().zip(verdict.seen.observed_ns) {
            self.clock_checks.push(ClockCheck::of_solve(answer.time_ns, observed_ns));
        }
    }

    /// Whether the solver passes, and the account of that.
    fn conclude(self, solver: &Entrant, timeout: Duration) -> (bool, String) {
        let count = |status| self.statuses.iter().filter(|&&other| other == status).count();
        let mut counts = vec![text::counted(count(Status::Ok), "right answer")];
        counts.extend(Status::ALL[1..].iter().filter_map(|&status| status.describe(count(status))));
        let (label, counts) = (&solver.label, counts.join(", "));
        let doubt = ClockCheck::doubt(&[self.clock_checks.into_iter().sum()]);

        let failure = if let Some(first) = self.unfinished.first() {
            format!(
                "{label} DOES NOT FINISH every puzzle: {counts}. The first was {first}\n\n\
                 If it is only slow, allow it more than {} with --timeout.",
                humantime::format_duration(timeout)
            )
        } else if let Some(doubt) = doubt.filter(|_| solver.has_own_clock()) {
            format!("{label} has an IMPLAUSIBLE CLOCK, with {counts}. It {doubt}")
        } else if count(Status::Ok) == 0 {
            format!(
                "{label} could not be checked, as it answers too little; try other puzzles or another --layout: {counts}"
            )
        } else {
            return (true, format!("{label} passes: {counts}"));
        };
        (false, failure)
    }
}

fn show(puzzle: &Puzzle, small: &Puzzle, detail: &str) -> String {
    let [before, after] = [puzzle, small].map(|puzzle| verify::constrained_cells(puzzle).len());
    let layout = small.layout();
    let drawing = format::draw(layout, small.givens(), Alphabet::STANDARD);
    let size = format!(
        "{} from {} to {after}, on layout {layout}:",
        if after > before { "Filled in" } else { "Shrunk" },
        text::counted(before, "given")
    );
    format!("{size}\n\n{drawing}\n{small}\n\nThere it {}", text::one_line(detail))
}
