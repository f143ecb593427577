//! `history`: the trend over many runs.

use super::*;

#[test]
fn history_sees_a_slowdown_past_a_timeout_and_tells_wrong_from_unsolved() {
    let (sandbox, first) = with_ten_puzzles();
    let timeout = format!("{STEADY}; {first}s/.*/timeout/");
    let slower = format!(
        "s/time_ns=[0-9]*/time_ns=9000/; s/trials=[0-9]*/trials=100/; {first}s/.*/timeout/"
    );
    let wrong = format!("{STEADY}; {first}s/.*/count=0\ttime_ns=1000/");
    run_on_ten(&sandbox, &[("a", &timeout), ("b", &timeout), ("c", &slower), ("d", &wrong)]);
    let rows = sandbox.run("history a b c d --by given --format json").exits(0).stdout;
    let rows: Vec<Value> = serde_json::from_str(&rows).unwrap();
    // Nine of the ten take nine times as long.
    assert_eq!(rows[2]["shifts"], json!(["time +622.5%"]));
    assert_eq!(
        json!([rows[3]["wrong"], rows[3]["unsolved"], rows[3]["time"]]),
        json!([1, 0, null])
    );
}

#[test]
fn history_marks_the_run_where_a_shift_began() {
    let sandbox = with_runs(&[
        ("v10", SLOWER),
        ("v8", STEADY),
        ("v9", STEADY),
        ("v11", SLOWER),
        ("v12", COSTLIER),
    ]);
    let rows = sandbox
        .run("history v8 v9 v10 v11 v12 --by label --format json --out trend")
        .exits(0)
        .stdout;
    let rows: Vec<Value> = serde_json::from_str(&rows).unwrap();
    let shifts: Vec<_> = rows.iter().map(|row| json!([row["run"], row["shifts"]])).collect();
    let expected = json!([
        ["v8", []],
        ["v9", []],
        ["v10", ["time +10.0%"]],
        ["v11", []],
        ["v12", ["trials +1.0%", "time -9.1%"]]
    ]);
    assert_eq!(json!(shifts), expected);
    assert!(sandbox.path("trend/history.png").exists());
    sandbox.measure("study.toml --timeout 500ns --out starved").exits(0);
    assert!(!sandbox.run("history v12 starved --by given").exits(0).stdout.contains("time -"));
}

#[test]
fn a_fault_that_a_tracker_would_not_see_is_a_finding() {
    let sandbox = with_runs(&[("sound", STEADY), ("wrong", WRONG)]);
    sandbox.run("history sound wrong --by given --format bencher").exits(1);
    sandbox.run("history wrong sound --by given --format bencher").exits(0);
}
