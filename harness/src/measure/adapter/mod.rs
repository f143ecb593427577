//! The worker for an unmodified program: it starts that program for each puzzle and times it whole.

mod dimacs;
mod program;

use super::process::Process;
use super::protocol::{self, GREETING, RequestReader};
use crate::study::Interface;
use crate::text;
use anyhow::{Context, Result, bail, ensure};
use dokubench_solvers::{Counters, Ending, Outcome};
use std::io::{self, Write};
use std::path::Path;
use std::process::Command;
use std::time::Duration;

const MOST_OUTPUT: usize = 1 << 24;
/// How long a program's exit can go unseen, if a child of it keeps its output open.
const WATCH_INTERVAL: Duration = Duration::from_millis(2);

/// Answers requests on standard input until they end. Files for the program go in `scratch`.
pub(crate) fn adapt(command: &[String], interface: &Interface, scratch: &Path) -> Result<()> {
    let name = command.first().context("there is no program to run")?;
    which::which(name).with_context(|| format!("cannot run `{name}`"))?;
    writeln!(io::stdout(), "{GREETING}")?;
    let mut reader = RequestReader::default();
    for line in io::stdin().lines() {
        let protocol::Request { puzzle, limit, .. } = reader.read(&line?)?;
        let mut runner = Runner { command, scratch, time: Duration::ZERO };
        let grids = match interface {
            Interface::Program(program) => program::solve(&mut runner, program, &puzzle, limit),
            Interface::Dimacs { encoding } => {
                dimacs::solve(&mut runner, encoding.parse()?, &puzzle, limit).map(Some)
            }
            Interface::Worker => bail!("a worker needs no adapter"),
        };
        let mut reply = Vec::new();
        match grids {
            Ok(grids) => {
                let ending = if grids.is_some() { Ending::Exhausted } else { Ending::Unsupported };
                let grids = grids.unwrap_or_default();
                let outcome = Outcome::new(ending, grids.len() as u64, Counters::default());
                let shown = grids.len().min(protocol::MOST_CELLS_SHOWN / puzzle.givens().len());
                protocol::write_answer(
                    &mut reply,
                    puzzle.layout(),
                    &outcome,
                    runner.time,
                    &grids[..shown].concat(),
                );
            }
            Err(error) => writeln!(reply, "error\t{}", text::one_line(&format!("{error:#}")))?,
        }
        io::stdout().write_all(&reply)?;
    }
    Ok(())
}

/// Runs the program for one puzzle, as often as that takes, and sums its time.
struct Runner<'a> {
    command: &'a [String],
    scratch: &'a Path,
    time: Duration,
}

impl Runner<'_> {
    fn has_slot(&self, slot: &str) -> bool {
        self.command.iter().any(|word| word.contains(slot))
    }

    /// The path for a file of this name, as a command's word.
    fn path(&self, name: &str) -> String {
        self.scratch.join(name).to_string_lossy().into_owned()
    }

    /// Runs it with `slots` filled in and `input` to read. `parse` says what it answered, if anything.
    fn run<T>(
        &mut self,
        slots: &[(&str, &str)],
        mut input: &[u8],
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T> {
        let fill = |word: &String| {
            slots.iter().fold(word.clone(), |word, (slot, text)| word.replace(slot, text))
        };
        let mut process =
            Process::spawn(Command::new(&self.command[0]).args(self.command[1..].iter().map(fill)))
                .with_context(|| format!("cannot run `{}`", self.command[0]))?;
        let mut output = Vec::new();
        loop {
            if input.is_empty() {
                process.close_input();
            }
            if !process.exchange(&mut input, &mut output, WATCH_INTERVAL) {
                break;
            }
            ensure!(
                output.len() <= MOST_OUTPUT,
                process.obituary(Some("printed over 16 MiB".into()))
            );
        }
        // It may have closed its output, and still have a file to write.
        let was_killed = process.wait_for_exit();
        self.time += process.age();
        let output = String::from_utf8_lossy(&output);
        match parse(&output).filter(|_| !was_killed) {
            Some(answer) => Ok(answer),
            None => bail!(
                "gave no answer: it printed `{}` and {}",
                text::shorten(&output, 120),
                process.obituary(None)
            ),
        }
    }
}
