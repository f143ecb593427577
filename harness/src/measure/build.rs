//! A solver's `build` command.

use super::launch::outside_command;
use super::process::Process;
use crate::study::Entrant;
use crate::text;
use anyhow::{Context, Result, bail};
use std::process::Command;
use std::time::Duration;

/// The first errors are the ones that matter, and the rest often follow from them.
const MOST_BYTES_KEPT: usize = 4000;
const MOST_LINES_SHOWN: usize = 30;

/// Runs it, if there is one. A failure has the compiler's own words, on their own lines.
pub(crate) fn build(entrant: &Entrant, patience: Duration) -> Result<()> {
    let Some(words) = &entrant.build else { return Ok(()) };
    let own = outside_command(entrant, words)?;
    // The shell only joins the two outputs, in their order. The words reach it as arguments, not as a script.
    let mut command = Command::new("/bin/sh");
    command.args(["-c", r#"exec "$@" 2>&1"#, "build"]).arg(own.get_program()).args(own.get_args());
    command.current_dir(own.get_current_dir().context("a build has no folder")?);
    let mut process = Process::spawn(&mut command, false).context("cannot start a build")?;
    process.close_input();

    let (mut output, wait) = (Vec::new(), Duration::from_millis(10));
    let ending = loop {
        let may_print = process.exchange(&mut &[][..], &mut output, wait);
        output.truncate(MOST_BYTES_KEPT);
        match if may_print { None } else { process.wait_briefly() } {
            Some(status) if status.success() => return Ok(()),
            Some(status) => break format!("ended with {status}"),
            None if process.age() > patience => {
                break format!("took over {}", humantime::format_duration(patience));
            }
            None => {}
        }
    };
    let output = String::from_utf8_lossy(&output);
    let lines: Vec<&str> = output.lines().take(MOST_LINES_SHOWN).collect();
    let report = format!("{} {ending}:\n{}", text::shell_words(words), lines.join("\n"));
    bail!("{}", text::printable(&entrant.masked(&report)))
}
