//! The walk: a set of options with no clash, which covers more and more items.
//!
//! One *step* draws an uncovered item and one of its options. If that option clashes with k chosen
//! ones, it replaces them: always if k is at most 1, and otherwise with the chance p^(k − 1), where p
//! is the *temperature*. A step that passes is an *offer*. It becomes a *move* unless its option was
//! taken out a moment ago, which is *tabu*: without that rule, most moves would undo the last one.

use super::odds::{self, TICKETS};
use super::owners::Owners;
use super::random::Wyrand;
use super::thermostat::Thermostat;
use crate::backends::cover::{Cover, ItemTable, Seat, item_table};
use crate::{Candidate, Event, Item, Search};

/// The filler after the items of an option that has fewer than others. Nobody ever owns it.
const NO_ITEM: u16 = u16::MAX;
/// More clashes than this count as this many.
const MOST_CLASHES: usize = 7;

pub(super) struct Walk<'a> {
    cover: &'a Cover,
    shape: Shape,
    /// For each item and each of its options, a row of `width` items: the item itself, and then the
    /// option's others. Most steps read one row and its owners, and nothing else.
    rows: Vec<u16>,
    /// For each item, where its rows begin, and its lottery among them.
    lotteries: Vec<(u32, [u8; TICKETS])>,
    /// For each option, the count of offers until which it may not come back.
    barred_until: Vec<u64>,
    offers: u64,
    /// For how many offers an option that was taken out may not come back.
    tabu_tenure: u64,
    /// For each item, the open cell whose chosen option covers it.
    owners: ItemTable<Owners>,
    /// For each open cell that is not empty, the row of its chosen option.
    chosen: ItemTable<u32>,
    /// The first `uncovered_count` are the uncovered items, in no order. `places` says where each item is among them.
    uncovered: ItemTable<u16>,
    /// The loops cast it to `u16`, which spares them every check of a bound.
    uncovered_count: usize,
    places: ItemTable<u16>,
    empty_cells: usize,
    random: Wyrand,
    pub(super) steps: u64,
    pub(super) moves: u64,
}

/// A step's option, those that it clashes with, and a random number that decides if several may go.
struct Draw {
    row: usize,
    owners: Owners,
    luck: u32,
}

#[derive(Clone, Copy)]
struct Shape {
    /// The most items that an option has.
    width: usize,
    /// Whether some have fewer.
    is_ragged: bool,
}

impl Shape {
    #[inline(always)]
    fn items(self, rows: &[u16], row: usize) -> &[u16] {
        let items = &rows[row * self.width..][..self.width];
        let end = items.iter().position(|&item| self.is_ragged && item == NO_ITEM);
        &items[..end.unwrap_or(self.width)]
    }
}

impl<'a> Walk<'a> {
    /// Starts with every open cell empty. Each item must have an option.
    pub(super) fn new(cover: &'a Cover, seed: u64, tabu_tenure: u64) -> Self {
        let width =
            (0..cover.options.len()).map(|option| cover.seats(option).len()).max().unwrap_or(0);
        let (mut rows, mut lotteries) = (Vec::new(), Vec::new());
        let (mut uncovered, mut places) = (item_table(0), item_table(0));
        for (item, tickets) in (0_u16..).zip(odds::lotteries(cover)) {
            let options = cover.members(item.into());
            lotteries.push(((rows.len() / width) as u32, tickets));
            (uncovered[usize::from(item)], places[usize::from(item)]) = (item, item);
            for &option in options {
                let items = cover.seats(option as usize).iter().map(|seat| seat.item);
                let row = [item].into_iter().chain(items.filter(|&other| other != item));
                rows.extend(row.chain(std::iter::repeat(NO_ITEM)).take(width));
            }
        }
        Self {
            cover,
            shape: Shape { width, is_ragged: rows.contains(&NO_ITEM) },
            rows,
            lotteries,
            owners: item_table(Owners::NOBODY),
            chosen: item_table(0),
            uncovered,
            uncovered_count: cover.items.len(),
            places,
            barred_until: vec![0; cover.options.len()],
            offers: 0,
            tabu_tenure,
            empty_cells: cover.open_cells,
            random: Wyrand::new(seed),
            steps: 0,
            moves: 0,
        }
    }

    pub(super) fn empty_cells(&self) -> usize {
        self.empty_cells
    }

