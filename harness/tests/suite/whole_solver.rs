//! A measurement is of the program that it names, and of all the work that this program does.

use crate::common::{self, DOKUBENCH, Sandbox, UNIQUE, UNIQUE_SOLUTION};

fn with_solver(keys: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("two.txt", common::lines(&[UNIQUE, UNIQUE]));
    let limits = "limit = 1\nrounds = 1\ntimeout = '1m'\nclock = 'cpu'";
    sandbox.write(
        "study.toml",
        format!("solvers = [{{ label = 'it', {keys} }}]\ncorpora = ['two.txt']\n{limits}"),
    );
    sandbox
}

#[test]
fn runs_of_two_builds_are_never_joined() {
    for (command, built) in [
        ("'./solver'", "solver"),
        ("'sh', 'start.sh'", "lib/engine.sh"),
        ("'sh', '-c', './solver'", "solver"),
    ] {
        let sandbox = with_solver(&format!("build = ['sh', 'build.sh'], worker = [{command}]"));
        let solver = |backend: &str| format!("#!/bin/sh\nexec {DOKUBENCH:?} worker {backend}\n");
        sandbox
            .write("build.sh", format!("mkdir -p lib; cat solver.in >{built}; chmod +x {built}"));
        sandbox.write("start.sh", ". lib/engine.sh");
        sandbox.write("solver.in", solver("dlx"));
        sandbox.measure("study.toml --shard 1/2 --out 1").exits(0);
        common::unfinish(&sandbox, "1");

        sandbox.write("solver.in", solver("counted"));
        sandbox.run("run --resume --out 1").refuses(&["the solver `it` has changed"]);
        sandbox.measure("study.toml --shard 2/2 --out 2").exits(0);
        sandbox.write("solver.in", solver("dlx"));
        sandbox.write("unrelated.sh", "");
        sandbox.measure("--resume --out 1").exits(0);
        sandbox.run("merge 1 2 --out whole").refuses(&["the solver `it` has changed"]);
    }
}

#[test]
fn a_compiled_program_includes_the_script_that_it_names_and_no_other() {
    let sandbox = with_solver("build = ['cc', 'it.c', '-o', 'it'], worker = ['./it']");
    let source = "#include <stdlib.h>\nint main(void) { return system(\"sh engine.sh\"); }";
    sandbox.write("it.c", source);
    sandbox.write("engine.sh", format!("exec {DOKUBENCH:?} worker dlx"));
    sandbox.write("system.py", "");
    sandbox.measure("study.toml --shard 1/2 --out 1").exits(0);

    sandbox.write("system.py", "# The program calls a function of this name, and nothing more.");
    sandbox.measure("study.toml --shard 2/2 --out 2").exits(0);
    sandbox.run("merge 1 2 --no-report --out whole").exits(0);

    sandbox.write("engine.sh", format!("exec {DOKUBENCH:?} worker counted"));
    sandbox.measure("study.toml --shard 2/2 --out 3").exits(0);
    sandbox.run("merge 1 3 --out mixed").refuses(&["the solver `it` has changed"]);
}

#[test]
fn a_change_behind_a_variable_or_outside_the_folder_is_seen() {
    for (command, change) in [
        ("'env', 'SORT_KEY=fast', 'sh', 'a.sh'", "sed -i s/fast/slow/ study.toml"),
        ("'sh', '{env:SCRIPT}'", "export SCRIPT=b.sh"),
        ("'sh', '{env:SCRIPT}'", "echo >>a.sh"),
        ("'sh', 'a.sh'", "echo >>../lib/engine.sh"),
        ("'env', 'LIB=../lib', 'sh', 'b.sh'", "echo >>../lib/engine.sh"),
    ] {
        let sandbox = with_solver(&format!("worker = [{command}, '--token={{env:TOKEN}}']"));
        sandbox.write("lib/engine.sh", format!("exec {DOKUBENCH:?} worker dlx"));
        sandbox.write("study/a.sh", ". ../lib/engine.sh");
        sandbox.write("study/b.sh", ". ${LIB:-../lib}/engine.sh");
        let shard =
            |n: u8| format!("TOKEN={n} dokubench run --no-report study.toml --shard {n}/2 --out");
        let [first, second] = [1, 2].map(shard);
        let script = format!(
            "mv study.toml two.txt study; cd study; export SCRIPT=a.sh; {first} 1; {second} 2; {change}; {second} 3"
        );
        sandbox.shell(&script).exits(0);
        sandbox.run("merge study/1 study/2 --out whole --no-report").exits(0);
        sandbox.run("merge study/1 study/3 --out mixed").refuses(&["the solver `it` has changed"]);
    }
}

