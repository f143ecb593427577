//! How much of a single core the complete solver gets.
//!
//! Its clauses show how long it will take. The refutations that we measured took about twice as long for
//! each further level in the mean clause, from a fifth of a second at 7 levels. So it gets little
//! time until the race has lasted a part of that estimate, and then catches up.

use std::time::Duration;

/// With this share, neither side takes three times as long as it would alone.
const FULL_SHARE: f64 = 0.35;
const WAITING_SHARE: f64 = 0.05;
/// At this mean glue it waits for a second, which is a quarter of what it is likely to need.
const GLUE_OF_A_SECOND: f64 = 11.0;
/// The estimate may be far too high, so the wait has a limit.
const LONGEST_WAIT: Duration = Duration::from_secs(30);

/// The clauses that it has learnt so far.
#[derive(Debug, Default)]
pub(super) struct Prospect {
    clauses: u64,
    total_glue: u64,
}

impl Prospect {
    pub(super) fn note(&mut self, glue: u32) {
        self.clauses += 1;
        self.total_glue += u64::from(glue);
    }

    /// How much of the time so far should have been its own.
    pub(super) fn due(&self, elapsed: Duration) -> Duration {
        let mean_glue = self.total_glue as f64 / self.clauses.max(1) as f64;
        let wait = (mean_glue - GLUE_OF_A_SECOND).exp2().min(LONGEST_WAIT.as_secs_f64());
        elapsed.mul_f64(if elapsed.as_secs_f64() < wait { WAITING_SHARE } else { FULL_SHARE })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_clauses_put_off_the_full_share_but_not_for_ever() {
        let due = |glues: &[u32], seconds| {
            let mut prospect = Prospect::default();
            glues.iter().for_each(|&glue| prospect.note(glue));
            prospect.due(Duration::from_secs(seconds)).as_secs_f64()
        };
        assert_eq!(due(&[], 1), 0.35);
        assert_eq!(due(&[7, 9], 1), 0.35);
        assert_eq!([due(&[13, 15], 7), due(&[13, 15], 8)], [0.35, 2.8]);
        assert_eq!([due(&[4000], 20), due(&[4000], 30)], [1.0, 10.5]);
    }
}
