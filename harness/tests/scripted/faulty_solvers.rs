//! Solvers with planted faults get the right status on the right puzzle, and the run goes on.
//!
//! Given `--fault FAULT PUZZLE`, this program is such a solver: `dlx`, except on that puzzle.

use crate::common::{self, Ran, Sandbox, UNIQUE_SOLUTION};
use dokubench::solvers::{Counters, Ending, Outcome, Puzzle, Search, Solver, SolverSpec};
use libtest_mimic::Trial;
use serde_json::Value;
use std::process::{ExitCode, Stdio};
use std::time::Duration;

/// Enough puzzles that the target travels inside a batch.
const PUZZLES: usize = 200;
const TARGET: usize = 77;

pub(crate) fn serve(fault: &str, target: &str) -> ExitCode {
    let sound = "dlx".parse::<SolverSpec>().unwrap().build();
    dokubench::serve(&mut Faulty { sound, fault: fault.into(), target: target.into(), solved: 0 })
}

pub(crate) fn trials() -> Vec<Trial> {
    let faults = [
        ("ignores_the_givens", "wrong", "but the puzzle gives"),
        ("denies_a_solution", "wrong", "claimed no solution"),
        ("overcounts", "wrong", "claimed 2 solutions, but the references found 1"),
        ("repeats_a_solution", "wrong", "the same solution twice"),
        ("shows_no_grid", "wrong", "but gave 0"),
        ("panics", "crash", "planted panic"),
        ("aborts", "crash", "SIGABRT"),
        ("prints_garbage", "unreadable", "debug output"),
        ("hangs", "timeout", ""),
        ("hogs_memory", "memory", ""),
        ("hogs_memory_briefly", "memory", ""),
        ("asks_for_a_petabyte", "memory", ""),
        ("gives_up", "gave_up", ""),
        ("declines", "unsupported", ""),
    ];
    let mut trials: Vec<Trial> = Vec::new();
    let mut add =
        |name: String, test: Box<dyn FnOnce() + Send>| trials.push(common::trial(&name, test));
    for (fault, status, detail) in faults {
        add(
            format!("a_solver_that_{fault}_gets_{status}"),
            Box::new(move || fault_is_pinned(fault, status, detail)),
        );
    }
    macro_rules! add_tests {
        ($($test:ident),*) => { $(add(stringify!($test).into(), Box::new($test));)* };
    }
    add_tests!(
        a_wrong_solver_is_named_first_and_not_ranked,
        a_crash_that_no_puzzle_causes_alone_is_still_recorded,
        an_outvoted_reference_is_found_out,
        a_reference_that_a_grid_refutes_is_found_out,
        references_that_cannot_agree_leave_a_count_unchecked,
        references_of_one_family_confirm_nothing,
        no_worker_outlives_a_killed_harness
    );
    trials
}

struct Faulty {
    sound: Box<dyn Solver>,
    fault: String,
    target: String,
    solved: u32,
}

impl Solver for Faulty {
    fn solve(&mut self, puzzle: &Puzzle, mut search: Search<'_>) -> Outcome {
        self.solved += 1;
        // Twice a round at least, since one death may fall in a warm-up, which does not count.
        assert!(self.fault != "wears_out" || self.solved < 90, "worn out");
        if puzzle.to_string() != self.target {
            return self.sound.solve(puzzle, search);
        }
        let claim = |ending, count| Outcome::new(ending, count, Counters::default());
        match self.fault.as_str() {
            "ignores_the_givens" => {
                let _ =
                    search.found(Puzzle::parse(puzzle.layout(), UNIQUE_SOLUTION).unwrap().givens());
                return claim(Ending::Exhausted, 1);
            }
            "denies_a_solution" => return claim(Ending::Exhausted, 0),
            "shows_no_grid" => return claim(Ending::Exhausted, 1),
            "gives_up" => return claim(Ending::GaveUp, 0),
            "declines" => return claim(Ending::Unsupported, 0),
            "overcounts" => {
                return claim(Ending::Stopped, self.sound.solve(puzzle, search).count() + 1);
            }
            "repeats_a_solution" => {
                let mut twice = |grid: &[u8]| {
                    let _ = search.found(grid);
                    search.found(grid).map_break(drop)
                };
                self.sound.solve(puzzle, Search::up_to(1).with_visitor(&mut twice));
                return claim(Ending::Stopped, 2);
            }
            "panics" => panic!("planted panic"),
            "aborts" => std::process::abort(),
            "prints_garbage" => println!("debug output"),
            "hangs" => hang(),
            "leaves_its_id_and_hangs" => {
                std::fs::write("worker.id", format!("{}\n", std::process::id())).unwrap();
                hang()
            }
            "hogs_memory" => {
                let _hoard = std::hint::black_box(vec![1_u8; 200 << 20]);
                hang()
            }
            "hogs_memory_briefly" => drop(std::hint::black_box(vec![1_u8; 70 << 20])),
            "asks_for_a_petabyte" => drop(std::hint::black_box(vec![1_u8; 1 << 50])),
            _ => {}
        }
        self.sound.solve(puzzle, search)
    }
}

fn hang() -> ! {
    loop {
        std::thread::sleep(Duration::from_secs(1));
    }
}

