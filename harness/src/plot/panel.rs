//! A framed area with two axes, into which data is drawn.

use super::axis::Axis;
use super::canvas::{Canvas, FAINT, GREY, INK, LINE_HEIGHT, Point, Type};
use super::style::Style;
use super::thin;
use crate::analysis::Results;
use plotters::style::Color;

pub(crate) const MARGIN: i32 = 20;
/// The room that labels and a title need, left of a panel and below it.
pub(crate) const LEFT_ROOM: i32 = 180;
pub(crate) const BOTTOM_ROOM: i32 = 120;
/// The least space between two labels.
const LABEL_GAP: i32 = 24;

pub(crate) struct Panel<'a, 'svg> {
    pub(crate) canvas: &'a Canvas<'svg>,
    /// Top left and bottom right.
    pub(crate) corners: (Point, Point),
    pub(crate) x: Axis,
    pub(crate) y: Axis,
}

impl<'a, 'svg> Panel<'a, 'svg> {
    /// A panel as wide as the page allows.
    pub(crate) fn across(
        canvas: &'a Canvas<'svg>,
        top: i32,
        height: i32,
        x: Axis,
        y: Axis,
    ) -> Self {
        let corners = ((MARGIN + LEFT_ROOM, top), (canvas.width - 2 * MARGIN, top + height));
        Self { canvas, corners, x, y }
    }

    /// Draws the grid, the labels, the titles and the frame.
    pub(crate) fn draw_axes(&self, x_title: Option<&str>, y_title: &str) {
        self.draw_x_axis(x_title);
        self.draw_y_axis(Some(y_title));
        self.draw_frame();
    }

    pub(crate) fn at(&self, x: f64, y: f64) -> Point {
        let ((left, top), (right, bottom)) = self.corners;
        let along = |share: f64, length: i32| (share * f64::from(length)).round() as i32;
        (left + along(self.x.share(x), right - left), bottom - along(self.y.share(y), bottom - top))
    }

    /// Draws the grid lines and tick marks of the horizontal axis. If there is a title, it also
    /// draws the title and the labels.
    pub(crate) fn draw_x_axis(&self, title: Option<&str>) {
        self.draw_x_axis_within(title, (MARGIN / 2, self.canvas.width - MARGIN / 2));
    }

    /// Like `draw_x_axis`, but keeps all text within `bounds`, clear of the text of neighbouring
    /// panels.
    pub(crate) fn draw_x_axis_within(&self, title: Option<&str>, bounds: (i32, i32)) {
        let ((left, top), (right, bottom)) = self.corners;
        let centre = |x: i32, width: i32| x.min(bounds.1 - width / 2).max(bounds.0 + width / 2);
        let mut free_from = i32::MIN;
        for (value, label) in self.x_ticks() {
            let (x, width) = (self.at(value, 0.0).0, Type::SMALL.width(&label));
            self.canvas.line([(x, top), (x, bottom)], FAINT, 2);
            // A label may move in a little from an edge, but its mark must stay under it.
            let middle = centre(x, width);
            if title.is_some() && middle - width / 2 >= free_from && (middle - x).abs() <= width / 2
            {
                self.canvas.text(&label, (middle, bottom + 34), Type::SMALL.centred());
                free_from = middle + width / 2 + LABEL_GAP / 2;
            }
        }
        for value in self.x.minor_ticks(right - left) {
            let x = self.at(value, 0.0).0;
            self.canvas.line([(x, bottom), (x, bottom - 9)], GREY, 2);
        }
        if let Some(title) = title {
            let title = Type::BODY.fit(title, bounds.1 - bounds.0);
            let at = (
                centre((left + right) / 2, Type::BODY.width(&title)),
                bottom + 2 * LINE_HEIGHT - 8,
            );
            self.canvas.text(&title, at, Type::BODY.centred());
        }
    }

