//! Iterated racing, after López-Ibáñez and others' irace.
//!
//! All settings meet the instances in one order. After each stage, those that are clearly worse than the
//! leader drop out, and more do if the budget is short. If it is too short for all to start, several races
//! are held, and each newcomer resembles the best so far.

use crate::analysis::stats::{mean, squares, t_quantile};
use crate::ordering::Sort;
use anyhow::Result;
use dokubench_solvers::SeededRng;
use std::ops::Range;

/// A race needs this many runs for each newcomer, so that each is seen on a few instances.
pub(super) const RUNS_FOR_EACH: usize = 12;
const MOST_RACES: usize = 4;
/// So many of the best go on to the next race.
const ELITES: usize = 3;
/// A stage spends this share of what is left. The first cut is the riskiest, so it gets the most.
const STAGES_AHEAD: usize = 3;
/// No setting is called worse on fewer instances, or at a laxer level.
const FIRST_TEST: usize = 5;
const ALPHA: f64 = 0.01;

/// Runs a setting on some instances, and returns the logarithm of each cost, or `None` if it is disqualified.
pub(super) type Run<'a> = &'a mut dyn FnMut(usize, Range<usize>) -> Result<Option<Vec<f64>>>;

pub(super) struct Race<'a> {
    /// The label of each setting, such as `cp:unit=10,values=random`. The first is the default.
    labels: &'a [&'a str],
    instances: usize,
    /// For each setting, its costs on the first instances.
    pub(super) costs: Vec<Vec<f64>>,
    pub(super) runs: usize,
    run: Run<'a>,
    rng: SeededRng,
}

