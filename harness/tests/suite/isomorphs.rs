//! Isomorphs count once, wherever they come from.

use crate::common::{self, Sandbox, UNIQUE, UNIQUE_SOLUTION, lines};
use dokubench::solvers::generate::{Kind, Recipe};
use dokubench::solvers::{Layout, SeededRng};
use serde_json::json;

/// Ten puzzles in a hundred disguises each, with no two of one puzzle side by side.
fn with_disguises() -> Sandbox {
    let (sandbox, rng) = (Sandbox::new(), &mut SeededRng::new(1, [0; 3]));
    let recipe = Recipe::new(&Layout::classic(), Kind::Unique).with_givens(30);
    let puzzles: Vec<_> = (0..10).map(|index| recipe.puzzle(1, index).unwrap()).collect();
    sandbox
        .write("ten.txt", puzzles.iter().map(|puzzle| format!("{puzzle}\n")).collect::<String>());
    sandbox.write(
        "disguised.txt",
        (0..1000)
            .map(|index| format!("{}\n", puzzles[index % 10].isomorph(rng)))
            .collect::<String>(),
    );
    sandbox
}

#[test]
fn a_file_of_disguises_is_no_more_evidence_than_its_puzzles() {
    let sandbox = with_disguises();
    let (puzzles, solutions) =
        (sandbox.read("disguised.txt"), sandbox.run("solve disguised.txt").exits(0).stdout);
    let row = |(index, (puzzle, solution))| {
        format!("{puzzle},{}\n", if index % 2 == 0 { solution } else { "sorry" })
    };
    sandbox.write(
        "p.csv",
        "puzzle,prediction\n".to_owned()
            + &puzzles.lines().zip(solutions.lines()).enumerate().map(row).collect::<String>(),
    );
    sandbox
        .run("score --predictions p.csv")
        .exits(0)
        .says(&["500/1000 50.0% 23.7%–76.3%", "5 puzzles in every disguise"]);

    // Each disguise of a puzzle gives these two the same ratio, so the file must give the interval of the ten.
    let solver = |name: &str, trials: &str| {
        format!("{{ label = '{name}', worker = ['sh', 'w.sh', '{trials}'] }}")
    };
    let rate = "g=$(echo $cells | dokubench convert --canonical | cksum); printf 'count=1\\ttime_ns=1\\tsteps=%d\\tgrid=%s\\n'";
    let worker = format!(
        "echo dokubench-worker 1; while read -r _ _ cells; do {rate} $((${{g% *}} % $1 + 1)) $(echo $cells | dokubench solve); done"
    );
    sandbox.write("w.sh", worker);
    sandbox.write(
        "study.toml",
        format!(
            "solvers = [{}, {}]\ncorpora = ['ten.txt']\nlimit = 1\nrounds = 1\ntimeout = '1m'",
            solver("a", "7"),
            solver("b", "9")
        ),
    );
    sandbox.shell("head -30 disguised.txt >thirty.txt").exits(0);
    let interval = |corpus: &str| {
        sandbox
            .shell(&format!("dokubench run study.toml --corpus {corpus}.txt --out {corpus}"))
            .exits(0);
        let ratios =
            sandbox.run(&format!("export {corpus} --metric steps --figure ratios")).exits(0).stdout;
        let figures = ratios.lines().nth(1).unwrap().split(',').skip(3).take(3);
        figures.map(|figure| format!("{:.6}", figure.parse::<f64>().unwrap())).collect::<Vec<_>>()
    };
    assert_eq!(interval("thirty"), interval("ten"));
    assert!(sandbox.read("thirty/report.md").contains("only 10 different puzzles among its 30"));
}

#[test]
fn convert_finds_the_puzzles_behind_the_disguises() {
    let sandbox = with_disguises();
    let forms = sandbox.run("convert ten.txt --canonical").exits(0).stdout;
    assert_eq!(sandbox.run("convert disguised.txt --canonical").exits(0).stdout, forms.repeat(100));
    assert_eq!(
        sandbox.run("convert disguised.txt --distinct --canonical --to line").exits(0).stdout,
        forms
    );
    assert_eq!(
        sandbox.run("convert disguised.txt --distinct").exits(0).stdout,
        sandbox.shell("head -10 disguised.txt").exits(0).stdout
    );
}

#[test]
fn overlap_counts_copies_disguises_and_shared_solutions() {
    let sandbox = with_disguises();
    sandbox.write("train.txt", sandbox.read("ten.txt") + &lines(&[UNIQUE]));
    let easier = format!("{}{}", &UNIQUE_SOLUTION[..9], &UNIQUE[9..]);
    let disguise = sandbox.read("disguised.txt")[..81].to_owned();
    let stranger = sandbox.run("generate --seed 9").exits(0).stdout;
    sandbox.write("test.txt", lines(&[UNIQUE, &disguise, &easier, stranger.trim(), common::BLANK]));
    assert_eq!(
        sandbox.run("overlap train.txt test.txt --format json").exits(0).json_lines(),
        [
            json!({ "puzzles": 5, "identical": 1, "isomorphic": 2, "same_solution": 3, "without_one_solution": 1 })
        ]
    );
}

#[test]
fn other_settings_give_other_grids_unless_a_seed_is_named() {
    let sandbox = Sandbox::new();
    for (seed, shared) in [("", 0), ("--seed 0", 20)] {
        let generate = |givens| {
            format!("dokubench generate --count 20 --givens {givens} {seed} >{givens}.txt")
        };
        sandbox.shell(&format!("{}; {}", generate(36), generate(28))).exits(0);
        assert_eq!(
            sandbox.run("overlap 36.txt 28.txt --format json").exits(0).json_lines()[0]["same_solution"],
            shared
        );
    }
    let fewer = sandbox.run("generate --count 1 --givens 36").exits(0).stdout;
    assert!(!sandbox.run("generate --count 2 --givens 36").exits(0).stdout.contains(&fewer));
    let first = sandbox.run("generate --count 2 --givens 36").exits(0);
    let seed = first.stderr.strip_prefix("The seed is ").unwrap().trim_end_matches(".\n");
    assert!(
        sandbox
            .run(&format!("generate --count 5 --givens 36 --seed {seed}"))
            .exits(0)
            .stdout
            .starts_with(&first.stdout)
    );
}

#[test]
fn full_grids_fall_into_both_parts_of_a_split() {
    let sandbox = Sandbox::new();
    sandbox.write("grids.txt", sandbox.run("generate --count 40 --kind grid").exits(0).stdout);
    sandbox
        .run("score --solver dlx --corpus grids.txt --split 50%")
        .exits(0)
        .says(&["grids, train", "grids, test"]);
}

#[test]
fn a_puzzle_with_no_disguise_is_counted_beside_those_that_have_some() {
    let sandbox = with_disguises();
    let puzzles = sandbox.shell("head -11 disguised.txt").exits(0).stdout;
    let answers = sandbox.pipe("solve", puzzles.clone()).exits(0).stdout;
    let row = |(index, (puzzle, answer))| {
        format!("{puzzle},{}\n", if index % 10 == 0 { answer } else { "x" })
    };
    let rows: String = puzzles.lines().zip(answers.lines()).enumerate().map(row).collect();
    sandbox.write("answers.csv", format!("puzzle,prediction\n{rows}"));
    sandbox
        .run("score --predictions answers.csv")
        .exits(0)
        .says(&["1 puzzle in every disguise, 0 in only some, and 9 in none"]);
}
