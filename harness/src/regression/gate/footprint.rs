//! The files that a side was seen to use, and the state in which it found those outside its copy.

use super::trace::{Access, Uses};
use crate::files;
use crate::ordering::distinct;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// A larger file, such as a compiler, is known by its size and its time, since reading it would be slow.
const MOST_BYTES_READ: u64 = 1 << 20;

/// It is kept with a build, which may be used again for as long as it [is current](Self::is_current).
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Footprint {
    pub(super) build: Stamps,
    /// By label.
    pub(super) solvers: BTreeMap<String, SolverFiles>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SolverFiles {
    /// Those that it read or ran in its copy, by their paths below it.
    pub(super) own: Vec<OsString>,
    pub(super) outside: Stamps,
}

/// Paths, each with a digest of what it led to. One that led nowhere counts too, since a new compiler
/// may appear earlier on `PATH`.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Stamps(Vec<(OsString, Option<String>)>);

impl Footprint {
    pub(super) fn is_current(&self) -> bool {
        let of_solvers = self.solvers.values().map(|files| &files.outside);
        of_solvers.chain([&self.build]).all(|stamps| stamps.changed().is_none())
    }
}

impl SolverFiles {
    pub(super) fn of(uses: &Uses, copy: &Path) -> Self {
        let own = existing(uses)
            .filter(|(access, _)| matches!(access, Access::Read | Access::Executed))
            .filter_map(|(_, file)| Some(file.strip_prefix(copy).ok()?.into()));
        Self { own: distinct(own), outside: Stamps::of(uses, copy) }
    }
}

impl Stamps {
    /// What a command writes, such as a log, is no input of its own, unless it also runs that.
    pub(super) fn of(uses: &Uses, copy: &Path) -> Self {
        let paths = |wanted: fn(Access) -> bool| {
            uses.iter().filter(move |(access, _)| wanted(*access)).map(|(_, path)| path)
        };
        let written: HashSet<_> = paths(|access| access == Access::Written).collect();
        let unwritten = paths(|_| true).filter(|path| !written.contains(path));
        let is_outside = |path: &&PathBuf| {
            !path.starts_with(copy) || path.canonicalize().is_ok_and(|real| !real.starts_with(copy))
        };
        let inputs = distinct(unwritten.chain(paths(|access| access == Access::Executed)));
        Self(inputs.into_iter().filter(is_outside).map(|path| (path.into(), stamp(path))).collect())
    }

    /// The first path that no longer leads to what it did.
    pub(super) fn changed(&self) -> Option<&Path> {
        let mut stamps = self.0.iter().map(|(path, then)| (Path::new(path), then));
        stamps.find(|(path, then)| stamp(path) != **then).map(|(path, _)| path)
    }
}

/// The files among `uses` that are there, each by its real path.
pub(super) fn existing(uses: &Uses) -> impl Iterator<Item = (Access, PathBuf)> {
    let files = uses.iter().filter(|(_, path)| path.is_file());
    files.filter_map(|(access, path)| Some((*access, path.canonicalize().ok()?)))
}

fn stamp(path: &Path) -> Option<String> {
    let real = path.canonicalize().ok()?;
    let metadata = real.metadata().ok()?;
    let state = match metadata.len() {
        _ if !metadata.is_file() => None,
        ..=MOST_BYTES_READ => files::digest_of(&real),
        length => Some(format!("{length} {:?}", metadata.modified().ok())),
    };
    files::digest(format!("{real:?} {state:?}").as_bytes()).ok()
}
