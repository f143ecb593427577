//! A run as the later stages see it, through a view: a result for each solver and instance.
//!
//! An instance's index here is its place in the view. `members` gives its index in the stored run.

use super::extension_scale::ExtensionScale;
use super::grouping::Group;
use super::metric::CounterSurvey;
use super::selection::Selection;
use super::solver_results::Conditions;
use super::tally::Tally;
use super::{Cap, Metric, Ranking, SolverResults, View};
use crate::measure::{INSTRUCTIONS, STARTUP_INSTRUCTIONS};
use crate::ordering::{Sort, distinct, grouped};
use crate::store::{FileRecord, InstanceInfo, Measurement, RunFolder, SolverRecord, StudyRecord};
use crate::study::SweepPoint;
use crate::verify::Status;
use crate::{text, units};
use anyhow::{Result, ensure};
use dokubench_solvers::SolverSpec;
use std::ops::Range;
use std::sync::OnceLock;

pub(crate) struct Results {
    pub(crate) run: RunFolder,
    pub(crate) view: View,
    pub(crate) metric: Metric,
    pub(crate) cap: Cap,
    /// Those with a wrong answer first, then in the view's order.
    pub(crate) solvers: Vec<SolverResults>,
    /// The chosen batch programs. Their statuses are results, but their costs mean nothing.
    pub(crate) batch_solvers: Vec<SolverResults>,
    pub(crate) file_records: Vec<FileRecord>,
    /// The labels of the chosen solvers that are left out, since they do not count the metric.
    pub(crate) uncounted: Vec<String>,
    /// The name of each corpus or group, and the indices of its instances.
    pub(crate) corpora: Vec<(String, Range<usize>)>,
    /// For each of those, its place in a sweep.
    pub(super) sweeps: Vec<Option<SweepPoint>>,
    pub(crate) members: Vec<u32>,
    /// One for each extension. Counters do not depend on the machine's speed, so they need none.
    pub(crate) scales: Vec<ExtensionScale>,
    pub(crate) measurements: usize,
    /// The index of an instance in the stored run, and what a reference did wrong on it.
    pub(crate) reference_faults: Vec<(usize, String)>,
    pub(crate) references: ReferenceCounts,
    pub(super) rankings: OnceLock<Vec<Ranking>>,
}

/// How many puzzles needed a reference answer, and how many of those got one in each way.
#[derive(Default)]
pub(crate) struct ReferenceCounts {
    pub(crate) needed: usize,
    pub(crate) agreed: usize,
    pub(crate) proved: usize,
}

impl Results {
    /// The whole run, by its times.
    pub(crate) fn of(run: RunFolder) -> Result<Self> {
        Self::through(run, &View::default().with_metric("time"))
    }

    pub(crate) fn through(mut run: RunFolder, view: &View) -> Result<Self> {
        run.find_isomorphs()?;
        let mut results = Self::of_rows(run, view, |run, take| run.read_measurements(take))?;
        results.file_records = results.run.file_records()?;
        let Self { run, references, reference_faults, .. } = &mut results;
        run.read_references(|row| {
            references.needed += 1;
            references.agreed += usize::from(row.consensus == "agreed");
            references.proved += usize::from(row.consensus == "proved");
            if !row.faults.is_empty() {
                reference_faults.push((row.instance - 1, row.faults));
            }
        })?;
        Ok(results)
    }

