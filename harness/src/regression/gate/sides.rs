//! Checking out two sides and racing them, which a gate does once and a bisection many times.

use super::Options;
use super::checkout::{Checkout, Project};
use super::isolation::{expect_files, folder_of};
use crate::Observer;
use crate::measure::Scratch;
use crate::regression::comparison::{Cell, Comparison, Rules, Verdict, why_unsolved};
use crate::regression::race::Contest;
use crate::run::Runner;
use crate::store::Destination;
use crate::store::git::Revision;
use crate::study::{Entrant, Study};
use anyhow::{Context, Result, bail, ensure};
use std::path::Path;
use std::time::Duration;

pub(super) struct Gate<'a> {
    pub(super) project: Project<'a>,
    /// The study as it was given. Both sides get its puzzles and its limits.
    pub(super) study: Study,
    pub(super) most_rounds: Option<u32>,
    pub(super) options: &'a Options,
    pub(super) runner: Runner<'a>,
    pub(super) observer: &'a dyn Observer,
}

impl Gate<'_> {
    pub(super) fn check_out(
        &self,
        side: &str,
        revision: &Revision,
        labels: &[String],
    ) -> Result<Checkout> {
        self.project
            .check_out(revision, labels)
            .with_context(|| format!("at the {side}, {revision}"))
    }

    pub(super) fn race(
        &self,
        sides: [&Checkout; 2],
        labels: &[String],
        rules: Rules,
        budget: Duration,
        out: Option<&Path>,
    ) -> Result<Comparison> {
        let [base, new] = sides;
        sides.iter().try_for_each(|side| side.expect_undisturbed())?;
        let mut pairs = Vec::new();
        for label in labels {
            let pair = [base.solver(label)?, new.solver(label)?];
            for (side, (own, other)) in sides.iter().zip([(pair[0], pair[1]), (pair[1], pair[0])]) {
                let expected = folder_of(other).map_or(Ok(()), |folder| expect_files(own, folder));
                expected.with_context(|| format!("at {}", side.revision))?;
            }
            pairs.push(pair.map(Entrant::clone));
        }
        let revisions = Some(sides.map(|side| side.revision.clone()));
        let contest = Contest {
            study: self.study.clone(),
            pairs,
            most_rounds: self.most_rounds,
            budget,
            revisions,
            rules,
        };
        let scratch = Scratch::new()?;
        let destination = Destination::Folder(out.unwrap_or(scratch.path()).into());
        let (comparison, _) = self.runner.race(contest, &destination)?;
        for Cell { solver, base_breakdown, .. } in &comparison.cells {
            if let (at, Some(how)) = (&base.revision, base_breakdown) {
                bail!(
                    "at {at}, `{solver}` solves nothing, so there is no base to judge against: it {how}"
                );
            }
        }
        ensure!(
            !comparison.is_empty_handed()
                || comparison.has_failed()
                || comparison.correctness() == Verdict::Improved,
            "no instance was solved on both sides, so there is nothing to judge: {}",
            why_unsolved(&comparison.cells)
        );
        Ok(comparison)
    }
}
