//! Writes a comparison of two builds for the terminal, for a pull request (Markdown) or for other
//! programs (JSON).

use super::sentences::sentences;
use super::tables::tables;
use crate::ordering::map_of;
use crate::regression::comparison::{Bisection, Blame, Cell, Comparison, Probe};
use crate::report::{Table, escape};
use crate::text;
use serde_json::{Value, json};

pub(crate) fn terminal(comparison: &Comparison) -> String {
    let tables = tables(comparison).into_iter().map(|table| table.terminal());
    let sentences: Vec<String> = sentences(comparison).iter().map(|it| text::wrap(it)).collect();
    let verdict = format!("Verdict: {}\n", comparison.headline());
    tables.chain([sentences.join("\n"), verdict]).collect::<Vec<_>>().join("\n\n")
}

pub(crate) fn markdown(comparison: &Comparison) -> String {
    let sentences: String = sentences(comparison)
        .iter()
        .map(|sentence| format!("- {}\n", escape::markdown(sentence)))
        .collect();
    let tables: Vec<String> = tables(comparison).iter().map(Table::markdown).collect();
    format!("### dokubench: {}\n\n{sentences}\n{}", comparison.headline(), tables.join("\n"))
}

pub(crate) fn json(comparison: &Comparison) -> String {
    let count = |pair: Option<(u128, u128)>| {
        pair.map(|pair| [pair.0, pair.1].map(|sum| u64::try_from(sum).unwrap_or(u64::MAX)))
    };
    let cell = |cell: &Cell| {
        let newly: serde_json::Map<_, _> =
            map_of(cell.newly.iter().map(|(status, places)| (status.name().into(), json!(places))));
        json!({
            "solver": cell.solver, "corpus": cell.corpus,
            "correctness": cell.correctness, "newly": newly,
            "effort": cell.effort, "trials": count(cell.trials), "guesses": count(cell.guesses),
            "time": cell.time, "ratio": cell.ratio.map(|ratio| ratio.value), "interval": cell.ratio.and_then(|ratio| ratio.interval),
            "moved": cell.moved,
            "least_slowdown_caught": cell.sensitivity.map(|sensitivity| sensitivity.caught),
            "instructions": cell.instructions.as_ref().map(|judged| json!({
                "verdict": judged.verdict,
                "totals": judged.change.as_ref().map(|change| change.totals),
                "is_exact": judged.change.as_ref().map(|change| change.is_exact),
                "ratio": judged.ratio.map(|ratio| ratio.value),
                "interval": judged.ratio.and_then(|ratio| ratio.interval),
            })),
            "lost": cell.lost, "capped": [cell.coverage.capped_under, cell.coverage.capped_over],
        })
    };
    let whole = json!({
        "format": 1,
        "verdict": comparison.verdict(),
        "correctness": comparison.correctness(), "effort": comparison.effort(), "time": comparison.time(),
        "time_is_gated": comparison.why_time_is_not_judged().is_none(), "threshold": comparison.rules.threshold,
        "metric": comparison.rules.gauge.name(), "instructions": comparison.instructions(),
        "base": comparison.revisions.as_ref().map(|sides| &sides[0]), "new": comparison.revisions.as_ref().map(|sides| &sides[1]),
        "bisection": comparison.bisection.as_ref().map(bisection),
        "vanished": comparison.vanished, "notes": comparison.notes,
        "cells": comparison.cells.iter().map(cell).collect::<Value>(),
    });
    format!("{whole:#}\n")
}

fn bisection(Bisection { blame, probes }: &Bisection) -> Value {
    let (culprit, suspects) = match blame {
        Blame::Commit { revision, .. } => (Some(revision), std::slice::from_ref(revision)),
        Blame::Range { suspects, .. } => (None, &suspects[..]),
    };
    let step = |probe: &Probe| json!({ "commit": probe.revision.commit, "against": probe.against.commit, "finding": probe.finding.name(), "evidence": probe.detail });
    json!({ "culprit": culprit, "suspects": suspects, "steps": probes.iter().map(step).collect::<Value>() })
}
