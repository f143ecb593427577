//! A study as it is stored: with every default filled in, and digests in place of its corpora.

use super::fingerprint::fingerprint;
use super::kept::{self, KeptFile};
use super::parts;
use crate::measure::version_of;
use crate::privacy::{masked_command, to_shell};
use crate::study::{
    Clock, Corpus, Entrant, Function, Gauge, Interface, Launch, Plan, seed_of_round,
};
use anyhow::Result;
use dokubench_solvers::{Backend, SolverSpec};
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::collections::BTreeMap;
use std::num::{NonZeroU32, NonZeroU64};
use std::path::PathBuf;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StudyRecord {
    pub(crate) name: String,
    pub(crate) seed: u64,
    /// Absent if all solutions were counted.
    pub(crate) limit: Option<u64>,
    /// With all seeds together.
    pub(crate) rounds: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) seeds: Option<NonZeroU32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) trials: Option<NonZeroU64>,
    pub(crate) timeout_ns: u64,
    #[serde(default)]
    pub(crate) clock: Clock,
    /// In how many of the first rounds instructions were counted, if in any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) counted_rounds: Option<NonZeroU32>,
    pub(crate) reference_timeout_ns: u64,
    pub(crate) memory_bytes: u64,
    #[serde(default)]
    pub(crate) certify: bool,
    pub(crate) solvers: Vec<SolverRecord>,
    pub(crate) references: Vec<SolverRecord>,
    pub(crate) corpora: Vec<Corpus>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct SolverRecord {
    pub(crate) label: String,
    /// For a built-in backend, with every option spelt out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) spec: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) version: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) worker: Option<Vec<String>>,
    /// If that worker is a Python function.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) function: Option<Function>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) build: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) wrapper: Vec<String>,
    /// For a program that is timed as a whole process.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) process: Option<ProcessRecord>,
    /// If a race stopped giving it rounds early, how many it had. Only format 1 has this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) rounds: Option<u32>,
    /// The same for each corpus on which a race stopped early.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) rounds_by_corpus: BTreeMap<String, u32>,
    /// The start of the SHA-256 of its program, and of each other file that it is made of.
    #[serde(default)]
    pub(crate) fingerprint: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) takes_seed: bool,
    /// The study's `files` key.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) files: Vec<String>,
    /// The files that it needs, and their copies in the run folder.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) kept: Vec<KeptFile>,
    /// The study's `version` key, and what that command printed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) version_command: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) reported_version: Option<String>,
    /// If `run --extend` added it, the number of that extension, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) extension: Option<usize>,
    /// If it is an old solver that an extension timed again, the old solver's label.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) link_to: Option<String>,
    /// The files that it is made of, as they were found when this record was made.
    #[serde(skip)]
    pub(crate) parts: Vec<PathBuf>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ProcessRecord {
    pub(crate) command: Vec<String>,
    pub(crate) interface: Interface,
    /// Its time on a puzzle with one blank, unless it failed that.
    pub(crate) startup_ns: Option<u64>,
}

impl StudyRecord {
    pub(super) fn new(plan: &Plan) -> Result<Self> {
        let study = &plan.study;
        Ok(Self {
            name: study.name.clone(),
            seed: study.seed,
            limit: Some(study.limit).filter(|&limit| limit != u64::MAX),
            rounds: study.total_rounds(),
            seeds: study.seeds,
            trials: study.trials,
            timeout_ns: study.timeout.as_nanos() as u64,
            clock: study.clock,
            counted_rounds: NonZeroU32::new(study.counted_rounds()),
            reference_timeout_ns: study.reference_timeout.as_nanos() as u64,
            memory_bytes: study.memory,
            certify: study.certifies,
            solvers: study.solvers.iter().map(SolverRecord::new).collect::<Result<_>>()?,
            references: study.references.iter().map(SolverRecord::new).collect::<Result<_>>()?,
            corpora: plan.corpora.clone(),
        })
    }

    /// Its solvers, and then its references.
    pub(crate) fn entrants(&self) -> impl Iterator<Item = &SolverRecord> {
        self.solvers.iter().chain(&self.references)
    }

