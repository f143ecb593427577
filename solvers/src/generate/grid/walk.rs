//! Random Latin squares by the walk of Jacobson and Matthews (1996).
//!
//! See a square as a cube of zeros and ones, in which each line sums to one. A move picks a box in
//! that cube and adds +1 and -1 to its corners in turn, which keeps every sum. It may leave one
//! entry at -1, an *improper* square; the next move then starts from that entry.

use crate::SeededRng;

pub(super) fn fill(side: usize, rng: &mut SeededRng) -> Vec<u8> {
    let mut cube = Cube { side, entries: vec![0; side.pow(3)] };
    for cell in 0..side * side {
        cube.entries[cell * side + (cell / side + cell) % side] = 1;
    }
    // Only proper squares count as steps: stopping at the first one after a fixed number of moves
    // would favour those that follow long detours.
    for _ in 0..4 * side * side {
        let mut corner =
            Some([(); 3].map(|()| rng.below(side))).filter(|&at| cube.entries[cube.index(at)] == 0);
        while let Some(at) = corner {
            corner = cube.make_move(at, rng);
        }
    }
    let value_of =
        |line: &[i8]| line.iter().position(|&entry| entry == 1).expect("the square is proper");
    cube.entries.chunks(side).map(|line| value_of(line) as u8 + 1).collect()
}

/// Indexed by row, column and value.
struct Cube {
    side: usize,
    entries: Vec<i8>,
}

impl Cube {
    fn index(&self, [row, column, value]: [usize; 3]) -> usize {
        (row * self.side + column) * self.side + value
    }

    /// Raises the entry at `near`. Returns the opposite corner if that has become -1.
    fn make_move(&mut self, near: [usize; 3], rng: &mut SeededRng) -> Option<[usize; 3]> {
        let far = [0, 1, 2].map(|axis| {
            let holds_one = |&place: &usize| {
                let mut at = near;
                at[axis] = place;
                self.entries[self.index(at)] == 1
            };
            let ones: Vec<usize> = (0..self.side).filter(holds_one).collect();
            ones[rng.below(ones.len())]
        });
        for corner in 0..8_u32 {
            let index = self.index(
                [0, 1, 2].map(|axis| if corner >> axis & 1 == 1 { far[axis] } else { near[axis] }),
            );
            self.entries[index] += if corner.count_ones() % 2 == 0 { 1 } else { -1 };
        }
        (self.entries[self.index(far)] < 0).then_some(far)
    }
}
