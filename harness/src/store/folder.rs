//! Taking a folder for a run, so that no other run is overwritten and no two processes write one.

use super::names::{MANIFEST, REQUEST};
use super::{Manifest, RunRequest, advice, manifest};
use crate::files::PARTIAL;
use anyhow::{Context, Result, bail, ensure};
use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

const USE_OUT: &str = "name a folder that you can write to with --out";
const TAKEN: &str = "already holds a run, which is never overwritten; name a new folder with --out";
const LOCK: &str = ".dokubench-lock";

/// Where a run is to go.
pub(crate) enum Destination {
    /// A folder that is new or empty.
    Folder(PathBuf),
    /// The same, or one that holds the start of this very run.
    Resumed(PathBuf),
    /// `results/<study>-<timestamp>/`.
    Stamped,
}

/// A folder that this process alone may write to, for as long as this lives.
pub(crate) struct Claim {
    folder: PathBuf,
    _lock: File,
}

impl Claim {
    /// Takes the folder, and records the request there unless it holds a finished run.
    pub(crate) fn new(destination: &Destination, request: &RunRequest) -> Result<Self> {
        let (claim, may_resume) = match destination {
            Destination::Folder(folder) => (Self::lock(folder)?, false),
            Destination::Resumed(folder) => (Self::lock(folder)?, true),
            Destination::Stamped => (Self::lock(&stamped_folder(&request.study.name)?)?, false),
        };
        let (folder, shown) = (&claim.folder, claim.folder.display());
        let (manifest, earlier) = (claim.manifest()?, RunRequest::read(folder)?);
        let stored = match (&earlier, &manifest) {
            (Some(earlier), _) => Some((&earlier.study, &earlier.command)),
            (_, Some(manifest)) => Some((&manifest.study, &manifest.command)),
            _ => None,
        };
        let is_finished = manifest.as_ref().is_some_and(|manifest| manifest.finished.is_some());
        if let Some((study, command)) = stored {
            let is_resumable = matches!(advice::subcommand(command), "run" | "submit");
            let difference = study.difference(&request.study).or_else(|| {
                let [before, now] =
                    [earlier.as_ref()?, request].map(|request| request.shards.unwrap_or(1));
                (earlier.as_ref()?.shards != request.shards)
                    .then(|| format!("the number of shards was {before} and is {now}"))
            });
            let finish = || advice::how_to_finish(folder);
            match difference.filter(|_| may_resume && is_resumable) {
                None if may_resume && is_resumable => {}
                None if is_finished => bail!("{shown} {TAKEN}"),
                None => bail!("{shown} {TAKEN}. That run is unfinished; {}", finish()),
                Some(difference) if is_finished => {
                    bail!("{shown} {TAKEN}. In that run, {difference}")
                }
                // The same words now ask for another study, so typing them again cannot help.
                Some(difference) if *command == request.command => bail!(
                    "cannot resume {shown}: {difference}. Undo that change, or {}",
                    advice::how_to_repeat(command, earlier.as_ref().map(|e| &*e.directory))
                ),
                Some(difference) => bail!("cannot resume {shown}: {difference}; {}", finish()),
            }
        } else {
            claim.expect_empty()?;
        }
        if earlier.is_none() && !is_finished {
            request.write(folder).context(USE_OUT)?;
        }
        Ok(claim)
    }

    /// Takes a folder for a merged run: an empty one, the one that asked for the shards, or one in
    /// which a merge was cut short.
    pub(super) fn for_merge(folder: &Path, request: &RunRequest) -> Result<Self> {
        let claim = Self::lock(folder)?;
        ensure!(claim.manifest()?.is_none(), "{} {TAKEN}", folder.display());
        match RunRequest::read(folder)? {
            Some(earlier) if earlier.shards.is_some() => return Ok(claim),
            Some(earlier) if advice::subcommand(&earlier.command) == "merge" => {}
            _ => claim.expect_empty()?,
        }
        request.write(folder).context(USE_OUT)?;
        Ok(claim)
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    pub(crate) fn manifest(&self) -> Result<Option<Manifest>> {
        self.folder.join(MANIFEST).exists().then(|| Manifest::read(&self.folder)).transpose()
    }

    /// Tidies up once the run is finished.
    pub(super) fn release(self) -> PathBuf {
        // It does no harm if it stays.
        let _ = fs::remove_file(self.folder.join(REQUEST));
        self.folder.clone()
    }

    pub(super) fn lock(folder: &Path) -> Result<Self> {
        let shown = folder.display();
        let file = fs::create_dir_all(folder).and_then(|()| File::create(folder.join(LOCK)));
        let file = file.with_context(|| format!("cannot create {shown}; {USE_OUT}"))?;
        crate::files::sync_folder_of(folder)?;
        // A killed process's lock can linger for a moment in a child that it was starting.
        for _ in 0..20 {
            match file.try_lock() {
                Ok(()) => return Ok(Self { folder: folder.into(), _lock: file }),
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(25)),
                Err(TryLockError::Error(error)) => {
                    return Err(error).with_context(|| format!("cannot lock {shown}"));
                }
            }
        }
        bail!("another process is writing to {shown}")
    }

    fn expect_empty(&self) -> Result<()> {
        let is_ours = |name: &str| name == LOCK || name == "shards" || name.starts_with(PARTIAL);
        let is_empty = fs::read_dir(&self.folder)?
            .flatten()
            .all(|entry| is_ours(&entry.file_name().to_string_lossy()));
        ensure!(is_empty, "{} is not empty; name a new folder with --out", self.folder.display());
        Ok(())
    }
}

impl Drop for Claim {
    /// A folder that was refused, or needed nothing, is left as it was found.
    fn drop(&mut self) {
        if !self.folder.join(REQUEST).exists() {
            let _ = fs::remove_file(self.folder.join(LOCK));
        }
    }
}

fn stamped_folder(study: &str) -> Result<PathBuf> {
    let safe = |c: char| if c.is_alphanumeric() || "-_".contains(c) { c } else { '_' };
    let name: String = study.chars().take(50).map(safe).collect();
    let stem = format!("results/{name}-{}", manifest::now().replace(['-', ':'], ""));
    fs::create_dir_all("results").with_context(|| format!("cannot create results/; {USE_OUT}"))?;
    // Several runs can start in one second.
    for attempt in 1.. {
        let folder =
            PathBuf::from(if attempt == 1 { stem.clone() } else { format!("{stem}-{attempt}") });
        match fs::create_dir(&folder) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            result => {
                result.with_context(|| format!("cannot create {stem}; {USE_OUT}"))?;
                return Ok(folder);
            }
        }
    }
    unreachable!("the attempts have no end")
}
