//! The tables of a comparison between two builds.

use crate::analysis::Ratio;
use crate::regression::comparison::{Cell, Comparison, Moved, Probe, Verdict};
use crate::report::Table;
use crate::report::tables::or_dash;
use crate::study::Gauge;
use crate::units;

const MOST_MOVED: usize = 10;

pub(super) fn tables(comparison: &Comparison) -> Vec<Table> {
    let gauge = comparison.rules.gauge;
    let verdict = |verdict: Option<Verdict>| verdict.map_or("-", Verdict::name).to_owned();
    let change = |pair: Option<(u128, u128)>| {
        or_dash(pair.map(|(before, after)| units::change(after as f64 / before as f64)))
    };
    let row = |cell: &Cell| {
        let mut row = vec![
            cell.corpus.clone(),
            cell.solver.clone(),
            change(cell.trials),
            change(cell.guesses),
        ];
        let (cost, ratio) = cell.cost(gauge);
        if gauge == Gauge::Instructions {
            let [value, interval] = ratio_cells(ratio);
            let is_exact = cell
                .instructions
                .iter()
                .flat_map(|judged| &judged.change)
                .any(|change| change.is_exact);
            row.extend([value, if is_exact { "exact".into() } else { interval }]);
        }
        row.extend(ratio_cells(cell.ratio));
        row.extend([cell.correctness.name().into(), verdict(cell.effort), verdict(cost)]);
        row
    };
    let threshold = units::three_figures(100.0 * comparison.rules.threshold);
    let (costs, judged, note) = match gauge {
        Gauge::Time => (
            &["time", "interval"][..],
            "speed",
            format!(
                "Time is the geometric mean of the ratios of new time to base time, instance by \
                 instance. It counts as changed only if its whole interval lies beyond the \
                 threshold of {threshold}%."
            ),
        ),
        Gauge::Instructions => (
            &["instructions", "interval", "time", "interval"][..],
            "work",
            format!(
                "Instructions are totals over the instances that both sides solved. They count \
                 as changed only if their whole interval lies beyond the threshold of \
                 {threshold}%. They are marked exact if every round gave the same count."
            ),
        ),
    };
    let changes = Table {
        title: "New against base".into(),
        header: Table::header(
            [&["corpus", "solver", "trials", "guesses"], costs, &["answers", "effort", judged]]
                .concat(),
        ),
        rows: comparison.cells.iter().map(row).collect(),
        numeric: 2..4 + costs.len(),
        note: format!("The counts of trials and guesses are exact. {note}"),
    };
    [changes].into_iter().chain(moved(comparison)).chain(probes(comparison)).collect()
}

fn probes(comparison: &Comparison) -> Option<Table> {
    let row = |probe: &Probe| {
        vec![
            probe.revision.short(),
            probe.against.short(),
            probe.finding.name().into(),
            probe.detail.clone(),
        ]
    };
    let probes = &comparison.bisection.as_ref()?.probes;
    (!probes.is_empty()).then(|| Table {
        title: "The steps of the bisection".into(),
        header: Table::header(["commit", "against", "finding", "evidence"]),
        rows: probes.iter().map(row).collect(),
        numeric: 0..0,
        note: String::new(),
    })
}

/// Returns two table cells: the ratio written as a change, such as `+10.0%`, and its interval.
fn ratio_cells(ratio: Option<Ratio>) -> [String; 2] {
    let value = ratio.map(|ratio| format!("{}{}", ratio.bound.sign(), units::change(ratio.value)));
    let interval = ratio.and_then(|ratio| ratio.interval);
    [
        value,
        interval.map(|(low, high)| format!("{} to {}", units::change(low), units::change(high))),
    ]
    .map(or_dash)
}

fn moved(comparison: &Comparison) -> Option<Table> {
    let cells = comparison.cells.iter();
    let mut moved: Vec<(&Cell, &Moved)> =
        cells.flat_map(|cell| cell.moved.iter().map(move |moved| (cell, moved))).collect();
    moved.sort_by(|a, b| b.1.distance.total_cmp(&a.1.distance));
    let row = |(cell, moved): &(&Cell, &Moved)| {
        let time = format!("{} to {}", units::time(moved.time_ns.0), units::time(moved.time_ns.1));
        vec![
            cell.solver.clone(),
            moved.instance.clone(),
            time,
            or_dash(moved.trials.map(|(before, after)| format!("{before} to {after}"))),
        ]
    };
    (!moved.is_empty()).then(|| Table {
        title: "The instances that moved most".into(),
        header: Table::header(["solver", "moved most", "time", "trials"]),
        rows: moved.iter().take(MOST_MOVED).map(row).collect(),
        numeric: 2..4,
        note: String::new(),
    })
}
