//! A summary says what it is of, and a page's instructions work.

use crate::common::{self, Sandbox, UNIQUE, UNIQUE_SOLUTION};
use std::collections::HashMap;

fn rows(csv: &str) -> Vec<HashMap<String, String>> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

/// A worker that solves as `dlx` does. `sh` works out its fields from the number `$n` of its puzzle in `five.txt`.
fn scripted(sandbox: &Sandbox, label: &str, fields: &str) -> String {
    sandbox.write("five.txt", sandbox.run("generate --count 5 --seed 1").exits(0).stdout);
    let solve = format!("$(echo $cells | {:?} solve)", common::DOKUBENCH);
    let number = "n=$(grep -nxF $cells five.txt | cut -d: -f1); n=${n:-0}";
    let script = format!(
        "echo dokubench-worker 1; while read -r _ _ cells; do {number}; echo \"count=1\ttime_ns=9000000\t{fields}\tgrid={solve}\"; done"
    );
    sandbox.write(&format!("{label}.sh"), script);
    format!("{{ label = '{label}', worker = ['sh', '{label}.sh'] }}")
}

fn run_scripted(sandbox: &Sandbox, solvers: &[String]) {
    sandbox.write(
        "study.toml",
        format!(
            "solvers = [{}]\ncorpora = ['five.txt']\nlimit = 1\nrounds = 1\ntimeout = '1m'",
            solvers.join(", ")
        ),
    );
    sandbox.measure("study.toml --out run").exits(0);
}

#[test]
fn an_unsolved_instance_stays_in_every_column() {
    let sandbox = Sandbox::new();
    let run =
        "run --solver cp:propagation=singles --corpus minimal --sample 50 --rounds 1 --timeout 1m";
    sandbox.run(&format!("{run} --out whole")).exits(0);
    sandbox.run(&format!("{run} --trials 1 --out cut")).exits(0);
    let [whole, cut] =
        ["whole", "cut"].map(|run| rows(&sandbox.read(&format!("{run}/summary.csv"))).remove(0));
    let share: f64 = whole["no_guess_share"].parse().unwrap();
    assert!(0.0 < share && share < 1.0 && cut["no_guess_share"] == whole["no_guess_share"]);
    assert_eq!(cut["mean_trials"], format!("{:.2}", 1.0 - share));
    assert!(
        cut["lower_bounds"].ends_with("mean_trials mean_guesses")
            && whole["lower_bounds"].is_empty()
    );
}

#[test]
fn counts_of_zero_and_ties_are_shown_as_they_are_in_any_order() {
    let sandbox = Sandbox::new();
    let solvers = [
        ("never", "0"),
        ("also-never", "0"),
        ("once", "$((n == 1))"),
        ("often", "$((n + 1))"),
        ("wild", "$((n == 1 ? 999 : 1))"),
    ];
    let solvers =
        solvers.map(|(label, guesses)| scripted(&sandbox, label, &format!("guesses={guesses}")));
    run_scripted(&sandbox, &solvers);
    let table = |name: &str, solvers: &str| {
        let solvers = solvers.replace(' ', " --solver ");
        let ran = sandbox.run(&format!(
            "export run --metric guesses --format markdown --table {name} --solver {solvers}"
        ));
        let mut lines: Vec<String> = ran.exits(0).stdout.lines().map(Into::into).collect();
        lines.sort();
        lines.join("\n")
    };
    for name in ["ratios", "virtual-best"] {
        assert_eq!(
            table(name, "never also-never once often"),
            table(name, "often once also-never never")
        );
    }
    assert!(table("virtual-best", "never once").contains("| never | 5/5 | 4 | 0 | 0.2 | - |"));
    assert!(table("virtual-best", "once often").contains("| once | 5/5 | 0 | 0 | 4 | 20× |"));
    assert!(table("ratios", "once often").contains("| once | often | 20× |"));
    assert!(table("ratios", "never wild").contains("A has fewer"));
    assert!(table("ratios", "never once").contains("cannot be separated"));
    let ratios = table("ratios", "never often");
    assert!(
        ratios.contains("| never | often | - | - |")
            && ratios.contains("A has fewer | means: A 0, B 4 |"),
        "{ratios}"
    );
}

#[test]
fn a_headline_gives_the_total_too_if_that_favours_the_other_solver() {
    let sandbox = Sandbox::new();
    let solvers = [
        scripted(&sandbox, "spiky", "steps=$((n == 1 ? 2000 : 10))"),
        scripted(&sandbox, "steady", "steps=$((n == 1 ? 1000 : 40))"),
    ];
    sandbox.write("five.txt", sandbox.run("generate --count 20 --seed 1").exits(0).stdout);
    run_scripted(&sandbox, &solvers);
    sandbox
        .run("report run --metric steps --out view")
        .exits(0)
        .says(&["A usually has fewer, but B in total"]);
    assert!(
        sandbox
            .read("view/report.md")
            .contains("on the typical puzzle, but 0.804 times as many steps in total")
    );
}