    /// `read` hands over each measurement with its solver's index, and returns how many there are.
    pub(super) fn of_rows(
        run: RunFolder,
        view: &View,
        read: impl FnOnce(&RunFolder, &mut dyn FnMut(usize, &Measurement<'_>)) -> Result<usize>,
    ) -> Result<Self> {
        let Selection { solvers, groups } = Selection::of(&run, view)?;
        let mut results = Self::unread(run, view, groups)?;
        let mut tallies: Vec<_> = results.study().solvers.iter().map(|_| None).collect();
        let (instances, rounds) = (results.members.len(), results.rounds());
        for (index, label) in &solvers {
            let tally = Tally::new(results.study(), *index, label.clone(), instances, rounds);
            tallies[*index] = Some(tally);
        }
        let (places, mut survey) = (results.places(), CounterSurvey::default());
        results.measurements = read(&results.run, &mut |solver, row| {
            if !results.metric.is_time() {
                survey.add(row, &results.metric);
            }
            if let Some(tally) = &mut tallies[solver] {
                results.count(row, places[row.instance - 1].map(|place| place as usize), tally);
            }
        })?;
        match &results.metric {
            Metric::Time(_) => {
                results.cap.is_limit = !tallies.iter().flatten().any(Tally::was_out_of_trials)
            }
            Metric::Counter(name) => results.cap = survey.cap(name, &results.run)?,
        }
        results.enter(solvers.iter().filter_map(|(index, _)| tallies[*index].take()))?;
        Ok(results)
    }

    /// The groups laid end to end, with no solver yet.
    fn unread(run: RunFolder, view: &View, groups: Vec<Group>) -> Result<Self> {
        let metric = Metric::named(view.metric.as_deref(), &run.manifest.study);
        let mut corpora = Vec::new();
        let mut sweeps = Vec::new();
        let mut members = Vec::new();
        for group in groups {
            corpora.push((group.name, members.len()..members.len() + group.members.len()));
            sweeps.push(group.sweep);
            members.extend(group.members);
        }
        Ok(Self {
            scales: if metric.is_time() { ExtensionScale::all_of(&run)? } else { Vec::new() },
            cap: Cap { cost: run.manifest.study.timeout_ns as f64, is_limit: true, floor: 1.0 },
            run,
            view: view.clone(),
            metric,
            solvers: Vec::new(),
            batch_solvers: Vec::new(),
            file_records: Vec::new(),
            uncounted: Vec::new(),
            corpora,
            sweeps,
            members,
            measurements: 0,
            reference_faults: Vec::new(),
            references: ReferenceCounts::default(),
            rankings: OnceLock::new(),
        })
    }

    /// Adds a measurement to its solver's tally, on the scale of the original run.
    fn count(&self, row: &Measurement<'_>, place: Option<usize>, tally: &mut Tally) {
        let scale = self.scale_of(&tally.solver);
        let shift = scale.and_then(|scale| scale.shift_at(&self.run, row.instance - 1));
        let cost = self.metric.read(row).map(|cost| cost / shift.map_or(1.0, |it| it.factor));
        let cost = if self.record_of(&tally.solver).is_batch() { Some(1.0) } else { cost };
        let counted_rounds = self.study().counted_rounds.map_or(0, Into::into);
        tally.add(row, place.filter(|_| row.round as usize <= self.rounds()), cost);
        tally.add_count(row, place.filter(|_| row.round <= counted_rounds));
    }

    /// Lists each as a solver, as a batch program, or as one that does not count the metric.
    fn enter(&mut self, tallies: impl Iterator<Item = Tally>) -> Result<()> {
        for tally in tallies {
            if self.record_of(&tally.solver).is_batch() {
                self.batch_solvers.push(tally.finish(&self.metric, &self.corpora));
            } else if tally.has_anything_on(&self.metric) {
                self.solvers.push(tally.finish(&self.metric, &self.corpora));
            } else {
                self.uncounted.push(tally.solver.label);
            }
        }
        self.solvers.order_by_key(|solver| !solver.is_wrong());
        let (uncounted, noun) = (self.uncounted.join(", "), self.metric.noun());
        ensure!(
            !self.solvers.is_empty() || uncounted.is_empty(),
            "none of {uncounted} counts `{noun}`"
        );
        Ok(())
    }

    pub(crate) fn study(&self) -> &StudyRecord {
        &self.run.manifest.study
    }

    /// The scale of a solver's times, if they are from an extension.
    pub(super) fn scale_of(&self, solver: &SolverResults) -> Option<&ExtensionScale> {
        self.scales.get(self.record_of(solver).extension?.checked_sub(1)?)
    }

    pub(crate) fn instance(&self, index: usize) -> &InstanceInfo {
        &self.run.instances[self.members[index] as usize]
    }

    /// For each instance of the stored run, its index here if it is shown.
    pub(crate) fn places(&self) -> Vec<Option<u32>> {
        let mut places = vec![None; self.run.instances.len()];
        self.members.iter().zip(0..).for_each(|(&member, at)| places[member as usize] = Some(at));
        places
    }

    pub(crate) fn range_of(&self, corpus: &str) -> Option<Range<usize>> {
        self.corpora.iter().find(|(name, _)| name == corpus).map(|(_, range)| range.clone())
    }

    /// The solver or batch program at this place in the study. The view must show it.
    pub(crate) fn entered_at(&self, place: usize) -> &SolverResults {
        self.everyone().find(|solver| solver.index == place).expect("it is shown")
    }

    /// What the manifest says of a solver.
    pub(crate) fn record_of(&self, solver: &SolverResults) -> &SolverRecord {
        &self.study().solvers[solver.index]
    }

    /// What a backend means by a counter, unless all solvers mean the same. An outside solver's
    /// counters are taken at their word.
    pub(crate) fn meaning_of(&self, counter: &str, solver: &SolverResults) -> Option<&'static str> {
        let backend = self.record_of(solver).backend()?;
        match counter {
            "time" | "guesses" | INSTRUCTIONS | STARTUP_INSTRUCTIONS => None,
            "trials" => backend.trial(),
            _ => Some(backend.name()),
        }
    }

    /// The labels of the solvers for each meaning of a counter, if they have several between them.
    pub(crate) fn mixed_meanings(&self, counter: &str) -> Option<Vec<(&str, Vec<&str>)>> {
        let labelled = self
            .contenders()
            .filter_map(|solver| Some((self.meaning_of(counter, solver)?, solver.label.as_str())));
        let meanings = grouped(distinct(labelled));
        (meanings.len() > 1).then_some(meanings)
    }

    /// Whether its solvers infer without search, so that their strength matters and not their speed.
    pub(crate) fn is_of_inference(&self) -> bool {
        let infers = |solver: &SolverResults| match self.record_of(solver).backend() {
            Some(backend) => SolverSpec::new(backend).inferrer().is_some(),
            None => !solver.candidates_left.is_empty(),
        };
        self.solvers.iter().any(|solver| !solver.candidates_left.is_empty())
            && self.everyone().all(infers)
    }

    /// Whether some of the solvers cannot be compared by the metric.
    pub(crate) fn has_mixed_metric(&self) -> bool {
        self.mixed_meanings(self.metric.noun()).is_some()
    }

    pub(crate) fn rounds(&self) -> usize {
        self.metric.rounds(self.study()) as usize
    }

    pub(crate) fn seeds(&self) -> Option<usize> {
        self.study().seeds.map(|seeds| seeds.get() as usize)
    }

    /// What an instance's cost is the median of, such as `5 rounds` or `20 seeds`.
    pub(crate) fn replicates(&self) -> String {
        match self.seeds() {
            None => text::counted(self.rounds(), "round"),
            Some(seeds) if seeds == self.rounds() => text::counted(seeds, "seed"),
            Some(seeds) => format!(
                "{} with each of {}",
                text::counted(self.rounds() / seeds, "round"),
                text::counted(seeds, "seed")
            ),
        }
    }

    /// What must be said wherever the time of a whole process stands beside that of a solve.
    pub(crate) fn timing_note(&self) -> Option<String> {
        let cost = |solver: &SolverResults| {
            self.record_of(solver).process.as_ref()?;
            let mut cost = format!(
                "{} {}",
                solver.label,
                self.startup_ns(solver).map_or("unknown".into(), units::time)
            );
            let Conditions { flattened_ns, setup_ns, search_ns, .. } = solver.conditions;
            if setup_ns > 0.0 {
                let [flattening, search] = [setup_ns, search_ns]
                    .map(|part| units::three_figures(100.0 * part / flattened_ns));
                cost += &format!(
                    " (flattening is {flattening}% of the time of its solves, and search {search}%)"
                );
            }
            Some(cost)
        };
        let costs: Vec<String> = self.solvers.iter().filter_map(cost).collect();
        (!costs.is_empty() && self.metric.is_time()).then(|| {
            format!("A [process] is timed whole, with its start-up: {}.", costs.join(", "))
        })
    }

    /// A process's time on a puzzle with one blank. Every other time includes a start-up, so if one of
    /// them is shorter, it is the better estimate.
    pub(crate) fn startup_ns(&self, solver: &SolverResults) -> Option<f64> {
        let record = self.record_of(solver);
        let measured = record.process.as_ref()?.startup_ns? as f64;
        let has_times = self.metric.is_time() && !record.is_batch();
        let times = solver.attempted().map(|result| result.cost).filter(|_| has_times);
        let files = self
            .file_records
            .iter()
            .filter(|file| file.solver == record.label)
            .filter(|file| file.trouble.is_none());
        Some(times.chain(files.map(|file| file.time_ns as f64)).fold(measured, f64::min))
    }

    /// What must be said wherever the times of an extension stand beside the original run's.
    pub(crate) fn extension_note(&self) -> Option<String> {
        let later: Vec<&str> = self
            .solvers
            .iter()
            .filter(|solver| self.scale_of(solver).is_some())
            .map(|solver| &*solver.label)
            .collect();
        (!later.is_empty()).then(|| {
            format!(
                "The times of {} are from a later sitting, scaled to the first one; a timeout stays at the limit.",
                later.join(", ")
            )
        })
    }

    /// What an unsolved instance counts as, such as `the time limit`.
    pub(crate) fn cap_name(&self) -> &'static str {
        match (&self.metric, self.study().trials) {
            (Metric::Time(_), _) => "the time limit",
            (Metric::Counter(name), Some(_)) if name == "trials" => "the limit on trials",
            _ => "the run's largest count",
        }
    }

