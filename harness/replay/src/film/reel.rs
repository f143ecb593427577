//! The changes of the cells or of one view, in the form that `player.js` reads.
//!
//! A search repeats itself, so each *piece* of markup and each *list* of numbers is spelt out once,
//! and known by its number after that. Each change begins with the steps since the one before.

use super::Packed;
use crate::draw::Shapes;
use serde::Serialize;
use std::collections::HashMap;

/// This ends each piece.
const SEPARATOR: u8 = 0;
/// This stands in a view's shapes for the words of a text.
const HOLE: &str = "\u{1}";

#[derive(Default, Serialize)]
pub(super) struct Reel {
    pieces: Packed,
    changes: Packed,
    #[serde(skip)]
    memory: Memory,
}

/// What has been written so far.
#[derive(Default)]
struct Memory {
    step: usize,
    pieces: HashMap<String, usize>,
    lists: HashMap<Vec<usize>, usize>,
    /// The lowest number that lists have not yet come to.
    next_member: usize,
    /// The lists that the view shows now.
    shown: [Vec<usize>; 2],
}

impl Reel {
    /// Writes how many lists of parts are toggled, and then each with the cells that toggle it.
    pub(super) fn toggle(&mut self, step: usize, mut toggles: Vec<(Vec<usize>, usize)>) {
        toggles.sort_unstable();
        let groups = || toggles.chunk_by(|one, next| one.0 == next.0);
        self.begin_change(step);
        self.changes.push_number(groups().count());
        for group in groups() {
            self.write_list(&group[0].0);
            self.changes.push_number(group.len());
            let mut previous = 0;
            for &(_, cell) in group {
                self.changes.push_number(cell - std::mem::replace(&mut previous, cell));
            }
        }
    }

    /// Writes a list of the shapes and a list of their words, since one often changes without the other.
    pub(super) fn show(&mut self, step: usize, shapes: &Shapes) {
        let mut lists = [Vec::new(), Vec::new()];
        for shape in &shapes.0 {
            match shape.strip_suffix("</text>").and_then(|text| text.rsplit_once('>')) {
                Some((tag, words)) => {
                    lists[0].push(self.number_of(&[tag, ">", HOLE, "</text>"].concat()));
                    lists[1].push(self.number_of(words));
                }
                None => lists[0].push(self.number_of(shape)),
            }
        }
        if lists != self.memory.shown {
            self.begin_change(step);
            lists.iter().for_each(|list| self.write_list(list));
            self.memory.shown = lists;
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.pieces.bytes() + self.changes.bytes()
    }

    pub(super) fn finish(&mut self) {
        self.pieces.finish();
        self.changes.finish();
        self.memory = Memory::default();
    }

    fn begin_change(&mut self, step: usize) {
        self.changes.push_number(step - std::mem::replace(&mut self.memory.step, step));
    }

    fn number_of(&mut self, piece: &str) -> usize {
        let known = &mut self.memory.pieces;
        known.get(piece).copied().unwrap_or_else(|| {
            self.pieces.push(piece.as_bytes());
            self.pieces.push(&[SEPARATOR]);
            known.insert(piece.into(), known.len());
            known.len() - 1
        })
    }

    /// A list or a member that is known is written as its number plus one. A new one is written as 0,
    /// which compresses better than ever higher numbers. A new list goes on with its length and members.
    fn write_list(&mut self, list: &[usize]) {
        let Memory { lists, next_member, .. } = &mut self.memory;
        if let Some(number) = lists.get(list) {
            return self.changes.push_number(number + 1);
        }
        lists.insert(list.into(), lists.len());
        self.changes.push_number(0);
        self.changes.push_number(list.len());
        for &member in list {
            let is_next = member == *next_member;
            *next_member += usize::from(is_next);
            self.changes.push_number(if is_next { 0 } else { member + 1 });
        }
    }
}
