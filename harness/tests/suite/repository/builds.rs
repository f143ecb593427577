//! Each side of a gate is written out, built and kept as its own commit says.

use crate::common::repository::{Repository, scripted, set_time};
use crate::common::{self, DOKUBENCH, eventually};

#[test]
fn a_commit_is_built_once_and_as_its_own_study_says() {
    let repository = scripted();
    repository.shell("git mv solver.sh other.sh; sed -i \"s/'sh', 'build.sh'/'cp', 'other.sh', 'built.sh'/\" study.toml").exits(0);
    let new = repository.commit("Rename my_solver, for *speed* @everyone $(reboot)");
    let builds = || repository.0.read("home/builds").len();
    let markdown = repository.gate("--base HEAD~ --strict --format markdown").exits(0).stdout;
    assert!(
        markdown.contains(&format!(
            "- New: {} (`Rename my_solver, for *speed* @everyone $(reboot)`).",
            &new[..10]
        )),
        "{markdown}"
    );
    assert!(
        markdown.contains("(`Start`)")
            && markdown.contains("was `sh build.sh")
            && !markdown.contains('\\'),
        "{markdown}"
    );
    repository.gate("--base HEAD~ --new HEAD").exits(0);
    assert_eq!(builds(), 1);
    repository.gate("--base HEAD~ --rebuild").exits(0);
    repository.shell("CFLAGS=-O0 dokubench gate study.toml --base HEAD~").exits(0);
    assert_eq!(builds(), 3);
}

#[test]
fn a_submodule_is_taken_at_each_sides_own_commit() {
    let repository = scripted();
    let script = "mkdir lib; cp solver.sh lib; git -C lib init -q; git -C lib add .; git -C lib commit -qm One; \
        echo '. lib/solver.sh' >solver.sh";
    repository.shell(script).exits(0);
    repository.commit("Move the solver");
    repository.shell("sed -i s/1000/2000/ lib/solver.sh").exits(0);
    repository.gate("--base main").exits(1).says(&["+100.0%"]);
    repository.shell("git -C lib commit -qam Two").exits(0);
    repository.commit("Update it");
    repository.gate("--base main~").exits(1).says(&["+100.0%"]);
}

#[test]
fn nothing_is_left_after_ctrl_c() {
    for file in ["build.sh", "solver.sh"] {
        let repository = scripted();
        repository.write(file, "cp solver.sh built.sh; echo $$ >~/waiting; sleep 600");
        // Tests that run in the background would otherwise hand on that SIGINT is ignored.
        let script = Repository::script(&format!(
            "exec env --default-signal=INT {DOKUBENCH:?} gate study.toml --base main 2>/dev/null"
        ));
        let mut gate = std::process::Command::new("bash")
            .args(["-c", &script])
            .current_dir(repository.0.path(""))
            .spawn()
            .unwrap();
        let waiting = eventually(|| {
            std::fs::read_to_string(repository.0.path("home/waiting"))
                .ok()
                .filter(|id| id.ends_with('\n'))
        });
        repository.shell(&format!("kill -INT {}", gate.id())).exits(0);
        assert!(!gate.wait().unwrap().success());
        common::wait_for_end(&waiting);
        // The finished build of the base stays, with its lock.
        let left = || {
            repository
                .shell("find ../tmp ../home/.cache/dokubench/builds -mindepth 1 -maxdepth 1")
                .exits(0)
                .stdout
        };
        eventually(|| (left().lines().count() == 2).then_some(()));
    }
}

#[test]
fn a_kept_build_is_not_used_under_another_variable_or_with_another_outside_file() {
    let repository = scripted();
    let build =
        "sed \"s/COST/$(($(cat cost) * ${SCALE:-1} * $(cat ~/scale)))/\" solver.sh >built.sh";
    repository.write("build.sh", build);
    set_time(&repository, "COST");
    repository.shell("echo 1000 >cost; echo 1 >~/scale").exits(0);
    repository.commit("Read the cost");
    repository.write("cost", "1229");
    let gate = "dokubench gate study.toml --base main --rounds 3";
    for before in ["SCALE=2 TOKEN=hunter2", "echo 3 >~/scale;"] {
        repository.shell(&format!("{before} {gate}")).exits(1).says(&["+22.9%"]);
        repository.shell(&format!("echo 1 >~/scale; {gate}")).exits(1).says(&["+22.9%"]);
    }
    assert!(repository.shell(&format!(":; {gate}")).exits(1).stderr.contains("Reusing"));
    repository.shell("grep -r hunter2 ~/.cache").exits(1);
}

#[test]
fn an_edit_is_seen_in_a_submodule_that_git_is_told_to_ignore() {
    for hide in [
        "git config submodule.lib.ignore dirty",
        "git -C lib update-index --assume-unchanged solver.sh",
    ] {
        let repository = scripted();
        let script = "mkdir lib; cp solver.sh lib; git -C lib init -q; git -C lib add .; git -C lib commit -qm One; \
            echo '. lib/solver.sh' >solver.sh; git submodule add -q ./lib lib";
        repository.shell(script).exits(0);
        repository.commit("Move the solver");
        repository.shell(&format!("{hide}; sed -i s/1000/2000/ lib/solver.sh")).exits(0);
        repository.gate("--base main").exits(1).says(&["+100.0%"]);
    }
}

#[test]
fn a_commit_is_written_out_by_its_own_attributes() {
    let repository = scripted();
    repository.shell("git config filter.slow.smudge 'sed s/=1000/=2000/'").exits(0);
    repository.write(".gitattributes", "solver.sh filter=slow");
    repository.commit("Slow it by a filter");
    repository.gate("--base main~").exits(1).says(&["+100.0%"]);
}
