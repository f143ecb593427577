//! Every measurement that a view shows, joined with its instance, for other tools.

use crate::analysis::{Results, counter};
use crate::ordering::Sort;
use crate::store::{InstanceRecord, Layouts, Measurement, SolverRecord};
use crate::text;
use anyhow::Result;
use serde::{Serialize, Serializer};
use std::borrow::Cow;
use std::collections::BTreeSet;
use std::io::Write;

/// Other programs rely on the order of these columns, so a new column goes at the end.
const COLUMNS: [&str; 23] = [
    "solver",
    "corpus",
    "instance",
    "puzzle",
    "isomorph",
    "round",
    "status",
    "time_ns",
    "count",
    "trials",
    "guesses",
    "complete",
    "setup_ns",
    "counters",
    "detail",
    "layout",
    "cells",
    "timing",
    "cpu_ns",
    "seed",
    "givens",
    "incident",
    "extension",
];

/// A measurement, under the names that the view gives.
pub(crate) struct Row<'a> {
    pub(crate) solver: &'a str,
    /// Its corpus, or its group if the view has groups.
    pub(crate) group: &'a str,
    pub(crate) record: &'a SolverRecord,
    pub(crate) instance: &'a InstanceRecord,
    pub(crate) measurement: &'a Measurement<'a>,
    pub(crate) seed: Option<u64>,
    /// The places of its solver and its group in the view.
    order: (usize, usize),
}

