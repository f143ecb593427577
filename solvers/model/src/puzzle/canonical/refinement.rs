//! A canonical order of the rows and columns, by *individualisation and refinement* (McKay).
//!
//! Each row, column and value has a colour. *Refining* gives each a new colour from those that it meets
//! in the filled cells, so the colours depend on nothing that a disguise can change. If two lines
//! still look alike, the search singles out each in turn, and refines again. Once no two do, the
//! colours order the lines. The least grid that any such order gives is the canonical one.

use crate::ValueSet;
use crate::random::mix;
use std::cmp::Reverse;
use std::collections::HashMap;

/// The search gives up once it has looked at this many cells, which takes about a second.
const MOST_WORK: usize = 100_000_000;

/// The allowed values of each cell, in row order.
pub(super) type Cells = Vec<ValueSet>;

/// The colours of the rows, then of the columns, then of the values.
type Colours = Vec<u64>;

pub(super) struct Refiner {
    side: usize,
    /// How many rows a band has, and how many columns a stack.
    group_sizes: [usize; 2],
    /// The row, the column and the allowed values of each cell that does not allow all.
    filled: Vec<(usize, usize, ValueSet)>,
    /// The lines that were singled out on the way to each grid, which is kept with the sum of its colours.
    leaves: HashMap<(Cells, u64), Vec<usize>>,
    work: usize,
}

impl Refiner {
    pub(super) fn new(cells: &[ValueSet], group_sizes: [usize; 2]) -> Self {
        let side = cells.len().isqrt();
        let filled = cells
            .iter()
            .enumerate()
            .filter(|&(_, &set)| set != ValueSet::all(side))
            .map(|(cell, &set)| (cell / side, cell % side, set))
            .collect();
        Self { side, group_sizes, filled, leaves: HashMap::new(), work: 0 }
    }

    /// `None` if the puzzle is too regular for the search to finish.
    pub(super) fn least_grid(mut self) -> Option<Cells> {
        self.search(self.first_colours(), &mut Vec::new())?;
        self.leaves.into_keys().map(|(cells, _)| cells).min()
    }

    /// A number that all isomorphs with the same side up share, and that needs no search.
    pub(super) fn invariant(mut self) -> u64 {
        sum(&self.refined(self.first_colours()))
    }

    /// Refining cannot tell the lines of a full grid apart, since each has every value. But each two
    /// lines are a permutation of each other, and the lengths of its cycles can.
    fn first_colours(&self) -> Colours {
        let side = self.side;
        let mut colours: Colours = (0..3 * side).map(|index| mix((index / side) as u64)).collect();
        if self.filled.len() < side * side || self.filled.iter().any(|cell| cell.2.len() != 1) {
            return colours;
        }
        let value = |line: usize, place: usize| {
            let cell = if line < side { line * side + place } else { place * side + line - side };
            self.filled[cell].2.in_grid()
        };
        let values_in = |line| (0..side).map(|place| value(line, place)).collect::<ValueSet>();
        let is_latin = (0..2 * side).all(|line| values_in(line) == ValueSet::all(side));
        for one in (0..2 * side).filter(|_| is_latin) {
            for other in one + 1..(one / side + 1) * side {
                let mut successor = [0; 65];
                (0..side).for_each(|place| {
                    successor[usize::from(value(one, place))] = value(other, place)
                });
                let cycles = cycle_type(&successor, ValueSet::all(side));
                colours[one] = colours[one].wrapping_add(cycles);
                colours[other] = colours[other].wrapping_add(cycles);
            }
        }
        colours
    }

    /// Returns the depth at which the search goes on, or `None` if it gives up.
    fn search(&mut self, colours: Colours, path: &mut Vec<usize>) -> Option<usize> {
        let (colours, depth) = (self.refined(colours), path.len());
        if self.work > MOST_WORK {
            return None;
        }
        let alike = self.most_alike(&colours);
        if alike.is_empty() {
            // Reaching a grid again shows that the puzzle has a symmetry. All that lies below the
            // place where the two paths part is then an image of what has been searched.
            let leaf = (self.ordered_by(&colours), sum(&colours));
            let earlier = self.leaves.entry(leaf).or_insert_with(|| path.clone());
            return Some(
                earlier.iter().zip(&*path).take_while(|(one, other)| one == other).count(),
            );
        }
        for line in alike {
            let mut singled_out = colours.clone();
            singled_out[line] = mix(!colours[line]);
            path.push(line);
            let resume_at = self.search(singled_out, path)?;
            path.pop();
            if resume_at < depth {
                return Some(resume_at);
            }
        }
        Some(depth)
    }