impl<'a> Race<'a> {
    pub(super) fn new(
        labels: &'a [&'a str],
        instances: usize,
        rng: SeededRng,
        run: Run<'a>,
    ) -> Self {
        Self { labels, instances, costs: vec![Vec::new(); labels.len()], runs: 0, run, rng }
    }

    /// The best setting that at most `budget` runs can find, unless all that were tried are disqualified.
    pub(super) fn winner(&mut self, budget: usize) -> Result<Option<usize>> {
        let mut untried = Vec::from_iter(1..self.labels.len());
        let mut elites = vec![0];
        let is_ample = budget >= self.labels.len() * RUNS_FOR_EACH.min(self.instances);
        let races = if is_ample { 1 } else { (budget / (8 * RUNS_FOR_EACH)).clamp(1, MOST_RACES) };
        for races_left in (1..=races).rev() {
            let share = (budget - self.runs) / races_left;
            let room =
                if is_ample { untried.len() } else { (share / RUNS_FOR_EACH).min(untried.len()) };
            self.sort_by_likeness(&mut untried, if races_left == races { &[] } else { &elites });
            elites.extend(untried.drain(..room));
            elites = self.hold(elites, self.runs + share)?;
        }
        Ok(elites.first().copied())
    }

    /// Those that share most values with an elite tend to come first.
    fn sort_by_likeness(&mut self, settings: &mut [usize], elites: &[usize]) {
        let values = |setting: usize| self.labels[setting].split([':', ',']);
        let shared =
            |one, other| values(one).filter(|value| values(other).any(|its| its == *value)).count();
        self.rng.shuffle(settings);
        settings.order_by_key(|&setting| {
            let likeness = elites.iter().map(|&elite| shared(setting, elite)).max().unwrap_or(0);
            std::cmp::Reverse(2 * likeness + self.rng.below(4))
        });
    }

    /// Races until there have been `most_runs` in all. Returns the best few, in order.
    fn hold(&mut self, mut field: Vec<usize>, most_runs: usize) -> Result<Vec<usize>> {
        let (mut depth, mut fallen) = (0, Vec::new());
        while field.len() > 1 && depth < self.instances && most_runs - self.runs >= field.len() {
            let affordable = (most_runs - self.runs) / field.len();
            let is_ample = affordable >= self.instances - depth;
            let is_final = field.len() == 2;
            let step =
                if is_ample || is_final { affordable } else { affordable.div_ceil(STAGES_AHEAD) };
            // Even with runs to spare, a stage is short, so that no time goes on hopeless settings.
            depth = (depth + step.min(depth.max(2 * FIRST_TEST))).min(self.instances);
            self.run_to(depth, &mut field)?;
            let mean_of = |setting: usize| mean(&self.costs[setting][..depth]);
            // A tie goes to the earliest, and so to the default.
            field.order_by(|&one, &other| {
                mean_of(one).total_cmp(&mean_of(other)).then(one.cmp(&other))
            });
            let worst_kept =
                field.first().map_or(0.0, |&leader| mean_of(leader)) + self.margin(&field, depth);
            let mut kept = field.partition_point(|&setting| mean_of(setting) <= worst_kept);
            if !is_ample && !is_final {
                kept = kept.min(field.len().div_ceil(2));
            }
            fallen.splice(..0, field.split_off(kept));
        }
        Ok(field.into_iter().chain(fallen).take(ELITES).collect())
    }

    /// The order is random, so that a drift in the machine's speed favours no setting.
    fn run_to(&mut self, depth: usize, field: &mut Vec<usize>) -> Result<()> {
        self.rng.shuffle(field);
        for setting in std::mem::take(field) {
            let unseen = self.costs[setting].len().min(depth)..depth;
            self.runs += unseen.len();
            let costs =
                if unseen.is_empty() { Some(Vec::new()) } else { (self.run)(setting, unseen)? };
            if let Some(costs) = costs {
                self.costs[setting].extend(costs);
                field.push(setting);
            }
        }
        Ok(())
    }

    /// How far behind the leader a mean may be by chance: Fisher's least significant difference, with
    /// instances as blocks.
    fn margin(&self, field: &[usize], depth: usize) -> f64 {
        if depth < FIRST_TEST || field.len() < 2 {
            return f64::INFINITY;
        }
        let on = |instance: usize| {
            Vec::from_iter(field.iter().map(|&setting| self.costs[setting][instance]))
        };
        let hardness = Vec::from_iter((0..depth).map(|instance| mean(&on(instance))));
        let residuals = |&setting: &usize| {
            squares(&Vec::from_iter(
                self.costs[setting].iter().zip(&hardness).map(|(cost, usual)| cost - usual),
            ))
        };
        let freedom = ((field.len() - 1) * (depth - 1)) as f64;
        let variance = field.iter().map(residuals).sum::<f64>() / freedom;
        t_quantile(ALPHA, freedom) * (2.0 * variance / depth as f64).sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::Observation;
    use crate::analysis::scripted::Script;
    use crate::analysis::stats::normal;
    use crate::tune::verdict;

    const INSTANCES: usize = 100;

    /// The winner among 200 settings, whose logarithmic costs are `merit`, an instance's hardness and noise.
    fn winner(merit: impl Fn(usize) -> f64, budget: usize, seed: u64) -> usize {
        let labels = Vec::from_iter(
            (0..200).map(|at| format!("s:a={},b={},c={}", at % 5, at / 5 % 5, at / 25)),
        );
        let labels = Vec::from_iter(labels.iter().map(String::as_str));
        let (mut rng, mut runs) = (SeededRng::new(seed, [1; 3]), 0);
        let hardness = Vec::from_iter((0..INSTANCES).map(|_| 2.0 * normal(&mut rng)));
        let mut run = |setting, instances: Range<usize>| {
            runs += instances.len();
            Ok(Some(
                instances
                    .map(|at| merit(setting) + hardness[at] + 0.2 * normal(&mut rng))
                    .collect(),
            ))
        };
        let winner =
            Race::new(&labels, INSTANCES, SeededRng::new(seed, [2; 3]), &mut run).winner(budget);
        assert!(runs <= budget, "{runs}");
        winner.unwrap().unwrap()
    }

    #[test]
    fn a_planted_best_is_found_with_a_fifth_of_the_grid() {
        let finds = |&seed: &u64| {
            let best = 1 + 7 * seed as usize % 199;
            winner(|setting| if setting == best { -0.2 } else { 0.0 }, 200 * INSTANCES / 5, seed)
                == best
        };
        let found = (0..100).filter(finds).count();
        assert!(found >= 97, "{found}");
    }

    #[test]
    fn a_budget_too_small_for_all_follows_the_options_that_help() {
        let faults = |at: usize| {
            [at % 5 != 3, at / 5 % 5 != 2, at / 25 != 6].map(f64::from).iter().sum::<f64>()
        };
        let found = (0..100)
            .filter(|&seed| faults(winner(|at| 0.3 * faults(at), 800, seed)) == 0.0)
            .count();
        // Only a third of the settings can be tried, so blind draws would find it in a third of the seeds.
        assert!(found >= 80, "{found}");
    }

    #[test]
    fn among_equals_a_gain_is_claimed_in_at_most_one_seed_in_twenty() {
        let claims_gain = |gain: f64, seed: u64| {
            let (mut rng, mut script) = (SeededRng::new(seed, [3; 3]), Script::new(2, 25, 1e15));
            let costs =
                [0.0, gain].map(|gain| [(); 25].map(|()| 12.0 - gain + 0.2 * normal(&mut rng)));
            for _ in 0..3 {
                script.take_round(|side, at| {
                    Some(Observation::Solved((costs[side][at] + 0.05 * normal(&mut rng)).exp()))
                });
            }
            winner(|_| 0.0, 400, seed) > 0
                && verdict(&script.results()).starts_with("The winner is better")
        };
        let false_claims = (0..400).filter(|&seed| claims_gain(0.0, seed)).count();
        assert!(false_claims <= 20, "{false_claims}");
        assert!((0..20).filter(|&seed| claims_gain(0.3, seed)).count() >= 15);
    }
}
