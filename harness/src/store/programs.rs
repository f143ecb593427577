//! `programs/`: copies of the small files that outside solvers name, so that a run can be repeated
//! from its folder alone.

use super::kept::{KeptFile, short_digest};
use super::names::PROGRAMS;
use super::parts::path_in;
use super::{Manifest, SolverRecord};
use crate::privacy::with_home;
use crate::study::{Entrant, Interface, Launch, Study};
use crate::{Observer, files};
use anyhow::{Context, Result, bail, ensure};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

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
    let [mut copied, mut private, mut unlisted] = <[BTreeSet<String>; 3]>::default();
    for (entrant, record) in study.entrants().zip(manifest.study.entrants()) {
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
        for part in record.parts.iter().filter(|_| entrant.build.is_none()) {
            let is_known = record.kept.iter().any(|file| file.is_at(part));
            if let Ok(name) = part.strip_prefix(folder.join("."))
                && name.is_relative()
                && !is_known
            {
                unlisted.insert(name.display().to_string());
            }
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
    let places: Vec<String> =
        record.kept.iter().map(|file| place_of(file, record, &copies)).collect::<Result<_>>()?;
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

/// Where a repeat finds a file of this solver's, as a word of its command.
fn place_of(file: &KeptFile, record: &SolverRecord, copies: &Path) -> Result<String> {
    let label = &record.label;
    let named = &file.named;
    let copy = copies.join(&file.copy);
    let may_be_built = record.build.is_some() && *named == file.copy;
    let shown = copy.display();
    match (file.original(), &file.private_at) {
        (Some(original), Some(_)) => Ok(original.to_string_lossy().into()),
        (None, Some(_)) if may_be_built => Ok(named.clone()),
        (None, Some(path)) => bail!(
            "`{label}` needs {named}, of which the run has only a digest; put that very file at {path}, or leave the solver out with --solver"
        ),
        (Some(original), None) if file.is_at(&copy) => Ok(original.to_string_lossy().into()),
        (None, None) if file.is_at(&copy) => Ok(file.copy.clone()),
        _ if file.is_too_large => bail!(
            "`{label}` needs {named}, which was too large to keep; put that very file at {shown}, or leave the solver out with --solver"
        ),
        _ => bail!(
            "{shown}, which `{label}` needs, is missing or has changed; restore it from a copy"
        ),
    }
}
