//! What a study draws from its corpora, and the seeded streams that it draws with.

use dokubench_solvers::{Puzzle, SeededRng};
use std::collections::BTreeMap;
use std::sync::Arc;

/// A puzzle, or an isomorph of one, as the solvers get it.
pub(crate) struct Instance {
    /// The index of its corpus.
    pub(crate) corpus: u32,
    /// Its puzzle's place in that corpus, from 1.
    pub(crate) number: usize,
    /// From 1; 0 is the puzzle as written.
    pub(crate) isomorph: u32,
    /// The index of its file among the corpus's.
    pub(crate) file: u32,
    pub(crate) line: u64,
    pub(crate) metadata: Option<Arc<BTreeMap<String, String>>>,
    pub(crate) puzzle: Puzzle,
}

/// Each use of the seed has a stream of its own, so that adding a corpus, a solver or a round leaves
/// the other choices as they were.
#[derive(Clone, Copy)]
pub(crate) enum Stream {
    Sample,
    Isomorph { puzzle: usize, isomorph: u32 },
    Instances { round: u32 },
    Turns { round: u32, block: usize },
}

impl Stream {
    pub(crate) fn rng(self, seed: u64) -> SeededRng {
        let stream = match self {
            Self::Sample => [1, 0, 0],
            Self::Isomorph { puzzle, isomorph } => [2, puzzle as u64, isomorph.into()],
            Self::Instances { round } => [3, round.into(), 0],
            Self::Turns { round, block } => [4, round.into(), block as u64],
        };
        SeededRng::new(seed, stream)
    }
}
