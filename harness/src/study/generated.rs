//! A corpus that a generator makes. A list of values for one key sweeps it, with a corpus for each.

use super::corpus::{CorpusSource, Origin, SweepPoint};
use super::keys::word;
use crate::ordering::map_of;
use crate::puzzles::generator::Generator;
use anyhow::{Result, bail, ensure};

const MOST_PUZZLES: u64 = 1_000_000;

/// The corpus that a `generate` table asks for, or one for each point of its sweep.
pub(super) fn expand(table: &toml::Table, name: &str) -> Result<Vec<CorpusSource>> {
    let source = |name, generator, point| {
        CorpusSource::new(Origin::Generated(Box::new(generator), point), Some(name))
    };
    let mut lists = table.iter().filter_map(|(key, value)| Some((key.as_str(), value.as_array()?)));
    let (key, values) = match (lists.next(), lists.next()) {
        (None, _) => return Ok(vec![source(name.into(), generator(table)?, None)]),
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
        Ok(source(format!("{name}, {key} {}", word(value)), generator, Some(point)))
    };
    values.iter().map(member).collect()
}

fn generator(table: &toml::Table) -> Result<Generator> {
    let settings = map_of(table.iter().map(|(key, value)| (key.clone(), word(value))));
    let generator = Generator::from_settings(&settings)?;
    ensure!((1..=MOST_PUZZLES).contains(&generator.count), "`count` must be 1 to {MOST_PUZZLES}");
    Ok(generator)
}
