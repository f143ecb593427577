//! A regression gate for a user's repository: two revisions are built apart from it, and raced.

mod bisect;
mod cache;
mod checkout;
mod footprint;
mod isolation;
mod trace;
mod trial;
mod twins;

pub(crate) use trace::follow;

use super::race::Contest;
use crate::measure::{Scratch, expect_valgrind};
use crate::regression::comparison::{Comparison, Rules, Verdict, why_unsolved};
use crate::run::Runner;
use crate::store::Destination;
use crate::store::git::Revision;
use crate::study::{Entrant, Gauge, Study, StudySpec};
use crate::{Observer, privacy, text};
use anyhow::{Context, Result, bail, ensure};
use checkout::{Checkout, Project};
use isolation::{expect_files, folder_of};
use std::path::{Path, PathBuf};
use std::time::Duration;

pub(crate) struct Options {
    pub(crate) base: String,
    /// Absent for the working tree.
    pub(crate) new: Option<String>,
    pub(crate) rules: Rules,
    pub(crate) budget: Duration,
    pub(crate) bisects: bool,
    pub(crate) cache: Option<PathBuf>,
    pub(crate) rebuilds: bool,
    /// Whether each side must be seen to run its own code.
    pub(crate) traces: bool,
    /// Where to keep the run. Without this, it is removed.
    pub(crate) out: Option<PathBuf>,
}

struct Gate<'a> {
    project: Project<'a>,
    /// The study as it was given. Both sides get its puzzles and its limits.
    study: Study,
    most_rounds: Option<u32>,
    options: &'a Options,
    runner: Runner<'a>,
    observer: &'a dyn Observer,
}

/// Judges the new side of a study's repository against its base. `command` is stored with the run.
pub(crate) fn judge(
    spec: &StudySpec,
    options: &Options,
    command: Vec<String>,
    observer: &dyn Observer,
) -> Result<Comparison> {
    let study = spec.resolve()?;
    let file = study.file.as_deref().context(
        "a gate needs a study file that says how to build and run your solver; `dokubench init --gate` writes one",
    )?;
    if options.rules.gauge == Gauge::Instructions {
        expect_valgrind()?;
    }
    let project = Project::new(spec, &study, file, options, observer)?;
    let runner = Runner::for_command(command, observer).without_building();
    // References are the same for both sides, so they are built where the study is.
    crate::run::build_solvers(&study.references)?;
    Gate { project, study, most_rounds: spec.overrides.rounds, options, runner, observer }
        .judge(spec.overrides.solvers.is_empty())
}

