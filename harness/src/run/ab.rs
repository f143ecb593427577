//! Two builds in one run, with rounds added until the verdict is clear or time is up.

use super::session::Session;
use crate::analysis::Results;
use crate::analysis::gate::{Comparison, Match, Rules, Verdict, alpha_of_look};
use crate::store::{Destination, Manifest, Run};
use crate::study::Plan;
use anyhow::{Context, Result};
use indicatif::ProgressBar;
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// Fewer rounds would say too little about drift.
const FIRST_LOOK: u32 = 5;

/// `plan`'s solvers are in pairs, base then new, with a name in `names` for each pair. Its rounds
/// are the most to take. Returns the run's folder too.
pub(crate) fn race(
    plan: &Plan,
    names: &[String],
    (destination, manifest): (&Destination, Manifest),
    (mut rules, budget): (Rules, Duration),
    progress: &ProgressBar,
) -> Result<(Comparison, PathBuf)> {
    let started = Instant::now();
    let mut session = Session::open(plan, destination, manifest, progress)?
        .context("the run is there already")?;
    let (mut rounds, mut due) = (0, FIRST_LOOK);
    for look in 1.. {
        // When to look is fixed beforehand or by the clock, never by the data.
        let has_time = |rounds: u32| {
            rounds < plan.study.rounds
                && (rounds < 2 || started.elapsed() / rounds * (rounds + 1) < budget)
        };
        while rounds < due && has_time(rounds) {
            rounds += 1;
            progress.set_message(format!("round {rounds}"));
            progress.set_length(
                (plan.instances.len() * plan.study.solvers.len()) as u64 * u64::from(due),
            );
            session.set_rounds(rounds)?;
            session.take_round(rounds)?;
        }
        let results = Results::of(Run::open(session.folder())?)?;
        let find = |place: usize| {
            results
                .solvers
                .iter()
                .position(|solver| solver.index == place)
                .expect("each is in the run")
        };
        let matches: Vec<Match> = names
            .iter()
            .enumerate()
            .map(|(pair, name)| (name.clone(), find(2 * pair), find(2 * pair + 1)))
            .collect();
        rules.alpha = alpha_of_look(look, names.len() * plan.corpora.len());
        let mut comparison = Comparison::of_matches(&results, &results, &matches, &rules);
        if comparison.verdict() != Verdict::Inconclusive || !has_time(rounds) {
            let rounds = crate::text::counted(rounds as usize, "interleaved round");
            comparison.notes.push(format!("From {rounds}. The intervals hold all together with 95% confidence, however often we looked."));
            return Ok((comparison, session.finish()?));
        }
        due += due / 2 + 1;
    }
    unreachable!("the looks have no end")
}
