//! `request.json`: how an unfinished run was asked for, so that its folder alone can finish it.

use super::names::REQUEST;
use super::study::StudyRecord;
use crate::study::{Overrides, Shard, StudySpec};
use crate::{files, privacy};
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::path::{Path, PathBuf};

const FORMAT: u32 = 1;
/// These are masked in the file, and used again. The study is masked already, and only compared.
const PRIVATE_FIELDS: [&str; 3] = ["command", "directory", "job"];

#[derive(Serialize, Deserialize)]
pub(crate) struct RunRequest {
    format: u32,
    pub(crate) command: Vec<String>,
    /// Where the command was given.
    pub(crate) directory: PathBuf,
    pub(crate) study: StudyRecord,
    /// For a run that is made by merging those in `shards/`.
    pub(crate) shards: Option<u32>,
    /// What `command` means. If this is absent, the command has to be parsed again.
    #[serde(default)]
    pub(crate) job: Option<Job>,
}

/// All that was asked of a run, but for its folder.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Job {
    pub(crate) work: Work,
    pub(crate) label: Option<String>,
    pub(crate) shard: Option<Shard>,
    /// How many shards to run at once.
    pub(crate) jobs: Option<u32>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Work {
    Study(StudySpec),
    /// Measure the study of a stored run again, on its own instances.
    Repeat {
        run: PathBuf,
        overrides: Overrides,
    },
    /// Add the solvers of `newcomers` to a stored run. `retimed` is the old solver to time again.
    Extend {
        run: PathBuf,
        newcomers: StudySpec,
        #[serde(rename = "link")]
        retimed: Option<String>,
    },
}

impl RunRequest {
    pub(crate) fn new(
        command: Vec<String>,
        study: StudyRecord,
        shards: Option<u32>,
    ) -> Result<Self> {
        Ok(Self {
            format: FORMAT,
            command: command.iter().map(|word| privacy::with_home(word)).collect(),
            directory: std::env::current_dir()?,
            study,
            shards,
            job: None,
        })
    }

    pub(crate) fn read(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(REQUEST);
        let read = || {
            let mut fields: Map<_, _> = serde_json::from_slice(&std::fs::read(&path)?)?;
            private_fields(&mut fields).for_each(privacy::restore_json);
            let request: Self = serde_json::from_value(fields.into())?;
            ensure!(
                request.format == FORMAT,
                "it has format {}; upgrade dokubench",
                request.format
            );
            Ok(request)
        };
        path.exists()
            .then(read)
            .transpose()
            .with_context(|| format!("cannot read {}", path.display()))
    }

    pub(super) fn write(&self, folder: &Path) -> Result<()> {
        files::write_durably(&folder.join(REQUEST), |file| {
            let mut fields = serde_json::from_value(serde_json::to_value(self)?)?;
            private_fields(&mut fields).for_each(privacy::mask_json);
            Ok(serde_json::to_writer_pretty(file, &fields)?)
        })
    }
}

fn private_fields(fields: &mut Map<String, Value>) -> impl Iterator<Item = &mut Value> {
    fields
        .iter_mut()
        .filter(|(name, _)| PRIVATE_FIELDS.contains(&name.as_str()))
        .map(|(_, value)| value)
}
