//! The pictures of all the steps of a replay, kept as what changes from each step to the next.
//!
//! A picture is a template with numbered *slots*. The first slots are the grid's cells, and a step
//! puts in or takes out some of their *parts*, such as one candidate. Each of the others is a view,
//! which a step draws anew. The page plays this back and draws nothing itself, so a slide from its
//! button is the same as one from the command line.

mod packed;
mod reel;

pub(super) use packed::Packed;

use crate::draw::Shapes;
use reel::Reel;
use serde::Serialize;
use std::collections::BTreeSet;
use std::fmt;

/// What marks a slot in a template, before its number. `player.js` looks for it too.
const SLOT_ATTRIBUTE: &str = "data-slot=\"";

/// What the pictures are drawn for.
#[derive(Clone, Copy)]
pub enum Purpose {
    /// A page, on which they may take this much room.
    Page {
        /// The room, after compression.
        most_bytes: usize,
    },
    /// A slide of one step, or of the last if there are fewer.
    Slide {
        /// The step, where 0 is the puzzle.
        step: usize,
    },
}

#[derive(Clone, Copy, PartialEq, Serialize)]
pub(super) struct Slot(usize);

impl Slot {
    pub(super) fn of_cell(cell: usize) -> Self {
        Self(cell)
    }

    /// An empty element of this name, which the slot's contents will fill.
    pub(super) fn element(self, name: &str) -> String {
        format!("<{name} {SLOT_ATTRIBUTE}{}\"></{name}>", self.0)
    }
}

/// A slot as a group of SVG shapes.
impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.element("g"))
    }
}

#[derive(Serialize)]
pub(super) struct Film {
    cell_count: usize,
    /// The markup of each part that a cell can have, in the order of their painting.
    parts: Vec<String>,
    /// The changes of the cells, and then those of each view. A slide needs none.
    reels: Vec<Reel>,
    /// The parts of each cell, and the markup of each view, at the step that a slide shows.
    #[serde(skip)]
    still: (Vec<BTreeSet<usize>>, Vec<String>),
    #[serde(skip)]
    purpose: Purpose,
}

impl Film {
    pub(super) fn new(cell_count: usize, purpose: Purpose) -> Self {
        let reels = match purpose {
            Purpose::Page { .. } => vec![Reel::default()],
            Purpose::Slide { .. } => Vec::new(),
        };
        let still = (vec![BTreeSet::new(); cell_count], Vec::new());
        Self { cell_count, parts: Vec::new(), reels, still, purpose }
    }

    /// Returns the number of a new part for cells, which is painted over those before it.
    pub(super) fn add_part(&mut self, markup: String) -> usize {
        self.parts.push(markup);
        self.parts.len() - 1
    }

    /// Gives each of some cells the listed parts that it lacks, and takes away those that it has.
    pub(super) fn toggle(&mut self, step: usize, toggles: Vec<(Vec<usize>, usize)>) {
        match self.purpose {
            Purpose::Page { .. } => self.reels[0].toggle(step, toggles),
            Purpose::Slide { step: shown } if step <= shown => {
                for (parts, cell) in toggles {
                    let held = &mut self.still.0[cell];
                    *held = &*held ^ &parts.into_iter().collect();
                }
            }
            Purpose::Slide { .. } => {}
        }
    }

    pub(super) fn new_slot(&mut self) -> Slot {
        if let Purpose::Page { .. } = self.purpose {
            self.reels.push(Reel::default());
        }
        self.still.1.push(String::new());
        Slot(self.cell_count + self.still.1.len() - 1)
    }

    /// Shows these shapes in a view's slot from this step on. Each slot must be given its steps in order.
    pub(super) fn show(&mut self, step: usize, slot: Slot, shapes: &Shapes) {
        let view = slot.0 - self.cell_count;
        match self.purpose {
            Purpose::Page { .. } => self.reels[1 + view].show(step, shapes),
            Purpose::Slide { step: shown } if step <= shown => self.still.1[view] = shapes.markup(),
            Purpose::Slide { .. } => {}
        }
    }

    /// A new slot, with its contents at each step from 0.
    pub(super) fn add_track(&mut self, contents: impl IntoIterator<Item = Shapes>) -> Slot {
        let slot = self.new_slot();
        contents.into_iter().enumerate().for_each(|(step, shapes)| self.show(step, slot, &shapes));
        slot
    }

    /// About how much it adds to a page.
    pub(super) fn bytes(&self) -> usize {
        self.reels.iter().map(Reel::bytes).sum()
    }

    /// Whether it has taken all the room that it has on its page.
    pub(super) fn is_full(&self) -> bool {
        matches!(self.purpose, Purpose::Page { most_bytes } if self.bytes() > most_bytes)
    }

    /// Makes it ready for a page, and frees all that was only needed to add to it.
    pub(super) fn finish(&mut self) {
        self.reels.iter_mut().for_each(Reel::finish);
    }

    /// A template with its slots filled as they are on the slide.
    pub(super) fn fill(&self, template: &str) -> String {
        let (cells, views) = &self.still;
        let mut sections = template.split(SLOT_ATTRIBUTE);
        let mut filled = sections.next().unwrap_or_default().to_owned();
        for section in sections {
            let (slot, rest) =
                section.split_once("\">").expect("a slot's tag ends after its number");
            filled += &format!("{SLOT_ATTRIBUTE}{slot}\">");
            let slot: usize = slot.parse().expect("a slot has a number");
            match cells.get(slot) {
                Some(parts) => filled.extend(parts.iter().map(|&part| self.parts[part].as_str())),
                None => filled += &views[slot - self.cell_count],
            }
            filled += rest;
        }
        filled
    }
}
