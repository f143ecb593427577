//! The tables of a run.

use super::Table;
use crate::analysis::{
    Bound, Bounded, Costs, Metric, Pair, Results, SolverResults, Spreads, Standing, Summary,
    VirtualBest, quantile, run_costs,
};
use crate::verify::Status;
use crate::{text, units};
use anyhow::{Result, bail, ensure};
use std::ops::Range;

type Maker = fn(&Results) -> Table;

/// Each table by its name, in the order of a report.
const TABLES: [(&str, Maker); 8] = [
    ("by-corpus", by_corpus),
    ("summary", summary),
    ("ratios", |results| ratios(results, true)),
    ("runs", runs),
    ("instructions", super::instructions),
    ("throughput", super::throughput),
    ("virtual-best", portfolio),
    ("isomorphs", isomorphs),
];

/// Returns all the tables of a run with their names, leaving out those that have no rows.
pub(crate) fn all(results: &Results) -> Vec<(&'static str, Table)> {
    // With one corpus, the table by corpus would only repeat the summary.
    let wanted = TABLES
        .iter()
        .filter(|(name, _)| *name != "by-corpus" || (2..=8).contains(&results.corpora.len()));
    wanted
        .map(|(name, make)| (*name, make(results)))
        .filter(|(_, table)| !table.rows.is_empty())
        .collect()
}

pub(crate) fn named(results: &Results, name: &str) -> Result<(&'static str, Table)> {
    let Some(&(name, make)) = TABLES.iter().find(|(known, _)| *known == name) else {
        bail!("there is no table `{name}`; {}", text::suggest(name, TABLES.map(|table| table.0)));
    };
    let table = make(results);
    ensure!(!table.rows.is_empty(), "this run has nothing to put in the table `{name}`");
    Ok((name, table))
}

/// A row for each solver and a column for each corpus, as papers print them.
fn by_corpus(results: &Results) -> Table {
    let cell = |solver: &SolverResults, range: &Range<usize>| {
        let summary = Summary::of(&solver.instances[range.clone()], results.cap.cost);
        let median = or_dash(summary.costs.as_ref().map(|costs| bounded(results, costs.median)));
        match (summary.solved(), summary.instances()) {
            (solved, all) if solved < all => format!("{median} ({solved}/{all})"),
            _ => median,
        }
    };
    let row = |solver: &SolverResults| {
        let cells = results.corpora.iter().map(|(_, range)| cell(solver, range));
        [solver.name.clone()].into_iter().chain(cells).collect()
    };
    Table {
        title: format!("Median {} by corpus", results.metric.noun()),
        header: Table::header(["solver"].into_iter().chain(results.corpora.iter().map(|(name, _)| &**name))),
        rows: results.contenders().map(row).collect(),
        numeric: 1..1 + results.corpora.len(),
        note: format!(
            "Each figure is the median{} of an instance. {}. If a solver did not solve every instance, \
             the number that it solved follows in brackets. {}",
            results.metric.qualifier(),
            unsolved_note(results),
            results.timing_note().unwrap_or_default()
        ).trim_end().into(),
    }
}