#[derive(Serialize)]
#[serde(untagged)]
enum Cell<'a> {
    Number(Option<u64>),
    Counter(Option<serde_json::Number>),
    Flag(bool),
    Incident(Option<crate::measure::Incident>),
    /// Text that the harness wrote, which a spreadsheet will never take for a formula.
    Own(Option<&'a str>),
    Users(Option<Cow<'a, str>>),
}

/// Calls `take` on each measurement in the view, in the order in which they are stored. The
/// measurements of a solver that was timed again for an extension are included unless the
/// view selects particular solvers.
pub(crate) fn for_each_row(
    results: &Results,
    instances: &[InstanceRecord],
    mut take: impl FnMut(Row<'_>) -> Result<()>,
) -> Result<()> {
    let (study, places, mut taken) = (results.study(), results.places(), Ok(()));
    results.run.read_measurements(&mut |index, measurement| {
        let record = &study.solvers[index];
        let shown = results.everyone().enumerate().find(|(_, solver)| solver.index == index);
        let solver = match shown {
            Some((_, shown)) => &shown.label,
            None if record.link_to.is_some() && results.view.solvers.is_empty() => &record.label,
            None => return,
        };
        let Some(place) = places[measurement.instance - 1].filter(|_| taken.is_ok()) else {
            return;
        };
        let group = results.corpora.partition_point(|(_, range)| range.end <= place as usize);
        taken = take(Row {
            solver,
            group: &results.corpora[group].0,
            record,
            instance: &instances[measurement.instance - 1],
            measurement,
            seed: study.seed_of(record, measurement.round),
            order: (
                shown.filter(|_| !results.view.solvers.is_empty()).map_or(0, |(place, _)| place),
                if results.view.corpora.is_empty() { 0 } else { group },
            ),
        });
    })?;
    taken
}

/// The columns that depend on the run: its group, its metadata keys and its solvers' own counters.
struct Sheet<'a> {
    results: &'a Results,
    instances: Vec<InstanceRecord>,
    givens: Vec<u64>,
    keys: BTreeSet<String>,
    counters: BTreeSet<String>,
    header: Vec<String>,
}

impl<'a> Sheet<'a> {
    fn of(results: &'a Results) -> Result<Self> {
        let instances = results.run.instance_records()?;
        let mut layouts = Layouts::default();
        let givens = instances
            .iter()
            .map(|instance| Ok(instance.givens(&mut layouts)? as u64))
            .collect::<Result<_>>()?;
        let shown = results.members.iter().map(|&member| &instances[member as usize]);
        let keys: BTreeSet<String> = shown.flat_map(|it| it.metadata.keys().cloned()).collect();
        let mut counters = BTreeSet::new();
        for_each_row(results, &instances, |row| {
            for (name, _) in row.measurement.all_counters() {
                if !matches!(name, "trials" | "guesses") && !counters.contains(name) {
                    counters.insert(name.to_owned());
                }
            }
            Ok(())
        })?;

        let mut header: Vec<String> = COLUMNS.map(Into::into).into();
        if results.view.group_by.is_some() {
            header.push("group".into());
        }
        for (prefix, names) in [("metadata_", &keys), ("counter_", &counters)] {
            for mut name in names.iter().cloned() {
                while header.contains(&name) {
                    name.insert_str(0, prefix);
                }
                header.push(name);
            }
        }
        Ok(Self { results, instances, givens, keys, counters, header })
    }

    fn cells<'r>(&self, row: &Row<'r>, escape: fn(&str) -> Cow<'_, str>) -> Vec<Cell<'r>> {
        let Row { instance, measurement, .. } = *row;
        let number = |number: usize| Cell::Number(Some(number as u64));
        let users = |text: &'r str| Cell::Users(Some(escape(text)));
        let is_grouped = self.results.view.group_by.is_some();
        // The count is not complete if it stopped at the limit on solutions, or if there is none.
        let is_complete =
            measurement.count.is_some() && measurement.count != self.results.study().limit;
        let mut cells = vec![
            users(row.solver),
            users(if is_grouped { &instance.corpus } else { row.group }),
            number(instance.instance),
            number(instance.puzzle),
            number(instance.isomorph as usize),
            number(measurement.round as usize),
            Cell::Own(Some(measurement.status.name())),
            Cell::Number(measurement.time_ns),
            Cell::Number(measurement.count),
            Cell::Number(measurement.trials),
            Cell::Number(measurement.guesses),
            Cell::Flag(is_complete),
            Cell::Number(measurement.setup_ns),
            Cell::Own(Some(measurement.counters)),
            Cell::Own(Some(&measurement.detail)),
            Cell::Own(Some(&instance.layout)),
            Cell::Own(Some(&instance.cells)),
            Cell::Own(Some(row.record.timing())),
            Cell::Number(measurement.cpu_ns),
            Cell::Number(row.seed),
            Cell::Number(Some(self.givens[instance.instance - 1])),
            Cell::Incident(measurement.incident),
            Cell::Number(row.record.extension.map(|number| number as u64)),
        ];
        if is_grouped {
            cells.push(users(row.group));
        }
        // A spreadsheet reads a negative rating as a number and not as a formula, so numbers are
        // not escaped.
        let metadata = |text: &'r String| {
            if text.parse::<f64>().is_ok_and(f64::is_finite) { text.into() } else { escape(text) }
        };
        let values = self.keys.iter().map(|key| instance.metadata.get(key).map(metadata));
        cells.extend(values.map(Cell::Users));
        cells.extend(self.counters.iter().map(|name| Cell::Counter(counter(measurement, name))));
        cells
    }

    /// Calls `set` to turn each row into a line, and passes the lines to `write` in the order that
    /// the view asks for.
    fn write_lines(
        &self,
        mut set: impl FnMut(&Row<'_>, &mut Vec<u8>) -> Result<()>,
        mut write: impl FnMut(&[u8]) -> std::io::Result<()>,
    ) -> Result<()> {
        let (mut waiting, mut line) = (Vec::new(), Vec::new());
        for_each_row(self.results, &self.instances, |row| {
            line.clear();
            set(&row, &mut line)?;
            // Rows of the first solver and group can be written at once, and the others are held
            // back for sorting. If the view chooses no order, none is held back.
            match row.order {
                (0, 0) => write(&line)?,
                order => waiting.push((order, line.clone())),
            }
            Ok(())
        })?;
        waiting.order_by_key(|(order, _)| *order);
        Ok(waiting.iter().try_for_each(|(_, line)| write(line))?)
    }
}

pub(crate) fn export_csv(results: &Results, mut out: impl Write) -> Result<()> {
    /// A new CSV writer is made for each line, so a small buffer is enough.
    const LINE_BYTES: usize = 512;
    let sheet = Sheet::of(results)?;
    let mut builder = csv::WriterBuilder::new();
    builder.has_headers(false).buffer_capacity(LINE_BYTES);
    let mut header = builder.from_writer(&mut out);
    header.write_record(sheet.header.iter().map(|name| text::to_spreadsheet(name).into_owned()))?;
    header.flush()?;
    drop(header);
    sheet.write_lines(
        |row, line| {
            Ok(builder.from_writer(line).serialize(sheet.cells(row, text::to_spreadsheet))?)
        },
        |line| out.write_all(line),
    )
}

/// Writes the measurements as one JSON array, with one object on each line.
pub(crate) fn export_json(results: &Results, mut out: impl Write) -> Result<()> {
    let (sheet, mut separator) = (Sheet::of(results)?, "");
    out.write_all(b"[")?;
    sheet.write_lines(
        |row, line| {
            let fields = sheet.header.iter().zip(sheet.cells(row, |text| text.into()));
            Ok(serde_json::Serializer::new(line).collect_map(fields)?)
        },
        |line| {
            writeln!(out, "{}", std::mem::replace(&mut separator, ","))
                .and_then(|()| out.write_all(line))
        },
    )?;
    Ok(out.write_all(b"\n]\n")?)
}
