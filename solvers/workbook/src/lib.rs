//! An .xlsx workbook becomes the CSV that a spreadsheet would save for each of its sheets.
//!
//! This is a crate of its own so that the generic code of calamine and zip need not be optimised.

use calamine::{Data, DataRef, Dimensions, Reader, Xlsx, XlsxError};
use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};
use std::ops::RangeInclusive;
use zip::ZipArchive;

/// The limit on the file, on what it unpacks to, and on its text, since all are held in memory.
pub const MOST_BYTES: usize = 64 << 20;

/// A workbook does not store a grid's last rows or columns if they are empty, so this many may be
/// added: up to a square, or else all, so that a grid whose place is unclear is seen to be.
const MOST_EMPTY_LINES: u32 = 2;

/// A form feed, which stands between the sheets.
pub const PAGE_BREAK: &str = "\u{c}";

/// Stands for a formula whose value was not saved. It is an error only where it is needed.
pub const UNCOMPUTED: char = '\u{fffc}';

/// The texts of a sheet, by row and column.
type Fields = BTreeMap<(u32, u32), String>;

/// Why an archive was not read.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// It has more than [`MOST_BYTES`].
    #[error("the workbook holds over 64 MiB, the limit; save it as CSV")]
    TooLarge,
    /// It is something else.
    #[error(
        "this binary file is an archive, but no .xlsx workbook ({0}); unpack it, or save it as CSV"
    )]
    Foreign(#[from] XlsxError),
}

/// Every sheet, each with a [`PAGE_BREAK`] below it.
pub fn as_csv(bytes: &[u8]) -> Result<String, Error> {
    let archive = ZipArchive::new(Cursor::new(bytes)).ok();
    let unpacked = archive.as_ref().and_then(ZipArchive::decompressed_size);
    if bytes.len() > MOST_BYTES || unpacked > Some(MOST_BYTES as u128) {
        return Err(Error::TooLarge);
    }
    let is_stale = archive.and_then(awaits_calculation) == Some(true);
    let (mut workbook, mut csv) = (Xlsx::new(Cursor::new(bytes))?, String::new());
    for name in workbook.sheet_names() {
        let mut sheet = match workbook.worksheet_cells_reader(&name) {
            Err(XlsxError::NotAWorksheet(_)) => continue,
            sheet => sheet?,
        };
        let (mut fields, mut size, mut last) = (Fields::new(), csv.len(), (0, 0));
        while let Some(cell) = sheet.next_cell_with_formula_metadata()? {
            let field = match (cell.formula, cell.value) {
                (Some(_), DataRef::Empty) => UNCOMPUTED.into(),
                (Some(_), DataRef::Float(0.0)) if is_stale => UNCOMPUTED.into(),
                (_, value) => field(value.into()),
            };
            if !field.is_empty() {
                last = (last.0.max(cell.pos.0), last.1.max(cell.pos.1));
                size += field.len();
                fields.insert(cell.pos, field);
            }
            let commas = (last.0 as usize + 1).saturating_mul(last.1 as usize + 1);
            if size.saturating_add(commas) > MOST_BYTES {
                return Err(Error::TooLarge);
            }
        }
        let [rows, columns] = extent(&fields, last, sheet.dimensions());
        for (row, column) in rows.flat_map(|row| columns.clone().map(move |column| (row, column))) {
            csv.extend(fields.remove(&(row, column)));
            csv.push(if column == *columns.end() { '\n' } else { ',' });
        }
        csv.extend([PAGE_BREAK, "\n"]);
    }
    Ok(csv)
}

/// The rows and the columns to write, given the last of each that is used.
fn extent(fields: &Fields, last: (u32, u32), stated: Dimensions) -> [RangeInclusive<u32>; 2] {
    // The sheet's stated range includes empty cells that have borders, and so may be the grid.
    let (Dimensions { start, end }, (row, column)) = (stated, last);
    let side = end.0.saturating_sub(start.0).saturating_add(1);
    let is_grid = (4..=64).contains(&side)
        && end.1.checked_sub(start.1) == Some(side - 1)
        && fields.keys().all(|&(row, column)| stated.contains(row, column));
    let has_margin = fields.keys().all(|at| at.0 > 0) || fields.keys().all(|at| at.1 > 0);
    // Values that reach the edge of a 9x9 or 16x16 grid at A1 are in that grid.
    let has_margin = has_margin && ![8, 15].contains(&row.max(column));
    match row.abs_diff(column) {
        _ if is_grid => [start.0..=end.0, start.1..=end.1],
        _ if has_margin => [0..=row + MOST_EMPTY_LINES, 0..=column + MOST_EMPTY_LINES],
        ..=MOST_EMPTY_LINES => [0..=row.max(column), 0..=row.max(column)],
        _ => [0..=row, 0..=column],
    }
}

/// XlsxWriter saves 0 as every formula's value, and asks for them all to be worked out on loading.
fn awaits_calculation(mut archive: ZipArchive<Cursor<&[u8]>>) -> Option<bool> {
    let settings = archive.by_name("xl/workbook.xml").ok()?.take(MOST_BYTES as u64);
    Some(io::read_to_string(settings).ok()?.contains(r#"fullCalcOnLoad="1""#))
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
