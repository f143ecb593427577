//! A Sudoku program that reads a puzzle and prints a grid, in any form that our reader knows.

use super::{Mishap, Printed, Runner, scan};
use crate::puzzles::input::Symbols;
use crate::study::Program;
use dokubench_solvers::format::{Alphabet, ReadOptions, Reader};
use dokubench_solvers::{Puzzle, Rule, validate};
use regex_lite::{Captures, Regex};
use std::borrow::Cow;
use std::sync::LazyLock;

/// The grids that it printed.
pub(super) fn solve(
    runner: &mut Runner<'_>,
    program: &Program,
    puzzle: &Puzzle,
    limit: u64,
) -> Result<Vec<Vec<u8>>, Mishap> {
    if !supports(program, puzzle) {
        return Err(Mishap::Unsupported);
    }
    let line = write_line(program, puzzle);
    let text = write_puzzle(program, puzzle);

    let file = runner.path("puzzle.txt");
    if runner.has_slot("{file}") {
        runner.write(&file, text.as_bytes())?;
    }
    let input = if runner.has_slot("{file}") || runner.has_slot("{puzzle}") { "" } else { &text };
    let most = limit.min(u32::MAX.into()).to_string();
    let slots = [("{puzzle}", &*line), ("{file}", &file), ("{limit}", &most)];
    let can_count = runner.has_slot("{limit}");
    let grids = runner.run(&slots, input.as_bytes(), &[0], |output| {
        answer_in(output, program, puzzle, can_count)
    })?;
    // A grid speaks for itself, but "no solution" may be from a banner above a crash.
    match runner.complaint.take().filter(|_| grids.is_empty()) {
        Some(report) => Err(Mishap::Crash(format!("said that there is no solution, but {report}"))),
        None => Ok(grids),
    }
}

pub(in crate::measure) fn supports(program: &Program, puzzle: &Puzzle) -> bool {
    let is_known = |rule: &Rule| program.rules.iter().any(|name| name == rule.kind().name);
    puzzle.pencilmarks().is_none()
        && program.layouts.contains(&puzzle.layout().to_string())
        && puzzle.rules().iter().all(is_known)
}

/// A puzzle as the program wants it, with the end of its last line. Below rows, each rule has a line.
pub(in crate::measure) fn write_puzzle(program: &Program, puzzle: &Puzzle) -> String {
    if !program.rows {
        return write_line(program, puzzle) + "\n";
    }
    let rows = puzzle.givens().chunks(puzzle.layout().side());
    let rows = rows.map(|cells| write_cells(program, puzzle, cells));
    rows.chain(puzzle.rules().iter().map(Rule::to_string)).map(|line| line + "\n").collect()
}

/// The cells, and then each rule after a semicolon.
pub(in crate::measure) fn write_line(program: &Program, puzzle: &Puzzle) -> String {
    let rules: String = puzzle.rules().iter().map(|rule| format!("; {rule}")).collect();
    write_cells(program, puzzle, puzzle.givens()) + &rules
}

/// With a separator between them, cells are numbers, unless it asks for letters.
fn alphabet_of(program: &Program) -> Alphabet {
    let alphabet = program.alphabet.map_or(Alphabet::STANDARD, Symbols::alphabet);
    if program.separator.is_empty() || alphabet == Alphabet::LETTERS {
        alphabet
    } else {
        alphabet.spaced()
    }
}

fn write_cells(program: &Program, puzzle: &Puzzle, cells: &[u8]) -> String {
    let (alphabet, side) = (alphabet_of(program), puzzle.layout().side());
    let symbol = |&cell: &u8| {
        if cell == 0 { program.blank.to_string() } else { alphabet.symbol(side, cell) }
    };
    let gap = if program.separator.is_empty() && alphabet.is_spaced(side) {
        " "
    } else {
        &program.separator
    };
    cells.iter().map(symbol).collect::<Vec<_>>().join(gap)
}

