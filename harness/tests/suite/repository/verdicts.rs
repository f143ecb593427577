//! What `gate` says of a change, and when it refuses to judge.

use crate::common::DOKUBENCH;
use crate::common::repository::{Repository, UNBUILT, scripted, set_time, slowed};
use serde_json::{Value, json};

#[test]
fn the_working_tree_is_judged_and_left_as_it_was() {
    let repository = scripted();
    set_time(&repository, "1020");
    repository.shell("git add solver.sh").exits(0);
    set_time(&repository, "1100");
    repository.write("notes.txt", "untracked");
    let state = || {
        repository.shell("find . ../tmp -mindepth 1 -printf '%p %s %T@\\n' | sort").exits(0).stdout
    };
    let before = state();
    let judged = repository.judged("--base main", 1);
    assert_eq!(json!([judged["time"], judged["new"]["has_changes"]]), json!(["regressed", true]));
    assert!((judged["cells"][0]["ratio"].as_f64().unwrap() - 1.1).abs() < 1e-9);
    assert_eq!(state(), before);
}

#[test]
fn a_wrong_answer_fails_and_is_shown() {
    let repository = scripted();
    repository.write(
        "solver.sh",
        &format!("{DOKUBENCH:?} worker band | stdbuf -oL sed 's/^count=.*/count=0\ttime_ns=9/'"),
    );
    repository
        .gate("--base main")
        .exits(1)
        .says(&["Correctness: regressed", "claimed no solution"]);
}

#[test]
fn what_cannot_be_judged_exits_2_with_the_cause() {
    let repository = scripted();
    repository.gate("--base mian").refuses(&["`mian` is no commit", "main"]);
    repository.gate("--base main --new=--help").refuses(&["--new", "is no commit"]);
    repository.shell("dokubench gate --base main").refuses(&["init --gate"]);
    repository.gate("--base main --solver dlx").refuses(&["both sides would be the same"]);
    repository
        .shell("cp study.toml ..; cd ..; dokubench gate study.toml --base main")
        .refuses(&["needs a git repository"]);

    repository.write("broken", "");
    repository.gate("--base main").refuses(&["at the new side", "it is broken"]);
    repository.commit("Break the build");
    repository.gate("--base HEAD --new HEAD~").refuses(&[
        "at the base",
        "Break the build",
        "it is broken",
    ]);
    repository.gate("--base HEAD --new HEAD~ --bisect").refuses(&["descends from"]);
    for base in ["HEAD~", "HEAD"] {
        let clone = format!("git clone -q --depth 1 file://$PWD ../{base}; cd ../{base}");
        repository
            .shell(&format!("{clone}; dokubench gate study.toml --base {base}"))
            .refuses(&["shallow clone"]);
    }

    repository.shell("git rm -q broken; sed -i s/mine/renamed/ study.toml").exits(0);
    repository.gate("--base HEAD~").refuses(&["at the base", "no solver `renamed`"]);
}

#[test]
fn a_batch_program_is_raced_by_its_whole_file() {
    let repository = Repository::new("batch = ['sh', 'solver.sh']");
    repository.write("solver.sh", &format!("exec {DOKUBENCH:?} solve"));
    repository.commit("Start");
    let judged = repository.judged("--base main --rounds 3 --threshold 1000% --out ../race", 0);
    let files: Vec<Value> = serde_json::from_str(&repository.0.read("race/batches.json")).unwrap();
    let sign = |file: &Value| if file["solver"] == "mine (new)" { 1.0 } else { -1.0 };
    let log: f64 =
        files.iter().map(|file| sign(file) * file["time_ns"].as_f64().unwrap().ln() / 3.0).sum();
    assert!((judged["cells"][0]["ratio"].as_f64().unwrap() - log.exp()).abs() < 1e-9);
    repository.write("solver.sh", &format!("{DOKUBENCH:?} solve | tac"));
    repository.gate("--base main").exits(1).says(&["Correctness: regressed"]);
}

#[test]
fn a_gate_that_has_judged_nothing_or_an_old_fault_says_so() {
    let repository = scripted();
    repository
        .gate("--base main --rounds 1")
        .exits(0)
        .says(&["One round gives no interval", "byte for byte the same"]);
    let answering = |reply: &str| {
        repository.write(
            "solver.sh",
            &format!("{DOKUBENCH:?} worker band | stdbuf -oL sed 's/^count=.*/{reply}/'"),
        );
        repository.commit("Answer otherwise");
        repository.gate("--base main")
    };
    answering("unsupported").refuses(&["every answer is `unsupported`"]);
    answering("count=0\ttime_ns=9")
        .exits(1)
        .says(&["Verdict: failed, on a fault that the base has too"]);
}

#[test]
fn giving_up_on_one_puzzle_fails_however_few_the_rounds() {
    let repository = scripted();
    let worker =
        format!("{DOKUBENCH:?} worker band | stdbuf -oL sed 's/time_ns=[0-9]*/time_ns=1000/'");
    let is_odd = r"/grid=.*[13579]\b/";
    repository.write("solver.sh", &format!("{worker} | stdbuf -oL sed '{is_odd}s/.*/gave_up/'"));
    repository.gate("--base main --rounds 2").exits(1).says(&["Correctness: regressed"]);
}

#[test]
fn a_changed_command_is_shown_without_its_secret() {
    let repository = slowed(UNBUILT, "", ". ./solver.sh");
    repository.shell("sed -i \"s/'run.sh'/&, '--token=hunter2'/\" study.toml").exits(0);
    let verdict = repository.gate("--base main --format markdown").exits(1).stdout;
    assert!(verdict.contains("--token=") && !verdict.contains("hunter2"), "{verdict}");
}
