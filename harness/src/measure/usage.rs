//! What a batch cost as seen from outside, shared out among its solves.
//!
//! Reading a CPU clock takes longer than a fast solve, so it is read once for a batch, and from
//! outside. That reading also covers parsing and pipes, so it is not the solves' own time.
//! We start from the worker's times, and change them only as far as the reading forces us to.

use super::{Attempt, Reply};
use std::time::Duration;

/// Waking a process through a pipe, and being woken by it, can take this long without being work.
const HAND_OVER: Duration = Duration::from_micros(500);

pub(super) struct Usage {
    /// From the first request to the last reply.
    pub(super) elapsed: Duration,
    /// The part of that in which the worker or the harness was waiting for a core.
    pub(super) queued: Duration,
    /// The bounds on the CPU time of the worker's whole tree. Both are zero where it cannot be read.
    pub(super) least_cpu: Duration,
    pub(super) most_cpu: Duration,
    /// The time over which that was counted. It runs on until the worker is frozen.
    pub(super) cpu_span: Duration,
}

impl Usage {
    /// Fills in the CPU time, unless it is known, and the observed time of each answer.
    pub(super) fn share_out(&self, attempts: &mut [Attempt]) {
        let claim = |attempt: &Attempt| match &attempt.reply {
            Reply::Answered(answer) => Some(answer.time_ns as f64),
            _ => None,
        };
        let claims: Vec<f64> = attempts.iter().filter_map(claim).collect();
        let claimed: f64 = claims.iter().sum();
        let cpu = fit(&claims, self.cpu_of_solves(claimed));

        // A solve that was given up takes time that no one claims.
        let is_all_claimed = attempts
            .iter()
            .all(|attempt| matches!(attempt.reply, Reply::Answered(_) | Reply::Unsupported));
        let unclaimed = if is_all_claimed { (self.surely_spent() - claimed).max(0.0) } else { 0.0 };
        let overhead = unclaimed / attempts.len() as f64;
        let possible_share = (nanoseconds(self.elapsed) / claimed).min(1.0);

        if let [alone] = attempts {
            // This is replaced below if there is an answer.
            alone.seen.observed_ns = Some(self.elapsed.as_nanos() as u64);
            // An adapter cannot count the children of a program that has chosen never to wait for them.
            let least = self.least_cpu.as_nanos() as u64;
            alone.seen.cpu_ns = alone.seen.cpu_ns.map(|counted| counted.max(least));
        }
        let answers = attempts.iter_mut().filter(|attempt| claim(attempt).is_some());
        for ((attempt, claim), cpu) in answers.zip(claims.iter()).zip(cpu) {
            attempt.seen.observed_ns = Some((claim * possible_share + overhead).round() as u64);
            if !self.most_cpu.is_zero() {
                attempt.seen.cpu_ns.get_or_insert(cpu.round() as u64);
            }
        }
    }

    /// The CPU time of all the solves. They are taken to have used one core unless the batch used
    /// more on average, and cannot have used more CPU time than the whole batch did.
    fn cpu_of_solves(&self, claimed: f64) -> f64 {
        let [least, most, span] = [self.least_cpu, self.most_cpu, self.cpu_span].map(nanoseconds);
        (claimed * (least / span).max(1.0)).min(most)
    }

    /// The time that the worker spent on the batch, and that a busy machine cannot account for.
    fn surely_spent(&self) -> f64 {
        let by_wall = self.elapsed.saturating_sub(self.queued + HAND_OVER);
        nanoseconds(self.least_cpu.clamp(by_wall, self.elapsed))
    }
}

/// Changes `times` so that they sum to `total`.
///
/// Extra time is that of other threads, and goes to all in proportion. Missing time is a wait for a
/// core, which made a few solves long, so it is cut from the longest.
fn fit(times: &[f64], total: f64) -> Vec<f64> {
    let sum: f64 = times.iter().sum();
    if total >= sum {
        return times.iter().map(|time| time * total / sum.max(1.0)).collect();
    }
    let mut rising = times.to_vec();
    rising.sort_unstable_by(f64::total_cmp);
    let (mut left, mut ceiling) = (total, 0.0);
    for (index, &time) in rising.iter().enumerate() {
        ceiling = left / (rising.len() - index) as f64;
        if time > ceiling {
            break;
        }
        left -= time;
    }
    times.iter().map(|time| time.min(ceiling)).collect()
}

fn nanoseconds(time: Duration) -> f64 {
    time.as_nanos() as f64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::measure::Answer;

    /// The CPU and observed times of solves with these claims. All times are in microseconds.
    fn shares(claims: &[u64], elapsed: u64, queued: u64, cpu: u64) -> Vec<[u64; 2]> {
        let answer = |claim: &u64| Answer { time_ns: claim * 1000, ..Answer::default() };
        let mut attempts: Vec<Attempt> =
            claims.iter().map(|claim| Reply::Answered(answer(claim)).into()).collect();
        let [elapsed, queued, cpu] = [elapsed, queued, cpu].map(Duration::from_micros);
        let usage = Usage { elapsed, queued, least_cpu: cpu, most_cpu: cpu, cpu_span: elapsed };
        usage.share_out(&mut attempts);
        let times = |attempt: &Attempt| [attempt.seen.cpu_ns, attempt.seen.observed_ns];
        attempts.iter().map(|attempt| times(attempt).map(|time| time.unwrap() / 1000)).collect()
    }

    #[test]
    fn parsing_and_pipes_add_nothing_to_the_cpu_time_of_a_quick_solve() {
        assert_eq!(shares(&[1, 3], 100, 0, 44), [[1, 21], [3, 23]]);
    }

    #[test]
    fn a_wait_for_a_core_is_taken_from_the_solve_that_it_lengthened() {
        assert_eq!(shares(&[10, 4020, 30], 4060, 3980, 80), [[10, 10], [40, 4020], [30, 30]]);
    }

    #[test]
    fn the_time_of_other_threads_is_counted() {
        assert_eq!(shares(&[1000, 3000], 4000, 0, 8000), [[2000, 1000], [6000, 3000]]);
        assert_eq!(shares(&[10], 400, 0, 800)[0][0], 20, "two cores give no more than twice");
    }

    #[test]
    fn a_claim_is_held_to_the_time_that_passed() {
        assert_eq!(shares(&[1], 20_000, 0, 50)[0][1], 19_500);
        assert_eq!(shares(&[1], 20_000, 19_900, 50)[0][1], 50);
        assert_eq!(shares(&[1_000_000], 1000, 0, 900), [[900, 1000]]);
    }
}
