//! When to abandon a search and start again, keeping what the weights have learnt.

const FAILURES_PER_UNIT: u64 = 50;

/// Luby, Sinclair and Zuckerman's runs of 1, 1, 2, 1, 1, 2, 4, … units, by Knuth's reluctant doubling.
pub(super) struct Luby {
    group: u64,
    units: u64,
    failures: u64,
}

impl Luby {
    pub(super) fn new() -> Self {
        Self { group: 1, units: 1, failures: 0 }
    }

    /// Counts a failure, and returns whether it ends the run.
    pub(super) fn fail(&mut self) -> bool {
        self.failures += 1;
        if self.failures < self.units * FAILURES_PER_UNIT {
            return false;
        }
        let ends_group = self.group & self.group.wrapping_neg() == self.units;
        *self = Self {
            group: self.group + u64::from(ends_group),
            units: if ends_group { 1 } else { 2 * self.units },
            failures: 0,
        };
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_follow_lubys_sequence() {
        let mut luby = Luby::new();
        let runs = [(); 10].map(|()| (1..).find(|_| luby.fail()).unwrap() / FAILURES_PER_UNIT);
        assert_eq!(runs, [1, 1, 2, 1, 1, 2, 4, 1, 1, 2]);
    }
}
