//! A corpus that a generator makes. A list of values for one key sweeps it, with a corpus for each.

use super::Generator;
use anyhow::{Result, anyhow, bail, ensure};
use clap::Parser;
use dokubench_solvers::Layout;
use serde::{Deserialize, Serialize};

const MOST_PUZZLES: u64 = 1_000_000;
const KEYS: [&str; 11] = [
    "count",
    "seed",
    "layout",
    "side",
    "kind",
    "givens",
    "symmetry",
    "grids",
    "climb",
    "steps",
    "isomorphs",
];

/// A corpus's place in a sweep.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SweepPoint {
    /// The name that its corpora share.
    pub(crate) family: String,
    /// `givens`, in percent of the cells, or `side`.
    pub(crate) parameter: String,
    pub(crate) value: f64,
}

/// Each corpus's name, generator, and place in any sweep.
pub(super) fn expand(
    table: &toml::Table,
    name: &str,
) -> Result<Vec<(String, Generator, Option<SweepPoint>)>> {
    if let Some(key) = table.keys().find(|key| !KEYS.contains(&key.as_str())) {
        bail!("unknown key `{key}`; {}", crate::text::suggest(key, KEYS));
    }
    let mut lists = table.iter().filter_map(|(key, value)| Some((key.as_str(), value.as_array()?)));
    let (key, values) = match (lists.next(), lists.next()) {
        (None, _) => return Ok(vec![(name.into(), generator(table)?, None)]),
        (Some(list @ ("givens" | "side" | "layout", _)), None) if !list.1.is_empty() => list,
        _ => bail!("just one of `givens`, `side` and `layout` may be a list, and not an empty one"),
    };
    let member = |value: &toml::Value| {
        let mut table = table.clone();
        table.insert(key.into(), value.clone());
        let generator = generator(&table)?;
        let (parameter, place) = match generator.percent_given() {
            Some(percent) if key == "givens" => ("givens", percent),
            _ => ("side", generator.layout.side() as f64),
        };
        let point = SweepPoint { family: name.into(), parameter: parameter.into(), value: place };
        Ok((format!("{name}, {key} {}", super::word(value)), generator, Some(point)))
    };
    values.iter().map(member).collect()
}

fn generator(table: &toml::Table) -> Result<Generator> {
    let flag = |(key, value): (&String, &toml::Value)| match (key.as_str(), value.as_integer()) {
        ("side", Some(side)) => Ok(format!("--layout={}", Layout::for_side(side.try_into()?)?)),
        ("side", None) => bail!("`side` must be a number"),
        _ => Ok(format!("--{key}={}", super::word(value))),
    };
    let flags: Vec<String> = table.iter().map(flag).collect::<Result<_>>()?;
    let generator = Generator::try_parse_from(["generate".to_owned()].into_iter().chain(flags))
        .map_err(|error| {
            anyhow!(
                crate::text::one_line(error.to_string().split("\n\n").next().unwrap_or_default())
                    .replace("error: ", "")
            )
        })?;
    ensure!((1..=MOST_PUZZLES).contains(&generator.count), "`count` must be 1 to {MOST_PUZZLES}");
    Ok(generator)
}
