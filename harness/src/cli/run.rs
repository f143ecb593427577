//! `run`: measure a study, then report on it.

use super::report::ReportArgs;
use super::study::{ConsentArgs, StudyArgs};
use super::terminal::{NotesAndBar, tell};
use super::words::{one_of, own_command};
use crate::run::{Consent, Runner};
use crate::store::{self, Destination, Job, Manifest, RunRequest, Work};
use crate::study::{Gauge, Shard};
use anyhow::{Context, Result, ensure};
use clap::Parser;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Time solvers on puzzles, verify every answer, and draw the comparison.
#[derive(clap::Args)]
#[command(after_help = "With no STUDY it runs the built-in `default`.

Examples:
  dokubench run
  dokubench run --solver dlx --solver sat --corpus hard-v1 --isomorphs 5
  dokubench run study.toml --rounds 10 --out results/ten-rounds
  dokubench run --resume --out results/ten-rounds
  dokubench run results/ten-rounds --out results/again
  dokubench run --extend results/ten-rounds --solver cp --out results/with-cp")]
pub(super) struct Args {
    /// A new or empty folder for the run [default: results/STUDY-TIMESTAMP]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// A name for this run in `history`, such as a commit [default: its folder's]
    #[arg(long, value_name = "TEXT")]
    label: Option<String>,
    /// Finish the interrupted run in --out; with no other flag, as it was first asked for
    #[arg(long, requires = "out")]
    resume: bool,
    /// Measure only this share of the puzzles, for `merge` to join
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Run this many shards at once, each on a core of its own
    #[arg(long, value_name = "N", conflicts_with = "shard", value_parser = clap::value_parser!(u32).range(1..))]
    jobs: Option<u32>,
    /// Add the solvers of --solver or of STUDY to this finished run, in a new folder
    #[arg(long, value_name = "RUN", conflicts_with_all = ["shard", "jobs"])]
    extend: Option<PathBuf>,
    /// The old solver to time again beside them [default: the one that solved most, soonest]
    #[arg(long, value_name = "LABEL", requires = "extend")]
    link: Option<String>,
    /// What to compare solvers by; time is measured either way [default: time]
    #[arg(long, value_parser = one_of::<Gauge>(), conflicts_with = "extend")]
    metric: Option<Gauge>,
    #[command(flatten)]
    report: ReportArgs,
    #[command(flatten)]
    consent: ConsentArgs,
    #[command(flatten)]
    study: StudyArgs,
}

impl Args {
    pub(super) fn run(self) -> Result<ExitCode> {
        let command = own_command();
        let is_about_resuming = |word: &&String| {
            ["--resume", "--out", "--allow-commands", "--no-report"].contains(&word.as_str())
        };
        // The three others are `dokubench`, `run` and the folder.
        let says_no_more = command.len() - command.iter().filter(is_about_resuming).count() == 3;
        let destination = match self.out.clone() {
            Some(folder) if self.resume && says_no_more => {
                return resume(&folder, self.consent, self.report);
            }
            Some(folder) if self.resume => Destination::Resumed(folder),
            out => out.map_or(Destination::Stamped, Destination::Folder),
        };
        let (consent, report) = (self.consent.given(), self.report);
        carry_out(&self.job()?, &destination, command, consent, report)
    }

    fn job(self) -> Result<Job> {
        let work = match self.extend {
            Some(run) => {
                Work::Extend { run, newcomers: self.study.newcomers()?, retimed: self.link }
            }
            None => self.study.work(self.metric)?,
        };
        Ok(Job { work, label: self.label, shard: self.shard, jobs: self.jobs })
    }
}

/// Finishes a run as it was first asked for.
fn resume(folder: &Path, flags: ConsentArgs, report: ReportArgs) -> Result<ExitCode> {
    let refusal = || {
        let advice = store::how_to_finish(folder);
        format!("{} was not started by a `run` of its own; {advice}", folder.display())
    };
    // This comes first, since a shard that was killed early has an empty folder.
    ensure!(store::whole_run_of(folder).is_none(), refusal());
    let request = match RunRequest::read(folder)? {
        Some(request) => request,
        None => match Manifest::read(folder).context("there is nothing to resume")? {
            manifest if manifest.finished.is_some() => {
                return report.or_as_in(&manifest.command).report(folder);
            }
            // Its request has been removed, so its command is tried from here.
            manifest => RunRequest::new(manifest.command, manifest.study, None)?,
        },
    };
    ensure!(store::subcommand(&request.command) == "run", refusal());
    let folder = std::path::absolute(folder)?;
    let (job, report) = (recall(&request)?, report.or_as_in(&request.command));
    let consent = match &job.work {
        _ if flags.allow_commands => Consent::All,
        Work::Study(spec) | Work::Extend { newcomers: spec, .. }
            if spec.agrees_with_its_file(&folder) =>
        {
            Consent::OwnStudy
        }
        _ => Consent::None,
    };
    carry_out(&job, &Destination::Resumed(folder), request.command, consent, report)
}

fn carry_out(
    job: &Job,
    destination: &Destination,
    command: Vec<String>,
    consent: Consent,
    report: ReportArgs,
) -> Result<ExitCode> {
    let folder = Runner::for_command(command, &NotesAndBar::default())
        .with_consent(consent)
        .carry_out(job, destination)?;
    match job.shard {
        Some(shard) if Manifest::read(&folder)?.instances == 0 => {
            tell(format_args!("Shard {shard} has no puzzles; it is in {}", folder.display()));
            Ok(ExitCode::SUCCESS)
        }
        _ => report.report(&folder),
    }
}

/// Moves to where a request was made, since its paths are relative to there, and returns its job.
pub(super) fn recall(request: &RunRequest) -> Result<Job> {
    let directory = &request.directory;
    std::env::set_current_dir(directory)
        .with_context(|| format!("cannot enter {}, where the run began", directory.display()))?;
    if let Some(mut job) = request.job.clone() {
        if let Work::Study(spec) | Work::Extend { newcomers: spec, .. } = &mut job.work {
            spec.recall_secrets();
        }
        return Ok(job);
    }
    let is_a_run = matches!(store::subcommand(&request.command), "run" | "submit");
    ensure!(is_a_run, "the run was not asked for by `run` or `submit`");
    match StoredCommand::try_parse_from(&request.command)? {
        StoredCommand::Run(args) => args.job(),
        StoredCommand::Submit(args) => args.job(),
    }
}

#[derive(Parser)]
enum StoredCommand {
    Run(Args),
    Submit(super::submit::Args),
}
