//! `check` catches and shrinks bugs of different kinds, and a run leaves a reproducer for them.
//!
//! Given `--worker BUG`, this program is a solver with that bug.

mod common;

use common::Sandbox;
use dokubench::solvers::{Counters, Ending, Layout, Outcome, Puzzle, Search, Solver, SolverSpec};
use libtest_mimic::Trial;
use std::process::ExitCode;

fn main() -> ExitCode {
    if let [_, flag, bug] = &std::env::args().collect::<Vec<_>>()[..]
        && flag == "--worker"
    {
        let sound = "dlx".parse::<SolverSpec>().unwrap().build();
        return dokubench::serve(&mut Buggy { sound, bug: bug.clone() });
    }
    // Each with the most givens that its shrunk puzzle may have, and words of the diagnosis.
    let bugs = [
        ("ignores_boxes", 0, "box"),
        ("drops_the_last_given", 1, "the puzzle gives"),
        ("trusts_the_givens", 2, "lacks"),
        ("stops_at_one_solution", 0, "claimed 1 solution"),
        ("ignores_diagonals", 0, "diagonal"),
        ("ignores_pencilmarks", 1, "pencilmarks rule out"),
        ("panics_on_a_full_row", 9, "planted panic"),
    ];
    let caught = bugs.map(|(bug, givens, words)| {
        common::trial(&format!("check_catches_a_solver_that_{bug}"), move || {
            is_caught(bug, givens, words)
        })
    });
    let mut trials: Vec<Trial> = caught.into();
    trials.push(common::trial("sound_solvers_pass", sound_solvers_pass));
    trials
        .push(common::trial("a_run_prints_a_command_that_shows_the_fault", a_run_prints_a_command));
    libtest_mimic::run(&libtest_mimic::Arguments::from_args(), trials).exit_code()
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
        format!("solvers = [{{ label = 'mine', worker = [{program:?}, '--worker', '{bug}'] }}]");
    sandbox.write("study.toml", solvers + "\ncorpora = ['easy']\nsample = 5\nrounds = 1");
    sandbox
}

fn is_caught(bug: &str, most_givens: usize, words: &str) {
    let account = with_study(bug).run("check study.toml --count 20 --timeout 20s").exits(1).stdout;
    let (_, rest) = account.split_once(" to ").unwrap();
    let givens: usize = rest.split_once(',').unwrap().0.parse().unwrap();
    assert!(givens <= most_givens && account.contains(words), "{account}");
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
    let report = sandbox.run("run study.toml --out run").exits(1).stdout;
    assert!(
        sandbox.read("run/reproducers/solver-1.txt").ends_with(&format!("{}\n", common::BLANK))
    );
    let command = report.split_once("run: dokubench ").unwrap().1.lines().next().unwrap();
    assert!(sandbox.run(command).exits(1).stdout.contains("mine is WRONG"), "{command}");
}
