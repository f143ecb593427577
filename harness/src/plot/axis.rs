//! Maps values to positions along an axis, and chooses round values to mark on it.

use crate::analysis::Results;
use crate::units;

#[derive(Clone, Copy)]
pub(crate) struct Axis {
    low: f64,
    high: f64,
    is_log: bool,
    /// For a linear axis: the power of ten of its finest marks.
    finest: i32,
    label: fn(f64) -> String,
}

impl Axis {
    /// A log axis of whole decades around the finite, positive values. There is at least one decade.
    pub(crate) fn log(values: impl IntoIterator<Item = f64>, label: fn(f64) -> String) -> Self {
        let values = values.into_iter().filter(|value| value.is_finite() && *value > 0.0);
        let extent = values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (low, high) = extent.unwrap_or((1.0, 1.0));
        let low = low.log10().floor();
        Self { low, high: high.log10().ceil().max(low + 1.0), is_log: true, finest: 0, label }
    }

    /// A log axis of costs. An unsolved instance has an infinite cost and is drawn at the cap, so
    /// if there is one, the axis extends to the cap.
    pub(crate) fn of_costs(costs: impl IntoIterator<Item = f64>, results: &Results) -> Self {
        let cap = results.cap.cost;
        if results.metric.is_time() {
            return Self::of_times(costs, cap);
        }
        let costs = costs.into_iter().map(|cost| if cost.is_finite() { cost } else { cap });
        let floor = results.cap.floor;
        let axis = if floor < 1.0 {
            Self::log(costs.map(|cost| cost.max(floor)), units::amount)
        } else {
            Self::of_counts(costs)
        };
        if results.shows_cap() { axis.with_room_beyond(cap) } else { axis }
    }

    fn of_times(times_ns: impl IntoIterator<Item = f64>, limit_ns: f64) -> Self {
        Self::log(
            times_ns.into_iter().map(|time| if time.is_finite() { time } else { limit_ns }),
            units::time,
        )
        .with_room_beyond(limit_ns)
    }

    /// If the axis reaches `value`, extends it a little further, so that a line drawn at `value`
    /// does not lie on the frame.
    fn with_room_beyond(self, value: f64) -> Self {
        let room = (0.05 * (self.high - self.low)).max(0.25);
        if self.reaches(value) {
            Self { high: self.high.max(value.log10() + room), ..self }
        } else {
            self
        }
    }

    /// A log axis of counts. Zero has no logarithm, so it is set one decade below 1.
    pub(crate) fn of_counts(counts: impl IntoIterator<Item = f64>) -> Self {
        let label = |count: f64| units::amount(if count < 1.0 { 0.0 } else { count });
        Self::log(counts.into_iter().map(|count| count.max(0.1)), label)
    }

    /// A log axis that covers 1 and all the ratios. If they lie close together, it is only as wide
    /// as they need, and is not rounded up to a power of ten.
    pub(crate) fn of_ratios(ratios: impl IntoIterator<Item = f64>) -> Self {
        // An interval from two rounds can be absurdly wide.
        let ratios = ratios.into_iter().map(|ratio| ratio.clamp(1e-3, 1e9));
        let (low, high) =
            ratios.fold((1.0_f64, 1.0_f64), |(low, high), r| (low.min(r), high.max(r)));
        let margin = ((high / low).log10() * 0.04).max(0.005);
        let end = if high / low < 8.0 { high.log10() + margin } else { high.log10().ceil() };
        Self {
            low: low.log10() - margin,
            high: end,
            is_log: true,
            finest: 0,
            label: units::multiple,
        }
    }

    /// A linear axis from 0 to `high`, marked at whole numbers.
    pub(crate) fn linear(high: f64, label: fn(f64) -> String) -> Self {
        Self { low: 0.0, high: high.max(1.0), is_log: false, finest: 0, label }
    }

    pub(crate) fn of_percentages(high: f64) -> Self {
        Self::linear(high, |percent| format!("{percent}%"))
    }

    /// A linear axis a little wider than from `low` to `high`.
    pub(crate) fn spanning(low: f64, high: f64) -> Self {
        let margin = if high > low { 0.04 * (high - low) } else { 1.0 };
        // Rounding removes floating-point error, as in 3 × 0.1 = 0.30000000000000004.
        let label = |value: f64| format!("{}", (value * 1e9).round() / 1e9 + 0.0);
        Self { low: low - margin, high: high + margin, is_log: false, finest: -9, label }
    }

