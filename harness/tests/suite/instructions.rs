//! Counts of instructions, and the workflow that gates on them. All but one of these need valgrind.

use crate::common::repository::{C_SOLVER, Repository};
use crate::common::{DOKUBENCH, Sandbox};
use serde_json::{Value, json};
use yaml_rust2::YamlLoader;

const WORKER: &str = "worker = ['./solver']";
const PROGRAM: &str = "program = ['./solver', 'lines']";
const BATCH: &str = "batch = ['./solver', 'lines']";
/// The shell stays beside the worker, so that each puzzle needs a process of its own.
const WORKER_IN_A_SHELL: &str = "worker = ['sh', '-c', './solver; true']";

fn counted(repository: &Repository, code: i32) -> Value {
    let flags = "--base main --metric instructions --threshold 0.5% --budget 1h";
    repository.judged(flags, code)["cells"][0]["instructions"].take()
}

#[test]
fn without_valgrind_it_says_how_to_get_it() {
    let sandbox = Sandbox::new();
    let script =
        format!("PATH=/nowhere {DOKUBENCH:?} run --solver dlx --metric instructions --out run");
    sandbox.shell(&script).refuses(&["apt install valgrind"]);
    assert!(!sandbox.path("run").exists());
}

#[test]
#[ignore = "needs valgrind"]
fn one_percent_more_work_fails_and_a_comment_passes_by_every_way_in() {
    for way_in in [WORKER, PROGRAM, BATCH, WORKER_IN_A_SHELL] {
        let repository = Repository::in_c(way_in);
        repository.write("solver.c", &format!("/* Only a comment. */\n{C_SOLVER}"));
        let same = counted(&repository, 0);
        assert_eq!(same["verdict"], "unchanged", "{way_in}");
        assert!((same["ratio"].as_f64().unwrap() - 1.0).abs() < 1e-4, "{way_in}: {same}");
        repository.add_work(10);
        let more = counted(&repository, 1);
        assert!((1.008..1.012).contains(&more["ratio"].as_f64().unwrap()), "{way_in}: {more}");
    }
}

#[test]
#[ignore = "needs valgrind"]
fn start_up_is_left_out_unless_it_is_paid_for_every_puzzle() {
    for (way_in, code) in [(WORKER, 0), (BATCH, 0), (WORKER_IN_A_SHELL, 0), (PROGRAM, 1)] {
        let repository = Repository::in_c(way_in);
        repository.write(
            "solver.c",
            &C_SOLVER
                .replace("(void)words;", "for (volatile int i = 0; i < 1000000; i++) (void)words;"),
        );
        let ratio = counted(&repository, code)["ratio"].as_f64().unwrap();
        assert_eq!((ratio - 1.0).abs() < 1e-4, code == 0, "{way_in}: {ratio}");
    }
}

