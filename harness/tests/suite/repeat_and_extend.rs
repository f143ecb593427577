//! A run folder stands alone: it can be measured again, and given more solvers.

use crate::common::{self, DOKUBENCH, Sandbox, TWO_SOLUTIONS, UNIQUE, lines};
use serde_json::Value;
use std::fs;

/// A worker whose every solve takes the nanoseconds in the file `time`, which the test may change.
fn steady(label: &str, factor: u64) -> String {
    let script = format!(
        r#""$0" worker dlx | stdbuf -oL sed "s/time_ns=[0-9]*/time_ns=$(({factor} * $(cat time)))/""#
    );
    format!("{{ label = '{label}', worker = ['sh', '-c', '{script}', {DOKUBENCH:?}] }}")
}

/// Each pair in the data of the figure `ratios`, as a map from column to text.
fn ratios(sandbox: &Sandbox, arguments: &str) -> Vec<std::collections::HashMap<String, String>> {
    let csv = sandbox.run(&format!("export {arguments} --figure ratios")).exits(0).stdout;
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

#[test]
fn a_run_outlives_its_corpus_and_goes_on_to_a_paper() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.csv", format!("puzzle,rating\n{UNIQUE},1.5\n{TWO_SOLUTIONS},7\n"));
    sandbox
        .measure(
            "--solver dlx --solver counted --corpus mine.csv --isomorphs 3 --rounds 2 --out first",
        )
        .exits(0);
    fs::remove_file(sandbox.path("mine.csv")).unwrap();
    fs::rename(sandbox.path("first"), sandbox.path("moved")).unwrap();

    sandbox.measure("moved --out again").exits(0);
    assert_eq!(sandbox.untimed("again"), sandbox.untimed("moved"));
    assert_eq!(sandbox.read("again/instances.jsonl"), sandbox.read("moved/instances.jsonl"));
    sandbox.run("compare moved again").exits(0).says(&["Search effort: unchanged"]);

    sandbox
        .measure("--extend again --solver cp --link dlx --out more")
        .exits(0)
        .says(&["NOT INTERLEAVED: cp"]);
    let old_times = |run: &str| -> Vec<Value> {
        let rows = sandbox.export(run).into_iter().filter(|row| row["extension"].is_null());
        rows.map(|row| row["time_ns"].clone()).collect()
    };
    assert_eq!(old_times("more"), old_times("again"));

    let plot =
        "plot more pairwise --solver cp --solver dlx --rename cp=Ours --width 3.3in --bare --out";
    sandbox
        .run(&format!("{plot} pair.pdf"))
        .exits(0)
        .says(&["The times of Ours are from a later sitting"]);
    let pdf = String::from_utf8_lossy(&fs::read(sandbox.path("pair.pdf")).unwrap()).into_owned();
    let page = pdf.split("/MediaBox").nth(1).unwrap().trim_start();
    assert!(pdf.starts_with("%PDF-1.5") && page.starts_with("[0 0 237."), "{}", &page[..30]);
    sandbox.run(&format!("{plot} pair.svg")).exits(0);
    let svg = sandbox.read("pair.svg");
    assert!(
        svg.contains("Time of Ours") && !svg.contains("counted") && !svg.contains("Solver against")
    );
}

#[test]
fn a_repeat_may_change_how_it_measures_but_not_its_puzzles() {
    let sandbox = Sandbox::new();
    sandbox
        .measure(
            "--solver dlx --solver cp --corpus easy --sample 5 --isomorphs 2 --rounds 1 --out run",
        )
        .exits(0);
    sandbox.measure("run --solver cp --solver dfs --rounds 2 --out other").exits(0);
    assert_eq!(sandbox.export("other").len(), 2 * 10 * 2);
    sandbox.run("run run --sample 2").refuses(&["--sample cannot change a stored run"]);
    sandbox.run("run run --solver mine").refuses(&["The run's own solvers are dlx, cp"]);

    for shard in 1..=2 {
        sandbox.measure(&format!("run --shard {shard}/2 --out part-{shard}")).exits(0);
    }
    sandbox.run("merge part-1 part-2 --out merged --no-report").exits(0);
    assert_eq!(sandbox.untimed("merged"), sandbox.untimed("run"));

    sandbox
        .write("run/instances.jsonl", sandbox.read("run/instances.jsonl").replacen("..", ".1", 1));
    sandbox.run("run run").refuses(&["instances.jsonl is damaged"]);
}

