//! Puzzles written as people and programs write them. A grid may be ragged, since it may be damaged.

pub(crate) type Grid = Vec<Vec<u8>>;

/// A puzzle and its answer.
pub(crate) type Pair = (Grid, Grid);

pub(crate) struct Form {
    pub(crate) name: &'static str,
    pub(crate) sides: &'static [usize],
    pub(crate) has_answers: bool,
    pub(crate) write: fn(&[Pair]) -> String,
}

const ANY: &[usize] = &[4, 6, 9, 9, 9, 16, 25];
const BOXED: &[usize] = &[9, 9, 16];
const CLASSIC: &[usize] = &[9];

fn numbers(row: &[u8], blank: &str, between: &str) -> String {
    let cell = |&value: &u8| if value == 0 { blank.to_owned() } else { value.to_string() };
    row.iter().map(cell).collect::<Vec<_>>().join(between)
}

fn packed(row: &[u8], blank: char) -> String {
    let symbol = |value: u8| char::from_digit(value.into(), 36).unwrap().to_ascii_uppercase();
    row.iter().map(|&value| if value == 0 { blank } else { symbol(value) }).collect()
}

fn line(grid: &Grid) -> String {
    packed(&grid.concat(), '.')
}

fn rows(grid: &Grid, between: &str, row: impl Fn(&[u8]) -> String) -> String {
    grid.iter().map(|cells| row(cells)).collect::<Vec<_>>().join(between)
}

fn numbered(grid: &Grid, between: &str, row: impl Fn(usize, &[u8]) -> String) -> String {
    grid.iter().enumerate().map(|(at, cells)| row(at, cells)).collect::<Vec<_>>().join(between)
}

fn nested(grid: &Grid, [open, close]: [char; 2], blank: &str, between: &str) -> String {
    let row = |row: &[u8]| format!("{open}{}{close}", numbers(row, blank, between));
    format!("{open}{}{close}", rows(grid, &format!("{}\n ", between.trim()), row))
}

fn json(grid: &Grid) -> String {
    nested(grid, ['[', ']'], "0", ",").replace('\n', "")
}

fn drawn(grid: &Grid, blank: &str, frame: bool) -> String {
    let size = grid.len().isqrt().max(3);
    let width = if size > 3 { 2 } else { 1 };
    let cell = |&value: &u8| format!("{:>width$}", numbers(&[value], blank, ""));
    let part = |cells: &[u8]| cells.iter().map(cell).collect::<Vec<_>>().join(" ");
    let row = |at: usize, row: &[u8]| {
        let inside = row.chunks(size).map(part).collect::<Vec<_>>().join(" | ");
        let row = if frame { format!("| {inside} |") } else { inside.trim_end().to_owned() };
        if at > 0 && at.is_multiple_of(size) {
            format!("------+-------+------\n{row}")
        } else {
            row
        }
    };
    numbered(grid, "\n", row)
}

fn each(pairs: &[Pair], between: &str, write: impl Fn(usize, &Grid, &Grid) -> String) -> String {
    let written = pairs.iter().enumerate().map(|(at, (puzzle, answer))| write(at, puzzle, answer));
    written.collect::<Vec<_>>().join(between) + "\n"
}

fn labels(count: usize, between: &str, name: impl Fn(usize) -> String) -> String {
    (0..count).map(name).collect::<Vec<_>>().join(between)
}

/// The side of the undamaged grids.
fn side(pairs: &[Pair]) -> usize {
    pairs[0].1.len()
}

macro_rules! forms {
    ($($name:literal, $sides:expr, $has_answers:literal, $write:expr;)*) => {
        &[$(Form { name: $name, sides: $sides, has_answers: $has_answers, write: $write }),*]
    };
}

