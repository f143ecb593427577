//! A stored run, for programs that use the library.

use super::publish;
use crate::analysis::{self, Bound, Results, Standing, View};
use crate::ordering::map_of;
use crate::{Error, FigureFormat, Observer, report};
use serde_json::Number;
use std::collections::BTreeMap;
use std::path::Path;

/// A run folder that has been checked for damage, as one [`View`] shows it.
///
/// A *cost* here is a time in nanoseconds, or a count if the view has a counter for its metric.
pub struct Run(Results);

/// One solver on one instance in one round, as it was measured. No view scales or caps it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Measurement {
    /// The solver's label.
    pub solver: String,
    /// The instance's corpus, or its group if the view has groups.
    pub corpus: String,
    /// The instance's number in the run, from 1.
    pub instance: usize,
    /// From 1.
    pub round: u32,
    /// The seed of this round, if the solver had one for each.
    pub seed: Option<u64>,
    /// `ok`, `timeout`, `wrong` or another status of the manual's.
    pub status: &'static str,
    /// The wall time of the solve, or the time limit for a timeout.
    pub time_ns: Option<u64>,
    /// The CPU time of the solve, over all threads and children.
    pub cpu_ns: Option<u64>,
    /// How many solutions it found, up to the limit.
    pub solutions: Option<u64>,
    /// Trials, guesses and the solver's own counters, by name.
    pub counters: BTreeMap<String, f64>,
}

/// One solver on one corpus. The costs are absent if it attempted nothing without a fault.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Summary {
    /// The solver's label.
    pub solver: String,
    /// The corpus, or the group if the view has groups.
    pub corpus: String,
    /// How many instances it was given.
    pub instances: usize,
    /// How many of those it solved.
    pub solved: usize,
    /// How many it tried and did not solve. They count at the limit in the costs below.
    pub capped: usize,
    /// Whether it was wrong or crashed anywhere in the run, or its clock is in doubt.
    pub is_in_doubt: bool,
    /// The median cost of an instance.
    pub median: Option<f64>,
    /// The mean cost of an instance.
    pub mean: Option<f64>,
    /// The mean, with twice the limit for each instance that it did not solve.
    pub par2: Option<f64>,
}

/// Two solvers on one corpus, paired instance by instance.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Ratio {
    /// The corpus, or the group if the view has groups.
    pub corpus: String,
    /// The label of the solver that comes earlier in the order of speed.
    pub first: String,
    /// The label of the other.
    pub second: String,
    /// The geometric mean of the second's costs over the first's, or the ratio of their means if some count
    /// is 0. It is absent if neither solved anything, or one of those means is 0.
    pub value: Option<f64>,
    /// Its 95% interval, if there is enough data for one.
    pub interval: Option<(f64, f64)>,
    /// `≥` or `≤` if only one of the two ever reached the limit, `*` if it rests on a penalty for an
    /// unsolved instance, and otherwise empty.
    pub bound: &'static str,
    /// How many instances both attempted.
    pub instances: usize,
    /// Whether the two took turns, and neither was added to the run later.
    pub is_interleaved: bool,
    /// The label of the solver that the data show to be the better, if they show that of either.
    pub winner: Option<String>,
    /// The verdict as the tables word it, where A is the first and B the second.
    pub verdict: &'static str,
}

impl Run {
    /// Opens a run folder, to show all of it. A damaged one is refused.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, Error> {
        publish::open(folder.as_ref(), &View::default()).map(Self).map_err(Error)
    }

    /// Reads the same folder again through `view`, in place of this one's view.
    pub fn view(&self, view: &View) -> Result<Self, Error> {
        publish::open(self.0.run.folder(), view).map(Self).map_err(Error)
    }

    /// What a reader must know before looking at any cost, such as wrong answers and crashes.
    pub fn findings(&self) -> Vec<String> {
        report::findings(&self.0)
    }

    /// Every measurement that the view shows, in the order in which they were taken.
    pub fn measurements(&self) -> Result<Vec<Measurement>, Error> {
        let instances = self.0.run.instance_records().map_err(Error)?;
        let mut all = Vec::new();
        let read = report::for_each_row(&self.0, &instances, |row| {
            let stored = row.measurement;
            let as_float = |(name, number): (&str, Number)| Some((name.into(), number.as_f64()?));
            all.push(Measurement {
                solver: row.solver.into(),
                corpus: row.group.into(),
                instance: stored.instance,
                round: stored.round,
                seed: row.seed,
                status: stored.status.name(),
                time_ns: stored.time_ns,
                cpu_ns: stored.cpu_ns,
                solutions: stored.count,
                counters: map_of(stored.all_counters().filter_map(as_float)),
            });
            Ok(())
        });
        read.map(|()| all).map_err(Error)
    }

    /// One for each corpus and solver.
    pub fn summaries(&self) -> Vec<Summary> {
        let summary =
            |(corpus, solver, summary): (&str, &analysis::SolverResults, analysis::Summary)| {
                Summary {
                    solver: solver.label.clone(),
                    corpus: corpus.into(),
                    instances: summary.instances(),
                    solved: summary.solved(),
                    capped: summary.capped(),
                    is_in_doubt: solver.is_faulty() || solver.clock_doubt.is_some(),
                    median: summary.costs.as_ref().map(|costs| costs.median.value),
                    mean: summary.costs.as_ref().map(|costs| costs.mean.value),
                    par2: summary.costs.as_ref().map(|costs| costs.par2),
                }
            };
        report::summaries(&self.0).into_iter().map(summary).collect()
    }

    /// One for each corpus and pair of solvers. A solver that was wrong or crashed has none, and
    /// nor have two that mean different things by the metric.
    pub fn ratios(&self) -> Vec<Ratio> {
        let (results, mut ratios) = (&self.0, Vec::new());
        let label = |solver: usize| results.solvers[solver].label.clone();
        for ((corpus, _), ranking) in results.corpora.iter().zip(results.rankings()) {
            ratios.extend(ranking.pairs.iter().map(|pair| Ratio {
                corpus: corpus.clone(),
                first: label(pair.first),
                second: label(pair.second),
                value: pair.ratio.map(|ratio| ratio.value),
                interval: pair.ratio.and_then(|ratio| ratio.interval),
                bound: pair.ratio.map_or(Bound::None, |ratio| ratio.bound).sign(),
                instances: pair.coverage.instances,
                is_interleaved: pair.is_interleaved,
                winner: match pair.standing {
                    Standing::Faster(solver) => Some(label(solver)),
                    _ => None,
                },
                verdict: report::tables::verdict(pair, &results.metric),
            }));
        }
        ratios
    }

    /// Writes `summary.csv`, the reports and `plots/` into `folder`. That may be the run's own folder
    /// only if the view is the default one. `observer` hears of any character that no font has.
    pub fn write_report(
        &self,
        folder: impl AsRef<Path>,
        observer: &dyn Observer,
    ) -> Result<(), Error> {
        publish::write_report(&self.0, folder.as_ref(), None, observer).map_err(Error)
    }

    /// Draws the figure of this name, such as `cactus`, into a PDF, SVG or PNG file. It returns the
    /// figure's title and notes, for a caption. `observer` hears of any character that no font has.
    pub fn plot(
        &self,
        figure: &str,
        format: FigureFormat,
        file: impl AsRef<Path>,
        observer: &dyn Observer,
    ) -> Result<String, Error> {
        publish::write_figure(&self.0, figure, format, file.as_ref(), observer).map_err(Error)
    }
}
