//! How the times of an extension stand to those of the original run, measured on the solver that ran in both.

use super::stats::Differences;
use crate::store::{RunFolder, SolverRecord};
use anyhow::{Context, Result};

/// One extension of a run.
pub(crate) struct ExtensionScale {
    /// The label of the solver that was timed again.
    pub(crate) label: String,
    /// Whether its program, or a file of it, was another one the second time.
    pub(crate) is_rebuilt: bool,
    /// What it first did wrong the second time, if anything.
    pub(crate) fault: Option<String>,
    /// One for each corpus of the stored study. It is absent if that solver did not solve any
    /// instance there in every round, both times.
    pub(crate) shifts: Vec<Option<Shift>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Shift {
    /// The solver's later times over its earlier ones. The extension's times are divided by this.
    pub(crate) factor: f64,
    /// What to add to the half-width of a log ratio that crosses the two runs, if there are rounds enough
    /// to say. It is the factor's own uncertainty, and the whole shift again, since whatever moved this
    /// solver may have moved another twice as far, or not at all.
    pub(super) slack: Option<f64>,
}

impl ExtensionScale {
    /// One for each extension, in order.
    pub(super) fn all_of(run: &RunFolder) -> Result<Vec<Self>> {
        let solvers = &run.manifest.study.solvers;
        let pair = |number: usize| {
            let is_retimed =
                |it: &SolverRecord| it.extension == Some(number) && it.link_to.is_some();
            let later = solvers.iter().position(is_retimed)?;
            let label = solvers[later].link_to.as_ref()?;
            Some((solvers.iter().position(|solver| solver.label == *label)?, later))
        };
        let damaged = || format!("{} is damaged: an extension has no link", run.folder().display());
        let scale = |number| Self::between(run, pair(number).with_context(damaged)?);
        (1..=run.manifest.extensions.len()).map(scale).collect()
    }

    fn between(run: &RunFolder, (earlier, later): (usize, usize)) -> Result<Self> {
        let study = &run.manifest.study;
        let rounds = study.rounds as usize;
        // By instance, then round: the two log times, where it was solved.
        let mut logs = vec![[None; 2]; run.instances.len() * rounds];
        let mut fault = None;
        run.read_measurements(&mut |solver, row| {
            if solver == later && row.status.is_fault() {
                fault.get_or_insert_with(|| {
                    format!("{}, on {}", row.detail, run.instances[row.instance - 1].place())
                });
            }
            let side = [earlier, later].iter().position(|&index| index == solver);
            if let Some(side) = side.filter(|_| row.status.is_solved()) {
                let time = study.clock.read(row.time_ns.unwrap_or(0), row.cpu_ns).max(1) as f64;
                logs[(row.instance - 1) * rounds + row.round as usize - 1][side] = Some(time.ln());
            }
        })?;
        let shift = |corpus: &str| {
            let shared =
                study.rounds_of(&study.solvers[earlier], corpus).min(study.rounds) as usize;
            let mut differences = Differences::new(shared);
            for (_, logs) in run
                .instances
                .iter()
                .zip(logs.chunks(rounds))
                .filter(|(instance, _)| instance.corpus() == corpus)
            {
                let by_round: Option<Vec<f64>> =
                    logs[..shared].iter().map(|&[before, after]| Some(after? - before?)).collect();
                if let Some(by_round) = by_round {
                    differences.add(&by_round);
                }
            }
            let estimate = differences.estimate_on_these_puzzles(0.05)?;
            Some(Shift {
                factor: estimate.mean.exp(),
                slack: estimate.half_width.map(|half| half + estimate.mean.abs()),
            })
        };
        Ok(Self {
            label: study.solvers[earlier].label.clone(),
            is_rebuilt: study.solvers[earlier].fingerprint != study.solvers[later].fingerprint,
            fault,
            shifts: study.corpora.iter().map(|corpus| shift(&corpus.name)).collect(),
        })
    }

    /// The shift on the corpus of the instance that has this index in the stored run.
    pub(super) fn shift_at(&self, run: &RunFolder, instance: usize) -> Option<Shift> {
        let name = run.instances[instance].corpus();
        self.shifts[run.manifest.study.corpora.iter().position(|corpus| corpus.name == name)?]
    }
}
