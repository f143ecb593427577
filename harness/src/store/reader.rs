//! Reading a run folder, which is whole or is refused.
//!
//! A finished run must match its digests to the byte. An unfinished one may have a torn last record,
//! which is dropped, and every other record must match its checksum.

use super::names::{BATCHES, INSTANCES, MANIFEST, MEASUREMENTS, REFERENCES};
use super::records::{InstanceInfo, InstanceRecord, Measurement, ReferenceRecord};
use super::{FileRecord, Layouts, Manifest, advice, batches, log};
use crate::{files, text};
use anyhow::{Context, Result, anyhow, ensure};
use std::collections::HashMap;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

pub(crate) struct RunFolder {
    folder: PathBuf,
    pub(crate) manifest: Manifest,
    pub(crate) instances: Vec<InstanceInfo>,
}

impl RunFolder {
    pub(crate) fn open(folder: &Path) -> Result<Self> {
        let manifest = Manifest::read(folder)?;
        let mut run = Self { folder: folder.into(), manifest, instances: Vec::new() };
        // A damaged manifest may claim any number, so the room is bounded.
        let mut instances = Vec::with_capacity(run.manifest.instances.min(1 << 22));
        run.read_instances(|record| {
            instances.push(InstanceInfo::new(&record, instances.last()));
            Ok(())
        })?;
        run.instances = instances;
        Ok(run)
    }

    pub(crate) fn file_records(&self) -> Result<Vec<FileRecord>> {
        batches::read(&self.folder)
    }

    /// Hands each instance to `take`, in order.
    pub(crate) fn read_instances(
        &self,
        mut take: impl FnMut(InstanceRecord) -> Result<()>,
    ) -> Result<()> {
        let path = self.folder.join(INSTANCES);
        read_instances(&path, &self.manifest, &mut take)
            .map_err(|error| damaged(&path, &self.manifest, format_args!("{error:#}")))
    }

    /// Gives one class to instances that are isomorphs, whether the run disguised them or their files did.
    pub(crate) fn find_isomorphs(&mut self) -> Result<()> {
        let (mut firsts, mut layouts) = (HashMap::new(), Layouts::default());
        let mut classes: Vec<u32> = Vec::with_capacity(self.instances.len());
        self.read_instances(|record| {
            classes.push(match classes.last().filter(|_| record.isomorph > 1) {
                Some(&class) => class,
                None => *firsts
                    .entry(record.to_puzzle(&mut layouts)?.class())
                    .or_insert(record.instance as u32),
            });
            Ok(())
        })?;
        self.instances.iter_mut().zip(classes).for_each(|(instance, class)| instance.class = class);
        Ok(())
    }

    /// Every instance in full.
    pub(crate) fn instance_records(&self) -> Result<Vec<InstanceRecord>> {
        let mut records: Vec<InstanceRecord> = Vec::with_capacity(self.instances.len());
        self.read_instances(|mut record| {
            if let Some(previous) = records.last() {
                record.share_with(previous);
            }
            records.push(record);
            Ok(())
        })?;
        Ok(records)
    }

    /// The instances at these indices in full, by index. The other lines are not parsed.
    pub(crate) fn some_instances(
        &self,
        indices: &[usize],
    ) -> Result<HashMap<usize, InstanceRecord>> {
        let lines =
            BufReader::new(File::open(self.folder.join(INSTANCES))?).split(b'\n').enumerate();
        let wanted = lines.filter(|(index, _)| indices.contains(index));
        wanted
            .map(|(index, line)| Ok((index, serde_json::from_str(str::from_utf8(&line?)?)?)))
            .collect()
    }