#[test]
fn trials_are_compared_only_where_they_mean_the_same() {
    let sandbox = Sandbox::new();
    sandbox
        .measure(
            "--solver dlx --solver cp --solver band --corpus hard --sample 5 --rounds 1 --out run",
        )
        .exits(0);
    let pairs = |metric: &str| {
        let ratios = rows(
            &sandbox.run(&format!("export run --metric {metric} --figure ratios")).exits(0).stdout,
        );
        ratios
            .iter()
            .map(|row| [&row["a"], &row["b"]].iter().any(|label| *label == "dlx"))
            .collect::<Vec<_>>()
    };
    assert_eq!((pairs("trials"), pairs("guesses").len()), (vec![false], 3));
    let tables = sandbox
        .run("export run --metric trials --format markdown")
        .exits(0)
        .says(&["NOT COMPARABLE", "even a forced one (dlx)"]);
    assert!(!tables.stdout.contains("virtual best"));
    sandbox.run("plot run pairwise --metric trials --out a.svg").refuses(&["mean the same"]);
}

#[test]
fn a_solver_that_lowers_the_limit_is_named() {
    let sandbox = Sandbox::new();
    let batch = format!("{{ label = 'mine', batch = [{:?}, 'solve'] }}", common::DOKUBENCH);
    sandbox.write(
        "study.toml",
        format!("solvers = ['dlx', {batch}]\ncorpora = ['easy']\nsample = 2\nrounds = 1"),
    );
    assert!(
        sandbox
            .run("run study.toml --out run")
            .exits(0)
            .stderr
            .contains("the limit is 1 for every solver, since `mine`")
    );
    let report = sandbox.read("run/report.md");
    let opening = report.split("## Findings").next().unwrap();
    for words in [
        "dlx: exact cover",
        "mine: an outside program",
        "easy-v1: 2 puzzles of 9x9 with 36 givens. One solution.",
        "all that mine can do",
    ] {
        assert!(opening.contains(words), "no `{words}` in: {opening}");
    }
    sandbox.run("run study.toml --solver dlx --out alone").exits(0);
    assert!(sandbox.read("alone/report.md").contains("up to two solutions"));
}

#[test]
fn latex_has_labelled_tables_with_the_warnings_as_their_notes() {
    let sandbox = Sandbox::new();
    sandbox.write("twice.txt", common::lines(&[UNIQUE, UNIQUE]));
    sandbox.measure("--solver dlx --solver cp --corpus twice.txt --corpus easy --sample 2 --rounds 1 --out run").exits(0);
    let all = sandbox.run("export run --format latex").exits(0).stdout;
    let outside: String = all
        .split("\\end{table*}")
        .map(|part| part.split("\\begin{table*}").next().unwrap())
        .collect();
    assert!(
        outside.lines().all(|line| line.is_empty() || line.starts_with(['%', '\\'])),
        "{outside}"
    );
    assert_eq!(all.matches("\\label{tab:").count(), all.matches("\\begin{table*}").count());

    let one = sandbox.run("export run --format latex --table by-corpus").exits(0);
    assert_eq!(one.stdout.matches("\\begin{table*}").count(), 1);
    one.says(&["\\label{tab:by-corpus}", "solver & twice & easy-{}v1", "only 1 different puzzle"]);
    sandbox.run("export run --format latex --table ratio").refuses(&["did you mean `ratios`"]);
}

#[test]
fn history_names_the_commit_that_slowed_a_solver_even_if_it_also_broke_it() {
    let sandbox = Sandbox::new();
    sandbox
        .shell("git init -q; git config user.name Test; git config user.email test@example.com")
        .exits(0);
    for (commit, time, last_digit) in [
        ("Begin", 10, "&"),
        ("Tidy", 10, "&"),
        ("Slow it", 30, "9"),
        ("Mend it", 30, "&"),
        ("Rest", 30, "&"),
    ] {
        // It is wrong on the one puzzle whose solution starts with 654.
        let solver = common::edited_dlx(&format!(
            "s/time_ns=[0-9]*/time_ns={time}000/; /grid={}/s/.$/{last_digit}/",
            &UNIQUE_SOLUTION[..9]
        ));
        sandbox.write(
            "puzzles.txt",
            format!("{UNIQUE}\n{}", sandbox.run("generate --count 3 --seed 1").exits(0).stdout),
        );
        sandbox.write(
            "study.toml",
            format!(
                "solvers = [{{ label = 'mine', {solver} }}]\ncorpora = ['puzzles.txt']\nrounds = 4"
            ),
        );
        sandbox.shell(&format!("git add study.toml; git commit -q --allow-empty -m '{commit}'; dokubench run --no-report study.toml --out 'run-{commit}'")).exits(i32::from(last_digit != "&"));
    }
    sandbox.shell("dokubench history run-* --out trend").exits(0);
    let page = sandbox.read("trend/history.html");
    let opening = page.split("<ul>").nth(1).unwrap().split("</ul>").next().unwrap();
    assert!(
        opening.contains("Slow it")
            && opening.contains("the time of mine on puzzles changed by +200"),
        "{opening}"
    );
    assert!(!opening.contains("Mend it"));
}