#[test]
#[ignore = "needs valgrind"]
fn a_fork_counts_no_work_twice_and_an_exec_loses_none() {
    let headers = "#define _DEFAULT_SOURCE\n#include <sys/wait.h>\n#include <unistd.h>\n";
    let (solved, end) = ("int is_solved = search();", "return choices == 0;");
    let forking =
        format!("{solved} if (!fork()) _exit(0); wait(NULL); if (!vfork()) _exit(0); wait(NULL);");
    for (way_in, old, new) in [
        (WORKER, solved, &*forking),
        (PROGRAM, solved, &forking),
        (BATCH, solved, &forking),
        (WORKER_IN_A_SHELL, solved, &forking),
        (BATCH, end, r#"return execlp("true", "true", NULL);"#),
    ] {
        let repository = Repository::in_c(way_in);
        repository.write("solver.c", &format!("{headers}{}", C_SOLVER.replace(old, new)));
        let ratio = counted(&repository, 0)["ratio"].as_f64().unwrap();
        assert!((ratio - 1.0).abs() < 0.005, "{way_in}, {new}: {ratio}");
    }
}

#[test]
#[ignore = "needs valgrind"]
fn a_count_that_varies_is_judged_no_finer_than_it_repeats() {
    let repository = Repository::in_c(WORKER);
    // Under valgrind, this worker adds no work at one start and a tenth at the next.
    let erratic = r#"FILE *starts = getenv("LD_PRELOAD") ? fopen("starts", "a") : NULL;
        if (starts) fputc('.', starts), fflush(starts), extra = ftell(starts) % 2 * 100;"#;
    repository.write(
        "solver.c",
        &format!("#include <stdlib.h>\n{}", C_SOLVER.replace("(void)words;", erratic)),
    );
    let ran = repository.gate("--base main --metric instructions --rounds 2 --strict").exits(1);
    ran.says(&["Instructions: inconclusive", "could have been missed"]);
}

#[test]
#[ignore = "needs valgrind"]
fn a_run_stores_a_count_for_each_solve_and_shows_time_beside_it() {
    let sandbox = Sandbox::new();
    let flags =
        "--solver dfs --solver band --corpus easy --sample 3 --rounds 3 --metric instructions";
    sandbox.measure(&format!("{flags} --out one")).exits(0).says(&[
        "instructions spread start-up time",
        "exact",
        "cache misses",
    ]);
    let rows = sandbox.export("one");
    assert!(
        rows.iter().all(|row| row["counters"].as_str().unwrap().contains("instructions=")
            == (row["round"] != 3)),
        "{}",
        rows[0]
    );
    sandbox.run("report one --metric time").exits(0).says(&["µs"]);
    sandbox.measure("one --out two").exits(0);
    sandbox.run("compare one two").exits(0).says(&["Instructions: unchanged"]);
    sandbox.measure("--extend one --solver dlx --out three").exits(0).says(&["dlx 3/3"]);
    sandbox.run("history one two --out trend").exits(0).says(&["instructions"]);
    assert!(sandbox.path("trend/history-instructions.svg").exists());
    sandbox.measure("one --metric time --out timed").exits(0);
    sandbox.run("compare one timed --metric instructions").refuses(&["timed has no counts"]);
    sandbox
        .run(&format!("ab --no-report --pair band dfs {flags}"))
        .exits(1)
        .says(&["Instructions: regressed"]);
}

#[test]
#[ignore = "needs valgrind"]
fn bisecting_twelve_commits_finds_the_one_that_adds_one_percent() {
    let (repository, mut commits) = (Repository::in_c(WORKER), Vec::new());
    for number in 1..=12 {
        repository.add_work(if number < 9 { 0 } else { 10 });
        if number == 6 {
            repository.write("solver.c", "int main( {");
        }
        commits.push(repository.commit(&format!("Change {number}")));
    }
    let bisection = repository
        .judged("--base HEAD~12 --metric instructions --bisect --budget 1h", 1)["bisection"]
        .take();
    assert_eq!(
        json!([bisection["culprit"]["commit"], bisection["steps"][0]["finding"]]),
        json!([commits[8], "skipped"])
    );
}

/// A stand-in for GitHub's `gh api`, which keeps its comments in files and applies `--jq` as that does.
const GH: &str = r#"#!/bin/bash
case "$*" in
*--paginate*) jq -r "${@: -1}" <(jq -s . ~/comment-*) ;;
*POST*"repos/me/solver/issues/7/comments "*) id=$(ls ~/comment-* | wc -l) ;;&
*PATCH*) id=${5##*/} ;;&
*POST* | *PATCH*) jq -Rs "{id: $id, user: {login: \"github-actions[bot]\"}, body: .}" "${7#body=@}" >~/comment-$id ;;
esac
"#;

