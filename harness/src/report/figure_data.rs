//! Writes the numbers behind each figure as CSV, including the points that the figure omits because
//! they overlap.

use super::tables;
use crate::analysis::{Bound, Results, Side, Spreads, best_costs, contenders_by_corpus, families};
use crate::analysis::{multiples_of_best, quantile, run_costs, sorted};
use crate::text::{self, to_spreadsheet};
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

/// Writes the first line, which is given as it reads for times.
fn header(results: &Results, csv: &mut Csv<'_>, line: &str) -> csv::Result<()> {
    csv.write_record(line.split(',').map(|column| results.metric.column(column)))
}

fn cactus(results: &Results, csv: &mut Csv<'_>) -> csv::Result<()> {
    header(results, csv, "solver,solved,time_ns")?;
    for solver in results.contenders() {
        let times = solver.attempted().map(|result| result.cost).filter(|time| time.is_finite());
        for (time, solved) in sorted(times).iter().zip(1..) {
            csv.serialize((to_spreadsheet(&solver.name), solved, time))?;
        }
    }
    Ok(())
}

fn profile(results: &Results, csv: &mut Csv<'_>) -> csv::Result<()> {
    header(results, csv, "solver,multiple_of_best,share")?;
    let best = best_costs(results);
    for solver in results.trusted() {
        for (multiple, within) in multiples_of_best(solver, &best).iter().zip(1..) {
            let share = f64::from(within) / best.len() as f64;
            csv.serialize((to_spreadsheet(&solver.name), multiple, share))?;
        }
    }
    Ok(())
}

fn distribution(results: &Results, csv: &mut Csv<'_>) -> csv::Result<()> {
    header(results, csv, "corpus,solver,min_ns,q1_ns,median_ns,q3_ns,max_ns")?;
    for (corpus, side) in contenders_by_corpus(results) {
        let times = side.solver.capped_costs(&side.range(), results.cap.cost);
        let marks = [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| quantile(&times, share));
        csv.serialize(([corpus, &side.solver.name].map(to_spreadsheet), marks))?;
    }
    Ok(())
}

fn instances(results: &Results, csv: &mut Csv<'_>) -> csv::Result<()> {
    header(results, csv, "corpus,instance,solver,status,time_ns,trials")?;
    for (corpus, range) in &results.corpora {
        for index in range.clone() {
            for solver in results.contenders() {
                let Some(result) = solver.instances[index] else { continue };
                let instance = (to_spreadsheet(corpus), results.instance(index).number);
                let time = Some(result.cost).filter(|time| time.is_finite());
                let outcome = (result.status, time, result.trials);
                csv.serialize((instance, to_spreadsheet(&solver.name), outcome))?;
            }
        }
    }
    Ok(())
}

fn ratios(results: &Results, csv: &mut Csv<'_>) -> csv::Result<()> {
    let line = "corpus,a,b,b_over_a,low,high,bound,instances,p,p_holm,effect,verdict,\
                a_capped,b_capped,not_attempted,interleaved";
    header(results, csv, line)?;
    for ((corpus, _), ranking) in results.corpora.iter().zip(results.rankings()) {
        for pair in &ranking.pairs {
            let [a, b] = [pair.first, pair.second].map(|solver| &*results.solvers[solver].name);
            let (ratio, coverage) = (pair.ratio, pair.coverage);
            let bound = ratio.map(|ratio| match ratio.bound {
                Bound::None => "",
                Bound::AtLeast => "at least",
                Bound::AtMost => "at most",
                Bound::Penalty => "penalty",
            });
            csv.serialize((
                [corpus, a, b].map(to_spreadsheet),
                ratio.map(|ratio| ratio.value),
                ratio.and_then(|ratio| ratio.interval).unzip(),
                bound,
                coverage.instances,
                [pair.test.p, pair.p_holm, pair.test.effect],
                tables::verdict(pair, &results.metric),
                [coverage.capped_under, coverage.capped_over, coverage.not_attempted],
                pair.is_interleaved,
            ))?;
        }
    }
    Ok(())
}

fn isomorphs(results: &Results, csv: &mut Csv<'_>) -> csv::Result<()> {
    header(results, csv, "corpus,solver,slowest_over_fastest,noise")?;
    for (corpus, side) in contenders_by_corpus(results) {
        let Spreads { by_puzzle, noise } = Spreads::of(side);
        for spread in by_puzzle {
            csv.serialize(([corpus, &side.solver.name].map(to_spreadsheet), spread, noise))?;
        }
    }
    Ok(())
}

fn sweep(results: &Results, csv: &mut Csv<'_>) -> csv::Result<()> {
    let line = "sweep,solver,parameter,value,p10_ns,p25_ns,median_ns,p75_ns,p90_ns,solved_share";
    header(results, csv, line)?;
    for family in families(results) {
        for solver in results.contenders() {
            for step in family.steps(solver, results.cap.cost) {
                let names = [family.name, &solver.name, family.parameter].map(to_spreadsheet);
                csv.serialize((names, step.value, step.costs, step.solved_share))?;
            }
        }
    }
    Ok(())
}

/// Writes a row for each solved run. Unsolved runs get no row but count in the total, so they keep
/// the share solved below 1.
fn runs(results: &Results, csv: &mut Csv<'_>) -> csv::Result<()> {
    header(results, csv, "solver,time_ns,share_solved,share_unsolved")?;
    for solver in results.contenders() {
        let costs = run_costs(Side::new(results, solver, &(0..results.members.len())));
        for (cost, solved) in costs.iter().take_while(|cost| cost.is_finite()).zip(1..) {
            let shares =
                [solved, costs.len() - solved].map(|runs| runs as f64 / costs.len() as f64);
            csv.serialize((to_spreadsheet(&solver.name), cost, shares))?;
        }
    }
    Ok(())
}
