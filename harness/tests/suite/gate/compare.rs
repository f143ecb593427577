//! `compare`: the verdicts on two stored runs.

use super::*;

#[test]
fn correctness_effort_and_time_are_judged_apart() {
    let sandbox = with_runs(&[
        ("base", STEADY),
        ("slower", SLOWER),
        ("costlier", COSTLIER),
        ("wrong", WRONG),
    ]);
    let (same, worse, better, open) = ("unchanged", "regressed", "improved", "inconclusive");
    for (arguments, code, expected) in [
        ("base base --gate-time --strict", 0, json!([same, same, same, same])),
        ("base slower", 0, json!([same, same, same, worse])),
        ("base slower --gate-time", 1, json!([worse, same, same, worse])),
        ("base slower --gate-time --threshold 15%", 0, json!([same, same, same, same])),
        ("slower base --gate-time", 0, json!([better, same, same, better])),
        ("base costlier", 1, json!([worse, same, worse, same])),
        ("base wrong", 1, json!([worse, worse, null, open])),
        ("wrong base", 0, json!([better, better, null, open])),
        ("wrong wrong", 1, json!([open, open, null, open])),
    ] {
        assert_eq!(
            verdicts(&sandbox, &format!("compare {arguments}"), code),
            expected,
            "{arguments}"
        );
    }
    let text = sandbox.run("compare base costlier --out saved").exits(1).stdout;
    assert!(
        text.contains("+1.0%") && text.contains("(easy-v1, line") && text.contains("100 to 101"),
        "{text}"
    );
    assert!(sandbox.read("saved/comparison.md").starts_with("### dokubench: regressed"));
    assert!(sandbox.path("saved/comparison.png").exists());
}

#[test]
fn runs_that_cannot_be_compared_are_refused_or_inconclusive() {
    let sandbox = with_runs(&[("base", STEADY), ("torn", STEADY)]);
    for (flag, words) in [
        ("--seed 1", "seed was 0 and is 1"),
        ("--limit 1", "limit"),
        ("--sample 2", "sample of `easy-v1`"),
    ] {
        let out = flag.replace(['-', ' '], "");
        sandbox.measure(&format!("study.toml {flag} --out {out}")).exits(0);
        sandbox.run(&format!("compare base {out}")).refuses(&[words]);
    }
    sandbox.run("compare base nowhere").refuses(&["nowhere"]);
    let measurements = sandbox.read("torn/measurements.csv");
    sandbox.write("torn/measurements.csv", &measurements[..measurements.len() - 2]);
    sandbox.run("compare base torn").refuses(&["measurements.csv is damaged"]);
    common::unfinish(&sandbox, "torn");
    sandbox.run("compare base torn").refuses(&["torn is unfinished"]);

    sandbox.measure("study.toml --rounds 1 --out once").exits(0);
    assert_eq!(verdicts(&sandbox, "compare base once --gate-time", 0)[0], "inconclusive");
    sandbox.run("compare base once --gate-time --strict").exits(1);

    write_study(&sandbox, &[("mine", STEADY), ("extra", STEADY)]);
    sandbox.measure("study.toml --out wider").exits(0);
    assert!(sandbox.run("compare wider base").exits(1).stdout.contains("lacks the solver `extra`"));
    assert!(sandbox.run("compare wider base --allow-missing").exits(0).stdout.contains("`extra`"));
}

#[test]
fn gated_time_is_judged_across_limits_and_hosts_or_else_is_inconclusive() {
    let sandbox = with_runs(&[("base", STEADY), ("slower", SLOWER)]);
    sandbox.measure("study.toml --timeout 1h --out patient").exits(0);
    sandbox.run("compare base patient --gate-time").exits(1).says(&["Verdict: regressed"]);
    edit_manifest(&sandbox, "slower", "\"id\": \"", "\"id\": \"x");
    sandbox.run("compare base slower --gate-time").exits(1).says(&["Verdict: regressed"]);

    edit_manifest(&sandbox, "slower", "\"cpu\": \"", "\"cpu\": \"x");
    sandbox.measure("study.toml --clock cpu --out by-cpu").exits(0);
    for other in ["slower", "by-cpu"] {
        let ran = sandbox.run(&format!("compare base {other} --gate-time --strict")).exits(1);
        ran.says(&["Time: not judged", "Verdict: inconclusive"]);
    }
}

