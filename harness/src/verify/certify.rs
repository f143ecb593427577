//! A count that needs no trust: valid grids, and a checked proof that there is no other.

use crate::files::{create_folder, write_whole};
use anyhow::Result;
use dokubench_solvers::cnf::{Cnf, Encoding, ProofError};
use dokubench_solvers::{Budget, Ending, Puzzle, Search, SolverSpec, validate};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// The largest count that is proved.
const MOST_PROVED: u64 = 100;

pub(crate) struct Certifier {
    pub(crate) timeout: Duration,
    /// Where formulas and proofs are saved, if they are.
    pub(crate) folder: Option<PathBuf>,
}

#[derive(Debug)]
pub(crate) enum Certificate {
    /// The puzzle has exactly this many solutions.
    Proved(u64),
    /// It has too many, or the proof took too long.
    None,
    /// The backend that listed the solutions, or the prover, is at fault.
    Failed(String),
}

impl Certifier {
    /// Any files are saved as `name.cnf` and `name.drat`.
    pub(crate) fn certify(&self, puzzle: &Puzzle, name: &str) -> Result<Certificate> {
        let deadline = Instant::now() + self.timeout;
        let (mut cnf, mut grids) = (Cnf::new(puzzle, Encoding::Reduced), Vec::<Vec<u8>>::new());
        // A bad grid is left out, and then the proof shows whether a good one is missing.
        let mut keep = |grid: &[u8]| {
            if validate::check_solution(puzzle, grid).is_ok()
                && grids.iter().all(|kept| kept != grid)
            {
                cnf.exclude(grid);
                grids.push(grid.into());
            }
            ControlFlow::Continue(())
        };
        let search =
            Search::up_to(MOST_PROVED + 1).with_budget(Budget::default().with_deadline(deadline));
        let outcome = SolverSpec::best_for(puzzle.layout())
            .build()
            .solve(puzzle, search.with_visitor(&mut keep));
        if outcome.ending() != Ending::Exhausted {
            return Ok(Certificate::None);
        }
        let refutation = match cnf.refute(deadline) {
            Ok(refutation) => refutation,
            Err(ProofError::GaveUp) => return Ok(Certificate::None),
            Err(error) => {
                return Ok(Certificate::Failed(format!(
                    "a count of {} could not be proved: {error}",
                    grids.len()
                )));
            }
        };
        if let Some(folder) = &self.folder {
            create_folder(folder)?;
            write_whole(&folder.join(format!("{name}.cnf")), |mut file| {
                Ok(cnf.write_dimacs(&mut file)?)
            })?;
            write_whole(&folder.join(format!("{name}.drat")), |file| {
                Ok(file.write_all(refutation.drat().as_bytes())?)
            })?;
        }
        Ok(Certificate::Proved(grids.len() as u64))
    }
}
