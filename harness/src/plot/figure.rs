//! A figure in each of the formats that it is saved in.

use super::page::Drawing;
use super::render::{self, Typeset};
use crate::Observer;
use crate::files::Outputs;
use crate::ordering::distinct;
use anyhow::Result;
use std::path::Path;

/// The size limit, in bytes, for each file of a figure.
pub(crate) const MOST_BYTES: usize = 1_000_000;

pub(crate) struct Figure {
    pub(crate) name: &'static str,
    svg: String,
    png: Vec<u8>,
    pdf: Vec<u8>,
    /// The title and notes as plain text, to print beside a figure that is drawn without them.
    pub(crate) caption: String,
    pub(crate) inches_high: f32,
    /// The characters in the figure that none of the available fonts can draw.
    missing: Vec<char>,
}

impl Figure {
    pub(crate) fn new(name: &'static str, Drawing { svg, caption }: Drawing) -> Result<Self> {
        let typeset = Typeset::new(&svg)?;
        let png = typeset.png(MOST_BYTES)?;
        let pdf = render::pdf([&typeset])?;
        let missing = typeset.missing_characters();
        Ok(Self { name, svg, png, pdf, caption, inches_high: typeset.size()[1], missing })
    }

    /// Returns the file extension and the contents for each format that the figure is saved in.
    pub(crate) fn files(&self) -> [(&'static str, &[u8]); 3] {
        [("pdf", &self.pdf), ("svg", self.svg.as_bytes()), ("png", &self.png)]
    }

    pub(crate) fn add_to(&self, outputs: &mut Outputs, folder: &Path) {
        for (extension, bytes) in self.files() {
            outputs.add(folder, &format!("{}.{extension}", self.name), bytes);
        }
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

/// Tells of any characters that no font can draw.
pub(crate) fn warn_of_missing<'a>(
    figures: impl IntoIterator<Item = &'a Figure>,
    observer: &dyn Observer,
) {
    let characters =
        distinct(figures.into_iter().flat_map(|figure| figure.missing.iter().copied()));
    if !characters.is_empty() {
        let listed: Vec<String> = characters
            .iter()
            .map(|&character| format!("{character} (U+{:04X})", u32::from(character)))
            .collect();
        observer.note(&format!(
            "warning: no font here has {}, which PNG and PDF figures show as empty boxes; install one that does, or use --rename",
            crate::text::shorten(&listed.join(", "), 200)
        ));
    }
}
