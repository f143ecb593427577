//! The supervisor's end of one worker: start it, and trade a batch of requests for replies.

use super::process::Process;
use super::protocol::{self, GREETING, LONGEST_LINE};
use super::{Limits, Reply, memory};
use crate::study::{Interface, Launch};
use crate::text;
use anyhow::{Context, Result, bail};
use dokubench_solvers::Puzzle;
use std::process::Command;
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// How often a silent worker's memory is looked at. Between looks the supervisor sleeps.
const WATCH_INTERVAL: Duration = Duration::from_millis(10);
const LONGEST_START: Duration = Duration::from_secs(20);

pub(super) struct Worker {
    process: Process,
    /// The start of a line whose end has yet to come.
    received: Vec<u8>,
    /// Where an adapter keeps its files. It is removed after the process has gone.
    _scratch: Option<TempDir>,
}

/// Why a worker cannot go on.
enum Failure {
    Silent,
    TooLarge,
    Ended,
    Garbled(String),
}

impl Worker {
    pub(super) fn start(launch: &Launch) -> Result<Self> {
        let (mut command, scratch) = command_for(launch)?;
        // A backtrace would push a panic's message out of the tail that is kept.
        let spawned = Process::spawn(command.env("RUST_BACKTRACE", "0"));
        let process =
            spawned.with_context(|| format!("cannot run {}", command.get_program().display()))?;
        let mut worker = Self { process, received: Vec::new(), _scratch: scratch };
        let greeted = worker.converse(&[], 1, LONGEST_START, u64::MAX, |line| match line.trim() {
            GREETING => Ok(()),
            other => {
                Err(format!("began with `{}` instead of `{GREETING}`", text::shorten(other, 80)))
            }
        });
        let cause = match greeted {
            Ok(()) => return Ok(worker),
            Err(Failure::Garbled(cause)) => Some(cause),
            Err(Failure::Ended) => None,
            Err(_) => {
                Some(format!("did not print and flush `{GREETING}` within {LONGEST_START:?}"))
            }
        };
        bail!("it {}", worker.process.obituary(cause))
    }

    /// Appends a reply for each puzzle to `replies`, waiting at most `patience` for the next.
    ///
    /// If the worker fails, it is killed, and the error is the reply for whichever of the unanswered
    /// puzzles is to blame.
    pub(super) fn solve<'p>(
        mut self,
        puzzles: impl ExactSizeIterator<Item = &'p Puzzle>,
        limits: Limits,
        patience: Duration,
        replies: &mut Vec<Reply>,
    ) -> Result<Self, Reply> {
        let (count, mut requests) = (puzzles.len(), Vec::new());
        puzzles.for_each(|puzzle| {
            protocol::write_request(&mut requests, puzzle, limits.solutions, limits.trials)
        });
        let keep = |line: &str| protocol::read_reply(line).map(|reply| replies.push(reply));
        match self.converse(&requests, count, patience, limits.memory, keep) {
            Ok(()) => Ok(self),
            Err(Failure::Silent) => Err(Reply::TimedOut),
            Err(Failure::TooLarge) => Err(Reply::OutOfMemory),
            Err(Failure::Garbled(cause)) => Err(Reply::Crashed(self.process.obituary(Some(cause)))),
            Err(Failure::Ended) => match self.process.obituary(None) {
                // Rust's words for one request that is too large to grant at all.
                obituary if obituary.contains("memory allocation of") => Err(Reply::OutOfMemory),
                obituary => Err(Reply::Crashed(obituary)),
            },
        }
    }

    /// Sends `unsent`, and hands the next `lines` lines to `take`.
    fn converse(
        &mut self,
        mut unsent: &[u8],
        mut lines: usize,
        patience: Duration,
        memory: u64,
        mut take: impl FnMut(&str) -> Result<(), String>,
    ) -> Result<(), Failure> {
        let mut deadline = Instant::now() + patience;
        while lines > 0 {
            // Overdue only if it is still silent after one more look: we may have been asleep ourselves.
            let left = deadline.saturating_duration_since(Instant::now());
            let known = self.received.len();
            let is_open =
                self.process.exchange(&mut unsent, &mut self.received, left.min(WATCH_INTERVAL));
            // Checked before the answers are taken, which may have been bought with that memory.
            if memory::peak_bytes(self.process.id()) > memory {
                return Err(Failure::TooLarge);
            }
            let Some(end) = self.received[known..].iter().rposition(|&byte| byte == b'\n') else {
                match () {
                    () if self.received.len() > LONGEST_LINE => {
                        return Err(Failure::Garbled(format!(
                            "sent a line of over {LONGEST_LINE} bytes"
                        )));
                    }
                    () if !is_open => return Err(Failure::Ended),
                    () if left.is_zero() => return Err(Failure::Silent),
                    () => continue,
                }
            };
            let text = String::from_utf8_lossy(&self.received[..=known + end]);
            // Surplus lines make it unknown which of them answers what.
            lines = lines.checked_sub(text.lines().count()).ok_or_else(|| {
                Failure::Garbled(format!(
                    "sent more lines than it was asked for: `{}`",
                    text::shorten(&text, 120)
                ))
            })?;
            text.lines().try_for_each(&mut take).map_err(Failure::Garbled)?;
            self.received.drain(..=known + end);
            deadline = Instant::now() + patience;
        }
        Ok(())
    }
}

fn command_for(launch: &Launch) -> Result<(Command, Option<TempDir>)> {
    let (words, folder, interface) = match launch {
        Launch::BuiltIn(spec) => {
            let mut command = Command::new(own_program()?);
            command.arg("worker").arg(spec.to_string());
            return Ok((command, None));
        }
        Launch::External { command, folder, interface } => (command, folder, interface),
    };
    let folder = std::path::absolute(folder.join("."))?;
    // A bare name is looked for on PATH, and any other path from the study's folder.
    let program = if words[0].contains('/') { folder.join(&words[0]) } else { (&words[0]).into() };
    let (mut command, scratch) = if *interface == Interface::Worker {
        (Command::new(program), None)
    } else {
        let scratch =
            TempDir::with_prefix("dokubench-").context("cannot create a temporary folder")?;
        let mut command = Command::new(own_program()?);
        command.arg("adapt").arg(serde_json::to_string(interface)?).arg(scratch.path());
        command.arg("--").arg(program);
        (command, Some(scratch))
    };
    command.args(&words[1..]).current_dir(folder);
    Ok((command, scratch))
}

/// This very program, even if its file is rebuilt or removed during a long run.
pub(crate) fn own_program() -> Result<std::path::PathBuf> {
    let pinned = std::path::PathBuf::from(format!("/proc/{}/exe", std::process::id()));
    if pinned.exists() {
        Ok(pinned)
    } else {
        std::env::current_exe().context("cannot find dokubench itself")
    }
}
