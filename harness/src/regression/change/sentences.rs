//! Puts the verdicts of a comparison into words, together with their caveats.

use crate::analysis::{Bound, InstructionChange};
use crate::regression::comparison::{Blame, Cell, Comparison, Verdict};
use crate::report::tables::BLIND_SPOTS;
use crate::study::Gauge;
use crate::{text, units};

/// A rise in a program's start-up cost is mentioned only if it adds more than this share to the
/// total of instructions.
const NOTABLE_SHARE: f64 = 0.001;

pub(super) fn sentences(comparison: &Comparison) -> Vec<String> {
    let name = |verdict: Option<Verdict>| verdict.map_or("not judged", Verdict::name);
    let reason = match comparison.why_time_is_not_judged() {
        Some(reason) if comparison.time().is_some() => format!(", but not gated: {reason}"),
        Some(reason) => format!(": {reason}"),
        None => String::new(),
    };
    let is_partial = comparison.effort().is_some()
        && comparison.cells.iter().any(|cell| cell.counters_vary || cell.has_nothing_to_judge);
    let scope = if is_partial { ", where it could be judged" } else { "" };
    let mut sentences = vec![
        format!("Correctness: {}.", comparison.correctness().name()),
        format!("Search effort: {}{scope}.", name(comparison.effort())),
    ];
    let counts_instructions = comparison.rules.gauge == Gauge::Instructions;
    if counts_instructions {
        sentences.push(format!("Instructions: {}. {BLIND_SPOTS}", name(comparison.instructions())));
    }
    sentences.push(match comparison.time() {
        // A few rounds are seldom enough to judge time. Printing "inconclusive" here would seem to
        // cast doubt on the verdict, which rests on instructions.
        Some(Verdict::Inconclusive) if counts_instructions && !comparison.rules.gates_time => {
            "Time: shown, but not gated.".into()
        }
        time => format!("Time: {}{reason}.", name(time)),
    });
    sentences.extend(sensitivity(comparison));
    sentences.extend(comparison.vanished.iter().map(|name| format!("The new run lacks {name}.")));
    for cell in &comparison.cells {
        for (status, places) in &cell.newly {
            let count = status.describe(places.len()).unwrap_or_default();
            sentences.push(format!(
                "New since the base, for {} on {}: {count}. The first is on {}.",
                cell.solver, cell.corpus, places[0]
            ));
        }
        sentences.extend(caveats(cell));
    }
    if comparison.is_empty_handed() {
        sentences.push("No instance was solved on both sides, so little could be judged.".into());
    }
    let sides = comparison
        .revisions
        .iter()
        .flat_map(|[base, new]| [format!("Base: {base}."), format!("New: {new}.")]);
    let blame = comparison.bisection.as_ref().map(|bisection| blame(&bisection.blame));
    sides.chain(sentences).chain(comparison.notes.clone()).chain(blame).collect()
}

fn blame(blame: &Blame) -> String {
    match blame {
        Blame::Commit { revision, is_merge: false, evidence } => {
            format!("The regression came with {revision}: {evidence}.")
        }
        Blame::Commit { revision, is_merge: true, evidence } => format!(
            "The regression came with the merge {revision}: {evidence}. To look inside it, give its second parent as --new, \
             and the merge base of its parents as --base."
        ),
        Blame::Range { good, suspects, reason } => format!(
            "No one commit can be named. The regression is absent at {}, and present at {}; {reason}.",
            good.short(),
            suspects.last().unwrap_or(good).short()
        ),
    }
}

