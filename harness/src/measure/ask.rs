//! Short questions to other programs, such as their version.

use super::launch::outside_command;
use super::process::Process;
use crate::study::Entrant;
use crate::text;
use anyhow::{Context, Result, ensure};
use std::process::Command;
use std::time::Duration;

const LONGEST_WAIT: Duration = Duration::from_secs(20);
const MOST_BYTES: usize = 1 << 16;

/// The first line with any text that a program prints. Java and others print their version to
/// standard error, so that counts too.
pub(crate) fn ask(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let mut process =
        Process::spawn(command, false).with_context(|| format!("cannot run {program}"))?;
    process.close_input();
    let mut output = Vec::new();
    let has_line =
        |output: &[u8]| output.trim_ascii_start().contains(&b'\n') || output.len() > MOST_BYTES;
    while !has_line(&output) && process.listen(&mut output, Duration::from_millis(10)) {
        ensure!(process.age() < LONGEST_WAIT, "{program} printed no line within {LONGEST_WAIT:?}");
    }
    if output.trim_ascii().is_empty() {
        output = process.last_words().map_err(|how| anyhow::anyhow!("it {how}"))?;
    }
    Ok(String::from_utf8_lossy(output.trim_ascii()).lines().next().unwrap_or_default().into())
}

/// What a solver's `version` command prints, if it has one.
pub(crate) fn version_of(entrant: &Entrant) -> Result<Option<String>> {
    let Some(words) = &entrant.version else { return Ok(None) };
    let line = ask(&mut outside_command(entrant, words)?)
        .with_context(|| format!("the `version` command of `{}` failed", entrant.label))?;
    ensure!(!line.is_empty(), "the `version` command of `{}` printed nothing", entrant.label);
    Ok(Some(text::shorten(&entrant.masked(&line), 200)))
}
