//! What a reader must know before looking at any time.

use crate::analysis::Results;
use crate::text;
use crate::verify::Status;

/// Wrong answers, then crashes, faulty references, and whatever else weakens the run.
pub(crate) fn findings(results: &Results) -> Vec<String> {
    let mut findings = Vec::new();
    for status in [Status::Wrong, Status::Crash] {
        for solver in &results.solvers {
            let Some((_, instance, detail)) =
                solver.examples.iter().find(|example| example.0 == status)
            else {
                continue;
            };
            // Where a solver both crashed and was wrong, the instance counts as wrong.
            let (label, count) =
                (&solver.label, text::counted(solver.count(status).max(1), "instance"));
            let headline = match status {
                Status::Wrong => {
                    format!("WRONG: {label} answered {count} wrongly, and is not ranked")
                }
                _ => format!("CRASH: {label} crashed on {count}"),
            };
            findings.push(format!(
                "{headline}. On {}: {detail}",
                results.run.instances[*instance].place()
            ));
        }
    }
    for reproducer in &results.run.manifest.reproducers {
        findings.push(format!(
            "To see {}'s fault on a puzzle with {}, run: {}",
            reproducer.solver,
            text::counted(reproducer.givens, "given"),
            text::shell_words(&reproducer.command)
        ));
    }
    if let Some((instance, fault)) = results.reference_faults.first() {
        let count = text::counted(results.reference_faults.len(), "puzzle");
        findings.push(format!(
            "FAULTY REFERENCE on {count}. On {}: {fault}",
            results.run.instances[*instance].place()
        ));
    }
    let manifest = &results.run.manifest;
    if !results.is_finished() {
        let planned = text::counted(manifest.planned_measurements(), "measurement");
        findings.push(format!(
            "This run is unfinished: it holds {} of {planned}.",
            results.measurements
        ));
    }
    if let Some(record) = &manifest.shard {
        findings.push(format!("This is only shard {} of its study.", record.shard));
    }
    if manifest.shards.iter().any(|shard| shard.is_parallel) {
        findings.push(format!(
            "These times were taken in parallel, on {} cores that share caches and memory.",
            manifest.shards.len()
        ));
    }
    if manifest.machines().len() > 1 {
        let machines = manifest.machines().len();
        findings.push(format!("These times are from {machines} machines. Ratios stay paired on each, but the times are a mix."));
    }
    if manifest.study.certify {
        let (proved, needed) = results.proved;
        findings.push(format!(
            "Checked proofs back {proved} of the {} that grids alone could not.",
            text::counted(needed, "count")
        ));
    }
    if manifest.build.debug_assertions {
        findings.push(
            "These times are from a debug build, and say little; build with --release.".into(),
        );
    }
    findings.iter().map(|finding| text::one_line(finding)).collect()
}
