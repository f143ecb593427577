//! Programs that know nothing of dokubench, played by `sh`: sound ones, and every kind of broken.

use crate::common::{self, CLASHING, DOKUBENCH, Sandbox, UNIQUE, lines};
use serde_json::Value;

fn with_study(solver: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("two.txt", lines(&[UNIQUE, CLASHING]));
    sandbox.write(
        "study.toml",
        format!("corpora = ['two.txt']\nrounds = 1\nsolvers = [{{ label = 'it', {solver} }}]"),
    );
    sandbox
}

fn first_row(key: &str, script: &str, flags: &str) -> (Sandbox, Value) {
    let sandbox = with_study(&format!("{key} = ['sh', '-c', '''{script}''']"));
    let ran = sandbox.measure(&format!("study.toml --sample 1 --corpus easy --out run {flags}"));
    let row = sandbox.export("run").remove(0);
    ran.exits(i32::from(matches!(row["status"].as_str(), Some("wrong" | "crash" | "unreadable"))));
    (sandbox, row)
}

#[test]
fn a_program_is_verified_and_labelled_as_a_process() {
    for solver in [
        format!("program = [{DOKUBENCH:?}, 'solve']"),
        format!(
            "program = [{DOKUBENCH:?}, 'solve', '--format=grid', '{{file}}'], rows = true, blank = '0'"
        ),
        format!("program = [{DOKUBENCH:?}, 'solve', '--limit={{limit}}']"),
        format!(
            "program = ['sh', '-c', 'echo $1; echo $1 | $0 solve', {DOKUBENCH:?}, '{{puzzle}}']"
        ),
    ] {
        let sandbox = with_study(&solver);
        let report = sandbox.run("run study.toml --out run").exits(0).stdout;
        assert!(report.contains("it [process]") && report.contains("start-up"), "{report}");
        assert!(sandbox.read("run/plots/cactus.svg").contains("it [process]"));
        let rows = sandbox.export("run");
        assert!(
            rows.iter().all(|row| row["status"] == "ok" && row["timing"] == "process"),
            "{rows:?}"
        );
    }
}

#[test]
fn what_cannot_run_fairly_is_refused_before_any_timing() {
    with_study("program = ['no-such-program']")
        .run("run study.toml")
        .refuses(&["`it`", "no-such-program"]);
    with_study("dimacs = ['./missing']").run("run study.toml").refuses(&["`it`", "missing"]);
    with_study("worker = ['sh', '-c', 'echo oops >&2']").run("run study.toml").refuses(&["oops"]);
    with_study("program = ['cat']").run("run study.toml --limit 2").refuses(&["only one solution"]);
    with_study("program = 'cat file'").run("run study.toml").refuses(&["expected a sequence"]);
}

#[test]
fn a_broken_program_gets_a_status_and_its_last_words() {
    for (key, script, status, words) in [
        ("program", "echo garbage; echo why >&2", "unreadable", "printed `garbage`"),
        ("program", "echo last words >&2; exit 3", "crash", "last words"),
        ("program", "yes", "unreadable", "over 16 MiB"),
        ("program", "kill -SEGV $$", "crash", "SIGSEGV"),
        ("program", "echo No solution.", "wrong", "claimed no solution"),
        (
            "program",
            "echo Prints a grid or no solution; echo Traceback >&2; exit 1",
            "crash",
            "Traceback",
        ),
        ("program", "tr . 1", "wrong", "lacks"),
        ("dimacs", "echo s UNSATISFIABLE", "wrong", "claimed no solution"),
        ("dimacs", "echo s SATISFIABLE; echo v 1 0", "wrong", "lacks"),
        ("dimacs", "exec <&-; echo s UNKNOWN", "gave_up", ""),
        ("dimacs", "echo s SATISFIABLE; exit 10", "unreadable", "s SATISFIABLE"),
        ("worker", "echo dokubench-worker 1; sed -u s/.*/gave_up/", "gave_up", ""),
        ("worker", "echo dokubench-worker 1; cat /dev/zero", "unreadable", "a line of over"),
        ("worker", "echo dokubench-worker 1; echo bye >&2", "crash", "bye"),
    ] {
        let (_, row) = first_row(key, script, "--timeout 60s");
        assert!(
            row["status"] == status && row["detail"].as_str().unwrap().contains(words),
            "{script}: {row}"
        );
    }
    for script in ["sleep 600", "yes >&2", "exec >&-; sleep 600"] {
        assert_eq!(
            first_row("program", script, "--timeout 100ms").1["status"],
            "timeout",
            "{script}"
        );
    }
}

