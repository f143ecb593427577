//! `init`: a study to start from, and a workflow that gates with it.

use super::terminal::tell;
use crate::store::git::Repository;
use crate::{files, text};
use anyhow::{Context, Result, ensure};
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const WORKFLOW: &str = ".github/workflows/gate.yml";

/// Write a commented study to edit.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dokubench init && dokubench run study.toml
  dokubench init --gate --git https://example.org/dokubench.git --rev v0.1.0")]
pub(super) struct Args {
    /// A file that does not exist yet; with --gate, a study that exists is kept
    #[arg(default_value = "study.toml")]
    file: PathBuf,
    /// Write a study for your own solver, and a GitHub Actions workflow that gates pull requests with it
    #[arg(long)]
    gate: bool,
    /// The repository that the workflow installs dokubench from [default: the one that this build is from]
    #[arg(long, value_name = "URL", requires_all = ["gate", "rev"])]
    git: Option<String>,
    /// Its commit or tag
    #[arg(long, value_name = "COMMIT", requires = "git")]
    rev: Option<String>,
}

impl Args {
    pub(super) fn run(self) -> Result<ExitCode> {
        let (name, shown) = (self.file.to_string_lossy(), self.file.display());
        if !self.gate {
            create(&self.file, include_str!("../../templates/study.toml"))?;
            let command = text::shell_words(["dokubench", "run", &name]);
            tell(format_args!("Edit {shown}, and then: {command}"));
            return Ok(ExitCode::SUCCESS);
        }
        let recorded = option_env!("BUILD_GIT").zip(option_env!("BUILD_REV"));
        let source = self.git.as_deref().zip(self.rev.as_deref()).or(recorded);
        let (path, workflow) = workflow_for(&self.file, source.unwrap_or_default())?;
        let place = path.display();
        ensure!(!path.exists(), "{place} exists, and is never overwritten; move it away first");
        if self.file.exists() {
            tell(format_args!("{shown} exists, so it is kept."));
        } else {
            create(&self.file, include_str!("../../templates/gate.toml"))?;
        }
        files::create_folder(path.parent().unwrap_or(&path))?;
        create(&path, &workflow)?;
        tell(format_args!("{}", match source {
            Some((git, rev)) => format!("The workflow installs dokubench from {git}, at {rev}."),
            None => "This build does not know where its source is. The workflow fails until you set \
                     DOKUBENCH_GIT and DOKUBENCH_REV at its top.".into(),
        }));
        let command = text::shell_words(["dokubench", "gate", &name, "--base", "HEAD"]);
        tell(format_args!(
            "Commit {place} with the study. Put your solver in {shown}, and try it: {command}"
        ));
        Ok(ExitCode::SUCCESS)
    }
}

/// The path and the text of the workflow in the repository that holds `study`.
fn workflow_for(study: &Path, (git, rev): (&str, &str)) -> Result<(PathBuf, String)> {
    let folder = std::path::absolute(study)?.with_file_name("");
    let folder =
        folder.canonicalize().with_context(|| format!("cannot enter {}", folder.display()))?;
    let repository = Repository::around(&folder).context("--gate needs a git repository")?;
    let study = folder.strip_prefix(&repository.root)?.join(study.file_name().unwrap_or_default());
    let study = study.to_string_lossy();
    let has_password =
        git.starts_with("http") && git.split('/').nth(2).is_some_and(|host| host.contains('@'));
    ensure!(
        !has_password,
        "--git has a user's name or a token, which the workflow would publish; leave it out"
    );
    let branch = repository.default_branch();
    let mut workflow = include_str!("../../templates/gate.yml").to_owned();
    for (before, usual, value) in [
        ("STUDY: ", "\"study.toml\"", Some(&*study)),
        ("DOKUBENCH_GIT: ", "\"\"", Some(git)),
        ("DOKUBENCH_REV: ", "\"\"", Some(rev)),
        ("branches: [", "main, master", branch.as_deref()),
    ] {
        let Some(value) = value else { continue };
        ensure!(
            !value.contains("${{"),
            "a workflow would take the `${{{{` in {value} for an expression; choose another name"
        );
        // A string in JSON is one in YAML too.
        let filled = format!("{before}{}", serde_json::json!(value));
        workflow = workflow.replacen(&format!("{before}{usual}"), &filled, 1);
    }
    Ok((repository.root.join(WORKFLOW), workflow))
}

fn create(path: &Path, text: &str) -> Result<()> {
    let written = File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes()));
    written.with_context(|| format!("cannot create {}", path.display()))
}
