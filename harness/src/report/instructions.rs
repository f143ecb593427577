//! Instructions and time side by side, for a run that counted both.

use super::Table;
use super::tables::or_dash;
use crate::analysis::{InstructionTotals, Results};
use crate::{text, units};

/// A warning about what a count of instructions leaves out. Print it wherever a count is shown.
pub(crate) const BLIND_SPOTS: &str = "A count of instructions cannot see cache misses, mispredicted branches, \
    slow instructions, waiting or the kernel's work.";

pub(crate) fn instructions(results: &Results) -> Table {
    let mut rows = Vec::new();
    for (corpus, range) in &results.corpora {
        for solver in results.everyone() {
            // A batch program's count covers the file of a whole corpus, so it cannot be split
            // among other groups.
            let is_batch = results.record_of(solver).is_batch();
            let totals = InstructionTotals::of(results, solver, range);
            let Some(totals) = totals.filter(|_| !is_batch || results.view.group_by.is_none())
            else {
                continue;
            };
            let spread = |share| {
                if share == 0.0 {
                    "exact".into()
                } else {
                    format!("{}%", units::three_figures(100.0 * share))
                }
            };
            rows.push(vec![
                corpus.clone(),
                solver.name.clone(),
                if is_batch {
                    text::counted(totals.parts, "file")
                } else {
                    format!("{}/{}", totals.parts, range.len())
                },
                units::amount(totals.instructions()),
                or_dash(totals.spread().map(spread)),
                or_dash(totals.startup().map(units::amount)),
                units::time(totals.time_ns()),
            ]);
        }
    }
    Table {
        title: "Instructions and time".into(),
        header: Table::header([
            "corpus",
            "solver",
            "counted",
            "instructions",
            "spread",
            "start-up",
            "time",
        ]),
        rows,
        numeric: 2..7,
        note: format!(
            "Instructions and wall time are totals over the solved instances. The spread is how \
             much the total of instructions varied between rounds (highest minus lowest), so do \
             not trust a smaller difference. A process's start-up is left out of its \
             instructions, but not of its time. {BLIND_SPOTS}"
        ),
    }
}
