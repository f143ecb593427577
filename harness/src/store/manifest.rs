//! `manifest.json`: all that is needed to repeat a run, and to tell whether it is whole.

use super::advice::{self, subcommand, without};
use super::environment::{Build, Machine};
use super::git::Revision;
use super::names::{MANIFEST, REQUEST};
use super::study::{SolverRecord, StudyRecord};
use crate::ordering::distinct;
use crate::study::{Corpus, MOST_ROUNDS, Plan, Shard};
use crate::{files, privacy};
use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;
use std::time::SystemTime;

/// The version of the whole folder. Adding a field that has a default does not raise it.
///
/// Format 2 has more statuses and columns than format 1, and may have seeds, extensions and programs.
/// Format 3 is format 2 with rules, which a reader of that must not pass over.
const FORMAT: u64 = 3;
const FORMAT_WITHOUT_RULES: u64 = 2;

/// The oldest format that holds a run on these corpora, so that the most releases can open it.
pub(super) fn format_for(corpora: &[Corpus]) -> u64 {
    if corpora.iter().any(|corpus| corpus.has_variants) { FORMAT } else { FORMAT_WITHOUT_RULES }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Manifest {
    pub(super) format: u64,
    pub(crate) command: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) label: Option<String>,
    /// The state of the repository that the study lay in, if it lay in one. For a gate, that of the new side.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) revision: Option<Revision>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) base_revision: Option<Revision>,
    pub(crate) started: String,
    /// Absent until every measurement is stored.
    pub(crate) finished: Option<String>,
    pub(crate) study: StudyRecord,
    pub(crate) instances: usize,
    pub(crate) build: Build,
    pub(crate) machine: Machine,
    /// Each time that it was resumed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) resumed: Vec<ResumeRecord>,
    /// Each time that `run --extend` added solvers.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) extensions: Vec<ExtensionRecord>,
    /// If it is one shard of a study.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) shard: Option<ShardRecord>,
    /// If it was merged from shards.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) shards: Vec<ShardRecord>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) reproducers: Vec<Reproducer>,
    /// The SHA-256 of each data file that is complete.
    pub(super) sha256: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ResumeRecord {
    pub(crate) started: String,
    pub(crate) machine: Machine,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ExtensionRecord {
    pub(crate) started: String,
    pub(crate) build: Build,
    pub(crate) machine: Machine,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ShardRecord {
    #[serde(flatten)]
    pub(crate) shard: Shard,
    /// The digest of its machine's name.
    pub(crate) host: String,
    pub(crate) machine: Machine,
    /// Whether `run --jobs` ran it beside the others.
    pub(crate) is_parallel: bool,
    /// Whether it then had to share a physical core with another.
    #[serde(default)]
    pub(crate) shares_core: bool,
    /// In a merged run, the SHA-256 of the shard's own measurements.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) sha256: Option<String>,
}

/// A small puzzle on which a solver is wrong or crashes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Reproducer {
    pub(crate) solver: String,
    /// In the run folder.
    pub(crate) file: String,
    pub(crate) givens: usize,
    pub(crate) command: Vec<String>,
}

impl Manifest {
    pub(crate) fn new(plan: &Plan, command: Vec<String>, label: Option<String>) -> Result<Self> {
        let machine = Machine::this();
        let record = |shard| ShardRecord {
            shard,
            host: machine.id.clone(),
            machine: machine.clone(),
            is_parallel: false,
            shares_core: false,
            sha256: None,
        };
        Ok(Self {
            format: format_for(&plan.corpora),
            command: privacy::masked_command(&command),
            label: label.map(|label| privacy::masked(&crate::text::printable(&label))),
            revision: None,
            base_revision: None,
            started: now(),
            finished: None,
            study: StudyRecord::new(plan)?,
            instances: plan.instances.len(),
            build: Build::this(),
            resumed: Vec::new(),
            shard: plan.shard.map(record),
            shards: Vec::new(),
            machine,
            reproducers: Vec::new(),
            sha256: BTreeMap::new(),
            extensions: Vec::new(),
        })
    }

    pub(crate) fn resume_record(&self) -> ResumeRecord {
        ResumeRecord { started: self.started.clone(), machine: self.machine.clone() }
    }

    /// What tells apart each machine that took some of its times.
    pub(crate) fn machines(&self) -> Vec<(&str, &str)> {
        let later = self
            .resumed
            .iter()
            .map(|record| &record.machine)
            .chain(self.shards.iter().map(|shard| &shard.machine));
        distinct(later.chain([&self.machine]).map(|machine| (&*machine.cpu, &*machine.id)))
    }

    /// The models of CPU that took its times. Unlike a host's name, they last from one container to the next.
    pub(crate) fn processors(&self) -> Vec<&str> {
        distinct(self.machines().into_iter().map(|(cpu, _)| cpu))
    }

    pub(crate) fn read(folder: &Path) -> Result<Self> {
        let path = folder.join(MANIFEST);
        if !path.exists() && folder.join(REQUEST).exists() {
            let finish = advice::how_to_finish(folder);
            bail!("{} is unfinished, and holds no measurement yet; {finish}", folder.display());
        }
        let text = std::fs::read_to_string(&path).with_context(|| {
            format!("{} is not a run folder: cannot read its {MANIFEST}", folder.display())
        })?;
        let damaged = || format!("{} is damaged", path.display());
        // The version comes first, since a newer format may differ in anything else.
        let fields: serde_json::Value = serde_json::from_str(&text).with_context(damaged)?;
        match fields["format"].as_u64() {
            Some(1..=FORMAT) => {}
            Some(newer) if newer > FORMAT => bail!(
                "{} has format {newer}, newer than the {FORMAT} that this dokubench reads; upgrade dokubench",
                folder.display()
            ),
            _ => bail!("{}: it names no format version", damaged()),
        }
        let manifest: Self = serde_json::from_str(&text).with_context(damaged)?;
        let study = &manifest.study;
        let is_sane = (1..=MOST_ROUNDS).contains(&study.rounds)
            && study.seeds.is_none_or(|seeds| study.rounds % seeds == 0)
            && study.counted_rounds.is_none_or(|counted| counted.get() <= study.rounds)
            && study.timeout_ns > 0
            && !study.solvers.is_empty()
            && manifest.shard.as_ref().is_none_or(|record| record.shard.is_sane());
        ensure!(is_sane, "{}: no study has such rounds, timeout or solvers", damaged());
        Ok(manifest)
    }

    pub(super) fn write(&self, folder: &Path) -> Result<()> {
        files::write_durably(&folder.join(MANIFEST), |file| {
            serde_json::to_writer_pretty(&mut *file, self)?;
            Ok(writeln!(file)?)
        })
    }

    /// The command that measures its study again. Only `submit` needs to be told a folder.
    pub(crate) fn command_to_repeat(&self) -> Vec<String> {
        match subcommand(&self.command) {
            "submit" => self.command.clone(),
            // A merged run has the command of its first shard.
            _ if self.shard.is_none() => without(&self.command, &["--out", "--resume", "--shard"]),
            _ => without(&self.command, &["--out", "--resume"]),
        }
    }

    /// How many measurements the run has when it is finished.
    pub(crate) fn planned_measurements(&self) -> usize {
        let study = &self.study;
        let planned = |solver: &SolverRecord| {
            let most = solver.rounds.unwrap_or(study.rounds);
            let spared = study.corpora.iter().map(|corpus| {
                let rounds = most.saturating_sub(study.rounds_of(solver, &corpus.name));
                rounds as usize * corpus.sampled * corpus.isomorphs.max(1) as usize
            });
            (self.instances * most as usize).saturating_sub(spared.sum())
        };
        study.solvers.iter().map(planned).sum()
    }
}

/// In UTC, as `2026-01-31T12:00:00Z`.
pub(super) fn now() -> String {
    humantime::format_rfc3339_seconds(SystemTime::now()).to_string()
}