    /// Takes some steps at the temperature that the `thermostat` has found so far.
    pub(super) fn take_steps_by(
        &mut self,
        thermostat: &mut Thermostat,
        steps: u64,
        search: &mut Search<'_>,
    ) {
        self.take_steps(steps, thermostat.temperature(), search);
        thermostat.note(self.empty_cells);
    }

    /// Takes this many steps, or fewer if no cell is left empty.
    pub(super) fn take_steps(&mut self, steps: u64, temperature: f64, search: &mut Search<'_>) {
        // The usual cases are compiled apart: knowing the width unrolls the loops over a row.
        let even = |width| Shape { width, is_ragged: false };
        match (self.shape.width, self.shape.is_ragged || search.is_observed()) {
            (3, false) => self.take_steps_of(even(3), steps, temperature, None),
            (4, false) => self.take_steps_of(even(4), steps, temperature, None),
            _ => self.take_steps_of(self.shape, steps, temperature, Some(search)),
        }
    }

    #[inline(always)]
    fn take_steps_of(
        &mut self,
        shape @ Shape { width, .. }: Shape,
        steps: u64,
        temperature: f64,
        mut search: Option<&mut Search<'_>>,
    ) {
        // For each number of clashes, the highest luck that is accepted.
        let mut highest_accepted = [u32::MAX; MOST_CLASHES + 1];
        for clashes in 2..highest_accepted.len() {
            highest_accepted[clashes] =
                (f64::from(highest_accepted[clashes - 1]) * temperature) as u32;
        }
        let last_step = self.steps + steps;
        while self.empty_cells > 0 && self.steps < last_step {
            let Draw { row, owners, luck } = self.draw(width, last_step, highest_accepted[2]);
            if !owners.are_several() {
                if !self.is_tabu(row) {
                    if let Some(cell) = owners.cell() {
                        self.evict(cell, shape, &mut search);
                    }
                    self.put_in(row, shape, &mut search);
                }
                self.offers += 1;
            } else if luck
                <= highest_accepted
                    [MOST_CLASHES.min(self.clashes(row, width).count_ones() as usize)]
            {
                if !self.is_tabu(row) {
                    self.choose(row, shape, &mut search);
                }
                self.offers += 1;
            }
        }
    }

    /// Takes steps up to the last, or to one that may be accepted. Most have several clashes and a luck
    /// above `highest_luck`, which is quicker to see than how many. Nothing changes meanwhile, so the
    /// processor can run many at once.
    #[inline(always)]
    fn draw(&mut self, width: usize, last_step: u64, highest_luck: u32) -> Draw {
        let (mut random, mut steps_left) = (self.random, last_step - self.steps);
        let count = u64::from(self.uncovered_count as u16);
        loop {
            steps_left -= 1;
            let bits = random.next();
            let item = self.uncovered[(((bits >> 40) * count) >> 24) as usize];
            let (first_row, tickets) = &self.lotteries[usize::from(item)];
            let row = (first_row + u32::from(tickets[(bits >> 32) as usize % TICKETS])) as usize;
            let others = self.rows[row * width + 1..(row + 1) * width].iter();
            let owners = others.map(|&item| self.owner(item)).fold(Owners::NOBODY, Owners::and);
            if !owners.are_several() || bits as u32 <= highest_luck || steps_left == 0 {
                (self.random, self.steps) = (random, last_step - steps_left);
                return Draw { row, owners, luck: bits as u32 };
            }
        }
    }

    #[inline(always)]
    fn owner(&self, item: u16) -> Owners {
        self.owners[usize::from(item)]
    }

    #[inline(always)]
    fn is_tabu(&self, row: usize) -> bool {
        self.barred_until[self.cover.option_at(row)] > self.offers
    }

    /// A bit for each of a row's other items, from the last, that is set if it is the first of some owner's.
    #[inline(always)]
    fn clashes(&self, row: usize, width: usize) -> u32 {
        let others = &self.rows[row * width + 1..(row + 1) * width];
        (0..others.len()).fold(0, |set, index| {
            let owner = self.owner(others[index]);
            // `&` and not `&&`, since a branch here would be mispredicted all the time.
            let is_first =
                others[..index].iter().fold(owner != Owners::NOBODY, |is_first, &item| {
                    is_first & (self.owner(item) != owner)
                });
            set << 1 | u32::from(is_first)
        })
    }

