//! A finished run and a later extension with more solvers, joined into one run.

use super::manifest::ExtensionRecord;
use super::names::{EXTENSION, PROGRAMS, extension_folder};
use super::{Claim, Manifest, RunFolder, RunWriter};
use crate::files;
use anyhow::Result;
use std::path::PathBuf;

/// Fills the claimed folder with `old` and the extension that lies in it, whose first solver is the retimed one.
pub(crate) fn join_extension(old: &RunFolder, claim: Claim) -> Result<PathBuf> {
    let new = RunFolder::open(&extension_folder(claim.folder()))?;
    let manifest = joined(&old.manifest, &new.manifest);
    let retimed_label = manifest.study.solvers[old.manifest.study.solvers.len()].label.clone();
    let mut writer = RunWriter::create(claim, manifest, old.instance_records()?.into_iter())?;

    let mut has_reference = vec![false; old.instances.len()];
    for (run, first) in [(old, 0), (&new, old.manifest.study.solvers.len())] {
        writer.copy_rows(run, first, &|instance| instance, &mut |row| {
            let is_known = std::mem::replace(&mut has_reference[row.instance - 1], true);
            !is_known || !row.faults.is_empty()
        })?;
        let mut file_records = run.file_records()?;
        // The retimed solver keeps its own label, so its new times must not replace its old ones.
        for record in &mut file_records {
            if first > 0 && record.solver == new.manifest.study.solvers[0].label {
                record.solver.clone_from(&retimed_label);
            }
        }
        writer.add_file_records(file_records)?;
        files::copy_folder(&run.folder().join(PROGRAMS), &writer.folder().join(PROGRAMS))?;
    }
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
    // A race may have counted instructions in more rounds than the extension has.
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
