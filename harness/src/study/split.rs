//! Disjoint training and test parts of a corpus.
//!
//! A puzzle's part follows from a number that all of its isomorphs share. So no disguise of a training
//! puzzle is ever tested on, whatever file it is in, and whatever the study's seed.

use dokubench_solvers::Puzzle;
use serde::{Deserialize, Serialize};

pub(super) const USUAL_TEST_SHARE: f64 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[derive(strum::EnumMessage, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Part {
    #[strum(message = "The puzzles to tune on")]
    Train,
    #[strum(message = "The puzzles to report on")]
    Test,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Split {
    pub(super) part: Part,
    pub(super) test_share: f64,
}

impl Split {
    pub(super) fn includes(self, puzzle: &Puzzle) -> bool {
        let is_test = (puzzle.lot() as f64) < self.test_share * u64::MAX as f64;
        is_test == (self.part == Part::Test)
    }
}
