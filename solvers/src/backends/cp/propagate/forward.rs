//! Forward checking: a placement takes its value from its peers, and fails if that empties one.

use super::{Change, Domains, Propagator, Rule, Wipeout};

pub(super) struct ForwardChecking;

impl Propagator for ForwardChecking {
    fn rule(&self) -> Rule {
        Rule::Singles
    }

    fn run(&mut self, domains: &mut Domains, from: usize) -> Result<usize, Wipeout> {
        for change in &domains.trail[from..] {
            if let &Change::Removed { cell, .. } = change
                && domains.values(cell.into()) == 0
            {
                return Err(Wipeout(cell.into()));
            }
        }
        Ok(domains.trail.len())
    }
}