#[test]
fn a_verdict_does_not_cover_a_slowdown_that_it_did_not_gate() {
    let sandbox = with_runs(&[("base", STEADY), ("slower", SLOWER)]);
    let ran = sandbox.run("compare base slower").exits(0);
    let text = ran.says(&["time is not gated, and shows +10.0%"]).stdout;
    assert!(!text.contains("Verdict: unchanged") && !text.contains("moved most"), "{text}");
    sandbox.run("compare base slower --strict").exits(1).says(&["Verdict: inconclusive"]);
}

#[test]
fn fewer_trials_on_the_one_puzzle_still_solved_are_no_improvement() {
    let (sandbox, first) = with_ten_puzzles();
    let worse = format!("{STEADY}; s/trials=100/trials=50/; {first}!s/^count.*/timeout/");
    let hopeless = "s/^count.*/gave_up/";
    run_on_ten(&sandbox, &[("base", STEADY), ("worse", &worse), ("hopeless", hopeless)]);
    let open = "inconclusive";
    assert_eq!(
        verdicts(&sandbox, "compare base worse --strict", 1),
        json!([open, "unchanged", open, "regressed"])
    );
    sandbox.run("compare base worse").exits(0).says(&["no longer solves 9 instances"]);
    assert_eq!(verdicts(&sandbox, "compare hopeless hopeless --strict", 1)[0], open);
}

#[test]
fn only_an_instance_that_stands_out_has_moved_most() {
    let (sandbox, first) = with_ten_puzzles();
    let slower = format!("{SLOWER}; {first}s/time_ns=1100/time_ns=4000/");
    run_on_ten(&sandbox, &[("base", STEADY), ("slower", &slower)]);
    let ran = sandbox.run("compare base slower --gate-time --format json").exits(1);
    let moved = serde_json::from_str::<Value>(&ran.stdout).unwrap()["cells"][0]["moved"].clone();
    assert_eq!(moved.as_array().unwrap().len(), 1, "{moved}");
    assert_eq!(moved[0]["time_ns"], json!([1000.0, 4000.0]));
}

#[test]
fn a_sound_solver_does_not_carry_one_that_was_not_judged_through_the_gate() {
    let sandbox = Sandbox::new();
    write_study(&sandbox, &[("sound", STEADY), ("quitter", "s/^count=.*/gave_up/")]);
    sandbox.measure("study.toml --out run").exits(0);
    let words =
        ["quitter on easy-v1: no instance was solved on both sides", "Verdict: inconclusive"];
    sandbox.run("compare run run --strict").exits(1).says(&words);

    let seeded =
        "--solver dlx --solver cp:values=random --corpus hard --sample 3 --limit 1 --seeds 3";
    sandbox.measure(&format!("{seeded} --out varying")).exits(0);
    let words = ["Search effort: unchanged, where it could be judged", "Verdict: inconclusive"];
    sandbox.run("compare varying varying --strict").exits(1).says(&words);
}

#[test]
fn a_new_side_that_solves_nothing_never_passes() {
    let (timeout, gave_up) = ("s/^count.*/timeout/", "s/^count.*/gave_up/");
    let sandbox = with_runs(&[("base", STEADY), ("late", timeout), ("hopeless", gave_up)]);
    for new in ["late", "hopeless"] {
        assert_eq!(verdicts(&sandbox, &format!("compare base {new}"), 1)[0], "regressed");
        sandbox.run(&format!("compare {new} {new}")).refuses(&["the new side solves nothing"]);
    }
    sandbox.run("compare hopeless base").exits(0);

    write_study(&sandbox, &[("sound", STEADY), ("quitter", gave_up)]);
    sandbox.run("ab --no-report study.toml --pair sound quitter --rounds 2").exits(1);
    sandbox.run("ab study.toml --pair quitter quitter --rounds 2").refuses(&["solves nothing"]);
    sandbox.measure("study.toml --out both").exits(0);
    sandbox.run("compare both both").refuses(&["`quitter` solves nothing"]);
    sandbox.run("compare both both --allow-missing").exits(0);
}

#[test]
fn time_that_was_to_be_gated_and_cannot_be_does_not_pass() {
    let overstated = "s/time_ns=[0-9]*/time_ns=900000000/; s/trials=[0-9]*/trials=100/";
    let sandbox = with_runs(&[("base", STEADY), ("elsewhere", SLOWER)]);
    edit_manifest(&sandbox, "elsewhere", "\"cpu\": \"", "\"cpu\": \"x");
    sandbox.run("compare base elsewhere --gate-time").refuses(&["different machines"]);
    write_study(&sandbox, &[("old", STEADY), ("new", overstated)]);
    sandbox.run("ab study.toml --pair old new --timeout 1m").refuses(&["cannot be trusted"]);
}
