//! A series of runs, and where in it a solver's cost shifted.

use crate::analysis::stats::{mean, quantile, sorted};
use crate::analysis::{InstructionChange, InstructionTotals, Results, Side};
use crate::ordering::{Sort, grouped};
use crate::regression::comparison::{Verdict, files, shared_total, stored};
use crate::store::git::Revision;
use crate::study::Gauge;
use crate::verify::Status;
use anyhow::Result;

pub(crate) struct History {
    /// In order.
    pub(crate) runs: Vec<Entry>,
    pub(crate) series: Vec<Series>,
}

/// What tells one run from the others.
pub(crate) struct Entry {
    pub(crate) label: String,
    pub(crate) started: String,
    pub(crate) revision: Option<Revision>,
    /// The label that the user gave it, or else its commit, or else its folder's name.
    pub(crate) name: String,
}

pub(crate) struct Series {
    pub(crate) corpus: String,
    pub(crate) solver: String,
    pub(crate) points: Vec<Point>,
}

#[derive(Default, serde::Serialize)]
pub(crate) struct Point {
    /// Its index in the runs.
    #[serde(skip)]
    pub(crate) run: usize,
    /// Its time as a multiple of the first run's that has one. A faulty solver has none.
    pub(crate) time: Option<f64>,
    /// The mean time of an instance, with an unsolved one at the limit, or of a batch program's file. A faulty solver has none.
    pub(crate) mean_ns: Option<f64>,
    pub(crate) trials: Option<u64>,
    /// Their total over the solved instances, if the run counted them.
    pub(crate) instructions: Option<f64>,
    /// The same as a multiple of the first run's that has them.
    #[serde(skip)]
    pub(crate) work: Option<f64>,
    /// How many instances were tried, and not solved within the limits.
    pub(crate) unsolved: usize,
    pub(crate) unsupported: usize,
    pub(crate) wrong: usize,
    /// How many ended in a crash, or in output that could not be read.
    pub(crate) crashed: usize,
    /// What began with this run.
    pub(crate) shifts: Vec<String>,
    /// The same for the shifts in cost alone.
    #[serde(skip)]
    pub(crate) steps: Vec<Step>,
    /// As `time`, but also for a faulty solver, on the instances that it got right. The commit that
    /// broke it may have slowed it too.
    #[serde(skip)]
    level: Option<f64>,
    /// The standard error of the logarithm of `time`, from the rounds.
    #[serde(skip)]
    error: f64,
    #[serde(skip)]
    is_new_kind_of_time: bool,
}

/// A lasting change in a cost.
pub(crate) struct Step {
    pub(crate) cost: &'static str,
    pub(crate) ratio: f64,
    /// The latest earlier run that has this cost. The change came after it.
    pub(crate) since: usize,
}

impl Point {
    pub(super) fn is_faulty(&self) -> bool {
        self.wrong + self.crashed > 0
    }

    fn add_step(&mut self, step: Step) {
        let doubt = if step.since + 1 < self.run {
            " (here or in the runs just before, which have no figure)"
        } else {
            ""
        };
        self.shifts.push(format!("{} {}{doubt}", step.cost, crate::units::change(step.ratio)));
        self.steps.push(step);
    }
}

impl Series {
    pub(crate) fn name(&self) -> String {
        format!("{} on {}", self.solver, self.corpus)
    }
}

impl History {
    pub(crate) fn has_instructions(&self) -> bool {
        self.series
            .iter()
            .flat_map(|series| &series.points)
            .any(|point| point.instructions.is_some())
    }

