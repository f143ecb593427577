//! The last run of a history, for services that keep a history of their own.
//!
//! Those services have no way to show a fault or a time limit. So a solver with a fault is left
//! out, and so is any total that an unsolved instance would make look smaller.

use super::series::History;
use crate::ordering::map_of;
use serde_json::{Map, Value, json};

/// Returns the measures of each series in the last run. They are named by their identifiers (slugs)
/// at Bencher, where `latency` is a built-in measure in nanoseconds.
fn measures(history: &History) -> impl Iterator<Item = (String, Vec<(&'static str, f64)>)> {
    history.series.iter().filter_map(|series| {
        let last = series
            .points
            .last()
            .filter(|last| last.run + 1 == history.runs.len() && !last.is_faulty())?;
        let whole = |total: Option<f64>| total.filter(|_| last.unsolved == 0);
        let measures = [
            ("latency", last.mean_ns),
            ("trials", whole(last.trials.map(|trials| trials as f64))),
            ("instructions", whole(last.instructions)),
        ];
        let measures: Vec<_> =
            measures.into_iter().filter_map(|(name, value)| Some((name, value?))).collect();
        (!measures.is_empty()).then(|| (series.name(), measures))
    })
}

/// Returns the JSON that github-action-benchmark reads with `tool: customSmallerIsBetter`.
pub(crate) fn github_action_benchmark(history: &History) -> String {
    let entries = measures(history).flat_map(|(series, measures)| {
        measures.into_iter().map(move |(measure, value)| {
            let (name, unit) =
                if measure == "latency" { ("time", "ns") } else { (measure, measure) };
            json!({ "name": format!("{series}: {name}"), "unit": unit, "value": value })
        })
    });
    format!("{:#}\n", entries.collect::<Value>())
}

/// Returns JSON in version 1 of the Bencher Metric Format.
pub(crate) fn bencher(history: &History) -> String {
    metric_format(history, |measures| json!([{ "measures": measures }]))
}

/// Returns JSON in version 0 of the Bencher Metric Format, which older projects use.
pub(crate) fn bencher_v0(history: &History) -> String {
    metric_format(history, Value::Object)
}

fn metric_format(history: &History, benchmark: fn(Map<String, Value>) -> Value) -> String {
    let benchmarks = measures(history).map(|(series, measures)| {
        let measures =
            measures.into_iter().map(|(name, value)| (name.into(), json!({ "value": value })));
        (series, benchmark(map_of(measures)))
    });
    format!("{:#}\n", Value::Object(map_of(benchmarks)))
}
