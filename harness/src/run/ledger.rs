//! What a run in progress must remember of its measurements, and can recall from a stored start.

use super::skips::{Skips, Taken};
use crate::store::RunFolder;
use crate::study::{Entrant, Plan};
use crate::verify::{Session, Status};
use anyhow::Result;

pub(super) struct Ledger {
    /// How many of the coming measurements are stored already.
    pub(super) recorded: usize,
    /// For each solver, its gravest fault and the first instance with that.
    pub(super) faults: Vec<Option<(Status, usize)>>,
    pub(super) skips: Skips,
    /// For each solver, whether a timeout says that the next round would time out too.
    is_predictable: Vec<bool>,
}

impl Ledger {
    pub(super) fn new(plan: &Plan, is_race: bool) -> Self {
        let faults = vec![None; plan.study.solvers.len()];
        let study = &plan.study;
        // Another seed may fare better, and running out of trials is too quick to be worth skipping.
        let is_predictable = |solver: &Entrant| {
            study.trials.is_none() && !(solver.takes_seed && study.seeds.is_some())
        };
        let is_predictable = study.solvers.iter().map(is_predictable).collect();
        Self { recorded: 0, faults, skips: Skips::new(study.timeout, is_race), is_predictable }
    }

    pub(super) fn note(&mut self, taken: Taken) {
        let Taken { solver, instance, status, .. } = taken;
        let fault = &mut self.faults[solver];
        if status.is_fault() && fault.is_none_or(|(worst, _)| status.gravity() > worst.gravity()) {
            *fault = Some((status, instance));
        }
        if self.is_predictable[solver] {
            self.skips.note(taken);
        }
    }

    /// Takes up an unfinished run, whose measurements must be the first of the plan's, in order.
    pub(super) fn recall(
        &mut self,
        plan: &Plan,
        run: &RunFolder,
        session: &mut Session<'_>,
    ) -> Result<()> {
        let mut planned = planned_order(plan);
        let mut in_order = 0;
        let mut is_astray = false;
        self.recorded = run.read_measurements(&mut |solver, row| {
            is_astray |= planned.next() != Some((row.round, solver, row.instance - 1));
            in_order += usize::from(!is_astray);
            let (instance, round) = (row.instance - 1, row.round);
            self.note(Taken { solver, instance, round, status: row.status, time_ns: row.time_ns });
        })?;
        if is_astray {
            // Lines count from 1, and the first is the header.
            return Err(run.out_of_order(in_order + 2));
        }
        run.read_references(|row| session.judge.recall(row.instance - 1, row.consensus()))
    }
}

/// The round, the solver and the instance of each measurement, in the order in which they are stored.
fn planned_order(plan: &Plan) -> impl Iterator<Item = (u32, usize, usize)> {
    (1..=plan.study.total_rounds()).flat_map(move |round| {
        plan.blocks(round).into_iter().enumerate().flat_map(move |(number, block)| {
            plan.turns(round, number).into_iter().flat_map(move |solver| {
                block.clone().into_iter().map(move |instance| (round, solver, instance))
            })
        })
    })
}
