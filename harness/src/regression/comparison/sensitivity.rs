//! How large a slowdown must be for a comparison to catch it.

use crate::analysis::stats::Differences;

/// The half-width of an interval with this alpha is passed on one side one time in ten.
const ONE_IN_TEN: f64 = 0.2;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sensitivity {
    /// The least slowdown, as a ratio, that would be called a regression nine times in ten.
    pub(crate) caught: f64,
    /// The same after `more_rounds` further rounds.
    pub(crate) caught_with_more: f64,
    pub(crate) more_rounds: u32,
}

impl Sensitivity {
    /// A regression needs the whole interval above the threshold. So the true ratio must pass the
    /// threshold by the interval's half-width, and by as much again as an estimate may fall short.
    pub(super) fn of(differences: &Differences, alpha: f64, threshold: f64) -> Option<Self> {
        let half_width = |alpha| differences.estimate_on_these_puzzles(alpha)?.half_width;
        let margin = half_width(alpha)? + half_width(ONE_IN_TEN)?;
        // Four times the rounds halve the margin.
        Some(Self {
            caught: (1.0 + threshold) * margin.exp(),
            caught_with_more: (1.0 + threshold) * (margin / 2.0).exp(),
            more_rounds: 3 * differences.rounds() as u32,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::stats::normal;
    use dokubench_solvers::SeededRng;

    #[test]
    fn the_slowdown_that_it_names_is_caught_nine_times_in_ten() {
        let rng = &mut SeededRng::new(1, [0; 3]);
        let mut draw = |ratio: f64, rounds: u32| {
            let logs: Vec<f64> = (0..rounds).map(|_| ratio.ln() + 0.1 * normal(rng)).collect();
            Differences::of_one(&logs)
        };
        let mut caught = [0; 2];
        for _ in 0..1000 {
            let said = Sensitivity::of(&draw(1.0, 50), 0.01, 0.01).unwrap();
            let trials = [(said.caught, 50), (said.caught_with_more, 50 + said.more_rounds)];
            for (caught, (ratio, rounds)) in caught.iter_mut().zip(trials) {
                let interval =
                    draw(ratio, rounds).estimate_on_these_puzzles(0.01).unwrap().ratios();
                *caught += u32::from(interval.unwrap().0 > 1.01);
            }
        }
        assert!(caught.iter().all(|caught| (850..=950).contains(caught)), "{caught:?}");
    }
}
