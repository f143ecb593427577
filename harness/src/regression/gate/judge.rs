//! The steps of a gate, from two names of revisions to a verdict.

use super::checkout::{Checkout, Project};
use super::isolation::{self, folder_of};
use super::sides::Gate;
use super::{Options, bisect, git};
use crate::measure::expect_valgrind;
use crate::regression::comparison::Comparison;
use crate::run::Runner;
use crate::store::git::Revision;
use crate::study::{Entrant, Gauge, StudySpec};
use crate::{Observer, privacy, text};
use anyhow::{Context, Result, bail, ensure};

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
        let line =
            if options.bisects { bisect::line(repository, &base, &new)? } else { Vec::new() };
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
        let (sides, out) = ([&base, new], options.out.as_deref());
        let mut comparison = self.race(sides, &labels, options.rules, options.budget, out)?;
        if options.bisects {
            comparison.bisection = bisect::bisect(self, &comparison, sides, &line)?;
            if comparison.bisection.is_none() {
                notes.push("No regression was shown, so there is nothing to bisect.".into());
            }
        }
        comparison.notes.extend(notes);
        Ok(comparison)
    }

    fn notes_on_history(&self, base: &Revision, new: &Revision) -> Result<Vec<String>> {
        let repository = &self.project.repository;
        if base == new {
            const SAME: &str = "the base and the new side are the same commit";
            repository.expect_whole(SAME)?;
            return Ok(vec![format!("Only noise can show here, since {SAME}.")]);
        }
        Ok(match git::commits_only_in(repository, base, new)? {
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
