//! The regression that a bisection looks for, and the order in which it tries commits.

use crate::regression::comparison::{Cell, Comparison, Finding, Verdict};
use crate::study::Gauge;
use anyhow::Result;

/// The regression that is being traced. A commit on the way may have another, which must not mislead.
pub(super) struct Symptom {
    aspect: Aspect,
    /// The solver and the corpus of each cell that shows it.
    cells: Vec<(String, String)>,
    /// The least of their ratios, if it is a regression in time or instructions.
    pub(super) ratio: Option<f64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Aspect {
    Correctness,
    Effort,
    Cost(Gauge),
}

impl Aspect {
    fn verdict(self, cell: &Cell) -> Option<Verdict> {
        match self {
            Self::Correctness => Some(cell.correctness),
            Self::Effort => cell.effort,
            Self::Cost(gauge) => cell.cost(gauge).0,
        }
    }
}

impl Symptom {
    /// The gravest regression of a comparison, if it has any.
    pub(super) fn of(comparison: &Comparison) -> Option<Self> {
        let aspects = [Aspect::Correctness, Aspect::Effort, Aspect::Cost(comparison.rules.gauge)];
        let shows = |aspect: Aspect, cell: &Cell| aspect.verdict(cell) == Some(Verdict::Regressed);
        let showing = |aspect| comparison.cells.iter().filter(move |cell| shows(aspect, cell));
        let aspect = aspects.into_iter().find(|&aspect| showing(aspect).next().is_some())?;
        let ratios = showing(aspect).filter_map(|cell| match aspect {
            Aspect::Cost(gauge) => Some(cell.cost(gauge).1?.value),
            _ => None,
        });
        let cells = showing(aspect).map(|cell| (cell.solver.clone(), cell.corpus.clone()));
        Some(Self { aspect, cells: cells.collect(), ratio: ratios.reduce(f64::min) })
    }

    pub(super) fn is_of(&self, solver: &str) -> bool {
        self.cells.iter().any(|(own, _)| own == solver)
    }

    /// Whether it is a regression in time or instructions, about which more rounds would say more.
    pub(super) fn is_of_cost(&self) -> bool {
        matches!(self.aspect, Aspect::Cost(_))
    }

    /// Whether another comparison shows it, and the figures that say so.
    pub(super) fn look_for(&self, comparison: &Comparison) -> (Finding, String) {
        let is_affected = |it: &&Cell| self.cells.contains(&(it.solver.clone(), it.corpus.clone()));
        let verdict = |cell: &&Cell| match self.aspect.verdict(cell) {
            // A commit that solves nothing has no wrong answers, but is not shown to be right.
            Some(Verdict::Unchanged) if cell.has_nothing_to_judge => Verdict::Inconclusive,
            verdict => verdict.unwrap_or(Verdict::Inconclusive),
        };
        let Some(worst) = comparison.cells.iter().filter(is_affected).max_by_key(verdict) else {
            return (Finding::Inconclusive, String::new());
        };
        let finding = match verdict(&worst) {
            Verdict::Regressed => Finding::Bad,
            Verdict::Inconclusive => Finding::Inconclusive,
            Verdict::Unchanged | Verdict::Improved => Finding::Good,
        };
        let change = |name: &str, ratio: Option<f64>| match ratio {
            Some(ratio) => format!("{name} {}", crate::units::change(ratio)),
            None => format!("{name} not judged"),
        };
        let detail = match self.aspect {
            Aspect::Correctness => format!("answers {}", worst.correctness.name()),
            Aspect::Effort => {
                let ratio = |counts: Option<(u128, u128)>| {
                    counts.map(|(before, after)| after as f64 / before as f64)
                };
                match (ratio(worst.trials), ratio(worst.guesses)) {
                    (trials, guesses) if guesses > trials => change("guesses", guesses),
                    (trials, _) => change("trials", trials),
                }
            }
            Aspect::Cost(gauge) => {
                change(gauge.name(), worst.cost(gauge).1.map(|ratio| ratio.value))
            }
        };
        (finding, format!("{detail} for {} on {}", worst.solver, worst.corpus))
    }
}

/// Narrows a line of commits, of which number 0 is good and number `last` is bad. It returns the last
/// good one and the first bad one. All that lie between those two were tried, and gave no answer.
pub(super) fn narrow(
    last: usize,
    mut probe: impl FnMut(usize) -> Result<Finding>,
) -> Result<(usize, usize)> {
    let (mut good, mut bad, mut passed_over) = (0, last, Vec::new());
    loop {
        let untried = (good + 1..bad).filter(|commit| !passed_over.contains(commit));
        let Some(middle) = untried.min_by_key(|commit| (2 * commit).abs_diff(good + bad)) else {
            return Ok((good, bad));
        };
        match probe(middle)? {
            Finding::Good => good = middle,
            Finding::Bad => bad = middle,
            Finding::Inconclusive | Finding::Skipped => passed_over.push(middle),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_culprit_is_found_unless_a_commit_without_an_answer_hides_it() {
        for culprit in 1..=12 {
            for unknown in 1..12 {
                let mut probes = 0;
                let found = narrow(12, |commit| {
                    probes += 1;
                    Ok(match commit {
                        _ if commit == unknown => Finding::Inconclusive,
                        _ if commit < culprit => Finding::Good,
                        _ => Finding::Bad,
                    })
                });
                let good = culprit - 1 - usize::from(unknown == culprit - 1);
                assert_eq!(found.unwrap(), (good, culprit + usize::from(unknown == culprit)));
                assert!(probes <= 5, "{probes} probes for {culprit} and {unknown}");
            }
        }
    }
}
