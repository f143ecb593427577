//! Turns the results of an analysis into text, for people and for other programs.

mod document;
pub(crate) mod escape;
mod export;
mod figure_data;
mod findings;
pub(crate) mod instructions;
pub(crate) mod sheet;
mod summary_csv;
mod table;
pub(crate) mod tables;
mod throughput;

pub(crate) use document::Document;
pub(crate) use export::{export_csv, export_json, for_each_row};
pub(crate) use figure_data::write_figure_data;
pub(crate) use findings::findings;
pub(crate) use instructions::instructions;
pub(crate) use summary_csv::write_summary;
pub(crate) use table::Table;
pub(crate) use throughput::throughput;

use crate::analysis::{Results, SolverResults, Summary};

/// A summary for each corpus and solver. All rows of a solver that was wrong come first.
pub(crate) fn summaries(results: &Results) -> Vec<(&str, &SolverResults, Summary)> {
    let mut rows = Vec::new();
    for (corpus, range) in &results.corpora {
        let summarise = |solver: &SolverResults| {
            Summary::of(&solver.instances[range.clone()], results.cap.cost)
        };
        rows.extend(
            results.solvers.iter().map(|solver| (corpus.as_str(), solver, summarise(solver))),
        );
    }
    rows.sort_by_key(|(_, solver, _)| !solver.is_wrong());
    rows
}
