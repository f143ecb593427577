//! What `init --gate` writes, and where it installs from.

use crate::common;
use crate::common::repository::Repository;

#[test]
fn init_writes_a_study_and_a_workflow_that_names_it() {
    let repository = Repository::new("");
    repository.shell("mkdir 'my solver'; cd 'my solver'; dokubench init --gate").exits(0);
    assert!(
        repository
            .0
            .read("repo/.github/workflows/gate.yml")
            .contains("STUDY: \"my solver/study.toml\"")
    );
    repository.shell("dokubench init --gate other.toml").refuses(&["never overwritten"]);
    assert!(!repository.0.path("repo/other.toml").exists());

    let as_program =
        common::repository::C_SOLVER.replace("(void)words;", "(void)words; count = 2;");
    repository.write("my solver/solver.c", &as_program);
    repository.commit("Start");
    let ran = repository
        .shell("dokubench gate 'my solver/study.toml' --base HEAD --rounds 2 --threshold 1000%");
    ran.exits(0).says(&["Correctness: unchanged", "the same commit"]);
}

#[test]
fn the_workflow_installs_from_a_given_source_into_a_cache_that_pull_requests_share() {
    let repository = Repository::new("");
    let written = |flags: &str| {
        repository.shell(&format!("rm -rf .github; dokubench init --gate {flags}")).exits(0);
        let text = repository.0.read("repo/.github/workflows/gate.yml");
        yaml_rust2::YamlLoader::load_from_str(&text).unwrap().remove(0)
    };
    assert_eq!(written("")["on"]["push"]["branches"][0].as_str(), Some("main"));
    repository
        .shell("git symbolic-ref refs/remotes/origin/HEAD refs/remotes/origin/trunk")
        .exits(0);
    let workflow = written("--git https://example.org/d.git --rev 0123");
    assert_eq!(workflow["on"]["push"]["branches"][0].as_str(), Some("trunk"));

    let steps = workflow["jobs"]["gate"]["steps"].as_vec().unwrap();
    let step = |name| steps.iter().find(|step| step["name"].as_str() == Some(name)).unwrap();
    assert!(!step("Save dokubench")["if"].as_str().unwrap().contains("pull_request"));
    let install = |git: &str, rev: &str| {
        let script = step("Install dokubench")["run"].as_str().unwrap();
        let stand_ins = "rustup() { :; }; cargo() { echo \"$@\"; }";
        repository.shell(&format!("{stand_ins}; DOKUBENCH_GIT={git} DOKUBENCH_REV={rev}; {script}"))
    };
    let [git, rev] =
        ["DOKUBENCH_GIT", "DOKUBENCH_REV"].map(|name| workflow["env"][name].as_str().unwrap());
    install(git, rev).exits(0).says(&["--git https://example.org/d.git --rev 0123 dokubench"]);
    let unset = install("", "");
    assert!(unset.code != 0 && unset.stdout.is_empty(), "{unset:?}");

    let with_token =
        "rm -r .github; dokubench init --gate --git https://me:secret@example.org/d --rev 1";
    repository.shell(with_token).refuses(&["token"]);
}

#[test]
fn a_release_build_records_a_source_that_is_published_and_no_token() {
    let repository = Repository::new("");
    repository.write("build.rs", include_str!("../../../build.rs"));
    let commit = repository.commit("Start");
    repository.0.shell("rustc --edition 2024 repo/build.rs -o record").exits(0);
    let recorded =
        |script: &str| repository.shell(&format!("{script}; PROFILE=release ../record")).exits(0);
    let unpublished = recorded("git remote add origin https://me:secret@example.org/d.git");
    assert!(!unpublished.stdout.contains("BUILD_GIT"));
    let source = ["BUILD_GIT=https://example.org/d.git", &format!("BUILD_REV={commit}")];
    recorded("git update-ref refs/remotes/origin/main HEAD").says(&source);
    recorded("git remote set-url origin git@example.org:d.git").says(&source);
}
