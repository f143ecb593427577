//! `check` catches and shrinks bugs of different kinds, and a run leaves a reproducer for them.
//!
//! Given `--bug BUG`, this program is a solver with that bug.

use crate::common::{self, Sandbox};
use dokubench::solvers::{Counters, Ending, Layout, Outcome, Puzzle, Search, Solver, SolverSpec};
use libtest_mimic::Trial;
use std::process::ExitCode;

pub(crate) fn serve(bug: &str) -> ExitCode {
    let sound = "dlx".parse::<SolverSpec>().unwrap().build();
    dokubench::serve(&mut Buggy { sound, bug: bug.into() })
}

pub(crate) fn trials() -> Vec<Trial> {
    // Each with the most givens that its shrunk puzzle may have, and words of the diagnosis.
    let bugs = [
        ("ignores_boxes", "one", "box"),
        ("drops_the_last_given", "one", "the puzzle gives"),
        ("trusts_the_givens", "none", "lacks"),
        ("stops_at_one_solution", "several", "claimed 1 solution"),
        ("ignores_diagonals", "one", "diagonal"),
        ("ignores_pencilmarks", "several", "pencilmarks rule out"),
        ("panics_on_a_full_row", "one", "planted panic"),
    ];
    let caught = bugs.map(|(bug, solutions, words)| {
        common::trial(&format!("check_catches_a_solver_that_{bug}"), move || {
            is_caught(bug, solutions, words)
        })
    });
    let mut trials: Vec<Trial> = caught.into();
    trials.push(common::trial("sound_solvers_pass", sound_solvers_pass));
    trials
        .push(common::trial("a_run_prints_a_command_that_shows_the_fault", a_run_prints_a_command));
    trials
}

struct Buggy {
    sound: Box<dyn Solver>,
    bug: String,
}

impl Solver for Buggy {
    fn solve(&mut self, puzzle: &Puzzle, mut search: Search<'_>) -> Outcome {
        let (side, mut givens) = (puzzle.layout().side(), puzzle.givens().to_vec());
        let mut layout = puzzle.layout().clone();
        match self.bug.as_str() {
            "ignores_boxes" => layout = Layout::latin(side).unwrap(),
            "ignores_diagonals" => {
                layout = layout.to_string().replace("+diagonals", "").parse().unwrap()
            }
            "drops_the_last_given" => givens
                .iter_mut()
                .rfind(|given| **given != 0)
                .into_iter()
                .for_each(|given| *given = 0),
            "panics_on_a_full_row" => assert!(givens[..side].contains(&0), "planted panic"),
            "trusts_the_givens" if dokubench::solvers::validate::check_givens(puzzle).is_err() => {
                let _ = search.found(&givens.iter().map(|&given| given.max(1)).collect::<Vec<_>>());
                return search.finish(Ending::Stopped, Counters::default());
            }
            "stops_at_one_solution" => {
                let mut show = |grid: &[u8]| search.found(grid).map_break(drop);
                self.sound.solve(puzzle, Search::up_to(1).with_visitor(&mut show));
                return search.finish(Ending::Exhausted, Counters::default());
            }
            _ => {}
        }
        let keeps_marks = puzzle.pencilmarks().filter(|_| self.bug != "ignores_pencilmarks");
        let seen = match keeps_marks {
            Some(marks) => Puzzle::from_pencilmarks(&layout, marks),
            None => Puzzle::new(&layout, givens),
        };
        self.sound.solve(&seen.unwrap(), search)
    }
}

fn with_study(bug: &str) -> Sandbox {
    let (sandbox, program) = (Sandbox::new(), std::env::current_exe().unwrap());
    let solvers =
        format!("solvers = [{{ label = 'mine', worker = [{program:?}, '--bug', '{bug}'] }}]");
    sandbox.write("study.toml", solvers + "\ncorpora = ['easy']\nsample = 5\nrounds = 1");
    sandbox
}

/// The example has one solution unless the fault needs another number, and then it is as bare as can be.
fn is_caught(bug: &str, solutions: &str, words: &str) {
    let sandbox = with_study(bug);
    let account = sandbox.run("check study.toml --count 20 --timeout 20s").exits(1).stdout;
    let (givens, rest) = account.split_once(" to ").unwrap().1.split_once(", on layout ").unwrap();
    let (layout, line) = (
        rest.split_once(":\n").unwrap().0,
        rest.split("\n\nThere it").next().unwrap().lines().last().unwrap(),
    );
    let verdict = sandbox
        .pipe(&format!("validate --as puzzle --format json --layout {layout}"), line)
        .exits(i32::from(solutions == "none"))
        .json_lines()
        .remove(0);
    assert!(verdict["solutions"] == solutions && account.contains(words), "{account}");
    assert!(
        givens.parse::<usize>().unwrap() <= if solutions == "one" { 40 } else { 2 },
        "{account}"
    );
}

fn sound_solvers_pass() {
    let sandbox = with_study("none");
    assert!(
        sandbox
            .run("check study.toml --count 10 --timeout 20s")
            .exits(0)
            .stdout
            .starts_with("mine passes")
    );
    let account = sandbox.run("check --solver band --count 10 --timeout 20s").exits(0).stdout;
    assert!(account.contains("unsupported"), "{account}");
    let account = sandbox.run("check --solver band --count 5 --layout 2x2").exits(1).stdout;
    assert!(account.contains("could not be checked"), "{account}");
}

fn a_run_prints_a_command() {
    let sandbox = with_study("ignores_boxes");
    let report = sandbox.measure("study.toml --out run").exits(1).stdout;
    sandbox.run("validate run/reproducers/solver-1.txt").exits(0).says(&["one solution"]);
    let command = report.split_once("run: dokubench ").unwrap().1.lines().next().unwrap();
    assert!(sandbox.run(command).exits(1).stdout.contains("mine is WRONG"), "{command}");
}
