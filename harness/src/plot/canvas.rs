//! The few strokes that every figure is made of.
//!
//! A figure is 2,100 units wide: 300 to the inch across a page, where its text is 8 points.

use super::style::{Marker, Style};
use crate::text;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use std::sync::Once;

pub(super) const WIDTH: i32 = 2100;
pub(super) const LINE_HEIGHT: i32 = 46;
pub(super) const INK: RGBColor = RGBColor(34, 34, 34);
pub(super) const GREY: RGBColor = RGBColor(102, 102, 102);
pub(super) const FAINT: RGBColor = RGBColor(228, 228, 228);

const FONT: &str = "DejaVu Sans, Verdana, sans-serif";

pub(super) type Point = (i32, i32);

/// How a piece of text is set.
#[derive(Clone, Copy)]
pub(super) struct Type {
    size: i32,
    colour: RGBColor,
    align: HPos,
    is_upright: bool,
}

impl Type {
    pub(super) const BODY: Self =
        Self { size: 41, colour: INK, align: HPos::Left, is_upright: false };
    pub(super) const TITLE: Self = Self { size: 52, ..Self::BODY };
    pub(super) const SMALL: Self = Self { size: 35, ..Self::BODY };

    pub(super) fn coloured(self, colour: RGBColor) -> Self {
        Self { colour, ..self }
    }

    pub(super) fn centred(self) -> Self {
        Self { align: HPos::Center, ..self }
    }

    pub(super) fn flush_right(self) -> Self {
        Self { align: HPos::Right, ..self }
    }

    /// Reading upward, as the title of a vertical axis does.
    pub(super) fn upright(self) -> Self {
        Self { is_upright: true, ..self.centred() }
    }

    pub(super) fn width(self, text: &str) -> i32 {
        let size = self.font().box_size(text).expect("the font is registered");
        size.0.cast_signed()
    }

    /// As much of `text` as fits `width`.
    pub(super) fn fit(self, text: &str, width: i32) -> String {
        let lengths = (2..=text.chars().count().clamp(2, 200)).rev();
        lengths
            .map(|most| text::shorten(text, most))
            .find(|short| self.width(short) <= width)
            .unwrap_or_default()
    }

    fn font(self) -> FontDesc<'static> {
        static REGISTER: Once = Once::new();
        REGISTER.call_once(|| {
            let registered =
                plotters::style::register_font(FONT, FontStyle::Normal, dejavu::sans::regular());
            assert!(registered.is_ok(), "the built-in font is valid");
        });
        (FONT, self.size).into_font()
    }
}

pub(super) struct Canvas<'a>(DrawingArea<SVGBackend<'a>, Shift>);

/// The SVG of whatever `draw` puts on a white page.
pub(super) fn svg(height: i32, draw: impl FnOnce(&Canvas<'_>)) -> String {
    let mut svg = String::new();
    let size = (WIDTH.cast_unsigned(), height.cast_unsigned());
    let canvas = Canvas(SVGBackend::with_string(&mut svg, size).into_drawing_area());
    canvas.rectangle((0, 0), (WIDTH, height), WHITE.filled());
    draw(&canvas);
    canvas.0.present().expect(INFALLIBLE);
    drop(canvas);
    svg
}

const INFALLIBLE: &str = "drawing into a string cannot fail";

impl Canvas<'_> {
    /// `at` is level with the middle of the text.
    pub(super) fn text(&self, text: &str, at: Point, setting: Type) {
        let turn = if setting.is_upright { FontTransform::Rotate270 } else { FontTransform::None };
        let style = setting
            .font()
            .transform(turn)
            .color(&setting.colour)
            .pos(Pos::new(setting.align, VPos::Center));
        self.0.draw(&Text::new(text::one_line(text), at, style)).expect(INFALLIBLE);
    }

    pub(super) fn line(&self, points: impl Into<Vec<Point>>, colour: RGBColor, width: u32) {
        self.0.draw(&PathElement::new(points, colour.stroke_width(width))).expect(INFALLIBLE);
    }

    pub(super) fn dashed(&self, from: Point, to: Point) {
        const DASH: f64 = 14.0;
        let (across, down) = (f64::from(to.0 - from.0), f64::from(to.1 - from.1));
        let steps = (across.hypot(down) / DASH).max(1.0) as i32 | 1;
        let at = |step: i32| {
            let share = f64::from(step) / f64::from(steps);
            (from.0 + (across * share).round() as i32, from.1 + (down * share).round() as i32)
        };
        (0..steps).step_by(2).for_each(|step| self.line([at(step), at(step + 1)], GREY, 3));
    }

    pub(super) fn rectangle(&self, corner: Point, opposite: Point, style: ShapeStyle) {
        self.0.draw(&Rectangle::new([corner, opposite], style)).expect(INFALLIBLE);
    }

    /// A pale polygon, through which others show.
    pub(super) fn area(&self, outline: Vec<Point>, colour: RGBColor) {
        self.0.draw(&Polygon::new(outline, colour.mix(0.13).filled())).expect(INFALLIBLE);
    }

    pub(super) fn ring(&self, at: Point, colour: RGBColor) {
        self.0.draw(&Circle::new(at, 28, colour.stroke_width(4))).expect(INFALLIBLE);
    }

    pub(super) fn marker(&self, at: Point, style: Style, radius: i32, opacity: f64) {
        let fill = style.colour.mix(opacity).filled();
        if style.marker == Marker::Circle {
            return self.0.draw(&Circle::new(at, radius, fill)).expect(INFALLIBLE);
        }
        let scale = |length: f64| (length * f64::from(radius)).round() as i32;
        let corners =
            style.marker.corners().into_iter().map(|(x, y)| (at.0 + scale(x), at.1 + scale(y)));
        self.0.draw(&Polygon::new(corners.collect::<Vec<_>>(), fill)).expect(INFALLIBLE);
    }
}
