//! SVG to PNG and PDF. Each file carries the figure's size on paper.

use super::fonts;
use super::format::UNITS_PER_INCH;
use anyhow::{Context, Result, anyhow};
use krilla::configure::{ConfigurationBuilder, PdfVersion};
use krilla::page::PageSettings;
use krilla_svg::{SurfaceExt, SvgSettings};
use png::PixelDimensions;
use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg;

const MOST_PIXELS: f32 = 8e6;
/// usvg gives sizes in the pixels of CSS.
const CSS_PIXELS_PER_INCH: f32 = 96.0;
const POINTS_PER_INCH: f32 = 72.0;
const METRES_PER_INCH: f32 = 0.0254;

/// A figure with its text set.
pub(super) struct Typeset(usvg::Tree);

impl Typeset {
    pub(super) fn new(svg: &str) -> Result<Self> {
        let options =
            usvg::Options { fontdb: fonts::database_for(svg).into(), ..usvg::Options::default() };
        Ok(Self(usvg::Tree::from_str(svg, &options)?))
    }

    /// The characters that are drawn as empty boxes.
    pub(super) fn missing_characters(&self) -> Vec<char> {
        let (mut spans, mut groups) = (Vec::new(), vec![self.0.root()]);
        while let Some(group) = groups.pop() {
            for node in group.children() {
                match node {
                    usvg::Node::Group(inner) => groups.push(inner),
                    usvg::Node::Text(text) => spans.extend(text.layouted()),
                    _ => {}
                }
            }
        }
        let glyphs = spans.iter().flat_map(|span| &span.positioned_glyphs);
        glyphs.filter(|glyph| glyph.id.0 == 0).flat_map(|glyph| glyph.text.chars()).collect()
    }

    /// The width and the height in inches.
    pub(super) fn size(&self) -> [f32; 2] {
        [self.0.size().width(), self.0.size().height()].map(|length| length / CSS_PIXELS_PER_INCH)
    }

    /// A crowded figure gives up resolution to stay under `most_bytes`.
    pub(super) fn png(&self, most_bytes: usize) -> Result<Vec<u8>> {
        let [width, height] = self.size();
        let mut per_inch = (MOST_PIXELS / (width * height)).sqrt().min(UNITS_PER_INCH as f32);
        loop {
            let bytes = self.png_at(per_inch)?;
            if bytes.len() < most_bytes {
                return Ok(bytes);
            }
            per_inch *= 0.8;
        }
    }

    fn png_at(&self, per_inch: f32) -> Result<Vec<u8>> {
        let [across, down] = self.size().map(|inches| (inches * per_inch).round() as u32);
        let mut pixels = Pixmap::new(across, down).context("an empty figure")?;
        pixels.fill(Color::WHITE);
        let scale = per_inch / CSS_PIXELS_PER_INCH;
        resvg::render(&self.0, Transform::from_scale(scale, scale), &mut pixels.as_mut());

        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, across, down);
        let per_metre = (per_inch / METRES_PER_INCH).round() as u32;
        let unit = png::Unit::Meter;
        encoder.set_pixel_dims(Some(PixelDimensions { xppu: per_metre, yppu: per_metre, unit }));
        // Some publishers refuse a picture with transparency.
        encoder.set_color(png::ColorType::Rgb);
        // Most rows of a chart are like the one above, so the other filters are not worth trying.
        encoder.set_filter(png::Filter::Up);
        encoder.write_header()?.write_image_data(&without_alpha(pixels.data()))?;
        Ok(bytes)
    }
}

/// A figure is mostly white, so only the runs of pixels that hold some ink are copied one by one.
fn without_alpha(rgba: &[u8]) -> Vec<u8> {
    const RUN: usize = 32;
    const BLANK: &[u8] = &[u8::MAX; 4 * RUN];
    let mut rgb = vec![u8::MAX; rgba.len() / 4 * 3];
    let runs = rgba.chunks(4 * RUN).zip(rgb.chunks_mut(3 * RUN));
    for (mut from, mut to) in runs.filter(|(from, _)| *from != BLANK) {
        // Unlike an iterator, a pattern is quick even in a build that is not optimised.
        while let ([red, green, blue, _, unread @ ..], [r, g, b, unwritten @ ..]) = (from, to) {
            (*r, *g, *b, from, to) = (*red, *green, *blue, unread, unwritten);
        }
    }
    rgb
}

/// A page of vectors for each picture, with the fonts embedded.
pub(super) fn pdf<'a>(pictures: impl IntoIterator<Item = &'a Typeset>) -> Result<Vec<u8>> {
    // Version 1.5 is the newest that pdfLaTeX includes without a warning.
    let configuration = ConfigurationBuilder::new()
        .with_version(PdfVersion::Pdf15)
        .finish()
        .map_err(|error| anyhow!("cannot make a PDF: {error:?}"))?;
    let settings = krilla::SerializeSettings { configuration, ..Default::default() };
    let mut document = krilla::Document::new_with(settings);
    for picture in pictures {
        let [width, height] = picture.size().map(|inches| inches * POINTS_PER_INCH);
        let size = krilla::geom::Size::from_wh(width, height).context("an empty figure")?;
        let mut page = document.start_page_with(PageSettings::new(size));
        let mut surface = page.surface();
        surface.draw_svg(&picture.0, size, SvgSettings::default());
        surface.finish();
        page.finish();
    }
    document.finish().map_err(|error| anyhow!("cannot make a PDF: {error:?}"))
}

/// Renders an SVG picture as a PNG.
pub(crate) fn png_of(svg: &str) -> Result<Vec<u8>> {
    Typeset::new(svg)?.png(usize::MAX)
}

/// Renders some SVG pictures as the pages of a PDF.
pub(crate) fn pdf_of_pages(pages: &[String]) -> Result<Vec<u8>> {
    pdf(&pages.iter().map(|svg| Typeset::new(svg)).collect::<Result<Vec<_>>>()?)
}
