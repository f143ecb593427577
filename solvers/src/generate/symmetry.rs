//! Symmetric patterns of givens.

/// A motion of the grid that takes givens to givens, whatever their values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symmetry {
    /// Any pattern.
    None,
    /// A turn of 180°, as in most newspapers.
    HalfTurn,
    /// A turn of 90°.
    QuarterTurn,
    /// Left and right swapped.
    Mirror,
    /// Top and bottom swapped.
    Flip,
    /// Rows and columns swapped.
    Diagonal,
}

impl Symmetry {
    /// The sets of cells that are given or blanked together. Each has 1, 2 or 4 cells.
    pub(super) fn orbits(self, side: usize) -> Vec<Vec<usize>> {
        let orbit_of = |start: usize| -> Vec<usize> {
            let next = |&cell: &usize| Some(self.image(cell, side)).filter(|&image| image != start);
            std::iter::successors(Some(start), next).collect()
        };
        (0..side * side)
            .map(orbit_of)
            .filter(|orbit| orbit.iter().all(|&cell| cell >= orbit[0]))
            .collect()
    }

    fn image(self, cell: usize, side: usize) -> usize {
        let (row, column, last) = (cell / side, cell % side, side - 1);
        let (row, column) = match self {
            Self::None => (row, column),
            Self::HalfTurn => (last - row, last - column),
            Self::QuarterTurn => (column, last - row),
            Self::Mirror => (row, last - column),
            Self::Flip => (last - row, column),
            Self::Diagonal => (column, row),
        };
        row * side + column
    }
}
