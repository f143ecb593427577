//! `programs/`: copies of the small files that outside solvers name, so that a run can be repeated
//! from its folder alone. A run may be published, so of a file that may be private it has only a digest.

use super::{Manifest, RunFolder, SolverRecord, parts};
use crate::privacy::{self, with_home};
use crate::store::git;
use crate::study::{Entrant, Interface, Launch, Study};
use crate::{Observer, files};
use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::os::unix::fs::PermissionsExt;
use std::path::{Component, Path, PathBuf};

pub(super) const PROGRAMS: &str = "programs";
/// A larger file is a compiled program or data, which does not belong with a run.
const MOST_BYTES: u64 = 1 << 20;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct KeptFile {
    /// Its path as the study wrote it.
    pub(super) named: String,
    /// Its path below the solver's folder in `programs/`.
    copy: String,
    sha256: String,
    /// Whether it was left out for its size, so that whoever repeats the run has to bring it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_too_large: bool,
    /// If it was left out because it may be private, its path from where the run was asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    private_at: Option<String>,
}

impl KeptFile {
    fn is_copied(&self) -> bool {
        !self.is_too_large && self.private_at.is_none()
    }

    fn is_at(&self, path: &Path) -> bool {
        files::digest_of(path).is_some_and(|digest| digest == self.sha256)
    }

    /// Where a repeat should read it in place of its copy, if anywhere.
    fn original(&self) -> Option<PathBuf> {
        let named = PathBuf::from(with_home(&self.named));
        match &self.private_at {
            Some(path) => {
                let found =
                    [with_home(path).into(), named].into_iter().find(|path| self.is_at(path));
                std::path::absolute(found?).ok()
            }
            // A script that is still where it was may need other files that lie there.
            None => Some(named).filter(|path| path.is_absolute() && self.is_at(path)),
        }
    }
}

/// The files that a solver needs: those in its `files`, those that its commands name, and the modules that it imports.
pub(super) fn survey(entrant: &Entrant) -> Result<Vec<KeptFile>> {
    let Launch::External { folder, .. } = &entrant.launch else { return Ok(Vec::new()) };
    // A bare first word is a program on PATH, whatever the folder holds.
    let wrapper = Some(&entrant.wrapper).filter(|words| !words.is_empty());
    // The word for a secret is left out, since it names no file once it is masked.
    let commands: Vec<_> =
        entrant.commands().chain(wrapper).map(|words| privacy::masked_command(words)).collect();
    let words =
        commands.iter().flat_map(|words| words.iter().skip(usize::from(!words[0].contains('/'))));
    let listed = privacy::masked_command(&entrant.files);
    let mut kept: Vec<KeptFile> = Vec::new();
    let imported = parts::imported(entrant, folder);
    let named = listed.iter().map(String::as_str).chain(words.map(|word| path_in(word)));
    for named in named.chain(imported.iter().map(String::as_str)) {
        let name = PathBuf::from(with_home(named));
        let path = folder.join(&name);
        if !path.is_file() || kept.iter().any(|file| file.named == named) {
            continue;
        }
        let unreadable = || format!("cannot read {}", path.display());
        let is_too_large = path.metadata().with_context(unreadable)?.len() > MOST_BYTES;
        // Anything but a small text is an installed program if its path is absolute, and is made again if there is a build.
        if (name.is_absolute() || entrant.build.is_some())
            && (is_too_large || fs::read_to_string(&path).is_err())
        {
            continue;
        }
        let is_below =
            name.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        let copy = if is_below {
            named.into()
        } else {
            // Files from one folder stay side by side, so that one can still import another.
            let parent =
                short_digest(name.parent().unwrap_or(&name).as_os_str().as_encoded_bytes());
            format!("elsewhere/{parent}/{}", name.file_name().unwrap_or_default().display())
        };
        let sha256 = File::open(&path).and_then(files::digest).with_context(unreadable)?;
        let real = path.canonicalize().with_context(unreadable)?;
        let is_listed =
            |file: &String| folder.join(file).canonicalize().is_ok_and(|file| file == real);
        let is_private =
            !entrant.files.iter().any(is_listed) && may_be_private(&name, &real, folder);
        let private_at = is_private.then(|| privacy::masked(&path.to_string_lossy()));
        kept.push(KeptFile { named: named.into(), copy, sha256, is_too_large, private_at });
    }
    Ok(kept)
}

/// Whether anything suggests that a file is not meant for other people. `real` has its links followed.
fn may_be_private(name: &Path, real: &Path, folder: &Path) -> bool {
    let folder = folder.join(".").canonicalize().unwrap_or_default();
    let is_hidden = |path: &Path| {
        path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    };
    let is_owners_alone =
        |path: &Path| path.metadata().is_ok_and(|data| data.permissions().mode() & 0o044 == 0);
    let is_named_as_a_secret =
        privacy::is_secret_name(&real.file_stem().unwrap_or_default().to_string_lossy())
            || real
                .extension()
                .is_some_and(|end| ["env", "key", "lic", "pem"].iter().any(|known| end == *known));
    let is_telling = |bytes: Vec<u8>| {
        str::from_utf8(&bytes).is_ok_and(privacy::has_secret)
            || privacy::names_home(&String::from_utf8_lossy(&bytes))
    };
    let holds_a_secret = || {
        real.metadata().is_ok_and(|data| data.len() <= MOST_BYTES)
            && fs::read(real).is_ok_and(is_telling)
    };
    // Git often ignores run folders, but what one of them has kept is public already.
    let is_kept = folder
        .ancestors()
        .nth(2)
        .is_some_and(|run| folder.starts_with(run.join(PROGRAMS)) && RunFolder::is_at(run));
    !real.starts_with(&folder)
        || is_hidden(name)
        || is_named_as_a_secret
        || holds_a_secret()
        || real
            .ancestors()
            .take_while(|path| *path != folder)
            .any(|path| is_hidden(path) || is_owners_alone(path))
        || (!is_kept && git::is_ignored(real))
}

