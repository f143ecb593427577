//! One revision of a repository, copied out and built, with its solvers ready to run.

use super::cache::{Cache, Site};
use super::footprint::Footprint;
use super::git;
use super::isolation::{
    detach, expect_files, expect_own_paths, folder_of, is_compiled, is_unbuilt,
};
use super::own_code::Side;
use super::trial::Trial;
use crate::files::digest_of;
use crate::store::git::{Repository, Revision};
use crate::store::is_source;
use crate::study::{Entrant, Study, StudySpec};
use crate::{Observer, run};
use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// A study and the repository that its solvers are in.
pub(super) struct Project<'a> {
    pub(super) repository: Repository,
    spec: &'a StudySpec,
    /// Where the study's commands run, below the repository's root.
    folder: PathBuf,
    /// The study's file below that root, if it lies there.
    file: Option<PathBuf>,
    cache: Cache,
    rebuilds: bool,
    /// Absent if the user vouches for the solvers instead.
    trial: Option<Trial>,
    observer: &'a dyn Observer,
}

pub(super) struct Checkout {
    pub(super) revision: Revision,
    /// All of its study's solvers. Only those that were asked for are built.
    pub(super) solvers: Vec<Entrant>,
    site: Site,
}

impl<'a> Project<'a> {
    /// The repository is the one that holds the study's `file`, or else the current folder.
    pub(super) fn new(
        spec: &'a StudySpec,
        study: &Study,
        file: &Path,
        options: &super::Options,
        observer: &'a dyn Observer,
    ) -> Result<Self> {
        let beside = std::path::absolute(file)?.with_file_name("").canonicalize()?;
        let (repository, folder, name) = match Repository::around(&beside) {
            Ok(repository) => (repository, beside, file.file_name()),
            Err(_) => {
                let here = std::env::current_dir()?.canonicalize()?;
                (
                    Repository::around(&here).context(
                        "a gate needs a git repository around its study or the current folder",
                    )?,
                    here,
                    None,
                )
            }
        };
        let folder = folder.strip_prefix(&repository.root)?.to_owned();
        let file = name.map(|name| folder.join(name));
        let cache = Cache::open(options.cache.as_deref())?;
        let trial = options.traces.then(|| Trial::new(study)).transpose()?;
        let rebuilds = options.rebuilds;
        Ok(Self { repository, spec, folder, file, cache, rebuilds, trial, observer })
    }

    /// Builds the solvers with these labels as they are in a revision.
    pub(super) fn check_out(&self, revision: &Revision, labels: &[String]) -> Result<Checkout> {
        let build = |copy: &Path| self.build(revision, labels, copy);
        // Without a trace, nothing would tell us that a kept build has gone stale.
        let site = if revision.has_changes || self.trial.is_none() {
            self.cache.temporary(build)?
        } else {
            let mut given = self.spec.solvers_in(&self.repository.root.join(&self.folder))?;
            given.retain(|solver| labels.contains(&solver.label));
            let recipe = format!("{:?}", (&revision.commit, &self.file, labels, given));
            self.cache.site(&recipe, self.rebuilds, build)?
        };
        if site.is_reused {
            self.observer.note(&format!("Reusing the build of {}", revision.short()));
        }
        Ok(Checkout { revision: revision.clone(), solvers: self.solvers_in(&site.folder)?, site })
    }

    fn build(&self, revision: &Revision, labels: &[String], copy: &Path) -> Result<Footprint> {
        let repository = &self.repository;
        self.observer.note(&format!("Building {}", revision.short()));
        if revision.has_changes {
            git::copy_working_tree(repository, copy, &self.cache.root)?;
        } else {
            git::export(repository, &revision.commit, copy)?;
        }
        detach(copy, &repository.root)?;
        let (all, side) = (self.solvers_in(copy)?, Side { copy, repository });
        let solvers: Vec<&Entrant> =
            labels.iter().map(|label| find(&all, label)).collect::<Result<_>>()?;
        let started = SystemTime::now();
        let mut footprint = match &self.trial {
            Some(trial) => trial.build(&solvers, side)?,
            None => run::build_solvers(solvers.iter().copied()).map(|()| Footprint::default())?,
        };
        for solver in solvers {
            expect_own_paths(solver, copy, &repository.root)?;
            expect_files(solver, &repository.root.join(&self.folder))?;
            if let Some(trial) = &self.trial {
                footprint.solvers.insert(solver.label.clone(), trial.solve(solver, side)?);
            }
        }
        if self.trial.is_some() {
            side.expect_build_used(&footprint, started)?;
        }
        Ok(footprint)
    }

    /// A revision is built as its own copy of the study says, since a change may be to that very command.
    fn solvers_in(&self, copy: &Path) -> Result<Vec<Entrant>> {
        let folder = copy.join(&self.folder);
        ensure!(folder.is_dir(), "it has no folder {}", self.folder.display());
        match self.file.as_ref().map(|file| copy.join(file)).filter(|file| file.is_file()) {
            Some(file) => StudySpec::find(&file)?.solvers_in(&folder),
            None => self.spec.solvers_in(&folder),
        }
    }
}

impl Checkout {
    pub(super) fn solver(&self, label: &str) -> Result<&Entrant> {
        find(&self.solvers, label)
    }

    /// Refuses a solver whose outside files have changed since its trial, as they do if both builds install it.
    pub(super) fn expect_undisturbed(&self) -> Result<()> {
        for (label, files) in &self.site.footprint.solvers {
            if let Some(path) = files.outside.changed() {
                bail!(
                    "at {}, `{label}` uses {}, which is the same file for both sides, and changed when the other was built. \
                     Have the build write only inside the repository, and run the solver from there",
                    self.revision,
                    path.display()
                );
            }
        }
        Ok(())
    }

    /// Refuses a solver that runs the same committed program as on the `other` side, though a source has changed.
    pub(super) fn expect_rebuilt(&self, other: &Self, label: &str) -> Result<()> {
        let folder = &self.site.folder;
        let mut programs = self.identical_files(other, label).unwrap_or_default();
        programs.retain(|name| is_compiled(&folder.join(name)));
        if programs.is_empty() || !programs.iter().all(|name| is_unbuilt(&folder.join(name))) {
            return Ok(());
        }
        for entry in walkdir::WalkDir::new(folder).into_iter().flatten() {
            let (file, name) = (entry.path(), entry.path().strip_prefix(folder)?);
            ensure!(
                !is_source(file) || digest_of(file) == digest_of(&other.site.folder.join(name)),
                "{} has changed, but both sides of `{label}` run the same committed {}; give it a `build` that makes that file",
                name.display(),
                programs[0]
            );
        }
        Ok(())
    }

    /// The files of the repository that a solver uses, if they are just the same on the `other` side.
    pub(super) fn identical_files(&self, other: &Self, label: &str) -> Option<Vec<String>> {
        let [own, others] = [self, other].map(|side| {
            let names = &side.site.footprint.solvers.get(label)?.own;
            let with_contents = |name| (name, digest_of(&side.site.folder.join(name)));
            Some(names.iter().map(with_contents).collect::<Vec<_>>())
        });
        let own = own.filter(|own| Some(own) == others.as_ref())?;
        Some(own.iter().map(|(name, _)| name.to_string_lossy().into_owned()).collect())
    }
}

fn find<'a>(solvers: &'a [Entrant], label: &str) -> Result<&'a Entrant> {
    let is_it = |solver: &&Entrant| solver.label == label && folder_of(solver).is_some();
    solvers.iter().find(is_it).with_context(|| {
        format!("its study has no solver `{label}`; choose the others with --solver")
    })
}