    /// `threshold` is the least shift in time that is marked, as a share.
    pub(crate) fn of(runs: &[Results], threshold: f64) -> Result<Self> {
        // For each corpus and solver: the runs that have them.
        let mut members = Vec::new();
        for (run, results) in runs.iter().enumerate() {
            runs[..=run]
                .iter()
                .try_for_each(|earlier| stored::check_comparable(earlier, results))?;
            for (corpus, range) in &results.corpora {
                for solver in results.everyone() {
                    let member = Member { run, side: Side::new(results, solver, range) };
                    members.push(((corpus, &solver.name), member));
                }
            }
        }
        let series = grouped(members).into_iter().map(|((corpus, solver), members)| {
            let mut points = points(&members);
            add_times(&members, &mut points);
            add_instructions(&members, &mut points);
            for part in points.chunk_by_mut(|_, next| !next.is_new_kind_of_time) {
                mark_shifts(part, threshold);
            }
            Series { corpus: corpus.into(), solver: solver.into(), points }
        });
        let describe = |results: &Results| {
            let (manifest, label) = (&results.run.manifest, results.run.label());
            let name = manifest.label.clone().or(manifest.revision.as_ref().map(Revision::short));
            Entry {
                name: name.unwrap_or(label.clone()),
                label,
                started: manifest.started.clone(),
                revision: manifest.revision.clone(),
            }
        };
        Ok(Self { runs: runs.iter().map(describe).collect(), series: series.collect() })
    }
}

/// One solver on one corpus in one run.
struct Member<'a> {
    run: usize,
    side: Side<'a>,
}

