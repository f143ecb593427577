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

impl Table {
    pub(crate) fn header<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
        names.into_iter().map(Into::into).collect()
    }

    /// The rows, with a first cell left out where it repeats the one above.
    fn grouped_rows(&self) -> impl Iterator<Item = impl Iterator<Item = &str>> {
        self.rows.iter().enumerate().map(|(index, row)| {
            let repeats = index > 0 && self.rows[index - 1][0] == row[0];
            row.iter()
                .enumerate()
                .map(move |(column, cell)| if repeats && column == 0 { "" } else { cell })
        })
    }

    fn alignments<'a>(&self, left: &'a str, right: &'a str) -> impl Iterator<Item = &'a str> {
        (0..self.header.len())
            .map(move |column| if self.numeric.contains(&column) { right } else { left })
    }

    pub(crate) fn terminal(&self) -> String {
        let mut table = comfy_table::Table::new();
        table.load_style(TableStyle::new().header_separator(LineStyle::none().fill('-')));
        table
            .set_header(self.header.iter().map(|name| text::one_line(name)))
            .add_rows(self.grouped_rows().map(|row| row.map(text::one_line).collect::<Vec<_>>()));
        for (index, column) in table.column_iter_mut().enumerate() {
            column.set_padding((0, 2));
            if self.numeric.contains(&index) {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        format!("{}\n\n{}", table.trim_fmt(), text::wrap(&self.note)).trim_end().to_owned()
    }

    pub(crate) fn markdown(&self) -> String {
        let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
        let header = line(self.header.iter().map(|name| escape::markdown_cell(name)).collect());
        let rule = line(self.alignments("---", "--:").map(Into::into).collect());
        let rows: String = self
            .rows
            .iter()
            .map(|row| line(row.iter().map(|cell| escape::markdown_cell(cell)).collect()))
            .collect();
        format!(
            "**{}**\n\n{header}{rule}{rows}\n{}\n",
            escape::markdown(&self.title),
            escape::markdown(&self.note)
        )
    }

    /// Returns the table as LaTeX, which needs the packages booktabs and graphicx. In a two-column
    /// article, the table spans both columns. Its note and the `warnings` stand beneath it.
    pub(crate) fn latex(&self, label: &str, warnings: &[String]) -> String {
        /// A float cannot break across pages, so a long table becomes several. A warning takes about three rows.
        const MOST_ROWS: usize = 42;
        // The braces keep a `[` or `*` in a first cell from being read as part of the `\\` before it.
        let line = |cells: Vec<String>| format!("{{}}{} \\\\\n", cells.join(" & "));
        let header = line(self.header.iter().map(|name| escape::latex(name)).collect());
        let columns: String = self.alignments("l", "r").collect();
        let float = |(part, rows): (usize, &[Vec<String>])| {
            let rows: String = rows
                .iter()
                .map(|row| line(row.iter().map(|cell| escape::latex(cell)).collect()))
                .collect();
            let title = escape::latex(&self.title);
            let (caption, notes): (String, String) = if part == 0 {
                let notes =
                    warnings.iter().chain([&self.note]).map(|note| escape::latex(note) + "\\par\n");
                (format!("\\caption{{{title}.}}\\label{{tab:{label}}}"), notes.collect())
            } else {
                (
                    format!("\\caption{{{title}, continued.}}\\label{{tab:{label}-{}}}", part + 1),
                    String::new(),
                )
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