#[test]
fn a_program_that_changes_during_a_run_stops_it() {
    let sandbox = with_solver("program = ['sh', 'solver.sh']");
    sandbox.write("solver.sh", format!("echo '# edited' >>solver.sh; echo {UNIQUE_SOLUTION}\n"));
    sandbox.run("run study.toml --out run").refuses(&["solver.sh", "changed during the run"]);
}

/// It works until its own CPU clock has reached 300 ms, however busy the machine is.
const WORK: &str = "
while read -r stat </proc/self/stat; set -- $stat; [ $((${14} + ${15})) -lt 30 ]; do :; done
echo done >signal
";

#[test]
fn the_cpu_time_of_a_child_that_nobody_waits_for_is_counted() {
    // Only the measured puzzle is worked on, and not those that warm it up or time its start.
    let orphaned = format!(
        "[ $cells != {UNIQUE} ] || {{ (setsid sh work.sh >/dev/null 2>&1 &); read -r _ <signal; }}"
    );
    let reply = format!(
        "printf 'count=1\\ttime_ns=%d\\tgrid=%s\\n' $(($(date +%s%N) - start)) $(echo $cells | {DOKUBENCH:?} solve)"
    );
    let worker = format!(
        "echo dokubench-worker 1; while read -r _ _ cells; do start=$(date +%s%N); {orphaned}; {reply}; done"
    );
    let program = format!("read -r cells; {orphaned}; echo $cells | {DOKUBENCH:?} solve");
    for (kind, script) in [("program", &program), ("worker", &worker), ("batch", &program)] {
        let sandbox = with_solver(&format!("{kind} = ['sh', 'solver.sh']"));
        sandbox.write("work.sh", WORK);
        sandbox.write("solver.sh", script);
        sandbox
            .shell("mkfifo signal; dokubench run --no-report study.toml --sample 1 --out run")
            .exits(0);
        let measured = match kind {
            "batch" => serde_json::from_str(&sandbox.read("run/batches.json")).unwrap(),
            _ => sandbox.export("run"),
        };
        assert!(measured[0]["cpu_ns"].as_u64() > Some(250_000_000), "{kind}: {}", measured[0]);
    }
}

const PYTHON_WORK: &str = "
import multiprocessing, os, signal, sys, time
def work(_=None):
    start = time.process_time()
    while time.process_time() - start < 0.3:
        pass
";

#[test]
#[ignore = "needs python3"]
fn work_that_python_hands_to_others_or_puts_off_is_counted() {
    let answer = format!("'{UNIQUE_SOLUTION}'");
    let pool = format!(
        "if __name__ == '__main__':\n    multiprocessing.get_context('forkserver').Pool(1).map(work, [0])\n    print({answer})"
    );
    let unwaited = format!(
        "signal.signal(signal.SIGCHLD, signal.SIG_IGN)\nr, w = os.pipe()\nif os.fork() == 0:\n    work(); os._exit(0)\nos.close(w); os.read(r, 1); time.sleep(0.05); print({answer})"
    );
    let generator = format!("def solve(grid):\n    work()\n    yield {answer}\n    yield {answer}");
    let lazy_rows =
        format!("def solve(grid):\n    return [(work() or c for c in '6'), {answer}[1:]]");
    for (keys, code) in [
        ("program = ['python3', 's.py']", pool),
        ("program = ['python3', 's.py']", unwaited),
        ("python = 's.py:solve'", generator),
        ("python = 's.py:solve'", lazy_rows),
    ] {
        let sandbox = with_solver(keys);
        // A program's start is timed on a puzzle with one blank, which needs no work.
        let start = format!(
            "if __name__ == '__main__' and input().count('.') == 1:\n    print({answer}); sys.exit()"
        );
        sandbox.write("s.py", format!("{PYTHON_WORK}{start}\n{code}\n"));
        sandbox.measure("study.toml --sample 1 --out run").exits(0);
        let measured = sandbox.export("run").remove(0);
        assert!(measured["cpu_ns"].as_u64() > Some(250_000_000), "{code}: {measured}");
    }
}
