//! A gate refuses when one side could run the other's code, or code from outside.

use crate::common::repository::{BUILT, Repository, UNBUILT, set_time, slowed};
use crate::common::{self, DOKUBENCH};

#[test]
fn a_solver_that_one_side_lacks_or_both_share_is_refused() {
    let repository = Repository::new("program = ['sh', 'solver.sh']");
    repository.commit("Start");
    repository.write("solver.sh", &format!("exec {DOKUBENCH:?} solve"));
    repository.gate("--base main").refuses(&["at the base", "needs solver.sh"]);
    repository.commit("Add the solver");
    repository.write("solver.sh", "exit 3");
    repository.gate("--base main").exits(1);
    repository.commit("Break it");
    repository.gate("--base main --new main~").refuses(&["solves nothing"]);
    repository
        .shell("sed -i \"s|'solver.sh'\\]|'$PWD/solver.sh'], build = ['true']|\" study.toml")
        .exits(0);
    repository.gate("--base main~").refuses(&["the same file for both sides"]);

    repository.shell("git checkout -q study.toml; sed -i \"s/^solvers = ./&{ label = 'two', program = ['sh', 'solver.sh'] }, /\" study.toml").exits(0);
    repository.commit("Add another");
    repository.shell("git checkout -q HEAD~ study.toml").exits(0);
    repository.gate("--base main").refuses(&["has a solver `two`"]);
}

#[test]
fn neither_side_can_run_the_others_code_unseen() {
    // The build does as `make` does, and the program that was committed is stale.
    let repository = Repository::new(
        "build = ['sh', '-c', '[ ! cost -nt built ] || cat cost >built'], worker = ['sh', 'link.sh', 'built']",
    );
    set_time(&repository, "$(tr -cd 0-9 <built)");
    repository
        .shell("echo 1000 >cost; printf '\\177ELF1000' >built; ln -s $PWD/solver.sh link.sh")
        .exits(0);
    repository.commit("Start");
    repository.shell("echo 2000 >cost").exits(0);
    repository.commit("Double it");
    repository.gate("--base main~").exits(1).says(&["+100.0%"]);
    repository.shell("git update-index --skip-worktree solver.sh").exits(0);
    set_time(&repository, "3000");
    repository.gate("--base main").exits(1).says(&["+50.0%"]);

    repository
        .shell("PYTHONPATH=$PWD dokubench gate study.toml --base main")
        .refuses(&["PYTHONPATH"]);
    repository.shell("sed -i \"s|cat cost|cat $PWD/cost|\" study.toml").exits(0);
    repository.gate("--base main").refuses(&["/cost, which is the same file for both sides"]);
    repository
        .shell(
            "git checkout -q study.toml; sed -i \"s|'link.sh', 'built'|'$HOME/built'|\" study.toml",
        )
        .exits(0);
    repository.gate("--base main").refuses(&["built, which is the same file for both sides"]);
}

#[test]
fn a_build_that_installs_the_solver_is_refused_every_time() {
    let on_path = "build = ['sh', 'build.sh'], worker = ['mysolver']";
    let install = "(echo '#!/bin/sh'; cat solver.sh) >~/bin/mysolver; chmod +x ~/bin/mysolver";
    let if_stale = format!("[ ~/bin/mysolver -nt solver.sh ] || {{ {install}; }}");
    for (keys, build, words) in [
        (on_path, install, "uses no file of the repository"),
        (BUILT, install, "changed when the other was built"),
        (BUILT, &if_stale, "changed when the other was built"),
        (BUILT, "ln -sf $PWD/solver.sh ~/bin/mysolver", "changed when the other was built"),
    ] {
        let repository = slowed(keys, build, "mysolver");
        let gate = |flags: &str| {
            repository.shell(&format!("PATH=~/bin:$PATH dokubench gate study.toml {flags}"))
        };
        gate("--base main").refuses(&["bin/mysolver", words]);
        repository.commit("Slow it");
        gate("--base main~").refuses(&[words]);
        gate("--base main~").refuses(&[words]);
    }
}