    /// How many different puzzles these instances are, and how many puzzles their corpus wrote for them.
    pub(crate) fn puzzles_in(&self, range: &Range<usize>) -> (usize, usize) {
        let instances = range.clone().map(|index| self.instance(index));
        let written = instances.filter(|instance| !instance.is_a_later_disguise());
        let classes: Vec<u32> = written.map(|instance| instance.class).collect();
        (distinct(classes.clone()).len(), classes.len())
    }

    /// Whether a figure should mark the cap. One that is only a penalty means nothing until it is paid.
    pub(crate) fn shows_cap(&self) -> bool {
        self.cap.is_limit || self.contenders().any(|solver| solver.observations.has_any_capped())
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.measurements == self.run.manifest.planned_measurements()
    }

    /// Whether a solver or a reference was wrong or crashed.
    pub(crate) fn has_findings(&self) -> bool {
        !self.reference_faults.is_empty()
            || self.scales.iter().any(|scale| scale.fault.is_some())
            || self.everyone().any(SolverResults::is_faulty)
    }

    /// The solvers and the batch programs.
    pub(crate) fn everyone(&self) -> impl Iterator<Item = &SolverResults> {
        self.solvers.iter().chain(&self.batch_solvers)
    }

    /// How many instances ended in a status, over all of those.
    pub(crate) fn total(&self, status: Status) -> usize {
        self.everyone().map(|solver| solver.count(status)).sum()
    }

    /// The solvers that may be called the best at anything: those with no fault and a sound clock.
    pub(crate) fn trusted(&self) -> impl Iterator<Item = &SolverResults> {
        self.solvers.iter().filter(|solver| !solver.is_faulty() && solver.clock_doubt.is_none())
    }

    /// The solvers whose times are shown: those that were never wrong.
    pub(crate) fn contenders(&self) -> impl Iterator<Item = &SolverResults> {
        self.solvers.iter().filter(|solver| !solver.is_wrong())
    }
}
