//! `init`: a study to start from.

use anyhow::{Context, Result};
use std::fs::File;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

/// Write a commented study to edit.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  dokubench init && dokubench run study.toml")]
pub(super) struct Args {
    /// A file that does not exist yet
    #[arg(default_value = "study.toml")]
    file: PathBuf,
}

impl Args {
    pub(super) fn run(self) -> Result<ExitCode> {
        let written = File::create_new(&self.file)
            .and_then(|mut file| file.write_all(include_bytes!("../../studies/starter.toml")));
        written.with_context(|| format!("cannot create {}", self.file.display()))?;
        let command = crate::text::shell_words(["dokubench", "run", &self.file.to_string_lossy()]);
        super::tell(format_args!("Edit {}, and then: {command}", self.file.display()));
        Ok(ExitCode::SUCCESS)
    }
}
