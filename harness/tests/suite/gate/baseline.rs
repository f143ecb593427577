//! `baseline`: exact effort against a stored file.

use super::*;

#[test]
fn a_hang_fails_check_and_baseline() {
    let (sandbox, first) = with_ten_puzzles();
    write_study(&sandbox, &[("mine", STEADY)]);
    sandbox.run("baseline accept --study study.toml --corpus ten.txt --sample 10").exits(0);
    write_study(&sandbox, &[("mine", &format!("{STEADY}; {first}d"))]);
    sandbox.run("baseline check --timeout 1s").exits(1).says(&["mine hung", "Verdict: regressed"]);
    let ran = sandbox.run("check study.toml --corpus ten.txt --limit 2").exits(1);
    ran.says(&["DOES NOT FINISH", "9 right answers, 1 timeout", "ten.txt, line 1"]);
}

#[test]
fn a_baseline_in_another_folder_finds_its_corpus() {
    let sandbox = Sandbox::new();
    sandbox.write("inner/one.txt", common::UNIQUE);
    sandbox
        .shell("cd inner; dokubench baseline accept --solver dlx --corpus one.txt ../b.toml")
        .exits(0);
    assert!(sandbox.read("b.toml").contains("\"inner/one.txt\""));
    sandbox.run("baseline check b.toml --strict").exits(0);
}

#[test]
fn a_backend_that_is_newer_than_the_base_is_refused_by_a_race_and_not_checked_by_a_baseline() {
    let sandbox = Sandbox::new();
    let older = "#!/bin/sh\n[ \"$2\" = cdcl: ] && exit 2\nexec ./new \"$@\"\n";
    std::os::unix::fs::symlink(common::DOKUBENCH, sandbox.path("new")).unwrap();
    sandbox.write("old", older);
    sandbox
        .shell("chmod +x old; dokubench ab default --base old --corpus easy --sample 2 --rounds 1")
        .refuses(&["old cannot run the backend `cdcl`", "with --solver"]);

    sandbox.run("baseline accept kept.toml --study default --corpus easy --sample 2").exits(0);
    let baseline = sandbox.read("kept.toml");
    sandbox.write("kept.toml", baseline.split("[[totals]]\nsolver = \"cdcl\"").next().unwrap());
    let notes = sandbox.run("baseline check kept.toml --strict").exits(0).stderr;
    assert!(notes.contains("`cdcl` is not checked"), "{notes}");
}

#[test]
fn one_percent_more_trials_fails_the_baseline_until_accepted() {
    let sandbox = Sandbox::new();
    write_study(&sandbox, &[("mine", STEADY)]);
    std::fs::create_dir(sandbox.path("ci")).unwrap();
    let accepted = sandbox
        .run("baseline accept ci/b.toml --study study.toml --solver mine --solver sat")
        .exits(0)
        .stdout;
    assert!(
        accepted.contains("count no trials: sat")
            && sandbox.read("ci/b.toml").contains("../study.toml")
    );
    sandbox.run("baseline check ci/b.toml --strict").exits(0);

    write_study(&sandbox, &[("mine", COSTLIER)]);
    assert!(
        sandbox
            .run("baseline check ci/b.toml")
            .exits(1)
            .stdout
            .contains("trials 300 → 303 (+1.0%)")
    );
    sandbox.run("baseline accept ci/b.toml").exits(0);
    sandbox.run("baseline check ci/b.toml").exits(0);

    write_study(&sandbox, &[("mine", STEADY)]);
    assert!(
        sandbox.run("baseline check ci/b.toml").exits(0).stdout.ends_with("Verdict: improved\n")
    );
    sandbox.run("baseline check ci/b.toml --strict").exits(1);
    write_study(&sandbox, &[("mine", WRONG)]);
    assert!(
        sandbox.run("baseline check ci/b.toml").exits(1).stdout.contains("claimed no solution")
    );
    sandbox.run("baseline accept ci/b.toml").exits(1);

    sandbox.write("ci/b.toml", sandbox.read("ci/b.toml").replace("format = 1", "format = 99"));
    sandbox.run("baseline check ci/b.toml").refuses(&["upgrade"]);
    sandbox.run("baseline check").refuses(&["baseline accept"]);
}

#[test]
fn a_baseline_of_format_1_still_holds_and_its_budget_is_in_trials() {
    let sandbox = Sandbox::new();
    sandbox.write("old.toml", include_str!("../../fixtures/baseline-format-1.toml"));
    assert!(sandbox.read("old.toml").contains("unsolved = 7"));
    sandbox.run("baseline check old.toml --strict").exits(0);
}

#[test]
fn a_baseline_of_format_2_still_holds_and_only_for_its_own_rules() {
    let sandbox = Sandbox::new();
    sandbox.write("old.toml", include_str!("../../fixtures/baseline-format-2.toml"));
    sandbox.write("variants.txt", common::variants());
    sandbox.run("baseline check old.toml --strict").exits(0);
    sandbox.write("variants.txt", common::variants().replace("cage 5", "cage 6"));
    sandbox.run("baseline check old.toml").refuses(&["not the baseline's"]);
}

#[test]
fn the_advised_baseline_is_of_the_users_solver() {
    let sandbox = Sandbox::new();
    sandbox.run("baseline accept --study gate --corpus easy --sample 1").exits(0);
    write_study(&sandbox, &[("mine", STEADY)]);
    sandbox.run("baseline check").refuses(&["only dokubench's own backends", "--study study.toml"]);

    std::fs::remove_file(sandbox.path("dokubench-baseline.toml")).unwrap();
    sandbox.run("baseline accept").refuses(&["--study study.toml"]);
    sandbox.follow(&sandbox.run("baseline check").exits(2).stderr).exits(0);
    sandbox.run("baseline check").exits(0);
    write_study(&sandbox, &[("mine", WRONG)]);
    sandbox.run("baseline check").exits(1).says(&["claimed no solution"]);
}

#[test]
fn a_baseline_checks_the_answers_of_a_solver_that_counts_no_trials() {
    let dokubench = common::DOKUBENCH;
    let sandbox = Sandbox::new();
    for (way_in, sound, broken, words) in [
        ("program", "solve", "solve | tr 12 21", "mine"),
        (
            "worker",
            "worker sat",
            "worker sat | stdbuf -oL sed 's/^count.*/gave_up/'",
            "solves none",
        ),
    ] {
        let solvers =
            format!("solvers = ['dlx', {{ label = 'mine', {way_in} = ['sh', 'mine.sh'] }}]");
        sandbox
            .write("study.toml", format!("{solvers}\ncorpora = ['easy']\nsample = 2\nlimit = 1"));
        sandbox.write("mine.sh", format!("{dokubench:?} {sound}"));
        sandbox.run("baseline accept --study study.toml").exits(0).says(&["count no trials: mine"]);
        sandbox.write("mine.sh", format!("{dokubench:?} {broken}"));
        sandbox.run("baseline check").exits(1).says(&[words, "Verdict: regressed"]);
    }
}