/// Says how large a regression could have gone unnoticed, going by the solver and corpus with the
/// noisiest measurements. Returns `None` if a regression was found or there is nothing to say.
fn sensitivity(comparison: &Comparison) -> Option<String> {
    let gauge = comparison.rules.gauge;
    let (verdict, rise) = match gauge {
        Gauge::Time => (comparison.time().filter(|_| comparison.rules.gates_time)?, "slowdown"),
        Gauge::Instructions => (comparison.instructions()?, "rise in instructions"),
    };
    let percent =
        |ratio: f64| format!("{}%", units::three_figures((1000.0 * (ratio - 1.0)).ceil() / 10.0));
    let interval = |cell: &Cell| cell.cost(gauge).1?.interval;
    if verdict == Verdict::Regressed
        || (gauge == Gauge::Instructions && verdict != Verdict::Inconclusive)
    {
        return None;
    } else if verdict != Verdict::Inconclusive {
        let most = comparison.cells.iter().filter_map(interval).map(|ends| ends.1).reduce(f64::max);
        let most = percent(most.filter(|&most| most > 1.0)?);
        return Some(format!(
            "A slowdown under {most} could have been missed; a larger one lies outside every interval."
        ));
    }
    let open =
        comparison.cells.iter().filter(|cell| cell.is_open(gauge) && interval(cell).is_some());
    let sensitivity =
        |it: &Cell| it.instructions.as_ref().map_or(it.sensitivity, |it| it.sensitivity);
    let open = open.filter_map(|cell| Some((cell, sensitivity(cell)?)));
    let (cell, sensitivity) = open.max_by(|a, b| a.1.caught.total_cmp(&b.1.caught))?;
    let more = match comparison.round_time {
        Some(time) => {
            format!("{} s more of --budget", (time * sensitivity.more_rounds).as_secs() + 1)
        }
        None => format!("{} more rounds", sensitivity.more_rounds),
    };
    let [now, later] = [sensitivity.caught, sensitivity.caught_with_more].map(percent);
    let advice = format!("; about {more} would probably catch one as small as {later}");
    let (Cell { solver, corpus, .. }, advice) = (cell, if now == later { "" } else { &advice });
    Some(format!("For {solver} on {corpus}, a {rise} under {now} could have been missed{advice}."))
}

/// Returns the caveats on the figures of one solver on one corpus, such as what the time limit hid.
fn caveats(cell: &Cell) -> Vec<String> {
    let (subject, coverage) = (format!("{} on {}", cell.solver, cell.corpus), cell.coverage);
    let mut caveats = Vec::new();
    if cell.is_declined {
        caveats.push(format!("{subject}: every instance is unsupported, so nothing is judged."));
    } else if cell.has_nothing_to_judge {
        caveats.push(format!("{subject}: no instance was solved on both sides."));
    }
    if let Some(judged) = &cell.instructions {
        match &judged.change {
            None if cell.solved_by_both > 0 => caveats.push(format!(
                "{subject}: instructions cannot be compared, because no solve that was counted \
                 on both sides costs more than starting the program."
            )),
            Some(InstructionChange { dearer_start: Some((before, after)), totals, .. })
                if cell.solved_by_both as f64 * (after - before) > NOTABLE_SHARE * totals.0 =>
            {
                caveats.push(format!(
                    "{subject}: a grid with one blank, which measures the start-up cost, takes \
                     {} more instructions than before. A program pays that cost for every \
                     puzzle, so the increase is included in its total.",
                    units::amount((after - before).round())
                ));
            }
            _ => {}
        }
    }
    if cell.lost > 0 {
        caveats.push(format!(
            "{subject} no longer solves {} in any round, although the base succeeded in every \
             round.",
            text::counted(cell.lost, "instance")
        ));
    }
    if coverage.has_capped() {
        caveats.push(format!(
            "{subject}: of {}, the base did not solve {} and the new side did not solve {}. Each \
             unsolved instance counts at the time limit.",
            text::counted(coverage.instances, "instance"),
            coverage.capped_under,
            coverage.capped_over
        ));
    } else if cell.ratio.is_some_and(|ratio| ratio.bound == Bound::AtLeast) {
        caveats.push(format!(
            "{subject}: the new side exceeded a limit in a few rounds, and the base never did."
        ));
    }
    if (1..coverage.instances).contains(&coverage.hopeless) {
        caveats.push(format!(
            "{subject}: neither side ever solved {}, so the threshold applies only to the other \
             instances.",
            text::counted(coverage.hopeless, "instance")
        ));
    }
    caveats
}
