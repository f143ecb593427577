//! The pictures of all the steps of a replay, kept as what changes from each step to the next.
//!
//! A picture is a template with numbered *slots*, such as one for each cell. A step gives some slots
//! new contents. The page plays this back and draws nothing itself, so a slide from its button is the
//! same as one from the command line.

use crate::draw::Shapes;
use serde::Serialize;
use std::collections::HashMap;
use std::fmt;

/// What marks a slot in a template, before its number. `player.js` looks for it too.
const SLOT_ATTRIBUTE: &str = "data-slot=\"";
/// About how many bytes it takes to write one number of a film in a page.
const BYTES_PER_NUMBER: usize = 5;

#[derive(Clone, Copy, Serialize)]
pub(super) struct Slot(usize);

impl Slot {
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

#[derive(Default, Serialize)]
pub(super) struct Film {
    /// Each different piece of markup, once.
    pieces: Vec<String>,
    /// For each step from 0, the slots that change, with the numbers of their new pieces.
    frames: Vec<Vec<(Slot, Vec<usize>)>>,
    #[serde(skip)]
    numbers: HashMap<String, usize>,
    /// The latest contents of each slot.
    #[serde(skip)]
    latest: Vec<Vec<usize>>,
    #[serde(skip)]
    bytes: usize,
}

impl Film {
    pub(super) fn new_slot(&mut self) -> Slot {
        self.latest.push(Vec::new());
        Slot(self.latest.len() - 1)
    }

    /// Shows these shapes in a slot from this step on. Each slot must be given its steps in order.
    pub(super) fn show(&mut self, step: usize, slot: Slot, shapes: Shapes) {
        let contents: Vec<usize> =
            shapes.0.into_iter().map(|piece| self.number_of(piece)).collect();
        if contents != self.latest[slot.0] {
            self.bytes += BYTES_PER_NUMBER * (contents.len() + 2);
            self.latest[slot.0].clone_from(&contents);
            self.frames.resize_with(self.frames.len().max(step + 1), Vec::new);
            self.frames[step].push((slot, contents));
        }
    }

    /// A new slot, with its contents at each step from 0.
    pub(super) fn add_track(&mut self, contents: impl IntoIterator<Item = Shapes>) -> Slot {
        let slot = self.new_slot();
        contents.into_iter().enumerate().for_each(|(step, shapes)| self.show(step, slot, shapes));
        slot
    }

    /// Drops whatever was drawn for a step after this one.
    pub(super) fn end_at(&mut self, step: usize) {
        self.frames.truncate(step + 1);
    }

    /// About how much this adds to a page.
    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    /// A template with its slots filled as they are at a step.
    pub(super) fn fill(&self, template: &str, step: usize) -> String {
        let mut contents: Vec<&[usize]> = vec![&[]; self.latest.len()];
        for (slot, pieces) in self.frames.iter().take(step + 1).flatten() {
            contents[slot.0] = pieces;
        }
        let mut parts = template.split(SLOT_ATTRIBUTE);
        let mut filled = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let (slot, rest) = part.split_once("\">").expect("a slot's tag ends after its number");
            filled += &format!("{SLOT_ATTRIBUTE}{slot}\">");
            let pieces = contents[slot.parse::<usize>().expect("a slot has a number")];
            filled.extend(pieces.iter().map(|&piece| self.pieces[piece].as_str()));
            filled += rest;
        }
        filled
    }

    fn number_of(&mut self, piece: String) -> usize {
        *self.numbers.entry(piece).or_insert_with_key(|piece| {
            self.bytes += piece.len();
            self.pieces.push(piece.clone());
            self.pieces.len() - 1
        })
    }
}
