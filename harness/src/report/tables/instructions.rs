//! Instructions and time side by side, for a run that counted both.

use crate::analysis::{InstructionTotals, Results, Side};
use crate::report::{Table, or_dash};
use crate::{text, units};

/// A warning about what a count of instructions leaves out. Print it wherever a count is shown.
pub(crate) const BLIND_SPOTS: &str = "A count of instructions cannot see cache misses, mispredicted branches, \
    slow instructions, waiting or the kernel's work.";

pub(crate) fn instructions(results: &Results) -> Table {
    let note = format!(
        "Instructions and wall time are totals over the solved instances. The spread is how \
         much the total of instructions varied between rounds (highest minus lowest), so do \
         not trust a smaller difference. A process's start-up is left out of its \
         instructions, but not of its time. {BLIND_SPOTS}"
    );
    let header = ["corpus", "solver", "counted", "instructions", "spread", "start-up", "time"];
    let mut table = Table::new("Instructions and time", &header, 2..7, &note);
    for (corpus, range) in &results.corpora {
        for solver in results.everyone() {
            if let Some(cells) = figures(Side::new(results, solver, range)) {
                table.add(corpus, &solver.name, &cells);
            }
        }
    }
    table
}

fn figures(side: Side<'_>) -> Option<[String; 5]> {
    // A batch program's count covers the file of a whole corpus, so it cannot be split among groups.
    let is_batch = side.record().is_batch();
    let totals =
        InstructionTotals::of(side).filter(|_| !is_batch || side.of.view.group_by.is_none())?;
    let (parts, all) = (totals.parts, side.results.len());
    let spread = |share: f64| match share {
        0.0 => "exact".into(),
        _ => format!("{}%", units::three_figures(100.0 * share)),
    };
    Some([
        if is_batch { text::counted(parts, "file") } else { format!("{parts}/{all}") },
        units::amount(totals.instructions()),
        or_dash(totals.spread().map(spread)),
        or_dash(totals.startup().map(units::amount)),
        units::time(totals.time_ns()),
    ])
}
