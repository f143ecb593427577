//! Summaries become figures.
//!
//! plotters draws each as SVG, and the PNG is a rendering of that. The axes and the legend are our
//! own, since plotters' leave some log ranges unlabelled and cover data.

mod axis;
mod cactus;
mod canvas;
mod distribution;
mod effort;
mod page;
mod pairwise;
mod panel;
mod png;
mod profile;
mod style;
mod thin;

use crate::analysis::Results;
use anyhow::Result;

/// Draws one figure as SVG.
type Figure = fn(&Results) -> String;

const FIGURES: [(&str, Figure); 5] = [
    ("cactus", cactus::draw),
    ("profile", profile::draw),
    ("distribution", distribution::draw),
    ("pairwise", pairwise::draw),
    ("time-vs-trials", effort::draw),
];

/// The name and the bytes of each figure's files.
pub(crate) fn figures(results: &Results) -> Result<Vec<(String, Vec<u8>)>> {
    let draw = |(name, figure): (&str, Figure)| {
        let svg = figure(results);
        anyhow::Ok([
            (format!("{name}.png"), png::render(&svg)?),
            (format!("{name}.svg"), svg.into_bytes()),
        ])
    };
    std::thread::scope(|scope| {
        let threads = FIGURES.map(|figure| scope.spawn(move || draw(figure)));
        let mut files = Vec::new();
        for thread in threads {
            files.extend(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
        }
        Ok(files)
    })
}
