//! The tables of a comparison between two builds.

use crate::analysis::Ratio;
use crate::ordering::Sort;
use crate::regression::comparison::{Cell, Comparison, Moved, Probe, Verdict};
use crate::report::{Table, or_dash};
use crate::study::Gauge;
use crate::units;

const MOST_MOVED: usize = 10;

pub(super) fn tables(comparison: &Comparison) -> Vec<Table> {
    let mut tables = vec![changes(comparison), moved(comparison), probes(comparison)];
    tables.retain(|table| !table.rows.is_empty());
    tables
}

fn changes(comparison: &Comparison) -> Table {
    let gauge = comparison.rules.gauge;
    let threshold = units::three_figures(100.0 * comparison.rules.threshold);
    let (costs, judged): (&[&str], _) = match gauge {
        Gauge::Time => (&["time", "interval"], "speed"),
        Gauge::Instructions => (&["instructions", "interval", "time", "interval"], "work"),
    };
    let method = match gauge {
        Gauge::Time => format!(
            "Time is the geometric mean of the ratios of new time to base time, instance by \
             instance. It counts as changed only if its whole interval lies beyond the \
             threshold of {threshold}%."
        ),
        Gauge::Instructions => format!(
            "Instructions are totals over the instances that both sides solved. They count \
             as changed only if their whole interval lies beyond the threshold of \
             {threshold}%. They are marked exact if every round gave the same count."
        ),
    };
    let note = format!("The counts of trials and guesses are exact. {method}");
    let header =
        [&["corpus", "solver", "trials", "guesses"], costs, &["answers", "effort", judged]];
    let rows = comparison.cells.iter().map(|cell| row(cell, gauge)).collect();
    Table { rows, ..Table::new("New against base", &header.concat(), 2..4 + costs.len(), &note) }
}

fn row(cell: &Cell, gauge: Gauge) -> Vec<String> {
    let mut row = vec![cell.corpus.clone(), cell.solver.clone()];
    let change = |(before, after): (u128, u128)| units::change(after as f64 / before as f64);
    row.extend([cell.trials, cell.guesses].map(|totals| or_dash(totals.map(change))));
    let (cost, ratio) = cell.cost(gauge);
    if gauge == Gauge::Instructions {
        let [value, interval] = ratio_cells(ratio);
        let is_exact = cell.instructions.iter().flat_map(|it| &it.change).any(|it| it.is_exact);
        row.extend([value, if is_exact { "exact".into() } else { interval }]);
    }
    row.extend(ratio_cells(cell.ratio));
    let verdicts = [Some(cell.correctness), cell.effort, cost];
    row.extend(verdicts.map(|verdict| verdict.map_or("-", Verdict::name).into()));
    row
}

fn probes(comparison: &Comparison) -> Table {
    let row = |Probe { revision, against, finding, detail }: &Probe| {
        vec![revision.short(), against.short(), finding.name().into(), detail.clone()]
    };
    let rows = comparison.bisection.iter().flat_map(|it| &it.probes).map(row).collect();
    let header = ["commit", "against", "finding", "evidence"];
    Table { rows, ..Table::new("The steps of the bisection", &header, 0..0, "") }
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

fn moved(comparison: &Comparison) -> Table {
    let cells = comparison.cells.iter();
    let mut moved: Vec<(&Cell, &Moved)> =
        cells.flat_map(|cell| cell.moved.iter().map(move |moved| (cell, moved))).collect();
    moved.order_by(|a, b| b.1.distance.total_cmp(&a.1.distance));
    let row = |(cell, moved): &(&Cell, &Moved)| {
        let time = format!("{} to {}", units::time(moved.time_ns.0), units::time(moved.time_ns.1));
        vec![
            cell.solver.clone(),
            moved.instance.clone(),
            time,
            or_dash(moved.trials.map(|(before, after)| format!("{before} to {after}"))),
        ]
    };
    let rows = moved.iter().take(MOST_MOVED).map(row).collect();
    let header = ["solver", "moved most", "time", "trials"];
    Table { rows, ..Table::new("The instances that moved most", &header, 2..4, "") }
}