    fn refined(&mut self, mut colours: Colours) -> Colours {
        let (side, mut kinds, mut sorted) = (self.side, 0, Vec::new());
        loop {
            let mut next: Colours = colours.iter().map(|&colour| mix(colour)).collect();
            for (lines, size) in next.chunks_mut(side).zip(self.group_sizes) {
                for group in lines.chunks_mut(size) {
                    let colour = mix(sum(group));
                    group.iter_mut().for_each(|line| *line = line.wrapping_add(colour));
                }
            }
            for &(row, column, set) in &self.filled {
                let values = || set.iter().map(|value| 2 * side + usize::from(value) - 1);
                let members = || values().chain([row, side + column]);
                let cell = mix(members().map(|member| colours[member]).fold(0, u64::wrapping_add));
                members().for_each(|member| next[member] = next[member].wrapping_add(cell));
            }
            colours = next.into_iter().map(mix).collect();
            self.work += self.filled.len() + 3 * side;

            sorted.clone_from(&colours);
            sorted.sort_unstable();
            sorted.dedup();
            if std::mem::replace(&mut kinds, sorted.len()) >= kinds || kinds == 3 * side {
                return colours;
            }
        }
    }

    /// The largest set of lines that share a colour. Blank lines may, since their order changes nothing.
    fn most_alike(&self, colours: &[u64]) -> Vec<usize> {
        let mut is_used = [false; 128];
        for &(row, column, _) in &self.filled {
            (is_used[row], is_used[self.side + column]) = (true, true);
        }
        let mut lines: Vec<usize> = (0..2 * self.side).filter(|&line| is_used[line]).collect();
        lines.sort_unstable_by_key(|&line| colours[line]);
        let sets = lines.chunk_by(|&one, &other| colours[one] == colours[other]);
        sets.filter(|set| set.len() > 1).max_by_key(|set| set.len()).unwrap_or_default().to_vec()
    }

    fn ordered_by(&mut self, colours: &[u64]) -> Cells {
        let side = self.side;
        let [rows, columns] = [0, 1].map(|kind| {
            let colours = &colours[kind * side..][..side];
            let size = self.group_sizes[kind];
            let groups: Vec<u64> = colours.chunks(size).map(sum).collect();
            let (mut lines, mut places): (Vec<usize>, _) = ((0..side).collect(), [0; 64]);
            lines.sort_unstable_by_key(|&line| (groups[line / size], line / size, colours[line]));
            lines.into_iter().enumerate().for_each(|(place, line)| places[line] = place);
            places
        });
        let mut cells = vec![ValueSet::all(side); side * side];
        for &(row, column, set) in &self.filled {
            cells[rows[row] * side + columns[column]] = set;
        }
        // A grid is kept, so it is charged for its memory too.
        self.work += 8 * cells.len();
        with_values_in_order(cells)
    }
}

/// Renames the values in the order of the cells that allow them.
pub(super) fn with_values_in_order(mut cells: Cells) -> Cells {
    let (every_value, mut names) = (ValueSet::all(cells.len().isqrt()), [0; 65]);
    let filled: Cells = cells.iter().copied().filter(|&set| set != every_value).collect();
    let places = |value| filled.iter().map(move |set| Reverse(set.contains(value)));
    let mut order: Vec<u8> = every_value.iter().collect();
    order.sort_unstable_by(|&one, &other| places(one).cmp(places(other)));
    order.into_iter().zip(1..).for_each(|(value, name)| names[usize::from(value)] = name);
    for set in cells.iter_mut().filter(|set| **set != every_value) {
        *set = set.iter().map(|value| names[usize::from(value)]).collect();
    }
    cells
}

/// A hash of the lengths of the cycles of a permutation of some values.
fn cycle_type(successor: &[u8], mut unseen: ValueSet) -> u64 {
    let mut hash = 0_u64;
    while let Some(mut member) = unseen.first() {
        let mut length = 0;
        while unseen.contains(member) {
            unseen = unseen.without(member);
            (member, length) = (successor[usize::from(member)], length + 1);
        }
        hash = hash.wrapping_add(mix(length));
    }
    mix(hash)
}

/// A sum does not depend on the order.
fn sum(colours: &[u64]) -> u64 {
    colours.iter().copied().fold(0, u64::wrapping_add)
}
