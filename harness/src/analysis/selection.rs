//! A view applied to one run: which of its solvers and instances are shown, in what order, and as what.

use super::View;
use super::grouping::{self, Group};
use crate::store::RunFolder;
use crate::text;
use anyhow::{Result, bail, ensure};
use std::collections::HashSet;

pub(super) struct Selection {
    /// The index of each solver in the stored study, and the label to show.
    pub(super) solvers: Vec<(usize, String)>,
    pub(super) groups: Vec<Group>,
}

impl Selection {
    pub(super) fn of(run: &RunFolder, view: &View) -> Result<Self> {
        let (all_solvers, all_corpora) = (solvers(run), corpora(run));
        let mut solvers = choose(&all_solvers, &view.solvers, "solver", |solver| vec![&solver.1])?;
        let mut groups = choose(&all_corpora, &view.corpora, "corpus", Group::names)?;
        if let Some(key) = &view.group_by {
            groups = grouping::regroup(run, &groups, key, view.bins)?;
        }
        // A solver or corpus that is not shown may still be renamed, so that one list of names serves all figures.
        let labels = all_solvers.iter().map(|solver| solver.1.as_str());
        let known: Vec<&str> =
            labels.chain(all_corpora.iter().chain(&groups).flat_map(Group::names)).collect();
        let renames: Vec<(&str, String)> =
            view.renames.iter().map(|rename| cut_rename(rename, &known)).collect::<Result<_>>()?;
        let new_name = |old: &str| {
            renames.iter().rfind(|rename| rename.0 == old).map(|rename| rename.1.clone())
        };

        for (_, label) in &mut solvers {
            *label = new_name(label).unwrap_or(label.clone());
        }
        for group in &mut groups {
            let bare = group.name.strip_suffix("-v1").and_then(new_name);
            let in_family = group.sweep.as_mut().and_then(|point| {
                let family = new_name(&point.family)?;
                let name = group.name.replacen(&point.family, &family, 1);
                point.family = family;
                Some(name)
            });
            if let Some(name) = new_name(&group.name).or(bare).or(in_family) {
                group.name = name;
            }
        }
        expect_distinct(solvers.iter().map(|solver| &solver.1), "solvers")?;
        expect_distinct(groups.iter().map(|group| &group.name), "corpora")?;
        Ok(Self { solvers, groups })
    }
}

impl Group {
    /// What it can be called: a built-in corpus may leave out its version, and a sweep's name stands for all its corpora.
    fn names(&self) -> Vec<&str> {
        let family = self.sweep.as_ref().map(|point| point.family.as_str());
        [&*self.name].into_iter().chain(self.name.strip_suffix("-v1")).chain(family).collect()
    }
}

/// The second timing of a solver, which only puts an extension on scale, is not shown.
fn solvers(run: &RunFolder) -> Vec<(usize, String)> {
    let records = run.manifest.study.solvers.iter().enumerate();
    records
        .filter(|(_, record)| record.link_to.is_none())
        .map(|(index, record)| (index, record.label.clone()))
        .collect()
}

fn corpora(run: &RunFolder) -> Vec<Group> {
    let group = |instances: &[crate::store::InstanceInfo]| {
        let name = instances[0].corpus();
        let record = run.manifest.study.corpora.iter().find(|record| record.name == name);
        Group {
            name: name.into(),
            members: instances.iter().map(|instance| instance.number - 1).collect(),
            sweep: record.and_then(|record| record.sweep.clone()),
        }
    };
    run.instances.chunk_by(|a, b| a.corpus() == b.corpus()).map(group).collect()
}

/// Those of `all` that are `wanted`, in that order, or all if none is. An item's own name comes first in `names`.
fn choose<T: Clone>(
    all: &[T],
    wanted: &[String],
    kind: &str,
    names: fn(&T) -> Vec<&str>,
) -> Result<Vec<T>> {
    if wanted.is_empty() {
        return Ok(all.to_vec());
    }
    let mut chosen: Vec<usize> = Vec::new();
    for name in wanted {
        let named = |has_name: &dyn Fn(&[&str]) -> bool| -> Vec<usize> {
            (0..all.len()).filter(|&index| has_name(&names(&all[index]))).collect()
        };
        let exact = named(&|names| names[0] == name);
        let found =
            if exact.is_empty() { named(&|names| names.contains(&name.as_str())) } else { exact };
        let known = all.iter().map(|item| names(item)[0]);
        ensure!(
            !found.is_empty(),
            "the run has no {kind} `{name}`; {}",
            text::suggest(name, known)
        );
        let is_new = found.iter().all(|index| !chosen.contains(index));
        ensure!(is_new, "the {kind} `{name}` is chosen twice");
        chosen.extend(found);
    }
    Ok(chosen.into_iter().map(|index| all[index].clone()).collect())
}

/// Cuts `OLD=NEW` after the longest known name that it starts with.
fn cut_rename<'a>(rename: &'a str, known: &[&str]) -> Result<(&'a str, String)> {
    let mut cuts = rename.rmatch_indices('=').map(|(at, _)| (&rename[..at], &rename[at + 1..]));
    let Some((old, new)) = cuts.find(|(old, _)| known.contains(old)) else {
        let Some((old, _)) = rename.rsplit_once('=') else {
            bail!("write the renaming `{rename}` as OLD=NEW")
        };
        let mut seen = HashSet::new();
        bail!(
            "the run has no `{old}` to rename; {}",
            text::suggest(old, known.iter().copied().filter(|name| seen.insert(*name)))
        )
    };
    let new = text::one_line(new);
    ensure!(!new.is_empty(), "the new name of `{old}` is empty");
    Ok((old, new))
}

fn expect_distinct<'a>(mut names: impl Iterator<Item = &'a String>, kind: &str) -> Result<()> {
    let mut seen = HashSet::new();
    match names.find(|name| !seen.insert(*name)) {
        Some(name) => bail!("two {kind} would be called `{name}`"),
        None => Ok(()),
    }
}
