//! The drawing primitives that every figure is made of: text, lines, shapes and markers.

use super::format::UNITS_PER_INCH;
use super::style::{Marker, Style};
use crate::text;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

pub(crate) const LINE_HEIGHT: i32 = 46;
pub(crate) const INK: RGBColor = RGBColor(34, 34, 34);
pub(crate) const GREY: RGBColor = RGBColor(102, 102, 102);
pub(crate) const FAINT: RGBColor = RGBColor(228, 228, 228);

const FONT: &str = "DejaVu Sans, Verdana, sans-serif";
/// plotters measures a font by a height of this many ems, so a size in ems is multiplied by it.
const PLOTTERS_EMS: f64 = 1.24;

pub(crate) type Point = (i32, i32);

/// The size, colour, alignment and direction of a piece of text.
#[derive(Clone, Copy)]
pub(crate) struct Type {
    points: f64,
    colour: RGBColor,
    align: HPos,
    is_upright: bool,
}

impl Type {
    pub(crate) const BODY: Self =
        Self { points: 8.0, colour: INK, align: HPos::Left, is_upright: false };
    pub(crate) const TITLE: Self = Self { points: 10.0, ..Self::BODY };
    /// Many journals allow no less than 7 points.
    pub(crate) const SMALL: Self = Self { points: 7.1, ..Self::BODY };

    pub(crate) fn coloured(self, colour: RGBColor) -> Self {
        Self { colour, ..self }
    }

    pub(crate) fn centred(self) -> Self {
        Self { align: HPos::Center, ..self }
    }

    pub(crate) fn flush_right(self) -> Self {
        Self { align: HPos::Right, ..self }
    }

    /// Turns the text to read upward, as the title of a vertical axis does.
    pub(crate) fn upright(self) -> Self {
        Self { is_upright: true, ..self.centred() }
    }

    pub(crate) fn width(self, text: &str) -> i32 {
        (dokubench_replay::draw::font::width_in_ems(text) * self.em()).ceil() as i32
    }

    /// Returns the font size in drawing units (see `UNITS_PER_INCH`).
    fn em(self) -> f64 {
        self.points / 72.0 * UNITS_PER_INCH
    }

    /// `text` in lines that fit `width`. A word that is too long for a line of its own is cut short.
    pub(crate) fn wrap(self, text: &str, width: i32) -> Vec<String> {
        text::break_lines(text, |line| self.width(line) <= width, |word| self.fit(word, width))
    }

    /// As much of `text` as fits `width`.
    pub(crate) fn fit(self, text: &str, width: i32) -> String {
        let lengths = (2..=text.chars().count().clamp(2, 200)).rev();
        lengths
            .map(|most| text::shorten(text, most))
            .find(|short| self.width(short) <= width)
            .unwrap_or_default()
    }
}

pub(crate) struct Canvas<'a> {
    area: DrawingArea<SVGBackend<'a>, Shift>,
    pub(crate) width: i32,
}

