//! The spread of times: a box for each solver on each corpus.

use super::axis::Axis;
use super::page::Page;
use super::rows::{self, Row, Strip};
use super::style::Style;
use crate::analysis::{InstanceResult, Results, SolverResults};
use crate::verify::Status;

pub(super) fn draw(results: &Results) -> String {
    let mut page = Page::new("Time for an instance, by corpus and solver", results);
    page.note("Marker: median. Box: the middle half. Line: fastest to slowest.");
    let timeout_ns = results.timeout_ns();
    let times =
        results.contenders().flat_map(|solver| solver.attempted()).map(|result| result.time_ns);
    let x = Axis::of_times(times, timeout_ns);
    if x.reaches(timeout_ns) {
        page.note("Unsolved instances count at the time limit (dashed).");
    }
    let strips = results.corpora.iter().map(|(name, range)| {
        let row = |solver: &SolverResults| Row {
            name: solver.name.clone(),
            style: Style::of(solver, results),
            marks: rows::box_marks(&solver.capped_times(range, timeout_ns)),
            remark: remark(&solver.instances[range.clone()]),
        };
        Strip::of_corpus(name, range.len(), results.contenders().map(row).collect())
    });
    rows::draw(page, &strips.collect::<Vec<_>>(), (x, "Time for an instance"), &[timeout_ns])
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
