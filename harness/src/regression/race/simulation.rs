//! Seeded simulations of the ranking and the race as they ship, on an unkind machine.
//!
//! Each solver drifts from round to round, timings have heavy tails, and the time limit lies at the
//! median puzzle, so that many instances pass it in some rounds only.

use super::looks::{Race, Track};
use crate::analysis::scripted::Script;
use crate::analysis::stats::{normal, wilson};
use crate::analysis::{Observation, Results, Standing};
use crate::regression::comparison::{Rules, Verdict};
use crate::run::skips::{Skips, Taken};
use crate::study::Gauge;
use crate::verify::Status;
use anyhow::Result;
use dokubench_solvers::SeededRng;
use std::time::Duration;

/// It is long enough that instances are skipped after two timeouts.
const LIMIT: Duration = Duration::from_secs(1);
const PUZZLES: usize = 30;
const DRIFT: f64 = 0.03;
const NOISE: f64 = 0.08;

struct Simulation {
    rng: SeededRng,
    script: Script,
    skips: Skips,
    /// The logarithm of each puzzle's time over the limit.
    difficulties: Vec<f64>,
    /// How many times as long the second solver truly takes.
    slowdown: f64,
}

impl Simulation {
    /// `spread` is the standard deviation of the puzzles' log times.
    fn new(seed: u64, spread: f64, slowdown: f64, is_race: bool) -> Self {
        let mut rng = SeededRng::new(seed, [0; 3]);
        let difficulties = (0..PUZZLES).map(|_| spread * normal(&mut rng)).collect();
        let script = Script::new(2, PUZZLES, LIMIT.as_nanos() as f64);
        Self { rng, script, skips: Skips::new(LIMIT, is_race), difficulties, slowdown }
    }
}

impl Track for Simulation {
    fn take_round(&mut self, round: u32, _: Gauge) -> Result<Duration> {
        let Self { rng, script, skips, difficulties, slowdown } = self;
        let levels = [0.0, slowdown.ln()].map(|level| level + DRIFT * normal(rng));
        let limit_ns = LIMIT.as_nanos() as f64;
        let mut taken = Vec::new();
        script.take_round(|solver, instance| {
            // One timing in fifty is interrupted, and takes up to twenty times as long.
            let tail = if rng.below(50) == 0 { rng.below(300) as f64 / 100.0 } else { 0.0 };
            let log = difficulties[instance] + levels[solver] + NOISE * normal(rng) + tail;
            let is_solved = log <= 0.0 && !skips.includes(solver, instance);
            let time_ns = is_solved.then(|| (limit_ns * log.exp()) as u64);
            let status = if is_solved { Status::Ok } else { Status::Timeout };
            taken.push(Taken { solver, instance, round, status, time_ns });
            Some(Observation::of(status, time_ns.unwrap_or(0) as f64))
        });
        taken.into_iter().for_each(|measurement| skips.note(measurement));
        Ok(Duration::ZERO)
    }

    fn has_time(&self) -> bool {
        true
    }

    fn withdraw(&mut self, _: usize, _: usize) {
        unreachable!("the only pair ends the race by leaving it");
    }

    fn results(&self) -> Result<Results> {
        Ok(self.script.results())
    }
}

/// Asserts that the `event` happens in at most a share `limit` of `most_runs` seeded runs.
///
/// A build that is not optimised stops early on stronger evidence, which is that the share's whole
/// 95% interval lies under the limit. With `--release`, it prints the figures that the docs give.
fn assert_rare(event: &str, limit: f64, most_runs: usize, happens: &dyn Fn(u64) -> bool) {
    const BATCH: usize = 100;
    let (mut count, mut runs, mut share) = (0, 0, 1.0);
    while runs < most_runs {
        count += (runs..runs + BATCH).filter(|&seed| happens(seed as u64)).count();
        runs += BATCH;
        share = count as f64 / runs as f64;
        if cfg!(debug_assertions) && wilson(share, runs).1 <= limit {
            break;
        }
    }
    println!("{event}: {count} of {runs} runs");
    assert!(share <= limit, "{event}: {share}");
}

fn is_ranked_apart(seed: u64, spread: f64, slowdown: f64, rounds: u32) -> bool {
    let mut simulation = Simulation::new(seed, spread, slowdown, false);
    for round in 1..=rounds {
        simulation.take_round(round, Gauge::Time).unwrap();
    }
    let standing = simulation.results().unwrap().rankings()[0].pairs[0].standing;
    matches!(standing, Standing::Faster(_) | Standing::QuickerButSolvesFewer(_))
}

fn raises_alarm(seed: u64, spread: f64, slowdown: f64, threshold: f64) -> bool {
    let rules = Rules::for_race(Gauge::Time, Some(threshold), false);
    let race = Race { names: &["pair".into()], corpora: 1, most_rounds: 50, rules };
    let comparison = race.run(&mut Simulation::new(seed, spread, slowdown, true)).unwrap();
    comparison.verdict() == Verdict::Regressed
}

#[test]
fn identical_solvers_are_ranked_apart_at_most_7_percent_of_the_time() {
    for spread in [0.1, 1.0] {
        for rounds in [2, 3, 5, 10, 30] {
            let errs = |seed| is_ranked_apart(seed, spread, 1.0, rounds);
            assert_rare(&format!("spread {spread}, {rounds} rounds"), 0.07, 1000, &errs);
        }
    }
    let misses = |seed| !is_ranked_apart(seed, 1.0, 1.5, 5);
    assert_rare("a real difference is missed", 0.1, 1000, &misses);
}

#[test]
fn a_race_raises_at_most_5_percent_false_alarms() {
    // The last two are the worst cases, in which the true change is right at the threshold.
    for (slowdown, threshold) in [(1.0, 0.05), (1.0, 0.0), (1.05, 0.05)] {
        for spread in [0.1, 1.0] {
            let errs = |seed| raises_alarm(seed, spread, slowdown, threshold);
            let event = format!("spread {spread}, slowdown {slowdown}, threshold {threshold}");
            assert_rare(&event, 0.05, 500, &errs);
        }
    }
    let misses = |seed| !raises_alarm(seed, 1.0, 1.2, 0.05);
    assert_rare("a real slowdown is missed", 0.1, 500, &misses);
}
