//! `gate --bisect` names the commit at fault, or says why it cannot.

use crate::common::repository::{Repository, scripted, set_time};
use serde_json::{Value, json};

/// Twelve commits after the tag `start`. `time_of` gives each one's time, or none if it does not build.
fn with_twelve(time_of: impl Fn(usize) -> Option<&'static str>) -> (Repository, Vec<String>) {
    let repository = scripted();
    let mut commits = vec![
        repository.shell("git tag start; git rev-parse HEAD").exits(0).stdout.trim().to_owned(),
    ];
    for number in 1..=12 {
        repository.shell("rm -f broken").exits(0);
        match time_of(number) {
            Some(time) => set_time(&repository, time),
            None => repository.write("broken", ""),
        }
        commits.push(repository.commit(&format!("Change {number}")));
    }
    (repository, commits)
}

fn suspects(bisection: &Value) -> Vec<&str> {
    bisection["suspects"]
        .as_array()
        .unwrap()
        .iter()
        .map(|one| one["commit"].as_str().unwrap())
        .collect()
}

#[test]
fn bisecting_passes_over_a_commit_that_does_not_build() {
    let (repository, commits) =
        with_twelve(|number| (number != 6).then_some(if number < 9 { "1000" } else { "1200" }));
    let bisection = repository.judged("--base start --bisect", 1)["bisection"].take();
    assert_eq!(bisection["culprit"]["commit"], commits[9]);
    assert_eq!(
        json!([bisection["steps"][0]["commit"], bisection["steps"][0]["finding"]]),
        json!([commits[6], "skipped"])
    );
    repository.gate("--base start --new HEAD~5 --bisect").exits(0).says(&["nothing to bisect"]);

    set_time(&repository, "2000");
    repository
        .gate("--base HEAD~2 --bisect")
        .exits(1)
        .says(&["The regression came with the working tree"]);
}

#[test]
fn bisecting_names_a_range_when_the_evidence_is_missing_or_inconclusive() {
    // At each start, the fifth commit's worker reports the other of two times.
    let erratic = "$(echo >>starts; echo $((300 + $(wc -l <starts) % 2 * 3000)))";
    for fifth in [None, Some(erratic)] {
        let (repository, commits) = with_twelve(|number| {
            if number == 5 { fifth } else { Some(if number < 5 { "1000" } else { "1200" }) }
        });
        let bisection =
            repository.judged("--base start --bisect --rounds 6", 1)["bisection"].take();
        assert_eq!(bisection["culprit"], Value::Null);
        assert_eq!(suspects(&bisection), [&commits[5], &commits[6]]);
    }
}

#[test]
fn a_commit_that_only_tips_the_cost_over_the_threshold_is_not_blamed() {
    let (repository, _) = with_twelve(|number| Some(if number < 7 { "1049" } else { "1051" }));
    repository
        .gate("--base start --bisect")
        .exits(1)
        .says(&["No one commit can be named", "crept up"]);
}

#[test]
fn a_small_rise_that_comes_first_is_not_blamed_for_a_large_one() {
    let (repository, commits) =
        with_twelve(|number| Some(["1000", "1060", "2000"][(number - 1) / 4]));
    let blame = format!("came with {} (`Change 9`): time +88.7%", &commits[9][..10]);
    repository.gate("--base start --bisect").exits(1).says(&[&blame]);
}

#[test]
fn bisecting_does_not_wait_for_a_build_that_it_is_racing() {
    let repository = scripted();
    set_time(&repository, "2000");
    let culprit = repository.commit("Slow it");
    repository.commit("Change nothing");
    let judged = repository.judged("--base main~2 --bisect --rebuild", 1);
    assert_eq!(judged["bisection"]["culprit"]["commit"], culprit);
}