    #[cfg(test)]
    pub(crate) fn unstored(manifest: Manifest, instances: Vec<InstanceInfo>) -> Self {
        Self { folder: PathBuf::new(), manifest, instances }
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    /// The label that it was given, or else its folder's name.
    pub(crate) fn label(&self) -> String {
        let name = self.folder.file_name().unwrap_or(self.folder.as_os_str());
        self.manifest.label.clone().unwrap_or_else(|| name.to_string_lossy().into_owned())
    }

    /// Hands each measurement to `take`, with its solver's index, and returns how many there were.
    /// Its instance and round are in range, and come only once for that solver.
    pub(crate) fn read_measurements(
        &self,
        take: &mut dyn FnMut(usize, &Measurement<'_>),
    ) -> Result<usize> {
        let study = &self.manifest.study;
        let (instances, rounds) = (self.instances.len(), study.rounds as usize);
        let mut is_seen = vec![false; study.solvers.len() * instances * rounds];
        let mut count = 0;
        log::read(&self.folder.join(MEASUREMENTS), &mut |record, header| {
            let row: Measurement<'_> = record.deserialize(Some(header))?;
            let label = text::from_spreadsheet(row.solver);
            let solver = study.solvers.iter().position(|solver| solver.label == label);
            let solver = solver.ok_or_else(|| anyhow!("the run has no solver `{label}`"))?;
            self.expect_instance(row.instance)?;
            ensure!((1..=study.rounds).contains(&row.round), "the run has no round {}", row.round);
            let needs_time = row.status.is_solved() && !study.solvers[solver].is_batch();
            ensure!(row.time_ns.is_some() || !needs_time, "the time is missing");
            let slot = (solver * instances + row.instance - 1) * rounds + row.round as usize - 1;
            ensure!(!is_seen[slot], "this measurement is recorded twice");
            is_seen[slot] = true;
            count += 1;
            take(solver, &row);
            Ok(())
        })
        .map_err(|error| self.damaged_log(MEASUREMENTS, &error))?;
        // These come last, since a fault that a line shows makes the better message.
        self.check_digests()?;
        let planned = self.manifest.planned_measurements();
        if self.manifest.finished.is_some() && count != planned {
            let cause = format_args!("it plans {planned} measurements, and the run has {count}");
            return Err(damaged(&self.folder.join(MANIFEST), &self.manifest, cause));
        }
        Ok(count)
    }

    /// Hands each reference answer to `take`. Its instance is in range.
    pub(crate) fn read_references(&self, mut take: impl FnMut(ReferenceRecord)) -> Result<()> {
        log::read(&self.folder.join(REFERENCES), &mut |record, header| {
            let row: ReferenceRecord = record.deserialize(Some(header))?;
            self.expect_instance(row.instance)?;
            take(row);
            Ok(())
        })
        .map_err(|error| self.damaged_log(REFERENCES, &error))
    }

    fn expect_instance(&self, number: usize) -> Result<()> {
        ensure!((1..=self.instances.len()).contains(&number), "the run has no instance {number}");
        Ok(())
    }

    /// The error for a run whose measurement on this line is not the one that the seed puts there.
    pub(crate) fn out_of_order(&self, line: usize) -> anyhow::Error {
        let cause = anyhow!("line {line}: this is not the measurement that was planned here");
        self.damaged_log(MEASUREMENTS, &cause)
    }

    /// An unfinished run loses only what was stored from the damaged line on.
    fn damaged_log(&self, name: &str, cause: &anyhow::Error) -> anyhow::Error {
        let (path, cause) = (self.folder.join(name), format!("{cause:#}"));
        if self.manifest.finished.is_some() || !cause.starts_with("line ") {
            return damaged(&path, &self.manifest, cause);
        }
        anyhow!(
            "{} is damaged: {cause}. Delete that line and all below it; then, {}",
            path.display(),
            advice::how_to_finish(&self.folder)
        )
    }

    fn check_digests(&self) -> Result<()> {
        let has_batches = self.manifest.finished.is_some()
            && (self.manifest.sha256.contains_key(BATCHES) || self.folder.join(BATCHES).exists());
        for name in
            [INSTANCES, MEASUREMENTS, REFERENCES].into_iter().chain(has_batches.then_some(BATCHES))
        {
            let path = self.folder.join(name);
            let unreadable = || format!("cannot read {}", path.display());
            if self.manifest.finished.is_some() || name == INSTANCES {
                let digest = File::open(&path).and_then(files::digest).with_context(unreadable)?;
                if self.manifest.sha256.get(name) != Some(&digest) {
                    let cause = "it does not match the SHA-256 in the run's manifest";
                    return Err(damaged(&path, &self.manifest, cause));
                }
            } else if let Some(line) = log::first_damaged_line(&path).with_context(unreadable)? {
                let cause = anyhow!("line {line}: it does not match its checksum");
                return Err(self.damaged_log(name, &cause));
            }
        }
        Ok(())
    }
}

fn damaged(path: &Path, manifest: &Manifest, cause: impl std::fmt::Display) -> anyhow::Error {
    anyhow!(
        "{} is damaged: {cause}. Restore it from a copy, or {}",
        path.display(),
        advice::how_to_repeat(&manifest.command_to_repeat(), None)
    )
}

fn read_instances(
    path: &Path,
    manifest: &Manifest,
    take: &mut dyn FnMut(InstanceRecord) -> Result<()>,
) -> Result<()> {
    let mut count = 0;
    for line in BufReader::new(File::open(path)?).lines() {
        count += 1;
        let at_line = || format!("line {count}");
        let instance: InstanceRecord = serde_json::from_str(&line?).with_context(at_line)?;
        let has_corpus =
            manifest.study.corpora.iter().any(|corpus| corpus.name == *instance.corpus);
        ensure!(
            instance.instance == count && has_corpus,
            "line {count}: its number or corpus is wrong"
        );
        take(instance).with_context(at_line)?;
    }
    ensure!(count == manifest.instances, "it has {count} instances, not {}", manifest.instances);
    Ok(())
}
