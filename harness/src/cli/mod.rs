//! The command line. Each subcommand is a file that parses, calls the library and prints.

mod check;
mod convert;
mod count;
mod entrants;
mod export;
mod generate;
mod puzzles;
mod report;
mod run;
mod solve;
mod solvers;
mod validate;
mod worker;

use crate::text::tell;
use clap::{Parser, Subcommand};
use std::io;
use std::process::ExitCode;

/// Verify, time and plot Sudoku solvers.
#[derive(Parser)]
#[command(name = "dokubench", version, max_term_width = 100, after_help = EXIT_STATUS)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXIT_STATUS: &str = "Start with `dokubench run`.\n\n\
    Exit status: 0 done; 1 a finding, such as a wrong answer, a crash or an invalid grid; \
    2 bad usage, unreadable input or any other failure.";

#[derive(Subcommand)]
enum Command {
    Run(run::Args),
    Report(report::Args),
    Export(export::Args),
    Check(check::Args),
    Solve(solve::Args),
    Count(count::Args),
    Validate(validate::Args),
    Generate(generate::Args),
    Convert(convert::Args),
    Solvers(solvers::Args),
    #[command(hide = true)]
    Worker(worker::Args),
    #[command(hide = true)]
    Adapt(worker::AdaptArgs),
}

/// Runs the `dokubench` command on this process's arguments.
pub fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Run(args) => args.run(),
        Command::Report(args) => args.run(),
        Command::Export(args) => args.run(),
        Command::Check(args) => args.run(),
        Command::Adapt(args) => args.run(),
        Command::Solve(args) => args.run(),
        Command::Count(args) => args.run(),
        Command::Validate(args) => args.run(),
        Command::Generate(args) => args.run(),
        Command::Convert(args) => args.run(),
        Command::Solvers(args) => args.run(),
        Command::Worker(args) => args.run(),
    };
    result.unwrap_or_else(|error| {
        if is_closed_pipe(&error) {
            return ExitCode::SUCCESS;
        }
        tell(format_args!("error: {error:#}"));
        ExitCode::from(2)
    })
}

/// 1 if there is a finding, and otherwise 0.
fn exit_code(has_findings: bool) -> ExitCode {
    ExitCode::from(u8::from(has_findings))
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let in_csv = error.downcast_ref().and_then(|error: &csv::Error| match error.kind() {
        csv::ErrorKind::Io(cause) => Some(cause),
        _ => None,
    });
    in_csv.or(error.downcast_ref()).is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn the_arguments_are_consistent() {
        super::Cli::command().debug_assert();
    }
}