    pub(crate) fn lowest(&self) -> f64 {
        if self.is_log { 10_f64.powf(self.low) } else { self.low }
    }

    pub(crate) fn highest(&self) -> f64 {
        if self.is_log { 10_f64.powf(self.high) } else { self.high }
    }

    pub(crate) fn reaches(&self, value: f64) -> bool {
        value <= self.highest() * (1.0 + 1e-9)
    }

    /// Returns how far along the axis a value lies, from 0 to 1.
    pub(crate) fn share(&self, value: f64) -> f64 {
        let place = if self.is_log { value.log10() } else { value };
        ((place - self.low) / (self.high - self.low)).clamp(0.0, 1.0)
    }

    /// At most `most` round values with their labels, and at least two if `most` allows.
    pub(crate) fn ticks(&self, most: usize) -> Vec<(f64, String)> {
        let fits = |values: &Vec<f64>| values.len() <= most.max(2);
        let every = |step: f64| {
            let steps =
                (self.lowest() / step).ceil() as i64..=(self.highest() / step).floor() as i64;
            steps.map(|count| count as f64 * step).collect()
        };
        let values = if self.is_log && self.high - self.low < 1.0 {
            [0.01, 0.02, 0.05, 0.1, 0.25, 0.5, 1.0, 2.0].into_iter().map(every).find(fits)
        } else if self.is_log {
            let dense = self.multiples(&[1.0, 2.0, 5.0], 1);
            // Steps of three decades land on whole units, such as 1 µs, 1 ms and 1 s.
            let sparse = [1, 2, 3, 6, 12].into_iter().map(|step| self.multiples(&[1.0], step));
            (dense.len() <= 7).then_some(dense).into_iter().chain(sparse).find(fits)
        } else {
            let steps_at = |power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power));
            let mut steps = (self.finest..300).flat_map(steps_at);
            steps.find(|step| (self.high - self.low) / step < most.max(2) as f64).map(every)
        };
        let mut values: Vec<f64> = values.unwrap_or_default();
        // The points at a count of 0 lie on the edge, and would be misread with no label there.
        if self.is_log
            && (self.label)(self.lowest()) == "0"
            && values.first().is_some_and(|&first| first >= 1.0)
        {
            if values.get(1) > Some(&10.0) {
                values.retain(|&value| value > 1.0);
            }
            values.insert(0, self.lowest());
        }
        values.into_iter().map(|value| (value, (self.label)(value))).collect()
    }

    /// The unlabelled marks that show an axis to be logarithmic, if there is room for them.
    pub(crate) fn minor_ticks(&self, length: i32) -> Vec<f64> {
        match f64::from(length) / (self.high - self.low) {
            _ if !self.is_log => Vec::new(),
            90.0.. => self.multiples(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0], 1),
            _ => self.multiples(&[1.0], 1),
        }
    }

    fn multiples(&self, digits: &[f64], step: i32) -> Vec<f64> {
        let powers = (self.low as i32..=self.high as i32).filter(|power| power % step == 0);
        // Nothing lies between the 0 and the 1 of an axis of counts.
        let digits = |power: i32| if power < 0 { &digits[..1] } else { digits };
        let values = powers
            .flat_map(|power| digits(power).iter().map(move |digit| digit * 10_f64.powi(power)));
        values.filter(|&value| self.reaches(value) && value.log10() > self.low - 1e-9).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(axis: Axis, most: usize) -> Vec<String> {
        axis.ticks(most).into_iter().map(|tick| tick.1).collect()
    }

    #[test]
    fn a_narrow_range_of_times_still_gets_labels() {
        assert_eq!(labels(Axis::of_times([2e3, 3e3], 1e9), 8), ["1 µs", "2 µs", "5 µs", "10 µs"]);
    }

    #[test]
    fn a_timeout_stretches_the_axis_to_the_limit() {
        assert_eq!(labels(Axis::of_times([500.0, f64::INFINITY], 1e9), 3), ["1 µs", "1 ms", "1 s"]);
    }

    #[test]
    fn no_data_gives_a_finite_axis() {
        let axis = Axis::log([0.0, f64::NAN, f64::INFINITY], units::amount);
        assert_eq!((axis.share(1.0), axis.share(10.0)), (0.0, 1.0));
    }

    #[test]
    fn counts_are_marked_at_whole_numbers() {
        assert_eq!(labels(Axis::linear(1.0, units::amount), 8), ["0", "1"]);
        assert_eq!(labels(Axis::linear(1300.0, units::amount), 4), ["0", "500", "1k"]);
    }
}
