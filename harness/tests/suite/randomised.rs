//! Seeds as replicates, a limit on trials, and training and test parts.

use crate::common::{self, DOKUBENCH, Sandbox};
use serde_json::Value;
use std::collections::BTreeSet;

const RANDOM: &str = "cp:values=random,propagation=singles";

fn distinct(rows: &[Value], column: &str) -> BTreeSet<String> {
    rows.iter().map(|row| row[column].to_string()).collect()
}

#[test]
fn each_seed_of_a_backend_is_the_run_that_its_option_would_give() {
    let sandbox = Sandbox::new();
    let study = "--corpus hard --sample 2 --limit 1";
    sandbox
        .run(&format!(
            "run --solver {RANDOM} --solver cp --solver dlx {study} --seeds 12 --out run"
        ))
        .exits(0)
        .says(&["The seed changed no count of trials for cp,", "24/24"]);
    let rows = sandbox.export(&format!("run --solver {RANDOM}"));
    assert_eq!((rows.len(), distinct(&rows, "seed").len()), (24, 12));
    assert_eq!(distinct(&sandbox.export("run --solver dlx"), "seed"), ["null".to_owned()].into());

    sandbox.measure(&format!("--solver {RANDOM},seed=11 {study} --rounds 1 --out fixed")).exits(0);
    let counters = |rows: &[Value]| distinct(rows, "counters");
    let eleventh: Vec<Value> = rows.iter().filter(|row| row["seed"] == 11).cloned().collect();
    assert_eq!(counters(&eleventh), counters(&sandbox.export("fixed")));
    assert!(counters(&rows).len() > 4);
    for figure in ["runtime", "runtime-trials", "survival", "survival-trials"] {
        assert!(sandbox.read("run/report.tex").contains(&format!("plots/{figure}.pdf")));
        sandbox.run(&format!("plot run {figure} --out {figure}.svg")).exits(0);
    }
    sandbox.measure("run --out again").exits(0);
    assert_eq!(sandbox.untimed("again"), sandbox.untimed("run"));
    sandbox
        .run(&format!("run --solver {RANDOM},seed=1 --solver dlx --seeds 3"))
        .refuses(&["no solver takes one"]);
}

/// The outside solver takes its seed in microseconds, so its mean is uncertain however often each seed is repeated.
#[test]
fn rounds_of_one_seed_are_no_more_evidence_than_that_seed() {
    let sandbox = Sandbox::new();
    let seeded = format!(
        r#"worker = ['sh', '-c', '"$0" worker dlx | stdbuf -oL sed s/time_ns=[0-9]*/time_ns={{seed}}000/', {DOKUBENCH:?}]"#
    );
    let steady = common::edited_dlx("s/time_ns=[0-9]*/time_ns=1000/");
    sandbox.write("study.toml", format!("solvers = [{{ label = 'seeded', {seeded} }}, {{ label = 'steady', {steady} }}]\ncorpora = ['easy']\nsample = 3\nseeds = 3"));
    for rounds in [1, 4] {
        // The logarithms of 1, 2 and 3 have a mean of 0.597 and a standard error of 0.321, and t(2) is 4.30.
        sandbox
            .measure(&format!("study.toml --rounds {rounds} --out run-{rounds}"))
            .exits(0)
            .says(&["1.82× 0.457–7.22", "cannot be separated"]);
    }
    let survival = sandbox.run("export run-4 --solver seeded --figure survival").exits(0).stdout;
    assert_eq!(survival.lines().count(), 1 + 3 * 3);
    assert!(survival.ends_with("seeded,3000.0,1.0,0.0\n"), "{survival}");
}

#[test]
fn a_limit_on_trials_bounds_trials_and_is_not_passed_off_as_a_time() {
    let sandbox = Sandbox::new();
    let run = "run --solver dfs --solver dlx --solver sat --corpus hard --sample 3 --rounds 3 --trials 1000 --timeout 1m --out run";
    let ran = sandbox.run(run).exits(0).says(&[
        "The limit of 1,000 trials stopped some solves of dfs",
        "did not hold for sat",
        "60 s*",
    ]);
    // Only the two means of trials are bounds.
    let bounds = ran.stdout.split_whitespace().filter(|word| word.contains(['>', '≥']));
    assert_eq!(bounds.collect::<Vec<_>>(), [">1k", ">446"], "{}", ran.stdout);
    assert_eq!(
        distinct(&sandbox.export("run --solver dfs"), "detail"),
        ["\"out of trials\"".to_owned()].into()
    );
    assert!(
        sandbox
            .read("run/plots/ratios.svg")
            .contains("Solves that ran out of trials count at the time limit as a penalty")
    );
    sandbox.run("report run --metric trials").exits(0).says(&[
        "dfs 0/3 >1k",
        "≥",
        "capped: A 1, B 3",
    ]);
}

#[test]
fn a_split_is_disjoint_and_keeps_disguises_of_a_puzzle_together() {
    let sandbox = Sandbox::new();
    sandbox
        .measure("--solver band --corpus minimal --sample 40 --isomorphs 3 --rounds 1 --out source")
        .exits(0);
    let disguised: Vec<String> = sandbox
        .export("source")
        .iter()
        .map(|row| format!("{},{}\n", row["cells"].as_str().unwrap(), row["puzzle"]))
        .collect();
    sandbox.write("all.csv", "puzzle,original\n".to_owned() + &disguised.concat());

    let run = "run --no-report --solver band --corpus all.csv --rounds 1 --split 30%";
    sandbox.run(&format!("{run} --out both")).exits(0).says(&["all, train band", "all, test band"]);
    let rows = sandbox.export("both");
    let [train, test] = ["all, train", "all, test"].map(|part| {
        distinct(
            &rows.iter().filter(|row| row["corpus"] == part).cloned().collect::<Vec<_>>(),
            "original",
        )
    });
    assert!(train.is_disjoint(&test) && rows.len() == 120);
    assert_eq!((train.len(), test.len()), (28, 12), "a split must stay as it is in every release");

    sandbox.write("study.toml", "solvers = ['band']\nrounds = 1\nseed = 9\ncorpora = [{ source = 'all.csv', split = '30%' }]");
    sandbox.measure("study.toml --part test --out test").exits(0);
    assert_eq!(
        distinct(&sandbox.export("test"), "original"),
        test,
        "no seed may move a puzzle across"
    );
}
