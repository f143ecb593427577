//! CSV with a header and a puzzle in each row. The first row's content chooses the columns.

use super::draft::{self, Draft, Role};
use super::error::{Place, ReadError};
use super::line::{self, Field};
use super::symbol::{Lexer, Mark};
use super::text::{Line, MOST_BYTES, Text};
use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

pub(super) struct Table {
    csv: Reader,
    header: Vec<String>,
    /// The column of the puzzles, and that of the answers.
    columns: (usize, Option<usize>),
    lexer: Lexer,
}

type Record = Vec<(String, Place)>;

impl Table {
    /// The table that `header` heads, if the lines in `text` are its rows.
    pub(super) fn find(
        header: &Line,
        text: &mut Text<'_>,
        side: Option<usize>,
        lexer: Lexer,
    ) -> Option<Self> {
        b"\t;,|".iter().filter(|&&mark| header.text.contains(char::from(mark))).find_map(|&mark| {
            let mut csv = ReaderBuilder::new().delimiter(mark).build();
            let header = split(&mut csv, header, std::iter::empty()).ok()?.0;
            let header: Vec<String> = header.into_iter().map(|(name, _)| name).collect();
            let is_filler = |line: &Line| {
                line.text.starts_with('#') || !line.text.contains(char::is_alphanumeric)
            };
            let mut lines = text.ahead().take(20).skip_while(is_filler);
            let record = split(&mut csv, &lines.next()?, lines).ok()?.0;
            let fields = fields(&record);
            let grids = line::grids_among(&fields, side, lexer);
            let role =
                |column: usize| header.get(column).map_or(Role::Unknown, |name| Role::of(name));
            let named: Vec<_> =
                grids.iter().map(|(column, marks)| (role(*column), &marks[..])).collect();
            let (mut puzzle, mut answer) =
                draft::choose(&named).map(|(p, a)| (grids[p].0, a.map(|a| grids[a].0)))?;
            // A first row whose puzzle is ruined, or whose answer is missing, must not mislead.
            let column_of = |wanted| (0..header.len()).find(|&column| role(column) == wanted);
            if let (Role::Answer, None, Some(column)) =
                (role(puzzle), answer, column_of(Role::Puzzle))
            {
                (puzzle, answer) = (column, Some(puzzle));
            }
            answer = answer.or(column_of(Role::Answer).filter(|&column| column != puzzle));
            let is_table =
                record.len() > 1 && header.get(puzzle).is_some_and(|name| !name.is_empty());
            is_table.then_some(Self { csv, header, columns: (puzzle, answer), lexer })
        })
    }

    /// The puzzle of the row that starts with `line`. An empty row or a repeated header has none.
    pub(super) fn read(
        &mut self,
        line: &Line,
        text: &mut Text<'_>,
    ) -> Result<Option<Draft>, ReadError> {
        let (record, more_lines) = split(&mut self.csv, line, text.ahead())?;
        (0..more_lines).for_each(|_| text.skip_line());
        let fields = fields(&record);
        let is_header = fields.iter().map(|field| field.text).eq(&self.header);
        if is_header || fields.iter().all(|field| field.text.is_empty()) {
            return Ok(None);
        }
        let grid = |column: usize| -> Result<Option<Vec<Mark>>, ReadError> {
            let Some(field) = fields.get(column).filter(|field| !field.text.is_empty()) else {
                return Ok(None);
            };
            let ruined = line::ruined_number(std::slice::from_ref(field));
            ruined.map_or_else(|| Ok(Some(self.lexer.packed(field.text, field.place))), Err)
        };
        let (puzzle, answer) = self.columns;
        let cells = grid(puzzle)?.ok_or_else(|| {
            line.place().error(format!("the row has no puzzle in column {}", puzzle + 1))
        })?;
        let mut draft = Draft { stands_alone: true, ..Draft::new(fields[puzzle].place, cells) };
        // A word such as `none` where the answer should be is metadata.
        let answer_cells = answer.map(grid).transpose()?.flatten();
        draft.answer = answer_cells.filter(|cells| 2 * cells.len() > draft.cells.len().min(81));
        for (column, field) in fields.iter().enumerate() {
            let is_grid = column == puzzle || (Some(column) == answer && draft.answer.is_some());
            if !is_grid && !field.text.is_empty() {
                let name = self.header.get(column).filter(|name| !name.is_empty()).cloned();
                let name = name.unwrap_or_else(|| format!("column {}", column + 1));
                draft.metadata.push((name, field.text.to_owned()));
            }
        }
        Ok(Some(draft))
    }
}

fn fields(record: &Record) -> Vec<Field<'_>> {
    record.iter().map(|(text, place)| Field { text, place: *place }).collect()
}

/// The fields of the record that starts with `first`, and how many lines of `more` it took.
fn split(
    csv: &mut Reader,
    first: &Line,
    mut more: impl Iterator<Item = Line>,
) -> Result<(Record, usize), ReadError> {
    csv.reset();
    let mut input = format!("{}\n", first.text);
    let (mut output, mut record) = (vec![0; input.len()], Record::new());
    let (mut read, mut written, mut more_lines, mut place) = (0, 0, 0, first.place());
    loop {
        let (result, taken, given) =
            csv.read_field(&input.as_bytes()[read..], &mut output[written..]);
        (read, written) = (read + taken, written + given);
        if let ReadFieldResult::Field { record_end } = result {
            let field = String::from_utf8_lossy(&output[..std::mem::take(&mut written)]);
            // People guard a puzzle against spreadsheets as `'0123` or `="0123"`.
            let field = field.trim().trim_start_matches(['=', '\'']).trim_matches('"');
            record.push((field.to_owned(), place));
            if record_end {
                return Ok((record, more_lines));
            }
            place = first.place().right(read);
        } else {
            let next = more.next().filter(|_| input.len() < MOST_BYTES);
            input += &next.ok_or_else(|| place.error("the quotation mark is never closed"))?.text;
            input.push('\n');
            output.resize(input.len(), 0);
            more_lines += 1;
        }
    }
}
