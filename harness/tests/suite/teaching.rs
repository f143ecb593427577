//! The reports, and what helps a newcomer. `.ci/reports.py` tests the pages' scripts.

use crate::common::{self, BLANK, Sandbox};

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
        assert!(!report.contains("--out run") && !report.contains("src=\"http"));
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
    sandbox.measure("study.toml --sample 1 --rounds 1").exits(0);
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

#[test]
fn a_hardest_puzzle_copied_from_a_report_is_the_same_puzzle() {
    let sandbox = Sandbox::new();
    let puzzle = sandbox.run("generate --layout 3x3+diagonals").exits(0).stdout;
    sandbox.pipe("run --solver dlx --corpus - --rounds 1 --out run", puzzle.clone()).exits(0);
    let (page, markdown) = (sandbox.read("run/report.html"), sandbox.read("run/report.md"));
    let line = page.split("<code>").nth(1).unwrap().split("</code>").next().unwrap();
    let section =
        markdown.split("## Hardest puzzles").nth(1).unwrap().split("\n## ").next().unwrap();
    let grid: Vec<&str> = section
        .lines()
        .filter(|line| line.starts_with("    ") && !line.contains("dokubench explain"))
        .collect();
    for copy in [line.to_owned(), grid.join("\n")] {
        assert_eq!(sandbox.pipe("convert --to line", copy).exits(0).stdout, puzzle);
    }
    assert!(sandbox.read("run/report.tex").contains("\\#~layout:~3x3+diagonals"));
}
