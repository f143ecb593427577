//! `dfs`, `counted` and the validator against the results of the original Java programs.

use crate::common::{classic, solutions, solver};
use dokubench_solvers::format::Alphabet;
use dokubench_solvers::{Event, Layout, Search, validate};

const WORKED_EXAMPLE: &str =
    "6..5471...3.8167....4.3.65.519.283..38269451.4...5.982241.65.7..93.7.....5...2..1";

fn rows(table: &str) -> Vec<Vec<&str>> {
    table.lines().skip(1).map(|line| line.split('\t').collect()).collect()
}

/// The first solution, or `-`, and the trials that it took.
fn first(spec: &str, puzzle: &str) -> [String; 2] {
    let (grids, outcome) = solutions(spec, &classic(puzzle), 1);
    let grid = grids.first().map_or("-".into(), |grid| Alphabet::STANDARD.line(9, grid));
    [grid, outcome.counters().trials().unwrap().to_string()]
}

#[test]
fn dfs_takes_the_original_steps() {
    let table = rows(include_str!("../reference/search.tsv"));
    assert_eq!(table.len(), 120);
    for row in table {
        assert_eq!(first("dfs", row[0]), row[2..4], "{}", row[0]);
        let whole = solver("dfs").solve(&classic(row[0]), Search::all());
        assert_eq!(whole.count().to_string(), row[1], "{}", row[0]);
        assert_eq!(whole.counters().trials().unwrap().to_string(), row[4], "{}", row[0]);
    }
}

#[test]
fn counted_takes_the_original_steps() {
    for row in rows(include_str!("../reference/search.tsv")) {
        assert_eq!(first("counted", row[0]), row[5..7], "{}", row[0]);
        let whole = solver("counted").solve(&classic(row[0]), Search::all());
        assert_eq!(whole.count().to_string(), row[1], "{}", row[0]);
    }
}

#[test]
fn counted_reports_the_38_trials_of_the_worked_example() {
    let mut trials = Vec::new();
    let mut note = |event| {
        if let Event::Trial { cell, value, .. } = event {
            trials.push(format!("{}={value}", Layout::classic().cell_name(cell)));
        }
    };
    solver("counted").solve(&classic(WORKED_EXAMPLE), Search::up_to(1).with_observer(&mut note));
    assert_eq!(
        trials.join(" "),
        "r1c2=2 r1c3=8 r2c1=9 r2c3=5 r3c6=9 r4c4=7 r5c9=7 r7c7=8 r8c1=8 r8c6=1 r9c5=8 r2c9=4 \
         r3c2=7 r3c4=2 r3c9=8 r4c8=4 r6c2=6 r6c3=7 r6c6=3 r7c4=3 r8c4=4 r9c1=7 r9c7=4 r1c8=3 \
         r1c9=9 r1c8=9 r1c9=3 r2c8=2 r4c9=6 r6c4=1 r7c9=9 r8c7=2 r8c8=6 r9c3=6 r9c4=9 r3c1=1 \
         r8c9=5 r9c8=3"
    );
}

#[test]
fn the_validator_gives_the_original_codes() {
    let table = rows(include_str!("../reference/validator.tsv"));
    assert_eq!(table.len(), 40);
    for row in table {
        let verdict = validate::check_grid(&Layout::classic(), classic(row[0]).givens());
        assert_eq!(verdict.as_ref().map_or_else(|fault| fault.code(), |()| "ok"), row[1]);
    }
}
