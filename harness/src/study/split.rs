//! Disjoint training and test parts of a corpus.
//!
//! A puzzle's part follows from a number that all of its isomorphs share. So no disguise of a training
//! puzzle is ever tested on, whatever file it is in, and whatever the study's seed.

use crate::choices::{Choices, name_of};
use dokubench_solvers::Puzzle;
use serde::{Deserialize, Serialize};

pub(super) const USUAL_TEST_SHARE: f64 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Part {
    Train,
    Test,
}

impl Part {
    pub(crate) const CHOICES: Choices<Self> = &[
        (Self::Train, "train", "The puzzles to tune on"),
        (Self::Test, "test", "The puzzles to report on"),
    ];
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

    pub(super) fn part_name(self) -> &'static str {
        name_of(Part::CHOICES, self.part)
    }
}
