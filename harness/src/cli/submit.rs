//! `submit`: a study on a Slurm cluster.

use super::study::{ConsentArgs, StudyArgs};
use super::terminal::{Notes, print, tell};
use super::words::own_command;
use crate::run::Runner;
use crate::run::slurm::{self, Sbatch, Submission};
use crate::store::{self, Destination, Job};
use crate::study::MOST_SHARDS;
use crate::text;
use anyhow::Result;
use std::path::PathBuf;
use std::process::ExitCode;

/// Run a study as a Slurm job array, then merge and report. Submitting again runs what is missing.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dokubench submit study.toml --shards 50 --out results/big --partition short --time 2:00:00
  dokubench submit study.toml --shards 50 --out results/big --dry-run -- --exclusive")]
pub(super) struct Args {
    /// How many array tasks to split the puzzles among
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MOST_SHARDS)))]
    shards: u32,
    /// A folder for the run, which every node can reach
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// A name for this run in `history` [default: its folder's]
    #[arg(long, value_name = "TEXT")]
    label: Option<String>,
    /// For sbatch
    #[arg(long, value_name = "NAME")]
    partition: Option<String>,
    /// For sbatch
    #[arg(long, value_name = "NAME")]
    account: Option<String>,
    /// For sbatch: the time limit of each task, such as 2:00:00
    #[arg(long, value_name = "TIME")]
    time: Option<String>,
    /// The most tasks to run at once
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    throttle: Option<u32>,
    /// Print the scripts instead, and create nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    consent: ConsentArgs,
    #[command(flatten)]
    study: StudyArgs,
    /// Any other options for sbatch
    #[arg(last = true, value_name = "SBATCH_OPTION", help_heading = None)]
    options: Vec<String>,
}

impl Args {
    pub(super) fn job(&self) -> Result<Job> {
        Ok(Job { work: self.study.work(None)?, label: self.label.clone(), shard: None, jobs: None })
    }

    pub(super) fn run(self) -> Result<ExitCode> {
        slurm::check_options(&self.options)?;
        let prepared = Runner::for_command(own_command(), &Notes)
            .with_consent(self.consent.given())
            .prepare(&self.job()?)?;
        let (plan, logs) = (&prepared.plan, self.out.join("logs"));
        if !self.dry_run {
            let claim =
                prepared.claim_for_shards(&Destination::Resumed(self.out.clone()), self.shards)?;
            if claim.manifest()?.is_some() {
                tell(format_args!("The run in {} is finished.", self.out.display()));
                return Ok(ExitCode::SUCCESS);
            }
            std::fs::create_dir_all(&logs)?;
        }
        let named =
            [("partition", &self.partition), ("account", &self.account), ("time", &self.time)];
        let named = named
            .into_iter()
            .filter_map(|(name, value)| Some(format!("--{name}={}", value.as_ref()?)));
        let submission = Submission {
            program: &slurm::absolute(&std::env::current_exe()?)?,
            folder: &slurm::absolute(&self.out)?,
            name: &plan.study.name,
            memory: slurm::memory_for(plan),
            throttle: self.throttle,
            options: &named.chain(self.options.iter().cloned()).collect::<Vec<_>>(),
        };
        // Each id is printed at once, so that a later refusal leaves no job that the user cannot cancel.
        let submit = |job: &Sbatch| {
            let id = if self.dry_run { "ARRAY_JOB_ID".to_owned() } else { job.submit()? };
            print(&if self.dry_run { job.show() + "\n\n" } else { format!("{id}\n") })?;
            anyhow::Ok(id)
        };
        let missing = store::unfinished_shards(&self.out, self.shards);
        let mut arrays = Vec::new();
        for shards in missing.chunks(slurm::array_size()) {
            arrays.push(submit(&submission.array(shards, &arrays))?);
        }
        submit(&submission.merge(&arrays))?;
        if !self.dry_run {
            let shards = text::counted(missing.len(), "shard");
            let logs = logs.display();
            tell(format_args!("Submitted {shards} and a merge. The logs are in {logs}"));
        }
        Ok(ExitCode::SUCCESS)
    }
}
