//! Commands that are run to their end, such as a solver's `build`.

use super::OwnFailure;
use super::launch::{in_folder, outside_words};
use super::process::Process;
use super::tree::Tree;
use super::watch::Watch;
use crate::study::Entrant;
use crate::text;
use anyhow::{Context, Result, anyhow};
use std::time::Duration;

const MOST_BYTES_KEPT: usize = 1 << 20;

/// How a command ended, if it was not well.
pub(crate) struct Failed {
    pub(crate) code: Option<i32>,
    /// The command, its ending, and then its own words, on their own lines.
    pub(crate) report: String,
}

/// Runs it, if there is one.
pub(crate) fn build(entrant: &Entrant, patience: Duration) -> Result<()> {
    let Some(words) = &entrant.build else { return Ok(()) };
    run_to_end(entrant, words, patience)?.map_err(|failed| anyhow!(failed.report))
}

/// Runs some words as one of a solver's commands. An error is our own failure.
pub(crate) fn run_to_end(
    entrant: &Entrant,
    words: &[String],
    patience: Duration,
) -> Result<Result<(), Failed>> {
    // The shell only joins the two outputs, in their order. The words reach it as arguments, not as a script.
    let mut command = in_folder(entrant, "/bin/sh")?;
    command.args(["-c", r#"exec "$@" 2>&1"#, "build"]).args(outside_words(entrant, words, None)?);
    let mut process = Process::spawn(&mut command, false)
        .context("cannot start a process")
        .context(OwnFailure)?;
    process.close_input();

    let (mut output, mut watch) = (Vec::new(), Watch::start(&Tree::default()));
    let (code, ending) = loop {
        let may_print = process.listen(&mut output, watch.until_next_look());
        output.truncate(MOST_BYTES_KEPT);
        match if may_print { None } else { process.wait_briefly() } {
            Some(status) if status.success() => return Ok(Ok(())),
            Some(status) => break (status.code(), format!("ended with {status}")),
            None if watch.is_overdue(patience, entrant.clock_for_preparing()) => {
                break (None, format!("took over {}", humantime::format_duration(patience)));
            }
            None if watch.until_next_look().is_zero() => watch.look(&process.tree()),
            None => {}
        }
    };
    let excerpt = text::build_excerpt(&String::from_utf8_lossy(&output));
    let report = format!("{} {ending}:\n{excerpt}", text::shell_words(words));
    Ok(Err(Failed { code, report: text::printable(&entrant.masked(&report)).into() }))
}
