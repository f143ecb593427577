//! Seeded simulations of the ranking and the race as they ship, on an unkind machine.
//!
//! Each solver drifts from round to round, timings have heavy tails, and the time limit lies at the
//! median puzzle, so that many instances pass it in some rounds only.

use super::looks::{Race, Track};
use crate::analysis::scripted::Script;
use crate::analysis::stats::normal;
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

fn share(runs: u64, happens: impl Fn(u64) -> bool) -> f64 {
    (0..runs).filter(|&seed| happens(seed)).count() as f64 / runs as f64
}

fn ranked_apart(spread: f64, slowdown: f64, rounds: u32) -> f64 {
    share(1000, |seed| {
        let mut simulation = Simulation::new(seed, spread, slowdown, false);
        (1..=rounds)
            .try_for_each(|round| simulation.take_round(round, Gauge::Time).map(drop))
            .unwrap();
        let standing = simulation.results().unwrap().rankings()[0].pairs[0].standing;
        matches!(standing, Standing::Faster(_) | Standing::QuickerButSolvesFewer(_))
    })
}

fn alarms(spread: f64, slowdown: f64, threshold: f64) -> f64 {
    let rules = Rules::for_race(Gauge::Time, Some(threshold), false);
    let race = Race { names: &["pair".into()], corpora: 1, most_rounds: 50, rules };
    share(500, |seed| {
        let comparison = race.run(&mut Simulation::new(seed, spread, slowdown, true)).unwrap();
        comparison.verdict() == Verdict::Regressed
    })
}

#[test]
fn identical_solvers_are_ranked_apart_at_most_7_percent_of_the_time() {
    for spread in [0.1, 1.0] {
        for rounds in [2, 3, 5, 10, 30] {
            let share = ranked_apart(spread, 1.0, rounds);
            println!("spread {spread}, {rounds} rounds: ranked apart in {share}");
            assert!(share <= 0.07, "spread {spread}, {rounds} rounds: {share}");
        }
    }
    assert!(ranked_apart(1.0, 1.5, 5) >= 0.9, "a real difference must still be found");
}

#[test]
fn a_race_raises_at_most_5_percent_false_alarms() {
    // The last two are the worst cases, in which the true change is right at the threshold.
    for (slowdown, threshold) in [(1.0, 0.05), (1.0, 0.0), (1.05, 0.05)] {
        for spread in [0.1, 1.0] {
            let share = alarms(spread, slowdown, threshold);
            println!(
                "spread {spread}, slowdown {slowdown}, threshold {threshold}: alarms in {share}"
            );
            assert!(share <= 0.05, "spread {spread}, slowdown {slowdown}: {share}");
        }
    }
    assert!(alarms(1.0, 1.2, 0.05) >= 0.9, "a real slowdown must still be caught");
}
