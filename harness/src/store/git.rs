//! Reading a user's repository through the `git` program. Nothing here changes its files, index or branches.

use crate::{files, text};
use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeSet, HashMap};
use std::ffi::OsStr;
use std::fs::{self, File};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::SystemTime;

const DEEPEN: &str = "this is a shallow clone, which lacks older commits; get them with `git fetch --unshallow`, \
    or set `fetch-depth` in a workflow";

/// A state of a repository. A run stores it as it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Revision {
    pub(crate) commit: String,
    /// The first line of the commit's message.
    pub(crate) subject: String,
    /// When it was committed, in seconds since 1970.
    pub(crate) time: u64,
    /// How many commits lead up to it. A rebase gives many commits one time, and this orders those.
    pub(crate) depth: u64,
    /// Whether it is a working tree that differs from that commit.
    pub(crate) has_changes: bool,
}

impl Revision {
    /// The start of its commit's id, with a `+` if it has changes.
    pub(crate) fn short(&self) -> String {
        self.commit.chars().take(10).chain(self.has_changes.then_some('+')).collect()
    }
}

impl std::fmt::Display for Revision {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let subject = text::shorten(&self.subject.replace('`', "'"), 72);
        let changes =
            if self.has_changes { "the working tree, with its changes since " } else { "" };
        write!(f, "{changes}{}", self.short().trim_end_matches('+'))?;
        if subject.is_empty() { Ok(()) } else { write!(f, " (`{subject}`)") }
    }
}

pub(crate) struct Repository {
    pub(crate) root: PathBuf,
}

impl Repository {
    /// The repository whose working tree holds `folder`.
    pub(crate) fn around(folder: &Path) -> Result<Self> {
        let root =
            Self { root: folder.join(".") }.output(&["rev-parse", "--show-toplevel"], &[])?;
        let root = OsStr::from_bytes(root.strip_suffix(b"\n").unwrap_or(&root));
        Ok(Self { root: Path::new(root).canonicalize()? })
    }

    /// The commit that a branch, a tag or an expression such as `HEAD~2` names.
    pub(crate) fn revision(&self, name: &str) -> Result<Revision> {
        let expression = format!("{name}^{{commit}}");
        let Ok(commit) = self.text(&["rev-parse", "--verify", "--end-of-options", &expression])
        else {
            let advice = if self.is_shallow()? {
                DEEPEN.into()
            } else {
                let known =
                    self.text(&["for-each-ref", "--count=200", "--format=%(refname:short)"])?;
                text::suggest(name, known.lines())
            };
            bail!("`{name}` is no commit of {}; {advice}", self.root.display());
        };
        let facts =
            self.text(&["log", "-1", "--no-show-signature", "--format=%ct %s", &commit, "--"])?;
        let (time, subject) = facts.split_once(' ').unwrap_or((&facts, ""));
        let depth = self.text(&["rev-list", "--count", &commit, "--"])?.parse()?;
        let (time, subject) = (time.parse()?, text::one_line(subject));
        Ok(Revision { commit, subject, time, depth, has_changes: false })
    }

    /// The working tree as it is. A file that git neither tracks nor ignores is a change only if `counts_untracked`.
    pub(crate) fn working_tree(&self, counts_untracked: bool) -> Result<Revision> {
        let untracked =
            if counts_untracked { "--untracked-files=normal" } else { "--untracked-files=no" };
        // `status` does not look at a file that is marked skip-worktree (S) or assume-unchanged (h).
        let is_unwatched = |entry: &str| {
            entry.starts_with(['S', 's', 'h']) && self.root.join(&entry[2..]).exists()
        };
        // A setting may hide a submodule's changes from its parent, so each is asked itself.
        let has_changed = |submodule: Self| {
            submodule.working_tree(counts_untracked).map_or(true, |tree| tree.has_changes)
        };
        let status = ["status", "--porcelain", "--ignore-submodules=none", untracked];
        let has_changes = !self.text(&status)?.is_empty()
            || self.text(&["ls-files", "-v", "-z"])?.split('\0').any(is_unwatched)
            || self.submodules("HEAD")?.into_iter().any(|(submodule, ..)| has_changed(submodule));
        Ok(Revision { has_changes, ..self.revision("HEAD")? })
    }

    /// The branch that pull requests go into, if this is a clone that has been told.
    pub(crate) fn default_branch(&self) -> Option<String> {
        let name = self.text(&["symbolic-ref", "refs/remotes/origin/HEAD"]).ok()?;
        name.strip_prefix("refs/remotes/origin/").map(Into::into)
    }

    /// Fails with `trouble` if the clone is shallow, and says what to do about that.
    pub(crate) fn expect_whole(&self, trouble: &str) -> Result<()> {
        ensure!(!self.is_shallow()?, "{trouble}, and {DEEPEN}");
        Ok(())
    }

    fn is_shallow(&self) -> Result<bool> {
        Ok(self.text(&["rev-parse", "--is-shallow-repository"])? == "true")
    }

    /// How many commits lead up to `one` and not to `other`.
    pub(crate) fn commits_only_in(&self, one: &Revision, other: &Revision) -> Result<usize> {
        let range = format!("{}..{}", other.commit, one.commit);
        Ok(self.text(&["rev-list", "--count", &range, "--"])?.parse()?)
    }

