//! The *minlex* form of a classic grid: of all its isomorphs, the one that comes first as a line of
//! digits, with 0 for a blank.
//!
//! It is built a row at a time, and only the arrangements that tie for the least rows so far are kept.
//! Columns that have been blank so far look alike, so their order stays *open* until a row fills one.

type Row = [u8; 9];

/// The choices that have made the first rows.
#[derive(Clone, Copy)]
struct Arrangement {
    is_transposed: bool,
    used_rows: u16,
    /// The column of the puzzle that stands at each place.
    columns: [u8; 9],
    /// How many of the first stacks, and of the first columns of each stack, are still open.
    open_stacks: u8,
    open_columns: [u8; 3],
    /// The new name of each value that has appeared. Values are named in order of appearance.
    names: [u8; 10],
    last_name: u8,
}

/// The least that the next row can be, and the arrangements that make it so.
struct NextRow {
    least: Row,
    ties: Vec<Arrangement>,
}

pub(super) fn minlex(givens: &[u8]) -> Vec<u8> {
    let rows: [Row; 9] =
        std::array::from_fn(|row| std::array::from_fn(|column| givens[9 * row + column]));
    let columns: [Row; 9] = std::array::from_fn(|column| rows.map(|row| row[column]));
    let mut ties = Vec::from([false, true].map(Arrangement::open));
    let mut next = NextRow { least: [0; 9], ties: Vec::new() };
    let mut form = Vec::with_capacity(81);
    for _ in 0..9 {
        next.least = [u8::MAX; 9];
        for arrangement in ties.drain(..) {
            let lines = if arrangement.is_transposed { &columns } else { &rows };
            for row in arrangement.next_rows() {
                let used_rows = arrangement.used_rows | 1 << row;
                next.choose_stack(
                    Arrangement { used_rows, ..arrangement },
                    &arrangement,
                    &lines[row],
                    0,
                );
            }
        }
        form.extend(next.least);
        std::mem::swap(&mut ties, &mut next.ties);
    }
    form
}

impl Arrangement {
    fn open(is_transposed: bool) -> Self {
        let columns = std::array::from_fn(|column| column as u8);
        Self {
            is_transposed,
            used_rows: 0,
            columns,
            open_stacks: 3,
            open_columns: [3; 3],
            names: [0; 10],
            last_name: 0,
        }
    }

    /// The rest of the band that has been begun, or else any row of another band.
    fn next_rows(&self) -> impl Iterator<Item = usize> {
        let is_begun = |band: &usize| (1..0b111).contains(&(self.used_rows >> (3 * band) & 0b111));
        let rows = (0..3).find(is_begun).map_or(0..9, |band| 3 * band..3 * band + 3);
        rows.filter(|row| self.used_rows >> row & 1 == 0)
    }

    fn value_at(&self, place: usize, row: &Row) -> u8 {
        row[usize::from(self.columns[place])]
    }

    fn with_stacks_swapped(mut self, one: usize, other: usize) -> Self {
        (0..3).for_each(|column| self.columns.swap(3 * one + column, 3 * other + column));
        self
    }

    fn name(&mut self, value: u8) -> u8 {
        let name = &mut self.names[usize::from(value)];
        if value != 0 && *name == 0 {
            self.last_name += 1;
            *name = self.last_name;
        }
        *name
    }
}

impl NextRow {
    /// Decides which stack stands at this place. `old` is the arrangement as it was before this row.
    fn choose_stack(&mut self, mut own: Arrangement, old: &Arrangement, row: &Row, stack: usize) {
        if stack == 3 {
            return self.ties.push(own);
        }
        let open = stack..usize::from(old.open_stacks);
        let is_blank =
            |&other: &usize| (0..3).all(|column| own.value_at(3 * other + column, row) == 0);
        if open.is_empty() {
            self.choose_column(own, old, row, 3 * stack);
        } else if let Some(blank) = open.clone().find(is_blank) {
            self.choose_column(own.with_stacks_swapped(stack, blank), old, row, 3 * stack);
        } else {
            own.open_stacks = own.open_stacks.min(stack as u8);
            for other in open {
                self.choose_column(own.with_stacks_swapped(stack, other), old, row, 3 * stack);
            }
        }
    }

    /// Decides which columns stand from this place to the end of its stack.
    fn choose_column(&mut self, mut own: Arrangement, old: &Arrangement, row: &Row, first: usize) {
        let stack = first / 3;
        let open_end = 3 * stack + usize::from(old.open_columns[stack]);
        for place in first..3 * stack + 3 {
            if let Some(blank) = (place..open_end).find(|&other| own.value_at(other, row) == 0) {
                own.columns.swap(place, blank);
            } else if place < open_end {
                own.open_columns[stack] = own.open_columns[stack].min(place as u8 % 3);
                for other in place + 1..open_end {
                    let mut swapped = own;
                    swapped.columns.swap(place, other);
                    if self.admits(&mut swapped, row, place) {
                        self.choose_column(swapped, old, row, place + 1);
                    }
                }
            }
            if !self.admits(&mut own, row, place) {
                return;
            }
        }
        self.choose_stack(own, old, row, stack + 1);
    }

    /// Whether the row can still be the least with its cell at this place. If it beats all others, they go.
    fn admits(&mut self, own: &mut Arrangement, row: &Row, place: usize) -> bool {
        let name = own.name(own.value_at(place, row));
        if name < self.least[place] {
            self.least[place] = name;
            self.least[place + 1..].fill(u8::MAX);
            self.ties.clear();
        }
        name == self.least[place]
    }
}
