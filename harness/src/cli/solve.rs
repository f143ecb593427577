//! `solve`: the solutions of each puzzle, checked before they are printed.

use super::progress::ProgressLine;
use super::puzzles::PuzzleArgs;
use super::solving::SolvingArgs;
use super::terminal::{exit_code_after, tell};
use crate::ordering::map_of;
use crate::puzzles::engine::Engine;
use crate::puzzles::finder::{Finder, Found};
use crate::puzzles::ordered::Output;
use crate::units;
use anyhow::Result;
use dokubench_solvers::format::{self, Alphabet, Entry};
use dokubench_solvers::portfolio::Cores;
use dokubench_solvers::{Budget, Ending, validate};
use indicatif::MultiProgress;
use serde_json::json;
use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

/// Print a solution of each puzzle, or several.
#[derive(clap::Args)]
#[command(
    after_help = "Without --solver, a hard plain grid other than 9x9 is shared between cdcl and beliefs, and a variant above 9x9
that takes over a second goes to cdcl. So which of several solutions is printed may change from run to run.

Examples:
  dokubench solve puzzles.txt
  dokubench generate --count 3 | dokubench solve --solver counted --format json"
)]
pub(super) struct Args {
    /// Stop at this many solutions
    #[arg(long, value_name = "N", default_value = "1", value_parser = units::parse_limit)]
    limit: u64,
    /// Print every solution
    #[arg(long, conflicts_with = "limit")]
    all: bool,
    /// [default: grid on a terminal, otherwise line]
    #[arg(long, value_enum)]
    format: Option<Format>,
    #[command(flatten)]
    solving: SolvingArgs,
    #[command(flatten)]
    puzzles: PuzzleArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// A line for each solution, in the symbols of the input
    Line,
    /// Drawn, with its boxes
    Grid,
    /// A line for each puzzle, with the solver's counters
    Json,
}

impl Args {
    pub(super) fn run(self) -> Result<ExitCode> {
        let format = self.format.unwrap_or(if io::stdout().is_terminal() {
            Format::Grid
        } else {
            Format::Line
        });
        let limit = if self.all { u64::MAX } else { self.limit };
        let printer = Printer {
            format,
            limit,
            progress: MultiProgress::new(),
            is_watched: io::stderr().is_terminal(),
            saw_wrong: false.into(),
        };
        let cores = Cores::new(self.puzzles.cores());
        let solving = self.solving.solving();
        let work = self.puzzles.for_each(&|| {
            let mut finder = Finder::new(&solving, limit, &cores);
            let printer = &printer;
            Box::new(move |file, entry, output| printer.solve(&mut finder, file, entry, output))
        });
        let work = work.and_then(|()| solving.expect_rules_applied());
        exit_code_after(work, printer.saw_wrong.into_inner())
    }
}

struct Printer {
    format: Format,
    limit: u64,
    progress: MultiProgress,
    /// Whether standard error is a terminal.
    is_watched: bool,
    saw_wrong: AtomicBool,
}

impl Printer {
    /// Solutions are printed as they come, since there may be more than memory holds.
    fn solve(
        &self,
        finder: &mut Finder<'_>,
        file: &str,
        entry: &Entry,
        output: &mut Output<'_, '_>,
    ) -> Result<()> {
        let (puzzle, layout) = (entry.puzzle(), entry.puzzle().layout());
        if self.format == Format::Json {
            write!(output.bytes, r#"{{"puzzle":"{puzzle}","#)?;
            if !layout.is_default() {
                write!(output.bytes, r#""layout":"{layout}","#)?;
            }
            output.bytes.extend(br#""solutions":["#);
        }
        let (mut is_first, mut spilt) = (true, Ok(()));
        let mut print = |grid: &[u8]| {
            if let Err(fault) = validate::check_solution(puzzle, grid) {
                let line = entry.line();
                tell(format_args!("{file}: line {line}: the solver's answer is wrong: {fault}"));
                self.saw_wrong.store(true, Ordering::Relaxed);
            }
            self.print_solution(entry, grid, std::mem::take(&mut is_first), &mut output.bytes);
            spilt = output.spill();
            if spilt.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let progress = ProgressLine::new(&self.progress, (file, entry.line()));
        let budget =
            if self.is_watched { Budget::default().within(&progress) } else { Budget::default() };
        let found =
            finder.find(puzzle, budget, &mut print, &mut |cores| progress.note_cores(cores));
        spilt?;
        Ok(self.print_ending(&finder.engine, &found, &mut output.bytes)?)
    }

    fn print_solution(&self, entry: &Entry, grid: &[u8], is_first: bool, out: &mut Vec<u8>) {
        let layout = entry.puzzle().layout();
        match self.format {
            Format::Line => entry.alphabet().write_line(layout.side(), grid, out),
            Format::Grid => out.extend(format::draw(layout, grid, entry.alphabet()).bytes()),
            Format::Json => {
                out.extend(if is_first { "\"" } else { ",\"" }.bytes());
                Alphabet::STANDARD.write_line(layout.side(), grid, out);
            }
        }
        out.push(if self.format == Format::Json { b'"' } else { b'\n' });
    }

    fn print_ending(
        &self,
        engine: &Engine<'_>,
        Found { outcome, finisher }: &Found,
        out: &mut Vec<u8>,
    ) -> io::Result<()> {
        let unfinished = engine.unfinished(outcome);
        if self.format == Format::Json {
            let stats: serde_json::Map<_, _> =
                map_of(outcome.counters().iter().map(|(name, n)| (name.into(), n.into())));
            let rest = json!({
                "count": outcome.count(),
                "complete": outcome.ending() == Ending::Exhausted,
                "status": unfinished.unwrap_or("ok"),
                "solver": finisher.as_ref().or(engine.spec()).map(ToString::to_string),
                "stats": stats,
            });
            // The object is open already.
            return writeln!(out, "],{}", &rest.to_string()[1..]);
        }
        let remark = unfinished.or((outcome.count() == 0).then_some("no solution"));
        if let Some(remark) = remark {
            writeln!(out, "{remark}")?;
        }
        let needs_gap = if self.format == Format::Grid { remark.is_some() } else { self.limit > 1 };
        if needs_gap { writeln!(out) } else { Ok(()) }
    }
}
