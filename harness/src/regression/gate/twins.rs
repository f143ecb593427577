//! An installed file that is used in place of a side's own file of the same name.

use super::footprint::existing;
use super::isolation::is_compiled;
use super::trace::{Access, Uses};
use super::trial::Side;
use crate::files::digest_of;
use anyhow::{Result, bail};
use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// Two shorter files may be alike by chance, as many an `__init__.py` is.
const LEAST_TELLING_BYTES: u64 = 64;
/// Fewer shared lines may be what every such file has, as in two of Cargo's manifests.
const LEAST_TELLING_LINES: usize = 10;

impl Side<'_> {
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
                || self.repository.has_contents_of(file))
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
