//! Tests whose solver is this program itself, which is why it has a `main` of its own.

#[path = "../common/mod.rs"]
mod common;

mod faulty_solvers;
mod planted_bugs;
mod timing;

use libtest_mimic::Arguments;
use std::process::ExitCode;

fn main() -> ExitCode {
    let words: Vec<String> = std::env::args().skip(1).collect();
    match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["--bug", bug] => planted_bugs::serve(bug),
        ["--fault", fault, target] => faulty_solvers::serve(fault, target),
        ["--habit", habit] => timing::serve(habit),
        ["--child", job] => timing::be_a_child(job),
        _ => {
            let trials = [faulty_solvers::trials(), planted_bugs::trials(), timing::trials()];
            let trials = trials.into_iter().flatten().collect();
            libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
        }
    }
}
