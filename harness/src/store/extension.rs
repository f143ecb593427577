//! A finished run and a later sitting with more solvers, joined into one run.

use super::manifest::ExtensionRecord;
use super::names::{EXTENSION, PROGRAMS, extension_folder};
use super::{Claim, Manifest, Measurement, RunFolder, RunWriter};
use crate::{files, text};
use anyhow::Result;
use std::path::PathBuf;

/// Fills the claimed folder with `old` and the sitting that lies in it, whose first solver is the link.
pub(crate) fn join_extension(old: &RunFolder, claim: Claim) -> Result<PathBuf> {
    let new = RunFolder::open(&extension_folder(claim.folder()))?;
    let manifest = joined(&old.manifest, &new.manifest);
    let stored = |solver: &super::SolverRecord| text::to_spreadsheet(&solver.label).into_owned();
    let labels: Vec<String> = manifest.study.solvers.iter().map(stored).collect();
    let link_label = manifest.study.solvers[old.manifest.study.solvers.len()].label.clone();
    let mut writer = RunWriter::create(claim, manifest, old.instance_records()?.into_iter())?;

    let (mut has_reference, mut written) = (vec![false; old.instances.len()], Ok(()));
    for (run, first) in [(old, 0), (&new, old.manifest.study.solvers.len())] {
        run.read_measurements(|solver, row| {
            if written.is_ok() {
                written = writer
                    .measurements
                    .hold(Measurement { solver: &labels[first + solver], ..row.clone() });
            }
        })?;
        run.read_references(|row| {
            let is_known = std::mem::replace(&mut has_reference[row.instance - 1], true);
            if written.is_ok() && !(is_known && row.faults.is_empty()) {
                written = writer.references.hold(row);
            }
        })?;
        let mut file_records = run.file_records()?;
        // The link keeps its own label, so its new times must not replace its old ones.
        for record in file_records
            .iter_mut()
            .filter(|record| first > 0 && record.solver == new.manifest.study.solvers[0].label)
        {
            record.solver.clone_from(&link_label);
        }
        writer.add_file_records(file_records)?;
        files::copy_folder(&run.folder().join(PROGRAMS), &writer.folder().join(PROGRAMS))?;
    }
    written.and_then(|()| writer.measurements.flush()).and_then(|()| writer.references.flush())?;
    for name in ["proofs", "reproducers"] {
        files::copy_folder(&old.folder().join(name), &writer.folder().join(name))?;
    }
    let mut reproducers = old.manifest.reproducers.clone();
    for mut reproducer in new.manifest.reproducers {
        reproducer.file = format!("{EXTENSION}/{}", reproducer.file);
        reproducers.push(reproducer);
    }
    writer.finish(reproducers)
}

fn joined(old: &Manifest, new: &Manifest) -> Manifest {
    let mut joined = Manifest {
        command: new.command.clone(),
        label: new.label.clone(),
        finished: None,
        ..old.clone()
    };
    joined.sha256.clear();
    // A race may have counted instructions in more rounds than the new sitting has.
    joined.study.counted_rounds = new.study.counted_rounds;
    joined.extensions.push(ExtensionRecord {
        started: new.started.clone(),
        build: new.build.clone(),
        machine: new.machine.clone(),
    });
    let number = joined.extensions.len();
    for (place, mut solver) in new.study.solvers.iter().cloned().enumerate() {
        solver.extension = Some(number);
        if place == 0 {
            let label = format!("{} (link {number})", solver.label);
            solver.link_to = Some(std::mem::replace(&mut solver.label, label));
        }
        joined.study.solvers.push(solver);
    }
    joined
}