/// The SVG of whatever `draw` puts on a white page.
pub(crate) fn svg(width: i32, height: i32, draw: impl FnOnce(&Canvas<'_>)) -> String {
    let mut svg = String::new();
    let size = (width.cast_unsigned(), height.cast_unsigned());
    let canvas =
        Canvas { area: SVGBackend::with_string(&mut svg, size).into_drawing_area(), width };
    canvas.rectangle((0, 0), (width, height), WHITE.filled());
    draw(&canvas);
    canvas.area.present().expect(INFALLIBLE);
    drop(canvas);
    // Only fills are translucent here, so `fill-opacity` can replace `opacity`. With `opacity`,
    // each shape would become a group of its own in the PDF, making it five times as large.
    let svg = svg.replace(r#" opacity=""#, r#" fill-opacity=""#);
    // plotters writes the size in pixels, which other programs take for a 96th of an inch.
    let [across, down] = [width, height].map(|units| f64::from(units) / UNITS_PER_INCH);
    svg.replacen(
        &format!(r#"width="{width}" height="{height}""#),
        &format!(r#"width="{across:.4}in" height="{down:.4}in""#),
        1,
    )
}

const INFALLIBLE: &str = "drawing into a string cannot fail";

impl Canvas<'_> {
    /// Draws one line of text, centred vertically on `at`.
    pub(crate) fn text(&self, text: &str, at: Point, setting: Type) {
        let turn = if setting.is_upright { FontTransform::Rotate270 } else { FontTransform::None };
        let mut text = text::one_line(text);
        // usvg cannot mix fonts in a text if one of them joins `f` to the next letter (a ligature),
        // so a zero-width non-joiner follows each `f`.
        if !text.chars().all(dokubench_replay::draw::font::is_built_in) {
            text = text.replace('f', "f\u{200c}");
        }
        let style = (FONT, setting.em() * PLOTTERS_EMS)
            .into_font()
            .transform(turn)
            .color(&setting.colour)
            .pos(Pos::new(setting.align, VPos::Center));
        self.area.draw(&Text::new(text, at, style)).expect(INFALLIBLE);
    }

    /// The same for as much of the text as fits `width`.
    pub(crate) fn fitted(&self, text: &str, width: i32, at: Point, setting: Type) {
        self.text(&setting.fit(text, width), at, setting);
    }

    pub(crate) fn line(&self, points: impl Into<Vec<Point>>, colour: RGBColor, width: u32) {
        self.area.draw(&PathElement::new(points, colour.stroke_width(width))).expect(INFALLIBLE);
    }

    pub(crate) fn dashed(&self, from: Point, to: Point) {
        const DASH: f64 = 14.0;
        let (across, down) = (f64::from(to.0 - from.0), f64::from(to.1 - from.1));
        let steps = (across.hypot(down) / DASH).max(1.0) as i32 | 1;
        let at = |step: i32| {
            let share = f64::from(step) / f64::from(steps);
            (from.0 + (across * share).round() as i32, from.1 + (down * share).round() as i32)
        };
        (0..steps).step_by(2).for_each(|step| self.line([at(step), at(step + 1)], GREY, 3));
    }

    pub(crate) fn rectangle(&self, corner: Point, opposite: Point, style: ShapeStyle) {
        self.area.draw(&Rectangle::new([corner, opposite], style)).expect(INFALLIBLE);
    }

    /// A pale polygon, through which others show.
    pub(crate) fn area(&self, outline: Vec<Point>, colour: RGBColor) {
        self.area.draw(&Polygon::new(outline, colour.mix(0.13).filled())).expect(INFALLIBLE);
    }

    /// An arrowhead with its tip at `tip`, pointing one step `across` and `down`. It marks an open end.
    pub(crate) fn arrowhead(&self, tip: Point, (across, down): Point, colour: RGBColor) {
        const LENGTH: i32 = 20;
        const HALF_WIDTH: i32 = 11;
        let base = (tip.0 - LENGTH * across, tip.1 - LENGTH * down);
        let barb =
            |side: i32| (base.0 + side * HALF_WIDTH * down, base.1 + side * HALF_WIDTH * across);
        self.line([barb(1), tip, barb(-1)], colour, 4);
    }

    pub(crate) fn ring(&self, at: Point, colour: RGBColor) {
        self.area.draw(&Circle::new(at, 28, colour.stroke_width(4))).expect(INFALLIBLE);
    }

    pub(crate) fn marker(&self, at: Point, style: Style, radius: i32, opacity: f64) {
        let fill = style.colour.mix(opacity).filled();
        if style.marker == Marker::Circle {
            return self.area.draw(&Circle::new(at, radius, fill)).expect(INFALLIBLE);
        }
        let scale = |length: f64| (length * f64::from(radius)).round() as i32;
        let corners =
            style.marker.corners().into_iter().map(|(x, y)| (at.0 + scale(x), at.1 + scale(y)));
        self.area.draw(&Polygon::new(corners.collect::<Vec<_>>(), fill)).expect(INFALLIBLE);
    }
}
