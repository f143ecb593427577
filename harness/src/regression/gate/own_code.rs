//! Signs that a side runs code that is not its own: a file of the working tree, or a *twin*, which is
//! an installed file that is used in place of the side's own file of the same name.

use super::footprint::{Footprint, existing};
use super::git::has_contents_of;
use super::isolation::{command, is_compiled};
use super::trace::{Access, Uses};
use crate::files::digest_of;
use crate::store::git::Repository;
use crate::study::Entrant;
use anyhow::{Result, bail};
use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Two shorter files may be alike by chance, as many an `__init__.py` is.
const LEAST_TELLING_BYTES: u64 = 64;
/// Fewer shared lines may be what every such file has, as in two of Cargo's manifests.
const LEAST_TELLING_LINES: usize = 10;

/// A revision's files, and the repository that they were copied out of.
#[derive(Clone, Copy)]
pub(super) struct Side<'a> {
    pub(super) copy: &'a Path,
    pub(super) repository: &'a Repository,
}

impl Side<'_> {
    /// Refuses a side whose build has compiled something `since` then, if no solver uses anything that it made.
    pub(super) fn expect_build_used(&self, footprint: &Footprint, since: SystemTime) -> Result<()> {
        let is_made = |file: &Path| {
            file.symlink_metadata().and_then(|data| data.modified()).is_ok_and(|time| time > since)
        };
        let mut used = footprint.solvers.values().flat_map(|files| &files.own);
        if used.any(|name| is_made(&self.copy.join(name))) {
            return Ok(());
        }
        match self.files().find(|file| is_made(file) && is_compiled(file)) {
            Some(file) => bail!(
                "the build makes {}, but the solver uses nothing that it makes, so both sides would run \
                 the same installed program; run that file by a path relative to the study",
                file.strip_prefix(self.copy)?.display()
            ),
            None => Ok(()),
        }
    }

    pub(super) fn files(&self) -> impl Iterator<Item = PathBuf> {
        let entries = walkdir::WalkDir::new(self.copy).into_iter().flatten();
        entries.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path)
    }

    /// This side's own version of a file of the working tree.
    pub(super) fn counterpart(&self, file: &Path) -> Option<PathBuf> {
        let inside = file.strip_prefix(&self.repository.root).ok()?;
        Some(self.copy.join(inside)).filter(|own| own.is_file() && !file.starts_with(self.copy))
    }

    /// A file of the working tree that is the solver's code, and not an ignored tool that it needs.
    pub(super) fn taken_from_working_tree(&self, solver: &Entrant, uses: &Uses) -> Option<PathBuf> {
        let files: Vec<_> = existing(uses).collect();
        let is_named = |file: &Path| {
            let words = command(solver).iter().chain(&solver.wrapper).chain(&solver.files);
            words.filter_map(|word| Path::new(word).canonicalize().ok()).any(|named| named == file)
        };
        // An interpreter goes on to read this side's files, and a solver that was built by hand does not.
        let last_own = files.iter().rposition(|(_, file)| file.starts_with(self.copy));
        let is_built_by_hand = |place: usize, access: Access, file: &Path| {
            access == Access::Executed
                && Some(place) > last_own
                && file.starts_with(&self.repository.root)
                && !is_named(file)
        };
        let mut files = files.iter().enumerate();
        let found = files.find(|(place, (access, file))| {
            self.counterpart(file).is_some() || is_built_by_hand(*place, *access, file)
        });
        found.map(|(_, (_, file))| file.clone())
    }

    pub(super) fn expect_no_twin_in_solver(&self, label: &str, uses: &Uses) -> Result<()> {
        let used = read_or_run(uses);
        let unused = self.files().filter(|own| !used.contains(own));
        self.expect_no_twin(&format!("`{label}`"), uses, unused, |access, file, own| {
            is_compiled(own) || self.is_a_version(access, file, own)
        })
    }

    /// A build may copy installed files and tools, so only its `sources` and its archives of objects count.
    pub(super) fn expect_no_twin_in_build(&self, uses: &Uses, sources: Vec<PathBuf>) -> Result<()> {
        let used = read_or_run(uses);
        let is_archive = |file: &Path| file.extension() == Some("a".as_ref());
        let unused = sources.into_iter().filter(|own| !used.contains(own));
        let own = unused.chain(self.files().filter(|own| is_archive(own)));
        self.expect_no_twin("the build", uses, own, |access, file, own| {
            access == Access::Read
                && digest_of(own) != digest_of(file)
                && (is_archive(own) || self.is_a_version(access, file, own))
        })
    }

    fn expect_no_twin(
        &self,
        user: &str,
        uses: &Uses,
        own: impl Iterator<Item = PathBuf>,
        are_twins: impl Fn(Access, &Path, &Path) -> bool,
    ) -> Result<()> {
        let mut by_name: HashMap<OsString, Vec<PathBuf>> = HashMap::new();
        for file in own {
            by_name.entry(file.file_name().unwrap_or_default().into()).or_default().push(file);
        }
        let outside = existing(uses)
            .filter(|(access, file)| *access != Access::Written && !file.starts_with(self.copy));
        for (access, file) in outside {
            let mut namesakes =
                file.file_name().and_then(|name| by_name.get(name)).into_iter().flatten();
            if let Some(own) = namesakes.find(|own| are_twins(access, &file, own)) {
                bail!(
                    "{user} uses {}, which is the same file for both sides, and not its own {}. \
                     Reach that by a path relative to the study, or uninstall the other",
                    file.display(),
                    own.strip_prefix(self.copy)?.display()
                );
            }
        }
        Ok(())
    }

    /// Whether an outside `file` is `own` as it is, as it once was, or with some lines changed.
    fn is_a_version(&self, access: Access, file: &Path, own: &Path) -> bool {
        let is_telling = access == Access::Executed
            || file.metadata().is_ok_and(|data| data.len() >= LEAST_TELLING_BYTES);
        is_telling
            && (digest_of(own) == digest_of(file)
                || share_most_lines(file, own)
                || has_contents_of(self.repository, file))
    }
}

fn read_or_run(uses: &Uses) -> HashSet<PathBuf> {
    let used =
        existing(uses).filter(|(access, _)| matches!(access, Access::Read | Access::Executed));
    used.map(|(_, file)| file).collect()
}

fn share_most_lines(one: &Path, other: &Path) -> bool {
    let texts = [one, other].map(|file| std::fs::read_to_string(file).unwrap_or_default());
    let [one, other] =
        texts.each_ref().map(|text| text.lines().map(str::trim).collect::<HashSet<_>>());
    let shared = one.intersection(&other).count();
    shared >= LEAST_TELLING_LINES && 2 * shared > one.len().max(other.len())
}
