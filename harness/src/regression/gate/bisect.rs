//! Tracing a regression to a commit, by racing the commits on the way against the base.

use super::checkout::Checkout;
use super::git;
use super::sides::Gate;
use super::symptom::{Symptom, narrow};
use crate::measure::OwnFailure;
use crate::regression::comparison::{Bisection, Blame, Comparison, Finding, Probe, Rules};
use crate::store::git::{Repository, Revision};
use crate::{privacy, text};
use anyhow::{Result, bail};

/// An inconclusive step is raced again with this many times the budget.
const SECOND_TRY: u32 = 4;
/// A commit is named only if it adds this share of the threshold by itself.
const LEAST_SHARE: f64 = 0.25;

/// One bisection in progress.
struct Search<'a> {
    gate: &'a Gate<'a>,
    symptom: Symptom,
    /// The solvers that show the symptom.
    labels: Vec<String>,
    probes: Vec<Probe>,
}

/// The ids of the commits after `base`, up to that of `new`.
pub(super) fn line(
    repository: &Repository,
    base: &Revision,
    new: &Revision,
) -> Result<Vec<String>> {
    let line = git::descent(repository, base, new)?;
    if line.is_empty() && base.commit != new.commit {
        let trouble = format!(
            "--bisect needs a base that the new side descends from, which {} is not",
            base.short()
        );
        repository.expect_whole(&trouble)?;
        bail!("{trouble}; `git merge-base` finds one");
    }
    Ok(line)
}

/// `None` if the comparison of the two ends shows no regression.
pub(super) fn bisect(
    gate: &Gate<'_>,
    comparison: &Comparison,
    [base, new]: [&Checkout; 2],
    line: &[String],
) -> Result<Option<Bisection>> {
    let Some(symptom) = Symptom::of(comparison) else { return Ok(None) };
    let repository = &gate.project.repository;
    // The base is number 0, and a working tree with changes comes after the last commit.
    let last = line.len() + usize::from(new.revision.has_changes);
    let revision = |number: usize| match number {
        0 => Ok(base.revision.clone()),
        _ if number == last => Ok(new.revision.clone()),
        _ => repository.revision(&line[number - 1]),
    };
    // Halfway between the two ends' costs, good and bad are easiest to tell apart, and a small
    // rise that comes first does not take the blame for a large one.
    let halfway = symptom.ratio.map_or(0.0, |ratio| ratio.sqrt() - 1.0);
    let rules =
        Rules { threshold: gate.options.rules.threshold.max(halfway), ..gate.options.rules };
    let labels = gate
        .study
        .solvers
        .iter()
        .map(|solver| solver.label.clone())
        .filter(|label| symptom.is_of(label))
        .collect();
    let mut search = Search { gate, symptom, labels, probes: Vec::new() };

    let (good, bad) = narrow(last, |number| search.probe(base, &revision(number)?, rules))?;
    let suspects: Vec<Revision> = (good + 1..=bad).map(revision).collect::<Result<_>>()?;
    let range = |reason| {
        anyhow::Ok(Blame::Range { good: revision(good)?, suspects: suspects.clone(), reason })
    };
    let blame = match &suspects[..] {
        _ if last == 0 => return Ok(None),
        [only] if good == 0 && bad == last || search.confirms(&revision(good)?, only)? => {
            Blame::Commit {
                evidence: search.evidence(only, comparison),
                revision: only.clone(),
                is_merge: !only.has_changes && git::is_merge(repository, only),
            }
        }
        [_] => range(
            "a race of that commit against its parent did not confirm it, so the cost may have crept up",
        )?,
        _ => range("the commits between those were skipped or inconclusive")?,
    };
    Ok(Some(Bisection { blame, probes: search.probes }))
}

impl Search<'_> {
    /// Whether the commit is clearly worse than its own parent. Against the base, noise could have put
    /// two equal commits on either side of the threshold.
    fn confirms(&mut self, parent: &Revision, commit: &Revision) -> Result<bool> {
        if !self.symptom.is_of_cost() {
            return Ok(true);
        }
        let parent = self.gate.check_out("last good commit", parent, &self.labels)?;
        let rules = self.gate.options.rules;
        Ok(self.probe(
            &parent,
            commit,
            Rules { threshold: rules.threshold * LEAST_SHARE, ..rules },
        )? == Finding::Bad)
    }

    /// The figures of the latest race of a commit, which is the one against its parent if there was one.
    fn evidence(&self, commit: &Revision, of_the_ends: &Comparison) -> String {
        let latest = self.probes.iter().rfind(|probe| probe.revision == *commit);
        latest.map_or_else(|| self.symptom.look_for(of_the_ends).1, |probe| probe.detail.clone())
    }

    fn probe(&mut self, against: &Checkout, revision: &Revision, rules: Rules) -> Result<Finding> {
        let (finding, detail) = match self.race(against, revision, rules) {
            Ok(found) => found,
            Err(error) if error.is::<OwnFailure>() => return Err(error),
            Err(error) => {
                let message = privacy::masked(&format!("{error:#}")).to_string();
                let headline = message.lines().next().unwrap_or_default().trim_end_matches(':');
                (Finding::Skipped, text::shorten(headline, 120))
            }
        };
        self.gate.observer.note(&format!("{} is {}: {detail}", revision.short(), finding.name()));
        self.probes.push(Probe {
            revision: revision.clone(),
            against: against.revision.clone(),
            finding,
            detail,
        });
        Ok(finding)
    }

    fn race(
        &self,
        against: &Checkout,
        revision: &Revision,
        rules: Rules,
    ) -> Result<(Finding, String)> {
        let checkout = self.gate.project.check_out(revision, &self.labels)?;
        let race = |budget| self.gate.race([against, &checkout], &self.labels, rules, budget, None);
        let budget = self.gate.options.budget;
        let mut comparison = race(budget)?;
        // A race that ended on a fault of another kind would end so again.
        if self.symptom.look_for(&comparison).0 == Finding::Inconclusive
            && self.symptom.is_of_cost()
            && !comparison.has_failed()
        {
            self.gate.observer.note(&format!(
                "{} is inconclusive so far, so it gets {SECOND_TRY} times the budget",
                revision.short()
            ));
            comparison = race(budget * SECOND_TRY)?;
        }
        Ok(self.symptom.look_for(&comparison))
    }
}
