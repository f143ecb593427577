//! Against Debian's `qqwing`, `minisat` and `cadical`. They need those installed, so they run only
//! with `--ignored`, as `.ci/run` does.

mod common;

use common::{Sandbox, UNIQUE, UNIQUE_SOLUTION};
use std::process::Command;

fn output_of(sandbox: &Sandbox, command: &str, input: &str) -> String {
    let mut words = command.split_whitespace();
    let mut command = Command::new(words.next().unwrap());
    command.args(words).current_dir(sandbox.path(""));
    let output = assert_cmd::Command::from_std(command).write_stdin(input).output().unwrap();
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "needs qqwing"]
fn every_form_of_qqwing_gives_its_puzzles() {
    let sandbox = Sandbox::new();
    let puzzles = sandbox.run("generate --count 5").stdout;
    for form in ["--one-line", "--compact", "--readable", "--csv"] {
        for more in ["--nosolution", "--solution", "--solution --stats --count-solutions"] {
            let text =
                output_of(&sandbox, &format!("qqwing --solve --puzzle {form} {more}"), &puzzles);
            let read = sandbox.pipe("convert --to line", &*text).exits(0).stdout;
            assert_eq!(read, puzzles, "{text}");
            let answers =
                sandbox.pipe("validate", &*text).stdout.matches("answer is right").count();
            assert_eq!(answers, if more == "--nosolution" { 0 } else { 5 }, "{text}");
        }
    }
}

#[test]
#[ignore = "needs minisat"]
fn minisat_solves_each_encoding_to_the_same_grid() {
    let sandbox = Sandbox::new();
    for encoding in ["minimal", "extended", "reduced"] {
        let formula = sandbox.pipe(&format!("convert --to dimacs --encoding {encoding}"), UNIQUE);
        sandbox.write("puzzle.cnf", formula.exits(0).stdout);
        output_of(&sandbox, "minisat puzzle.cnf model", "");
        let model = sandbox.read("model");
        let holding =
            model.split_whitespace().filter_map(|word| word.parse::<u32>().ok()?.checked_sub(1));
        let grid: String = holding.map(|variable| (variable % 9 + 1).to_string()).collect();
        assert_eq!(grid, UNIQUE_SOLUTION, "{encoding}");
    }
}
