//! One solver's observations on a range of instances, to set against another's.

use super::{InstanceResult, Observation, Results, SolverResults, Summary};
use crate::ordering::{Sort, grouped};
use crate::store::{FileRecord, InstanceInfo, SolverRecord};
use crate::verify::Status;
use std::ops::Range;

/// The whole files that a solver was given in one round.
pub(crate) struct FileTotal {
    pub(crate) round: u32,
    pub(crate) puzzles: usize,
    pub(crate) time_ns: f64,
    /// Whether each was answered in full.
    pub(crate) is_answered: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Side<'a> {
    pub(crate) of: &'a Results,
    pub(crate) solver: &'a SolverResults,
    /// The index there of its first instance.
    pub(crate) first: usize,
    pub(crate) results: &'a [Option<InstanceResult>],
    pub(crate) limit: f64,
    /// The extension that its times are from, unless they are from the original run.
    pub(crate) extension: Option<usize>,
    /// How uncertain the scaling of its times to the original run is, as in [`super::extension_scale::Shift`].
    pub(crate) slack: Option<f64>,
}

impl<'a> Side<'a> {
    pub(crate) fn new(of: &'a Results, solver: &'a SolverResults, range: &Range<usize>) -> Self {
        let (mut extension, mut slack) = (None, Some(0.0_f64));
        if let Some(scale) = of.scale_of(solver) {
            extension = of.record_of(solver).extension;
            for &member in &of.members[range.clone()] {
                let own = scale.shift_at(&of.run, member as usize).and_then(|shift| shift.slack);
                slack = slack.zip(own).map(|(a, b)| a.max(b));
            }
        }
        let results = &solver.instances[range.clone()];
        Self { of, solver, first: range.start, results, limit: of.cap.cost, extension, slack }
    }

    /// Both sides under the shorter of their time limits, which is the only fair way to pair them.
    pub(crate) fn under_one_limit(sides: [Self; 2]) -> [Self; 2] {
        sides.map(|side| Self { limit: sides[0].limit.min(sides[1].limit), ..side })
    }

    /// Its instances' indices in the results.
    pub(crate) fn range(&self) -> Range<usize> {
        self.first..self.first + self.results.len()
    }

    pub(crate) fn instances(&self) -> Range<usize> {
        0..self.results.len()
    }

    pub(crate) fn instance(&self, index: usize) -> &'a InstanceInfo {
        self.of.instance(self.first + index)
    }

    pub(crate) fn record(&self) -> &'a SolverRecord {
        self.of.record_of(self.solver)
    }

    /// How many of its instances have a status of this kind.
    pub(crate) fn count(&self, is_of_kind: fn(Status) -> bool) -> usize {
        self.results.iter().flatten().filter(|result| is_of_kind(result.status)).count()
    }

    pub(crate) fn summary(&self) -> Summary {
        Summary::of(self.results, self.of.cap.cost)
    }

    /// The solver's runs on whole files of the corpus.
    pub(crate) fn files(&self) -> impl Iterator<Item = &'a FileRecord> + use<'a> {
        let (label, corpus) = (&self.record().label, self.instance(0).corpus());
        self.of
            .file_records
            .iter()
            .filter(move |file| file.solver == *label && file.corpus == corpus)
    }

    /// Those files added up over all layouts and shards, for each round in turn.
    pub(crate) fn file_totals(&self) -> Vec<FileTotal> {
        let time = |file: &&FileRecord| self.of.study().clock.read(file.time_ns, Some(file.cpu_ns));
        let total = |(round, files): (u32, Vec<&FileRecord>)| FileTotal {
            round,
            puzzles: files.iter().map(|file| file.puzzles).sum(),
            time_ns: files.iter().map(time).sum::<u64>().max(1) as f64,
            is_answered: files.iter().all(|file| file.trouble.is_none()),
        };
        grouped(self.files().map(|file| (file.round, file))).into_iter().map(total).collect()
    }

    /// An observation under the limit, if that is shorter than the run's own. A time that scaling has
    /// put past the run's own limit was still solved.
    fn cut(&self, observation: Observation) -> Observation {
        if self.limit < self.of.cap.cost { observation.within(self.limit) } else { observation }
    }

    /// These instances, with the isomorphs of each puzzle side by side.
    pub(crate) fn by_puzzle(&self, instances: impl Iterator<Item = usize>) -> Vec<usize> {
        let mut instances: Vec<usize> = instances.collect();
        instances.order_by_key(|&index| self.instance(index).class);
        instances
    }

    /// Cuts what [`Side::by_puzzle`] gave into the isomorphs of each puzzle.
    pub(crate) fn puzzles<'i>(&self, instances: &'i [usize]) -> impl Iterator<Item = &'i [usize]> {
        instances.chunk_by(|&a, &b| self.instance(a).class == self.instance(b).class)
    }

    /// What was observed on an instance in each round that reached it.
    pub(crate) fn by_round(&self, index: usize) -> impl Iterator<Item = Observation> {
        self.solver.observations.on(self.first + index).map(|observed| self.cut(observed))
    }

    /// An instance's capped cost in each round.
    pub(crate) fn costs(&self, index: usize) -> impl Iterator<Item = f64> {
        self.by_round(index).filter_map(|observation| observation.capped_cost(self.limit))
    }

    /// What was observed on an instance over all of its rounds.
    pub(crate) fn overall(&self, index: usize) -> Option<Observation> {
        Some(self.cut(self.results[index]?.observation()))
    }

    /// An instance's median capped cost, unless it was not attempted, faulty or never reached.
    pub(crate) fn median(&self, index: usize) -> Option<f64> {
        self.overall(index)?.capped_cost(self.limit)
    }
}

/// Each solver that was never wrong, on each corpus, with the name of that corpus.
pub(crate) fn contenders_by_corpus(results: &Results) -> impl Iterator<Item = (&str, Side<'_>)> {
    results.corpora.iter().flat_map(move |(name, range)| {
        results.contenders().map(move |solver| (&**name, Side::new(results, solver, range)))
    })
}