impl Gate<'_> {
    /// If it `takes_all` solvers, one that only the base has must not pass unseen.
    fn judge(&self, takes_all: bool) -> Result<Comparison> {
        let (options, repository) = (self.options, &self.project.repository);
        let base = repository.revision(&options.base).context("in --base")?;
        let new = match &options.new {
            Some(name) => repository.revision(name).context("in --new")?,
            None => repository.working_tree(true)?,
        };
        let mut notes = self.notes_on_history(&base, &new)?;
        let line = if options.bisects { self.line_of_descent(&base, &new)? } else { Vec::new() };
        let labels = self.labels(&mut notes)?;

        let base = self.check_out("base", &base, &labels)?;
        let other = (new != base.revision)
            .then(|| self.check_out("new side", &new, &labels))
            .transpose()?;
        let new = other.as_ref().unwrap_or(&base);
        if takes_all {
            expect_no_other_solver(&base, &labels)?;
            expect_no_other_solver(new, &labels)?;
        }
        for label in &labels {
            new.expect_rebuilt(&base, label)?;
            notes.extend(note_on_programs([&base, new], label)?);
        }
        let mut comparison = self.race(
            [&base, new],
            &labels,
            options.rules,
            options.budget,
            options.out.as_deref(),
        )?;
        comparison.notes.extend(notes);
        if options.bisects {
            comparison.bisection = self.bisect(&comparison, [&base, new], &line)?;
            if comparison.bisection.is_none() {
                comparison
                    .notes
                    .push("No regression was shown, so there is nothing to bisect.".into());
            }
        }
        Ok(comparison)
    }

    fn notes_on_history(&self, base: &Revision, new: &Revision) -> Result<Vec<String>> {
        let repository = &self.project.repository;
        if base == new {
            const SAME: &str = "the base and the new side are the same commit";
            repository.expect_whole(SAME)?;
            return Ok(vec![format!("Only noise can show here, since {SAME}.")]);
        }
        Ok(match repository.commits_only_in(base, new)? {
            0 => Vec::new(),
            ahead => vec![format!(
                "The base has {} that the new side lacks, which may be behind a difference too.",
                text::counted(ahead, "commit")
            )],
        })
    }

    /// The solvers that the repository can change, which is any but a backend of ours.
    fn labels(&self, notes: &mut Vec<String>) -> Result<Vec<String>> {
        let (outside, ours): (Vec<_>, Vec<_>) =
            self.study.solvers.iter().partition(|solver| folder_of(solver).is_some());
        ensure!(
            !outside.is_empty(),
            "the study has only dokubench's own backends, so both sides would be the same. \
             Add your solver to it; to race the backends, use `ab`"
        );
        for Entrant { label, .. } in ours {
            notes.push(format!("`{label}` is left out, since it is a part of dokubench."));
        }
        Ok(outside.iter().map(|solver| solver.label.clone()).collect())
    }

    fn check_out(&self, side: &str, revision: &Revision, labels: &[String]) -> Result<Checkout> {
        self.project
            .check_out(revision, labels)
            .with_context(|| format!("at the {side}, {revision}"))
    }

    fn race(
        &self,
        sides: [&Checkout; 2],
        labels: &[String],
        rules: Rules,
        budget: Duration,
        out: Option<&Path>,
    ) -> Result<Comparison> {
        let [base, new] = sides;
        sides.iter().try_for_each(|side| side.expect_undisturbed())?;
        let mut pairs = Vec::new();
        for label in labels {
            let pair = [base.solver(label)?, new.solver(label)?];
            for (side, (own, other)) in sides.iter().zip([(pair[0], pair[1]), (pair[1], pair[0])]) {
                let expected = folder_of(other).map_or(Ok(()), |folder| expect_files(own, folder));
                expected.with_context(|| format!("at {}", side.revision))?;
            }
            pairs.push(pair.map(Entrant::clone));
        }
        let revisions = Some(sides.map(|side| side.revision.clone()));
        let contest = Contest {
            study: self.study.clone(),
            pairs,
            most_rounds: self.most_rounds,
            budget,
            revisions,
            rules,
        };
        let scratch = Scratch::new()?;
        let (comparison, _) = self
            .runner
            .race(contest, &Destination::Folder(out.unwrap_or(scratch.path()).into()))?;
        if let Some((cell, how)) =
            comparison.cells.iter().find_map(|cell| Some((cell, cell.base_breakdown.as_ref()?)))
        {
            bail!(
                "at {}, `{}` solves nothing, so there is no base to judge against: it {how}",
                base.revision,
                cell.solver
            );
        }
        ensure!(
            !comparison.is_empty_handed()
                || comparison.has_failed()
                || comparison.correctness() == Verdict::Improved,
            "no instance was solved on both sides, so there is nothing to judge: {}",
            why_unsolved(comparison.cells.iter())
        );
        Ok(comparison)
    }
}

fn expect_no_other_solver(checkout: &Checkout, labels: &[String]) -> Result<()> {
    let is_other =
        |solver: &&Entrant| folder_of(solver).is_some() && !labels.contains(&solver.label);
    match checkout.solvers.iter().find(is_other) {
        Some(solver) => bail!(
            "the study has a solver `{}` at {}, and lacks it now; choose the others with --solver",
            solver.label,
            checkout.revision
        ),
        None => Ok(()),
    }
}

/// Says so if the two sides are run by other commands, or by the very same files.
fn note_on_programs([base, new]: [&Checkout; 2], label: &str) -> Result<Option<String>> {
    let [before, after] = [base.solver(label)?, new.solver(label)?].map(|solver| {
        let commands = solver.build.as_deref().into_iter().chain([isolation::command(solver)]);
        commands
            .map(|words| text::shell_words(privacy::masked_command(words)))
            .collect::<Vec<_>>()
            .join(" && ")
    });
    if before != after {
        return Ok(Some(format!("`{label}` was `{before}` and is `{after}`.")));
    }
    Ok(new.identical_files(base, label).map(|files| {
        let files = text::shorten(&files.join(", "), 200);
        format!("What `{label}` runs is byte for byte the same on both sides: `{files}`.")
    }))
}