#[test]
fn outside_solvers_are_kept_and_run_only_when_the_user_agrees() {
    let sandbox = Sandbox::new();
    let witness = sandbox.path("was-run");
    sandbox.write(
        "project/bin/start.sh",
        format!("touch {witness:?}; . ./engine.sh; . \"${{1#--with=}}\""),
    );
    sandbox.write("project/engine.sh", "engine=dlx");
    sandbox.write("shared.sh", format!("exec {DOKUBENCH:?} worker $engine"));
    let solver = "worker = ['sh', 'bin/start.sh', '--with=../shared.sh'], files = ['engine.sh', '../shared.sh'], version = ['echo', 'mine 1.2']";
    sandbox.write(
        "project/study.toml",
        format!(
            "solvers = [{{ label = 'mine', {solver} }}]\ncorpora = ['easy']\nsample = 3\nrounds = 1"
        ),
    );
    sandbox.run("run project/study.toml --out run").exits(0);
    assert!(sandbox.read("run/report.md").contains("Its version is: mine 1.2"));
    sandbox.shell("rm -r project shared.sh was-run").exits(0);

    let shown = [
        "for mine, in run/programs/",
        "sh bin/start.sh --with=elsewhere/",
        "echo 'mine 1.2'",
        "--allow-commands",
    ];
    for command in [
        "run run --out again",
        "run --extend run --solver cp --out again",
        "check run",
        "submit run --shards 2 --out again --dry-run",
    ] {
        sandbox.run(command).refuses(&shown);
    }
    assert!(!witness.exists() && !sandbox.path("again").exists());

    assert!(sandbox.run("run run --out again --allow-commands").exits(0).stderr.contains(shown[1]));
    assert_eq!(sandbox.untimed("again"), sandbox.untimed("run"));
    sandbox.shell("rm -r run; dokubench run again --out third --allow-commands").exits(0);

    sandbox.shell("echo engine=dfs | tee again/programs/*/engine.sh").exits(0);
    sandbox.run("run again --allow-commands").refuses(&["engine.sh", "missing or has changed"]);
}

#[test]
fn a_file_too_large_to_keep_is_asked_for_by_name() {
    let sandbox = Sandbox::new();
    sandbox.write("big.sh", format!("exec {DOKUBENCH:?} worker dlx\n#{}", " ".repeat(2 << 20)));
    sandbox.write("study.toml", "solvers = ['dlx', { label = 'big', worker = ['sh', 'big.sh'] }]\ncorpora = ['easy']\nsample = 2\nrounds = 1");
    sandbox.measure("study.toml --out run").exits(0);
    let refusal = sandbox.measure("run --allow-commands").exits(2).stderr;
    let place = refusal.split("put that very file at ").nth(1).unwrap().split(',').next().unwrap();
    sandbox.measure("run --solver dlx --out without").exits(0);
    sandbox.write(place, sandbox.read("big.sh"));
    sandbox.measure("run --allow-commands --out with").exits(0);
}

#[test]
fn a_stored_request_cannot_run_a_command_that_its_study_file_lacks() {
    let sandbox = Sandbox::new();
    let study = |worker: &str| {
        format!(
            "solvers = [{{ label = 'mine', {worker} }}]\ncorpora = ['easy']\nsample = 2\nrounds = 1"
        )
    };
    sandbox.write("study.toml", study(&common::edited_dlx("")));
    // With no sbatch to be found, this leaves a request and nothing else.
    sandbox.command("submit study.toml --shards 1 --out run -- --no-such-option").output().unwrap();
    let mut request: Value = serde_json::from_str(&sandbox.read("run/request.json")).unwrap();
    (request["command"][1], request["shards"]) = ("run".into(), Value::Null);
    sandbox.write("run/request.json", request.to_string());

    sandbox.write("study.toml", study("worker = ['true']"));
    sandbox.run("run --resume --out run").refuses(&["worker dlx", "--allow-commands"]);
    sandbox.measure("--resume --out run --allow-commands").exits(0);
}

