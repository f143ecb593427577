//! `ab`: a race between two builds.

use super::*;

#[test]
fn ab_stops_when_the_verdict_is_clear() {
    let sandbox = Sandbox::new();
    write_study(&sandbox, &[("old", STEADY), ("twin", STEADY), ("slow", SLOWER)]);
    assert_eq!(
        verdicts(&sandbox, "ab --no-report study.toml --pair old twin --budget 1h --out same", 0)
            [0],
        "unchanged"
    );
    assert_eq!(
        verdicts(&sandbox, "ab study.toml --pair old slow --budget 1h --out worse", 1)[3],
        "regressed"
    );
    assert_eq!(
        verdicts(
            &sandbox,
            "ab --no-report study.toml --pair old twin --timeout 500ns --rounds 2 --strict",
            1
        )[0],
        "inconclusive"
    );
    assert_eq!(sandbox.export("worse").len(), 2 * 3 * 5);
    assert!(sandbox.path("worse/comparison.svg").exists());
}

#[test]
fn ab_runs_the_backends_of_another_binary() {
    let sandbox = Sandbox::new();
    std::os::unix::fs::symlink(common::DOKUBENCH, sandbox.path("old")).unwrap();
    let arguments = "ab --no-report --base old --solver dlx --solver sat:encoding=minimal --corpus easy --sample 2 --rounds 1";
    assert_eq!(
        verdicts(&sandbox, arguments, 0),
        json!(["inconclusive", "unchanged", "unchanged", "inconclusive"])
    );
    sandbox.run("ab --base missing").refuses(&["missing"]);
    sandbox.write("worker", "#!/bin/sh\nexec ./old worker dlx\n");
    sandbox
        .shell("chmod +x worker; dokubench ab --base worker")
        .refuses(&["not a dokubench", "--pair"]);
}

#[test]
fn ab_refuses_two_builds_of_one_file() {
    let sandbox = Sandbox::new();
    for (name, edit) in [("old", STEADY), ("new", SLOWER)] {
        sandbox
            .write(name, format!("{:?} worker dlx | stdbuf -oL sed '{edit}'", common::DOKUBENCH));
    }
    let solver = |name| {
        format!(
            "{{ label = '{name}', build = ['cp', '{name}', 'built'], worker = ['sh', 'built'] }}"
        )
    };
    let solvers = ["old", "new"].map(solver).join(", ");
    sandbox.write("study.toml", format!("solvers = [{solvers}]\ncorpora = ['easy']\nsample = 3"));
    sandbox.run("ab study.toml --pair old new").refuses(&["would replace the first"]);
}
