//! What lies where in a run folder.

use std::path::{Path, PathBuf};

pub(super) const MANIFEST: &str = "manifest.json";
pub(super) const REQUEST: &str = "request.json";
pub(super) const INSTANCES: &str = "instances.jsonl";
pub(super) const MEASUREMENTS: &str = "measurements.csv";
pub(super) const REFERENCES: &str = "references.csv";
pub(super) const BATCHES: &str = "batches.json";
pub(super) const PROGRAMS: &str = "programs";
pub(super) const EXTENSION: &str = "extension";

/// Where the extension of the run in `folder` is measured, as a run of its own.
pub(crate) fn extension_folder(folder: &Path) -> PathBuf {
    folder.join(EXTENSION)
}

/// Where shard `index` of the run in `folder` goes.
pub(crate) fn shard_folder(folder: &Path, index: u32) -> PathBuf {
    folder.join("shards").join(index.to_string())
}

/// Whether a folder holds a run, or the start of one.
pub(crate) fn holds_run(folder: &Path) -> bool {
    [MANIFEST, REQUEST].iter().any(|name| folder.join(name).exists())
}
