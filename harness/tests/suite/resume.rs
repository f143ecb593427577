//! A run that is killed, stopped, out of disk or split into shards ends as an unbroken one does.

use crate::common::{self, DOKUBENCH, Sandbox, eventually};
use dokubench::solvers::SeededRng;
use std::fs;
use std::process::{Child, Command, Stdio};

fn with_study(rounds: u32) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "mine.txt",
        sandbox.run("generate --count 23 --kind multi-solution").exits(0).stdout,
    );
    let corpora = "['mine.txt', { source = 'easy', sample = 10, isomorphs = 3 }, { source = 'unsolvable', sample = 4 }]";
    sandbox.write("study.toml", format!("solvers = ['dlx', 'band', 'counted']\ncorpora = {corpora}\ntimeout = '1m'\nrounds = {rounds}"));
    sandbox
}

fn stored_bytes(sandbox: &Sandbox, run: &str) -> u64 {
    fs::metadata(sandbox.path(run).join("measurements.csv")).map_or(0, |file| file.len())
}

fn start(sandbox: &Sandbox, arguments: &str) -> Child {
    sandbox.command(arguments).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Every process whose working folder is the sandbox.
fn residents(sandbox: &Sandbox) -> usize {
    let home = sandbox.path("").canonicalize().unwrap();
    let processes = fs::read_dir("/proc").unwrap().flatten();
    processes
        .filter(|process| fs::read_link(process.path().join("cwd")).is_ok_and(|cwd| cwd == home))
        .count()
}

/// Kills the command at 20 seeded points of `watched`, which ends `size` bytes long.
fn kill_and_resume(sandbox: &Sandbox, arguments: &str, watched: &str, size: u64) {
    let mut rng = SeededRng::new(1, [0; 3]);
    // The first come before anything is stored, and the last leave room for a sitting to overshoot.
    let mut points: Vec<u64> =
        (0..18).map(|_| rng.below(size as usize * 3 / 4) as u64).chain([0, 0]).collect();
    points.sort_unstable();
    // However late a kill comes, the run cannot finish, since no file may grow to its full size.
    let kib = size * 7 / 8 / 1024;
    let script = format!("trap '' XFSZ; ulimit -f {kib}; exec \"$0\" {arguments}");
    for point in points {
        let mut harness = Command::new("bash")
            .args(["-c", &script, DOKUBENCH])
            .current_dir(sandbox.path(""))
            .env("HOME", sandbox.path("home"))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let point = point.max(stored_bytes(sandbox, watched) + u64::from(point > 0));
        eventually(|| {
            (stored_bytes(sandbox, watched) >= point || harness.try_wait().unwrap().is_some())
                .then_some(())
        });
        std::thread::sleep(std::time::Duration::from_micros(rng.below(2000) as u64));
        harness.kill().unwrap();
        harness.wait().unwrap();
        eventually(|| (residents(sandbox) == 0).then_some(()));
    }
}

#[test]
fn a_run_killed_twenty_times_ends_as_an_unbroken_one() {
    let sandbox = with_study(10);
    sandbox.measure("study.toml --out whole").exits(0);
    kill_and_resume(
        &sandbox,
        "run study.toml --out broken --resume --no-report",
        "broken",
        stored_bytes(&sandbox, "whole"),
    );
    sandbox.run("report broken").exits(0).says(&["unfinished"]);
    let recorded = sandbox.export("broken");

    // From another folder, with nothing but the run's name.
    assert!(
        sandbox
            .command("run --resume --out .")
            .current_dir(sandbox.path("broken"))
            .output()
            .unwrap()
            .status
            .success()
    );
    assert_eq!(sandbox.export("broken")[..recorded.len()], recorded);
    assert_eq!(sandbox.untimed("broken"), sandbox.untimed("whole"));
    assert_eq!(sandbox.read("broken/references.csv"), sandbox.read("whole/references.csv"));
    sandbox.measure("--resume --out broken").exits(0);
}

#[test]
fn any_number_of_shards_merges_into_the_unbroken_run() {
    let sandbox = with_study(2);
    sandbox.measure("study.toml --out whole").exits(0);
    for count in [1, 2, 5] {
        let names: Vec<String> = (1..=count).map(|index| format!("{index}-of-{count}")).collect();
        for (name, index) in names.iter().zip(1..) {
            sandbox.measure(&format!("study.toml --shard {index}/{count} --out {name}")).exits(0);
        }
        sandbox
            .run(&format!("merge {} {} --out merged-{count}", names.join(" "), names[0]))
            .exits(0);
        assert_eq!(sandbox.untimed(&format!("merged-{count}")), sandbox.untimed("whole"));
    }
    assert_eq!(sandbox.read("merged-5/manifest.json").matches("\"host\"").count(), 5);
    sandbox.run("merge 1-of-5 3-of-5 5-of-5 --out gaps").refuses(&["missing or unfinished: 2, 4"]);
    sandbox
        .run("merge 1-of-2 2-of-5 --out mixed")
        .refuses(&["different studies", "number of shards"]);
    sandbox.run("merge 1-of-1 --out whole").refuses(&["never overwritten"]);
    sandbox.measure("study.toml --shard 2/2 --seed 9 --out reseeded").exits(0);
    sandbox.run("merge 1-of-2 reseeded --out mixed").refuses(&["the seed was 0 and is 9"]);
}

#[test]
fn there_may_be_more_shards_than_puzzles() {
    let sandbox = Sandbox::new();
    for index in 1..=3 {
        sandbox.measure(&format!("--solver dlx --corpus easy --sample 2 --save-proofs --shard {index}/3 --out {index}")).exits(0);
    }
    sandbox.run("merge 1 2 3 --out merged --no-report").exits(0);
    assert_eq!(sandbox.export("merged").len(), 2 * 5);
    assert_eq!(
        sandbox.read("merged/proofs/instance-2.cnf"),
        sandbox.read("2/proofs/instance-1.cnf")
    );
}

#[test]
fn parallel_shards_killed_twenty_times_end_as_an_unbroken_run() {
    let (sandbox, jobs) =
        (with_study(10), std::thread::available_parallelism().unwrap().get().min(2));
    sandbox.measure("study.toml --out whole").exits(0);
    let arguments = format!("run study.toml --jobs {jobs} --out broken --resume --no-report");
    kill_and_resume(
        &sandbox,
        &arguments,
        if jobs > 1 { "broken/shards/1" } else { "broken" },
        stored_bytes(&sandbox, "whole") / 2,
    );
    let report = sandbox.measure("--resume --out broken").exits(0).stdout;
    assert_eq!(report.contains("in parallel"), jobs > 1, "{report}");
    assert_eq!(sandbox.untimed("broken"), sandbox.untimed("whole"));
    sandbox.run("run study.toml --jobs 100000").refuses(&["cores"]);
}

#[test]
fn an_interrupted_run_says_how_to_resume_and_refuses_any_change() {
    let sandbox = with_study(10_000);
    sandbox.write("worker.sh", format!("exec {DOKUBENCH:?} worker dlx"));
    sandbox.write(
        "study.toml",
        sandbox
            .read("study.toml")
            .replace("'counted'", "{ label = 'mine', worker = ['sh', 'worker.sh'] }"),
    );
    let harness = start(&sandbox, "run study.toml --out run");
    eventually(|| (stored_bytes(&sandbox, "run") > 1000).then_some(()));
    sandbox.run("run --resume --out run").refuses(&["another process"]);
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -INT {}", harness.id())])
            .status()
            .unwrap()
            .success()
    );
    let stopped = harness.wait_with_output().unwrap();
    assert!(String::from_utf8_lossy(&stopped.stderr).contains("dokubench run --resume --out=run"));
    assert_eq!(stopped.status.code(), Some(130));

    sandbox.run("run study.toml --out run").refuses(&["--resume"]);
    sandbox
        .run("run study.toml --resume --out run --timeout 3s")
        .refuses(&["the timeout was 1m and is 3s"]);
    sandbox.run("run study.toml --resume --out run --shard 1/2").refuses(&["another shard"]);
    sandbox.write("worker.sh", format!("exec {DOKUBENCH:?} worker dfs"));
    sandbox.run("run --resume --out run").refuses(&["the solver `mine` has changed"]);
    sandbox.write("mine.txt", common::UNIQUE);
    sandbox.run("run --resume --out run").refuses(&["the corpus `mine` has other puzzles"]);
    sandbox.run("run --resume --out nowhere").refuses(&["nothing to resume"]);
}

#[test]
fn a_full_disk_leaves_a_run_that_can_be_resumed() {
    let sandbox = with_study(8);
    sandbox.measure("study.toml --out whole").exits(0);
    // A limit on a file's size fails a write part of the way through, as a full disk does.
    let script = "trap '' XFSZ; ulimit -f 41; exec \"$0\" run study.toml --out full --no-report";
    let failed = Command::new("sh")
        .args(["-c", script, DOKUBENCH])
        .current_dir(sandbox.path(""))
        .output()
        .unwrap();
    let error = String::from_utf8_lossy(&failed.stderr);
    assert!(
        error.contains("cannot write full/measurements.csv") && error.contains("--resume"),
        "{error}"
    );
    assert_eq!(failed.status.code(), Some(2));
    sandbox.measure("--resume --out full").exits(0);
    assert_eq!(sandbox.untimed("full"), sandbox.untimed("whole"));
}
