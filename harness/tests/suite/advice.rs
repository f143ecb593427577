//! Every message that advises a command is followed here, to see that the advice leads somewhere.

use crate::common::{self, DOKUBENCH, Sandbox, eventually};
use std::fs;
use std::process::Stdio;

/// The third start of the worker is in the second round.
const FROM_THIRD_START: &str = "echo >>starts; [ $(wc -l <starts) -ge 3 ]";

fn with_study() -> Sandbox {
    with_study_held(FROM_THIRD_START)
}

/// A study whose second solver waits for as long as the file `hold` exists, `when` this command succeeds.
fn with_study_held(when: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let script = format!(
        "{when} && while [ -e hold ]; do touch held; sleep 0.05; done\n\
         exec {DOKUBENCH:?} worker dlx"
    );
    sandbox.write("worker.sh", script);
    let solvers = "solvers = ['dlx', { label = 'mine', worker = ['sh', 'worker.sh'] }]";
    sandbox.write("study.toml", format!("{solvers}\ncorpora = ['easy']\nsample = 4\nrounds = 3"));
    sandbox
}

fn killed(arguments: &str) -> Sandbox {
    killed_when(FROM_THIRD_START, arguments)
}

/// Kills the command once its worker is held.
fn killed_when(when: &str, arguments: &str) -> Sandbox {
    let sandbox = with_study_held(when);
    sandbox.write("hold", "");
    let mut harness = sandbox.command(arguments).stderr(Stdio::null()).spawn().unwrap();
    eventually(|| sandbox.path("held").exists().then_some(()));
    harness.kill().unwrap();
    harness.wait().unwrap();
    fs::remove_file(sandbox.path("hold")).unwrap();
    sandbox
}

#[test]
fn an_unfinished_run_is_finished_by_what_any_command_advises() {
    for (arguments, code) in [
        ("compare run run", 2),
        ("history run", 2),
        ("report run", 0),
        ("run study.toml --out run", 2),
        ("run study.toml --out run --resume --seed 3", 2),
    ] {
        let sandbox = killed("run study.toml --out run --no-report");
        sandbox.follow(&sandbox.run(arguments).exits(code).stderr).exits(0);
        assert_eq!(sandbox.export("run").len(), 2 * 4 * 3, "{arguments}");
    }
}

#[test]
fn a_run_that_has_lost_its_request_or_has_only_that_is_finished_too() {
    for lost in ["request.json", "manifest.json"] {
        let sandbox = killed("run study.toml --out run --no-report");
        fs::remove_file(sandbox.path("run").join(lost)).unwrap();
        sandbox.follow(&sandbox.run("compare run run").exits(2).stderr).exits(0);
        sandbox.run("compare run run").exits(0);
    }
}

#[test]
fn a_killed_race_is_started_again_from_any_folder() {
    let race = "ab --no-report study.toml --pair dlx mine --rounds 3 --threshold 1000% --out race";
    let sandbox = killed(race);
    for script in ["compare race race", "run --resume --out race", race] {
        sandbox.follow(&sandbox.run(script).exits(2).stderr).exits(0).says(&["Verdict"]);
    }
    let elsewhere = sandbox.shell("cd race; dokubench run --resume --out .").exits(2).stderr;
    assert!(elsewhere.contains(": cd /"), "{elsewhere}");
    sandbox.follow(&elsewhere).exits(0);
}

#[test]
fn a_merge_that_was_cut_short_is_done_again() {
    let sandbox = with_study();
    for index in 1..=2 {
        let flags = format!("--sample 40 --shard {index}/2 --out {index}");
        sandbox.measure(&format!("study.toml {flags}")).exits(0);
    }
    sandbox.shell("trap '' XFSZ; ulimit -f 10; dokubench merge 1 2 --out whole").exits(2);
    let advice = sandbox.measure("--resume --out whole").exits(2).stderr;
    assert!(sandbox.run("report whole").exits(2).stderr.ends_with("merge 1 2 --out whole\n"));
    sandbox.follow(&advice).exits(0);
    assert_eq!(sandbox.export("whole").len(), 2 * 40 * 3);
}

