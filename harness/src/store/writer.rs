//! Filling a run folder.

use super::log::LogWriter;
use super::names::{BATCHES, INSTANCES, MEASUREMENTS, REFERENCES};
use super::records::{InstanceRecord, Measurement, ReferenceRecord};
use super::{Claim, Manifest, Reproducer, RunFolder, manifest};
use crate::verify::{Judgement, Reference};
use crate::{files, text};
use anyhow::{Context, Result};
use std::fs::File;
use std::path::{Path, PathBuf};

pub(crate) struct RunWriter {
    claim: Claim,
    manifest: Manifest,
    /// Each solver's label as it is stored.
    labels: Vec<String>,
    measurements: LogWriter,
    references: LogWriter,
}

impl RunWriter {
    /// Starts the files afresh. The folder is a run once [`RunWriter::publish`] has written its manifest.
    pub(crate) fn create(
        claim: Claim,
        manifest: Manifest,
        instances: impl Iterator<Item = InstanceRecord>,
    ) -> Result<Self> {
        let folder = claim.folder();
        files::write_durably(&folder.join(INSTANCES), |file| {
            let mut line = Vec::new();
            for instance in instances {
                serde_json::to_writer(&mut line, &instance)?;
                line.push(b'\n');
                file.write_all(&line)?;
                line.clear();
            }
            Ok(())
        })?;
        LogWriter::create(&folder.join(MEASUREMENTS), Measurement::COLUMNS)?;
        LogWriter::create(&folder.join(REFERENCES), ReferenceRecord::COLUMNS)?;
        let mut writer = Self::reopen(claim, manifest)?;
        writer.seal(INSTANCES)?;
        Ok(writer)
    }

    /// Goes on with the files as they are, less any torn last record.
    pub(crate) fn reopen(claim: Claim, mut manifest: Manifest) -> Result<Self> {
        let measurements =
            LogWriter::reopen(claim.folder().join(MEASUREMENTS), Measurement::COLUMNS)?;
        let references =
            LogWriter::reopen(claim.folder().join(REFERENCES), ReferenceRecord::COLUMNS)?;
        manifest.format = manifest::format_for(&manifest.study.corpora);
        let labels = manifest
            .study
            .solvers
            .iter()
            .map(|solver| text::to_spreadsheet(&solver.label).into())
            .collect();
        Ok(Self { claim, manifest, labels, measurements, references })
    }

    pub(crate) fn folder(&self) -> &Path {
        self.claim.folder()
    }

    pub(crate) fn publish(&self) -> Result<()> {
        self.manifest.write(self.folder())
    }

    /// For a run that adds rounds as it goes. `counted` of them count instructions.
    pub(crate) fn set_rounds(&mut self, rounds: u32, counted: u32) -> Result<()> {
        self.manifest.study.rounds = rounds;
        self.manifest.study.counted_rounds = counted.try_into().ok();
        self.publish()
    }

    /// Notes that a solver takes no rounds on a corpus beyond those so far.
    pub(crate) fn withdraw(&mut self, solver: usize, corpus: usize) {
        let study = &mut self.manifest.study;
        let name = study.corpora[corpus].name.clone();
        study.solvers[solver].rounds_by_corpus.insert(name, study.rounds);
    }

    /// Stores one solver's verdicts, each with the index of its instance.
    pub(crate) fn append<'a>(
        &mut self,
        solver: usize,
        round: u32,
        verdicts: impl Iterator<Item = (usize, &'a Judgement)>,
    ) -> Result<()> {
        let label = &self.labels[solver];
        let timeout_ns = self.manifest.study.timeout_ns;
        let is_batch = self.manifest.study.solvers[solver].is_batch();
        let record = |(instance, verdict)| {
            let row = Measurement::new(label, instance, round, verdict, timeout_ns);
            Measurement { time_ns: row.time_ns.filter(|_| !is_batch), ..row }
        };
        verdicts.map(record).try_for_each(|row| self.measurements.hold(row))?;
        self.measurements.flush()
    }

    pub(crate) fn add_file_records(&self, records: Vec<super::FileRecord>) -> Result<()> {
        super::batches::add(self.folder(), records)
    }

    pub(crate) fn append_references(&mut self, references: &[Reference]) -> Result<()> {
        references
            .iter()
            .map(ReferenceRecord::new)
            .try_for_each(|row| self.references.hold(row))?;
        self.references.flush()
    }

    /// Stores the rows of another `run`, whose solvers are ours from `first_solver` on. `place` says
    /// which of our instances, from 1, each of its own is.
    pub(super) fn copy_rows(
        &mut self,
        run: &RunFolder,
        first_solver: usize,
        place: &dyn Fn(usize) -> usize,
        keeps: &mut dyn FnMut(&ReferenceRecord) -> bool,
    ) -> Result<()> {
        let mut written = Ok(());
        run.read_measurements(&mut |solver, row| {
            let solver = &*self.labels[first_solver + solver];
            let instance = place(row.instance);
            if written.is_ok() {
                written = self.measurements.hold(Measurement { solver, instance, ..row.clone() });
            }
        })?;
        run.read_references(|mut row| {
            row.instance = place(row.instance);
            if written.is_ok() && keeps(&row) {
                written = self.references.hold(row);
            }
        })?;
        written.and_then(|()| self.measurements.flush()).and_then(|()| self.references.flush())
    }

    /// Marks the run as finished, and returns its folder.
    pub(crate) fn finish(mut self, reproducers: Vec<Reproducer>) -> Result<PathBuf> {
        self.manifest.reproducers = reproducers;
        self.manifest.finished = Some(manifest::now());
        self.seal(MEASUREMENTS)?;
        self.seal(REFERENCES)?;
        if self.folder().join(BATCHES).exists() {
            self.seal(BATCHES)?;
        }
        self.publish()?;
        Ok(self.claim.release())
    }

    /// Notes the digest of a file that will not change again.
    fn seal(&mut self, name: &str) -> Result<()> {
        let path = self.folder().join(name);
        // The manifest must not vouch for data that a power cut could still take.
        let digest = File::open(&path)
            .and_then(|file| file.sync_data().and_then(|()| files::digest(file)))
            .with_context(|| format!("cannot save {}", path.display()))?;
        self.manifest.sha256.insert(name.into(), digest);
        Ok(())
    }
}
