//! The folders in which commits are built, which are kept so that a commit is built only once.
//!
//! Each build is a folder with a lock file beside it. A gate holds that lock alone while it builds,
//! and shares it while it races. The file is empty until the build has succeeded, and then holds
//! its footprint.

use super::footprint::Footprint;
use crate::files;
use crate::measure::Scratch;
use crate::ordering::{Sort, distinct};
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const MOST_BUILDS_KEPT: usize = 16;
/// Every folder's name has this length, since a longer path would cost a program a few more instructions.
const NAME_LENGTH: usize = 16;

pub(super) struct Cache {
    pub(super) root: PathBuf,
}

/// A folder that no other gate will change or remove for as long as this lives.
pub(super) struct Site {
    pub(super) folder: PathBuf,
    pub(super) footprint: Footprint,
    pub(super) is_reused: bool,
    _lock: Option<File>,
    _scratch: Option<Scratch>,
}

impl Cache {
    /// In `folder`, or else in the user's folder for caches.
    pub(super) fn open(folder: Option<&Path>) -> Result<Self> {
        const ADVICE: &str = "name a folder for the builds with --cache";
        let usual = || dirs::cache_dir().map(|caches| caches.join("dokubench"));
        let root = folder.map(Path::to_owned).or_else(usual).context(ADVICE)?.join("builds");
        files::create_folder(&root).context(ADVICE)?;
        Ok(Self { root: root.canonicalize()? })
    }

    /// A new folder, which `build` fills, and which is removed afterwards.
    pub(super) fn temporary(&self, build: impl FnOnce(&Path) -> Result<Footprint>) -> Result<Site> {
        let folder = tempfile::Builder::new()
            .prefix("")
            .rand_bytes(NAME_LENGTH)
            .tempdir_in(&self.root)?
            .keep();
        let scratch = Scratch::adopt(folder.clone(), None)?;
        let footprint = build(&folder)?;
        Ok(Site { folder, footprint, is_reused: false, _lock: None, _scratch: Some(scratch) })
    }

    /// The folder for this `recipe`, which `build` fills unless an earlier gate has done so with the
    /// same variables and the same outside files.
    pub(super) fn site(
        &self,
        recipe: &str,
        rebuilds: bool,
        build: impl FnOnce(&Path) -> Result<Footprint>,
    ) -> Result<Site> {
        // A build may read any variable. Their values and the recipe may be secret, so only a digest is kept.
        let variables = distinct(std::env::vars_os());
        let digest = files::digest(format!("{recipe}\n{variables:?}").as_bytes())?;
        let folder = self.root.join(&digest[..NAME_LENGTH]);
        let path = folder.with_extension("lock");
        let mut lock = File::options()
            .create(true)
            .append(true)
            .open(&path)
            .with_context(|| format!("cannot create {}", path.display()))?;

        lock.lock_shared()?;
        let kept = serde_json::from_slice::<Footprint>(&fs::read(&path)?)
            .ok()
            .filter(|footprint| !rebuilds && folder.is_dir() && footprint.is_current());
        let is_reused = kept.is_some();
        let footprint = match kept {
            Some(footprint) => footprint,
            None => {
                lock.unlock()?;
                // Whoever is racing the old build may be this very gate, so we must not wait for it.
                if lock.try_lock().is_err() {
                    return self.temporary(build);
                }
                lock.set_len(0)?;
                let _ = fs::remove_dir_all(&folder);
                files::create_folder(&folder)?;
                let unfinished = Scratch::adopt(folder.clone(), Some(lock.try_clone()?))?;
                let footprint = build(&folder)?;
                lock.write_all(&serde_json::to_vec(&footprint)?)?;
                unfinished.keep();
                lock.unlock()?;
                lock.lock_shared()?;
                footprint
            }
        };
        lock.set_modified(SystemTime::now())?;
        self.prune();
        Ok(Site { folder, footprint, is_reused, _lock: Some(lock), _scratch: None })
    }

    /// Removes the builds that have gone unused for longest. One that cannot be removed does no harm.
    fn prune(&self) {
        let entries = fs::read_dir(&self.root).into_iter().flatten().flatten();
        let mut locks: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
        locks.retain(|path| path.extension() == Some("lock".as_ref()));
        locks.order_by_key(|path| {
            std::cmp::Reverse(path.metadata().and_then(|file| file.modified()).ok())
        });
        for path in locks.iter().skip(MOST_BUILDS_KEPT) {
            if let Ok(lock) = File::open(path)
                && lock.try_lock().is_ok()
            {
                let _ = fs::remove_file(path);
                let _ = fs::remove_dir_all(path.with_extension(""));
            }
        }
    }
}