#[test]
fn code_from_the_working_tree_or_from_an_installed_copy_is_refused() {
    for (keys, build, run, words) in [
        (UNBUILT, "", ". ROOT/solver.sh", "repo/solver.sh of your working tree"),
        (UNBUILT, "", "ROOT/ignored/solver", "ignored/solver of your working tree"),
        (BUILT, "cp ROOT/solver.sh built.sh", ". ./built.sh", "the build uses"),
        (UNBUILT, "", ". ~/bin/solver.sh", "not its own solver.sh"),
        (BUILT, "cp /bin/sh shell", "~/bin/shell ~/bin/other.sh", "not its own shell"),
        (BUILT, "cp /bin/sh built", ". ~/bin/other.sh", "the build makes built, but"),
    ] {
        let repository = slowed(keys, build, run);
        let install =
            "cp solver.sh ignored/solver; cp solver.sh ~/bin/other.sh; cp /bin/sh ~/bin/shell";
        repository.shell(&format!("{install}; cp solver.sh ~/bin")).exits(0);
        // What is installed is now an older version than that of either side.
        repository.commit("Slow it");
        set_time(&repository, "3000");
        repository.commit("Slow it again");
        set_time(&repository, "4000");
        repository.gate("--base main").refuses(&[words]);
    }
}

#[test]
fn an_installed_file_that_was_never_committed_or_that_the_build_reads_is_refused() {
    for (build, run, words) in [
        ("", ". ~/bin/solver.sh", "`mine` uses"),
        ("cp ~/bin/solver.sh built.sh", ". ./built.sh", "not its own solver.sh"),
        ("cat solver.sh >own.a; cp ~/bin/own.a built.sh", ". ./built.sh", "not its own own.a"),
    ] {
        let repository = slowed(BUILT, build, run);
        let edit = "seq -f '# %g' 12 >>solver.sh; git commit -qam Lengthen";
        let install = "(cat solver.sh; echo '# edited') | tee ~/bin/solver.sh ~/bin/own.a";
        repository.shell(&format!("{edit}; {install}")).exits(0);
        repository.gate("--base main").refuses(&[words, "the same file for both sides"]);
    }
}

#[test]
fn a_committed_program_cannot_stand_in_for_a_source_that_has_changed() {
    let repository = slowed("worker = ['./shell', 'solver.sh']", "", "");
    repository.shell("cp /bin/sh shell; echo old >shell.c").exits(0);
    repository.commit("Add a program");
    repository.write("README", "new");
    repository.gate("--base HEAD").exits(0);
    repository.write("shell.c", "new");
    repository.gate("--base HEAD").refuses(&["shell.c has changed", "the same committed shell"]);
}

#[test]
fn an_ignored_interpreter_is_no_code_of_the_solver() {
    let repository = slowed(UNBUILT, "", "ROOT/ignored/shell solver.sh");
    repository.shell("cp /bin/sh ignored/shell").exits(0);
    repository.gate("--base main").exits(1).says(&["+100.0%"]);
    repository.gate("--base main --untraced").exits(1).says(&["+100.0%"]);
}

#[test]
fn an_outside_solver_is_raced_or_refused_and_never_left_out() {
    let steady = common::edited_dlx("s/time_ns=[0-9]*/time_ns=1000/");
    let beside = "worker = ['sh', 'run.sh'] }, 'dlx', { label = 'other'";
    let run =
        format!("{DOKUBENCH:?} worker band | stdbuf -oL sed 's/time_ns=[0-9]*/time_ns=1000/'");
    let repository = slowed(&format!("{beside}, worker = ['sh', '-ec', 'sh solver.sh']"), "", &run);
    repository.gate("--base main").exits(1).says(&["+100.0%", "`dlx` is left out"]);

    let repository = slowed(&format!("{beside}, {steady}"), "", &run);
    repository.gate("--base main").refuses(&["`other` uses no file of the repository", "--solver"]);
    repository.gate("--base main --solver mine").exits(0);

    let repository = slowed(&format!("{beside}, worker = ['sh', 'solver.sh']"), "", &run);
    repository
        .write("solver.sh", &run.replace("time_ns=[0-9]*/time_ns=1000", "^count.*/unsupported"));
    repository.commit("Decline all");
    repository.gate("--base main").refuses(&["`other` solves nothing"]);
}
