//! Wilcoxon's signed-rank test, and Holm's correction for testing several pairs.

use crate::ordering::Sort;
use statrs::distribution::{ContinuousCDF, Normal};

#[derive(Clone, Copy, Debug)]
pub(crate) struct SignedRanks {
    /// Two-sided.
    pub(crate) p: f64,
    /// The rank-biserial correlation: from -1, if every difference is negative, to 1.
    pub(crate) effect: f64,
}

impl SignedRanks {
    /// Zeros are dropped and ties share their rank. The test is exact where SciPy's default is.
    pub(crate) fn of(differences: &[f64]) -> Self {
        let mut signed: Vec<f64> = differences.iter().copied().filter(|&d| d != 0.0).collect();
        signed.sort_unstable_by(|a, b| a.abs().total_cmp(&b.abs()));
        // Doubled, so that a shared rank is still whole.
        let (mut ranks, mut positive) = (Vec::with_capacity(signed.len()), 0);
        let mut is_plain = signed.len() == differences.len();
        for tied in signed.chunk_by(|a, b| a.abs() == b.abs()) {
            let rank = 2 * ranks.len() + tied.len() + 1;
            positive += rank * tied.iter().filter(|&&difference| difference > 0.0).count();
            ranks.extend(tied.iter().map(|_| rank));
            is_plain &= tied.len() == 1;
        }
        let total: usize = ranks.iter().sum();
        if total == 0 {
            return Self { p: 1.0, effect: 0.0 };
        }
        let smaller = positive.min(total - positive);
        let is_exact = differences.len() <= if is_plain { 50 } else { 13 };
        let tail =
            if is_exact { exact_tail(&ranks, smaller) } else { normal_tail(&ranks, smaller) };
        Self { p: (2.0 * tail).min(1.0), effect: 2.0 * positive as f64 / total as f64 - 1.0 }
    }
}

/// The chance that a random choice of the ranks sums to `most` or less.
fn exact_tail(ranks: &[usize], most: usize) -> f64 {
    let mut chances = vec![0.0; most + 1];
    chances[0] = 1.0;
    for &rank in ranks {
        for sum in (0..=most).rev() {
            chances[sum] =
                (chances[sum] + sum.checked_sub(rank).map_or(0.0, |rest| chances[rest])) / 2.0;
        }
    }
    chances.iter().sum()
}

fn normal_tail(ranks: &[usize], most: usize) -> f64 {
    let halves = || ranks.iter().map(|&rank| rank as f64 / 2.0);
    let (mean, variance) = (halves().sum::<f64>(), halves().map(|half| half * half).sum::<f64>());
    Normal::standard().cdf((most as f64 - mean) / variance.sqrt())
}

/// The p-values, adjusted so that the chance of any false finding among them keeps its level.
pub(crate) fn holm(p_values: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..p_values.len()).collect();
    order.order_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let (mut adjusted, mut highest) = (p_values.to_vec(), 0.0_f64);
    for (rank, index) in order.into_iter().enumerate() {
        highest = highest.max(p_values[index] * (p_values.len() - rank) as f64);
        adjusted[index] = highest.min(1.0);
    }
    adjusted
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `count` values from -`shift` up; a small modulus gives ties and zeros.
    fn sample(count: u32, modulus: u32, shift: f64) -> Vec<f64> {
        (1..=count).map(|index| f64::from(index * 37 % modulus) - shift).collect()
    }

    #[test]
    fn p_values_and_effects_are_scipys() {
        for (count, modulus, shift, p, effect) in [
            (8, 101, 30.25, 1.0937500000e-01, 0.6666666667),
            (50, 101, 35.25, 1.3800985654e-03, 0.5090196078),
            (51, 101, 35.25, 1.0354490003e-03, 0.5279034691),
            (12, 7, 2.0, 1.0937500000e-01, 0.6000000000),
            (13, 11, 3.5, 1.0473632812e-01, 0.5274725275),
            (14, 7, 2.0, 9.6614208448e-02, 0.5384615385),
            (200, 11, 4.0, 1.8907634931e-05, 0.3650658734),
            (400, 1009, 470.25, 8.4386241608e-02, 0.0995760599),
        ] {
            let test = SignedRanks::of(&sample(count, modulus, shift));
            assert!(
                (test.p / p - 1.0).abs() < 1e-8 && (test.effect - effect).abs() < 1e-9,
                "{count}: {test:?}"
            );
        }
        assert_eq!(SignedRanks::of(&[0.0, 0.0]).p, 1.0);
    }

    #[test]
    fn holm_steps_down_and_never_falls() {
        assert_eq!(holm(&[0.25, 0.0625, 0.75, 0.28125]), [0.75, 0.25, 0.75, 0.75]);
    }
}
