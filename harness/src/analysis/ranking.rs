//! Puts the solvers of each corpus in order, and weighs the evidence on each pair.

use super::stats::{Estimate, SignedRanks, holm};
use super::{Pair, Paired, Ranking, Results, Side, Standing};
use crate::ordering::Sort;
use crate::verify::Status;
use std::cmp::Ordering;
use std::ops::Range;

/// Past this, only neighbours and the leader are paired, since the work grows with the square.
const MOST_FULLY_PAIRED: usize = 24;

impl Results {
    /// One for each corpus. They are worked out when they are first wanted.
    pub(crate) fn rankings(&self) -> &[Ranking] {
        let rank_all = || self.corpora.iter().map(|(_, range)| rank(self, range)).collect();
        self.rankings.get_or_init(rank_all)
    }

    /// One for all the instances together.
    pub(crate) fn pooled_ranking(&self) -> Ranking {
        rank(self, &(0..self.members.len()))
    }
}

fn rank(results: &Results, range: &Range<usize>) -> Ranking {
    let sides: Vec<_> = results.solvers.iter().map(|it| Side::new(results, it, range)).collect();
    let (order, mut pairs) = (order(&sides), Vec::new());
    for (place, &first) in order.iter().enumerate() {
        let partners = if place == 0 || order.len() <= MOST_FULLY_PAIRED { order.len() } else { 1 };
        let is_comparable = |&&other: &&usize| are_comparable(sides[first], sides[other]);
        let seconds = order[place + 1..].iter().filter(is_comparable).take(partners);
        pairs.extend(seconds.map(|&second| pair(&sides, first, second)));
    }
    let adjusted = holm(&pairs.iter().map(|pair| pair.test.p).collect::<Vec<_>>());
    pairs.iter_mut().zip(adjusted).for_each(|(pair, p)| pair.p_holm = p);
    Ranking { order, pairs }
}

/// Whether the two count the same thing by the metric's name.
fn are_comparable(one: Side<'_>, other: Side<'_>) -> bool {
    let meaning = |side: Side<'_>| side.of.meaning_of(side.of.metric.noun(), side.solver);
    meaning(one).zip(meaning(other)).is_none_or(|(one, other)| one == other)
}

