//! The ways in which beginners' programs take a puzzle. Each is only a different table for the same source.

use super::sources::{Input, Source};
use crate::measure::JAVASCRIPT_ADAPTER;
use crate::ordering::Sort;
use crate::puzzles::input::Symbols;
use crate::study::{GridForm, SolverTable};
use crate::text;
use std::path::Path;

const MOST_FUNCTIONS: usize = 6;

/// Each with whether a row has a line to itself, and what parts the cells.
const SHAPES: [(&str, bool, &str); 6] = [
    ("rows, spaces", true, " "),
    ("rows", true, ""),
    ("line", false, ""),
    ("rows, commas", true, ","),
    ("line, spaces", false, " "),
    ("column", false, "\n"),
];
const SYMBOLS: [(&str, char, Option<Symbols>); 3] =
    [("0", '0', None), (".", '.', None), ("., from-zero", '.', Some(Symbols::FromZero))];
const GRIDS: [(&str, GridForm, char); 6] = [
    ("lists", GridForm::Lists, '.'),
    ("characters", GridForm::Characters, '.'),
    ("string, 0", GridForm::String, '0'),
    ("string, .", GridForm::String, '.'),
    ("flat", GridForm::Flat, '.'),
    ("array", GridForm::Array, '.'),
];
/// Each script gets the puzzle on standard input, and the program as its arguments. It is tried only
/// if the program seems to use all that is listed with it.
const SCRIPTS: [(&str, &str, &[Input]); 3] = [
    ("prompted file", r#"cat >puzzle.txt; echo puzzle.txt | "$@""#, &[Input::Stdin, Input::File]),
    ("stdin and Enter", r#"(cat; echo; echo) | "$@""#, &[Input::Stdin]),
    (
        "two files",
        r#"cat >puzzle.txt; : >answer.txt; "$@" puzzle.txt answer.txt && cat answer.txt"#,
        &[Input::Arguments, Input::File],
    ),
];
/// Some programs first read how many puzzles there are, or their size.
const PREAMBLES: [&str; 3] = ["9", "1", "9 9"];

#[derive(Clone)]
pub(super) struct Convention {
    /// Its terms, with commas between them. It is empty for a table that states its own.
    pub(super) name: String,
    pub(super) table: SolverTable,
    /// Otherwise the source has no word that it would need, so it is not tried unless the teacher names it.
    pub(super) is_likely: bool,
}

impl Convention {
    /// Those of `table`, which is filled in for `source`, from the likeliest.
    pub(super) fn all(table: SolverTable, source: &Source) -> Vec<Self> {
        let (true, Some(command)) = (table.conventions, table.program.clone()) else {
            return vec![Self { name: String::new(), table, is_likely: true }];
        };
        let table = SolverTable { conventions: false, ..table };
        let names =
            if source.is_in("py") || source.is_in("js") { source.functions() } else { Vec::new() };
        let names = Vec::from_iter(names.iter().take(MOST_FUNCTIONS));
        // A function may solve an easy puzzle, and be only the first step of the program.
        [Self::texts(&table, &command, source), Self::calls(&table, &command, source, &names)]
            .concat()
    }

    pub(super) fn is_a_call(&self) -> bool {
        self.name.starts_with("function")
    }

    /// Whether it has each of the terms that a teacher has named.
    pub(super) fn has(&self, terms: &str) -> bool {
        terms.split(',').all(|term| self.name.split(", ").any(|own| own == term.trim()))
    }

    fn calls(
        table: &SolverTable,
        command: &[String],
        source: &Source,
        names: &[&String],
    ) -> Vec<Self> {
        let mut calls = Vec::new();
        for (form, grid, blank) in GRIDS {
            for name in names {
                let mut table = SolverTable { blank: Some(blank), ..table.clone() };
                let (interpreter, file) = (command[0].clone(), format!("./{}", source.path));
                if source.is_in("py") {
                    (table.program, table.no_solution) = (None, None);
                    (table.python, table.interpreter) =
                        (Some(format!("{file}:{name}")), Some(interpreter));
                    (table.grid, table.reload) = (Some(grid), Some(true));
                } else if grid == GridForm::Array {
                    continue;
                } else {
                    let adapter = ["-e", JAVASCRIPT_ADAPTER, &file, name, grid.into()];
                    table.program =
                        Some([interpreter].into_iter().chain(adapter.map(Into::into)).collect());
                }
                calls.push(Self {
                    name: format!("function {name}, {form}"),
                    table,
                    is_likely: true,
                });
            }
        }
        calls
    }

    fn texts(table: &SolverTable, command: &[String], source: &Source) -> Vec<Self> {
        let with = |slot: &str| [command, &[slot.into()]].concat();
        let through =
            |script: &str| [&["/bin/sh", "-c", script, "sh"].map(String::from), command].concat();
        let from_files = script_for(&source.named_files());
        let mut channels: Vec<(String, Vec<String>, &[Input])> = vec![
            ("stdin".into(), command.to_vec(), &[Input::Stdin]),
            ("file".into(), with("{file}"), &[Input::Arguments]),
            ("argument".into(), with("{puzzle}"), &[Input::Arguments]),
        ];
        let direct = channels.len();
        channels.extend(
            from_files.iter().map(|script| ("named file".into(), through(script), &[][..])),
        );
        let with_keys = |script: &String| through(&script.replace(r#""$@""#, r#"seq 9 | "$@""#));
        channels.extend(
            from_files.iter().map(|script| {
                ("named file and menu".into(), with_keys(script), &[Input::Stdin][..])
            }),
        );
        for preamble in PREAMBLES {
            let after = |script: &str| through(&format!("(echo {preamble}; cat) | ({script})"));
            channels.push((format!("stdin after {preamble}"), after(r#""$@""#), &[Input::Stdin]));
            channels.extend(
                from_files
                    .iter()
                    .map(|script| (format!("named file after {preamble}"), after(script), &[][..])),
            );
        }
        channels.extend(SCRIPTS.map(|(name, script, needs)| (name.into(), through(script), needs)));

        let mut ranked = Vec::new();
        for (channel_rank, (channel, words, needs)) in channels.iter().enumerate() {
            let is_likely = needs.iter().all(|&input| source.may_use(input));
            for (shape_rank, (shape, rows, separator)) in SHAPES.into_iter().enumerate() {
                for (symbols, blank, alphabet) in SYMBOLS {
                    let is_one_line = !rows && separator != "\n";
                    if (*channel == "argument" && !is_one_line)
                        || (alphabet.is_some() && channel_rank >= direct)
                    {
                        continue;
                    }
                    let table = SolverTable {
                        program: Some(words.clone()),
                        rows: Some(rows),
                        separator: Some(separator.into()),
                        blank: Some(blank),
                        alphabet,
                        ..table.clone()
                    };
                    let rank = (
                        alphabet.is_some(),
                        channel_rank + shape_rank + 2 * usize::from(blank == '.'),
                    );
                    ranked.push((
                        rank,
                        Self { name: format!("{channel}, {shape}, {symbols}"), table, is_likely },
                    ));
                }
            }
        }
        ranked.order_by_key(|&(rank, _)| rank);
        ranked.into_iter().map(|(_, convention)| convention).collect()
    }
}

/// Any of the files that a program names may be its input or its output, so each gets the puzzle, and is then shown.
fn script_for(files: &[String]) -> Option<String> {
    let files = Vec::from_iter(files.iter().map(|file| format!("./{file}")));
    let folders =
        text::shell_words(files.iter().flat_map(|file| Path::new(file).parent()?.to_str()));
    let names = text::shell_words(&files);
    let script =
        format!(r#"mkdir -p {folders}; tee {names} >/dev/null; "$@"; s=$?; cat {names}; exit $s"#);
    (!files.is_empty()).then_some(script)
}