#[test]
fn a_result_file_of_bare_literals_is_read_as_glucose_writes_it() {
    let sandbox = Sandbox::new();
    sandbox.write("full.txt", UNIQUE);
    let literal = |(cell, digit): (usize, u8)| format!("{} ", 9 * cell + usize::from(digit - b'0'));
    let model: String = common::UNIQUE_SOLUTION.bytes().enumerate().map(literal).collect();
    let glucose =
        format!("['sh', '-c', 'echo s SATISFIABLE; echo {model}0 >$0; exit 10', '{{model}}']");
    let solver = format!("{{ dimacs = {glucose}, encoding = 'minimal' }}");
    sandbox.write("study.toml", format!("solvers = [{solver}]\nlimit = 1"));
    sandbox.measure("study.toml --corpus full.txt --rounds 1 --out run").exits(0);
    assert_eq!(sandbox.export("run")[0]["status"], "ok");
}

#[test]
fn children_left_behind_are_killed() {
    let (sandbox, row) =
        first_row("program", &format!("sleep 600 & echo $! >>children; {DOKUBENCH} solve"), "");
    assert_eq!(row["status"], "ok");
    sandbox.read("children").lines().for_each(common::wait_for_end);
}

#[test]
fn a_program_may_want_spaces_and_have_its_own_words_for_no_solution() {
    let script = r#"read -r a b rest; [ "$a" = 1 ] && echo Nope && exit; echo "$a$b$rest" | tr -d " " | "$0" solve | sed "s/^/Enter puzzle: /""#;
    let sandbox = with_study(&format!(
        "program = ['sh', '-c', '{script}', {DOKUBENCH:?}], separator = ' ', blank = '0', no_solution = ['never', 'NOPE']"
    ));
    sandbox.run("run study.toml --out run").exits(0).says(&["2/2"]);
    let summary = sandbox.read("run/summary.csv");
    let row: std::collections::HashMap<String, String> =
        csv::Reader::from_reader(summary.as_bytes()).deserialize().next().unwrap().unwrap();
    let [startup, median] =
        ["startup_ns", "median_ns"].map(|column| row[column].parse::<u64>().unwrap());
    assert!(startup <= median);
    with_study("program = ['cat', '{input}']")
        .run("run study.toml")
        .refuses(&["`{input}`", "puzzle, file, limit"]);
}

#[test]
fn a_build_runs_once_and_first_and_a_wrapper_goes_before_every_command() {
    let sandbox = with_study(
        "build = ['cp', 'source.sh', 'made.sh'], program = ['sh', 'made.sh'], version = ['grep', '-c', 'solve', 'made.sh']",
    );
    sandbox.write(
        "study.toml",
        sandbox.read("study.toml")
            + "\nwrapper = ['sh', '-c', 'echo $1 >>{folder}/log; exec \"$@\"', 'wrapper']",
    );
    sandbox.run("run study.toml --out run").refuses(&["cannot build `it`", "cp: cannot stat"]);
    sandbox.write("source.sh", format!("{DOKUBENCH:?} solve"));
    sandbox.write("log", "");
    sandbox.measure("study.toml --out run").exits(0);
    let log = sandbox.read("log");
    assert!(log.starts_with("cp\ngrep\nsh\n") && log.matches("cp").count() == 1, "{log}");
    sandbox.run("run run").refuses(&["wrapper cp source.sh made.sh"]);
}

#[test]
fn a_workers_counter_may_be_a_decimal() {
    let sandbox = Sandbox::new();
    let worker = |loss: &str| {
        format!(
            "{{ label = 'at {loss}', {} }}",
            common::edited_dlx(&format!("s/^count/loss={loss}\tcount/"))
        )
    };
    sandbox.write(
        "study.toml",
        format!(
            "solvers = [{}, {}]\ncorpora = ['easy']\nsample = 3\nrounds = 1",
            worker("0.002"),
            worker("0.01")
        ),
    );
    sandbox.measure("study.toml --out run").exits(0);
    assert_eq!(sandbox.export("run")[0]["loss"].as_f64().map(|loss| loss < 0.011), Some(true));
    sandbox.run("report run --metric loss --out view").exits(0).says(&["3/3 0.002", " 5× "]);
}
