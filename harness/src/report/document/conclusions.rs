//! Writes the conclusions of a report: who was correct, who was fastest, and by how much.

use crate::analysis::{Bound, Pair, Ranking, Results, Spreads, Standing, Summary, families};
use crate::verify::Status;
use crate::{text, units};
use std::ops::Range;

const MOST_CORPORA: usize = 10;

pub(super) fn of(results: &Results) -> Vec<String> {
    let mut sentences = vec![correctness(results)];
    if !results.batch_solvers.is_empty() {
        sentences.push(
            "A batch program is timed on a whole file and not on each puzzle, so it is not \
             ranked. Its times are in the table of throughput."
                .into(),
        );
    }
    let study = &results.run.manifest.study;
    let incomplete = study
        .solvers
        .iter()
        .filter(|record| record.is_incomplete())
        .min_by_key(|record| &record.label);
    if let Some(record) = incomplete.filter(|_| study.limit != Some(1)) {
        sentences.push(crate::study::unproved_counts(&record.label));
    }
    if results.solvers.is_empty() {
        return sentences;
    }
    // A figure may draw groups as the steps of a sweep, but they are not, so they get no sentence
    // about a peak.
    let sweeps = if results.view.group_by.is_some() { Vec::new() } else { families(results) };
    for family in &sweeps {
        for solver in results.contenders() {
            let steps = family.steps(solver, results.cap.cost);
            let cost = |step: &&crate::analysis::Step| (step.costs[2], -step.solved_share);
            let Some(peak) = steps
                .iter()
                .max_by(|a, b| cost(a).partial_cmp(&cost(b)).expect("times are numbers"))
            else {
                continue;
            };
            let place = if family.parameter == "givens" {
                format!("with {:.0}% of the cells given", peak.value)
            } else {
                format!("on grids of side {}", peak.value)
            };
            let median = if peak.solved_share <= 0.5 {
                "it solves at most half of the instances".into()
            } else {
                format!("its median is {}", results.metric.write(peak.costs[2]))
            };
            sentences.push(format!(
                "In the sweep {}, {} {} {place}, where {median}.",
                family.name,
                solver.name,
                results.metric.words("is slowest", "has its highest count")
            ));
        }
    }
    let is_swept = |range: &Range<usize>| {
        sweeps.iter().flat_map(|family| &family.members).any(|member| member.1 == *range)
    };
    let plain: Vec<_> = results
        .corpora
        .iter()
        .zip(results.rankings())
        .filter(|(corpus, _)| !is_swept(&corpus.1) && !results.has_mixed_metric())
        .collect();
    sentences.extend(
        plain.iter().take(MOST_CORPORA).map(|((name, range), ranking)| {
            format!("On {name}, {}", speed(results, range, ranking))
        }),
    );
    sentences.extend(
        (plain.len() > MOST_CORPORA).then(|| "See the tables for the other corpora.".into()),
    );
    for solver in results.contenders() {
        let limits =
            [Status::Timeout, Status::GaveUp, Status::Memory, Status::Unsupported].into_iter();
        let misses: Vec<String> =
            limits.filter_map(|status| status.describe(solver.count(status))).collect();
        sentences.extend((!misses.is_empty()).then(|| {
            format!("{} did not solve every instance: {}.", solver.name, misses.join(", "))
        }));
    }
    sentences.extend(widest_spread(results));
    sentences.extend(results.timing_note());
    sentences
}

fn correctness(results: &Results) -> String {
    let wrong: Vec<&str> =
        results.everyone().filter(|solver| solver.is_wrong()).map(|solver| &*solver.name).collect();
    let total = |status| results.everyone().map(|solver| solver.count(status)).sum::<usize>();
    match (&wrong[..], total(Status::Ok), total(Status::Unchecked)) {
        ([_, ..], ..) => format!(
            "Wrong answers came from {}. No solver that was wrong is ranked.",
            wrong.join(", ")
        ),
        (_, 0, 0) => "No instance was solved, so there is no answer to check.".into(),
        (.., 0) if total(Status::Unreadable) > 0 => {
            "Every answer that could be read was checked, and none was wrong.".into()
        }
        (.., 0) => "Every answer was checked, and none was wrong.".into(),
        (.., unchecked) => format!(
            "No answer was found wrong, but {} could not be confirmed.",
            text::counted(unchecked, "solution count")
        ),
    }
}

