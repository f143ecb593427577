//! What is meant for publishing holds nothing private.

use crate::common::{DOKUBENCH, Ran, Sandbox, UNIQUE, lines};

const SMALL: &str = "sample = 2\nrounds = 1";

/// Runs a script for a user whose home folder is `alice`.
fn at_home(sandbox: &Sandbox, script: &str) -> Ran {
    sandbox.shell(&format!("cd alice; export HOME=$PWD; {script}"))
}

#[track_caller]
fn assert_lacks(sandbox: &Sandbox, folder: &str, text: &str) {
    let found = sandbox.shell(&format!("grep -rlF -e \"{text}\" {folder}"));
    assert_eq!((found.code, &*found.stdout), (1, ""), "these hold `{text}`");
}

#[test]
fn a_run_has_only_the_digest_of_a_file_that_may_be_private() {
    let sandbox = Sandbox::new();
    let private = [
        ".env",
        ".config/a.txt",
        "../outside.txt",
        "ignored/b.txt",
        "locked.txt",
        "token.txt",
        "link.txt",
    ];
    for file in private {
        sandbox.write(&format!("project/{file}"), "hush");
    }
    sandbox.write("project/setup.py", "API_KEY = 'hush-hush'");
    sandbox.write("project/.listed", "public");
    sandbox.write("project/.gitignore", "ignored/\nrun/");
    sandbox.write(
        "project/solver.sh",
        format!("cat \"${{1#--env-file=}}\" >/dev/null && exec {DOKUBENCH:?} worker dlx"),
    );
    let worker = format!(
        "['sh', 'solver.sh', '--env-file=.env', 'setup.py', '{}']",
        private[1..].join("', '")
    );
    let solver = format!("{{ label = 'it', worker = {worker}, files = ['.listed'] }}");
    sandbox
        .write("project/study.toml", format!("solvers = [{solver}]\ncorpora = ['easy']\n{SMALL}"));
    sandbox
        .shell("cd project; git init -q; chmod 600 locked.txt; ln -sf ../outside.txt link.txt")
        .exits(0);

    let said = sandbox.run("run project/study.toml --out project/run").exits(0).stderr;
    assert!(
        said.contains("a copy of: .listed, solver.sh\n")
            && said.contains("only a digest of: ../outside.txt,"),
        "{said}"
    );
    sandbox.run("run project/run --allow-commands --out again").exits(0);
    for run in ["project/run", "again"] {
        assert_lacks(&sandbox, run, "hush");
        assert_eq!(
            sandbox.shell(&format!("LC_ALL=C ls -A {run}/programs/*")).stdout,
            ".listed\nsolver.sh\n"
        );
    }
    sandbox.write("project/.env", "changed");
    sandbox.run("run project/run --allow-commands").refuses(&["only a digest", "project/.env"]);
}

#[test]
fn a_secret_reaches_the_solver_and_no_file() {
    let sandbox = Sandbox::new();
    let expected = sandbox.path("expected");
    let check = format!(
        r#"[ "$1 $API_KEY $2" = "$(cat {expected:?})" ] || {{ echo "bad: $* $API_KEY" >&2; exit 1; }}"#
    );
    sandbox.write("solver.sh", format!("{check}; exec {DOKUBENCH:?} solve"));
    sandbox.write("expected", "--token=hunter-one hunter-two hunter-three");
    let solver = "{ program = ['sh', 'solver.sh', '--token=hunter-one', '{env:THIRD}'] }";
    let wrapper = "wrapper = ['env', 'API_KEY=hunter-two']";
    sandbox.write(
        "study.toml",
        format!("solvers = [{solver}]\n{wrapper}\ncorpora = ['easy']\n{SMALL}"),
    );

    sandbox.run("run study.toml --out run").refuses(&["set the environment variable THIRD"]);
    // With no room for its instances, it leaves a request, from which it is resumed.
    let limited = "export THIRD=hunter-three; trap '' XFSZ; ulimit -f 10";
    sandbox
        .shell(&format!("{limited}; dokubench run study.toml --isomorphs 40 --out cut"))
        .exits(2);
    assert!(sandbox.read("cut/request.json").contains("API_KEY={env:API_KEY}"));
    assert_lacks(&sandbox, "cut", "hunter");
    sandbox.shell("THIRD=hunter-three dokubench run --resume --out cut").exits(0);

    let repeat = "dokubench run cut --allow-commands --out again";
    sandbox
        .shell(&format!("THIRD=hunter-three {repeat}"))
        .refuses(&["set the environment variable API_KEY"]);
    sandbox
        .shell("THIRD=hunter-wrong dokubench run study.toml --out echoed")
        .exits(1)
        .says(&["bad: --token="]);
    sandbox
        .shell(&format!("TOKEN=hunter-one API_KEY=hunter-two THIRD=hunter-three {repeat}"))
        .exits(0);
    assert_lacks(&sandbox, "cut again echoed", "hunter");
}

#[test]
fn no_file_names_the_home_folder_or_the_host() {
    let sandbox = Sandbox::new();
    let home = sandbox.path("alice").display().to_string();
    sandbox.write("alice/puzzles.txt", lines(&[UNIQUE, UNIQUE]));
    sandbox.write(
        "alice/broken.sh",
        format!("echo \"File {home}/broken.sh on $(uname -n)\" >&2; exit 1"),
    );
    let solvers =
        format!("'dlx', {{ program = ['sh', '{home}/broken.sh'], version = ['uname', '-a'] }}");
    sandbox.write(
        "alice/study.toml",
        format!("solvers = [{solvers}]\ncorpora = ['puzzles.txt']\n{SMALL}"),
    );

    let jobs = std::thread::available_parallelism().unwrap().get().min(2);
    at_home(&sandbox, &format!("dokubench run ~/study.toml --jobs {jobs} --out ~/out/run"))
        .exits(1)
        .says(&["File ~/broken.sh"]);
    at_home(&sandbox, "dokubench explain ~/puzzles.txt --solver dlx --out ~/out/replay.html")
        .exits(0);
    at_home(&sandbox, "dokubench history ~/out/run --out ~/out/trend").exits(0);
    at_home(&sandbox, "dokubench compare ~/out/run ~/out/run --out ~/out/change").exits(1);
    at_home(&sandbox, "dokubench run ~/out/run --allow-commands --out ~/out/again")
        .exits(1)
        .says(&["File ~/"]);
    assert_lacks(&sandbox, "alice/out", "alice");
    let host = sandbox.shell("uname -n").stdout.trim().to_owned();
    // Only a name that is no word of the reports' own can be searched for.
    let is_distinct = host.len() >= 4 && host.contains(|c: char| c.is_ascii_digit());
    let trace = if is_distinct { host } else { format!("\\\"host\\\": \\\"{host}\\\"") };
    assert_lacks(&sandbox, "alice/out", &trace);

    let report = at_home(&sandbox, "dokubench report out/run").exits(1).stdout;
    let advice = report.lines().find_map(|line| line.split_once("run: ")).unwrap().1;
    at_home(&sandbox, advice).exits(1).says(&["broken.sh"]);
}