    /// The densest round values whose labels stay clear of each other, or else the sparsest.
    fn x_ticks(&self) -> Vec<(f64, String)> {
        /// Always try up to this many ticks, because asking for fewer may give none at all.
        const LEAST_TRIED: usize = 5;
        let ((left, _), (right, _)) = self.corners;
        let are_clear = |pair: &[(f64, String)]| {
            // The last label may have to move in from the edge of the page.
            let furthest = self.canvas.width - MARGIN / 2 - Type::SMALL.width(&pair[1].1) / 2;
            let apart = self.at(pair[1].0, 0.0).0.min(furthest) - self.at(pair[0].0, 0.0).0;
            apart >= (Type::SMALL.width(&pair[0].1) + Type::SMALL.width(&pair[1].1)) / 2 + LABEL_GAP
        };
        let choices: Vec<_> = (2..=labels_along(right - left).max(LEAST_TRIED))
            .rev()
            .map(|most| self.x.ticks(most))
            .filter(|ticks| !ticks.is_empty())
            .collect();
        choices
            .iter()
            .find(|ticks| ticks.windows(2).all(are_clear))
            .or(choices.last())
            .cloned()
            .unwrap_or_default()
    }

    pub(crate) fn draw_y_axis(&self, title: Option<&str>) {
        let ((left, top), (right, bottom)) = self.corners;
        // A square panel compares like with like, so its two axes get the same marks.
        let ticks = if right - left == bottom - top {
            self.x_ticks()
        } else {
            self.y.ticks(labels_along((bottom - top) * 2))
        };
        for (value, label) in ticks {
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
            self.canvas.fitted(title, bottom - top, at, Type::BODY.upright());
        }
    }

    pub(crate) fn draw_frame(&self) {
        self.canvas.rectangle(self.corners.0, self.corners.1, INK.stroke_width(2));
    }

    /// A dashed line across the panel at the cap, if the vertical axis reaches it.
    pub(crate) fn draw_cap(&self, results: &Results) {
        let cap = results.cap.cost;
        if self.y.reaches(cap) && results.shows_cap() {
            let ((left, _), (right, _)) = self.corners;
            let y = self.at(0.0, cap).1;
            self.canvas.dashed((left, y), (right, y));
            let name = results.cap_name().trim_start_matches("the ");
            let label = format!("{name}, {}", results.metric.write(cap));
            let at = (left + 24, y + 26);
            self.canvas.fitted(&label, right - left - 30, at, Type::SMALL.coloured(GREY));
        }
    }

    /// A solver's curve. Markers go on some of its points, and never between two. `place` is its
    /// index and the number of curves, which staggers the markers of different curves.
    pub(crate) fn draw_curve(
        &self,
        points: impl Iterator<Item = (f64, f64)>,
        style: Style,
        place: (usize, usize),
    ) {
        /// A curve with no more points than this has a marker on each.
        const FEW: usize = 12;
        let ((index, curves), ((left, _), (right, _))) = (place, self.corners);
        // The more curves there are, the fewer points each may have.
        let points = thin::curve(points.map(|(x, y)| self.at(x, y)), 2 + curves as i32 / 8);
        self.canvas.line(&*points, style.colour, 4);

        let gap =
            if points.len() <= FEW { 0.0 } else { (f64::from(right - left) / 7.0).max(140.0) };
        let mut to_next = gap * (index + 1) as f64 / (curves + 1) as f64;
        for (position, &point) in points.iter().enumerate() {
            let previous = points[position.saturating_sub(1)];
            to_next -= f64::from(point.0 - previous.0).hypot(f64::from(point.1 - previous.1));
            if to_next <= 0.0 || position + 1 == points.len() {
                self.canvas.marker(point, style, 11, 1.0);
                to_next = gap;
            }
        }
    }

    /// Draws a marker for each point, dropping overlapping ones until at most `most` remain.
    pub(crate) fn draw_scatter(&self, points: &[(f64, f64)], style: Style, most: usize) {
        let (radius, opacity) = if points.len() < 100 { (9, 0.8) } else { (6, 0.5) };
        for point in thin::scatter(points.iter().map(|&(x, y)| self.at(x, y)).collect(), most) {
            self.canvas.marker(point, style, radius, opacity);
        }
    }

    /// Writes, in the middle of an empty panel, the reason why it is empty.
    pub(crate) fn explain(&self, reason: &str) {
        let ((left, top), (right, bottom)) = self.corners;
        let middle = ((left + right) / 2, (top + bottom) / 2);
        self.canvas.fitted(reason, right - left, middle, Type::BODY.centred().coloured(GREY));
    }
}

/// How many labels fit side by side.
fn labels_along(length: i32) -> usize {
    (length / 150) as usize + 1
}
