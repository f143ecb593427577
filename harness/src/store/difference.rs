//! How two stored studies differ, in words.

use super::study::{SolverRecord, StudyRecord};
use crate::study::Corpus;
use crate::units;
use std::time::Duration;

impl StudyRecord {
    /// Why `other`'s measurements are not of the same instances as these, where they share a corpus.
    pub(crate) fn why_incomparable(&self, other: &Self) -> Option<String> {
        let limit = |study: &Self| units::limit(study.limit.unwrap_or(u64::MAX));
        let shared = |corpus: &Corpus| {
            corpus.difference(other.corpora.iter().find(|c| c.name == corpus.name)?)
        };
        changed("the seed", self.seed, other.seed)
            .or_else(|| changed("the limit", limit(self), limit(other)))
            .or_else(|| changed("the number of seeds", or_none(self.seeds), or_none(other.seeds)))
            .or_else(|| changed("the limit on trials", or_none(self.trials), or_none(other.trials)))
            .or_else(|| self.corpora.iter().find_map(shared))
    }

    /// Why `other` is not this very study.
    pub(crate) fn difference(&self, other: &Self) -> Option<String> {
        let listed = |names: Vec<&str>| names.join(", ");
        let labels = |solvers: &[SolverRecord]| listed(solvers.iter().map(|s| &*s.label).collect());
        let corpora = |study: &Self| listed(study.corpora.iter().map(|c| &*c.name).collect());
        let time = |time_ns| humantime::format_duration(Duration::from_nanos(time_ns)).to_string();
        let patience = |study: &Self| time(study.reference_timeout_ns);
        let references = |study: &Self| labels(&study.references);
        self.why_incomparable(other)
            .or_else(|| changed("the list of corpora", corpora(self), corpora(other)))
            .or_else(|| {
                changed("the list of solvers", labels(&self.solvers), labels(&other.solvers))
            })
            .or_else(|| changed("the number of rounds", self.rounds, other.rounds))
            .or_else(|| changed("the timeout", time(self.timeout_ns), time(other.timeout_ns)))
            .or_else(|| changed("the reference timeout", patience(self), patience(other)))
            .or_else(|| changed("the clock", self.clock.name(), other.clock.name()))
            .or_else(|| changed("the metric", self.gauge().name(), other.gauge().name()))
            .or_else(|| changed("the memory limit", self.memory_bytes, other.memory_bytes))
            .or_else(|| changed("certifying", self.certify, other.certify))
            .or_else(|| changed_program(&self.solvers, &other.solvers))
            .or_else(|| changed("the list of references", references(self), references(other)))
            .or_else(|| changed_program(&self.references, &other.references))
    }
}

/// How the first solver that differs between two lists of the same labels has changed.
fn changed_program(before: &[SolverRecord], after: &[SolverRecord]) -> Option<String> {
    before.iter().zip(after).find_map(|(one, two)| {
        let (label, old, new) = (&one.label, one.definition(), two.definition());
        if old != new {
            return Some(format!("the solver `{label}` has changed from {old} to {new}"));
        }
        if one.reported_version != two.reported_version {
            let [old, new] = [one, two].map(|solver| or_none(solver.reported_version.as_ref()));
            return Some(format!("the version of `{label}` was {old} and is {new}"));
        }
        (one.fingerprint != two.fingerprint).then(|| {
            format!("the solver `{label}` has changed: its program or a file of it differs")
        })
    })
}

impl Corpus {
    fn difference(&self, other: &Self) -> Option<String> {
        let name = &self.name;
        let isomorphs = format!("the number of isomorphs of `{name}`");
        if self.sha256 != other.sha256 {
            return Some(format!("the corpus `{name}` has other puzzles"));
        }
        changed(&format!("the sample of `{name}`"), self.sampled, other.sampled)
            .or_else(|| changed(&isomorphs, self.isomorphs, other.isomorphs))
    }
}

fn changed<T: PartialEq + std::fmt::Display>(what: &str, before: T, after: T) -> Option<String> {
    (before != after).then(|| format!("{what} was {before} and is {after}"))
}

fn or_none(setting: Option<impl ToString>) -> String {
    setting.map_or_else(|| "none".into(), |setting| setting.to_string())
}
