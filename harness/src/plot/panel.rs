//! A framed area with two axes, into which data is drawn.

use super::axis::Axis;
use super::canvas::{Canvas, FAINT, GREY, INK, LINE_HEIGHT, Point, Type, WIDTH};
use super::page::MARGIN;
use super::style::Style;
use super::thin;
use crate::units;
use plotters::style::Color;

/// The height of a figure's body when it is one panel.
pub(super) const FULL_HEIGHT: i32 = 1100;
/// The room that labels and a title need, left of a panel and below it.
pub(super) const LEFT_ROOM: i32 = 210;
pub(super) const BOTTOM_ROOM: i32 = 130;

pub(super) struct Panel<'a, 'svg> {
    pub(super) canvas: &'a Canvas<'svg>,
    /// Top left and bottom right.
    pub(super) corners: (Point, Point),
    pub(super) x: Axis,
    pub(super) y: Axis,
}

impl<'a, 'svg> Panel<'a, 'svg> {
    /// The only panel of a page, with its grid, labels and titles drawn.
    pub(super) fn full(
        canvas: &'a Canvas<'svg>,
        top: i32,
        x: (Axis, &str),
        y: (Axis, &str),
    ) -> Self {
        let corners =
            ((MARGIN + LEFT_ROOM, top), (WIDTH - 2 * MARGIN, top + FULL_HEIGHT - BOTTOM_ROOM));
        let panel = Self { canvas, corners, x: x.0, y: y.0 };
        panel.draw_x_axis(Some(x.1));
        panel.draw_y_axis(Some(y.1));
        panel.draw_frame();
        panel
    }

    pub(super) fn at(&self, x: f64, y: f64) -> Point {
        let ((left, top), (right, bottom)) = self.corners;
        let along = |share: f64, length: i32| (share * f64::from(length)).round() as i32;
        (left + along(self.x.share(x), right - left), bottom - along(self.y.share(y), bottom - top))
    }

    /// Grid lines and marks; and with a title, that and the labels too.
    pub(super) fn draw_x_axis(&self, title: Option<&str>) {
        let ((left, top), (right, bottom)) = self.corners;
        for (value, label) in self.x.ticks(labels_along(right - left)) {
            let x = self.at(value, 0.0).0;
            self.canvas.line([(x, top), (x, bottom)], FAINT, 2);
            if title.is_some() {
                self.canvas.text(&label, (x, bottom + 34), Type::SMALL.centred());
            }
        }
        for value in self.x.minor_ticks(right - left) {
            let x = self.at(value, 0.0).0;
            self.canvas.line([(x, bottom), (x, bottom - 9)], GREY, 2);
        }
        if let Some(title) = title {
            let title = Type::BODY.fit(title, right - left);
            self.canvas.text(
                &title,
                ((left + right) / 2, bottom + 2 * LINE_HEIGHT),
                Type::BODY.centred(),
            );
        }
    }

    pub(super) fn draw_y_axis(&self, title: Option<&str>) {
        let ((left, top), (right, bottom)) = self.corners;
        // A square panel compares like with like, so its two axes get the same marks.
        let is_square = right - left == bottom - top;
        for (value, label) in
            self.y.ticks(labels_along((bottom - top) * if is_square { 1 } else { 2 }))
        {
            let y = self.at(0.0, value).1;
            self.canvas.line([(left, y), (right, y)], FAINT, 2);
            if title.is_some() {
                self.canvas.text(&label, (left - 14, y), Type::SMALL.flush_right());
            }
        }
        for value in self.y.minor_ticks(bottom - top) {
            let y = self.at(0.0, value).1;
            self.canvas.line([(left, y), (left + 9, y)], GREY, 2);
        }
        if let Some(title) = title {
            let at = (left - LEFT_ROOM + LINE_HEIGHT / 2, (top + bottom) / 2);
            self.canvas.text(&Type::BODY.fit(title, bottom - top), at, Type::BODY.upright());
        }
    }

    pub(super) fn draw_frame(&self) {
        self.canvas.rectangle(self.corners.0, self.corners.1, INK.stroke_width(2));
    }

    /// A dashed line across the panel at the time limit, if the vertical axis reaches it.
    pub(super) fn draw_time_limit(&self, timeout_ns: f64) {
        if self.y.reaches(timeout_ns) {
            let ((left, _), (right, _)) = self.corners;
            let y = self.at(0.0, timeout_ns).1;
            self.canvas.dashed((left, y), (right, y));
            let label = format!("time limit, {}", units::time(timeout_ns));
            self.canvas.text(&label, (left + 24, y + 30), Type::SMALL.coloured(GREY));
        }
    }

    /// A solver's curve, with markers along it and at its end. `place` staggers those of different curves.
    pub(super) fn draw_curve(
        &self,
        points: impl Iterator<Item = (f64, f64)>,
        style: Style,
        place: (usize, usize),
    ) {
        const MARKER_GAP: f64 = 260.0;
        let (index, curves) = place;
        // The more curves there are, the fewer points each may have.
        let points = thin::curve(points.map(|(x, y)| self.at(x, y)), 2 + curves as i32 / 8);
        self.canvas.line(&*points, style.colour, 5);

        let mut to_next = MARKER_GAP * (index + 1) as f64 / (curves + 1) as f64;
        for pair in points.windows(2) {
            let (across, down) =
                (f64::from(pair[1].0 - pair[0].0), f64::from(pair[1].1 - pair[0].1));
            let length = across.hypot(down);
            while to_next < length {
                let part = |distance: f64| (distance * to_next / length) as i32;
                self.canvas.marker(
                    (pair[0].0 + part(across), pair[0].1 + part(down)),
                    style,
                    12,
                    1.0,
                );
                to_next += MARKER_GAP;
            }
            to_next -= length;
        }
        points.last().into_iter().for_each(|&end| self.canvas.marker(end, style, 12, 1.0));
    }

    /// At most `most` markers for the points.
    pub(super) fn draw_scatter(&self, points: &[(f64, f64)], style: Style, most: usize) {
        let (radius, opacity) = if points.len() < 100 { (9, 0.8) } else { (6, 0.5) };
        for point in thin::scatter(points.iter().map(|&(x, y)| self.at(x, y)).collect(), most) {
            self.canvas.marker(point, style, radius, opacity);
        }
    }

    /// Says why the panel is empty.
    pub(super) fn explain(&self, reason: &str) {
        let ((left, top), (right, bottom)) = self.corners;
        self.canvas.text(
            reason,
            ((left + right) / 2, (top + bottom) / 2),
            Type::BODY.centred().coloured(GREY),
        );
    }
}

/// How many labels fit side by side.
fn labels_along(length: i32) -> usize {
    (length / 150) as usize + 1
}
