//! `completions`: for the user's shell.

use super::terminal::print;
use std::process::ExitCode;

/// Print a script that teaches a shell to complete our commands and flags.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(dokubench completions bash)")]
pub(super) struct Args {
    /// The shell that will read it
    shell: clap_complete::Shell,
}

impl Args {
    pub(super) fn run(self, mut program: clap::Command) -> anyhow::Result<ExitCode> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "dokubench", &mut script);
        print(&String::from_utf8(script)?)?;
        Ok(ExitCode::SUCCESS)
    }
}
