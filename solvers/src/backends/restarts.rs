//! When to abandon a search and start again, keeping the weights or the clauses that it has learnt.
//!
//! A *run* is the search between two restarts. It ends after a number of failures that the policy
//! sets. Both policies let that number grow without bound, so the search stays complete.

use super::options::choice;

choice! {
    "restarts": "when to start again",
    enum Policy {
        Luby = "luby" => "It restarts after numbers of failures that follow Luby's sequence.",
        Never = "none" => "It never restarts.",
        Geometric = "geometric" => "It restarts after half as many failures again each time.",
    }
}

#[derive(Clone, Copy)]
pub(super) struct Restarts {
    policy: Policy,
    /// The failures that the first run is allowed.
    unit: u64,
    /// The failures that this run is allowed, and those that it has had.
    cutoff: u64,
    failures: u64,
    /// The place in Luby's sequence: the number of a group of runs, and this run's length in units.
    luby: (u64, u64),
}

impl Restarts {
    pub(super) fn new(policy: Policy, unit: u64) -> Self {
        Self { policy, unit, cutoff: unit, failures: 0, luby: (1, 1) }
    }

    /// Counts a failure, and returns whether it ends the run.
    pub(super) fn fail(&mut self) -> bool {
        self.failures += 1;
        if self.failures < self.cutoff {
            return false;
        }
        self.failures = 0;
        self.cutoff = match self.policy {
            Policy::Never => return false,
            // Luby, Sinclair and Zuckerman's runs of 1, 1, 2, 1, 1, 2, 4, … units, by Knuth's reluctant doubling.
            Policy::Luby => {
                let (group, units) = self.luby;
                let ends_group = group & group.wrapping_neg() == units;
                self.luby = if ends_group { (group + 1, 1) } else { (group, 2 * units) };
                self.luby.1.saturating_mul(self.unit)
            }
            // Walsh's runs, each half as long again as the one before.
            Policy::Geometric => self.cutoff.saturating_add(self.cutoff.div_ceil(2)),
        };
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn runs(policy: Policy, unit: u64) -> [u64; 8] {
        let mut restarts = Restarts::new(policy, unit);
        [(); 8].map(|()| (1..).find(|_| restarts.fail()).unwrap())
    }

    #[test]
    fn runs_follow_their_policy() {
        assert_eq!(runs(Policy::Luby, 10), [10, 10, 20, 10, 10, 20, 40, 10]);
        assert_eq!(runs(Policy::Geometric, 1), [1, 2, 3, 5, 8, 12, 18, 27]);
    }
}
