//! `backtracking`, `forward-checking` and `ac3`, against their definitions.

use crate::common::{
    HARD, SMALL_LAYOUTS, are_peers, classic, every_mix, layout, seeded, solutions, solver,
    sorted_solutions, varied_puzzle,
};
use dokubench_solvers::{Budget, Event, Layout, Puzzle, Search, SeededRng};
use proptest::prelude::*;
use std::collections::VecDeque;

fn trials(spec: &str, puzzle: &Puzzle) -> u64 {
    solutions(spec, puzzle, 5).1.counters().trials().unwrap()
}

fn events(spec: &str, puzzle: &Puzzle, most_trials: u64) -> Vec<Event> {
    let mut events = Vec::new();
    let mut keep = |event| events.push(event);
    let budget = Budget::default().with_trials(most_trials);
    solver(spec).solve(puzzle, Search::all().with_budget(budget).with_observer(&mut keep));
    events
}

/// The largest arc-consistent domains within these, straight from the definition: drop any value
/// for which some peer has no different value, until none is left to drop. `None` is a wipe-out.
fn closure(layout: &Layout, mut domains: Vec<u64>) -> Option<Vec<u64>> {
    loop {
        let before = domains.clone();
        for (cell, domain) in domains.iter_mut().enumerate() {
            for peer in (0..before.len()).filter(|&peer| are_peers(layout, cell, peer)) {
                let unsupported = (0..layout.side()).filter(|bit| before[peer] & !(1 << bit) == 0);
                *domain = unsupported.fold(*domain, |set, bit| set & !(1 << bit));
            }
        }
        if domains.contains(&0) {
            return None;
        }
        if domains == before {
            return Some(domains);
        }
    }
}

/// The domains that the puzzle allows, less the values of each blank's given peers.
fn starting_domains(puzzle: &Puzzle) -> Vec<u64> {
    let (layout, givens) = (puzzle.layout(), puzzle.givens());
    let domain = |cell| {
        let peers =
            (0..givens.len()).filter(|&peer| givens[peer] != 0 && are_peers(layout, cell, peer));
        peers.fold(puzzle.allowed(cell), |set, peer| set & !(1 << (givens[peer] - 1)))
    };
    (0..givens.len()).map(domain).collect()
}

fn any_layout() -> impl Strategy<Value = &'static str> {
    prop::sample::select([&SMALL_LAYOUTS[..], &["3x3"]].concat())
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn ac3_reaches_exactly_the_arc_consistent_closure(spec in any_layout(), seed: u64) {
        let puzzle = varied_puzzle(&layout(spec), seed);
        // The domains under each trial that stands, and the closure that they should come to.
        let mut frames = vec![starting_domains(&puzzle)];
        let mut expected = closure(puzzle.layout(), (0..frames[0].len()).map(|cell| puzzle.allowed(cell)).collect());
        let events = events("ac3", &puzzle, 12);
        // Only clashing givens end a search with no event.
        prop_assert!(!events.is_empty() || expected.is_none());
        for event in events {
            match event {
                Event::Remove { cell, value, .. } => frames.last_mut().unwrap()[cell] &= !(1 << (value - 1)),
                Event::Choose { .. } | Event::Solution => prop_assert_eq!(frames.last(), expected.as_ref()),
                Event::DeadEnd => prop_assert_eq!(&expected, &None),
                Event::Undo => drop(frames.pop()),
                Event::Trial { cell, value, .. } => {
                    let mut domains = frames.last().unwrap().clone();
                    domains[cell] = 1 << (value - 1);
                    expected = closure(puzzle.layout(), domains.clone());
                    frames.push(domains);
                }
                _ => {}
            }
        }
    }

    #[test]
    fn every_mix_lists_the_solutions_of_dfs(spec in prop::sample::select(&SMALL_LAYOUTS), seed: u64) {
        let puzzle = varied_puzzle(&layout(spec), seed);
        let expected = sorted_solutions("dfs", &puzzle);
        for mix in ["backtracking", "forward-checking", "ac3"].into_iter().flat_map(every_mix) {
            prop_assert_eq!(&sorted_solutions(&mix, &puzzle), &expected, "{}", mix);
        }
    }

    #[test]
    fn backtracking_makes_the_trials_of_dfs_and_more_inference_makes_no_more(spec in any_layout(), seed: u64) {
        let puzzle = varied_puzzle(&layout(spec), seed);
        let [dfs, plain, forward, arcs] = ["dfs", "backtracking", "forward-checking", "ac3"].map(|spec| trials(spec, &puzzle));
        prop_assert!(dfs == plain && plain >= forward && forward >= arcs, "{dfs} {plain} {forward} {arcs}");
    }
}

#[test]
fn ac3_revises_its_queue_in_order_and_counts_each_revision() {
    let (mut queue, mut revisions) = (VecDeque::new(), 0);
    for event in events("ac3", &classic(HARD), 300) {
        match event {
            Event::Enqueue { cell, peer } => {
                assert!(!queue.contains(&(cell, peer)));
                queue.push_back((cell, peer));
            }
            Event::Revise { cell, peer } => {
                assert_eq!(queue.pop_front(), Some((cell, peer)));
                revisions += 1;
            }
            Event::DeadEnd => queue.clear(),
            Event::Trial { .. } => assert!(queue.is_empty()),
            _ => {}
        }
    }
    let search = Search::all().with_budget(Budget::default().with_trials(300));
    let outcome = solver("ac3").solve(&classic(HARD), search);
    assert_eq!(outcome.counters().iter().last(), Some(("revisions", revisions)));
}

#[test]
fn the_heuristics_choose_as_their_definitions_say() {
    let mut rng = SeededRng::new(1, [0; 3]);
    (0..20).for_each(|_| check_first_choices(&classic(HARD).isomorph(&mut rng)));
}

fn check_first_choices(puzzle: &Puzzle) {
    let domains = starting_domains(puzzle);
    let blanks = || (0..81).filter(|&cell| puzzle.givens()[cell] == 0);
    let first_trial = |spec| {
        events(spec, puzzle, 1).into_iter().find_map(|event| match event {
            Event::Trial { cell, value, .. } => Some((cell, value)),
            _ => None,
        })
    };
    let smallest = blanks().min_by_key(|&cell| domains[cell].count_ones()).unwrap();
    assert_eq!(first_trial("backtracking:variables=mrv").unwrap().0, smallest);

    let first = blanks().next().unwrap();
    let has = |cell: usize, value: u8| domains[cell] >> (value - 1) & 1 == 1;
    let rivals = |&value: &u8| {
        blanks().filter(|&peer| are_peers(puzzle.layout(), first, peer) && has(peer, value)).count()
    };
    let gentlest = (1..=9).filter(|&value| has(first, value)).min_by_key(rivals).unwrap();
    assert_eq!(first_trial("backtracking:values=lcv"), Some((first, gentlest)));
}