/// A point for each run, with its failures and its trials.
fn points(members: &[Member<'_>]) -> Vec<Point> {
    let mut points: Vec<Point> = Vec::new();
    for (place, member) in members.iter().enumerate() {
        let mut point = member.untimed_point();
        if let Some(last) = points.last() {
            point.shifts = member.changes_since(&members[place - 1], &point, last);
        }
        // A run in which no instance was solved has no trials to go by.
        if let Some(last) = points.iter().rposition(|last| last.trials.and(point.trials).is_some())
            && let Some((before, after)) =
                shared_total([members[last].side, member.side], |it| it.trials)
            && before != after
        {
            let ratio = after as f64 / before as f64;
            point.add_step(Step { cost: "trials", ratio, since: points[last].run });
        }
        points.push(point);
    }
    points
}

/// Each run's time is set against that of the latest timed run before it. So a timeout, or another
/// time limit, bears on one step only, and not on the whole series.
fn add_times(members: &[Member<'_>], points: &mut [Point]) {
    let mut latest: Option<(Side<'_>, f64)> = None;
    for (member, point) in members.iter().zip(points) {
        let (earlier, level) = latest.unwrap_or((member.side, 1.0));
        let paired = files::paired_times([earlier, member.side]);
        // Half of an interval with this alpha is about one standard error.
        let estimate = paired.differences.estimate_on_these_puzzles(0.32);
        let Some(ratio) = paired.ratio(estimate).filter(|_| !member.is_doubted()) else { continue };
        point.level = Some(level * ratio.value);
        point.error = estimate.and_then(|estimate| estimate.half_width).unwrap_or(0.0);
        point.is_new_kind_of_time = stored::why_times_differ(earlier.of, member.side.of).is_some();
        if !point.is_faulty() {
            (point.time, point.mean_ns) = (point.level, member.mean_ns());
            latest = Some((member.side, level * ratio.value));
        }
    }
}

/// Sets each run's instructions against those of the latest run before it that has them.
fn add_instructions(members: &[Member<'_>], points: &mut [Point]) {
    let mut latest: Option<(&Member<'_>, f64)> = None;
    for (member, point) in members.iter().zip(points) {
        let (earlier, level) = latest.unwrap_or((member, 1.0));
        let change = InstructionChange::of([earlier.side, member.side]);
        let Some(ratio) = change.and_then(|change| change.ratio(0.05)) else { continue };
        let verdict = Verdict::of_ratio(&ratio, Gauge::Instructions.usual_threshold());
        if matches!(verdict, Verdict::Regressed | Verdict::Improved) {
            point.add_step(Step { cost: "instructions", ratio: ratio.value, since: earlier.run });
        }
        if !point.is_faulty() {
            point.instructions = InstructionTotals::of(member.side).map(|it| it.instructions());
            point.work = Some(level * ratio.value);
        }
        latest = Some((member, level * ratio.value));
    }
}

impl Member<'_> {
    fn is_doubted(&self) -> bool {
        self.side.solver.clock_doubt.is_some()
    }

    /// A batch program has no time for an instance, so this is the time of its whole file.
    fn mean_ns(&self) -> Option<f64> {
        let times = if self.side.record().is_batch() {
            files::times(self.side).into_iter().map(|(_, time)| time).collect()
        } else {
            self.side.solver.capped_costs(&self.side.range(), self.side.limit)
        };
        (!times.is_empty()).then(|| mean(&times))
    }

    fn untimed_point(&self) -> Point {
        let side = self.side;
        let trials = side.results.iter().flatten().filter_map(|result| result.trials);
        Point {
            run: self.run,
            trials: trials.reduce(u64::saturating_add).filter(|_| !side.solver.counters_vary),
            unsolved: side.count(Status::is_capped),
            unsupported: side.count(|status| status == Status::Unsupported),
            wrong: side.count(|status| status == Status::Wrong),
            crashed: side.count(|status| status.is_fault() && status != Status::Wrong),
            ..Point::default()
        }
    }

    /// What differs from the run before, other than the time.
    fn changes_since(&self, previous: &Self, point: &Point, last: &Point) -> Vec<String> {
        let [before, after] = [previous, self].map(|member| &member.side.of.run.manifest);
        let settings = [
            (before.processors() != after.processors(), "another machine"),
            (before.study.clock != after.study.clock, "another clock"),
            (before.study.timeout_ns != after.study.timeout_ns, "another time limit"),
            (self.is_doubted() && !previous.is_doubted(), "clock in doubt"),
        ];
        let changed = settings.into_iter().filter(|(differs, _)| *differs);
        let mut changes: Vec<String> = changed.map(|(_, name)| name.into()).collect();
        for (before, after, name) in [
            (last.wrong, point.wrong, "wrong"),
            (last.crashed, point.crashed, "crashed"),
            (last.unsupported, point.unsupported, "unsupported"),
            (last.unsolved, point.unsolved, "unsolved"),
        ] {
            if before != after {
                changes.push(format!("{after} {name}"));
            }
        }
        changes
    }
}

fn mark_shifts(points: &mut [Point], threshold: f64) {
    let mut timed: Vec<&mut Point> =
        points.iter_mut().filter(|point| point.level.is_some()).collect();
    let logs: Vec<f64> = timed.iter().filter_map(|point| point.level).map(f64::ln).collect();
    let error =
        quantile(&sorted(timed.iter().skip(1).map(|point| point.error)), 0.5).unwrap_or(0.0);
    // A faulty run at the end may show a shift of its own, but is no proof that an earlier one did not last.
    let sound = timed.iter().rposition(|point| point.time.is_some()).map_or(0, |last| last + 1);
    let within = |runs: usize| shifts(&logs[..runs], error, threshold.ln_1p()).into_iter();
    let at_the_end = within(logs.len()).filter(|&(index, _)| index >= sound);
    for (index, step) in within(sound).chain(at_the_end) {
        let since = timed[index - 1].run;
        timed[index].add_step(Step { cost: "time", ratio: step.exp(), since });
    }
}

/// Where the level of `logs` steps, and by how much: by binary segmentation.
///
/// A step must pass `least`, and four standard errors. The noise of a run is the larger of its own
/// `error` and the typical step between neighbours, which a few true shifts do not inflate.
fn shifts(logs: &[f64], error: f64, least: f64) -> Vec<(usize, f64)> {
    let steps = sorted(logs.windows(2).map(|pair| (pair[1] - pair[0]).abs()));
    let typical = if steps.len() > 1 { steps[(steps.len() - 1) / 2] * 1.05 } else { 0.0 };
    let noise = typical.max(error);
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
    cuts.order_by(Ord::cmp);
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
