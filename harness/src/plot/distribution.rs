//! The spread of times: a box for each solver on each corpus.

use super::FigureFormat;
use super::axis::Axis;
use super::page::{Drawing, Page};
use super::rows::{self, Row, Strip};
use crate::analysis::{Bound, InstanceResult, Results, Side};
use crate::verify::Status;

pub(super) fn draw(results: &Results, format: FigureFormat) -> Drawing {
    let title = format!("{} for an instance", results.metric.title());
    let mut page = Page::new(&format!("{title}, by solver"), results, format);
    page.note(
        "The marker is the median, the box holds the middle half of the instances, and the line \
         runs from the lowest to the highest.",
    );
    let cap = results.cap.cost;
    let times =
        results.contenders().flat_map(|solver| solver.attempted()).map(|result| result.cost);
    let x = Axis::of_costs(times, results);
    let guides = if x.reaches(cap) && results.shows_cap() { vec![cap] } else { Vec::new() };
    if !guides.is_empty() {
        page.note(format!("Unsolved instances count at {} (dashed).", results.cap_name()));
    }
    let strips = results.corpora.iter().map(|(name, range)| {
        let row = |solver| {
            let side = Side::new(results, solver, range);
            let is_open = results.cap.is_limit && side.count(Status::is_capped) > 0;
            Row {
                marks: rows::box_marks(&solver.capped_costs(range, cap)),
                bound: if is_open { Bound::AtLeast } else { Bound::None },
                remark: remark(side.results),
                ..Row::of(solver, results)
            }
        };
        Strip::of_corpus(name, range.len(), results.contenders().map(row).collect())
    });
    rows::draw(page, &strips.collect::<Vec<_>>(), (x, &title), &guides)
}

fn remark(results: &[Option<InstanceResult>]) -> Option<String> {
    let statuses = || results.iter().flatten().map(|result| result.status);
    let unsolved: Vec<Status> = statuses().filter(|status| !status.is_solved()).collect();
    match *unsolved.first()? {
        first if unsolved.iter().any(|&status| status != first) => {
            Some(format!("{} unsolved", unsolved.len()))
        }
        Status::Unsupported if unsolved.len() == statuses().count() => Some("unsupported".into()),
        first => first.describe(unsolved.len()),
    }
}
