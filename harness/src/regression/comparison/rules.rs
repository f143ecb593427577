//! What a comparison judges, and how strictly.

use crate::study::Gauge;

#[derive(Clone, Copy)]
pub(crate) struct Rules {
    pub(crate) gauge: Gauge,
    /// The change in that gauge that does not count, as a share.
    pub(crate) threshold: f64,
    /// Whether times and new timeouts can fail the gate.
    pub(crate) gates_time: bool,
    /// Whether a solver or corpus may vanish.
    pub(crate) allows_missing: bool,
    /// Whether an inconclusive verdict fails too.
    pub(crate) is_strict: bool,
}

impl Rules {
    /// The rules for two sides that take turns in one run.
    pub(crate) fn for_race(gauge: Gauge, threshold: Option<f64>, is_strict: bool) -> Self {
        let threshold = threshold.unwrap_or(gauge.usual_threshold());
        Self {
            gauge,
            threshold,
            gates_time: gauge == Gauge::Time,
            allows_missing: false,
            is_strict,
        }
    }

    /// Time that is only shown beside instructions keeps its usual threshold.
    pub(crate) fn time_threshold(&self) -> f64 {
        if self.gauge == Gauge::Time { self.threshold } else { Gauge::Time.usual_threshold() }
    }
}
