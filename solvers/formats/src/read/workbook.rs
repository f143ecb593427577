//! An .xlsx workbook becomes the CSV that a spreadsheet would save for each of its sheets.

use super::error::{Place, ReadError, unreadable};
use calamine::{Data, DataRef, Dimensions, Reader, Xlsx, XlsxError};
use std::collections::BTreeMap;
use std::io::{Cursor, Read};

/// The limit on the file, on what it unpacks to, and on its text, since all are held in memory.
const MOST_BYTES: usize = 64 << 20;

/// A workbook does not store a grid's last rows or columns if they are empty, so this many may be
/// added: up to a square, or else all, so that a grid whose place is unclear is seen to be.
const MOST_EMPTY_LINES: u32 = 2;

/// A form feed, which stands between the sheets.
pub(super) const PAGE_BREAK: &str = "\u{c}";

/// Stands for a formula whose value was not saved. It is an error only where it is needed.
pub(super) const UNCOMPUTED: char = '\u{fffc}';

pub(super) fn uncomputed(place: Place) -> ReadError {
    place.error(
        "a formula here was saved without its value; open the workbook in a spreadsheet program, \
         recalculate it, and save it again",
    )
}

pub(super) fn as_csv(input: impl Read) -> Result<String, ReadError> {
    let too_large =
        || ReadError::of_file("the workbook holds over 64 MiB, the limit; save it as CSV");
    let foreign = |error: XlsxError| {
        let advice = "this binary file is an archive, but no .xlsx workbook";
        ReadError::of_file(format!("{advice} ({error}); unpack it, or save it as CSV"))
    };
    let mut bytes = Vec::new();
    input.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    let unpacked =
        zip::ZipArchive::new(Cursor::new(&bytes[..])).ok().and_then(|z| z.decompressed_size());
    if bytes.len() > MOST_BYTES || unpacked > Some(MOST_BYTES as u128) {
        return Err(too_large());
    }
    let is_stale = awaits_calculation(&bytes) == Some(true);
    let mut workbook = Xlsx::new(Cursor::new(&bytes[..])).map_err(foreign)?;
    let (mut csv, mut size) = (String::new(), 0);
    for name in workbook.sheet_names() {
        let mut sheet = match workbook.worksheet_cells_reader(&name) {
            Err(XlsxError::NotAWorksheet(_)) => continue,
            sheet => sheet.map_err(foreign)?,
        };
        let Dimensions { start, end } = sheet.dimensions();
        let (mut fields, mut rows, mut columns) = (BTreeMap::new(), 0, 0);
        while let Some(cell) = sheet.next_cell_with_formula_metadata().map_err(foreign)? {
            let (row, column) = cell.pos;
            let field = match (cell.formula, cell.value) {
                (Some(_), DataRef::Empty) => UNCOMPUTED.into(),
                (Some(_), DataRef::Float(0.0)) if is_stale => UNCOMPUTED.into(),
                (_, value) => field(value.into()),
            };
            if !field.is_empty() {
                (rows, columns) = (rows.max(row), columns.max(column));
                size += field.len();
                fields.insert((row, column), field);
            }
            if size.saturating_add((rows as usize + 1).saturating_mul(columns as usize + 1))
                > MOST_BYTES
            {
                return Err(too_large());
            }
        }
        // The sheet's stated range includes empty cells that have borders, and so may be the grid.
        let side = end.0.saturating_sub(start.0).saturating_add(1);
        let is_inside = |&(row, column): &(u32, u32)| {
            (start.0..=end.0).contains(&row) && (start.1..=end.1).contains(&column)
        };
        let is_grid = (4..=64).contains(&side)
            && end.1.checked_sub(start.1) == Some(side - 1)
            && fields.keys().all(is_inside);
        let has_margin = fields.keys().all(|at| at.0 > 0) || fields.keys().all(|at| at.1 > 0);
        // Values that reach the edge of a 9x9 or 16x16 grid at A1 are in that grid.
        let has_margin = has_margin && ![8, 15].contains(&rows.max(columns));
        let (rows, columns) = match rows.abs_diff(columns) {
            _ if is_grid => (start.0..=end.0, start.1..=end.1),
            _ if has_margin => (0..=rows + MOST_EMPTY_LINES, 0..=columns + MOST_EMPTY_LINES),
            ..=MOST_EMPTY_LINES => (0..=rows.max(columns), 0..=rows.max(columns)),
            _ => (0..=rows, 0..=columns),
        };
        for (row, column) in rows.flat_map(|row| columns.clone().map(move |column| (row, column))) {
            csv.extend(fields.remove(&(row, column)));
            csv.push(if column == *columns.end() { '\n' } else { ',' });
        }
        csv.extend([PAGE_BREAK, "\n"]);
        size = csv.len();
    }
    Ok(csv)
}

/// XlsxWriter saves 0 as every formula's value, and asks for them all to be worked out on loading.
fn awaits_calculation(workbook: &[u8]) -> Option<bool> {
    let mut archive = zip::ZipArchive::new(Cursor::new(workbook)).ok()?;
    let settings = archive.by_name("xl/workbook.xml").ok()?.take(MOST_BYTES as u64);
    Some(std::io::read_to_string(settings).ok()?.contains(r#"fullCalcOnLoad="1""#))
}

fn field(value: Data) -> String {
    match value {
        // A number keeps only 15 digits, and must not pass for a puzzle that ends in blanks.
        Data::Float(number) if number >= 1e15 => format!("{number:.5E}").replace('E', "E+"),
        Data::String(text) if text.contains([',', '"', '\n']) => {
            format!("\"{}\"", text.replace('"', "\"\""))
        }
        value => value.to_string(),
    }
}
