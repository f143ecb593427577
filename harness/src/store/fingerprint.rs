//! Digests of the programs in a run, which tell that a solver has changed.

use super::parts::is_code;
use crate::measure::server_of;
use crate::ordering::distinct;
use crate::study::{Entrant, Launch};
use crate::{files, privacy};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::SystemTime;

/// Of the serving program for a built-in backend, and otherwise of each of the solver's parts and hidden settings.
pub(super) fn fingerprint(entrant: &Entrant, parts: &[PathBuf]) -> String {
    static OWN: OnceLock<String> = OnceLock::new();
    if let Launch::BuiltIn(_) = entrant.launch {
        let digest = || server_of(entrant).ok().and_then(|path| of_file(&path)).unwrap_or_default();
        return if entrant.server.is_some() { digest() } else { OWN.get_or_init(digest).clone() };
    }
    let settings = privacy::hidden_settings(entrant.commands().chain([&entrant.wrapper]));
    // Two bytes show that a value has changed, and are too few to find a long one from.
    let check = |value: &String| Some(files::digest(value.as_bytes()).ok()?[..4].to_owned());
    let of_files = parts.iter().filter_map(|path| of_file(path));
    of_files.chain(settings.iter().filter_map(check)).collect::<Vec<_>>().join(" ")
}

fn of_file(path: &Path) -> Option<String> {
    Some(files::digest_of(path)?[..16].to_owned())
}

/// The code of a study's solvers as it was when measuring began. Workers are started again and
/// again, so a program that is rebuilt meanwhile would be timed under the old one's name.
pub(crate) struct Seals(Vec<Seal>);

struct Seal {
    path: PathBuf,
    modified: Option<SystemTime>,
    digest: Option<String>,
}

impl Seals {
    pub(crate) fn on<'a>(parts: impl Iterator<Item = &'a PathBuf>) -> Self {
        let paths = distinct(parts.cloned());
        let seal = |path: PathBuf| Seal { modified: modified(&path), digest: of_file(&path), path };
        Self(paths.into_iter().filter(|path| is_code(path)).map(seal).collect())
    }

    pub(crate) fn check(&mut self) -> Result<()> {
        for seal in &mut self.0 {
            let now = modified(&seal.path);
            ensure!(
                now == seal.modified || of_file(&seal.path) == seal.digest,
                "{}, which is part of a solver, has changed during the run, so put it back as it was",
                seal.path.display()
            );
            seal.modified = now;
        }
        Ok(())
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|data| data.modified()).ok()
}
