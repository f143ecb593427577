//! The accuracy of answers that were made elsewhere, from a file with a row for each puzzle.

use super::accuracy::{Accuracy, Breakdown, Mark};
use super::answer::{last_answer, samples};
use super::column;
use super::rows::RowTable;
use crate::measure::Printed;
use crate::ordering::map_of;
use crate::puzzles::input::{Input, Reading};
use crate::store::InstanceRecord;
use crate::{Observer, text, verify};
use anyhow::{Context, Result, bail};
use dokubench_solvers::format::Entry;
use dokubench_solvers::validate;
use std::io::Write;
use std::path::Path;
use std::time::Duration;

const MALFORMED: &str = "malformed";

/// The column of predictions is chosen from this much of the file. The rest is streamed.
const MOST_ROWS_SURVEYED: usize = 1000;
const MOST_BYTES_SURVEYED: usize = 16 << 20;

/// Returns the name of the column that it marked, too. That is `asked`, if the user named one.
/// A line of CSV for each answer goes to `each`.
pub(crate) fn score_predictions(
    path: &Path,
    asked: Option<&str>,
    reading: Reading,
    breakdown: &Breakdown,
    each: Option<&mut dyn Write>,
    observer: &dyn Observer,
) -> Result<(String, Accuracy)> {
    let reading = Reading { options: reading.options.keeping_fields().eager(), ..reading };
    let mut rows = Input::open(&[path.to_owned()], &reading, |note| observer.note(note))?
        .map(|row| Ok(row?.1));
    let first_rows = survey(&mut rows)?;
    let name = choose(&first_rows, asked).with_context(|| path.display().to_string())?;
    observer.note(&format!(
        "The puzzles are in the column `{}`, and the predictions in `{name}`.",
        first_rows[0].column().unwrap_or_default()
    ));

    let table = each.map(|out| RowTable::new(out, &first_rows, &name)).transpose()?;
    let (mut sheet, mut error) = (MarkSheet { table, ..MarkSheet::default() }, None);
    let rows = first_rows.into_iter().map(Ok).chain(rows).zip(0..);
    let marked = rows.map(|(entry, row)| sheet.add(row, &entry?, &name));
    let records = marked.map_while(|it| it.map_err(|cause| error = Some(cause)).ok()).flatten();
    let groups = breakdown.groups(records.map(|record| (record, None)));
    let groups = error.map_or(groups, Err)?;

    sheet.table.map(RowTable::finish).transpose()?;

    // A spreadsheet may have rounded them all, which the accuracy alone would blame on the solver.
    if let Some((line, start)) = sheet.first_malformed {
        observer.note(&format!(
            "note: the first prediction that holds no grid is in row {line}: `{start}`"
        ));
    }
    Ok((name, Accuracy::of_samples(&sheet.marks, &groups)))
}

fn survey(rows: &mut impl Iterator<Item = Result<Entry>>) -> Result<Vec<Entry>> {
    let (mut first, mut bytes) = (Vec::new(), 0);
    while first.len() < MOST_ROWS_SURVEYED && bytes < MOST_BYTES_SURVEYED {
        let Some(entry) = rows.next().transpose()? else { break };
        bytes += entry.metadata().map(|(_, text)| text.len()).sum::<usize>();
        first.push(entry);
    }
    Ok(first)
}

fn choose(rows: &[Entry], asked: Option<&str>) -> Result<String> {
    let Some(puzzles) = rows.first().and_then(Entry::column) else {
        bail!(
            "it has no columns; write CSV, JSON or JSON Lines, with a puzzle and a prediction in each row"
        );
    };
    let Some(asked) = asked else { return column::of_predictions(rows) };
    let names = column::names(rows);
    if !names.contains(&asked) {
        let advice = text::suggest(asked, [puzzles].into_iter().chain(names));
        bail!("there is no column `{asked}` beside the puzzles; {advice}");
    }
    Ok(asked.to_owned())
}

#[derive(Default)]
struct MarkSheet<'a> {
    table: Option<RowTable<'a>>,
    marks: Vec<Mark>,
    first_malformed: Option<(u64, String)>,
}

impl MarkSheet<'_> {
    /// Marks each sample of a row, and describes it for grouping.
    fn add(&mut self, row: usize, entry: &Entry, column: &str) -> Result<Vec<InstanceRecord>> {
        let layout = entry.puzzle().layout().to_string();
        let cells = entry.puzzle().to_string();
        let mut add = |(sample, number): (String, usize)| {
            let (mark, grid) = mark(entry, &sample);
            if let Some(table) = &mut self.table {
                table.add([row + 1, number], entry, &mark, grid.as_deref())?;
            }
            if mark.failure == Some(MALFORMED) && self.first_malformed.is_none() {
                self.first_malformed = Some((entry.line(), text::shorten(&sample, 100)));
            }
            self.marks.push(mark);
            let others = entry.metadata().filter(|(key, _)| *key != column);
            Ok(InstanceRecord {
                instance: self.marks.len(),
                corpus: "".into(),
                puzzle: row + 1,
                isomorph: 0,
                layout: layout.clone().into(),
                cells: cells.clone().into(),
                file: "".into(),
                line: entry.line(),
                metadata: map_of(others.map(|(key, text)| (key.into(), text.into()))),
            })
        };
        let field = column::field(entry, column).unwrap_or_default();
        samples(field, entry).into_iter().zip(1..).map(&mut add).collect()
    }
}

/// Its mark, and the grid that was found in it.
fn mark(entry: &Entry, prediction: &str) -> (Mark, Option<Vec<u8>>) {
    let puzzle = entry.puzzle();
    let (grid, failure) = match last_answer(prediction, entry) {
        None => (None, Some(MALFORMED)),
        Some(Printed::NoSolution) => {
            let has_none =
                verify::solutions(puzzle, 1, Duration::from_secs(10)).map(|grids| grids.is_empty());
            (None, has_none.map_or(Some("unchecked"), |has_none| (!has_none).then_some("wrong")))
        }
        Some(Printed::Grid(grid)) => {
            let failure = if grid.contains(&0) { "incomplete" } else { "wrong" };
            let is_wrong = validate::check_solution(puzzle, &grid).is_err();
            (Some(grid), is_wrong.then_some(failure))
        }
    };
    (Mark::new(puzzle, grid.as_deref(), failure), grid)
}
