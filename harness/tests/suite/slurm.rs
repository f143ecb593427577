//! What `submit` says to Slurm, played here by two scripts. `.ci/slurm` tries a real cluster.

use crate::common::{Ran, Sandbox};

fn with_study() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .write("study.toml", "solvers = ['dlx']\ncorpora = ['easy']\nsample = 8\nmemory = '7GiB'");
    sandbox
}

/// A cluster that takes 3 tasks in an array, and refuses any job after the first `room`.
fn submit(sandbox: &Sandbox, room: usize, flags: &str) -> Ran {
    let config = "MaxArraySize = 1001\nSchedulerParameters = bf_continue,max_array_tasks=3";
    sandbox.write("bin/scontrol", format!("#!/bin/sh\necho '{config}'"));
    let sbatch = format!("echo \"$*\" >>calls; n=$(wc -l <calls); [ $n -le {room} ] && echo 10$n");
    sandbox.write("bin/sbatch", format!("#!/bin/sh\ncat >/dev/null; {sbatch}"));
    let command = format!("dokubench submit study.toml --shards 5 --out run {flags}");
    sandbox.shell(&format!("chmod +x bin/*; PATH=$PWD/bin:$PATH {command}"))
}

#[test]
fn our_array_and_dependencies_hold_beside_the_users_options() {
    let sandbox = with_study();
    let ran = submit(&sandbox, 9, "--throttle 2 -- --dependency=afterok:7").exits(0);
    assert_eq!(ran.stdout, "101\n102\n103\n");
    let calls = sandbox.read("calls");
    let ends: Vec<&str> =
        calls.lines().map(|call| call.split(" --mem=7681M ").nth(1).unwrap()).collect();
    assert_eq!(
        ends,
        [
            "--dependency=afterok:7 --array=0-2%2",
            "--dependency=afterok:7 --array=0-1%2 --dependency=afterany:101",
            "--dependency=afterok:7 --dependency=afterany:101:102"
        ]
    );
    submit(&sandbox, 9, "-- --array=1-9").refuses(&["--throttle"]);
}

#[test]
fn the_jobs_that_were_accepted_are_named_even_if_a_later_one_is_refused() {
    let sandbox = with_study();
    assert_eq!(submit(&sandbox, 1, "-- --mem-per-cpu=1G").exits(2).stdout, "101\n");
    assert!(!sandbox.read("calls").contains("--mem="));
    let advice = sandbox.run("report run").exits(2).stderr;
    assert!(advice.contains("dokubench submit study.toml --shards 5"), "{advice}");
    sandbox.write("bin/sbatch", "#!/bin/sh\ncat >/dev/null; echo 200");
    let resubmitted = format!("PATH=$PWD/bin:$PATH; {}", advice.rsplit(": ").next().unwrap());
    assert_eq!(sandbox.shell(&resubmitted).exits(0).stdout, "200\n200\n200\n");
}

#[test]
fn a_dry_run_prints_quoted_scripts_and_creates_nothing() {
    let sandbox = with_study();
    let mut command =
        sandbox.command("submit study.toml --shards 1500 --partition p --time 5 --dry-run --out");
    let output =
        command.args(["it's 100%; $(x)", "--", "--mem=1G"]).env("PATH", "").output().unwrap();
    let scripts = String::from_utf8(output.stdout).unwrap();
    for words in [
        "--array=0-1000 ",
        "--array=0-498 ",
        "--partition=p --time=5 --mem=1G",
        r#"it's 100%; "'$(x)'"#,
        "100%%; ",
        "afterany",
    ] {
        assert!(scripts.contains(words), "no `{words}` in {scripts}");
    }
    assert!(!sandbox.path("it's 100%; $(x)").exists());
}
