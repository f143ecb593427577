//! One colour and one marker for each solver, the same in every figure.
//!
//! The colours are Okabe and Ito's, which stay apart under the common kinds of colour blindness,
//! without their yellow, which is faint on white, and with two of Paul Tol's. The markers tell
//! solvers apart in black and white.

use crate::analysis::{Results, SolverResults};
use dokubench_solvers::Backend;
use plotters::style::RGBColor;
use std::f64::consts::TAU;

const COLOURS: [RGBColor; 9] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(0, 0, 0),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(136, 34, 85),
    RGBColor(153, 153, 51),
];

/// There are too few colours for every backend to own one, so only this many do.
const RESERVED_SLOTS: usize = 8;

/// One fewer than the colours, so that 72 solvers get different pairs.
const MARKERS: [Marker; 8] = [
    Marker::Circle,
    Marker::Regular { sides: 4, turn: 45 },
    Marker::Regular { sides: 3, turn: 0 },
    Marker::Regular { sides: 4, turn: 0 },
    Marker::Star { points: 5 },
    Marker::Regular { sides: 3, turn: 180 },
    Marker::Star { points: 4 },
    Marker::Regular { sides: 3, turn: 90 },
];

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Style {
    pub(crate) colour: RGBColor,
    pub(crate) marker: Marker,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Marker {
    Circle,
    /// A regular polygon, turned by some degrees from having a corner on top.
    Regular {
        sides: u32,
        turn: u32,
    },
    Star {
        points: u32,
    },
}

impl Style {
    pub(crate) fn of(solver: &SolverResults, results: &Results) -> Self {
        let entered: Vec<&str> = results
            .study()
            .solvers
            .iter()
            .filter(|solver| solver.link_to.is_none())
            .map(|solver| &*solver.label)
            .collect();
        // It goes by the stored label, so that no view changes it.
        Self::among(&results.record_of(solver).label, &entered)
    }

    /// One of the first backends, under its own name, keeps its style from run to run. Others take those left over.
    pub(crate) fn among(label: &str, entered: &[&str]) -> Self {
        let own_slot = |label: &str| {
            Backend::all().take(RESERVED_SLOTS).position(|backend| backend.name() == label)
        };
        let slot = own_slot(label).or_else(|| {
            let is_free = |&slot: &usize| entered.iter().all(|other| own_slot(other) != Some(slot));
            let ahead = entered
                .iter()
                .take_while(|other| **other != label)
                .filter(|other| own_slot(other).is_none())
                .count();
            // The slots of absent backends come last, so that their colours mean them alone if possible.
            (RESERVED_SLOTS..COLOURS.len())
                .chain(0..RESERVED_SLOTS)
                .chain(COLOURS.len()..)
                .filter(is_free)
                .nth(ahead)
        });
        Self::nth(slot.expect("the slots have no end"))
    }

    pub(crate) fn nth(slot: usize) -> Self {
        Self { colour: COLOURS[slot % COLOURS.len()], marker: MARKERS[slot % MARKERS.len()] }
    }
}

impl Marker {
    /// Its outline around the origin, sized to look as heavy as a circle of radius 1.
    pub(crate) fn corners(self) -> Vec<(f64, f64)> {
        let corner =
            |turns: f64, radius: f64| (radius * (turns * TAU).sin(), -radius * (turns * TAU).cos());
        match self {
            Self::Circle => Vec::new(),
            Self::Regular { sides, turn } => {
                let turns = |index| f64::from(index) / f64::from(sides) + f64::from(turn) / 360.0;
                (0..sides)
                    .map(|index| corner(turns(index), if sides == 3 { 1.4 } else { 1.25 }))
                    .collect()
            }
            Self::Star { points } => {
                let radius = |index: u32| if index.is_multiple_of(2) { 1.55 } else { 0.65 };
                (0..2 * points)
                    .map(|index| corner(f64::from(index) / f64::from(2 * points), radius(index)))
                    .collect()
            }
        }
    }
}
