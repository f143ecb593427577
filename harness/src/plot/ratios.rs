//! Each solver's time as a multiple of the leader's, with its confidence interval.

use super::FigureFormat;
use super::axis::Axis;
use super::page::{Drawing, Page};
use super::rows::{self, Row, Strip};
use crate::analysis::{Ranking, Results, Standing};

/// What the signs in a remark mean.
const FOOTNOTES: [(&str, &str); 7] = [
    (
        "≥≤",
        "An arrow means that only one of the two solvers ever left an instance unsolved, so \
             the true ratio may lie further in that direction.",
    ),
    (
        "*",
        "* This ratio rests on a penalty for an unsolved instance, so it is not a \
             measurement.",
    ),
    ("‡", "‡ The solver that is ahead solves fewer instances."),
    ("†", "† This solver was not interleaved with the leader, so its interval is widened."),
    ("§", "§ The solver that is ahead has the larger total."),
    ("¶", "¶ Some counts are 0, so this compares the two means."),
    (
        "(",
        "A number in brackets is how many instances both solvers attempted, if they did not \
             both attempt all.",
    ),
];

pub(super) fn draw(results: &Results, format: FigureFormat) -> Result<Drawing, &'static str> {
    let strips: Vec<Strip> = (results.corpora.iter().zip(results.rankings()))
        .filter(|(_, ranking)| ranking.order.len() > 1)
        .map(|((name, range), ranking)| {
            let rows =
                ranking.order.iter().map(|&solver| row(results, ranking, solver, range.len()));
            Strip::of_corpus(name, range.len(), rows.collect())
        })
        .collect();
    if strips.is_empty() {
        return Err("two solvers that can be ranked");
    }
    let metric = results.metric.title();
    let mut page = Page::new(
        &format!("{metric} as a multiple of the leader's, with 95% intervals"),
        results,
        format,
    );
    page.note(format!(
        "The marker is the geometric mean of the ratios on the instances that both solvers \
         attempted. Where a line crosses 1×, the data cannot separate that solver from the \
         leader. An unsolved instance counts at {}.",
        results.cap_name()
    ));
    for (signs, footnote) in FOOTNOTES {
        let mut remarks = strips.iter().flat_map(|strip| &strip.rows).flat_map(|row| &row.remark);
        if remarks.any(|remark| remark.contains(|sign| signs.contains(sign))) {
            page.note(footnote);
        }
    }
    let title = format!("{metric} as a multiple of the first row's");
    Ok(rows::draw(page, &strips, (Axis::of_ratios(rows::marks(&strips)), &title), &[1.0]))
}

fn row(results: &Results, ranking: &Ranking, index: usize, instances: usize) -> Row {
    let solver = &results.solvers[index];
    let empty = Row::of(solver, results);
    if solver.clock_doubt.is_some() {
        return Row { remark: Some("clock in doubt".into()), ..empty };
    }
    let Some(pair) = ranking.against_leader(index) else {
        return Row { marks: Some([1.0; 5]), ..empty };
    };
    let Some(ratio) = pair.ratio else {
        let remark = match pair.marked_means() {
            Some([leader, own]) => format!("{own} against {leader} ¶"),
            None if pair.standing == Standing::NothingSolved => "none solved".into(),
            None => "no pairs".into(),
        };
        return Row { remark: Some(remark), ..empty };
    };
    let mut remark = match pair.standing {
        Standing::TooLittleData | Standing::OneRound | Standing::OneSeed => {
            "too little data".into()
        }
        Standing::QuickerButSolvesFewer(_) => format!("{ratio} ‡"),
        Standing::QuickerButSlowerInTotal(_) => format!("{ratio} §"),
        _ if pair.means.is_some() => format!("{ratio} ¶"),
        _ => ratio.to_string(),
    };
    if !pair.is_interleaved {
        remark += " †";
    }
    if pair.coverage.instances < instances {
        remark += &format!(" ({})", pair.coverage.instances);
    }
    Row {
        marks: Some(rows::interval_marks(ratio.value, ratio.interval)),
        bound: ratio.bound,
        remark: Some(remark),
        ..empty
    }
}
