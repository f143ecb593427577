//! What one step says, and what it points out in the grid.

use dokubench_solvers::Candidate;

#[derive(Default)]
pub(super) struct Scene {
    pub(super) sentence: String,
    /// The cell that the step is about.
    pub(super) current: Option<usize>,
    /// The cell of the earliest trial that it takes back, which the script fills in.
    pub(super) taken_back: Option<usize>,
    /// The cells of the house or the pattern that it uses.
    pub(super) scope: Vec<usize>,
    /// The cells that brought it about.
    pub(super) causes: Vec<usize>,
    /// The cells where it finds a contradiction.
    pub(super) faults: Vec<usize>,
    /// The candidates that its reason names.
    pub(super) keys: Vec<Candidate>,
    /// The candidates that it removes.
    pub(super) struck: Vec<Candidate>,
}

impl Scene {
    pub(super) fn saying(sentence: impl Into<String>) -> Self {
        Self { sentence: sentence.into(), ..Self::default() }
    }
}
