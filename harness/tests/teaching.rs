//! The reports, `explain`, and what helps a newcomer. `.ci/browser.py` tests the pages' scripts.

mod common;

use common::{BLANK, Sandbox, TWO_SOLUTIONS, UNIQUE};

const WORKED_EXAMPLE: &str = "r1c2=2 r1c3=8 r2c1=9 r2c3=5 r3c6=9 r4c4=7 r5c9=7 r7c7=8 r8c1=8 r8c6=1 \
    r9c5=8 r2c9=4 r3c2=7 r3c4=2 r3c9=8 r4c8=4 r6c2=6 r6c3=7 r6c6=3 r7c4=3 r8c4=4 r9c1=7 r9c7=4 r1c8=3 \
    r1c9=9 r1c8=9 r1c9=3 r2c8=2 r4c9=6 r6c4=1 r7c9=9 r8c7=2 r8c8=6 r9c3=6 r9c4=9 r3c1=1 r8c9=5 r9c8=3";

#[test]
fn the_worked_example_shows_exactly_its_38_trials() {
    let trace = Sandbox::new().pipe("explain --solver counted", TWO_SOLUTIONS).exits(0).stdout;
    let trials = trace.lines().filter_map(|line| line.split_once("Trial ")?.1.split(": ").nth(1));
    assert_eq!(trials.collect::<Vec<_>>().join(" "), WORKED_EXAMPLE);
    assert!(trace.contains("r1c9=9: its only candidate. That leaves"), "{trace}");
    assert!(trace.contains("Take back 2 placements, down to r1c8=3. Trial 26"), "{trace}");
}

#[test]
fn each_backend_gives_its_own_reasons() {
    let sandbox = Sandbox::new();
    for (solver, words) in [
        ("dfs", "a guess, with another to try"),
        ("dlx", "has only one place for"),
        ("band", "Sweeping the whole grid"),
        ("cp", "Placing each last value"),
        ("sat", "no steps to show"),
        ("sat:encoding=minimal", "729 variables"),
    ] {
        let trace = sandbox.pipe(&format!("explain --solver {solver}"), UNIQUE).exits(0).stdout;
        assert!(trace.contains(words), "{trace}");
    }
    assert!(
        sandbox
            .pipe("explain --solver band", "1.....2..3.....4")
            .exits(0)
            .stdout
            .contains("cannot take")
    );
    sandbox.pipe("explain --puzzle 2", UNIQUE).refuses(&["only 1 puzzle"]);
    sandbox.write("mine.txt", UNIQUE);
    sandbox.run("explain mine.txt --out mine.txt").refuses(&["not a page"]);
}

#[test]
fn a_long_search_is_cut_with_its_full_totals() {
    let trace = Sandbox::new()
        .pipe("explain --solver dfs --steps 10 --limit 2 --timeout 1h", TWO_SOLUTIONS)
        .exits(0)
        .stdout;
    assert_eq!(trace.lines().count(), 12);
    assert!(trace.contains("cut here, at 10 steps. In all: 2 solutions in"), "{trace}");
}

#[test]
fn the_report_opens_with_findings_from_the_data() {
    let sandbox = Sandbox::new();
    let solver = |label, time| {
        format!(
            "{{ label = '{label}', {} }}",
            common::edited_dlx(&format!("s/time_ns=[0-9]*/time_ns={time}/"))
        )
    };
    let solvers =
        [solver("slow", 9000), solver("quick", 1000), solver("middling", 2000)].join(", ");
    sandbox.write(
        "study.toml",
        format!("solvers = [{solvers}]\ncorpora = ['easy']\nsample = 3\nrounds = 2"),
    );
    sandbox.run("run study.toml --out run").exits(0);
    let finding = "quick is the fastest, with a median of 1 µs. Next, middling takes 2 times as long (95% interval 2–2); last, slow takes 9";
    for report in ["run/report.html", "run/report.md"].map(|name| sandbox.read(name)) {
        assert!(
            report.contains(finding) && report.contains("dokubench run study.toml"),
            "{finding}"
        );
        assert!(!report.contains("--out") && !report.contains("src=\"http"));
    }
}

#[test]
fn a_run_with_next_to_nothing_still_gets_a_report() {
    for (flags, words) in [
        ("--limit 1", "dlx has a median of"),
        ("--limit all --timeout 5ms", "no ranked solver finished"),
    ] {
        let sandbox = Sandbox::new();
        sandbox
            .pipe(&format!("run --solver dlx --corpus - --rounds 1 --out run {flags}"), BLANK)
            .exits(0);
        let report = sandbox.read("run/report.md");
        assert!(
            report.contains(words) && !report.contains("NaN") && !report.contains("inf "),
            "{report}"
        );
    }
}

#[test]
fn a_newcomer_gets_a_study_completions_and_suggestions() {
    let sandbox = Sandbox::new();
    sandbox.run("init").exits(0);
    sandbox.run("run study.toml --sample 1 --rounds 1").exits(0);
    sandbox.run("init").refuses(&["study.toml", "exists"]);
    assert!(sandbox.run("completions bash").exits(0).stdout.contains("--isomorphs"));
    for (typed, meant) in [
        ("explian", "explain"),
        ("run clasroom", "`classroom`"),
        ("run --rouns 3", "--rounds"),
        ("explain --solver dxl", "`dlx`"),
    ] {
        sandbox.run(typed).refuses(&[meant]);
    }
}