#[test]
fn an_extension_measures_the_shift_between_sittings_and_widens_what_crosses_them() {
    let sandbox = Sandbox::new();
    let study = |solvers: &[String]| {
        format!("solvers = [{}]\ncorpora = ['easy']\nsample = 4\nrounds = 2", solvers.join(", "))
    };
    sandbox.write("study.toml", study(&[steady("link", 1), steady("old", 4)]));
    sandbox.write("time", "1000");
    sandbox.measure("study.toml --out run").exits(0);
    let before = sandbox.read("run/measurements.csv");

    // The machine is now half as fast, and `new` is truly 6 times as slow as `link`.
    sandbox.write("time", "2000");
    sandbox.write(
        "study.toml",
        study(&[steady("link", 1), steady("old", 4), steady("new", 6), steady("newer", 60)]),
    );
    let ran = sandbox.measure("--extend run study.toml --allow-commands --out more").exits(0);
    ran.says(&[
        "new, newer ran in a later sitting, taking turns only with link",
        "took 2 times as long",
        "not interleaved",
    ]);
    assert_eq!(sandbox.read("run/measurements.csv"), before);

    let pairs = ratios(&sandbox, "more");
    let pair = |a: &str, b: &str| {
        let pair = pairs.iter().find(|pair| pair["a"] == a && pair["b"] == b).unwrap();
        let numbers = ["low", "b_over_a", "high"]
            .map(|column| format!("{:.2}", pair[column].parse::<f64>().unwrap()));
        format!("{} {} {}", numbers.join(" "), pair["interleaved"], pair["verdict"])
    };
    assert_eq!(pair("link", "old"), "4.00 4.00 4.00 true A is faster");
    assert_eq!(pair("new", "newer"), "10.00 10.00 10.00 true A is faster");
    assert_eq!(pair("old", "new"), "0.75 1.50 3.00 false cannot be separated");
    assert_eq!(pair("old", "newer"), "7.50 15.00 30.00 false A is faster");
    assert!(
        ratios(&sandbox, "more --metric trials")
            .iter()
            .all(|pair| pair["b_over_a"] == "1.0" && pair["high"] == "1.0")
    );

    sandbox.measure("more --allow-commands --out whole").exits(0);
    assert!(ratios(&sandbox, "whole").iter().all(|pair| pair["interleaved"] == "true"));
    sandbox
        .measure("--extend more --solver dlx --allow-commands --out most")
        .exits(0)
        .says(&["NOT INTERLEAVED: dlx"]);
}

#[test]
fn an_extension_that_could_not_be_compared_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("two.txt", lines(&[UNIQUE, TWO_SOLUTIONS]));
    sandbox.measure("--solver dlx --corpus two.txt --rounds 2 --out run").exits(0);
    for (flags, cause) in [
        ("", "name the solvers to add"),
        ("--solver dlx", "has a solver `dlx` already"),
        ("--solver cp --timeout 1s", "--timeout does not go with --extend"),
        ("--solver cp --corpus easy", "--corpus does not go with --extend"),
        ("--solver cp --link dxl", "did you mean `dlx`?"),
        ("--solver cp --out run", "already holds a run"),
    ] {
        sandbox.run(&format!("run --extend run {flags}")).refuses(&[cause]);
    }
    common::unfinish(&sandbox, "run");
    sandbox.run("run --extend run --solver cp").refuses(&["unfinished"]);
}

#[test]
fn a_killed_extension_is_finished_by_the_command_that_it_advises() {
    let sandbox = Sandbox::new();
    sandbox
        .measure("--solver dlx --corpus easy --sample 4 --rounds 2 --timeout 1m --out run")
        .exits(0);
    let worker = format!(
        "'if [ -e hold ]; then echo dokubench-worker 1; read -r x; touch held; sleep 60; fi; exec \"$0\" worker cp', {DOKUBENCH:?}"
    );
    sandbox.write(
        "new.toml",
        format!("solvers = [{{ label = 'new', worker = ['sh', '-c', {worker}] }}]"),
    );
    sandbox.write("hold", "");
    let mut harness =
        sandbox.command("run --extend run new.toml --out more --no-report").spawn().unwrap();
    common::eventually(|| sandbox.path("held").exists().then_some(()));
    harness.kill().and_then(|()| harness.wait()).unwrap();
    fs::remove_file(sandbox.path("hold")).unwrap();

    let advice = sandbox.run("report more").exits(2).stderr;
    sandbox.follow(&advice).exits(0).says(&["NOT INTERLEAVED: new"]);
    assert_eq!(sandbox.export("more").len(), 3 * 4 * 2);
}

#[test]
fn scaling_a_later_sitting_never_turns_a_solve_into_a_timeout() {
    let sandbox = Sandbox::new();
    let study = |solvers: &[String]| {
        format!(
            "solvers = [{}]\ncorpora = ['easy']\nsample = 3\nrounds = 2\ntimeout = '100us'\nreferences = []\nlimit = 1",
            solvers.join(", ")
        )
    };
    let quitter =
        format!("{{ label = 'quitter', {} }}", common::edited_dlx("s/^count=.*/timeout/"));
    sandbox.write("study.toml", study(&[steady("link", 1), steady("old", 9)]));
    sandbox.write("time", "1000");
    sandbox.measure("study.toml --out run").exits(0);
    // On this scale the later sitting's limit of 100 µs is less than the 9 µs of `old`.
    sandbox.write("time", "20000");
    sandbox.write("study.toml", study(&[quitter]));
    sandbox.measure("--extend run study.toml --link link --allow-commands --out more").exits(0);
    let pair = ratios(&sandbox, "more --solver old --solver quitter").remove(0);
    assert_eq!(
        ["a", "a_capped", "b_capped", "bound"].map(|column| &pair[column]),
        ["old", "0", "3", "penalty"]
    );
}
