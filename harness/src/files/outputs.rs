//! Files whose names we choose, in a folder that may also hold the user's own.
//!
//! Such a file replaces another only if we wrote that one, and it is still as we wrote it. To know
//! that, each folder has a hidden receipt with the digest of every file that we put there.

use super::whole::{self, create_folder, digest_of, write_whole};
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

const RECEIPT: &str = ".dokubench-files.json";
const FORMAT: u32 = 1;

/// Files that are written together, or not at all if one of the user's is in the way.
#[derive(Default)]
pub(crate) struct Outputs {
    /// In order of folder and name.
    files: Vec<Output>,
    reserved: Vec<PathBuf>,
}

struct Output {
    folder: PathBuf,
    name: String,
    contents: Vec<u8>,
}

#[derive(Default, Serialize, Deserialize)]
struct Receipt {
    format: u32,
    /// It is written before the files, so it holds the digests of both their old and new contents.
    sha256: BTreeMap<String, Vec<String>>,
}

impl Outputs {
    pub(crate) fn add(&mut self, folder: &Path, name: &str, contents: impl Into<Vec<u8>>) {
        let file = Output { folder: folder.into(), name: name.into(), contents: contents.into() };
        match self.position(folder, name) {
            Ok(at) => self.files[at] = file,
            Err(at) => self.files.insert(at, file),
        }
    }

    fn position(&self, folder: &Path, name: &str) -> Result<usize, usize> {
        self.files.binary_search_by_key(&(folder, name), |file| (&file.folder, &file.name))
    }

    pub(crate) fn has(&self, folder: &Path, name: &str) -> bool {
        self.position(folder, name).is_ok()
    }

    /// Says that the names are ours in this folder, even if it is older than its receipt.
    pub(crate) fn reserve(&mut self, folder: &Path) {
        self.reserved.extend(folder.canonicalize());
    }

    /// Writes the innermost folders first, so that a page never appears before what it refers to.
    pub(crate) fn write(self) -> Result<()> {
        let mut folders = Vec::new();
        for files in self.files.chunk_by(|one, next| one.folder == next.folder) {
            let folder = &files[0].folder;
            let is_reserved = folder.canonicalize().is_ok_and(|real| self.reserved.contains(&real));
            folders.push((folder, files, Receipt::after_writing(folder, files, is_reserved)?));
        }
        for (folder, files, receipt) in folders.into_iter().rev() {
            create_folder(folder)?;
            write_whole(&folder.join(RECEIPT), |file| {
                serde_json::to_writer_pretty(&mut *file, &receipt)?;
                Ok(writeln!(file)?)
            })?;
            for Output { name, contents, .. } in files {
                write_whole(&folder.join(name), |file| Ok(file.write_all(contents)?))?;
            }
        }
        Ok(())
    }
}

/// Whether we wrote this file, and it has not changed since.
pub(crate) fn is_ours(path: &Path) -> bool {
    let Some((folder, name)) = path.parent().zip(path.file_name()) else { return false };
    let receipt = Receipt::read(folder).ok().flatten().unwrap_or_default();
    digest_of(path).is_some_and(|digest| receipt.lists(&name.to_string_lossy(), &digest))
}

impl Receipt {
    /// The receipt that `folder` will have with these files in it. Fails if one of them may not go there.
    fn after_writing(folder: &Path, files: &[Output], is_reserved: bool) -> Result<Self> {
        let stored = Self::read(folder)?;
        let takes_all = is_reserved && stored.is_none();
        let (mut receipt, mut theirs) = (stored.unwrap_or_default(), Vec::new());
        for Output { name, contents, .. } in files {
            let path = folder.join(name);
            let (old, new) = (digest_of(&path), whole::digest(&contents[..])?);
            let is_free = path.symlink_metadata().is_err();
            let may_go = |old: &String| takes_all || *old == new || receipt.lists(name, old);
            if !is_free && !old.as_ref().is_some_and(may_go) {
                theirs.push(name.as_str());
            }
            let mut digests = Vec::from_iter(old.filter(|old| *old != new));
            digests.insert(digests.partition_point(|old| *old < new), new);
            receipt.sha256.insert(name.clone(), digests);
        }
        ensure!(
            theirs.is_empty(),
            "{} has {}, which dokubench did not write or which changed since; nothing was replaced. \
             Name another folder, or move what is in the way",
            folder.display(),
            crate::text::shorten(&theirs.join(", "), 300)
        );
        Ok(Self { format: FORMAT, ..receipt })
    }

    fn read(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(RECEIPT);
        let read = || {
            let receipt: Self = serde_json::from_slice(&fs::read(&path)?)?;
            let format = receipt.format;
            ensure!(format == FORMAT, "it has format {format}; upgrade dokubench");
            Ok(receipt)
        };
        let receipt = path.exists().then(read).transpose();
        receipt.with_context(|| format!("cannot read {}", path.display()))
    }

    fn lists(&self, name: &str, digest: &str) -> bool {
        self.sha256.get(name).is_some_and(|digests| digests.iter().any(|one| one == digest))
    }
}