/// What it printed, with each word that is made of its own symbols put into the standard ones.
pub(in crate::measure) fn in_standard_symbols<'o>(
    output: &'o str,
    program: &Program,
    side: usize,
) -> Cow<'o, str> {
    if program.alphabet.is_none() {
        return output.into();
    }
    let own = alphabet_of(program);
    let are_numbers = own.is_spaced(side) && side > 9;
    let standard = if are_numbers { Alphabet::STANDARD.spaced() } else { Alphabet::STANDARD };
    let symbols = Vec::from_iter(
        (1..=side as u8).map(|value| (own.symbol(side, value), standard.symbol(side, value))),
    );
    let translate = |symbol: &str| match symbols.iter().find(|(own, _)| own == symbol) {
        Some((_, standard)) => Some(standard.as_str()),
        // A number that is none of its values must not pass for one of ours.
        None => symbol.parse::<u32>().is_ok().then_some("."),
    };
    let word = |found: &Captures<'_>| {
        let parts = if are_numbers {
            vec![&found[0]]
        } else {
            found[0].split_inclusive(|_| true).collect()
        };
        parts
            .into_iter()
            .map(translate)
            .collect::<Option<String>>()
            .unwrap_or_else(|| found[0].into())
    };
    // A colour's code has digits of its own.
    let plain = anstream::adapter::strip_str(output).to_string();
    static WORD: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\w+").expect("the pattern is valid"));
    WORD.replace_all(&plain, word).into_owned().into()
}

/// Its solutions, which are none if it says that there is none. `None` if it gave no answer at all.
fn answer_in(
    output: &str,
    program: &Program,
    puzzle: &Puzzle,
    can_count: bool,
) -> Option<Vec<Vec<u8>>> {
    let is_valid = |grid: &Vec<u8>| validate::check_solution(puzzle, grid).is_ok();
    let denies = program.no_solution.iter().any(|phrase| output.to_lowercase().contains(phrase));
    let output = &*in_standard_symbols(output, program, puzzle.layout().side());
    let as_grid = |printed| if let Printed::Grid(cells) = printed { Some(cells) } else { None };
    let mut scanned: Vec<Vec<u8>> =
        scan(output, puzzle.layout(), &[]).into_iter().filter_map(as_grid).collect();
    drop_echo(&mut scanned, puzzle, denies);
    // The scanner passes over noise, and the reader knows more forms, such as JSON and drawn boxes with letters.
    let mut grids = if scanned.iter().any(is_valid) {
        scanned
    } else {
        let mut read = grids_in(output, puzzle);
        drop_echo(&mut read, puzzle, denies);
        if read.iter().any(is_valid) || scanned.is_empty() { read } else { scanned }
    };
    // Grids with blanks are stages of its search, unless it ends on one.
    if denies || grids.iter().any(|grid| !grid.contains(&0)) {
        grids.retain(|grid| !grid.contains(&0));
    }
    if !can_count {
        grids.drain(..grids.len().saturating_sub(1));
    }
    (!grids.is_empty() || denies).then_some(grids)
}

fn drop_echo(grids: &mut Vec<Vec<u8>>, puzzle: &Puzzle, denies: bool) {
    let is_full = !puzzle.givens().contains(&0);
    if grids.first().is_some_and(|first| first == puzzle.givens())
        && (!is_full || grids.len() > 1 || denies)
    {
        grids.remove(0);
    }
}

/// Every grid that the reader of puzzle files finds.
fn grids_in(output: &str, puzzle: &Puzzle) -> Vec<Vec<u8>> {
    let options = ReadOptions::default()
        .with_layout(puzzle.layout().clone())
        .with_alphabet(Alphabet::STANDARD)
        .plain();
    let mut grids: Vec<Vec<u8>> = Vec::new();
    for entry in Reader::new(output.as_bytes(), &options).flatten() {
        grids.push(entry.puzzle().givens().into());
        grids.extend(entry.answer().map(Into::into));
    }
    grids
}
