//! Summaries become figures.
//!
//! plotters draws each as SVG, and the PNG is a rendering of that. The axes and the legend are our
//! own, since plotters' leave some log ranges unlabelled and cover data.

mod axis;
mod cactus;
mod canvas;
mod change;
mod distribution;
mod effort;
mod isomorphs;
mod page;
mod pairwise;
mod panel;
mod png;
mod profile;
mod ratios;
mod rows;
mod style;
mod sweep;
mod thin;
mod trend;

use crate::analysis::gate::Comparison;
use crate::analysis::{History, Results};
use anyhow::Result;

/// No file of a figure is larger.
pub(crate) const MOST_BYTES: usize = 1_000_000;

pub(crate) struct Figure {
    pub(crate) name: &'static str,
    pub(crate) svg: String,
    pub(crate) png: Vec<u8>,
}

/// Draws one figure as SVG, unless the run has nothing for it to show.
type Drawer = fn(&Results) -> Option<String>;

const DRAWERS: [(&str, Drawer); 8] = [
    ("sweep", sweep::draw),
    ("ratios", ratios::draw),
    ("distribution", |results| Some(distribution::draw(results))),
    ("cactus", |results| Some(cactus::draw(results))),
    ("profile", |results| Some(profile::draw(results))),
    ("pairwise", |results| Some(pairwise::draw(results))),
    ("time-vs-trials", |results| Some(effort::draw(results))),
    ("isomorphs", isomorphs::draw),
];

impl Figure {
    fn new(name: &'static str, svg: String) -> Result<Self> {
        Ok(Self { name, png: png::render(&svg, MOST_BYTES)?, svg })
    }

    /// The sharpest form that takes less than `most_bytes`, and its media type.
    pub(crate) fn within(&self, most_bytes: usize) -> Result<(&'static str, Vec<u8>)> {
        Ok(match (self.svg.len() < most_bytes, self.png.len() < most_bytes) {
            (true, _) => ("image/svg+xml", self.svg.clone().into()),
            (_, true) => ("image/png", self.png.clone()),
            _ => ("image/png", png::render(&self.svg, most_bytes)?),
        })
    }
}

pub(crate) fn figures(results: &Results) -> Result<Vec<Figure>> {
    let draw = |(name, drawer): (_, Drawer)| drawer(results).map(|svg| Figure::new(name, svg));
    std::thread::scope(|scope| {
        let threads = DRAWERS.map(|drawer| scope.spawn(move || draw(drawer)));
        let joined = threads
            .map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        joined.into_iter().flatten().collect()
    })
}

pub(crate) fn change_figure(comparison: &Comparison) -> Result<Figure> {
    Figure::new("comparison", change::draw(comparison))
}

pub(crate) fn trend_figure(history: &History) -> Result<Figure> {
    Figure::new("history", trend::draw(history))
}
