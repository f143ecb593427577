//! A stored run as a study again, from what its folder holds.

use crate::Observer;
use crate::store::{self, Layouts, RunFolder, SolverRecord};
use crate::study::{Entrant, Instance, Launch, Overrides, Plan, Shard, Study, choose_solvers};
use anyhow::{Result, bail, ensure};
use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

/// These flags say how to measure. The others say which puzzles to draw, and those are stored.
const FLAGS_ON_MEASURING: [&str; 10] = [
    "--metric",
    "--limit",
    "--timeout",
    "--clock",
    "--memory",
    "--trials",
    "--rounds",
    "--seeds",
    "--certify",
    "--save-proofs",
];

/// The study of a run, with no corpus. Only the solvers that `overrides` chooses need to be runnable.
pub(crate) fn stored_study(run: &RunFolder, overrides: &Overrides) -> Result<Study> {
    if let Some(flag) =
        overrides.flags().iter().find(|flag| !FLAGS_ON_MEASURING.contains(&flag.as_str()))
    {
        bail!(
            "{flag} cannot change a stored run, whose puzzles are drawn already; run its study file instead"
        );
    }
    let stored = &run.manifest.study;
    let is_chosen = |record: &&SolverRecord| {
        record.link_to.is_none()
            && (overrides.solvers.is_empty() || overrides.solvers.contains(&record.label))
    };
    let entrant = |record| store::kept_entrant(record, run.folder());
    let solvers: Vec<Entrant> =
        stored.solvers.iter().filter(is_chosen).map(entrant).collect::<Result<_>>()?;
    if let Err(error) = choose_solvers(&overrides.solvers, &solvers) {
        let labels: Vec<&str> = stored.solvers.iter().map(|solver| &*solver.label).collect();
        bail!("{error:#}. The run's own solvers are {}", labels.join(", "));
    }
    let rounds_of_a_seed = stored.seeds.map(|seeds| stored.rounds / seeds);
    overrides.apply(Study {
        name: stored.name.clone(),
        file: None,
        solvers,
        references: stored.references.iter().map(entrant).collect::<Result<_>>()?,
        corpora: Vec::new(),
        limit: stored.limit.unwrap_or(u64::MAX),
        is_limit_stated: true,
        timeout: Duration::from_nanos(stored.timeout_ns),
        clock: stored.clock,
        gauge: stored.gauge(),
        reference_timeout: Duration::from_nanos(stored.reference_timeout_ns),
        memory: stored.memory_bytes,
        trials: stored.trials,
        rounds: rounds_of_a_seed.or(overrides.seeds.is_none().then_some(stored.rounds)),
        seeds: stored.seeds,
        seed: stored.seed,
        give_up_after: 0,
        certifies: stored.certify,
        saves_proofs: false,
        is_audited: false,
    })
}

/// A plan for `study` on the instances of `run`, or on a shard of them.
pub(super) fn plan_on(run: &RunFolder, study: Study, shard: Option<Shard>) -> Result<Plan> {
    // This checks the digests, so that a damaged run is never taken for the original.
    run.read_measurements(&mut |_, _| {})?;
    let stored_shard = run.manifest.shard.as_ref().map(|record| record.shard);
    ensure!(shard.and(stored_shard).is_none(), "{} is a shard already", run.folder().display());

    let mut corpora = run.manifest.study.corpora.clone();
    let mut instances = Vec::new();
    let mut layouts = Layouts::default();
    let mut files = HashMap::new();
    run.read_instances(|record| {
        let index = corpora
            .iter()
            .position(|corpus| corpus.name == *record.corpus)
            .expect("the reader has checked it");
        let names = &mut corpora[index].files;
        let file = *files.entry((index, record.file.clone())).or_insert_with(|| {
            names.push(record.file.to_string());
            names.len() as u32 - 1
        });
        instances.push(Instance {
            corpus: index as u32,
            number: record.puzzle,
            isomorph: record.isomorph,
            file,
            line: record.line,
            puzzle: record.to_puzzle(&mut layouts)?,
            metadata: (!record.metadata.is_empty()).then(|| Arc::new(record.metadata)),
        });
        Ok(())
    })?;
    let plan = Plan::of_instances(study, corpora, instances, shard)?;
    Ok(Plan { shard: shard.or(stored_shard), ..plan })
}

/// Tells of each solver whose version is no longer the stored one, since its counters may differ.
pub(super) fn note_new_versions(run: &RunFolder, now: &[SolverRecord], observer: &dyn Observer) {
    let version = |record: &SolverRecord| {
        record.reported_version.clone().or(record.version.map(|version| version.to_string()))
    };
    for old in &run.manifest.study.solvers {
        let new = now.iter().find(|new| new.label == old.label).and_then(version);
        if let Some((before, after)) =
            version(old).zip(new).filter(|(before, after)| before != after)
        {
            observer
                .note(&format!("note: the version of `{}` was {before} and is {after}", old.label));
        }
    }
}

/// A line for each outside command of these solvers, with where it would run.
pub(super) fn outside_commands<'a>(solvers: impl Iterator<Item = &'a Entrant>) -> String {
    let mut lines = String::new();
    for solver in solvers {
        let Launch::External { folder, .. } = &solver.launch else { continue };
        let is_here = folder.as_os_str().is_empty();
        let place = if is_here { Path::new("the current folder") } else { folder }.display();
        for command in solver.commands() {
            // A line break inside a word could pass the rest of it off as another line of ours.
            let words =
                crate::text::shell_words(solver.wrapper.iter().chain(command)).replace('\n', "\\n");
            lines +=
                &format!("\n  for {}, in {place}: {words}", crate::text::one_line(&solver.label));
        }
    }
    lines
}