#[test]
fn a_shard_of_a_parallel_run_is_finished_with_the_whole() {
    if std::thread::available_parallelism().unwrap().get() > 1 {
        let a_shard_has_begun = "ls run/shards/*/manifest.json >/dev/null 2>&1";
        let sandbox =
            killed_when(a_shard_has_begun, "run study.toml --jobs 2 --out run --no-report");
        let shard = fs::read_dir(sandbox.path("run/shards")).unwrap().next().unwrap().unwrap();
        let arguments = format!("run --resume --out run/shards/{}", shard.file_name().display());
        let advice = sandbox.run(&arguments).exits(2).stderr;
        assert!(advice.ends_with("dokubench run --resume --out=run\n"), "{advice}");
        // A shard that was killed as it began has left only its folder.
        fs::remove_dir_all(shard.path()).unwrap();
        fs::create_dir(shard.path()).unwrap();
        assert_eq!(sandbox.run(&arguments).exits(2).stderr, advice);
        sandbox.follow(&advice).exits(0);
        assert_eq!(sandbox.export("run").len(), 2 * 4 * 3);
    }
}

#[test]
fn a_run_that_can_never_be_finished_or_read_is_measured_again() {
    let sandbox = killed("run study.toml --out run --no-report");
    sandbox.write("worker.sh", format!("exec {DOKUBENCH:?} worker dfs"));
    sandbox.follow(&sandbox.measure("--resume --out run").exits(2).stderr).exits(0);

    sandbox.measure("study.toml --out cut").exits(0);
    sandbox.write("cut/measurements.csv", &sandbox.read("cut/measurements.csv")[..300]);
    for arguments in ["compare cut cut", "run --resume --out cut"] {
        sandbox.follow(&sandbox.run(arguments).exits(2).stderr).exits(0);
    }
}

#[test]
fn damage_to_an_unfinished_run_is_found_before_measuring_on() {
    type Damage = fn(&mut Vec<String>);
    let edit: Damage = |lines| lines[3] = lines[3].replace(",ok,", ",ok,1");
    let removal: Damage = |lines| drop(lines.remove(3));
    for damage in [edit, removal] {
        let sandbox = killed("run study.toml --out run --no-report");
        let mut lines = sandbox.read("run/measurements.csv").lines().map(Into::into).collect();
        damage(&mut lines);
        let damaged = lines.join("\n") + "\n";
        sandbox.write("run/measurements.csv", &damaged);
        let message = sandbox.measure("--resume --out run").exits(2).stderr;
        assert!(message.contains("is damaged: line 4"), "{message}");
        assert_eq!(sandbox.read("run/measurements.csv"), damaged);

        sandbox.write("run/measurements.csv", lines[..3].join("\n") + "\n");
        sandbox.follow(&message).exits(0);
        assert_eq!(sandbox.export("run").len(), 2 * 4 * 3);
    }
}

#[test]
fn a_baseline_a_new_study_and_a_fault_each_lead_to_the_next_command() {
    let sandbox = with_study();
    sandbox.follow(&sandbox.run("baseline check b.toml").exits(2).stderr).exits(0);
    sandbox.write("b.toml", sandbox.read("b.toml").replacen("unsolved = 0", "unsolved = 1", 1));
    sandbox.follow(&sandbox.run("baseline check b.toml --strict").exits(1).stderr).exits(0);
    sandbox.run("baseline check b.toml --strict").exits(0);

    let advice = sandbox.run("init new.toml").exits(0).stderr;
    sandbox.follow(&format!("{} --sample 1 --rounds 1 --no-report", advice.trim_end())).exits(0);

    let wrong = common::edited_dlx("s/^count=.*/count=0\ttime_ns=1000/");
    sandbox
        .write("wrong.toml", format!("solvers = [{{ {wrong} }}]\ncorpora = ['easy']\nsample = 1"));
    sandbox.follow(&sandbox.measure("wrong.toml").exits(1).stdout).exits(1).says(&["is WRONG"]);
}
