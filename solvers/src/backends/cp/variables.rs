//! Which cell to branch on.

use crate::backends::domains::Domains;

pub(super) enum VariableOrder {
    /// The first open cell in row order.
    Static,
    /// The first of the open cells with the fewest values.
    SmallestDomain,
    /// After Boussemart, Hemery, Lecoutre and Sais's dom/wdeg: the fewest alternatives for the most
    /// failures. Each cell that was open at the start is here with its weight. A failure adds to its
    /// own cell's, since every cell of a Sudoku has the same degree.
    Weighted(Vec<(usize, u64)>),
}

impl VariableOrder {
    pub(super) fn new(name: &str, domains: &Domains) -> Self {
        match name {
            "static" => Self::Static,
            "smallest" => Self::SmallestDomain,
            _ => Self::Weighted(open_cells(domains).map(|cell| (cell, 1)).collect()),
        }
    }

    /// `None` if every cell is assigned.
    pub(super) fn choose(&self, domains: &Domains) -> Option<usize> {
        let alternatives = |cell: usize| u64::from(domains.values(cell).count_ones()) - 1;
        match self {
            Self::Static => open_cells(domains).next(),
            Self::SmallestDomain => open_cells(domains).min_by_key(|&cell| alternatives(cell)),
            Self::Weighted(weights) => {
                let open = weights.iter().filter(|(cell, _)| !domains.is_assigned(*cell));
                let scored = open.map(|&(cell, weight)| (cell, alternatives(cell), weight));
                // The ratios are compared crosswise, in whole numbers, so every machine agrees.
                scored.min_by(|a, b| (a.1 * b.2).cmp(&(b.1 * a.2))).map(|(cell, ..)| cell)
            }
        }
    }

    pub(super) fn blame(&mut self, cell: usize) {
        if let Self::Weighted(weights) = self
            && let Ok(index) = weights.binary_search_by_key(&cell, |&(cell, _)| cell)
        {
            weights[index].1 += 1;
        }
    }
}

fn open_cells(domains: &Domains) -> impl Iterator<Item = usize> {
    (0..domains.cell_count).filter(|&cell| !domains.is_assigned(cell))
}
