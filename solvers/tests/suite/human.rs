//! `human` and the ratings.

use crate::common::{
    HARD, SMALL_LAYOUTS, classic, layout, seeded, solutions, solver, varied_puzzle,
};
use dokubench_solvers::generate::{Kind, Recipe};
use dokubench_solvers::{
    Budget, Event, Layout, Puzzle, Rater, Search, SeededRng, Technique, Unrated,
};
use proptest::prelude::*;
use std::collections::HashSet;

/// Generated puzzles, rated by Sukaku Explainer 1.18.1 with Sudoku Explainer 1.2.1's techniques.
const REFERENCE: &str = include_str!("../reference/ratings.tsv");

fn rate(puzzle: &Puzzle) -> Result<String, Unrated> {
    Rater::default().rate(puzzle, Budget::default()).map(|rating| rating.to_string())
}

/// Checks each step against the solutions that agree with the guesses made so far, and returns the techniques used.
fn check_steps(puzzle: &Puzzle) -> HashSet<Technique> {
    let grids = solutions("dlx", puzzle, u64::MAX).0;
    // The solutions that are still ahead, under each guess that stands.
    let mut ahead: Vec<Vec<&Vec<u8>>> = vec![grids.iter().collect()];
    let mut used = HashSet::new();
    let mut check = |event| {
        let open = ahead.last_mut().unwrap();
        match event {
            Event::Deduce(technique) => drop(used.insert(technique)),
            Event::Remove { cell, value, .. } => {
                assert!(open.iter().all(|grid| grid[cell] != value), "{puzzle}")
            }
            Event::Imply(placed, _) => {
                assert!(open.iter().all(|grid| grid[placed.cell] == placed.value), "{puzzle}")
            }
            Event::DeadEnd => assert!(open.is_empty(), "{puzzle}"),
            Event::Exclude { cell, value } => open.retain(|grid| grid[cell] != value),
            Event::Trial { cell, value, .. } => {
                let below = open.iter().copied().filter(|grid| grid[cell] == value).collect();
                ahead.push(below);
            }
            Event::Undo => drop(ahead.pop()),
            _ => {}
        }
    };
    let outcome = solver("human").solve(puzzle, Search::all().with_observer(&mut check));
    assert_eq!(outcome.count(), grids.len() as u64, "{puzzle}");
    used
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn no_technique_removes_a_value_of_a_solution_on_any_layout(spec in prop::sample::select(&SMALL_LAYOUTS), seed: u64) {
        check_steps(&varied_puzzle(&layout(spec), seed));
    }

    #[test]
    fn a_rating_is_the_hardest_step_and_needs_one_solution(spec in prop::sample::select(&SMALL_LAYOUTS), seed: u64) {
        let puzzle = varied_puzzle(&layout(spec), seed);
        let outcome = solutions("human", &puzzle, 2).1;
        let expected = match outcome.count() {
            0 => Err(Unrated::NoSolution),
            2 => Err(Unrated::SeveralSolutions),
            _ if outcome.counters().guesses() != Some(0) => Ok(">4.4".into()),
            _ => Ok(check_steps(&puzzle).into_iter().map(Technique::rating).max().map_or("0.0".into(), |rating| rating.to_string())),
        };
        prop_assert_eq!(rate(&puzzle), expected);
    }
}

#[test]
fn every_technique_is_used_and_removes_no_value_of_a_solution() {
    let mut used = HashSet::new();
    for (spec, count) in [("3x3", 600), ("3x3+diagonals", 10), ("latin:7", 40), ("2x4", 40)] {
        for kind in [Kind::Minimal, Kind::Multiple] {
            let recipe = Recipe::new(&layout(spec), kind);
            for index in 0..count {
                used.extend(check_steps(&recipe.puzzle(1, index).unwrap()));
            }
        }
    }
    let unused: Vec<Technique> =
        Technique::all().filter(|technique| !used.contains(technique)).collect();
    assert_eq!(unused, []);
}

#[test]
fn ratings_are_those_of_sudoku_explainer_in_any_disguise() {
    let mut rng = SeededRng::new(1, [0; 3]);
    let mut differences = Vec::new();
    for row in REFERENCE.lines().skip(1) {
        let [line, theirs, _] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let expected = if theirs.parse::<f64>().unwrap() > 4.4 { ">4.4" } else { theirs };
        for puzzle in [classic(line), classic(line).isomorph(&mut rng)] {
            let ours = rate(&puzzle).unwrap();
            if ours != expected {
                differences.push(format!("{puzzle} is {ours}, not {expected}"));
            }
        }
    }
    assert_eq!(differences, [""; 0]);
}

#[test]
fn a_count_that_is_cut_short_gives_no_rating() {
    let rating = Rater::default().rate(&classic(HARD), Budget::default().with_trials(1));
    assert_eq!(rating, Err(Unrated::Undecided));
}

#[test]
fn a_recipe_keeps_to_its_ratings() {
    let recipe = |kind, range: &str| {
        Recipe::new(&Layout::classic(), kind).with_rating(range.parse().unwrap())
    };
    for (range, allowed) in
        [("2.6..3.0", &["2.6", "2.8", "3.0"][..]), ("1.2", &["1.2"]), (">4.4", &[">4.4"])]
    {
        for index in 0..5 {
            let rating = rate(&recipe(Kind::Minimal, range).puzzle(3, index).unwrap()).unwrap();
            assert!(allowed.contains(&&*rating), "{rating} for {range}");
        }
    }
    let refusal = recipe(Kind::Multiple, "2.6").puzzle(0, 0).unwrap_err().to_string();
    assert!(refusal.contains("one solution"), "{refusal}");
}
