//! The tables of each solver's costs: by corpus, in summary, and by run.

use crate::analysis::{Bounded, Costs, Results, Side, SolverResults, Summary};
use crate::analysis::{contenders_by_corpus, run_costs};
use crate::ordering::Sort;
use crate::report::{Table, or_dash};
use crate::{text, units};

/// A summary for each corpus and solver. All rows of a solver that was wrong come first.
pub(crate) fn summaries(results: &Results) -> Vec<(&str, &SolverResults, Summary)> {
    let mut rows = Vec::new();
    for (corpus, range) in &results.corpora {
        let summary = |solver| Side::new(results, solver, range).summary();
        rows.extend(results.solvers.iter().map(|solver| (&**corpus, solver, summary(solver))));
    }
    rows.order_by_key(|(_, solver, _)| !solver.is_wrong());
    rows
}

/// A row for each solver and a column for each corpus, as papers print them.
pub(super) fn by_corpus(results: &Results) -> Table {
    let note = format!(
        "Each figure is the median{} of an instance. {}. If a solver did not solve every instance, \
         the number that it solved follows in brackets. {}",
        results.metric.qualifier(),
        unsolved_note(results),
        results.timing_note().unwrap_or_default()
    );
    let mut header = vec!["solver"];
    header.extend(results.corpora.iter().map(|(name, _)| &**name));
    let title = format!("Median {} by corpus", results.metric.noun());
    let mut table = Table::new(&title, &header, 1..header.len(), &note);
    for solver in results.contenders() {
        let cells = results.corpora.iter().map(|(_, range)| {
            let summary = Side::new(results, solver, range).summary();
            let median = or_dash(summary.costs.as_ref().map(|it| bounded(results, it.median)));
            let (solved, all) = (summary.solved(), summary.instances());
            if solved < all { format!("{median} ({solved}/{all})") } else { median }
        });
        table.rows.push([solver.name.clone()].into_iter().chain(cells).collect());
    }
    table
}

pub(crate) fn summary(results: &Results) -> Table {
    let remarks = [meanings(results, "trials"), results.timing_note(), results.extension_note()];
    let note = format!(
        "An instance's {} is its median{} over {}. {}. PAR-2 is the mean with each unsolved \
         instance counted at twice that cost. Trials are a mean over all the instances \
         attempted, which an unsolved one makes a lower bound. No guess is the share of them \
         that was solved without a guess. {}",
        results.metric.words("time", "figure"),
        results.metric.qualifier(),
        results.replicates(),
        unsolved_note(results),
        remarks.into_iter().flatten().collect::<Vec<_>>().join(" ")
    );
    let header = [
        "corpus", "solver", "solved", "median", "mean", "99th", "worst", "PAR-2", "trials",
        "no guess", "notes",
    ];
    let title = results.metric.title();
    let mut table = Table::new(results.metric.words("Times", &title), &header, 2..10, &note);
    for (corpus, solver, summary) in summaries(results) {
        table.add(corpus, &solver.name, &figures(results, &summary, solver.clock_doubt.is_some()));
    }
    table
}

/// Says what each solver means by a counter, if they do not all mean the same.
pub(crate) fn meanings(results: &Results, counter: &str) -> Option<String> {
    let meanings = results.mixed_meanings(counter)?;
    if counter != "trials" {
        return Some(format!("Each backend has its own meaning of {counter}."));
    }
    let clause = |(meaning, labels): (&str, Vec<&str>)| {
        format!("{meaning} ({})", text::shorten(&labels.join(", "), 200))
    };
    let clauses: Vec<String> = meanings.into_iter().map(clause).collect();
    Some(format!(
        "Trials do not mean the same for all these solvers. A trial is {}.",
        clauses.join("; or ")
    ))
}

/// Returns a sentence, without its full stop, that says what cost an unsolved instance or run is
/// given. The sentence before it must name the instance or run.
fn unsolved_note(results: &Results) -> String {
    let effect = if results.cap.is_limit {
        "so a figure marked > is only a lower bound"
    } else {
        "so a figure marked * includes a penalty and is not a measurement"
    };
    format!(
        "An unsolved one counts as {} of {}, {effect}",
        results.cap_name(),
        results.metric.write(results.cap.cost)
    )
}

fn bounded(results: &Results, cost: Bounded) -> String {
    let number = results.metric.write(cost.value);
    match (cost.is_lower_bound, results.cap.is_limit) {
        (true, true) => format!(">{number}"),
        (true, false) => format!("{number}*"),
        (false, _) => number,
    }
}

/// Summarises the costs of single runs, where a run is one instance with one seed. The table is
/// empty if the study has no seeds.
pub(crate) fn runs(results: &Results) -> Table {
    let note = format!(
        "These figures include the rare, very long runs that a median over seeds hides. A \
         run is one instance with one seed. {}.",
        unsolved_note(results)
    );
    let title = format!("{} of a run, with all seeds pooled", results.metric.title());
    let header = ["corpus", "solver", "runs solved", "median", "mean", "99th", "worst"];
    let mut table = Table::new(&title, &header, 2..7, &note);
    for (corpus, side) in contenders_by_corpus(results).filter(|_| results.seeds().is_some()) {
        let runs = run_costs(side);
        let Some(costs) = Costs::of(&runs, 0, results.cap.cost) else { continue };
        let solved = format!("{}/{}", runs.partition_point(|cost| cost.is_finite()), runs.len());
        let figures =
            [costs.median, costs.mean, costs.p99, costs.worst].map(|it| bounded(results, it));
        table.add(corpus, &side.solver.name, &[&[solved], &figures[..]].concat());
    }
    table
}

fn figures(results: &Results, summary: &Summary, is_clock_in_doubt: bool) -> Vec<String> {
    let bounded = |cost: Bounded| bounded(results, cost);
    let times = summary.costs.as_ref();
    let mut notes = summary.notes();
    if is_clock_in_doubt {
        notes.push("clock in doubt".into());
    }
    vec![
        format!("{}/{}", summary.solved(), summary.instances()),
        or_dash(times.map(|times| bounded(times.median))),
        or_dash(times.map(|times| bounded(times.mean))),
        or_dash(times.map(|times| bounded(times.p99))),
        or_dash(times.map(|times| bounded(times.worst))),
        or_dash(times.map(|times| results.metric.write(times.par2))),
        or_dash(summary.mean_trials.map(|mean| {
            format!("{}{}", if mean.is_lower_bound { ">" } else { "" }, units::amount(mean.value))
        })),
        or_dash(summary.no_guess_share.map(|share| format!("{:.1}%", 100.0 * share))),
        notes.join(", "),
    ]
}
