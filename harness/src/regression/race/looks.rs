//! When to look at two builds' costs, and when to stop: rounds are added until the verdict is clear.
//!
//! A *cell* is one pair of solvers on one corpus. A cell whose verdict is clear leaves the race, so
//! the later rounds are spent on the noisy cells alone.

use crate::analysis::Results;
use crate::regression::comparison::{Comparison, Match, Rules, alpha_of_look};
use crate::study::Gauge;
use crate::text;
use anyhow::Result;
use std::time::Duration;

/// Fewer rounds would say too little about the drift of times.
const FIRST_LOOK: u32 = 5;
/// A count of instructions does not drift, and two show whether it is exact.
const FIRST_LOOK_AT_COUNTS: u32 = 2;

/// Where a race's measurements come from: real solvers, or a simulation.
pub(super) trait Track {
    /// Takes a round that measures this, and says how long that took.
    fn take_round(&mut self, round: u32, gauge: Gauge) -> Result<Duration>;

    /// Whether the budget allows another round.
    fn has_time(&self) -> bool;

    /// Gives the solver at this place in the study no further rounds on that corpus.
    fn withdraw(&mut self, solver: usize, corpus: usize);

    /// The results of the rounds so far.
    fn results(&self) -> Result<Results>;
}

pub(crate) struct Race<'a> {
    /// A name for each pair. The study's solvers are in those pairs, base then new.
    pub(crate) names: &'a [String],
    pub(crate) corpora: usize,
    pub(crate) most_rounds: u32,
    pub(crate) rules: Rules,
}

impl Race<'_> {
    pub(super) fn run(&self, track: &mut impl Track) -> Result<Comparison> {
        let pairs = self.names.len();
        // Cells are numbered as a comparison lists them: by corpus, and then by pair.
        let mut racing: Vec<usize> = (0..pairs * self.corpora).collect();
        // A cell that has left the race keeps the interval that it had then.
        let mut last_looks = vec![1; racing.len()];
        let gauge = self.rules.gauge;
        let first_look = if gauge == Gauge::Time { FIRST_LOOK } else { FIRST_LOOK_AT_COUNTS };
        let (mut look, mut rounds, mut due) = (1, 0, first_look);
        // An interval needs two rounds, so those are taken whatever the budget.
        let mut least = 2;
        loop {
            // When to look is fixed beforehand or by the clock, never by the data.
            let mut round_times = Vec::new();
            while rounds < due && (round_times.is_empty() || self.allows_more(rounds, least, track))
            {
                rounds += 1;
                round_times.push(track.take_round(rounds, gauge)?);
            }
            racing.iter().for_each(|&cell| last_looks[cell] = look);
            let mut comparison = self.compare(&track.results()?, &last_looks);
            let (open, settled): (Vec<usize>, Vec<usize>) =
                racing.iter().partition(|&&cell| comparison.cells[cell].is_open(gauge));
            // Two rounds give so wide an interval that even a gross slowdown would pass as inconclusive.
            let looks_slower = |&cell: &usize| {
                let (_, ratio) = comparison.cells[cell].cost(gauge);
                ratio.is_some_and(|ratio| ratio.value > 1.0 + self.rules.threshold)
            };
            if open.iter().any(looks_slower) {
                least = FIRST_LOOK;
            }
            if comparison.has_failed() || open.is_empty() || !self.allows_more(rounds, least, track)
            {
                let round_time = round_times.iter().sum::<Duration>() / round_times.len() as u32;
                if gauge == Gauge::Instructions {
                    // Time is shown beside the counts, and a lost instance is judged, on a few more rounds.
                    while rounds < FIRST_LOOK && self.allows_more(rounds, least, track) {
                        rounds += 1;
                        track.take_round(rounds, Gauge::Time)?;
                    }
                    comparison = self.compare(&track.results()?, &last_looks);
                }
                comparison.notes.push(note_on(rounds));
                comparison.round_time = Some(round_time);
                return Ok(comparison);
            }
            if rounds >= FIRST_LOOK {
                for (corpus, pair) in settled.iter().map(|cell| (cell / pairs, cell % pairs)) {
                    track.withdraw(2 * pair, corpus);
                    track.withdraw(2 * pair + 1, corpus);
                }
                racing = open;
            }
            (look, due) = (look + 1, FIRST_LOOK.max(due + due / 2 + 1));
        }
    }

    fn allows_more(&self, rounds: u32, least: u32, track: &impl Track) -> bool {
        rounds < self.most_rounds && (rounds < least || track.has_time())
    }

    fn compare(&self, results: &Results, last_looks: &[u32]) -> Comparison {
        let matched = |(pair, name): (usize, &String)| {
            let looks = last_looks.iter().skip(pair).step_by(self.names.len());
            Match {
                name: name.clone(),
                base: results.entered_at(2 * pair),
                new: results.entered_at(2 * pair + 1),
                alphas: looks.map(|&look| alpha_of_look(look, last_looks.len())).collect(),
            }
        };
        let matches: Vec<Match<'_>> = self.names.iter().enumerate().map(matched).collect();
        Comparison::of_matches(results, results, &matches, &self.rules)
    }
}

fn note_on(rounds: u32) -> String {
    match rounds {
        1 => "One round gives no interval, so a cost cannot be judged; allow two --rounds or more."
            .into(),
        _ => format!(
            "From up to {}. The intervals hold all together with 95% confidence, however often we looked.",
            text::counted(rounds as usize, "interleaved round")
        ),
    }
}
