//! The shards of a study, joined into the run that one machine would have made.

use super::manifest::ShardRecord;
use super::names::{MANIFEST, MEASUREMENTS, PROGRAMS, shard_folder};
use super::records::InstanceRecord;
use super::study::StudyRecord;
use super::{Claim, Manifest, RunFolder, RunRequest, RunWriter};
use crate::study::Corpus;
use crate::study::Shard;
use crate::{files, text};
use anyhow::{Context, Result, bail, ensure};
use std::collections::{BTreeMap, HashMap};
use std::iter::repeat_n;
use std::path::{Path, PathBuf};

/// Which of the run's `count` shards have yet to finish.
pub(crate) fn unfinished_shards(folder: &Path, count: u32) -> Vec<u32> {
    let is_finished = |&index: &u32| {
        Manifest::read(&shard_folder(folder, index)).is_ok_and(|shard| shard.finished.is_some())
    };
    (1..=count).filter(|index| !is_finished(index)).collect()
}

/// Each of `sources` is a shard, or a folder with `shards/` in it. `command` is what asked for this.
pub(crate) fn merge(
    sources: &[PathBuf],
    destination: &Path,
    command: Vec<String>,
) -> Result<PathBuf> {
    let shards = gather(sources)?;
    let mut manifest = shards[0].1.clone();
    let places = places(&manifest.study, shards.len() as u32);
    manifest.instances = places.iter().map(Vec::len).sum();
    manifest.sha256.clear();
    manifest.shard = None;
    manifest.shards = shards.iter().flat_map(|(_, shard)| record_of(shard)).collect();
    let digests = |run: &Manifest| -> Vec<_> {
        run.shards.iter().map(|shard| shard.sha256.clone()).collect()
    };
    // A merge may be stopped after it has stored the run, and before the run has its report.
    if Manifest::read(destination).is_ok_and(|stored| digests(&stored) == digests(&manifest)) {
        return Ok(Claim::lock(destination)?.release());
    }
    manifest.started =
        shards.iter().map(|(_, shard)| &shard.started).min().cloned().unwrap_or_default();

    let instances = instances_of(&shards, &places)?;
    let claim =
        Claim::for_merge(destination, &RunRequest::new(command, manifest.study.clone(), None)?)?;
    let mut writer = RunWriter::create(claim, manifest, instances.into_iter().flatten())?;
    files::copy_folder(&shards[0].0.join(PROGRAMS), &destination.join(PROGRAMS))?;
    let mut reproducers = BTreeMap::new();
    for ((folder, shard), places) in shards.iter().zip(&places) {
        let run = RunFolder::open(folder)?;
        writer.add_file_records(run.file_records()?)?;
        writer.copy_rows(&run, 0, &|instance| places[instance - 1] + 1, &mut |_| true)?;
        for reproducer in &shard.reproducers {
            if !reproducers.contains_key(&reproducer.solver) {
                copy(&folder.join(&reproducer.file), &destination.join("reproducers"), None)?;
                reproducers.insert(reproducer.solver.clone(), reproducer.clone());
            }
        }
        for (index, place) in places.iter().enumerate().filter(|_| folder.join("proofs").exists()) {
            for kind in ["cnf", "drat"] {
                let [from, to] =
                    [index, *place].map(|index| format!("instance-{}.{kind}", index + 1));
                copy(&folder.join("proofs").join(from), &destination.join("proofs"), Some(&to))?;
            }
        }
    }
    writer.finish(reproducers.into_values().collect())
}

/// The shards' instances, each at its place in the whole run. Damage shows here, before anything is written.
fn instances_of(
    shards: &[(PathBuf, Manifest)],
    places: &[Vec<usize>],
) -> Result<Vec<Option<InstanceRecord>>> {
    let mut instances: Vec<_> = places.iter().flatten().map(|_| None).collect();
    for ((folder, _), places) in shards.iter().zip(places) {
        let (run, shown) = (RunFolder::open(folder)?, folder.display());
        let has_its_share = run.instances.len() == places.len();
        ensure!(has_its_share, "{shown} is damaged: it has other instances than its share");
        run.read_measurements(&mut |_, _| {})?;
        for (instance, &place) in run.instance_records()?.into_iter().zip(places) {
            instances[place] = Some(InstanceRecord { instance: place + 1, ..instance });
        }
    }
    Ok(instances)
}

fn record_of(shard: &Manifest) -> Option<ShardRecord> {
    let sha256 = shard.sha256.get(MEASUREMENTS).cloned();
    let host = shard.machine.id.clone();
    Some(ShardRecord { sha256, host, ..shard.shard.clone()? })
}

/// One finished shard for each index, in order.
fn gather(sources: &[PathBuf]) -> Result<Vec<(PathBuf, Manifest)>> {
    let mut folders = Vec::new();
    for source in sources {
        match std::fs::read_dir(source.join("shards")) {
            Ok(inner) => folders.extend(
                inner
                    .flatten()
                    .map(|entry| entry.path())
                    .filter(|path| path.join(MANIFEST).exists()),
            ),
            Err(_) => folders.push(source.clone()),
        }
    }
    let (mut first, mut finished) = (None, HashMap::new());
    for folder in folders {
        let manifest = Manifest::read(&folder)?;
        let shard = manifest.shard.as_ref().map(|record: &ShardRecord| record.shard);
        let shard =
            shard.with_context(|| format!("{} is a whole run, not a shard", folder.display()))?;
        let (first_folder, study, count) =
            first.get_or_insert_with(|| (folder.clone(), manifest.study.clone(), shard.count));
        let recount = (shard.count != *count)
            .then(|| format!("the number of shards was {count} and is {}", shard.count));
        if let Some(difference) = study.difference(&manifest.study).or(recount) {
            bail!(
                "{} and {} are of different studies: {difference}",
                first_folder.display(),
                folder.display()
            );
        }
        if manifest.finished.is_some() {
            finished.entry(shard.index).or_insert((folder, manifest));
        }
    }
    let (.., count) = first.context("no shard has started")?;
    let missing: Vec<String> = (1..=count)
        .filter(|index| !finished.contains_key(index))
        .map(|index| index.to_string())
        .collect();
    ensure!(
        missing.is_empty(),
        "of {count} shards, these are missing or unfinished: {}",
        text::shorten(&missing.join(", "), 300)
    );
    Ok((1..=count).filter_map(|index| finished.remove(&index)).collect())
}

/// For each shard, the index in the whole run of each of its instances.
fn places(study: &StudyRecord, count: u32) -> Vec<Vec<usize>> {
    let sizes = |corpus: &Corpus| repeat_n(corpus.isomorphs.max(1) as usize, corpus.sampled);
    let (mut places, mut next) = (vec![Vec::new(); count as usize], 0);
    for (puzzle, size) in study.corpora.iter().flat_map(sizes).enumerate() {
        places[Shard::of(puzzle, count).index as usize - 1].extend(next..next + size);
        next += size;
    }
    places
}

/// Copies a file, if there is one, into `folder` under its own name or `name`.
fn copy(file: &Path, folder: &Path, name: Option<&str>) -> Result<()> {
    let Some(own_name) = file.file_name().filter(|_| file.exists()) else { return Ok(()) };
    files::copy(file, &folder.join(name.map_or(own_name, AsRef::as_ref)))
}
