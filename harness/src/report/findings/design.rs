//! Warnings about how the design of a study affects its figures: solvers that were added later
//! (extensions), seeds, and a limit on trials.

use crate::analysis::{Results, SolverResults, sorted};
use crate::{text, units};

pub(super) fn on_extensions(results: &Results) -> Vec<String> {
    let numbers = 1..=results.scales.len();
    let mut findings: Vec<_> = numbers.filter_map(|number| on_extension(results, number)).collect();
    // A solver's second timing is not listed among the solvers, so its faults must be reported here.
    for scale in &results.scales {
        if let (label, Some(fault)) = (&scale.label, &scale.fault) {
            findings.push(format!(
                "FAULTY LINK: when {label} was timed again to compare the sittings, it {fault}"
            ));
        }
    }
    findings
}

/// Extensions count from 1. There is nothing to say of one whose solvers are not shown.
fn on_extension(results: &Results, number: usize) -> Option<String> {
    let (manifest, scale) = (&results.run.manifest, &results.scales[number - 1]);
    let added = results.solvers.iter().filter(|it| results.record_of(it).extension == Some(number));
    let (added, label) = (labels(added)?, &scale.label);
    let is_same = manifest.extensions[number - 1].machine.cpu == manifest.machine.cpu;
    let machine = if is_same { "" } else { ", on another processor" };
    let mut finding = format!(
        "NOT INTERLEAVED: {added} ran in a later sitting{machine}, taking turns only with {label}."
    );
    let factors = sorted(scale.shifts.iter().flatten().map(|shift| shift.factor));
    if let Some((least, most)) = factors.first().zip(factors.last()) {
        let [least, most] = [*least, *most].map(units::factor);
        let factor = if least == most { least } else { format!("{least} to {most}") };
        finding += &format!(
            " That solver took {factor} times as long as it had before, so the later times are \
             divided by that factor, separately for each corpus. An interval that compares solvers \
             from different sittings is widened by the full size of this correction."
        );
    }
    let unscaled: Vec<&str> = manifest
        .study
        .corpora
        .iter()
        .zip(&scale.shifts)
        .filter(|it| it.1.is_none())
        .map(|(corpus, _)| &*corpus.name)
        .collect();
    if !unscaled.is_empty() {
        finding += &format!(
            " On {}, {label} solved too few instances to compare the two sittings, so the \
             later times there are not corrected and get no verdict.",
            unscaled.join(", ")
        );
    }
    if scale.is_rebuilt {
        finding += &format!(
            " The program of {label} changed between the sittings, so a change in its speed \
             would be mistaken for a change in the speed of the machine."
        );
    }
    Some(finding)
}

/// A list of their labels, unless there are none.
fn labels<'a>(solvers: impl Iterator<Item = &'a SolverResults>) -> Option<String> {
    let labels: Vec<&str> = solvers.map(|solver| &*solver.label).collect();
    (!labels.is_empty()).then(|| labels.join(", "))
}

pub(super) fn is_seeded(results: &Results, solver: &SolverResults) -> bool {
    results.seeds().is_some() && results.record_of(solver).takes_seed
}

pub(super) fn on_seeds_and_trials(results: &Results) -> Vec<String> {
    let mut findings = Vec::new();
    let those = |applies: &dyn Fn(&SolverResults) -> bool| {
        Some(text::shorten(&labels(results.contenders().filter(|it| applies(it)))?, 400))
    };
    let is_unmoved = |solver: &SolverResults| {
        let is_steady = !solver.counters_vary && solver.conditions.erratic_instances == 0;
        is_steady && is_seeded(results, solver) && solver.counts_trials()
    };
    if let Some(labels) = those(&is_unmoved).filter(|_| results.seeds() > Some(1)) {
        findings.push(format!(
            "The seed changed no count of trials for {labels}, so on these puzzles any \
             difference between seeds is only noise."
        ));
    }
    if let Some(limit) = results.study().trials {
        let limit = text::counted(limit.get() as usize, "trial");
        let was_stopped = |solver: &SolverResults| solver.conditions.out_of_trials > 0;
        if let Some(labels) = those(&was_stopped).filter(|_| results.metric.is_time()) {
            findings.push(format!(
                "The limit of {limit} stopped some solves of {labels}. Those solves are counted \
                 at the time limit although they did not reach it, so the times and ratios that \
                 include them are penalties and not measurements. To compare by trials, use \
                 --metric trials."
            ));
        }
        if let Some(labels) =
            those(&|it| it.solves_some() && !it.counts_trials() && !was_stopped(it))
        {
            findings.push(format!("The limit of {limit} did not hold for {labels}, because no count of trials was reported."));
        }
    }
    if let Some(meanings) = crate::report::tables::meanings(results, results.metric.noun()) {
        findings.push(format!(
            "NOT COMPARABLE: {meanings} Only solvers that count alike are compared. To compare them \
             all, use --metric guesses or time."
        ));
    }
    if !results.uncounted.is_empty() {
        findings.push(format!(
            "Left out, for having no count of {} or no solved instance: {}.",
            results.metric.noun(),
            results.uncounted.join(", ")
        ));
    }
    findings
}
