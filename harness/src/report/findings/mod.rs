//! The warnings that a reader must see before looking at any measured time.

mod design;

use crate::analysis::{Results, SolverResults};
use crate::measure::Incident;
use crate::ordering::grouped;
use crate::study::Clock;
use crate::verify::Status;
use crate::{text, units};
use design::{is_seeded, on_extensions, on_seeds_and_trials};
use std::collections::{HashMap, HashSet};

/// One core cannot use more CPU time than wall time, so a solver whose CPU time exceeds this
/// multiple of its wall time must have used several.
const SEVERAL_CORES: f64 = 1.3;
/// Wall time is worth a warning when it is this many times the CPU time.
const MUCH_WAITING: f64 = 1.5;
/// The least gap between total CPU time and total wall time that gets a warning. A smaller one can
/// come from a few interruptions.
const LEAST_GAP_NS: f64 = 50e6;

/// Returns a warning for each thing that weakens the run, such as a wrong answer, an implausible
/// clock, a crash or a faulty reference solver.
pub(crate) fn findings(results: &Results) -> Vec<String> {
    let mut findings = faults(results, Status::Wrong);
    for solver in &results.solvers {
        if let Some(doubt) = solver.clock_doubt {
            findings.push(format!(
                "IMPLAUSIBLE CLOCK: {} {doubt} No verdict rests on its times.",
                solver.label
            ));
        }
    }
    findings.extend(faults(results, Status::Crash));
    findings.extend(faults(results, Status::Unreadable));
    for reproducer in &results.run.manifest.reproducers {
        let is_its_own =
            |solver: &&SolverResults| results.record_of(solver).label == reproducer.solver;
        let Some(solver) = results.everyone().find(is_its_own) else { continue };
        findings.push(format!(
            "To see {}'s fault on a puzzle with {}, run: {}",
            solver.label,
            text::counted(reproducer.givens, "given"),
            crate::privacy::to_shell(&reproducer.command)
        ));
    }
    if let Some((instance, fault)) = results.reference_faults.first() {
        let count = text::counted(results.reference_faults.len(), "puzzle");
        findings.push(format!(
            "FAULTY REFERENCE on {count}. On {}: {fault}",
            results.run.instances[*instance].place()
        ));
    }
    findings.extend(on_the_instances(results));
    findings.extend(on_the_conditions(results));
    findings.extend(on_extensions(results));
    findings.extend(on_seeds_and_trials(results));
    findings.extend(on_cores(results));
    findings.extend(results.solvers.iter().flat_map(|solver| incidents(results, solver)));
    findings.iter().map(|finding| text::one_line(finding)).collect()
}

fn faults(results: &Results, status: Status) -> Vec<String> {
    let finding = |solver: &SolverResults| {
        let fault = solver.faults.iter().find(|fault| fault.status == status)?;
        let label = &solver.label;
        let count = text::counted(fault.instances.len(), "instance");
        let headline = match status {
            Status::Wrong => format!("WRONG: {label} answered {count} wrongly"),
            Status::Crash => format!("CRASH: {label} crashed on {count}"),
            _ => format!("UNREADABLE: {label} printed what we cannot read on {count}"),
        };
        let place = results.run.instances[fault.instance].place();
        Some(format!("{headline}, and is not ranked. On {place}: {}", fault.detail))
    };
    results.everyone().filter_map(finding).collect()
}

/// Two corpora that share puzzles are not two pieces of evidence, nor a training set and a test set.
fn on_shared_puzzles(results: &Results) -> Option<String> {
    let (mut first_in, mut shared) = (HashMap::new(), HashSet::new());
    for (corpus, range) in results.corpora.iter().filter(|_| results.corpora.len() > 1) {
        for class in range.clone().map(|index| results.instance(index).class) {
            let first = *first_in.entry(class).or_insert(corpus);
            if first != corpus {
                shared.insert(((first, corpus), class));
            }
        }
    }
    let describe = |((first, second), classes): (_, Vec<u32>)| {
        format!("{first} and {second} have {} in common", text::counted(classes.len(), "puzzle"))
    };
    let pairs: Vec<String> = grouped(shared).into_iter().map(describe).collect();
    (!pairs.is_empty())
        .then(|| format!("{}, counting isomorphs.", text::shorten(&pairs.join("; "), 400)))
}

fn on_the_instances(results: &Results) -> Vec<String> {
    let (manifest, mut findings) = (&results.run.manifest, Vec::new());
    if !results.is_finished() {
        let planned = text::counted(manifest.planned_measurements(), "measurement");
        let taken = results.measurements;
        findings.push(format!("This run is unfinished: it holds {taken} of {planned}."));
    }
    for (corpus, range) in &results.corpora {
        let (different, written) = results.puzzles_in(range);
        if different < written {
            findings.push(format!(
                "{corpus} has only {} among its {written}, and the others are repeats or isomorphs. \
                 In a ratio and its interval, each counts once.",
                text::counted(different, "different puzzle")
            ));
        }
    }
    findings.extend(on_shared_puzzles(results));
    findings
}

