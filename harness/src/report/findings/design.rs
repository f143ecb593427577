//! Warnings about how the design of a study affects its figures: solvers that were added later
//! (extensions), seeds, and a limit on trials.

use crate::analysis::{Results, SolverResults, sorted};
use crate::{text, units};

pub(super) fn on_extensions(results: &Results) -> Vec<String> {
    let (manifest, mut findings) = (&results.run.manifest, Vec::new());
    for ((link, extension), number) in results.links.iter().zip(&manifest.extensions).zip(1..) {
        let is_added =
            |solver: &&SolverResults| results.record_of(solver).extension == Some(number);
        let added: Vec<&str> =
            results.solvers.iter().filter(is_added).map(|solver| &*solver.label).collect();
        if added.is_empty() {
            continue;
        }
        let (added, label) = (added.join(", "), &link.label);
        let machine = if extension.machine.cpu == manifest.machine.cpu {
            ""
        } else {
            ", on another processor"
        };
        let mut finding = format!(
            "NOT INTERLEAVED: {added} ran in a later sitting{machine}, taking turns only with {label}."
        );
        let factors = sorted(link.shifts.iter().flatten().map(|shift| shift.factor));
        if let Some((least, most)) = factors.first().zip(factors.last()) {
            let [least, most] = [*least, *most].map(units::factor);
            let factor = if least == most { least } else { format!("{least} to {most}") };
            finding += &format!(
                " That solver took {factor} times as long as it had before, so the later times \
                 are divided by that factor, separately for each corpus. An interval that \
                 compares solvers from different sittings is widened by the full size of this \
                 correction."
            );
        }
        let unlinked: Vec<&str> = manifest
            .study
            .corpora
            .iter()
            .zip(&link.shifts)
            .filter(|(_, shift)| shift.is_none())
            .map(|(corpus, _)| &*corpus.name)
            .collect();
        if !unlinked.is_empty() {
            finding += &format!(
                " On {}, {label} solved too few instances to compare the two sittings, so the \
                 later times there are not corrected and get no verdict.",
                unlinked.join(", ")
            );
        }
        if link.is_rebuilt {
            finding += &format!(
                " The program of {label} changed between the sittings, so a change in its speed \
                 would be mistaken for a change in the speed of the machine."
            );
        }
        findings.push(finding);
    }
    // A link is an earlier solver that was timed again to compare two sittings. Its second timing
    // is not listed among the solvers, so its faults must be reported here.
    findings.extend(results.links.iter().filter_map(|link| {
        Some(format!(
            "FAULTY LINK: when {} was timed again to compare the sittings, it {}",
            link.label,
            link.fault.as_ref()?
        ))
    }));
    findings
}

pub(super) fn is_seeded(results: &Results, solver: &SolverResults) -> bool {
    results.seeds().is_some() && results.record_of(solver).takes_seed
}

pub(super) fn on_seeds_and_trials(results: &Results) -> Vec<String> {
    let mut findings = Vec::new();
    let mut name = |applies: &dyn Fn(&SolverResults) -> bool,
                    sentence: &dyn Fn(String) -> String| {
        let labels: Vec<&str> = results
            .contenders()
            .filter(|solver| applies(solver))
            .map(|solver| &*solver.label)
            .collect();
        if !labels.is_empty() {
            findings.push(sentence(text::shorten(&labels.join(", "), 400)));
        }
    };
    let solves =
        |solver: &SolverResults| solver.attempted().any(|result| result.status.is_solved());
    let counts_trials =
        |solver: &SolverResults| solver.attempted().any(|result| result.trials.is_some());
    if results.seeds() > Some(1) {
        let is_unmoved = |solver: &SolverResults| {
            !solver.counters_vary && solver.conditions.erratic_instances == 0
        };
        name(
            &|solver| is_seeded(results, solver) && counts_trials(solver) && is_unmoved(solver),
            &|labels| {
                format!(
                    "The seed changed no count of trials for {labels}, so on these puzzles any \
                     difference between seeds is only noise."
                )
            },
        );
    }
    if let Some(limit) = results.run.manifest.study.trials {
        let limit = text::counted(limit.get() as usize, "trial");
        name(
            &|solver| solver.conditions.out_of_trials > 0 && results.metric.is_time(),
            &|labels| {
                format!(
                    "The limit of {limit} stopped some solves of {labels}. Those solves are \
                     counted at the time limit although they did not reach it, so the times and \
                     ratios that include them are penalties and not measurements. To compare by \
                     trials, use --metric trials."
                )
            },
        );
        name(
            &|solver| {
                solves(solver) && !counts_trials(solver) && solver.conditions.out_of_trials == 0
            },
            &|labels| {
                format!(
                    "The limit of {limit} did not hold for {labels}, because no count of trials \
                     was reported."
                )
            },
        );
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