/// Runs the steps of the repository's workflow that follow the install, on a pull request's merge as
/// GitHub checks it out. Returns the status of the gate's step, and the job summary.
fn run_workflow(repository: &Repository) -> (i32, String) {
    let text = repository.0.read("repo/.github/workflows/gate.yml");
    let workflow = &YamlLoader::load_from_str(&text).unwrap()[0];
    let steps = workflow["jobs"]["gate"]["steps"].as_vec().unwrap();
    assert_eq!(steps[0]["with"]["fetch-depth"].as_i64(), Some(0));
    let check_out = "rm -rf ../job ../tmp/*; git checkout -qB merged main; git merge -q --no-ff -m Merge change; \
         git clone -q file://$PWD ../job; git checkout -q change";
    repository.shell(check_out).exits(0);
    let variable = |name: &str| format!("{name}='{}'", workflow["env"][name].as_str().unwrap());
    let variables = format!(
        "{} {} PATH=~/bin:$PATH RUNNER_TEMP=$TMPDIR GITHUB_STEP_SUMMARY=$TMPDIR/summary GITHUB_REPOSITORY=me/solver NUMBER=7",
        variable("STUDY"),
        variable("GATE_FLAGS")
    );
    let mut status = 0;
    for step in steps.iter().filter(|step| step["name"].as_str() != Some("Install dokubench")) {
        let Some(script) = step["run"].as_str() else { continue };
        assert!(!script.contains("${{"), "an expression reaches a shell: {script}");
        repository.0.write("step.sh", script);
        let ran = repository.shell(&format!("cd ../job; {variables} bash -e ../step.sh"));
        if step["name"].as_str() == Some("Judge the change") {
            status = ran.code;
        } else {
            ran.exits(0);
        }
    }
    (status, repository.0.read("tmp/summary"))
}

#[test]
#[ignore = "needs valgrind and jq"]
fn the_workflow_judges_a_pull_request_and_keeps_one_comment() {
    let repository = Repository::in_c(WORKER);
    repository.0.write("home/bin/gh", GH);
    repository.0.write(
        "home/comment-0",
        r#"{"id": 0, "user": {"login": "github-actions[bot]"}, "body": "Coverage"}"#,
    );
    let install = format!(
        "chmod +x ~/bin/gh; mkdir -p ~/.local/dokubench/bin; ln -s {DOKUBENCH:?} ~/.local/dokubench/bin"
    );
    repository
        .shell(&format!(
            "{install}; dokubench init --gate; git add -A; git commit -qm Gate; git branch change"
        ))
        .exits(0);
    // The base gets slower after the branch has left it, which is no fault of the pull request's.
    repository.add_work(50);
    let base = repository.commit("Slow the base");
    repository.shell("git checkout -q change").exits(0);

    for (edit, status, verdict) in [
        ("echo '$(touch ~/injected)' >README", 0, "unchanged"),
        ("sed -i 's/int cell = choose();/choose(); &/' solver.c", 1, "regressed"),
        ("echo '}' >>solver.c", 2, "not judged"),
    ] {
        repository.shell(edit).exits(0);
        repository.commit("$(touch ~/injected)");
        let (code, summary) = run_workflow(&repository);
        assert_eq!(code, status, "{summary}");
        assert!(
            summary.lines().next().unwrap().contains(verdict) && !summary.contains('\\'),
            "{summary}"
        );
        assert_eq!(summary.contains(&base[..10]), status < 2, "{summary}");
        let comments: Value = serde_json::from_str(
            &repository.shell("jq -s 'map(.body)' ~/comment-*").exits(0).stdout,
        )
        .unwrap();
        assert_eq!(comments, json!(["Coverage", summary]));
    }
    assert!(!repository.0.path("home/injected").exists());
}

#[test]
#[ignore = "needs valgrind"]
fn a_run_that_counted_instructions_can_still_be_reported_by_time() {
    let sandbox = Sandbox::new();
    sandbox
        .run("run --solver dlx --corpus easy --sample 2 --metric instructions --out run")
        .exits(0);
    let own = sandbox.read("run/summary.csv");
    sandbox.run("report run --metric time").exits(0).says(&["An instance's time is its median"]);
    sandbox.run("report run --metric time --out timed").exits(0);
    assert_ne!(sandbox.read("timed/summary.csv"), own);
    assert_eq!(sandbox.read("run/summary.csv"), own);
}
