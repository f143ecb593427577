//! A solver as a study file or a flag gives it. Lists of option values make one entrant of each mix.

use super::entrant::{Entrant, Launch, SEED_SLOT};
use super::placeholders::{self, Mix, with_settings};
use super::{SolverTable, keys};
use crate::{privacy, text};
use anyhow::{Result, bail, ensure};
use std::path::Path;

const MOST_ENTRANTS: usize = 1000;

impl SolverTable {
    pub(crate) fn of_spec(spec: &str) -> Self {
        Self { spec: Some(spec.to_owned()), ..Self::default() }
    }

    /// This table for a submission whose file `source` fits its `when`. `{source}` and `{stem}` stand
    /// for that file's name, with and without its extension.
    pub(crate) fn for_source(&self, source: &str) -> Self {
        let stem = Path::new(source).file_stem().unwrap_or_default().to_string_lossy();
        // A student's file must not pass for a compiler's flag.
        let path = if source.starts_with('-') { format!("./{source}") } else { source.into() };
        let mut table = Self { when: None, ..self.clone() };
        // Students test one puzzle at a time, and often keep their state in globals.
        if table.python.is_some() {
            table.reload.get_or_insert(true);
        }
        let Self { worker, program, dimacs, batch, build, version, python, model, .. } = &mut table;
        let commands = [worker, program, dimacs, batch, build, version].into_iter().flatten();
        for word in commands.flatten().chain(python).chain(model) {
            *word = word.replace("{source}", &path).replace("{stem}", &stem);
        }
        table
    }

    /// Commands run in `folder`.
    pub(crate) fn entrants(&self, folder: &Path) -> Result<Vec<Entrant>> {
        let options = self.option_values()?;
        let mut mixes = vec![Mix::new()];
        for (key, values) in &options {
            ensure!(!values.is_empty(), "the option `{key}` has no values");
            ensure!(
                !privacy::is_secret_name(key),
                "the option `{key}` would be published; put {{env:NAME}} in the command instead"
            );
            ensure!(
                mixes.len() * values.len() <= MOST_ENTRANTS,
                "a sweep may have at most {MOST_ENTRANTS} solvers"
            );
            let with =
                |mix: &Mix, value: &String| [&mix[..], &[(key.clone(), value.clone())]].concat();
            mixes =
                mixes.iter().flat_map(|mix| values.iter().map(|value| with(mix, value))).collect();
        }
        let entrant = |mix: &Mix| {
            let (name, launch) = self.launch(mix, folder)?;
            // A label that was given needs only what tells the members of its sweep apart.
            let is_shown = |index: &usize| self.label.is_none() || options[*index].1.len() > 1;
            let shown: Mix =
                (0..mix.len()).filter(is_shown).map(|index| mix[index].clone()).collect();
            let label = with_settings(self.label.as_deref().unwrap_or(&name), &shown);
            let label = text::one_line(&privacy::masked(&label));
            ensure!(!label.is_empty(), "a solver's `label` is empty");
            let takes_seed = match &launch {
                Launch::BuiltIn(spec) => {
                    spec.backend().options().iter().any(|option| option.name() == "seed")
                        && !mix.iter().any(|(key, _)| key.eq_ignore_ascii_case("seed"))
                }
                Launch::External { command, .. } => {
                    command.iter().any(|word| word.contains(SEED_SLOT))
                }
            };
            let [version, build] = [&self.version, &self.build].map(|words| {
                words.as_ref().map(|words| placeholders::fill(words, mix, &[])).transpose()
            });
            let (files, version, build) = (self.files.clone(), version?, build?);
            Ok(Entrant { takes_seed, files, version, build, ..Entrant::new(label, launch) })
        };
        mixes.iter().map(entrant).collect()
    }

    /// The options in the spec, whose values `|` may part, and then those in the table.
    fn option_values(&self) -> Result<Vec<(String, Vec<String>)>> {
        let mut options = Vec::new();
        let settings =
            self.spec.as_deref().and_then(|spec| spec.split_once(':')).map_or("", |parts| parts.1);
        for setting in settings.split(',').filter(|setting| !setting.trim().is_empty()) {
            let Some((key, values)) = setting.split_once('=') else {
                bail!("`{setting}` is no option; write name:key=value");
            };
            options.push((
                key.trim().into(),
                values.split('|').map(|value| value.trim().into()).collect(),
            ));
        }
        for (key, value) in &self.options {
            let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
            options.push((key.clone(), values.iter().map(keys::word).collect()));
        }
        Ok(options)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(table: &str) -> Result<Vec<String>> {
        let entrants = toml::from_str::<SolverTable>(table)?.entrants(Path::new(""))?;
        Ok(entrants.into_iter().map(|entrant| entrant.label).collect())
    }

    #[test]
    fn lists_of_values_expand() {
        let both = ["sat:encoding=minimal", "sat:encoding=reduced"];
        assert_eq!(labels("spec = 'sat:encoding=minimal|reduced'").unwrap(), both);
        assert_eq!(
            labels("spec = 'sat'\noptions.encoding = ['minimal', 'reduced']").unwrap(),
            both
        );
        let external =
            "label = 'c'\ndimacs = ['c', '-s{seed}', '{m}']\noptions = { seed = [1, 2], m = 'x' }";
        assert_eq!(labels(external).unwrap(), ["c:seed=1", "c:seed=2"]);
        assert!(
            labels("dimacs = ['c']\noptions.seed = 1").unwrap_err().to_string().contains("{seed}")
        );
    }
}
