//! Rankings, sweeps, exported tables and proofs, from the command line.

use crate::common::{self, BLANK, CLASHING, Sandbox, TWO_SOLUTIONS, UNIQUE, lines};

/// A worker that reports fixed times, so that the statistics have known values.
fn with_clocks(label: &str, times: [u32; 2]) -> Sandbox {
    let sandbox = Sandbox::new();
    let worker = |time| common::edited_dlx(&format!("s/time_ns=[0-9]*/time_ns={time}/"));
    let solvers = format!(
        "{{ label = '{label}', {} }}, {{ label = 'other', {} }}",
        worker(times[0]),
        worker(times[1])
    );
    sandbox.write(
        "study.toml",
        format!("solvers = [{solvers}]\ncorpora = ['easy']\nsample = 3\nisomorphs = 2"),
    );
    sandbox
}

#[test]
fn a_ratio_ranks_solvers_only_if_the_data_separate_them() {
    for (times, rounds, words) in [
        ([1000, 3000], 2, "| mine | other | 3× | 3–3 | 6 | 0.250 | 1.00 | A is faster |"),
        ([1000, 1000], 2, "| 1× | 1–1 | 6 | 1.000 | 0.00 | cannot be separated |"),
        (
            [3000, 1000],
            1,
            "| other | mine | 3× | - | 6 | 0.250 | 1.00 | no verdict from one round |",
        ),
    ] {
        let sandbox = with_clocks("mine", times);
        sandbox.measure(&format!("study.toml --rounds {rounds} --out run")).exits(0);
        let tables = sandbox.run("export run --format markdown").exits(0).stdout;
        assert!(tables.contains(words), "{tables}");
    }
}

#[test]
fn tables_and_figure_data_are_exported_with_names_as_text() {
    let sandbox = with_clocks("=a_b&c|%", [1000, 4000]);
    sandbox.run("run study.toml --rounds 2 --out run").exits(0);
    let markdown = sandbox.run("export run --format markdown").exits(0).stdout;
    assert!(markdown.contains(r"| \=a_b&amp;c\|% | 6/6 | 0 | 0 | 4 µs | 4× |"), "{markdown}");
    let latex = sandbox.run("export run --format latex").exits(0).stdout;
    assert!(latex.contains(r"=a\_b\&c\textbar{}\%") && latex.contains(r"\toprule"), "{latex}");
    for figure in
        ["cactus", "profile", "distribution", "pairwise", "time-vs-trials", "ratios", "isomorphs"]
    {
        let data = sandbox.run(&format!("export run --figure {figure}")).exits(0).stdout;
        assert!(
            data.contains("'=a_b") && data == sandbox.read(&format!("run/plots/{figure}.csv")),
            "{data}"
        );
    }
    sandbox.run("export run --figure cacus").refuses(&["`cactus`"]);
}

#[test]
fn a_sweep_enters_a_backend_once_for_each_value() {
    let sandbox = Sandbox::new();
    sandbox
        .measure(
            "--solver sat:encoding=minimal|reduced --corpus easy --sample 1 --rounds 1 --out run",
        )
        .exits(0);
    let mut solvers: Vec<String> =
        sandbox.export("run").iter().map(|row| row["solver"].to_string()).collect();
    solvers.sort();
    assert_eq!(solvers, ["\"sat:encoding=minimal\"", "\"sat:encoding=reduced\""]);
}

#[test]
fn small_counts_are_proved() {
    let sandbox = Sandbox::new();
    sandbox.write("four.txt", lines(&[UNIQUE, TWO_SOLUTIONS, CLASHING, BLANK]));
    sandbox.write(
        "study.toml",
        "solvers = ['dlx']\nreferences = []\ncorpora = ['four.txt']\nlimit = 3",
    );
    let report = sandbox.measure("study.toml --save-proofs --rounds 1 --out run").exits(0).stdout;
    assert!(report.contains("proofs back 3 of the 3"), "{report}");
    // With no references, only the proofs can have made these more than unchecked.
    assert!(sandbox.export("run").iter().all(|row| row["status"] == "ok"));
    assert!(sandbox.read("run/proofs/instance-2.drat").ends_with("0\n"));

    let ran = sandbox.run("count four.txt --limit 3 --certify").exits(0);
    assert_eq!((&*ran.stdout, &*ran.stderr), ("1\n2\n0\n3\n", ""));
    assert!(
        sandbox.pipe("count --certify", "................").exits(0).stderr.contains("not proved")
    );
}

#[test]
fn a_spread_across_isomorphs_is_claimed_only_above_noise() {
    let sandbox = Sandbox::new();
    let by_grid = common::edited_dlx("s/time_ns=[0-9]*/time_ns=1000/; /grid=[1-4]/s/=1000/=3000/");
    let steady = common::edited_dlx("s/time_ns=[0-9]*/time_ns=1000/");
    let solvers = format!("{{ label = 'fussy', {by_grid} }}, {{ label = 'steady', {steady} }}");
    sandbox.write("study.toml", format!("solvers = [{solvers}]\nrounds = 2"));
    sandbox.run("run study.toml --corpus easy --sample 3 --isomorphs 8 --out easy").exits(0);
    sandbox.run("export easy --format markdown").exits(0).says(&[
        "| fussy | 3 | 3× | 3× | 3× | 1× | above noise |",
        "| steady | 3 | 1× | 1× | 1× | 1× | within noise |",
    ]);
    assert!(sandbox.read("easy/report.md").contains("matters most to fussy"));

    sandbox.write("blank.txt", BLANK);
    sandbox.run("run --solver dlx --corpus blank.txt --isomorphs 5 --out blank").exits(0);
    let report = sandbox.read("blank/report.md");
    assert!(!report.contains("Disguising") && !report.contains("Spread across"), "{report}");
}

#[test]
fn the_method_says_only_what_the_run_did() {
    let sandbox = Sandbox::new();
    let method = |limit: u32| {
        let flags =
            format!("--solver dlx --corpus minimal --sample 2 --isomorphs 0 --limit {limit}");
        sandbox.run(&format!("run {flags} --out {limit}")).exits(0);
        sandbox.read(&format!("{limit}/report.md")).split("## Method").nth(1).unwrap().to_owned()
    };
    let first_solution = method(1);
    assert!(first_solution.contains("no reference solver was asked"), "{first_solution}");
    assert!(!first_solution.contains("taking turns") && !first_solution.contains("isomorph is"));
    assert!(method(2).contains("did not settle 2 counts: 2 confirmed by two solvers"));
}

#[test]
fn repeated_puzzles_and_solvers_with_no_puzzle_in_common_are_named_for_what_they_are() {
    let sandbox = Sandbox::new();
    sandbox
        .write("same.txt", common::lines(&[common::UNIQUE, common::UNIQUE, common::TWO_SOLUTIONS]));
    let only = |label: &str, count: u32| {
        let solver = common::edited_dlx(&format!("s/^count=[^{count}].*/unsupported/"));
        format!("{{ label = '{label}', {solver} }}")
    };
    sandbox.write(
        "study.toml",
        format!(
            "solvers = [{}, {}]\ncorpora = ['same.txt']\nrounds = 2",
            only("x", 1),
            only("y", 2)
        ),
    );
    sandbox
        .run("run study.toml --out run")
        .exits(0)
        .says(&["same has only 2 different puzzles among its 3"]);
    assert!(sandbox.read("run/report.md").contains("attempts none of the same instances"));
}
