//! A confidence interval for a mean difference that knows about rounds.
//!
//! Drift moves all puzzles of a round together, so more puzzles cannot average it out. The mean is
//! uncertain for two reasons: the rounds, and which puzzles were drawn. Each gets a variance from a
//! two-way analysis of variance and a t quantile of its own, and the two half-widths add in squares
//! (Banerjee's interval). Unlike a bootstrap or Welch's pooled degrees of freedom, that keeps its
//! level with as few as two rounds.

use statrs::distribution::{ContinuousCDF, StudentsT};

/// Differences by puzzle and round, summed as they come.
pub(crate) struct Differences {
    round_sums: Vec<f64>,
    puzzle_means: Vec<f64>,
    /// The sum of squares left once each puzzle's mean is taken out.
    squares: f64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Estimate {
    pub(crate) mean: f64,
    /// Absent with one round, which says nothing of drift, or one puzzle, which says nothing of others.
    pub(crate) half_width: Option<f64>,
}

impl Differences {
    pub(crate) fn new(rounds: usize) -> Self {
        Self { round_sums: vec![0.0; rounds], puzzle_means: Vec::new(), squares: 0.0 }
    }

    /// For a single quantity, such as a total, that has a difference in each round.
    pub(crate) fn of_one(by_round: &[f64]) -> Self {
        let mut differences = Self::new(by_round.len());
        differences.add(by_round);
        differences
    }

    pub(crate) fn rounds(&self) -> usize {
        self.round_sums.len()
    }

    /// Adds a puzzle's difference in each round.
    pub(crate) fn add(&mut self, by_round: &[f64]) {
        let mean = mean(by_round);
        for (sum, difference) in self.round_sums.iter_mut().zip(by_round) {
            *sum += difference;
            self.squares += (difference - mean).powi(2);
        }
        self.puzzle_means.push(mean);
    }

    /// For all puzzles like these. `alpha` is 0.05 for a 95% interval.
    pub(crate) fn estimate(&self, alpha: f64) -> Option<Estimate> {
        let puzzles = self.puzzle_means.len() as f64;
        let rounds = self.round_sums.len() as f64;
        let on_these = self.estimate_on_these_puzzles(alpha)?;
        let Some(of_rounds) = on_these.half_width.filter(|_| puzzles > 1.0) else {
            return Some(Estimate { half_width: None, ..on_these });
        };
        let round_squares = puzzles * squares(&self.round_means());
        let noise = (self.squares - round_squares) / ((puzzles - 1.0) * (rounds - 1.0));
        // The noise is in both variances, and the rounds' has counted it already.
        let variance = (squares(&self.puzzle_means) / (puzzles - 1.0) - noise / rounds).max(0.0);
        let of_puzzles = t_quantile(alpha, puzzles - 1.0) * (variance / puzzles).sqrt();
        Some(Estimate { half_width: Some(of_rounds.hypot(of_puzzles)), ..on_these })
    }

    /// For these very puzzles: a t interval over the rounds.
    pub(crate) fn estimate_on_these_puzzles(&self, alpha: f64) -> Option<Estimate> {
        let (means, rounds) = (self.round_means(), self.round_sums.len() as f64);
        let spread =
            || t_quantile(alpha, rounds - 1.0) * (squares(&means) / (rounds - 1.0) / rounds).sqrt();
        Some(Estimate { mean: self.mean()?, half_width: (rounds > 1.0).then(spread) })
    }

    pub(crate) fn mean(&self) -> Option<f64> {
        (!self.puzzle_means.is_empty() && self.rounds() > 0).then(|| mean(&self.round_means()))
    }

    fn round_means(&self) -> Vec<f64> {
        self.round_sums.iter().map(|sum| sum / self.puzzle_means.len() as f64).collect()
    }
}

impl Estimate {
    /// For differences of logarithms: the ends of the interval as ratios.
    pub(crate) fn ratios(&self) -> Option<(f64, f64)> {
        self.half_width.map(|half| ((self.mean - half).exp(), (self.mean + half).exp()))
    }
}

pub(crate) fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// The sum of the squares of the values' distances from their mean.
pub(crate) fn squares(values: &[f64]) -> f64 {
    let mean = mean(values);
    values.iter().map(|value| (value - mean).powi(2)).sum()
}

/// The half-width of a two-sided interval, in standard errors.
pub(crate) fn t_quantile(alpha: f64, freedom: f64) -> f64 {
    // Past this the quantile no longer changes, and the library's search for it gets slow.
    let t = StudentsT::new(0.0, 1.0, freedom.min(1e5)).expect("the freedom is positive");
    t.inverse_cdf(1.0 - alpha / 2.0)
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;
    use dokubench_solvers::SeededRng;
    use statrs::distribution::Normal;

    pub(crate) fn normal(rng: &mut SeededRng) -> f64 {
        Normal::standard().inverse_cdf((rng.below(1 << 30) as f64 + 0.5) / f64::from(1 << 30))
    }

    fn of(table: &[[f64; 3]]) -> Differences {
        let mut differences = Differences::new(3);
        table.iter().for_each(|row| differences.add(row));
        differences
    }

    #[test]
    fn the_interval_is_scipys() {
        let table =
            [[0.10, 0.14, 0.09], [0.31, 0.33, 0.28], [-0.05, 0.02, -0.04], [0.2, 0.21, 0.22]];
        let over_rounds = of(&table).estimate_on_these_puzzles(0.05).unwrap();
        assert!((over_rounds.mean - 0.150833333333).abs() < 1e-9);
        assert!((over_rounds.half_width.unwrap() - 0.052083034187).abs() < 1e-9);
        assert!(
            (of(&table).estimate(0.05).unwrap().half_width.unwrap() - 0.229913316868).abs() < 1e-9
        );
    }

    #[test]
    fn one_round_gives_no_interval() {
        let mut differences = Differences::new(1);
        assert!(differences.estimate(0.05).is_none());
        [[0.5], [0.7]].iter().for_each(|row| differences.add(row));
        assert!(differences.estimate(0.05).unwrap().half_width.is_none());
    }

    /// Each solver drifts by 3% a round, and each timing has 10% of noise.
    #[test]
    fn under_drift_intervals_cover_the_truth_and_twins_stay_together() {
        const RUNS: usize = 2000;
        let rng = &mut SeededRng::new(1, [0; 3]);
        // The true log ratio, and how it varies between puzzles. The first are identical solvers.
        for (truth, spread) in [(0.0, 0.0), (0.2, 0.1), (0.7, 1.0)] {
            for rounds in [2, 3, 5, 10] {
                let covers = |_: &usize| {
                    let drift: Vec<f64> =
                        (0..rounds).map(|_| 0.03 * (normal(rng) - normal(rng))).collect();
                    let mut differences = Differences::new(rounds);
                    for _ in 0..30 {
                        let own = truth + spread * normal(rng);
                        differences.add(
                            &drift
                                .iter()
                                .map(|drift| own + drift + 0.14 * normal(rng))
                                .collect::<Vec<_>>(),
                        );
                    }
                    let estimate = differences.estimate(0.05).unwrap();
                    (estimate.mean - truth).abs() <= estimate.half_width.unwrap()
                };
                let share = (0..RUNS).filter(covers).count() as f64 / RUNS as f64;
                println!("spread {spread}, {rounds} rounds: {share}");
                assert!(share >= 0.93, "spread {spread}, {rounds} rounds: {share}");
            }
        }
    }
}
