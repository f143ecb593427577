//! Runs whose every observation a test chooses, analysed by the code that analyses stored runs.

use super::{Observation, Results, View};
use crate::store::{InstanceInfo, InstanceRecord, Manifest, Measurement, RunFolder, SolverRecord};
use crate::study::{Plan, Study};
use crate::verify::Status;
use std::sync::LazyLock;

pub(crate) struct Script {
    manifest: Manifest,
    /// How many instances in a row are one puzzle.
    pub(crate) isomorphs: usize,
    /// Each measurement, with its solver's index.
    rows: Vec<(usize, Measurement<'static>)>,
}

impl Script {
    /// A run on one corpus, with no round taken yet.
    pub(crate) fn new(solvers: usize, instances: usize, limit_ns: f64) -> Self {
        static MANIFEST: LazyLock<Manifest> = LazyLock::new(|| {
            let mut study = Study::built_in("gate").unwrap();
            study.corpora.truncate(1);
            study.corpora[0].isomorphs = None;
            Manifest::new(&Plan::new(study, None, &()).unwrap(), Vec::new(), None).unwrap()
        });
        let mut manifest = MANIFEST.clone();
        let record = |index| SolverRecord { label: format!("s{index}"), ..SolverRecord::default() };
        manifest.study.solvers = (0..solvers).map(record).collect();
        manifest.study.timeout_ns = limit_ns as u64;
        manifest.study.rounds = 0;
        manifest.instances = instances;
        Self { manifest, isomorphs: 1, rows: Vec::new() }
    }

    /// Adds a round. `observe` is given a solver and an instance, and may pass over the solver.
    pub(crate) fn take_round(
        &mut self,
        mut observe: impl FnMut(usize, usize) -> Option<Observation>,
    ) {
        let study = &mut self.manifest.study;
        study.rounds += 1;
        for solver in 0..study.solvers.len() {
            for instance in 0..self.manifest.instances {
                let (status, time_ns) = match observe(solver, instance) {
                    Some(Observation::Solved(time)) => (Status::Ok, Some(time as u64)),
                    Some(Observation::Capped) => (Status::Timeout, Some(study.timeout_ns)),
                    Some(Observation::NotAttempted) => (Status::Unsupported, None),
                    Some(Observation::Faulty) => (Status::Crash, None),
                    None => continue,
                };
                let row = Measurement {
                    solver: "",
                    instance: instance + 1,
                    round: study.rounds,
                    status,
                    time_ns,
                    setup_ns: None,
                    count: None,
                    trials: None,
                    guesses: None,
                    counters: "",
                    detail: "".into(),
                    cpu_ns: None,
                    observed_ns: None,
                    incident: None,
                };
                self.rows.push((solver, row));
            }
        }
    }

    pub(crate) fn results(&self) -> Results {
        let instance = |number: usize| InstanceRecord {
            instance: number,
            corpus: self.manifest.study.corpora[0].name.as_str().into(),
            puzzle: number.div_ceil(self.isomorphs),
            isomorph: 0,
            layout: "3x3".into(),
            cells: "".into(),
            file: "".into(),
            line: number as u64,
            metadata: std::collections::BTreeMap::new(),
        };
        let mut instances = Vec::new();
        for number in 1..=self.manifest.instances {
            instances.push(InstanceInfo::new(&instance(number), instances.last()));
        }
        let results = Results::of_rows(
            RunFolder::unstored(self.manifest.clone(), instances),
            &View::default(),
            |_, take| {
                self.rows.iter().for_each(|(solver, row)| take(*solver, row));
                Ok(self.rows.len())
            },
        );
        results.unwrap()
    }
}
