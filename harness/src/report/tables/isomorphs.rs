//! How far apart the costs of one puzzle's isomorphs lie.

use crate::analysis::{Results, Spreads, contenders_by_corpus, quantile};
use crate::report::{Table, or_dash};
use crate::units;

pub(super) fn isomorphs(results: &Results) -> Table {
    let (noun, cap) = (results.metric.noun(), results.cap_name());
    let mut note = format!(
        "Isomorphs are relabelled or rearranged copies of one puzzle. A puzzle's spread is \
         the {noun} of its costliest isomorph divided by that of its cheapest. An unsolved \
         isomorph counts at {cap}. Noise is the median spread that the differences between \
         rounds would give on their own."
    );
    if !results.metric.is_time() {
        let floor = units::amount(results.cap.floor);
        note += &format!(" A count of 0 is taken as {floor}, which understates a spread.");
    }
    let header = ["corpus", "solver", "puzzles", "median", "90th", "widest", "noise", "verdict"];
    let mut table = Table::new("Spread across isomorphs", &header, 2..7, &note);
    for (corpus, side) in contenders_by_corpus(results) {
        let spreads = Spreads::of(side);
        if !spreads.by_puzzle.is_empty() {
            let quantiles = [0.5, 0.9, 1.0].map(|share| quantile(&spreads.by_puzzle, share));
            let figures = quantiles.into_iter().chain([spreads.noise]);
            let mut cells = vec![spreads.by_puzzle.len().to_string()];
            cells.extend(figures.map(|figure| or_dash(figure.map(units::multiple))));
            cells.push(spreads.verdict().into());
            table.add(corpus, &side.solver.name, &cells);
        }
    }
    table
}
