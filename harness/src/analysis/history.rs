//! A series of runs, and where in it a solver's cost shifted.

use super::ratio::Paired;
use super::{Results, gate, quantile, sorted};
use anyhow::Result;
use std::collections::BTreeMap;

pub(crate) struct History {
    /// Each run's label and date, in order.
    pub(crate) runs: Vec<(String, String)>,
    pub(crate) series: Vec<Series>,
}

pub(crate) struct Series {
    pub(crate) corpus: String,
    pub(crate) solver: String,
    pub(crate) points: Vec<Point>,
}

#[derive(serde::Serialize)]
pub(crate) struct Point {
    /// Its index in the runs.
    #[serde(skip)]
    pub(crate) run: usize,
    /// The geometric mean of paired ratios to the series' first run.
    pub(crate) time: Option<f64>,
    pub(crate) trials: Option<u64>,
    pub(crate) unsolved: usize,
    /// What began with this run.
    pub(crate) shifts: Vec<String>,
    /// Of the logarithm of `time`, from the rounds.
    #[serde(skip)]
    error: f64,
    #[serde(skip)]
    is_on_new_machine: bool,
}

impl History {
    /// `threshold` is the least shift in time that is marked, as a share.
    pub(crate) fn of(runs: &[Results], threshold: f64) -> Result<Self> {
        // For each corpus and solver: the runs that have them, with the solver's index there.
        let mut members: BTreeMap<(&str, &str), Vec<(usize, usize)>> = BTreeMap::new();
        for (run, results) in runs.iter().enumerate() {
            runs[..=run].iter().try_for_each(|earlier| gate::check_comparable(earlier, results))?;
            for (corpus, _) in &results.corpora {
                for (index, solver) in results.solvers.iter().enumerate() {
                    members.entry((corpus, &solver.name)).or_default().push((run, index));
                }
            }
        }
        let series = members.into_iter().map(|((corpus, solver), members)| {
            let mut points = points(runs, corpus, &members);
            for part in points.chunk_by_mut(|_, next| !next.is_on_new_machine) {
                mark_shifts(part, threshold);
            }
            Series { corpus: corpus.into(), solver: solver.into(), points }
        });
        let describe =
            |results: &Results| (results.run.label(), results.run.manifest.started.clone());
        Ok(Self { runs: runs.iter().map(describe).collect(), series: series.collect() })
    }
}

fn points(runs: &[Results], corpus: &str, members: &[(usize, usize)]) -> Vec<Point> {
    let side = |&(run, solver): &(usize, usize)| {
        runs[run].side(solver, &runs[run].range_of(corpus).expect("it is a member"))
    };
    let mut points: Vec<Point> = Vec::new();
    for member @ &(run, solver) in members {
        let results = || side(member).results.iter().flatten();
        let paired = Paired::of(side(member), side(&members[0]), runs[run].isomorphs(corpus));
        // Half of an interval with this alpha is about one standard error.
        let estimate = paired.differences.estimate_on_these_puzzles(0.32);
        // A timeout leaves only a bound, which is no point on a trend.
        let estimate = estimate.filter(|_| {
            paired.ratio(estimate).is_some_and(|ratio| ratio.bound == super::Bound::Exact)
        });
        let trials = results().filter_map(|result| result.trials).reduce(u64::saturating_add);
        let trials = trials.filter(|_| !runs[run].solvers[solver].counters_vary);
        let unsolved = results().filter(|result| !result.status.is_solved()).count();
        let (mut shifts, mut is_on_new_machine) = (Vec::new(), false);
        if let Some(last) = points.last() {
            is_on_new_machine =
                runs[last.run].run.manifest.machines() != runs[run].run.manifest.machines();
            shifts.extend(is_on_new_machine.then(|| "another machine".into()));
            shifts.extend((unsolved != last.unsolved).then(|| format!("{unsolved} unsolved")));
            let changed = last
                .trials
                .zip(trials)
                .filter(|(before, after)| before != after && unsolved == last.unsolved);
            shifts.extend(changed.map(|(before, after)| {
                format!("trials {}", crate::units::change(after as f64 / before as f64))
            }));
        }
        let error = estimate.and_then(|estimate| estimate.half_width).unwrap_or(0.0);
        points.push(Point {
            run,
            time: estimate.map(|estimate| estimate.mean.exp()),
            trials,
            unsolved,
            shifts,
            error,
            is_on_new_machine,
        });
    }
    points
}

fn mark_shifts(points: &mut [Point], threshold: f64) {
    let mut timed: Vec<&mut Point> =
        points.iter_mut().filter(|point| point.time.is_some()).collect();
    let logs: Vec<f64> = timed.iter().filter_map(|point| point.time).map(f64::ln).collect();
    let error =
        quantile(&sorted(timed.iter().skip(1).map(|point| point.error)), 0.5).unwrap_or(0.0);
    for (index, step) in shifts(&logs, error, threshold.ln_1p()) {
        timed[index].shifts.push(format!("time {}", crate::units::change(step.exp())));
    }
}

/// Where the level of `logs` steps, and by how much: by binary segmentation.
///
/// A step must pass `least`, and four standard errors. The noise of a run is the larger of its own
/// `error` and the typical step between neighbours, which a few true shifts do not inflate.
fn shifts(logs: &[f64], error: f64, least: f64) -> Vec<(usize, f64)> {
    let steps = sorted(logs.windows(2).map(|pair| (pair[1] - pair[0]).abs()));
    let typical = if steps.len() > 1 { steps[(steps.len() - 1) / 2] * 1.05 } else { 0.0 };
    let (noise, mean) =
        (typical.max(error), |part: &[f64]| part.iter().sum::<f64>() / part.len() as f64);
    let (mut cuts, mut open) = (vec![0, logs.len()], vec![(0, logs.len())]);
    while let Some((start, end)) = open.pop() {
        let step = |at: usize| (mean(&logs[at..end]) - mean(&logs[start..at])).abs();
        let strength =
            |at: usize| step(at) / (1.0 / (at - start) as f64 + 1.0 / (end - at) as f64).sqrt();
        let best = (start + 1..end).max_by(|&a, &b| strength(a).total_cmp(&strength(b)));
        if let Some(at) = best.filter(|&at| strength(at) > 4.0 * noise) {
            cuts.push(at);
            open.extend([(start, at), (at, end)]);
        }
    }
    cuts.sort_unstable();
    let steps = cuts
        .windows(3)
        .map(|cut| (cut[1], mean(&logs[cut[1]..cut[2]]) - mean(&logs[cut[0]..cut[1]])));
    steps.filter(|(_, step)| step.abs() > least).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::stats::normal;
    use dokubench_solvers::SeededRng;

    #[test]
    fn a_shift_is_placed_at_its_first_run_and_noise_is_none() {
        let rng = &mut SeededRng::new(1, [0; 3]);
        let mut places = |level: fn(usize) -> f64| -> Vec<usize> {
            let logs: Vec<f64> = (0..30).map(|run| level(run) + 0.02 * normal(rng)).collect();
            shifts(&logs, 0.02, 0.05).into_iter().map(|shift| shift.0).collect()
        };
        assert!((0..100).filter(|_| !places(|_| 0.0).is_empty()).count() <= 2);
        assert!(
            (0..100).filter(|_| places(|run| if run < 11 { 0.0 } else { 0.15 }) == [11]).count()
                >= 95
        );
        assert!(
            (0..100)
                .filter(|_| places(|run| if (8..20).contains(&run) { 0.3 } else { 0.0 }) == [8, 20])
                .count()
                >= 95
        );
    }
}
