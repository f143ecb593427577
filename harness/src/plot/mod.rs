//! Draws the figures of a report from the results of an analysis.
//!
//! The plotters crate draws each figure as SVG, and the PNG and the PDF are rendered from that SVG.
//! We draw the axes and the legend ourselves, because plotters leaves some logarithmic ranges
//! without labels and puts its legend on top of the data.

pub(crate) mod axis;
mod cactus;
pub(crate) mod canvas;
mod distribution;
mod effort;
mod fonts;
mod format;
mod isomorphs;
pub(crate) mod page;
mod pairwise;
pub(crate) mod panel;
mod profile;
mod ratios;
mod render;
pub(crate) mod rows;
mod runs;
pub(crate) mod style;
mod sweep;
mod thin;

pub(crate) use fonts::system_families_for;
pub use format::FigureFormat;

use crate::analysis::Results;
use crate::text;
use anyhow::{Result, anyhow, bail};
use page::Drawing;
use render::Typeset;
use std::collections::BTreeSet;

/// The size limit, in bytes, for each file of a figure.
pub(crate) const MOST_BYTES: usize = 1_000_000;
/// The limit on rendering threads. It is low because each thread holds a whole picture in memory.
const MOST_THREADS: usize = 2;

pub(crate) struct Figure {
    pub(crate) name: &'static str,
    pub(crate) svg: String,
    pub(crate) png: Vec<u8>,
    pub(crate) pdf: Vec<u8>,
    /// The title and notes as plain text, to print beside a figure that is drawn without them.
    pub(crate) caption: String,
    pub(crate) inches_high: f32,
    /// The characters in the figure that none of the available fonts can draw.
    pub(crate) missing: BTreeSet<char>,
}

/// Draws one figure, or says what the run would need for it.
type Drawer = fn(&Results, FigureFormat) -> Result<Drawing, &'static str>;

const DRAWERS: [(&str, Drawer); 10] = [
    ("sweep", sweep::draw),
    ("ratios", |results, format| ratios::draw(comparable(results)?, format)),
    ("runtime", |results, format| Ok(runs::draw_distribution(results, format))),
    ("survival", |results, format| Ok(runs::draw_survival(results, format))),
    ("distribution", |results, format| Ok(distribution::draw(results, format))),
    ("cactus", |results, format| Ok(cactus::draw(comparable(results)?, format))),
    ("profile", |results, format| Ok(profile::draw(comparable(results)?, format))),
    ("pairwise", |results, format| Ok(pairwise::draw(comparable(results)?, format))),
    ("time-vs-trials", effort::draw),
    ("isomorphs", isomorphs::draw),
];

/// For a figure whose only purpose is to set solvers against each other.
fn comparable(results: &Results) -> Result<&Results, &'static str> {
    let need = "solvers that mean the same by the metric; choose those with --solver, or use --metric guesses";
    if results.has_mixed_metric() { Err(need) } else { Ok(results) }
}

/// The figures that a report includes only if the run has seeds. Each pair holds a figure's name
/// and the name of the version that shows trials instead of time.
pub(crate) const OF_SEEDS: [(&str, &str); 2] =
    [("runtime", "runtime-trials"), ("survival", "survival-trials")];

impl Figure {
    pub(crate) fn new(name: &'static str, Drawing { svg, caption }: Drawing) -> Result<Self> {
        let typeset = Typeset::new(&svg)?;
        let (png, pdf, missing) =
            (typeset.png(MOST_BYTES)?, render::pdf([&typeset])?, typeset.missing_characters());
        Ok(Self { name, svg, png, pdf, caption, inches_high: typeset.size()[1], missing })
    }

    /// Returns the file extension and the contents for each format that the figure is saved in.
    pub(crate) fn files(&self) -> [(&'static str, &[u8]); 3] {
        [("pdf", &self.pdf), ("svg", self.svg.as_bytes()), ("png", &self.png)]
    }

    /// Returns the media type and contents of the sharpest version for a web page that fits in
    /// `most_bytes`: the SVG, or else the PNG, or else a PNG rendered again to fit.
    pub(crate) fn within(&self, most_bytes: usize) -> Result<(&'static str, Vec<u8>)> {
        Ok(match (self.svg.len() < most_bytes, self.png.len() < most_bytes) {
            (true, _) => ("image/svg+xml", self.svg.clone().into()),
            (_, true) => ("image/png", self.png.clone()),
            _ => ("image/png", Typeset::new(&self.svg)?.png(most_bytes)?),
        })
    }
}

pub(crate) fn figure(results: &Results, name: &str, format: FigureFormat) -> Result<Figure> {
    format.check()?;
    anyhow::ensure!(
        !results.solvers.is_empty(),
        "a batch program has no time for any one puzzle, so there is nothing to draw"
    );
    let Some(&(name, drawer)) = DRAWERS.iter().find(|(known, _)| *known == name) else {
        bail!(
            "there is no figure `{name}`; {}",
            text::suggest(name, DRAWERS.map(|drawer| drawer.0))
        );
    };
    Figure::new(
        name,
        drawer(results, format).map_err(|need| anyhow!("the figure `{name}` needs {need}"))?,
    )
}

/// Draws and renders the figures of a report, leaving out those for which the run has no data.
pub(crate) fn figures(results: &Results) -> Result<Vec<Figure>> {
    let is_wanted =
        |name: &str| results.seeds().is_some() || OF_SEEDS.iter().all(|names| names.0 != name);
    if results.solvers.is_empty() {
        return Ok(Vec::new());
    }
    // Drawing a figure holds its data in memory and rendering does not, so the figures are drawn
    // one at a time and only the rendering is shared between threads.
    let drawings = DRAWERS.into_iter().filter(|(name, _)| is_wanted(name));
    let drawings = drawings
        .filter_map(|(name, drawer)| Some((name, drawer(results, FigureFormat::default()).ok()?)));
    let mut drawings: Vec<_> = drawings.collect();
    let render = |(name, drawing): &mut (&'static str, Drawing)| Figure::new(name, drawing.clone());
    crate::threads::map(&mut drawings, MOST_THREADS, render).into_iter().collect()
}

/// Renders an SVG picture as a PNG.
pub(crate) fn png_of(svg: &str) -> Result<Vec<u8>> {
    Typeset::new(svg)?.png(usize::MAX)
}

/// Renders some SVG pictures as the pages of a PDF.
pub(crate) fn pdf_of_pages(pages: &[String]) -> Result<Vec<u8>> {
    render::pdf(&pages.iter().map(|svg| Typeset::new(svg)).collect::<Result<Vec<_>>>()?)
}
