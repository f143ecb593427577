//! Writes the numbers behind each figure as CSV, including the points that the figure omits because
//! they overlap.

use super::tables;
use crate::analysis::{
    Bound, Results, Spreads, best_costs, families, multiples_of_best, quantile, run_costs, sorted,
};
use crate::text;
use anyhow::{Result, bail};
use std::io::Write;

type Csv<'a> = csv::Writer<&'a mut dyn Write>;
type Writer = fn(&Results, &mut Csv<'_>) -> csv::Result<()>;

const WRITERS: [(&str, Writer); 10] = [
    ("sweep", sweep),
    ("cactus", cactus),
    ("profile", profile),
    ("distribution", distribution),
    ("pairwise", instances),
    ("time-vs-trials", instances),
    ("ratios", ratios),
    ("isomorphs", isomorphs),
    ("runtime", runs),
    ("survival", runs),
];

pub(crate) fn write_figure_data(
    results: &Results,
    figure: &str,
    out: &mut dyn Write,
) -> Result<()> {
    let Some((_, write)) = WRITERS.iter().find(|(name, _)| *name == figure) else {
        bail!(
            "there is no figure `{figure}`; {}",
            text::suggest(figure, WRITERS.map(|writer| writer.0))
        );
    };
    let mut csv = csv::WriterBuilder::new().has_headers(false).from_writer(out);
    write(results, &mut csv)?;
    Ok(csv.flush()?)
}

fn cactus(results: &Results, csv: &mut Csv<'_>) -> csv::Result<()> {
    csv.write_record(["solver", "solved", "time_ns"].map(|column| results.metric.column(column)))?;
    for solver in results.contenders() {
        let times =
            sorted(solver.attempted().map(|result| result.cost).filter(|time| time.is_finite()));
        for (time, solved) in times.iter().zip(1..) {
            csv.serialize((text::to_spreadsheet(&solver.name), solved, time))?;
        }
    }
    Ok(())
}

fn profile(results: &Results, csv: &mut Csv<'_>) -> csv::Result<()> {
    csv.write_record(["solver", "multiple_of_best", "share"])?;
    let best = best_costs(results);
    for solver in results.trusted() {
        for (multiple, within) in multiples_of_best(solver, &best).iter().zip(1..) {
            csv.serialize((
                text::to_spreadsheet(&solver.name),
                multiple,
                f64::from(within) / best.len() as f64,
            ))?;
        }
    }
    Ok(())
}

fn distribution(results: &Results, csv: &mut Csv<'_>) -> csv::Result<()> {
    csv.write_record(
        ["corpus", "solver", "min_ns", "q1_ns", "median_ns", "q3_ns", "max_ns"]
            .map(|column| results.metric.column(column)),
    )?;
    for (corpus, range) in &results.corpora {
        for solver in results.contenders() {
            let times = solver.capped_costs(range, results.cap.cost);
            let marks = [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| quantile(&times, share));
            csv.serialize((
                text::to_spreadsheet(corpus),
                text::to_spreadsheet(&solver.name),
                marks,
            ))?;
        }
    }
    Ok(())
}

fn instances(results: &Results, csv: &mut Csv<'_>) -> csv::Result<()> {
    csv.write_record(
        ["corpus", "instance", "solver", "status", "time_ns", "trials"]
            .map(|column| results.metric.column(column)),
    )?;
    for (corpus, range) in &results.corpora {
        for (index, solver) in
            range.clone().flat_map(|index| results.contenders().map(move |solver| (index, solver)))
        {
            let Some(result) = solver.instances[index] else { continue };
            let (corpus, name) = (text::to_spreadsheet(corpus), text::to_spreadsheet(&solver.name));
            let time = Some(result.cost).filter(|time| time.is_finite());
            csv.serialize((
                corpus,
                results.instance(index).number,
                name,
                result.status,
                time,
                result.trials,
            ))?;
        }
    }
    Ok(())
}

fn ratios(results: &Results, csv: &mut Csv<'_>) -> csv::Result<()> {
    csv.write_record([
        "corpus",
        "a",
        "b",
        "b_over_a",
        "low",
        "high",
        "bound",
        "instances",
        "p",
        "p_holm",
        "effect",
        "verdict",
        "a_capped",
        "b_capped",
        "not_attempted",
        "interleaved",
    ])?;
    for ((corpus, _), ranking) in results.corpora.iter().zip(results.rankings()) {
        for pair in &ranking.pairs {
            let [a, b] =
                [pair.first, pair.second].map(|solver| results.solvers[solver].name.as_str());
            let (ratio, test) = (pair.ratio, pair.test);
            let bound = ratio.map(|ratio| match ratio.bound {
                Bound::None => "",
                Bound::AtLeast => "at least",
                Bound::AtMost => "at most",
                Bound::Penalty => "penalty",
            });
            let estimate = (
                ratio.map(|r| r.value),
                ratio.and_then(|r| r.interval).unzip(),
                bound,
                pair.coverage.instances,
            );
            csv.serialize((
                [corpus, a, b].map(text::to_spreadsheet),
                estimate,
                test.p,
                pair.p_holm,
                test.effect,
                tables::verdict(pair, &results.metric),
                [
                    pair.coverage.capped_under,
                    pair.coverage.capped_over,
                    pair.coverage.not_attempted,
                ],
                pair.is_interleaved,
            ))?;
        }
    }
    Ok(())
}

fn isomorphs(results: &Results, csv: &mut Csv<'_>) -> csv::Result<()> {
    csv.write_record(["corpus", "solver", "slowest_over_fastest", "noise"])?;
    for corpus in &results.corpora {
        for solver in results.contenders() {
            let spreads = Spreads::of(results, solver, corpus);
            for spread in spreads.by_puzzle {
                csv.serialize((
                    text::to_spreadsheet(&corpus.0),
                    text::to_spreadsheet(&solver.name),
                    spread,
                    spreads.noise,
                ))?;
            }
        }
    }
    Ok(())
}

fn sweep(results: &Results, csv: &mut Csv<'_>) -> csv::Result<()> {
    csv.write_record(
        [
            "sweep",
            "solver",
            "parameter",
            "value",
            "p10_ns",
            "p25_ns",
            "median_ns",
            "p75_ns",
            "p90_ns",
            "solved_share",
        ]
        .map(|column| results.metric.column(column)),
    )?;
    for family in families(results) {
        for solver in results.contenders() {
            for step in family.steps(solver, results.cap.cost) {
                let names = [family.name, &solver.name, family.parameter].map(text::to_spreadsheet);
                csv.serialize((names, step.value, step.costs, step.solved_share))?;
            }
        }
    }
    Ok(())
}

/// Writes a row for each solved run. Unsolved runs get no row but count in the total, so they keep
/// the share solved below 1.
fn runs(results: &Results, csv: &mut Csv<'_>) -> csv::Result<()> {
    csv.write_record([
        "solver",
        results.metric.column("time_ns"),
        "share_solved",
        "share_unsolved",
    ])?;
    for solver in results.contenders() {
        let costs = run_costs(results, solver, &(0..results.members.len()));
        for (cost, solved) in costs.iter().take_while(|cost| cost.is_finite()).zip(1..) {
            let shares =
                [solved, costs.len() - solved].map(|runs| runs as f64 / costs.len() as f64);
            csv.serialize((text::to_spreadsheet(&solver.name), cost, shares))?;
        }
    }
    Ok(())
}
