//! What only a gate asks of git: lines of descent, and copies of a revision's files.

use crate::files;
use crate::ordering::distinct;
use crate::platform;
use crate::store::git::{Repository, Revision};
use anyhow::{Context, Result};
use std::collections::HashMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// How many commits lead up to `one` and not to `other`.
pub(super) fn commits_only_in(
    repository: &Repository,
    one: &Revision,
    other: &Revision,
) -> Result<usize> {
    let range = format!("{}..{}", other.commit, one.commit);
    Ok(repository.text(&["rev-list", "--count", &range, "--"])?.parse()?)
}

/// The ids of one line of descent from `base`, which is left out, to `new`. At a merge it takes the
/// first parent that descends from `base`. It is empty if `new` does not descend from `base`.
pub(super) fn descent(
    repository: &Repository,
    base: &Revision,
    new: &Revision,
) -> Result<Vec<String>> {
    let range = format!("{}..{}", base.commit, new.commit);
    let listing = repository.text(&["rev-list", "--parents", "--ancestry-path", &range, "--"])?;
    let parents: HashMap<&str, &str> =
        listing.lines().filter_map(|line| line.split_once(' ')).collect();
    let (mut line, mut commit) = (Vec::new(), &*new.commit);
    while let Some(own) = parents.get(commit) {
        line.push(commit.to_owned());
        let descends = |parent: &&str| *parent == base.commit || parents.contains_key(parent);
        commit = own.split(' ').find(descends).unwrap_or_default();
    }
    line.reverse();
    Ok(line)
}

pub(super) fn is_merge(repository: &Repository, revision: &Revision) -> bool {
    repository.text(&["rev-parse", "--verify", &format!("{}^2", revision.commit)]).is_ok()
}

/// Writes the files of a commit into `folder`, with those of any submodule that has been cloned.
pub(super) fn export(repository: &Repository, commit: &str, folder: &Path) -> Result<()> {
    // With an index of our own, git checks files out and leaves the user's index alone.
    let index = folder.join(".dokubench-index");
    repository.output(&["read-tree", commit], &[("GIT_INDEX_FILE", index.as_os_str())])?;
    // Git looks for `.gitattributes` in the working tree first, so it is given an empty one.
    let variables = [("GIT_INDEX_FILE", index.as_os_str()), ("GIT_WORK_TREE", folder.as_os_str())];
    repository.output(&["checkout-index", "--all"], &variables)?;
    fs::remove_file(index)?;
    for (submodule, commit, path) in repository.submodules(commit)? {
        let exported = submodule
            .revision(&commit)
            .and_then(|_| export(&submodule, &commit, &folder.join(&path)));
        exported.with_context(|| format!("in the submodule {path}"))?;
    }
    Ok(())
}

/// Whether the repository holds a file with just these contents, in any commit.
pub(super) fn has_contents_of(repository: &Repository, file: &Path) -> bool {
    let id = repository.text(&["hash-object", "--no-filters", "--", &file.to_string_lossy()]);
    // A partial clone would otherwise ask its server.
    let variables = [("GIT_NO_LAZY_FETCH", "1".as_ref())];
    id.and_then(|id| repository.output(&["cat-file", "-e", &id], &variables)).is_ok()
}

/// Copies every file that git does not ignore into `folder`, but none from below `except`.
pub(super) fn copy_working_tree(
    repository: &Repository,
    folder: &Path,
    except: &Path,
) -> Result<()> {
    let mut all = distinct(unignored_files(repository)?);
    all.retain(|(_, file)| !file.starts_with(except));
    // `make` goes by times. The copies keep their order, so that a stale program stays stale, and
    // are as new as those of a commit, so that nothing built for the other side looks up to date.
    for (_, from) in all {
        let to = folder.join(from.strip_prefix(&repository.root)?);
        if from.is_symlink() {
            files::create_folder(to.parent().unwrap_or(folder))?;
            platform::symlink(from.read_link()?, to)?;
        } else {
            files::copy(&from, &to)?;
            File::open(to)?.set_modified(SystemTime::now())?;
        }
    }
    Ok(())
}

/// The files and links that git does not ignore, with those of submodules, and when each was last changed.
fn unignored_files(repository: &Repository) -> Result<Vec<(SystemTime, PathBuf)>> {
    let listing = repository
        .output(&["ls-files", "-z", "--cached", "--others", "--exclude-standard"], &[])?;
    let mut all = Vec::new();
    for name in listing.split(|&byte| byte == 0).filter(|name| !name.is_empty()) {
        let name = &platform::path_of(name);
        let file = repository.root.join(name);
        // A tracked file may have been deleted.
        let Ok(metadata) = file.symlink_metadata() else { continue };
        if metadata.is_symlink() || metadata.is_file() {
            all.push((metadata.modified()?, file));
        } else if let Some(nested) = repository.nested(name) {
            all.extend(unignored_files(&nested)?);
        }
    }
    Ok(all)
}