pub(crate) fn summary(results: &Results) -> Table {
    let rows = super::summaries(results).into_iter();
    let remarks = [meanings(results, "trials"), results.timing_note(), results.sittings_note()];
    Table {
        title: if results.metric.is_time() { "Times".into() } else { results.metric.title() },
        header: Table::header([
            "corpus", "solver", "solved", "median", "mean", "99th", "worst", "PAR-2", "trials",
            "no guess", "notes",
        ]),
        rows: rows
            .map(|(corpus, solver, summary)| {
                let figures = figures(results, &summary, solver.clock_doubt.is_some());
                [vec![corpus.into(), solver.name.clone()], figures].concat()
            })
            .collect(),
        numeric: 2..10,
        note: format!(
            "An instance's {} is its median{} over {}. {}. PAR-2 is the mean with each unsolved \
             instance counted at twice that cost. Trials are a mean over all the instances \
             attempted, which an unsolved one makes a lower bound. No guess is the share of them \
             that was solved without a guess. {}",
            results.metric.words("time", "figure"),
            results.metric.qualifier(),
            results.replicates(),
            unsolved_note(results),
            remarks.into_iter().flatten().collect::<Vec<_>>().join(" ")
        )
        .trim_end()
        .into(),
    }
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
    let mut rows = Vec::new();
    for (corpus, range) in results.corpora.iter().filter(|_| results.seeds().is_some()) {
        for solver in results.contenders() {
            let runs = run_costs(results, solver, range);
            let Some(costs) = Costs::of(&runs, 0, results.cap.cost) else { continue };
            let solved =
                format!("{}/{}", runs.partition_point(|cost| cost.is_finite()), runs.len());
            let figures = [costs.median, costs.mean, costs.p99, costs.worst]
                .map(|cost| bounded(results, cost));
            rows.push(
                [[corpus.clone(), solver.name.clone(), solved].as_slice(), &figures].concat(),
            );
        }
    }
    Table {
        title: format!("{} of a run, with all seeds pooled", results.metric.title()),
        header: Table::header([
            "corpus",
            "solver",
            "runs solved",
            "median",
            "mean",
            "99th",
            "worst",
        ]),
        rows,
        numeric: 2..7,
        note: format!(
            "These figures include the rare, very long runs that a median over seeds hides. A \
             run is one instance with one seed. {}.",
            unsolved_note(results)
        ),
    }
}

fn figures(results: &Results, summary: &Summary, is_clock_in_doubt: bool) -> Vec<String> {
    let bounded = |cost: Bounded| bounded(results, cost);
    let times = summary.costs.as_ref();
    let notes =
        Status::ALL[1..].iter().rev().filter_map(|status| status.describe(summary.count(*status)));
    let notes = notes.chain(is_clock_in_doubt.then(|| "clock in doubt".into()));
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
        notes.collect::<Vec<_>>().join(", "),
    ]
}