    pub(crate) fn gauge(&self) -> Gauge {
        if self.counted_rounds.is_some() { Gauge::Instructions } else { Gauge::Time }
    }

    /// How many rounds a solver had on a corpus.
    pub(crate) fn rounds_of(&self, solver: &SolverRecord, corpus: &str) -> u32 {
        solver.rounds_by_corpus.get(corpus).copied().or(solver.rounds).unwrap_or(self.rounds)
    }

    /// The seed that a solver had in a round, if it had one for each.
    pub(crate) fn seed_of(&self, solver: &SolverRecord, round: u32) -> Option<u64> {
        self.seeds.filter(|_| solver.takes_seed).map(|seeds| seed_of_round(round, seeds))
    }
}

impl SolverRecord {
    /// Its backend, if it is a built-in one that this release knows.
    pub(crate) fn backend(&self) -> Option<&'static Backend> {
        let name = self.spec.as_deref()?.split(':').next()?;
        Backend::all().find(|backend| backend.name() == name)
    }

    /// Whether it is a backend that cannot show that there are no more solutions.
    pub(crate) fn is_incomplete(&self) -> bool {
        self.backend().is_some_and(|backend| !backend.is_complete())
    }

    /// Its spec or its command, as one would type it.
    pub(crate) fn definition(&self) -> String {
        match (&self.spec, &self.worker, &self.function, &self.process) {
            // A spec from an older release lacks the options that have been added since.
            (Some(spec), ..) => {
                spec.parse().map_or(spec.clone(), |spec: SolverSpec| spec.to_string())
            }
            (_, Some(words), Some(function), _) => {
                format!("{} {}", to_shell(words), json!(function))
            }
            (_, Some(words), None, _) => to_shell(words),
            (.., Some(process)) => {
                format!("{} {}", to_shell(&process.command), json!(process.interface))
            }
            _ => String::new(),
        }
    }

    /// What its times are of.
    pub(crate) fn timing(&self) -> &'static str {
        if self.is_batch() {
            "batch"
        } else if self.process.is_some() {
            "process"
        } else {
            "solve"
        }
    }

    /// Whether an interpreter is given a script or a module, whose own files we cannot see.
    pub(crate) fn may_need_unkept_files(&self) -> bool {
        let mut words =
            self.worker.iter().chain(self.process.iter().map(|process| &process.command)).flatten();
        self.kept.is_empty() && words.any(|word| ["-c", "-m", "-e", "-cp"].contains(&word.as_str()))
    }

    /// Whether it answered whole files, and so has no time for any one instance.
    pub(crate) fn is_batch(&self) -> bool {
        matches!(self.process, Some(ProcessRecord { interface: Interface::Batch(_), .. }))
    }

    fn new(entrant: &Entrant) -> Result<Self> {
        let parts = parts::of(entrant);
        let mut record = Self {
            label: entrant.label.clone(),
            fingerprint: fingerprint(entrant, &parts),
            takes_seed: entrant.takes_seed,
            build: entrant.build.as_deref().map(masked_command),
            wrapper: masked_command(&entrant.wrapper),
            files: masked_command(&entrant.files),
            kept: kept::survey(entrant, &parts)?,
            version_command: entrant.version.as_deref().map(masked_command),
            reported_version: version_of(entrant)?,
            parts,
            ..Self::default()
        };
        match &entrant.launch {
            Launch::BuiltIn(spec) => {
                (record.spec, record.version) =
                    (Some(spec.to_string()), Some(spec.backend().version()))
            }
            Launch::External { command, interface, .. } if interface.is_worker() => {
                record.worker = Some(masked_command(command));
                if let Interface::Python(function) = interface {
                    record.function = Some(function.clone());
                }
            }
            Launch::External { command, interface, .. } => {
                let (command, interface) = (masked_command(command), interface.clone());
                record.process = Some(ProcessRecord { command, interface, startup_ns: None });
            }
        }
        Ok(record)
    }
}
