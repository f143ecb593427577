//! Shards as a Slurm job array, with a job that merges them afterwards.

use crate::text::{self, shell_words};
use anyhow::{Context, Result, ensure};
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

/// Slurm's own default for `MaxArraySize`.
const USUAL_ARRAY_SIZE: usize = 1001;

/// One call of `sbatch`.
pub(crate) struct Job {
    options: Vec<String>,
    script: String,
}

pub(crate) struct Submission<'a> {
    /// Both must be absolute, and the same on every node.
    pub(crate) program: &'a str,
    pub(crate) folder: &'a str,
    pub(crate) name: &'a str,
    /// The user's, which come last and so win.
    pub(crate) options: &'a [String],
}

impl Submission<'_> {
    /// As many arrays as the cluster's limit on their size makes it take.
    pub(crate) fn arrays(&self, shards: &[u32]) -> Vec<Job> {
        let array = |shards: &[u32]| {
            let list: Vec<String> = shards.iter().map(u32::to_string).collect();
            let command = shell_words([self.program, "shard", self.folder]);
            let script = format!(
                "shards=({})\nexec {command} \"${{shards[SLURM_ARRAY_TASK_ID]}}\"",
                list.join(" ")
            );
            self.job("%A_%a", format!("--array=0-{}", shards.len() - 1), script)
        };
        shards.chunks(array_size()).map(array).collect()
    }

    /// It runs however the arrays end, so that its log names any shard that is missing.
    pub(crate) fn merge(&self, arrays: &[String]) -> Job {
        let after = if arrays.is_empty() {
            "singleton".into()
        } else {
            format!("afterany:{}", arrays.join(":"))
        };
        let command = shell_words([self.program, "merge", self.folder, "--out", self.folder]);
        self.job("merge-%j", format!("--dependency={after}"), format!("exec {command}"))
    }

    fn job(&self, log: &str, option: String, script: String) -> Job {
        // In a log's name, `%` starts a pattern, and a backslash turns all patterns off.
        let folder = if self.folder.contains('\\') {
            ".".into()
        } else {
            self.folder.replace('%', "%%") + "/logs"
        };
        let ours = [
            "--parsable".into(),
            format!("--job-name=dokubench-{}", text::shorten(self.name, 40)),
            "--requeue".into(),
            "--open-mode=append".into(),
            format!("--output={folder}/{log}.log"),
            option,
        ];
        Job {
            options: [&ours[..], self.options].concat(),
            script: format!("#!/bin/bash\n{script}\n"),
        }
    }
}

impl Job {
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
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = command.spawn().context(
            "cannot run sbatch; submit from a login node, or see the scripts with --dry-run",
        )?;
        // If it refuses its options it reads nothing, and its own message says more than a broken pipe.
        let _ = child.stdin.take().map(|mut input| input.write_all(self.script.as_bytes()));
        let output = child.wait_with_output()?;
        ensure!(
            output.status.success(),
            "sbatch refused: {}",
            text::one_line(&String::from_utf8_lossy(&output.stderr))
        );
        let answer = String::from_utf8_lossy(&output.stdout);
        let id = answer
            .lines()
            .last()
            .and_then(|line| line.split(';').next())
            .unwrap_or_default()
            .trim();
        ensure!(
            id.parse::<u64>().is_ok(),
            "sbatch gave no job id: {}",
            text::shorten(&answer, 100)
        );
        Ok(id.to_owned())
    }
}

fn array_size() -> usize {
    let output =
        Command::new("scontrol").args(["show", "config"]).output().map(|output| output.stdout);
    let config = String::from_utf8_lossy(&output.unwrap_or_default()).into_owned();
    let size = config
        .lines()
        .find_map(|line| line.strip_prefix("MaxArraySize")?.split_once('=')?.1.trim().parse().ok());
    size.unwrap_or(USUAL_ARRAY_SIZE).max(1)
}

/// A path as a word of a script.
pub(crate) fn absolute(path: &Path) -> Result<String> {
    let path = std::path::absolute(path)?;
    path.to_str().map(Into::into).with_context(|| format!("{} is not UTF-8", path.display()))
}