/// A sandbox with a study, in whose `lines` the word FAULTY stands for a solver with `fault`.
fn study(fault: &str, lines: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let puzzles = sandbox.run(&format!("generate --count {PUZZLES} --givens 34")).exits(0).stdout;
    let (program, target) =
        (std::env::current_exe().unwrap(), puzzles.lines().nth(TARGET - 1).unwrap());
    let faulty =
        format!("{{ label = 'faulty', worker = [{program:?}, '--fault', '{fault}', '{target}'] }}");
    let timeout = if fault == "hangs" { "1s" } else { "1m" };
    let settings =
        format!("corpora = ['puzzles.txt']\nrounds = 3\ntimeout = '{timeout}'\nmemory = '64MiB'\n");
    sandbox.write("puzzles.txt", &puzzles);
    sandbox.write("study.toml", settings + &lines.replace("FAULTY", &faulty));
    sandbox
}

/// Runs it, and returns the measurements that are not `ok`.
fn run(sandbox: &Sandbox, solvers: usize) -> (Ran, Vec<Value>) {
    let ran = sandbox.measure("study.toml --out run");
    let mut rows = sandbox.export("run");
    assert_eq!(rows.len(), PUZZLES * 3 * solvers);
    rows.retain(|row| row["status"] != "ok");
    (ran, rows)
}

fn fault_is_pinned(fault: &str, status: &str, detail: &str) {
    // With no sound solver beside it, only the references can expose a false claim.
    let (ran, rows) = run(&study(fault, "solvers = [FAULTY]"), 1);
    ran.exits(i32::from(matches!(status, "wrong" | "crash" | "unreadable")));
    assert_eq!(rows.len(), 3, "{rows:?}");
    for row in &rows {
        assert!(row["puzzle"] == TARGET && row["status"] == status, "{row}");
        assert!(row["detail"].as_str().unwrap().contains(detail), "{row}");
    }
    assert_eq!(rows[2]["detail"] == "skipped after two timeouts", status == "timeout");
}

fn a_wrong_solver_is_named_first_and_not_ranked() {
    let sandbox = study("denies_a_solution", "solvers = ['dlx', FAULTY]");
    let (ran, rows) = run(&sandbox, 2);
    assert!(rows.iter().all(|row| row["solver"] == "faulty"));
    let stdout = ran.exits(1).stdout;
    assert!(stdout.starts_with("WRONG: faulty answered 1 instance wrongly"), "{stdout}");
    assert!(stdout.contains("puzzles.txt, line 77"), "{stdout}");
    sandbox.run("report run").exits(1);
    assert!(sandbox.read("run/summary.csv").lines().nth(1).unwrap().starts_with("faulty,"));
    assert!(sandbox.read("run/plots/cactus.svg").contains("Left out for wrong answers: faulty"));
}

fn a_crash_that_no_puzzle_causes_alone_is_still_recorded() {
    let (ran, rows) = run(&study("wears_out", "solvers = [FAULTY]"), 1);
    assert!(ran.exits(1).stdout.contains("worn out"));
    assert!(rows.len() >= 3 && rows.iter().all(|row| row["status"] == "crash"), "{rows:?}");
}

fn an_outvoted_reference_is_found_out() {
    let (ran, rows) =
        run(&study("overcounts", "solvers = ['dfs']\nreferences = [FAULTY, 'dlx', 'sat']"), 1);
    let stdout = ran.exits(1).stdout;
    assert!(
        stdout.contains("line 77): the reference `faulty` claimed 2 solutions, but there is 1"),
        "{stdout}"
    );
    assert_eq!(rows, [] as [Value; 0]);
}

fn a_reference_that_a_grid_refutes_is_found_out() {
    let (ran, rows) = run(
        &study("denies_a_solution", "solvers = ['dfs']\nreferences = [FAULTY, 'dlx', 'sat']"),
        1,
    );
    assert!(ran.exits(1).stdout.contains("the reference `faulty` claimed no solution"));
    assert_eq!(rows, [] as [Value; 0]);
}

fn references_that_cannot_agree_leave_a_count_unchecked() {
    let (ran, rows) =
        run(&study("overcounts", "solvers = ['dfs']\nreferences = [FAULTY, 'dlx']"), 1);
    assert!(ran.exits(1).stdout.contains("which is disputed"));
    assert_eq!(rows.len(), 3);
    assert!(rows.iter().all(|row| row["puzzle"] == TARGET && row["status"] == "unchecked"));
}

fn references_of_one_family_confirm_nothing() {
    let (ran, rows) = run(&study("none", "solvers = ['dlx']\nreferences = ['dfs', 'counted']"), 1);
    ran.exits(0);
    assert!(rows.len() == 3 * PUZZLES && rows.iter().all(|row| row["status"] == "unchecked"));
}

fn no_worker_outlives_a_killed_harness() {
    let sandbox = study("leaves_its_id_and_hangs", "solvers = [FAULTY]");
    let mut harness =
        sandbox.command("run study.toml --timeout 1h").stderr(Stdio::null()).spawn().unwrap();
    let worker = common::eventually(|| {
        std::fs::read_to_string(sandbox.path("worker.id")).ok().filter(|id| id.ends_with('\n'))
    });
    assert!(common::is_alive(&worker));
    harness.kill().unwrap();
    harness.wait().unwrap();
    common::wait_for_end(&worker);
}