/// The part of a word that may be a path: all of it, or what follows `--flag=`.
pub(super) fn path_in(word: &str) -> &str {
    word.split_once('=').filter(|_| word.starts_with('-')).map_or(word, |(_, path)| path)
}

fn short_digest(bytes: &[u8]) -> String {
    hex::encode(&Sha256::digest(bytes)[..4])
}

/// It is named after its contents, so that the solvers of a sweep share one.
fn folder_of(record: &SolverRecord, run: &Path) -> PathBuf {
    let listing: String = record.kept.iter().flat_map(|file| [&*file.copy, &file.sha256]).collect();
    run.join(PROGRAMS).join(short_digest(listing.as_bytes()))
}

/// Copies the files of a study's solvers and references into its run's folder, and says which.
pub(crate) fn keep_programs(
    study: &Study,
    manifest: &Manifest,
    run: &Path,
    observer: &dyn Observer,
) -> Result<()> {
    let records = manifest.study.solvers.iter().chain(&manifest.study.references);
    let [mut copied, mut private, mut unlisted] = <[BTreeSet<String>; 3]>::default();
    for (entrant, record) in study.entrants().zip(records) {
        let Launch::External { folder, .. } = &entrant.launch else { continue };
        for file in &record.kept {
            if file.is_copied() {
                let copy = folder_of(record, run).join(&file.copy);
                files::copy(&folder.join(with_home(&file.named)), &copy)?;
                copied.insert(file.named.clone());
            } else if file.private_at.is_some() {
                private.insert(file.named.clone());
            }
        }
        for part in parts::of(entrant).iter().filter(|_| entrant.build.is_none()) {
            let is_known = record.kept.iter().any(|file| file.is_at(part));
            let name = part
                .strip_prefix(folder.join("."))
                .ok()
                .filter(|name| name.is_relative() && !is_known);
            unlisted.extend(name.map(|name| name.display().to_string()));
        }
    }
    for (names, what) in [
        (copied, "The run keeps a copy of"),
        (unlisted, "To repeat the run from its folder alone, `files` may need to list"),
        (
            private,
            "In case they are private, and since `files` does not list them, the run keeps only a digest of",
        ),
    ] {
        if !names.is_empty() {
            observer.note(&format!("{what}: {}", Vec::from_iter(names).join(", ")));
        }
    }
    Ok(())
}

/// A stored solver, set to run from its copies in the folder `run`. With no copies, it runs in the
/// current folder.
pub(crate) fn kept_entrant(record: &SolverRecord, run: &Path) -> Result<Entrant> {
    let label = &record.label;
    let copies = folder_of(record, run);
    let has_copies = record.kept.iter().any(|file| file.private_at.is_none());
    let folder = if has_copies { copies.clone() } else { PathBuf::new() };
    let mut places = Vec::new();
    for file in &record.kept {
        let (named, copy) = (&file.named, copies.join(&file.copy));
        let may_be_built = record.build.is_some() && *named == file.copy;
        match (file.original(), &file.private_at) {
            (Some(original), Some(_)) => places.push(original.to_string_lossy().into_owned()),
            (None, Some(_)) if may_be_built => places.push(named.clone()),
            (None, Some(path)) => bail!(
                "`{label}` needs {named}, of which the run has only a digest; put that very file at {path}, or leave the solver out with --solver"
            ),
            (original, None) if file.is_at(&copy) => {
                places.push(
                    original
                        .map_or_else(|| file.copy.clone(), |path| path.to_string_lossy().into()),
                );
            }
            _ if file.is_too_large => bail!(
                "`{label}` needs {named}, which was too large to keep; put that very file at {}, or leave the solver out with --solver",
                copy.display()
            ),
            _ => bail!(
                "{}, which `{label}` needs, is missing or has changed; restore it from a copy",
                copy.display()
            ),
        }
    }
    let moved = |word: &String| {
        let path = path_in(word);
        match record.kept.iter().position(|file| file.named == path) {
            Some(index) => format!("{}{}", &word[..word.len() - path.len()], places[index]),
            None => with_home(word),
        }
    };
    let all_moved = |words: &Vec<String>| words.iter().map(moved).collect::<Vec<_>>();
    let external = |command: &Vec<String>, interface| {
        ensure!(!command.is_empty(), "the stored command of `{label}` is empty");
        Ok(Launch::External { command: all_moved(command), folder: folder.clone(), interface })
    };
    let launch = match (&record.spec, &record.worker, &record.process) {
        (Some(spec), ..) => Launch::BuiltIn(
            spec.parse().with_context(|| format!("this dokubench cannot run `{label}`"))?,
        ),
        (_, Some(command), _) => {
            external(command, record.function.clone().map_or(Interface::Worker, Interface::Python))?
        }
        (.., Some(process)) => external(&process.command, process.interface.clone())?,
        _ => bail!("the run does not say how to start `{label}`"),
    };
    Ok(Entrant {
        takes_seed: record.takes_seed,
        build: record.build.as_ref().map(all_moved).filter(|words| !words.is_empty()),
        wrapper: all_moved(&record.wrapper),
        files: all_moved(&record.files),
        version: record.version_command.as_ref().map(all_moved).filter(|words| !words.is_empty()),
        ..Entrant::new(label.clone(), launch)
    })
}