fn on_the_conditions(results: &Results) -> Vec<String> {
    let (manifest, mut findings) = (&results.run.manifest, Vec::new());
    if let Some(record) = &manifest.shard {
        findings.push(format!("This is only shard {} of its study.", record.shard));
    }
    if manifest.shards.iter().any(|shard| shard.is_parallel) {
        findings.push(format!(
            "These times were taken in parallel, on {} cores that share caches and memory.",
            manifest.shards.len()
        ));
    }
    if manifest.shards.iter().any(|shard| shard.shares_core) {
        findings.push(
            "Some shards ran on two threads of one physical core, and so slowed each other.".into(),
        );
    }
    if manifest.machines().len() > 1 {
        let machines = manifest.machines().len();
        findings.push(format!(
            "These times are from {machines} machines. Ratios still pair times from the same \
             machine, but the times themselves are a mix from all of them."
        ));
    }
    if manifest.study.certify {
        findings.push(format!(
            "Checked proofs back {} of the {} that could not be confirmed from the grids alone.",
            results.references.proved,
            text::counted(results.references.needed, "solution count")
        ));
    }
    let later_builds = manifest.extensions.iter().map(|extension| &extension.build);
    if later_builds.chain([&manifest.build]).any(|build| build.debug_assertions)
        && results.metric.is_time()
    {
        findings.push(
            "These times are from a debug build, so they say little about real speed; build with \
             --release."
                .into(),
        );
    }
    findings
}

/// Warns of solvers whose CPU time is far above their wall time (they used several cores) or far
/// below it (they waited).
fn on_cores(results: &Results) -> Vec<String> {
    let is_by_wall = results.study().clock == Clock::Wall;
    let (mut findings, mut waiting) = (Vec::new(), Vec::new());
    let timed = results.contenders().filter(|_| results.metric.is_time());
    for solver in timed.filter(|solver| solver.clock_doubt.is_none()) {
        let (wall, cpu) = (solver.conditions.wall_ns, solver.conditions.cpu_ns);
        if cpu > SEVERAL_CORES * wall && cpu - wall > LEAST_GAP_NS {
            let advice = if is_by_wall { "--clock cpu would count" } else { "These times count" };
            findings.push(format!(
                "{} used several cores: its CPU time is {} its wall time. {advice} the work of \
                 every core.",
                solver.label,
                units::multiple(cpu / wall)
            ));
        } else if wall > MUCH_WAITING * cpu && wall - cpu > LEAST_GAP_NS {
            let share = units::three_figures((100.0 * cpu / wall).round());
            waiting.push(format!("{} ({share}%)", solver.label));
        }
    }
    if !waiting.is_empty() {
        let advice = if is_by_wall { "--clock cpu would leave" } else { "These times leave" };
        findings.push(format!(
            "CPU time is only a part of the wall time for {}. Either the machine was busy, or the \
             solver sleeps or waits. {advice} the waiting out.",
            text::shorten(&waiting.join(", "), 400)
        ));
    }
    findings
}

fn incidents(results: &Results, solver: &SolverResults) -> Vec<String> {
    let label = &solver.label;
    let conditions = &solver.conditions;
    let mut findings = Vec::new();
    for kind in [Incident::Stall, Incident::FailedWarmUp, Incident::Suspended, Incident::Retaken] {
        let all = || conditions.incidents.iter().filter(|(incident, _)| *incident == kind);
        let Some(&(_, first)) = all().next() else { continue };
        let count = |noun| text::counted(all().count(), noun);
        findings.push(match kind {
            Incident::Stall => format!(
                "{label} stalled or hung {}, in a batch, but on none of its puzzles when each was tried alone. \
                 The first such batch stopped at {}.",
                count("time"),
                results.run.instances[first].place()
            ),
            Incident::FailedWarmUp => format!(
                "{label} hung or failed on a warm-up puzzle, and was then timed without warming up."
            ),
            Incident::Suspended => format!(
                "{label} or the harness was suspended again and again, so {} may include a pause.",
                count("measurement")
            ),
            Incident::Retaken => {
                format!(
                    "We repeated {} of {label}, because the solver or the harness was suspended.",
                    count("measurement")
                )
            }
        });
    }
    // A randomised solver is expected to succeed with some seeds and not with others, and the table
    // of runs shows that, so it gets no warning.
    if conditions.erratic_instances > 0 && !is_seeded(results, solver) {
        findings.push(format!(
            "{label} solved {} in most rounds but not in all. Its ratios count the unsolved \
             rounds at the limit.",
            text::counted(conditions.erratic_instances, "instance")
        ));
    }
    findings
}
