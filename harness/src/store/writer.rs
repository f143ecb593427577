//! Making a run folder and filling it.

use super::log::LogWriter;
use super::records::{InstanceRecord, Measurement, ReferenceRecord};
use super::{INSTANCES, MANIFEST, MEASUREMENTS, Manifest, REFERENCES, Reproducer, manifest};
use crate::files;
use crate::study::Plan;
use crate::text;
use crate::verify::{Reference, Verdict};
use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

/// Where a run is to go.
pub(crate) enum Destination {
    /// A folder that is new or empty.
    Folder(PathBuf),
    /// `results/<study>-<timestamp>/`.
    Stamped,
}

pub(crate) struct RunWriter {
    folder: PathBuf,
    manifest: Manifest,
    /// Each solver's label as it is stored.
    labels: Vec<String>,
    measurements: LogWriter,
    references: LogWriter,
}

impl RunWriter {
    pub(crate) fn create(
        destination: &Destination,
        plan: &Plan,
        mut manifest: Manifest,
    ) -> Result<Self> {
        let folder = match destination {
            Destination::Folder(folder) => claim_folder(folder)?,
            Destination::Stamped => claim_stamped_folder(&manifest)?,
        };
        let measurements =
            LogWriter::create(folder.join(MEASUREMENTS), Measurement::COLUMNS).context(USE_OUT)?;
        let references = LogWriter::create(folder.join(REFERENCES), ReferenceRecord::COLUMNS)?;
        files::write_whole(&folder.join(INSTANCES), |file| {
            let mut line = Vec::new();
            for (index, instance) in plan.instances.iter().enumerate() {
                serde_json::to_writer(&mut line, &InstanceRecord::new(plan, index, instance))?;
                line.push(b'\n');
                file.write_all(&line)?;
                line.clear();
            }
            Ok(())
        })?;
        seal(&mut manifest, &folder, &[INSTANCES])?;
        let labels = plan
            .study
            .solvers
            .iter()
            .map(|solver| text::to_spreadsheet(&solver.label).into())
            .collect();
        Ok(Self { folder, manifest, labels, measurements, references })
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    /// Stores one solver's verdicts on a block of instances.
    pub(crate) fn append(
        &mut self,
        solver: usize,
        round: u32,
        block: &[usize],
        verdicts: &[Verdict],
    ) -> Result<()> {
        let (label, timeout_ns) = (&self.labels[solver], self.manifest.study.timeout_ns);
        let record =
            |(&instance, verdict)| Measurement::new(label, instance, round, verdict, timeout_ns);
        self.measurements.append(block.iter().zip(verdicts).map(record))
    }

    pub(crate) fn append_references(&mut self, references: &[Reference]) -> Result<()> {
        self.references.append(references.iter().map(ReferenceRecord::new))
    }

    /// Marks the run as finished, and returns its folder.
    pub(crate) fn finish(mut self, reproducers: Vec<Reproducer>) -> Result<PathBuf> {
        self.manifest.reproducers = reproducers;
        self.manifest.finished = Some(manifest::now());
        seal(&mut self.manifest, &self.folder, &[MEASUREMENTS, REFERENCES])?;
        Ok(self.folder)
    }
}

/// Writes the manifest, with the digests of files that will not change again.
fn seal(manifest: &mut Manifest, folder: &Path, names: &[&str]) -> Result<()> {
    for &name in names {
        let path = folder.join(name);
        // The manifest must not vouch for data that a power cut could still take.
        let digest =
            File::open(&path).and_then(|file| file.sync_data().and_then(|()| files::digest(file)));
        manifest.sha256.insert(
            name.into(),
            digest.with_context(|| format!("cannot save {}", path.display()))?,
        );
    }
    manifest.write(folder)
}

const USE_OUT: &str = "name a folder that you can write to with --out";

fn claim_folder(folder: &Path) -> Result<PathBuf> {
    let shown = folder.display();
    let created = fs::create_dir_all(folder).and_then(|()| fs::read_dir(folder));
    let is_empty =
        created.with_context(|| format!("cannot create {shown}; {USE_OUT}"))?.next().is_none();
    ensure!(
        !folder.join(MANIFEST).exists(),
        "{shown} already holds a run, which is never overwritten; name a new folder with --out"
    );
    ensure!(is_empty, "{shown} is not empty; name a new folder with --out");
    Ok(folder.to_owned())
}

fn claim_stamped_folder(manifest: &Manifest) -> Result<PathBuf> {
    let safe = |c: char| if c.is_alphanumeric() || "-_".contains(c) { c } else { '_' };
    let name: String = manifest.study.name.chars().take(50).map(safe).collect();
    let stem = format!("results/{name}-{}", manifest.started.replace(['-', ':'], ""));
    fs::create_dir_all("results").with_context(|| format!("cannot create results/; {USE_OUT}"))?;
    // Several runs can start in one second.
    for attempt in 1.. {
        let folder =
            PathBuf::from(if attempt == 1 { stem.clone() } else { format!("{stem}-{attempt}") });
        match fs::create_dir(&folder) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            result => {
                return result
                    .map(|()| folder)
                    .with_context(|| format!("cannot create {stem}; {USE_OUT}"));
            }
        }
    }
    unreachable!("the attempts have no end")
}