/// Compares every pair of solvers if `has_every_pair` is set, and otherwise compares each solver
/// only with the next in the ranking.
pub(crate) fn ratios(results: &Results, has_every_pair: bool) -> Table {
    let (mut rows, mut crosses_sittings, mut has_zero) = (Vec::new(), false, false);
    for ((corpus, _), ranking) in results.corpora.iter().zip(results.rankings()) {
        let pairs: Vec<&Pair> = if has_every_pair {
            ranking.pairs.iter().collect()
        } else {
            ranking.neighbours().collect()
        };
        crosses_sittings |= pairs.iter().any(|pair| !pair.is_interleaved);
        has_zero |= pairs.iter().any(|pair| pair.means.is_some());
        rows.extend(pairs.into_iter().map(|pair| {
            let name = |solver: usize| results.solvers[solver].name.clone();
            let p =
                if pair.p_holm < 0.001 { "<0.001".into() } else { format!("{:.3}", pair.p_holm) };
            vec![
                corpus.clone(),
                name(pair.first),
                name(pair.second),
                or_dash(pair.ratio.map(|ratio| ratio.to_string())),
                or_dash(pair.ratio.and_then(|ratio| ratio.interval_text())),
                pair.coverage.instances.to_string(),
                p,
                format!("{:.2}", pair.test.effect),
                verdict(pair, &results.metric).into(),
                notes(pair),
            ]
        }));
    }
    Table {
        title: "Paired ratios".into(),
        header: Table::header([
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
        ]),
        rows,
        numeric: 3..8,
        note: format!(
            "On each instance that both solvers attempted, B's cost is divided by A's, and the \
             table gives the geometric mean of these ratios{}, in which a puzzle and its isomorphs count as one. An unsolved instance is capped at \
             {}{}. The verdict comes only from the interval, which allows for {}. Holm p \
             (Wilcoxon's signed-rank test with Holm's correction) and effect (the rank-biserial \
             effect size) only describe how consistently the puzzles favour one solver.{}{}",
            if results.metric.is_time() {
                String::new()
            } else {
                format!(" of {}", results.metric.noun())
            },
            results.cap_name(),
            if results.cap.is_limit {
                "; ≥ or ≤ means that only one side was ever capped, so the ratio is a lower or \
                 an upper bound"
            } else {
                ", which is a penalty (*) and not a measurement"
            },
            match results.seeds() {
                Some(_) => "chance in the choice of seeds and puzzles",
                None => results.metric.words(
                    "chance in the choice of puzzles, and for drift in the machine's speed between rounds",
                    "chance in the choice of puzzles"
                ),
            },
            if has_zero {
                " A count of 0 has no ratio, so where there is one, the two means are divided instead. \
                 A mean with * includes a stand-in for each unsolved instance."
            } else {
                ""
            },
            if crosses_sittings {
                " A pair that was not interleaved was timed in two separate sittings, so its \
                 interval is widened. For such a pair, * means that the ratio rests on timeouts, \
                 which are not scaled from one sitting to the other."
            } else {
                ""
            },
        ),
    }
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
/// timed in separate sittings.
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

fn portfolio(results: &Results) -> Table {
    let mut rows = Vec::new();
    for (corpus, range) in results
        .corpora
        .iter()
        .filter(|_| results.trusted().count() > 1 && !results.has_mixed_metric())
    {
        let best = VirtualBest::of(results, range);
        let row =
            |name: &str, solved: usize, [tied, alone]: [String; 2], par2: f64, cost: String| {
                vec![
                    corpus.clone(),
                    name.into(),
                    format!("{solved}/{}", best.instances),
                    tied,
                    alone,
                    results.metric.write(par2),
                    cost,
                ]
            };
        rows.push(row(
            "virtual best",
            best.solved,
            ["-", "-"].map(Into::into),
            best.par2,
            "-".into(),
        ));
        for (solver, part) in
            results.trusted().zip(&best.contributions).filter(|(_, part)| part.fastest_on > 0)
        {
            let cost = match (part.par2_without, best.par2) {
                (0.0, _) => units::multiple(1.0),
                (_, 0.0) => "-".into(),
                (without, with) => units::multiple(without / with),
            };
            rows.push(row(
                &solver.name,
                part.fastest_on,
                [part.tied_on, part.alone_on].map(|count| count.to_string()),
                part.par2_without,
                cost,
            ));
        }
    }
    Table {
        title: "The virtual best solver".into(),
        header: Table::header([
            "corpus",
            "solver",
            results.metric.words("fastest on", "lowest on"),
            "tied on",
            "alone on",
            "PAR-2",
            "loss",
        ]),
        rows,
        numeric: 2..7,
        note: format!(
            "The virtual best is an imaginary solver that picks the {best} solver for each \
             instance. A tie counts for each solver in it, and alone on is how many no other \
             solved. In a real solver's row, PAR-2 is what the virtual best would score \
             without that solver, and loss is that score as a multiple of the virtual best's \
             own. A solver that is never the {best} is left out.",
            best = results.metric.words("fastest", "lowest-counting")
        ),
    }
}

fn isomorphs(results: &Results) -> Table {
    let mut rows = Vec::new();
    for corpus in &results.corpora {
        for solver in results.contenders() {
            let spreads = Spreads::of(results, solver, corpus);
            if spreads.by_puzzle.is_empty() {
                continue;
            }
            let mut row =
                vec![corpus.0.clone(), solver.name.clone(), spreads.by_puzzle.len().to_string()];
            let quantiles = [0.5, 0.9, 1.0].map(|share| quantile(&spreads.by_puzzle, share));
            let figures = quantiles.into_iter().chain([spreads.noise]);
            row.extend(figures.map(|figure| or_dash(figure.map(units::multiple))));
            row.push(spreads.verdict().into());
            rows.push(row);
        }
    }
    Table {
        title: "Spread across isomorphs".into(),
        header: Table::header([
            "corpus", "solver", "puzzles", "median", "90th", "widest", "noise", "verdict",
        ]),
        rows,
        numeric: 2..7,
        note: format!(
            "Isomorphs are relabelled or rearranged copies of one puzzle. A puzzle's spread is \
             the {} of its costliest isomorph divided by that of its cheapest. An unsolved \
             isomorph counts at {}. Noise is the median spread that the differences between \
             rounds would give on their own.{}",
            results.metric.noun(),
            results.cap_name(),
            if results.metric.is_time() {
                String::new()
            } else {
                format!(
                    " A count of 0 is taken as {}, which understates a spread.",
                    units::amount(results.cap.floor)
                )
            }
        ),
    }
}

pub(crate) fn or_dash(figure: Option<String>) -> String {
    figure.unwrap_or_else(|| "-".into())
}
