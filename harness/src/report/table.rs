//! A table of plain text, which can be written for a terminal, as Markdown or as LaTeX.

use super::escape;
use crate::text;
use comfy_table::{CellAlignment, LineStyle, TableStyle};
use std::ops::Range;

#[derive(serde::Serialize)]
pub(crate) struct Table {
    pub(crate) title: String,
    pub(crate) header: Vec<String>,
    pub(crate) rows: Vec<Vec<String>>,
    /// The columns that hold numbers.
    pub(crate) numeric: Range<usize>,
    pub(crate) note: String,
}

pub(crate) fn or_dash(figure: Option<String>) -> String {
    figure.unwrap_or_else(|| "-".into())
}

impl Table {
    /// A table with no rows yet.
    pub(crate) fn new(title: &str, header: &[&str], numeric: Range<usize>, note: &str) -> Self {
        let header = Self::header(header.iter().copied());
        let note = note.trim_end().into();
        Self { title: title.into(), header, rows: Vec::new(), numeric, note }
    }

    /// Adds a row for one solver on one corpus.
    pub(super) fn add(&mut self, corpus: &str, solver: &str, cells: &[String]) {
        self.rows.push([&[corpus.into(), solver.into()], cells].concat());
    }

    pub(crate) fn header<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
        names.into_iter().map(Into::into).collect()
    }

    fn alignments<'a>(&self, left: &'a str, right: &'a str) -> impl Iterator<Item = &'a str> {
        (0..self.header.len())
            .map(move |column| if self.numeric.contains(&column) { right } else { left })
    }

    pub(crate) fn terminal(&self) -> String {
        let mut table = comfy_table::Table::new();
        table.load_style(TableStyle::new().header_separator(LineStyle::none().fill('-')));
        table.set_header(self.header.iter().map(|name| text::one_line(name)));
        for (index, row) in self.rows.iter().enumerate() {
            let mut cells: Vec<String> = row.iter().map(|cell| text::one_line(cell)).collect();
            // A first cell is left out where it repeats the one above.
            if index > 0 && self.rows[index - 1][0] == row[0] {
                cells[0].clear();
            }
            table.add_row(cells);
        }
        for (index, column) in table.column_iter_mut().enumerate() {
            column.set_padding((0, 2));
            if self.numeric.contains(&index) {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        format!("{}\n\n{}", table.trim_fmt(), text::wrap(&self.note)).trim_end().to_owned()
    }

    pub(crate) fn markdown(&self) -> String {
        let line =
            |cells: &Vec<String>| format!("| {} |\n", joined(cells, escape::markdown_cell, " | "));
        let rule = self.alignments("---", "--:").collect::<Vec<_>>().join(" | ");
        let (header, rows) = (line(&self.header), self.rows.iter().map(line).collect::<String>());
        let [title, note] = [&self.title, &self.note].map(|text| escape::markdown(text));
        format!("**{title}**\n\n{header}| {rule} |\n{rows}\n{note}\n")
    }

    /// Returns the table as LaTeX, which needs the packages booktabs and graphicx. In a two-column
    /// article, the table spans both columns. Its note and the `warnings` stand beneath it.
    pub(crate) fn latex(&self, label: &str, warnings: &[String]) -> String {
        /// A float cannot break across pages, so a long table becomes several. A warning takes about three rows.
        const MOST_ROWS: usize = 42;
        // The braces keep a `[` or `*` in a first cell from being read as part of the `\\` before it.
        let line =
            |cells: &Vec<String>| format!("{{}}{} \\\\\n", joined(cells, escape::latex, " & "));
        let (header, title) = (line(&self.header), escape::latex(&self.title));
        let columns: String = self.alignments("l", "r").collect();
        let float = |(part, rows): (usize, &[Vec<String>])| {
            let rows: String = rows.iter().map(line).collect();
            let notes: String = warnings
                .iter()
                .chain([&self.note])
                .filter(|_| part == 0)
                .map(|note| escape::latex(note) + "\\par\n")
                .collect();
            let caption = match part + 1 {
                1 => format!("\\caption{{{title}.}}\\label{{tab:{label}}}"),
                nth => format!("\\caption{{{title}, continued.}}\\label{{tab:{label}-{nth}}}"),
            };
            format!(
                "\\begin{{table*}}[htbp]\n\\centering\\small\n{caption}\n\\smallskip\n\\sbox0{{%\n\
                 \\begin{{tabular}}{{{columns}}}\n\\toprule\n{header}\\midrule\n{rows}\\bottomrule\n\\end{{tabular}}}}\n\
                 \\ifdim\\wd0>\\linewidth\\resizebox{{\\linewidth}}{{!}}{{\\usebox0}}\\else\\usebox0\\fi\n\
                 \\par\\smallskip\\begin{{minipage}}{{\\linewidth}}\\footnotesize\n{notes}\\end{{minipage}}\n\\end{{table*}}\n"
            )
        };
        self.rows.chunks(MOST_ROWS - 3 * warnings.len().min(10)).enumerate().map(float).collect()
    }
}

fn joined(cells: &[String], escape: fn(&str) -> String, separator: &str) -> String {
    cells.iter().map(|cell| escape(cell)).collect::<Vec<_>>().join(separator)
}
