//! `compare`, `ab`, `baseline` and `history`, on workers whose clocks and counters are scripted.

mod ab;
mod baseline;
mod compare;
mod history;

use crate::common::{self, Sandbox};
use serde_json::{Value, json};

/// A study of `dlx` under each label, with its replies put through that `sed` script.
fn write_study(sandbox: &Sandbox, solvers: &[(&str, &str)]) {
    let table = |(label, edit): &(&str, &str)| {
        format!("{{ label = '{label}', {} }}", common::edited_dlx(edit))
    };
    let solvers: Vec<String> = solvers.iter().map(table).collect();
    sandbox.write(
        "study.toml",
        format!("solvers = [{}]\ncorpora = ['easy']\nsample = 3\nrounds = 2", solvers.join(", ")),
    );
}

const STEADY: &str = "s/time_ns=[0-9]*/time_ns=1000/; s/trials=[0-9]*/trials=100/";
const SLOWER: &str = "s/time_ns=[0-9]*/time_ns=1100/; s/trials=[0-9]*/trials=100/";
const COSTLIER: &str = "s/time_ns=[0-9]*/time_ns=1000/; s/trials=[0-9]*/trials=101/";
const WRONG: &str = "s/^count=.*/count=0\ttime_ns=1000/";

/// Measures `mine` under each edit, into a folder of that name. Only a false count is a finding.
fn measure_each(sandbox: &Sandbox, runs: &[(&str, &str)], flags: &str) {
    for (name, edit) in runs {
        write_study(sandbox, &[("mine", edit)]);
        let code = i32::from(edit.contains("count=0"));
        sandbox.measure(&format!("study.toml {flags} --out {name}")).exits(code);
    }
}

fn with_runs(runs: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    measure_each(&sandbox, runs, "");
    sandbox
}

fn verdicts(sandbox: &Sandbox, arguments: &str, code: i32) -> Value {
    let whole: Value = serde_json::from_str(
        &sandbox.run(&format!("{arguments} --format json")).exits(code).stdout,
    )
    .unwrap();
    json!([whole["verdict"], whole["correctness"], whole["effort"], whole["time"]])
}

/// Edits the text of a run's manifest.
fn edit_manifest(sandbox: &Sandbox, run: &str, old: &str, new: &str) {
    let name = format!("{run}/manifest.json");
    sandbox.write(&name, sandbox.read(&name).replace(old, new));
}

/// Ten puzzles, and a `sed` address that matches the answer to the first alone.
fn with_ten_puzzles() -> (Sandbox, String) {
    let sandbox = Sandbox::new();
    sandbox.write("ten.txt", sandbox.run("generate --count 10").exits(0).stdout);
    let address =
        format!("/{}/", sandbox.run("solve ten.txt").exits(0).stdout.lines().next().unwrap());
    (sandbox, address)
}

fn run_on_ten(sandbox: &Sandbox, runs: &[(&str, &str)]) {
    measure_each(sandbox, runs, "--corpus ten.txt --sample 10 --rounds 4");
}
