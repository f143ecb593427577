//! What flags or code say in place of a study's own settings. The rules for that are here alone.

use super::{Clock, CorpusSource, Entrant, Gauge, Part, SolverTable, Study};
use crate::puzzles::input::Symbols;
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Each field is the flag of that name. What is absent or empty leaves the study as it is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Overrides {
    pub(crate) solvers: Vec<String>,
    pub(crate) corpora: Vec<PathBuf>,
    /// What the paths in `corpora` are relative to.
    pub(crate) folder: PathBuf,
    pub(crate) limit: Option<u64>,
    pub(crate) timeout: Option<Duration>,
    pub(crate) clock: Option<Clock>,
    pub(crate) metric: Option<Gauge>,
    pub(crate) memory: Option<u64>,
    pub(crate) trials: Option<NonZeroU64>,
    pub(crate) rounds: Option<u32>,
    pub(crate) seeds: Option<NonZeroU32>,
    pub(crate) sample: Option<NonZeroUsize>,
    pub(crate) isomorphs: Option<u32>,
    pub(crate) split: Option<f64>,
    pub(crate) part: Option<Part>,
    pub(crate) seed: Option<u64>,
    pub(crate) certify: bool,
    pub(crate) save_proofs: bool,
    pub(crate) layout: Option<String>,
    pub(crate) alphabet: Option<Symbols>,
    pub(crate) blank: Option<char>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) puzzle_column: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) answer_column: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) plain: bool,
    pub(crate) skip_invalid: bool,
}

impl Overrides {
    /// The flags that these stand for, other than `--solver`.
    pub(crate) fn flags(&self) -> Vec<String> {
        let [own, none] = [self, &Self::default()].map(|overrides| serde_json::json!(overrides));
        let keys = own.as_object().into_iter().flat_map(|fields| fields.keys());
        let flag =
            |key: &String| format!("--{}", key.replace("corpora", "corpus").replace('_', "-"));
        keys.filter(|key| *key != "solvers" && own[key] != none[key]).map(flag).collect()
    }

    pub(crate) fn apply(&self, mut study: Study) -> Result<Study> {
        if !self.solvers.is_empty() {
            study.solvers = choose_solvers(&self.solvers, &study.solvers)?;
        }
        if !self.corpora.is_empty() {
            let find = |name: &PathBuf| CorpusSource::find(name, Some(&self.folder));
            study.corpora = self.corpora.iter().map(find).collect::<Result<_>>()?;
        }
        let layout = self.layout.as_deref().map(str::parse).transpose()?;
        for corpus in &mut study.corpora {
            corpus.draw(self.sample, self.isomorphs);
            let reading = corpus
                .reading
                .clone()
                .with(layout.clone(), self.alphabet, self.blank)
                .plain_if(self.plain);
            corpus.reading = reading.with_columns(&self.puzzle_column, &self.answer_column);
            corpus.reading.skips_invalid |= self.skip_invalid;
        }
        let parts =
            study.corpora.into_iter().map(|corpus| corpus.into_parts(self.split, self.part));
        study.corpora = parts.collect::<Result<Vec<_>>>()?.concat();
        if self.part.is_some() {
            // The two parts of a corpus that the study splits have both become the chosen one.
            study.corpora.dedup_by(|a, b| a.has_origin_of(b));
        }
        Ok(Study {
            limit: self.limit.unwrap_or(study.limit),
            is_limit_stated: study.is_limit_stated || self.limit.is_some(),
            timeout: self.timeout.unwrap_or(study.timeout),
            clock: self.clock.unwrap_or(study.clock),
            gauge: self.metric.unwrap_or(study.gauge),
            memory: self.memory.unwrap_or(study.memory),
            trials: self.trials.or(study.trials),
            rounds: self.rounds.or(study.rounds),
            seeds: self.seeds.or(study.seeds),
            seed: self.seed.unwrap_or(study.seed),
            certifies: study.certifies || self.certify || self.save_proofs,
            saves_proofs: study.saves_proofs || self.save_proofs,
            ..study
        })
    }
}

/// Each name is the label of one of the `known` solvers, or else a spec or a sweep of specs.
pub(crate) fn choose_solvers(names: &[String], known: &[Entrant]) -> Result<Vec<Entrant>> {
    let mut chosen = Vec::new();
    for name in names {
        match known.iter().find(|entrant| entrant.label == *name) {
            Some(entrant) => chosen.push(entrant.clone()),
            None => chosen.extend(SolverTable::of_spec(name).entrants(Path::new(""))?),
        }
    }
    Ok(chosen)
}
