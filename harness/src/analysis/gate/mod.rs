//! Whether a change made things worse. Correctness, search effort and time are judged apart.

mod cell;
mod verdict;

pub(crate) use cell::{Cell, Moved};
pub(crate) use verdict::{Verdict, alpha_of_look};

use super::Results;
use anyhow::{Result, bail, ensure};

pub(crate) struct Rules {
    /// The change in time that does not count, as a share.
    pub(crate) threshold: f64,
    /// Whether times and new timeouts can fail the gate.
    pub(crate) gates_time: bool,
    /// Whether a solver or corpus may vanish.
    pub(crate) allows_missing: bool,
}

pub(crate) struct Comparison {
    pub(crate) threshold: f64,
    /// Why times have no part in the verdict, if they have none.
    pub(crate) time_excuse: Option<&'static str>,
    pub(crate) cells: Vec<Cell>,
    /// Solvers and corpora that only the base has.
    pub(crate) vanished: Vec<String>,
    pub(crate) notes: Vec<String>,
    /// Whether a solver is wrong or crashes in the new run, newly or not.
    pub(crate) has_findings: bool,
    allows_missing: bool,
}

/// A solver before and after.
pub(crate) struct Match {
    pub(crate) name: String,
    /// Its index in the base's results, and in the new ones.
    pub(crate) base: usize,
    pub(crate) new: usize,
    /// The chance that each of its intervals misses.
    pub(crate) alpha: f64,
}

impl Comparison {
    /// Two stored runs, whose solvers and corpora are matched by name.
    pub(crate) fn of_runs(base: &Results, new: &Results, rules: &Rules) -> Result<Self> {
        check_comparable(base, new)?;
        let labels = |results: &Results| {
            results.solvers.iter().map(|solver| solver.label.clone()).collect::<Vec<_>>()
        };
        let corpora = |results: &Results| {
            results.corpora.iter().map(|corpus| corpus.0.clone()).collect::<Vec<_>>()
        };
        let only_in = |one: &Results, other: &Results| {
            let lacks = |names: Vec<String>, others: Vec<String>, kind: &'static str| {
                names
                    .into_iter()
                    .filter(move |name| !others.contains(name))
                    .map(move |name| format!("the {kind} `{name}`"))
            };
            lacks(labels(one), labels(other), "solver")
                .chain(lacks(corpora(one), corpora(other), "corpus"))
                .collect::<Vec<_>>()
        };
        let find = |(index, name): (usize, String)| {
            Some(Match {
                base: index,
                new: labels(new).iter().position(|other| *other == name)?,
                name,
                alpha: 0.05,
            })
        };
        let matches: Vec<Match> = labels(base).into_iter().enumerate().filter_map(find).collect();
        let (before, after) = (&base.run.manifest, &new.run.manifest);
        let obstacle = if before.machines() != after.machines() {
            Some("the runs are from different machines")
        } else {
            (before.study.timeout_ns != after.study.timeout_ns)
                .then_some("the runs have different time limits")
        };

        let mut comparison = Self::of_matches(base, new, &matches, rules);
        ensure!(
            !comparison.cells.is_empty(),
            "the runs have no solver and corpus in common: the new one lacks {}",
            only_in(base, new).join(", ")
        );
        if obstacle.is_some() {
            comparison.time_excuse = obstacle;
            comparison.cells.iter_mut().for_each(|cell| cell.time = None);
        }
        comparison.vanished = only_in(base, new);
        comparison
            .notes
            .extend(only_in(new, base).iter().map(|name| format!("Only the new run has {name}.")));
        for Match { name: label, base: one, new: two, .. } in &matches {
            let [one, two] = [(base, one), (new, two)]
                .map(|(results, &solver)| results.record(solver).definition());
            comparison
                .notes
                .extend((one != two).then(|| format!("`{label}` was {one} and is {two}.")));
        }
        Ok(comparison)
    }

    /// The two sides of each match may be in one run.
    pub(crate) fn of_matches(
        base: &Results,
        new: &Results,
        matches: &[Match],
        rules: &Rules,
    ) -> Self {
        let mut cells = Vec::new();
        for corpus in
            base.corpora.iter().map(|corpus| &corpus.0).filter(|name| new.range_of(name).is_some())
        {
            cells.extend(matches.iter().map(|matched| Cell::of(base, new, matched, corpus, rules)));
        }
        let mut notes = Vec::new();
        for Match { name: label, new: solver, .. } in matches {
            let solver = &new.solvers[*solver];
            notes.extend(
                (!solver.examples.is_empty())
                    .then(|| format!("`{label}` is wrong or crashes in the new run.")),
            );
            notes.extend(solver.counters_vary.then(|| {
                format!("The counters of `{label}` vary between rounds, so they are not judged.")
            }));
        }
        let time_excuse = (!rules.gates_time)
            .then_some("stored runs are not interleaved; --gate-time judges them anyway");
        Self {
            threshold: rules.threshold,
            time_excuse,
            cells,
            vanished: Vec::new(),
            has_findings: matches
                .iter()
                .any(|matched| !new.solvers[matched.new].examples.is_empty()),
            notes,
            allows_missing: rules.allows_missing,
        }
    }

    pub(crate) fn correctness(&self) -> Verdict {
        let lost =
            (!self.vanished.is_empty() && !self.allows_missing).then_some(Verdict::Regressed);
        self.cells
            .iter()
            .map(|cell| cell.correctness)
            .chain(lost)
            .max()
            .unwrap_or(Verdict::Unchanged)
    }

    pub(crate) fn effort(&self) -> Option<Verdict> {
        self.cells.iter().filter_map(|cell| cell.effort).max()
    }

    pub(crate) fn time(&self) -> Option<Verdict> {
        self.cells.iter().filter_map(|cell| cell.time).max()
    }

    pub(crate) fn verdict(&self) -> Verdict {
        let time = self.time().filter(|_| self.time_excuse.is_none());
        self.effort().into_iter().chain(time).fold(self.correctness(), Verdict::max)
    }
}

/// Refuses runs that are unfinished, or whose instances differ where they share a corpus.
pub(super) fn check_comparable(base: &Results, new: &Results) -> Result<()> {
    for results in [base, new] {
        let is_finished = results.is_finished() && results.run.manifest.finished.is_some();
        ensure!(
            is_finished,
            "{} is unfinished; finish it with `dokubench run --resume`",
            results.run.folder().display()
        );
    }
    let (before, after) = (&base.run.manifest, &new.run.manifest);
    let [one, two] =
        [before, after].map(|manifest| manifest.shard.as_ref().map(|record| record.shard));
    let resized = base
        .corpora
        .iter()
        .find(|(name, range)| new.range_of(name).is_some_and(|other| other.len() != range.len()));
    let difference =
        (before.study.why_incomparable(&after.study))
            .or((one != two).then(|| "they are not the same shard".into()))
            .or(resized
                .map(|(name, _)| format!("the corpus `{name}` has another number of instances")));
    match difference {
        Some(difference) => bail!(
            "{} and {} are not comparable: {difference}",
            base.run.folder().display(),
            new.run.folder().display()
        ),
        None => Ok(()),
    }
}