/// Orders solvers by how many others each beats on the instances that both attempted.
///
/// A mean over each solver's own instances would put first whoever declined the hard ones.
fn order(sides: &[Side<'_>]) -> Vec<usize> {
    let is_timed = |side: Side<'_>| side.instances().any(|index| side.median(index).is_some());
    let is_ranked = |&solver: &usize| !sides[solver].solver.is_faulty() && is_timed(sides[solver]);
    let mut order: Vec<usize> = (0..sides.len()).filter(is_ranked).collect();
    // Whatever ties is then in the order of the labels, and not in that of the study.
    order.order_by_key(|&solver| &sides[solver].solver.label);
    // A solver's lag is the sum of its log ratios to the others, which breaks a tie.
    let (mut wins, mut lag) = (vec![0; sides.len()], vec![0.0; sides.len()]);
    for (place, &one) in order.iter().enumerate() {
        for &other in order[..place].iter().filter(|&&it| are_comparable(sides[one], sides[it])) {
            let gap = Paired::log_ratio(sides[one], sides[other]);
            wins[one] += usize::from(gap < 0.0);
            wins[other] += usize::from(gap > 0.0);
            lag[one] += gap;
            lag[other] -= gap;
        }
    }
    let merit = |solver: usize| (sides[solver].solver.clock_doubt.is_none(), wins[solver]);
    order.order_by(|&a, &b| merit(b).cmp(&merit(a)).then(lag[a].total_cmp(&lag[b])));
    order
}

fn pair(sides: &[Side<'_>], first: usize, second: usize) -> Pair {
    let paired = Paired::of(sides[second], sides[first]);
    let estimate = paired.differences.estimate(0.05);
    Pair {
        first,
        second,
        ratio: paired.ratio(estimate),
        total_ratio: paired.total_ratio,
        means: paired.means.map(|[over, under]| [under, over]),
        coverage: paired.coverage,
        standing: standing(sides, [first, second], &paired, estimate),
        is_interleaved: paired.is_interleaved,
        test: SignedRanks::of(&paired.by_puzzle),
        p_holm: 1.0,
    }
}

fn standing(
    sides: &[Side<'_>],
    [first, second]: [usize; 2],
    paired: &Paired,
    estimate: Option<Estimate>,
) -> Standing {
    let (has_interval, side_of_a_tie) = match (paired.ratio(estimate), estimate) {
        (Some(ratio), _) => (ratio.interval.is_some(), ratio.side_of(1.0)),
        (None, Some(Estimate { mean, half_width })) if paired.means.is_some() => {
            let is_clear = half_width.is_some_and(|half| mean.abs() > half);
            (half_width.is_some(), mean.partial_cmp(&0.0).filter(|_| is_clear))
        }
        _ if paired.coverage.instances == 0 => return Standing::NothingShared,
        _ => return Standing::NothingSolved,
    };
    let quicker = |solver: usize, rival: usize| {
        let total = paired.total_ratio;
        // This counts the instances that the other declined too, which no ratio covers.
        if sides[solver].count(Status::is_solved) < sides[rival].count(Status::is_solved) {
            Standing::QuickerButSolvesFewer(solver)
        } else if paired.means.is_none() && total != 1.0 && (total < 1.0) == (solver == first) {
            Standing::QuickerButSlowerInTotal(solver)
        } else {
            Standing::Faster(solver)
        }
    };
    let results = sides[first].of;
    let is_doubted = |solver: usize| sides[solver].solver.clock_doubt.is_some();
    match (has_interval, side_of_a_tie) {
        _ if is_doubted(first) || is_doubted(second) => Standing::ClockInDoubt,
        (false, _) if results.seeds() == Some(1) => Standing::OneSeed,
        (false, _) if results.rounds() < 2 && results.metric.is_time() => Standing::OneRound,
        (false, _) => Standing::TooLittleData,
        (true, None) => Standing::Inseparable,
        (true, Some(Ordering::Greater)) => quicker(first, second),
        (true, Some(_)) => quicker(second, first),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::Observation::{self, Capped, Faulty, NotAttempted, Solved};
    use crate::analysis::scripted::Script;

    /// The order of two solvers, and their standing, after two rounds under a limit of a second.
    fn ranked(
        instances: usize,
        observe: impl Fn(usize, usize) -> Observation,
    ) -> (Vec<usize>, Option<Standing>) {
        let mut script = Script::new(2, instances, 1e9);
        (0..2).for_each(|_| script.take_round(|solver, index| Some(observe(solver, index))));
        let results = script.results();
        let ranking = &results.rankings()[0];
        (ranking.order.clone(), ranking.pairs.first().map(|pair| pair.standing))
    }

    #[test]
    fn solving_two_of_ten_quickly_does_not_beat_solving_nine() {
        let observe = |solver, index| match (solver, index) {
            (0, 0..2) => Solved(1e6),
            (1, 0..9) => Solved(2e6),
            _ => Capped,
        };
        assert_eq!(ranked(10, observe), (vec![1, 0], Some(Standing::Faster(1))));
    }

    #[test]
    fn a_quicker_solver_that_solves_fewer_is_not_called_faster() {
        let observe = |solver, index| match (solver, index) {
            (0, 0..50) => Solved(1e3),
            (0, _) => Capped,
            _ => Solved(9e8),
        };
        assert_eq!(ranked(100, observe).1, Some(Standing::QuickerButSolvesFewer(0)));
    }

    #[test]
    fn a_solver_whose_total_is_the_larger_is_not_simply_faster() {
        let observe = |solver, index| {
            Solved(if (solver, index) == (0, 0) { 5e5 } else { [1e3, 4e3][solver] })
        };
        assert_eq!(ranked(100, observe).1, Some(Standing::QuickerButSlowerInTotal(0)));
    }

    #[test]
    fn declining_the_hard_puzzles_wins_nothing() {
        let observe = |solver, index| match (solver, index) {
            (0, 0..5) => Solved(2e3),
            (0, _) => NotAttempted,
            (_, 0..5) => Solved(1e3),
            _ => Solved(1e8),
        };
        assert_eq!(ranked(10, observe), (vec![1, 0], Some(Standing::Faster(1))));
    }

    #[test]
    fn a_solver_that_declines_most_puzzles_is_only_quicker() {
        let observe = |solver, index| match (solver, index) {
            (0, 0..3) => Solved(1e3),
            (0, _) => NotAttempted,
            _ => Solved(2e3),
        };
        assert_eq!(ranked(20, observe).1, Some(Standing::QuickerButSolvesFewer(0)));
    }

    #[test]
    fn a_solver_that_crashes_is_not_ranked() {
        let observe = |solver, index| match (solver, index) {
            (0, 0) => Faulty,
            (0, _) => Solved(1e3),
            _ => Solved(1e6),
        };
        assert_eq!(ranked(10, observe), (vec![1], None));
    }

    #[test]
    fn one_puzzle_or_no_solve_gives_no_verdict() {
        let observe = |solver, _| Solved([1e3, 9e3][solver]);
        assert_eq!(ranked(1, observe).1, Some(Standing::TooLittleData));
        assert_eq!(ranked(5, |_, _| Capped).1, Some(Standing::NothingSolved));
    }
}
