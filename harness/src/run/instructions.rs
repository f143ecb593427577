//! The part of a round that counts instructions. It comes after the timing, so it may use every core.

use crate::measure::{InstructionCounter, Limits, Task};
use crate::store::FileRecord;
use crate::study::{Plan, seed_of_round};
use crate::threads;
use crate::verify::Judgement;
use anyhow::Result;
use dokubench_solvers::Puzzle;

pub(super) struct Counting<'a> {
    plan: &'a Plan,
    /// One for each of the study's solvers.
    counters: Vec<InstructionCounter<'a>>,
}

impl<'a> Counting<'a> {
    pub(super) fn new(plan: &'a Plan, round: u32) -> Self {
        let study = &plan.study;
        let seed = study.seeds.map(|seeds| seed_of_round(round, seeds));
        let counter = |solver| {
            InstructionCounter::new(solver, Limits { seed, ..Limits::of_solver(study, solver) })
        };
        Self { plan, counters: study.solvers.iter().map(counter).collect() }
    }

    /// Adds a count to each right answer of a block. `verdicts` has a list for each of `turns`.
    pub(super) fn count_block(
        &mut self,
        tasks: &[Task<'_>],
        turns: &[usize],
        verdicts: &mut [Vec<Judgement>],
    ) -> Result<()> {
        let mut counters: Vec<_> = self.counters.iter_mut().map(Some).collect();
        let takes_puzzles =
            |&(&solver, _): &(&usize, _)| !self.plan.study.solvers[solver].is_batch();
        let job = |(&solver, verdicts): (&usize, _)| Some((counters[solver].take()?, verdicts));
        let mut jobs: Vec<_> =
            turns.iter().zip(verdicts).filter(takes_puzzles).filter_map(job).collect();
        let counted = threads::map(&mut jobs, usize::MAX, |(counter, verdicts)| {
            for (task, verdict) in tasks.iter().zip(verdicts.iter_mut()) {
                if verdict.status.is_solved()
                    && let Some(answer) = &mut verdict.answer
                {
                    counter.count(task.puzzle)?.add_to(&mut answer.counters);
                }
            }
            Ok(())
        });
        counted.into_iter().collect()
    }

    /// Adds a count to the record of a file that a batch program has answered in full.
    pub(super) fn count_file(
        &self,
        solver: usize,
        puzzles: &[&Puzzle],
        record: &mut FileRecord,
    ) -> Result<()> {
        if self.plan.study.solvers[solver].is_batch() && record.trouble.is_none() {
            record.instructions = Some(self.counters[solver].count_file(puzzles)?);
        }
        Ok(())
    }
}
