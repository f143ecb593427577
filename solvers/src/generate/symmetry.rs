//! Symmetric patterns of givens.

/// A motion of the grid that takes givens to givens, whatever their values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[derive(strum::EnumMessage, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Symmetry {
    /// Any pattern.
    #[strum(message = "Any pattern")]
    None,
    /// A turn of 180°, as in most newspapers.
    #[strum(message = "The same upside down, as in newspapers")]
    HalfTurn,
    /// A turn of 90°.
    #[strum(message = "The same after a turn of 90 degrees")]
    QuarterTurn,
    /// Left and right swapped.
    #[strum(message = "Left mirrors right")]
    Mirror,
    /// Top and bottom swapped.
    #[strum(message = "Top mirrors bottom")]
    Flip,
    /// Rows and columns swapped.
    #[strum(message = "Rows mirror columns")]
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
