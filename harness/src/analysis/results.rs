//! The rounds of a run, folded into one result for each solver and instance.

use super::{quantile, sorted};
use crate::store::{Measurement, Run};
use crate::verify::Status;
use anyhow::Result;
use std::ops::Range;

pub(crate) struct Results {
    pub(crate) run: Run,
    /// Those with a wrong answer first, then in the study's order.
    pub(crate) solvers: Vec<SolverResults>,
    /// Each corpus's name, and the indices of its instances.
    pub(crate) corpora: Vec<(String, Range<usize>)>,
    pub(crate) measurements: usize,
    /// The index of an instance, and what a reference did wrong on it.
    pub(crate) reference_faults: Vec<(usize, String)>,
}

pub(crate) struct SolverResults {
    pub(crate) label: String,
    /// Its place in the study.
    pub(crate) index: usize,
    /// `None` for an instance that an unfinished run did not reach.
    pub(crate) instances: Vec<Option<InstanceResult>>,
    /// The first wrong answer and the first crash: status, index of the instance, and detail.
    pub(crate) examples: Vec<(Status, usize, String)>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct InstanceResult {
    /// A wrong answer or a crash in any round counts. A limit counts if it decides the median.
    pub(crate) status: Status,
    /// The median over the rounds. It is infinite unless the instance is solved.
    pub(crate) time_ns: f64,
    pub(crate) trials: Option<u64>,
    pub(crate) guesses: Option<u64>,
    /// Of the time of all rounds, the part spent building a formula or matrix.
    pub(crate) setup_share: Option<f64>,
}

impl Results {
    pub(crate) fn of(run: Run) -> Result<Self> {
        let study = &run.manifest.study;
        let (instances, rounds) = (run.instances.len(), study.rounds as usize);
        let mut tallies: Vec<Tally> =
            study.solvers.iter().map(|_| Tally::new(instances, rounds)).collect();
        let measurements = run.read_measurements(|solver, row| tallies[solver].add(row))?;

        let finish = |(index, tally): (usize, Tally)| {
            tally.finish(study.solvers[index].label.clone(), index)
        };
        let mut solvers: Vec<SolverResults> = tallies.into_iter().enumerate().map(finish).collect();
        solvers.sort_by_key(|solver| !solver.is_wrong());

        let mut corpora: Vec<(String, Range<usize>)> = Vec::new();
        for members in run.instances.chunk_by(|a, b| a.corpus == b.corpus) {
            let start = corpora.last().map_or(0, |(_, range)| range.end);
            corpora.push((members[0].corpus.clone(), start..start + members.len()));
        }
        Ok(Self { reference_faults: run.reference_faults()?, run, solvers, corpora, measurements })
    }

    pub(crate) fn timeout_ns(&self) -> f64 {
        self.run.manifest.study.timeout_ns as f64
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.measurements == self.run.manifest.planned_measurements()
    }

    /// Whether a solver or a reference was wrong or crashed.
    pub(crate) fn has_findings(&self) -> bool {
        !self.reference_faults.is_empty()
            || self.solvers.iter().any(|solver| !solver.examples.is_empty())
    }

    /// The solvers that may be ranked: those that were never wrong.
    pub(crate) fn contenders(&self) -> impl Iterator<Item = &SolverResults> {
        self.solvers.iter().filter(|solver| !solver.is_wrong())
    }
}

impl SolverResults {
    pub(crate) fn is_wrong(&self) -> bool {
        self.examples.iter().any(|example| example.0 == Status::Wrong)
    }

    /// The results of the instances that it supports.
    pub(crate) fn attempted(&self) -> impl Iterator<Item = &InstanceResult> {
        self.instances.iter().flatten().filter(|result| result.status != Status::Unsupported)
    }

    /// Its time on an instance, which is infinite unless it solved it.
    pub(crate) fn time_ns(&self, instance: usize) -> f64 {
        self.instances[instance].map_or(f64::INFINITY, |result| result.time_ns)
    }

    pub(crate) fn count(&self, status: Status) -> usize {
        self.instances.iter().flatten().filter(|result| result.status == status).count()
    }
}

/// One solver's measurements as they are read.
struct Tally {
    rounds: usize,
    /// By instance, then round. Infinite if it was not solved, and NaN if it was not measured.
    times_ns: Vec<f64>,
    instances: Vec<InstanceTally>,
    examples: Vec<(Status, usize, String)>,
}

#[derive(Clone, Copy, Default)]
struct InstanceTally {
    worst: Option<Status>,
    is_unchecked: bool,
    counters: Option<(Option<u64>, Option<u64>)>,
    setup_ns: Option<f64>,
}

impl Tally {
    fn new(instances: usize, rounds: usize) -> Self {
        let (times_ns, tallies) =
            (vec![f64::NAN; instances * rounds], vec![InstanceTally::default(); instances]);
        Self { rounds, times_ns, instances: tallies, examples: Vec::new() }
    }

    fn add(&mut self, row: &Measurement<'_>) {
        let (index, status) = (row.instance - 1, row.status);
        let tally = &mut self.instances[index];
        tally.worst = tally.worst.max(Some(status));
        tally.is_unchecked |= status == Status::Unchecked;
        // A coarse clock can report no time at all, which has no logarithm.
        let time_ns = row.time_ns.filter(|_| status.is_solved()).map(|time| time.max(1) as f64);
        self.times_ns[index * self.rounds + row.round as usize - 1] =
            time_ns.unwrap_or(f64::INFINITY);
        if status.is_solved() {
            tally.counters.get_or_insert((row.trials, row.guesses));
            tally.setup_ns = row.setup_ns.map(|setup| tally.setup_ns.unwrap_or(0.0) + setup as f64);
        }
        if status >= Status::Crash && self.examples.iter().all(|example| example.0 != status) {
            self.examples.push((status, index, row.detail.to_string()));
        }
    }

    fn finish(self, label: String, index: usize) -> SolverResults {
        let fold = |(tally, times): (&InstanceTally, &[f64])| tally.fold(times);
        let instances =
            self.instances.iter().zip(self.times_ns.chunks(self.rounds)).map(fold).collect();
        SolverResults { label, index, instances, examples: self.examples }
    }
}

impl InstanceTally {
    fn fold(&self, times_ns: &[f64]) -> Option<InstanceResult> {
        let times_ns = sorted(times_ns.iter().copied().filter(|time| !time.is_nan()));
        let (worst, median) = self.worst.zip(quantile(&times_ns, 0.5))?;
        if worst >= Status::Unsupported || median.is_infinite() {
            let time_ns = f64::INFINITY;
            return Some(InstanceResult {
                status: worst,
                time_ns,
                trials: None,
                guesses: None,
                setup_share: None,
            });
        }
        let (trials, guesses) = self.counters.unwrap_or_default();
        let total_ns: f64 = times_ns.iter().filter(|time| time.is_finite()).sum();
        let status = if self.is_unchecked { Status::Unchecked } else { Status::Ok };
        let setup_share = self.setup_ns.map(|setup| setup / total_ns);
        Some(InstanceResult { status, time_ns: median, trials, guesses, setup_share })
    }
}