fn speed(results: &Results, range: &Range<usize>, ranking: &Ranking) -> String {
    let name = |solver: usize| &results.solvers[solver].name;
    let summary = |solver: usize| {
        Summary::of(&results.solvers[solver].instances[range.clone()], results.cap.cost)
    };
    let is_timed = |&&solver: &&usize| {
        summary(solver).solved() > 0 && results.solvers[solver].clock_doubt.is_none()
    };
    let Some(&leader) = ranking.order.first().filter(is_timed) else {
        let has_solved = ranking.order.iter().any(|&solver| summary(solver).solved() > 0);
        let words = if has_solved {
            "no solver with a plausible clock finished any instance."
        } else {
            "no ranked solver finished any instance."
        };
        return words.into();
    };
    let median = summary(leader).costs.map(|times| times.median).expect("it solved some");
    let (metric, noun) = (&results.metric, results.metric.noun());
    let median = match median.is_lower_bound {
        true if !results.cap.is_limit => {
            "no median (it solves at most half of the instances)".into()
        }
        is_bound => format!(
            "a median of {}{}{}",
            if is_bound { "over " } else { "" },
            metric.write(median.value),
            if metric.is_time() { String::new() } else { format!(" {noun}") }
        ),
    };
    let (as_many, fewer, fewest) =
        (format!("as many {noun}"), format!("has fewer {noun}"), format!("has the fewest {noun}"));
    let (as_much, is_better, is_best) = (
        metric.words("as long", &as_many),
        metric.words("is the faster", &fewer),
        metric.words("is the fastest", &fewest),
    );
    let declined = summary(leader).count(Status::Unsupported);
    let median = match declined {
        0 => median,
        _ => format!(
            "{median} on the {} of {} instances that it attempts",
            range.len() - declined,
            range.len()
        ),
    };
    // The median weighs a puzzle by its repeats and the ratio does not, so the two cannot be multiplied.
    let (different, written) = results.puzzles_in(range);
    let (median, once) = if different < written {
        (
            format!("{median} over all instances, repeats included"),
            " (with each different puzzle counted once)",
        )
    } else {
        (median, "")
    };
    let is_rival = |pair: &&Pair| pair.first == leader && pair.standing != Standing::ClockInDoubt;
    let rivals: Vec<&Pair> = ranking.pairs.iter().filter(is_rival).collect();
    let has_rivals_left_out = results.trusted().count() < results.solvers.len();
    let among = if has_rivals_left_out { " of those ranked" } else { "" };
    let takes = |pair: &Pair| {
        let Some(ratio) = pair.ratio else {
            return match pair.standing {
                _ if let Some([own, other]) = pair.means.map(|means| means.map(units::amount)) => {
                    let penalties = if pair.coverage.has_capped() {
                        format!(", with unsolved instances counted at {}", results.cap_name())
                    } else {
                        String::new()
                    };
                    format!(
                        "{} has a mean of {other} {noun}, against {own}{penalties}",
                        name(pair.second)
                    )
                }
                Standing::NothingShared => {
                    format!("{} attempts none of the same instances", name(pair.second))
                }
                _ => format!(
                    "neither it nor {} solves any instance that both attempt",
                    name(pair.second)
                ),
            };
        };
        let bound = match ratio.bound {
            Bound::None => "",
            Bound::AtLeast => "at least ",
            Bound::AtMost => "at most ",
            Bound::Penalty => "(with penalties for what was not solved) ",
        };
        let interval = ratio
            .interval_text()
            .map(|interval| format!(" (95% interval {interval})"))
            .unwrap_or_default();
        let coverage = pair.coverage;
        let capped = match (coverage.capped_under, coverage.capped_over) {
            (0, 0) => String::new(),
            (own, other) => format!(
                ", with unsolved instances counted at {} ({other} of its own and {own} for {})",
                if results.cap.is_limit { "the limit" } else { results.cap_name() },
                name(leader)
            ),
        };
        let scope = match (coverage.not_attempted, declined) {
            (1.., 0) => format!(" on the {} that it attempts", coverage.instances),
            _ => String::new(),
        };
        format!(
            "{} takes {bound}{} times {as_much}{once}{scope}{interval}{capped}{}{}",
            name(pair.second),
            units::factor(ratio.value),
            if pair.is_interleaved {
                ""
            } else {
                " (not interleaved: the two were timed in separate sittings)"
            },
            match pair.standing {
                Standing::QuickerButSlowerInTotal(_) => {
                    format!(
                        " on the typical puzzle, but {} times {as_much} in total",
                        units::factor(pair.total_ratio)
                    )
                }
                _ if pair.means.is_some() => " on average".into(),
                _ => String::new(),
            }
        )
    };
    let undecided = rivals.iter().find(|pair| pair.standing != Standing::Faster(leader));
    let (leader, standing) = (name(leader), undecided.map(|pair| pair.standing));
    match (&rivals[..], undecided) {
        ([], _) => format!("{leader} has {median}."),
        (_, Some(pair)) => {
            let reason = match standing {
                Some(Standing::OneRound) => "one round cannot rank solvers".into(),
                Some(Standing::OneSeed) => "one seed cannot rank solvers".into(),
                Some(Standing::TooLittleData) => {
                    "there is too little data to rank the solvers".into()
                }
                Some(Standing::QuickerButSolvesFewer(_)) => {
                    format!(
                        "the solver with the lower {noun} solves fewer instances, so neither is simply the better"
                    )
                }
                Some(Standing::QuickerButSlowerInTotal(_)) => {
                    format!("the typical {noun} and the total favour different solvers")
                }
                _ => format!("the data cannot show that {leader} {is_best}"),
            };
            format!("{reason}. {leader} has {median}, and {}.", takes(pair))
        }
        // The leader was not compared with the others on the instances that it declined, so it is
        // not called the best.
        ([next, ..], None) if declined > 0 => {
            format!(
                "{leader} does not attempt every instance. It has {median}, and on those {}.",
                takes(next)
            )
        }
        ([next], None) => format!("{leader} {is_better}{among}, with {median}; {}.", takes(next)),
        ([next, .., last], None) => format!(
            "{leader} {is_best}{among}, with {median}. Next, {}; last, {}.",
            takes(next),
            takes(last)
        ),
    }
}

fn widest_spread(results: &Results) -> Option<String> {
    let all = results
        .corpora
        .iter()
        .flat_map(|corpus| results.trusted().map(move |solver| (corpus, solver)));
    let medians = all.filter_map(|(corpus, solver)| {
        let spreads = Spreads::of(results, solver, corpus);
        spreads.is_above_noise()?.then_some((spreads.median()?, &corpus.0, &solver.name))
    });
    let (spread, corpus, solver) = medians.max_by(|a, b| a.0.total_cmp(&b.0).then(b.2.cmp(a.2)))?;
    Some(format!(
        "Disguising a puzzle (relabelling or rearranging it into an equivalent one, called an \
         isomorph) matters most to {solver}: on the median puzzle of {corpus}, the costliest \
         isomorph takes {} times the {} of the cheapest.",
        units::factor(spread),
        results.metric.noun()
    ))
}
