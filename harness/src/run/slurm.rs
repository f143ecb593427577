//! Shards as a Slurm job array, with a job that merges them afterwards.

use crate::study::Plan;
use crate::text::{self, shell_words};
use anyhow::{Context, Result, bail};
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

/// Slurm's own default for `MaxArraySize`.
const USUAL_ARRAY_SIZE: usize = 1001;

/// One call of `sbatch`.
pub(crate) struct Sbatch {
    options: Vec<String>,
    script: String,
}

pub(crate) struct Submission<'a> {
    /// Both must be absolute, and the same on every node.
    pub(crate) program: &'a str,
    pub(crate) folder: &'a str,
    pub(crate) name: &'a str,
    /// The bytes that a task needs.
    pub(crate) memory: u64,
    /// The most tasks that may run at once.
    pub(crate) throttle: Option<u32>,
    /// The user's, which override ours, but for the array and its dependencies.
    pub(crate) options: &'a [String],
}

/// What a task needs for a study: a solver at its limit, and the harness beside it.
pub(crate) fn memory_for(plan: &Plan) -> u64 {
    const HARNESS: u64 = 512 << 20;
    /// Every task draws all instances before it keeps its share, and the merge holds them all.
    const EACH_INSTANCE: u64 = 1 << 10;
    plan.study.memory.saturating_add(HARNESS + EACH_INSTANCE * plan.instances.len() as u64)
}

/// Refuses an option that would turn the merge into an array, or run other shards than ours.
pub(crate) fn check_options(options: &[String]) -> Result<()> {
    let sets_array = |option: &&String| option.starts_with("--ar") || option.starts_with("-a");
    let Some(option) = options.iter().find(sets_array) else { return Ok(()) };
    bail!(
        "`{option}` would replace the array that runs the shards; set their number with \
         --shards, and how many run at once with --throttle"
    )
}

impl Submission<'_> {
    /// An array for these shards. `earlier` are the ids of the arrays before it.
    pub(crate) fn array(&self, shards: &[u32], earlier: &[String]) -> Sbatch {
        let list: Vec<String> = shards.iter().map(u32::to_string).collect();
        let command = shell_words([self.program, "shard", self.folder]);
        let script = format!(
            "shards=({})\nexec {command} \"${{shards[SLURM_ARRAY_TASK_ID]}}\"",
            list.join(" ")
        );
        let throttle = self.throttle.map(|most| format!("%{most}")).unwrap_or_default();
        let mut fixed = vec![format!("--array=0-{}{throttle}", shards.len() - 1)];
        // A throttle holds within one array only, so throttled arrays run one after another.
        if let Some(previous) = earlier.last().filter(|_| self.throttle.is_some()) {
            fixed.push(format!("--dependency=afterany:{previous}"));
        }
        self.job("%A_%a", &fixed, script)
    }

    /// It runs however the arrays end, so that its log names any shard that is missing. Through
    /// them it also waits for any dependency of the user's.
    pub(crate) fn merge(&self, arrays: &[String]) -> Sbatch {
        let after = if arrays.is_empty() {
            "singleton".into()
        } else {
            format!("afterany:{}", arrays.join(":"))
        };
        let command = shell_words([self.program, "merge", self.folder, "--out", self.folder]);
        self.job("merge-%j", &[format!("--dependency={after}")], format!("exec {command}"))
    }

    /// A later option replaces an earlier one, so those that must hold, `fixed`, come last.
    fn job(&self, log: &str, fixed: &[String], script: String) -> Sbatch {
        // In a log's name, `%` starts a pattern, and a backslash turns all patterns off.
        let folder = if self.folder.contains('\\') {
            ".".into()
        } else {
            self.folder.replace('%', "%%") + "/logs"
        };
        let mut options = vec![
            "--parsable".into(),
            format!("--job-name=dokubench-{}", text::shorten(self.name, 40)),
            "--requeue".into(),
            "--open-mode=append".into(),
            format!("--output={folder}/{log}.log"),
        ];
        // sbatch refuses --mem beside --mem-per-cpu or --mem-per-gpu.
        if !self.options.iter().any(|option| option.starts_with("--mem-per")) {
            options.push(format!("--mem={}M", self.memory.div_ceil(1 << 20)));
        }
        options.extend(self.options.iter().chain(fixed).cloned());
        Sbatch { options, script: format!("#!/bin/bash\n{script}\n") }
    }
}

impl Sbatch {
    /// As a shell command that would submit it.
    pub(crate) fn show(&self) -> String {
        format!(
            "sbatch {} <<'END-OF-SCRIPT'\n{}END-OF-SCRIPT",
            shell_words(&self.options),
            self.script
        )
    }

    /// Returns its job id.
    pub(crate) fn submit(&self) -> Result<String> {
        let mut command = Command::new("sbatch");
        command
            .args(&self.options)
            .env_remove("SBATCH_ARRAY_INX")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = command.spawn().context(
            "cannot run sbatch; submit from a login node, or see the scripts with --dry-run",
        )?;
        // If it refuses its options it reads nothing, and its own message says more than a broken pipe.
        let _ = child.stdin.take().map(|mut input| input.write_all(self.script.as_bytes()));
        let output = child.wait_with_output()?;
        if !output.status.success() {
            let cause = text::one_line(&String::from_utf8_lossy(&output.stderr));
            let hint = "; to ask for other memory, end the command with `-- --mem=SIZE`";
            let hint = if cause.to_lowercase().contains("memory") { hint } else { "" };
            bail!("sbatch refused: {cause}{hint}");
        }
        let answer = String::from_utf8_lossy(&output.stdout);
        let id = answer.lines().last().and_then(|line| line.split(';').next());
        let id = id.map(str::trim).filter(|id| id.parse::<u64>().is_ok());
        let id =
            id.with_context(|| format!("sbatch gave no job id: {}", text::shorten(&answer, 100)))?;
        Ok(id.to_owned())
    }
}

/// The most tasks that this cluster takes in one array.
pub(crate) fn array_size() -> usize {
    let output =
        Command::new("scontrol").args(["show", "config"]).output().map(|output| output.stdout);
    let config = String::from_utf8_lossy(&output.unwrap_or_default()).into_owned();
    let setting =
        |key: &str| config.lines().find_map(|line| line.strip_prefix(key)?.split_once('='));
    let size = setting("MaxArraySize").and_then(|(_, size)| size.trim().parse().ok());
    let most_tasks = setting("SchedulerParameters").and_then(|(_, list)| {
        list.split(',').find_map(|item| item.trim().strip_prefix("max_array_tasks=")?.parse().ok())
    });
    size.unwrap_or(USUAL_ARRAY_SIZE).min(most_tasks.unwrap_or(usize::MAX)).max(1)
}

/// A path as a word of a script.
pub(crate) fn absolute(path: &Path) -> Result<String> {
    let path = std::path::absolute(path)?;
    path.to_str().map(Into::into).with_context(|| format!("{} is not UTF-8", path.display()))
}