#[test]
fn the_reports_commands_replay_its_searches_and_repeat_its_study() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.txt", sandbox.run("generate --count 4 --seed 1").exits(0).stdout);
    let solvers =
        "--solver counted --solver dlx --solver cp:values=random --solver cdcl --solver band";
    sandbox
        .run(&format!(
            "run {solvers} --corpus mine.txt --isomorphs 2 --seeds 3 --timeout 1m --out run"
        ))
        .exits(0);
    let report = sandbox.read("run/report.md");
    let hardest = report.split("## Hardest puzzles").nth(1).unwrap().split("\n## ").next().unwrap();
    let (mut trials, mut followed) = (Vec::new(), 0);
    for line in hardest.lines() {
        if let Some(command) = line.trim().strip_suffix(" --out replay.html") {
            let expected: String = trials.remove(0);
            let replay = sandbox.shell(&format!("{command} --steps 1")).exits(0).stdout;
            assert!(
                replay.contains(&format!(" {expected} trial")),
                "{command} has not {expected} trials: {replay}"
            );
            followed += 1;
        } else if let Some((costs, _)) = line.split_once(". It is instance") {
            trials =
                costs.split("; ").map(|cost| cost.rsplit(' ').nth(1).unwrap().to_owned()).collect();
        }
    }
    assert_eq!(followed, 10);

    let repeat = report.lines().last().unwrap();
    sandbox
        .shell(&format!("rm mine.txt; mkdir other; mv run other/copy; cd other/copy; {repeat}"))
        .exits(0);
    assert_eq!(sandbox.untimed("other/again"), sandbox.untimed("other/copy"));
}

#[test]
fn a_headline_says_what_its_penalties_and_its_repeats_count_for() {
    let sandbox = Sandbox::new();
    let five = sandbox.run("generate --count 5 --givens 45 --seed 1").exits(0).stdout;
    let hard = sandbox.shell("dokubench convert hard --to line | sed -n 1p").exits(0).stdout;
    sandbox.write("five.txt", &five);
    sandbox.write("repeats.txt", five + &hard.repeat(9));
    let solvers = "--solver dfs --solver dlx --corpus five.txt";
    sandbox.run(&format!("run {solvers} --corpus repeats.txt --trials 9999 --out run")).exits(0);
    let report = sandbox.read("run/report.md");
    for words in [
        "over all instances, repeats included",
        "(with each different puzzle counted once)",
        "five and repeats have 5 puzzles in common",
    ] {
        assert!(report.contains(words), "{words}: {report}");
    }
    sandbox
        .run("run --solver dfs --solver dlx --corpus easy-v1 --sample 12 --trials 300 --out cut")
        .exits(0);
    sandbox.run("report cut --metric guesses --out view").exits(0);
    let report = sandbox.read("view/report.md");
    assert!(report.contains("guesses, against 0, with unsolved instances counted at"), "{report}");
}

#[test]
#[ignore = "needs python3"]
fn a_function_that_imports_its_neighbours_is_repeated_from_the_run_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("mine/one.txt", UNIQUE);
    sandbox.write("mine/sudoku.py", "# The answers are elsewhere.\nfrom search.core import solve");
    sandbox.write("mine/search/core.py", format!("def solve(grid): return '{UNIQUE_SOLUTION}'"));
    sandbox.write("mine/answers.py", "");
    sandbox.write(
        "mine/study.toml",
        "solvers = [{ python = 'sudoku.py:solve' }]\ncorpora = ['one.txt']",
    );
    sandbox.measure("mine/study.toml --out run").exits(0);
    assert!(!sandbox.shell("find run").exits(0).stdout.contains("answers"));
    sandbox
        .shell("rm -r mine; cd run; dokubench run --no-report . --out ../again --allow-commands")
        .exits(0);
}
