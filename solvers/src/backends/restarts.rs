//! When to abandon a search and start again, keeping the weights or the clauses that it has learnt.
//!
//! A *run* is the search between two restarts. It ends after a number of failures that the policy
//! sets. Both policies let that number grow without bound, so the search stays complete.

use super::{BackendOption, Takes};

pub(super) struct Restarts {
    policy: Policy,
    /// The failures that the first run is allowed.
    unit: u64,
    /// The failures that this run is allowed, and those that it has had.
    cutoff: u64,
    failures: u64,
}

enum Policy {
    /// Luby, Sinclair and Zuckerman's runs of 1, 1, 2, 1, 1, 2, 4, … units, by Knuth's reluctant doubling.
    Luby { group: u64, units: u64 },
    /// Walsh's runs, each half as long again as the one before.
    Geometric,
}

impl Restarts {
    /// The option that chooses the policy, for every backend that restarts.
    pub(super) const OPTION: BackendOption = BackendOption {
        name: "restarts",
        summary: "when to start again",
        choices: &["luby", "none", "geometric"],
        meanings: &[
            "It restarts after numbers of failures that follow Luby's sequence.",
            "It never restarts.",
            "It restarts after half as many failures again each time.",
        ],
        takes: Takes::Name,
    };

    /// `None` if the policy is never to restart.
    pub(super) fn new(name: &str, unit: u64) -> Option<Self> {
        let policy = match name {
            "luby" => Policy::Luby { group: 1, units: 1 },
            "geometric" => Policy::Geometric,
            _ => return None,
        };
        Some(Self { policy, unit, cutoff: unit, failures: 0 })
    }

    /// Counts a failure, and returns whether it ends the run.
    pub(super) fn fail(&mut self) -> bool {
        self.failures += 1;
        if self.failures < self.cutoff {
            return false;
        }
        self.failures = 0;
        self.cutoff = match &mut self.policy {
            Policy::Luby { group, units } => {
                let ends_group = *group & group.wrapping_neg() == *units;
                (*group, *units) = if ends_group { (*group + 1, 1) } else { (*group, 2 * *units) };
                units.saturating_mul(self.unit)
            }
            Policy::Geometric => self.cutoff.saturating_add(self.cutoff.div_ceil(2)),
        };
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn runs(name: &str, unit: u64) -> [u64; 8] {
        let mut restarts = Restarts::new(name, unit).unwrap();
        [(); 8].map(|()| (1..).find(|_| restarts.fail()).unwrap())
    }

    #[test]
    fn runs_follow_their_policy() {
        assert_eq!(runs("luby", 10), [10, 10, 20, 10, 10, 20, 40, 10]);
        assert_eq!(runs("geometric", 1), [1, 2, 3, 5, 8, 12, 18, 27]);
    }
}