    /// The ids of one line of descent from `base`, which is left out, to `new`. At a merge it takes the
    /// first parent that descends from `base`. It is empty if `new` does not descend from `base`.
    pub(crate) fn descent(&self, base: &Revision, new: &Revision) -> Result<Vec<String>> {
        let range = format!("{}..{}", base.commit, new.commit);
        let listing = self.text(&["rev-list", "--parents", "--ancestry-path", &range, "--"])?;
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

    pub(crate) fn is_merge(&self, revision: &Revision) -> bool {
        self.text(&["rev-parse", "--verify", &format!("{}^2", revision.commit)]).is_ok()
    }

    /// Writes the files of a commit into `folder`, with those of any submodule that has been cloned.
    pub(crate) fn export(&self, commit: &str, folder: &Path) -> Result<()> {
        // With an index of our own, git checks files out and leaves the user's index alone.
        let index = folder.join(".dokubench-index");
        self.output(&["read-tree", commit], &[("GIT_INDEX_FILE", index.as_os_str())])?;
        // Git looks for `.gitattributes` in the working tree first, so it is given an empty one.
        let variables =
            [("GIT_INDEX_FILE", index.as_os_str()), ("GIT_WORK_TREE", folder.as_os_str())];
        self.output(&["checkout-index", "--all"], &variables)?;
        fs::remove_file(index)?;
        for (submodule, commit, path) in self.submodules(commit)? {
            let exported = submodule
                .revision(&commit)
                .and_then(|_| submodule.export(&commit, &folder.join(&path)));
            exported.with_context(|| format!("in the submodule {path}"))?;
        }
        Ok(())
    }

    /// Each submodule of a commit that has been cloned, with its own commit and its path.
    fn submodules(&self, commit: &str) -> Result<Vec<(Self, String, String)>> {
        let submodule = |entry: &str| {
            let (commit, path) = entry.strip_prefix("160000 commit ")?.split_once('\t')?;
            Some((self.nested(Path::new(path))?, commit.to_owned(), path.to_owned()))
        };
        Ok(self.text(&["ls-tree", "-r", "-z", commit])?.split('\0').filter_map(submodule).collect())
    }

    /// Whether the repository holds a file with just these contents, in any commit.
    pub(crate) fn has_contents_of(&self, file: &Path) -> bool {
        let id = self.text(&["hash-object", "--no-filters", "--", &file.to_string_lossy()]);
        // A partial clone would otherwise ask its server.
        let variables = [("GIT_NO_LAZY_FETCH", "1".as_ref())];
        id.and_then(|id| self.output(&["cat-file", "-e", &id], &variables)).is_ok()
    }

    /// Copies every file that git does not ignore into `folder`, but none from below `except`.
    pub(crate) fn copy_working_tree(&self, folder: &Path, except: &Path) -> Result<()> {
        let mut all = self.unignored_files()?;
        all.retain(|(_, file)| !file.starts_with(except));
        // `make` goes by times. The copies keep their order, so that a stale program stays stale, and
        // are as new as those of a commit, so that nothing built for the other side looks up to date.
        for (_, from) in all {
            let to = folder.join(from.strip_prefix(&self.root)?);
            if from.is_symlink() {
                files::create_folder(to.parent().unwrap_or(folder))?;
                std::os::unix::fs::symlink(from.read_link()?, to)?;
            } else {
                files::copy(&from, &to)?;
                File::open(to)?.set_modified(SystemTime::now())?;
            }
        }
        Ok(())
    }

    /// The files and links that git does not ignore, with those of submodules, from the oldest.
    fn unignored_files(&self) -> Result<BTreeSet<(SystemTime, PathBuf)>> {
        let listing =
            self.output(&["ls-files", "-z", "--cached", "--others", "--exclude-standard"], &[])?;
        let mut all = BTreeSet::new();
        for name in listing.split(|&byte| byte == 0).filter(|name| !name.is_empty()) {
            let name = Path::new(OsStr::from_bytes(name));
            let file = self.root.join(name);
            // A tracked file may have been deleted.
            let Ok(metadata) = file.symlink_metadata() else { continue };
            if metadata.is_symlink() || metadata.is_file() {
                all.insert((metadata.modified()?, file));
            } else if let Some(nested) = self.nested(name) {
                all.extend(nested.unignored_files()?);
            }
        }
        Ok(all)
    }

    fn nested(&self, path: &Path) -> Option<Self> {
        Some(Self { root: self.root.join(path) }).filter(|nested| nested.root.join(".git").exists())
    }

    fn text(&self, arguments: &[&str]) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.output(arguments, &[])?).trim_end().to_owned())
    }

    fn output(&self, arguments: &[&str], variables: &[(&str, &OsStr)]) -> Result<Vec<u8>> {
        let mut git = Command::new("git");
        // Each of these would otherwise let a command that only reads write under `.git`.
        git.arg("--no-optional-locks");
        git.args(["-c", "core.fsmonitor=false", "-c", "core.splitIndex=false"]);
        git.args(["-c", "core.hooksPath=/dev/null", "-c", "core.sparseCheckout=false"]);
        // Git sets these for a hook, and they would point a submodule's commands at its parent.
        git.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_INDEX_FILE");
        git.envs(variables.iter().copied());
        git.args(arguments).current_dir(&self.root).stdin(Stdio::null());
        let output = git.output().context("cannot run git")?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "git says: {}", text::one_line(&complaint));
        Ok(output.stdout)
    }
}

/// Whether git ignores this file. If it lies in a repository that git cannot read, it may.
pub(crate) fn is_ignored(file: &Path) -> bool {
    let name = format!(":(literal){}", file.file_name().unwrap_or_default().display());
    let listing = ["ls-files", "--others", "--ignored", "--exclude-standard", "--", &name];
    match (Repository { root: file.with_file_name("") }).output(&listing, &[]) {
        Ok(listed) => !listed.is_empty(),
        Err(_) => file.ancestors().any(|folder| folder.join(".git").exists()),
    }
}
