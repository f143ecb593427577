//! The table of paired ratios, and the verdict on each pair.

use crate::analysis::{Bound, Metric, Pair, Results, Standing};
use crate::report::{Table, or_dash};
use crate::units;

/// Compares every pair of solvers if `has_every_pair` is set, and otherwise compares each solver
/// only with the next in the ranking.
pub(crate) fn ratios(results: &Results, has_every_pair: bool) -> Table {
    let header = [
        "corpus",
        "A",
        "B",
        "B ÷ A",
        "95% interval",
        "pairs",
        "Holm p",
        "effect",
        "verdict",
        "notes",
    ];
    let mut table = Table::new("Paired ratios", &header, 3..8, "");
    let mut shown = Vec::new();
    for ((corpus, _), ranking) in results.corpora.iter().zip(results.rankings()) {
        let pairs: Vec<&Pair> = if has_every_pair {
            ranking.pairs.iter().collect()
        } else {
            ranking.neighbours().collect()
        };
        for pair in &pairs {
            let cells = [
                results.solvers[pair.second].name.clone(),
                or_dash(pair.ratio.map(|ratio| ratio.to_string())),
                or_dash(pair.ratio.and_then(|ratio| ratio.interval_text())),
                pair.coverage.instances.to_string(),
                if pair.p_holm < 0.001 { "<0.001".into() } else { format!("{:.3}", pair.p_holm) },
                format!("{:.2}", pair.test.effect),
                verdict(pair, &results.metric).into(),
                notes(pair),
            ];
            table.add(corpus, &results.solvers[pair.first].name, &cells);
        }
        shown.extend(pairs);
    }
    Table { note: method(results, &shown), ..table }
}

/// Says how to read a table of these pairs.
fn method(results: &Results, pairs: &[&Pair]) -> String {
    let (metric, cap) = (&results.metric, results.cap_name());
    let of_counter =
        if metric.is_time() { String::new() } else { format!(" of {}", metric.noun()) };
    let signs = if results.cap.is_limit {
        "; ≥ or ≤ means that only one side was ever capped, so the ratio is a lower or an upper bound"
    } else {
        ", which is a penalty (*) and not a measurement"
    };
    let chance = match results.seeds() {
        Some(_) => "seeds and puzzles",
        None if metric.is_time() => "puzzles, and for drift in the machine's speed between rounds",
        None => "puzzles",
    };
    let mut note = format!(
        "On each instance that both solvers attempted, B's cost is divided by A's, and the table \
         gives the geometric mean of these ratios{of_counter}, in which a puzzle and its isomorphs \
         count as one. An unsolved instance is capped at {cap}{signs}. The verdict comes only from \
         the interval, which allows for chance in the choice of {chance}. Holm p (Wilcoxon's \
         signed-rank test with Holm's correction) and effect (the rank-biserial effect size) only \
         describe how consistently the puzzles favour one solver."
    );
    if pairs.iter().any(|pair| pair.means.is_some()) {
        note += " A count of 0 has no ratio, so where there is one, the two means are divided \
                 instead. A mean with * includes a stand-in for each unsolved instance.";
    }
    if pairs.iter().any(|pair| !pair.is_interleaved) {
        note += " A pair that was not interleaved was timed in two separate sittings, so its \
                 interval is widened. For such a pair, * means that the ratio rests on timeouts, \
                 which are not scaled from one sitting to the other.";
    }
    note
}

pub(crate) fn verdict(pair: &Pair, metric: &Metric) -> &'static str {
    match pair.standing {
        Standing::Faster(solver) if solver == pair.first => {
            metric.words("A is faster", "A has fewer")
        }
        Standing::Faster(_) => metric.words("B is faster", "B has fewer"),
        Standing::QuickerButSolvesFewer(solver) if solver == pair.first => {
            metric.words("A is quicker, but B solves more", "A has fewer, but B solves more")
        }
        Standing::QuickerButSolvesFewer(_) => {
            metric.words("B is quicker, but A solves more", "B has fewer, but A solves more")
        }
        Standing::QuickerButSlowerInTotal(solver) if solver == pair.first => metric
            .words("A is usually faster, but B in total", "A usually has fewer, but B in total"),
        Standing::QuickerButSlowerInTotal(_) => metric
            .words("B is usually faster, but A in total", "B usually has fewer, but A in total"),
        Standing::OneSeed => "no verdict from one seed",
        Standing::Inseparable => "cannot be separated",
        Standing::TooLittleData => "too little data",
        Standing::OneRound => "no verdict from one round",
        Standing::ClockInDoubt => "clock in doubt",
        Standing::NothingSolved => "none solved by either",
        Standing::NothingShared => "none attempted by both",
    }
}

/// Says how many instances were capped on each side or left out, and whether the two solvers were
/// interleaved.
fn notes(pair: &Pair) -> String {
    let (coverage, mut notes) = (pair.coverage, Vec::new());
    if coverage.has_capped() {
        notes.push(format!("capped: A {}, B {}", coverage.capped_under, coverage.capped_over));
    }
    if notes.is_empty() && pair.ratio.is_some_and(|ratio| ratio.bound != Bound::None) {
        notes.push("capped in some rounds".into());
    }
    if let Some([a, b]) = pair.marked_means() {
        notes.push(format!("means: A {a}, B {b}"));
    }
    if let Standing::QuickerButSlowerInTotal(_) = pair.standing {
        notes.push(format!("totals: {}", units::multiple(pair.total_ratio)));
    }
    if coverage.not_attempted > 0 {
        notes.push(format!("{} not attempted by one", coverage.not_attempted));
    }
    if !pair.is_interleaved {
        notes.push("not interleaved".into());
    }
    notes.join("; ")
}
