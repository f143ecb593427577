//! A run as the later stages see it: a result for each solver and instance.

use super::tally::Tally;
use super::{Ranking, sorted};
use crate::store::{Run, SolverRecord};
use crate::units;
use crate::verify::Status;
use anyhow::Result;
use std::ops::Range;
use std::sync::OnceLock;

pub(crate) struct Results {
    pub(crate) run: Run,
    /// Those with a wrong answer first, then in the study's order.
    pub(crate) solvers: Vec<SolverResults>,
    /// Each corpus's name, and the indices of its instances.
    pub(crate) corpora: Vec<(String, Range<usize>)>,
    pub(crate) measurements: usize,
    /// The index of an instance, and what a reference did wrong on it.
    pub(crate) reference_faults: Vec<(usize, String)>,
    /// How many puzzles had their count proved, and how many needed a reference answer.
    pub(crate) proved: (usize, usize),
    rankings: OnceLock<Vec<Ranking>>,
}

pub(crate) struct SolverResults {
    pub(crate) label: String,
    /// Its label as people see it, which says if it is timed as a whole process.
    pub(crate) name: String,
    /// Its place in the study.
    pub(crate) index: usize,
    /// `None` for an instance that an unfinished run did not reach.
    pub(crate) instances: Vec<Option<InstanceResult>>,
    /// The first wrong answer and the first crash: status, index of the instance, and detail.
    pub(crate) examples: Vec<(Status, usize, String)>,
    /// Whether its counters on some instance differ between rounds.
    pub(crate) counters_vary: bool,
    /// As in [`Tally`].
    pub(super) times_ns: Vec<f64>,
}

/// One solver's results on a run of instances, to set against another's.
#[derive(Clone, Copy)]
pub(crate) struct Side<'a> {
    pub(crate) results: &'a [Option<InstanceResult>],
    pub(super) times_ns: &'a [f64],
    pub(super) rounds: usize,
    pub(super) timeout_ns: f64,
}

impl Side<'_> {
    /// An instance's time in each round that reached it, or the limit.
    pub(super) fn rounds_of(&self, index: usize) -> impl Iterator<Item = f64> {
        let times = self.times_ns[index * self.rounds..][..self.rounds].iter();
        times.take_while(|time| !time.is_nan()).map(|time| time.min(self.timeout_ns))
    }

    pub(crate) fn median(&self, index: usize) -> f64 {
        self.results[index].map_or(f64::INFINITY, |result| result.time_ns).min(self.timeout_ns)
    }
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

        let finish = |(index, tally): (usize, Tally)| tally.finish(&study.solvers[index], index);
        let mut solvers: Vec<SolverResults> = tallies.into_iter().enumerate().map(finish).collect();
        solvers.sort_by_key(|solver| !solver.is_wrong());

        let mut corpora: Vec<(String, Range<usize>)> = Vec::new();
        for members in run.instances.chunk_by(|a, b| a.corpus == b.corpus) {
            let start = corpora.last().map_or(0, |(_, range)| range.end);
            corpora.push((members[0].corpus.to_string(), start..start + members.len()));
        }
        let (mut reference_faults, mut proved) = (Vec::new(), (0, 0));
        run.read_references(|row| {
            proved = (proved.0 + usize::from(row.consensus == "proved"), proved.1 + 1);
            reference_faults
                .extend((!row.faults.is_empty()).then_some((row.instance - 1, row.faults)));
        })?;
        let rankings = OnceLock::new();
        Ok(Self { run, solvers, corpora, measurements, reference_faults, proved, rankings })
    }

    /// One for each corpus.
    pub(crate) fn rankings(&self) -> &[Ranking] {
        let rank = |(corpus, range): &(String, _)| Ranking::of(self, corpus, range);
        self.rankings.get_or_init(|| self.corpora.iter().map(rank).collect())
    }

    pub(crate) fn side(&self, solver: usize, range: &Range<usize>) -> Side<'_> {
        let (solver, rounds) = (&self.solvers[solver], self.rounds());
        let times_ns = &solver.times_ns[range.start * rounds..range.end * rounds];
        Side {
            results: &solver.instances[range.clone()],
            times_ns,
            rounds,
            timeout_ns: self.timeout_ns(),
        }
    }

    pub(crate) fn range_of(&self, corpus: &str) -> Option<Range<usize>> {
        self.corpora.iter().find(|(name, _)| name == corpus).map(|(_, range)| range.clone())
    }

    /// What the manifest says of one of `solvers`.
    pub(crate) fn record(&self, solver: usize) -> &SolverRecord {
        &self.run.manifest.study.solvers[self.solvers[solver].index]
    }

    pub(crate) fn rounds(&self) -> usize {
        self.run.manifest.study.rounds as usize
    }

    /// How many instances each puzzle of a corpus has.
    pub(crate) fn isomorphs(&self, corpus: &str) -> usize {
        let mut corpora = self.run.manifest.study.corpora.iter();
        corpora
            .find(|record| record.name == corpus)
            .map_or(1, |record| record.isomorphs.max(1) as usize)
    }

    /// What must be said wherever the time of a whole process stands beside that of a solve.
    pub(crate) fn timing_note(&self) -> Option<String> {
        let cost = |solver: &SolverRecord| {
            let startup = solver.process.as_ref()?.startup_ns.map(|time| units::time(time as f64));
            Some(format!("{} {}", solver.label, startup.as_deref().unwrap_or("unknown")))
        };
        let costs: Vec<String> = self.run.manifest.study.solvers.iter().filter_map(cost).collect();
        (!costs.is_empty()).then(|| {
            format!("A [process] is timed whole, with its start-up: {}.", costs.join(", "))
        })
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

    /// Its times on the instances that it supports, sorted, with the limit for those it did not solve.
    pub(crate) fn capped_times(&self, range: &Range<usize>, timeout_ns: f64) -> Vec<f64> {
        let attempted = self.instances[range.clone()]
            .iter()
            .flatten()
            .filter(|r| r.status != Status::Unsupported);
        sorted(attempted.map(|result| result.time_ns.min(timeout_ns)))
    }

    /// Its time on an instance, which is infinite unless it solved it.
    pub(crate) fn time_ns(&self, instance: usize) -> f64 {
        self.instances[instance].map_or(f64::INFINITY, |result| result.time_ns)
    }

    pub(crate) fn count(&self, status: Status) -> usize {
        self.instances.iter().flatten().filter(|result| result.status == status).count()
    }
}
