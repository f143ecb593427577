//! Ratings in the commands: `rate`, `generate --rating`, grouping a run, and the printed sheet.

use crate::common::{CLASHING, Sandbox, TWO_SOLUTIONS, UNIQUE_SOLUTION, lines};
use serde_json::json;

const REFERENCE: &str = include_str!("../../../solvers/tests/reference/ratings.tsv");

/// The first reference puzzle that Sudoku Explainer gives this rating.
fn rated(rating: &str) -> &'static str {
    let mut rows = REFERENCE.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let row = rows.find(|row| row.contains(&rating)).unwrap();
    row.into_iter().find(|field| field.len() == 81).unwrap()
}

#[test]
fn each_puzzle_gets_its_rating_or_the_reason_that_it_has_none() {
    let puzzles = lines(&[rated("2.6"), rated("4.2"), rated("7.1"), TWO_SOLUTIONS, CLASHING]);
    let sandbox = Sandbox::new();
    let told = sandbox.pipe("rate", puzzles.clone()).exits(0).stdout;
    let ratings: Vec<&str> = told.lines().map(|line| line.split('\t').next().unwrap()).collect();
    assert_eq!(ratings, ["2.6", "4.2", ">4.4", "unrated", "unrated"]);
    assert!(told.starts_with("2.6\tpointing\n4.2\tXY-wing\n"), "{told}");
    let objects = sandbox.pipe("rate --format json", puzzles).exits(0).json_lines();
    assert_eq!([&objects[0]["number"], &objects[2]["number"]], [&json!(2.6), &json!(null)]);
    assert!(sandbox.pipe("rate", UNIQUE_SOLUTION).exits(0).stdout.contains("already solved"));
}

#[test]
fn generated_puzzles_have_the_rating_that_was_asked_for() {
    let sandbox = Sandbox::new();
    for (range, allowed) in
        [("2.6..3.0", &["2.6", "2.8", "3.0"][..]), ("1.5", &["1.5"]), (">4.4", &[">4.4"])]
    {
        let puzzles = sandbox.run(&format!("generate --count 4 --rating {range}")).exits(0).stdout;
        let told = sandbox.pipe("rate", puzzles).exits(0).stdout;
        assert_eq!(
            told.lines().filter(|line| allowed.contains(&line.split('\t').next().unwrap())).count(),
            4,
            "{told}"
        );
    }
    sandbox.run("generate --rating 4.0..2.0").refuses(&["--rating"]);
}

#[test]
fn a_run_is_grouped_by_the_rating_of_its_puzzles() {
    let sandbox = Sandbox::new();
    let puzzles = lines(&[rated("2.0"), rated("4.2"), rated("7.1"), TWO_SOLUTIONS]);
    sandbox.pipe("run --solver dlx --corpus - --rounds 1 --out run", puzzles).exits(0);
    sandbox.run("report run --group-by rating").exits(0).says(&[
        "rating 2.0",
        "rating 4.2",
        "rating >4.4",
        "unrated",
    ]);
}

#[test]
fn a_finding_gives_the_means_where_a_solver_makes_no_trial() {
    let sandbox = Sandbox::new();
    let solvers = "--solver cp:propagation=forward --solver cp";
    sandbox.pipe(&format!("run {solvers} --corpus - --rounds 1 --out run"), rated("2.0")).exits(0);
    sandbox.run("report run --metric trials --out trials").exits(0).says(&["means: A 0, B"]);
    assert!(sandbox.read("trials/report.md").contains("trials, against 0."));
}

#[test]
fn a_sheet_has_pages_of_puzzles_and_then_of_answers() {
    let sandbox = Sandbox::new();
    let puzzles = sandbox.run("generate --count 6").exits(0).stdout + TWO_SOLUTIONS;
    let ran = sandbox.pipe("convert --to sheet --out sheet.pdf", puzzles.clone()).exits(0);
    assert!(ran.stderr.contains("puzzle 7 is unrated"), "{}", ran.stderr);
    let pdf = std::fs::read(sandbox.path("sheet.pdf")).unwrap();
    assert!(String::from_utf8_lossy(&pdf).contains("/Count 3"));
    sandbox.pipe("convert --to sheet", puzzles).refuses(&["--out FILE.pdf"]);
}
