//! What each solver adds to the virtual best.

use crate::analysis::{Results, VirtualBest};
use crate::report::Table;
use crate::units;

pub(super) fn virtual_best(results: &Results) -> Table {
    let note = format!(
        "The virtual best is an imaginary solver that picks the {best} solver for each \
         instance. A tie counts for each solver in it, and alone on is how many no other \
         solved. In a real solver's row, PAR-2 is what the virtual best would score \
         without that solver, and loss is that score as a multiple of the virtual best's \
         own. A solver that is never the {best} is left out.",
        best = results.metric.words("fastest", "lowest-counting")
    );
    let wins = results.metric.words("fastest on", "lowest on");
    let header = ["corpus", "solver", wins, "tied on", "alone on", "PAR-2", "loss"];
    let mut table = Table::new("The virtual best solver", &header, 2..7, &note);
    let has_choice = results.trusted().count() > 1 && !results.has_mixed_metric();
    for (corpus, range) in results.corpora.iter().filter(|_| has_choice) {
        let (best, dash) = (VirtualBest::of(results, range), || "-".to_owned());
        let share = |count: usize| format!("{count}/{}", best.instances);
        let par2 = results.metric.write(best.par2);
        table.add(corpus, "virtual best", &[share(best.solved), dash(), dash(), par2, dash()]);
        let parts = results.trusted().zip(&best.contributions);
        for (solver, part) in parts.filter(|(_, part)| part.fastest_on > 0) {
            let loss = match (part.par2_without, best.par2) {
                (0.0, _) => units::multiple(1.0),
                (_, 0.0) => dash(),
                (without, with) => units::multiple(without / with),
            };
            let [tied, alone] = [part.tied_on, part.alone_on].map(|count| count.to_string());
            let par2 = results.metric.write(part.par2_without);
            table.add(corpus, &solver.name, &[share(part.fastest_on), tied, alone, par2, loss]);
        }
    }
    table
}