    /// Puts in an option, in place of all that it clashes with.
    #[inline(always)]
    fn choose(&mut self, row: usize, shape: Shape, search: &mut Option<&mut Search<'_>>) {
        let mut clashes = self.clashes(row, shape.width);
        while clashes != 0 {
            let item = self.rows[(row + 1) * shape.width - 1 - clashes.trailing_zeros() as usize];
            self.evict(self.owner(item).cell().expect("it clashes"), shape, search);
            clashes &= clashes - 1;
        }
        self.put_in(row, shape, search);
    }

    #[inline(always)]
    fn put_in(&mut self, row: usize, shape: Shape, search: &mut Option<&mut Search<'_>>) {
        let items = shape.items(&self.rows, row);
        // Cells are the first items, so the least item is the option's cell.
        let cell = items.iter().copied().fold(NO_ITEM, u16::min);
        let (owners, uncovered, places) =
            (&mut *self.owners, &mut *self.uncovered, &mut *self.places);
        let mut count = self.uncovered_count as u16;
        for &item in items {
            count -= 1;
            let (place, last) = (places[usize::from(item)], uncovered[usize::from(count)]);
            (uncovered[usize::from(place)], places[usize::from(last)]) = (last, place);
            owners[usize::from(item)] = Owners::only(cell);
        }
        self.uncovered_count = count.into();
        self.chosen[usize::from(cell)] = row as u32;
        self.empty_cells -= 1;
        self.moves += 1;
        if let Some(search) = search {
            let Candidate { cell, value } = self.placement(cell.into());
            search.observe(Event::Place { cell, value });
        }
    }

    #[inline(always)]
    fn evict(&mut self, cell: u16, shape: Shape, search: &mut Option<&mut Search<'_>>) {
        let row = self.chosen[usize::from(cell)] as usize;
        let (owners, uncovered, places) =
            (&mut *self.owners, &mut *self.uncovered, &mut *self.places);
        let mut count = self.uncovered_count as u16;
        for &item in shape.items(&self.rows, row) {
            (uncovered[usize::from(count)], places[usize::from(item)]) = (item, count);
            owners[usize::from(item)] = Owners::NOBODY;
            count += 1;
        }
        self.uncovered_count = count.into();
        self.empty_cells += 1;
        self.barred_until[self.cover.option_at(row)] = self.offers + self.tabu_tenure;
        if let Some(search) = search {
            search.observe(Event::Evict { cell: self.placement(cell.into()).cell });
        }
    }

    /// The option in each cell that is not empty.
    pub(super) fn options(&self) -> impl Iterator<Item = usize> {
        let filled = (0..self.cover.open_cells).filter(|&cell| self.owners[cell] != Owners::NOBODY);
        filled.map(|cell| self.cover.option_at(self.chosen[cell] as usize))
    }

    /// Puts in each of these options that it lacks. Where two clash, the later one stays.
    pub(super) fn adopt(&mut self, options: &[usize], search: &mut Search<'_>) {
        for &option in options {
            let Seat { item: cell, position } = self.cover.seats(option)[0];
            if self.owner(cell) != Owners::NOBODY {
                if self.cover.option_at(self.chosen[usize::from(cell)] as usize) == option {
                    continue;
                }
                self.evict(cell, self.shape, &mut Some(search));
            }
            let row = self.lotteries[usize::from(cell)].0 as usize + usize::from(position);
            self.choose(row, self.shape, &mut Some(search));
        }
    }

    /// Empties every open cell of a full grid.
    pub(super) fn start_again(&mut self, search: &mut Search<'_>) {
        (0..self.cover.open_cells as u16)
            .for_each(|cell| self.evict(cell, self.shape, &mut Some(search)));
    }

    /// Writes the values of a full grid into its open cells.
    pub(super) fn fill_in(&self, grid: &mut [u8]) {
        for Candidate { cell, value } in (0..self.cover.open_cells).map(|cell| self.placement(cell))
        {
            grid[cell] = value;
        }
    }

    /// The place in the grid and the value of an open cell's chosen option.
    fn placement(&self, cell: usize) -> Candidate {
        let option = self.cover.options[self.cover.option_at(self.chosen[cell] as usize)];
        debug_assert_eq!(self.cover.items[cell], Item::Cell(option.cell));
        option
    }
}
