//! Keeps a figure small whatever the size of the corpus, by dropping points that lie on others.

use super::canvas::Point;
use std::collections::HashSet;

/// The most markers in one figure. Each takes up to 150 bytes of SVG.
pub(super) const MOST_MARKERS: usize = 4500;

/// Keeps at most `most` of the points. It lays a grid over them and keeps one point in each square,
/// and makes the squares larger until few enough remain. Unlike a random sample, this keeps the
/// outliers.
pub(super) fn scatter(mut points: Vec<Point>, most: usize) -> Vec<Point> {
    let mut square = 2;
    while points.len() > most.max(1) {
        let mut taken = HashSet::new();
        points.retain(|(x, y)| taken.insert((x / square, y / square)));
        square += square / 4 + 1;
    }
    points
}

/// A curve without the points that are within `step` of the last one kept. Both ends stay.
pub(super) fn curve(points: impl IntoIterator<Item = Point>, step: i32) -> Vec<Point> {
    let (mut kept, mut last): (Vec<Point>, _) = (Vec::new(), None);
    for point in points {
        let is_far = |from: &Point| (from.0 - point.0).abs().max((from.1 - point.1).abs()) >= step;
        if kept.last().is_none_or(is_far) {
            // The point before a jump is a corner of the curve, so it is kept too.
            kept.extend(last.filter(is_far));
            kept.push(point);
        }
        last = Some(point);
    }
    kept.extend(last);
    kept.dedup();
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crowd_is_thinned_and_its_outlier_stays() {
        let crowd = (0..90_000).map(|index| (index % 300, index / 300));
        let kept = scatter(crowd.chain([(1000, 1000)]).collect(), 500);
        assert!((200..=500).contains(&kept.len()) && kept.contains(&(1000, 1000)));
    }

    #[test]
    fn a_curve_keeps_its_ends_and_corners() {
        assert_eq!(
            curve([(0, 0), (1, 0), (2, 0), (2, 50), (3, 50)], 4),
            [(0, 0), (2, 0), (2, 50), (3, 50)]
        );
    }
}
