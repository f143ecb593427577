//! Programs that answer a whole file, played by `dokubench solve` and `sed`.

use crate::common::{DOKUBENCH, Sandbox};

fn with_batch(edit: &str, others: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let batch =
        format!(r#"batch = ['sh', '-c', '"$0" solve "$1" | {edit}', {DOKUBENCH:?}, '{{file}}']"#);
    sandbox.write("study.toml", format!("solvers = [{{ label = 'all', {batch} }}, {others}]\ncorpora = ['easy', 'unsolvable']\nsample = 6\nrounds = 2"));
    sandbox
}

#[test]
fn a_batch_gets_a_throughput_beside_the_backends_and_no_time_for_a_puzzle() {
    let sandbox = with_batch("cat", "'dlx', 'band'");
    let printed = sandbox.run("run study.toml --out run").exits(0).stdout;
    let (times, throughput) = printed.split_once("whole file").unwrap();
    assert!(
        !times.contains("all [")
            && throughput.matches("6/6").count() == 6
            && throughput.contains("all [batch]"),
        "{printed}"
    );
    let rows = sandbox.export("run --solver all");
    assert!(
        rows.len() == 24
            && rows.iter().all(|row| row["status"] == "ok"
                && row["time_ns"].is_null()
                && row["timing"] == "batch")
    );
    assert!(!sandbox.read("run/plots/cactus.csv").contains("all"));

    sandbox
        .shell("for i in 1 2; do dokubench run --no-report study.toml --shard $i/2 --out $i; done")
        .exits(0);
    assert_eq!(
        sandbox
            .run("merge 1 2 --out whole --no-report")
            .exits(0)
            .stdout
            .split_once("whole file")
            .unwrap()
            .1
            .matches("6/6")
            .count(),
        6
    );
    sandbox.measure("--extend run --solver cp --out more").exits(0).says(&["all [batch] 6/6"]);
    sandbox.write(
        "run/batches.json",
        sandbox.read("run/batches.json").replace("\"time_ns\": ", "\"time_ns\": 1"),
    );
    sandbox.run("report run").refuses(&["batches.json is damaged"]);
}

#[test]
fn a_batch_may_be_the_only_solver() {
    let sandbox = with_batch("cat", "");
    sandbox.run("run study.toml --out run").exits(0).says(&["all [batch] 6/6"]);
    assert!(sandbox.read("run/report.md").contains("Every answer was checked"));
    sandbox.run("plot run cactus --out x.pdf").refuses(&["nothing to draw"]);
    sandbox.run("check study.toml --count 5").exits(0);
}

#[test]
fn an_answer_that_is_dropped_added_or_out_of_order_is_caught() {
    for (edit, words) in [
        (
            "sed 2d",
            "printed 5 answers for 6 puzzles, and gave the solution of the file's puzzle 3 as its answer 2",
        ),
        ("sed 6d", "printed 5 answers for 6 puzzles"),
        ("sed 6p", "printed 7 answers for 6 puzzles"),
        ("tac", "gave the solution of the file's puzzle 6 as its answer 1"),
        ("head -n 3; exit 9", "exit status: 9"),
    ] {
        let sandbox = with_batch(edit, "");
        let printed = sandbox
            .measure("study.toml --corpus easy --sample 6 --out run")
            .exits(1)
            .says(&[words])
            .stdout;
        let row = printed.lines().find(|line| line.contains("[batch]")).unwrap();
        assert_eq!(row.split_whitespace().nth(4), Some("-"), "it must get no throughput: {row}");
    }
}