pub(crate) const FORMS: &[Form] = forms! {
    "lines", ANY, false, |all| each(all, "\n", |_, p, _| line(p));
    "lines with X", BOXED, false, |all| each(all, "\n", |_, p, _| packed(&p.concat(), 'X'));
    "lines with ids", ANY, false, |all| each(all, "\n", |at, p, _| format!("{at} {} hard", line(p)));
    "answers beside", ANY, true, |all| each(all, "\n", |_, p, a| format!("{},{}", line(p), line(a)));
    "answers below", ANY, true, |all| each(all, "\n", |_, p, a| format!("{}\n{}", line(p), line(a)));
    "links", CLASSIC, false, |all| each(all, "\n", |_, p, _| format!("https://example.org/play/{}?level=2", packed(&p.concat(), '0')));
    "HoDoKu", CLASSIC, false, |all| each(all, "\n", |_, p, _| format!(":0000:x:{}:::", line(p).replace('7', "+7")));
    "rows joined by commas", ANY, false, |all| each(all, "\n", |_, p, _| rows(p, ", ", |row| packed(row, '.')));
    "rows joined by dots", CLASSIC, false, |all| each(all, "\n", |_, p, _| rows(p, ".", |row| packed(row, '0')));
    "rows joined by slashes", BOXED, false, |all| each(all, "\n", |_, p, _| rows(p, "/", |row| packed(row, '.')));
    "packed rows", ANY, false, |all| each(all, "\n", |_, p, _| rows(p, "\n", |row| packed(row, '.')));
    "labelled grids", ANY, true, |all| each(all, "\n\n", |at, p, a| {
        let spaced = |grid| rows(grid, "\n", |row| numbers(row, "0", " "));
        format!("Grid {at}\n{}\nSolution:\n{}", spaced(p), spaced(a))
    });
    "drawn", BOXED, false, |all| each(all, "\n\n", |_, p, _| drawn(p, ".", false));
    "drawn with spaces", BOXED, true, |all| each(all, "\n\n", |_, p, a| format!("{}\n\n{}", drawn(p, " ", true), drawn(a, " ", true)));
    "drawn with spaces and no frame", BOXED, false, |all| each(all, "\n\n", |_, p, _| drawn(p, " ", false));
    "packed with spaces", CLASSIC, false, |all| each(all, "\n\n", |_, p, _| {
        rows(p, "\n", |row| row.chunks(3).map(|part| format!("|{}", packed(part, ' '))).collect::<String>() + "|")
    });
    "Markdown", ANY, false, |all| {
        let head = format!("| |{} |\n|{}\n", labels(side(all), " |", |n| format!(" c{n}")), ":-:|".repeat(side(all) + 1));
        each(all, "\n\n", |_, p, _| head.clone() + &numbered(p, "\n", |at, row| format!("| **r{at}** | {} |", numbers(row, "", " | "))))
    };
    "a spreadsheet", ANY, false, |all| each(all, "\n", |_, p, _| rows(p, "\n", |row| numbers(row, "", ",")));
    "savetxt", ANY, false, |all| each(all, "\n", |_, p, _| {
        rows(p, "\n", |row| labels(row.len(), " ", |at| format!("{:.18e}", f64::from(row[at]))))
    });
    "pandas' print", ANY, false, |all| each(all, "\n\n", |_, p, _| {
        let body = numbered(p, "\n", |at, row| format!("{at}  {}", numbers(row, "NaN", "  ")));
        format!("   {}\n{body}", labels(side(all), "  ", |n| n.to_string()))
    });
    "pandas' CSV", ANY, false, |all| each(all, "\n", |_, p, _| {
        let body = numbered(p, "\n", |at, row| format!("{at},{}", numbers(row, "", ",")));
        format!(",{}\n{body}", labels(side(all), ",", |n| n.to_string()))
    });
    "a table", ANY, true, |all| "id;truth;clues\n".to_owned() + &each(all, "\n", |at, p, a| format!("{at};{};{}", line(a), line(p)));
    "a wide table", ANY, false, |all| {
        let body = each(all, "\n", |at, p, _| format!("{at},{},easy", numbers(&p.concat(), "0", ",")));
        format!("id,{},level\n{body}", labels(side(all).pow(2), ",", |n| format!("c{n}")))
    };
    "ids before cells", CLASSIC, false, |all| each(all, "\n", |at, p, _| format!("{},{}", at + 100, numbers(&p.concat(), "0", ",")));
    "drawings in a table", BOXED, true, |all| {
        "prompt,answer\n".to_owned() + &each(all, "\n", |_, p, a| format!("\"Solve this:\n{}\nThanks.\",{}", drawn(p, " ", true), line(a)))
    };
    "JSON", ANY, false, |all| format!("[{}]", each(all, ",", |_, p, _| json(p)));
    "flat JSON", ANY, false, |all| each(all, "\n", |_, p, _| format!("[{}]", numbers(&p.concat(), "null", ",")));
    "JSON Lines", ANY, true, |all| each(all, "\n", |at, p, a| format!(r#"{{"id":{at},"board":{},"solved_board":"{}"}}"#, json(p), line(a)));
    "prompts", CLASSIC, true, |all| each(all, "\n", |_, p, a| format!(r#"{{"input":"Please solve {}.","y":"{}"}}"#, packed(&p.concat(), '0'), line(a)));
    "chats", CLASSIC, true, |all| each(all, "\n", |_, p, a| {
        format!(r#"{{"messages":[{{"role":"user","content":{:?}}},{{"role":"assistant","content":"{}"}}]}}"#, drawn(p, ".", false), line(a))
    });
    "pandas' JSON", BOXED, true, |all| {
        let column = |grid: fn(&Pair) -> &Grid| labels(all.len(), ",", |at| format!(r#""{at}":"{}""#, line(grid(&all[at]))));
        format!(r#"{{"quizzes":{{{}}},"solutions":{{{}}}}}"#, column(|pair| &pair.0), column(|pair| &pair.1))
    };
    "cells as objects", ANY, false, |all| each(all, "\n", |_, p, _| {
        let cell = |value| if value == 0 { "{}".into() } else { format!(r#"{{"value":{value},"given":true}}"#) };
        format!(r#"{{"grid":[{}],"cage":[]}}"#, rows(p, ",", |row| format!("[{}]", labels(row.len(), ",", |at| cell(row[at])))))
    });
    "C", ANY, true, |all| each(all, "\n", |_, p, a| {
        let array = |grid| nested(grid, ['{', '}'], "0", ", ");
        format!("int grid[N][N] = {};\nconst int solution[N][N] =\n{};", array(p), array(a))
    });
    "Java", ANY, false, |all| each(all, "\n", |_, p, _| {
        format!("int[][] board = new int[][]{{\n{}\n}};", rows(p, ", // a row\n", |row| format!("new int[]{{{}}}", numbers(row, "0", ","))))
    });
    "Python", ANY, false, |all| each(all, "\n", |at, p, _| format!("puzzle_{at} = {}", nested(p, ['(', ')'], "None", ", ")));
    "Python's strings", ANY, false, |all| each(all, "\n", |_, p, _| format!("[{}]", rows(p, ",\n", |row| format!("'{}'", packed(row, '.')))));
    "printed rows", ANY, false, |all| each(all, "\n\n", |_, p, _| rows(p, "\n", |row| format!("[{}]", numbers(row, "0", ", "))));
    "numpy", ANY, false, |all| each(all, "\n", |_, p, _| nested(p, ['[', ']'], "0", " "));
    "numpy's repr", ANY, false, |all| each(all, "\n", |_, p, _| format!("array({}, dtype=int8)", nested(p, ['[', ']'], "0", ", ")));
    "LeetCode", CLASSIC, true, |all| each(all, "\n\n", |at, p, a| {
        let array = |grid| format!("[{}]", rows(grid, ",", |row| format!("[\"{}\"]", numbers(row, ".", "\",\""))));
        format!("Example {at}:\nInput: board = {}\nOutput: {}", array(p), array(a))
    });
    "MiniZinc", ANY, false, |all| each(all, "\n", |_, p, _| format!("x = [| {} |];", rows(p, " |\n", |row| numbers(row, "_", ", "))));
    "Essence", ANY, false, |all| each(all, "\n", |_, p, _| {
        format!("letting clues be [{}; int(1..n)]", rows(p, ",\n", |row| format!("[{}; int(1..n)]", numbers(row, "0", ", "))))
    });
    "XML", CLASSIC, false, |all| format!("<opensudoku>\n{}</opensudoku>", each(all, "\n", |_, p, _| format!("<game data=\"{}\"/>", line(p))));
};
