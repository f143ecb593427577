//! `gate` and `history` in a git repository, mostly on a worker whose times are scripted.

mod common;

use common::repository::Repository;
use common::{DOKUBENCH, eventually};
use serde_json::{Value, json};

/// A solver whose build copies `solver.sh`, and fails if there is a file `broken`.
fn scripted() -> Repository {
    let repository = Repository::new("build = ['sh', 'build.sh'], worker = ['sh', 'built.sh']");
    repository.write("build.sh", "echo >>~/builds; [ ! -e broken ] || { echo 'it is broken'; exit 1; }; cp solver.sh built.sh");
    set_time(&repository, "1000");
    repository.commit("Start");
    repository
}

/// `time` is a shell's word, so it may differ from one start of the worker to the next.
fn set_time(repository: &Repository, time: &str) {
    repository.write(
        "solver.sh",
        &format!("{DOKUBENCH:?} worker band | sed -u \"s/time_ns=[0-9]*/time_ns={time}/\"\n"),
    );
}

#[test]
fn the_working_tree_is_judged_and_left_as_it_was() {
    let repository = scripted();
    set_time(&repository, "1020");
    repository.shell("git add solver.sh").exits(0);
    set_time(&repository, "1100");
    repository.write("notes.txt", "untracked");
    let state = || {
        repository.shell("find . ../tmp -mindepth 1 -printf '%p %s %T@\\n' | sort").exits(0).stdout
    };
    let before = state();
    let judged = repository.judged("--base main", 1);
    assert_eq!(json!([judged["time"], judged["new"]["has_changes"]]), json!(["regressed", true]));
    assert!((judged["cells"][0]["ratio"].as_f64().unwrap() - 1.1).abs() < 1e-9);
    assert_eq!(state(), before);
}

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
fn a_wrong_answer_fails_and_is_shown() {
    let repository = scripted();
    repository.write(
        "solver.sh",
        &format!("{DOKUBENCH:?} worker band | sed -u 's/^count=.*/count=0\ttime_ns=9/'"),
    );
    repository
        .gate("--base main")
        .exits(1)
        .says(&["Correctness: regressed", "claimed no solution"]);
}

#[test]
fn what_cannot_be_judged_exits_2_with_the_cause() {
    let repository = scripted();
    repository.gate("--base mian").refuses(&["`mian` is no commit", "main"]);
    repository.gate("--base main --new=--help").refuses(&["--new", "is no commit"]);
    repository.shell("dokubench gate --base main").refuses(&["init --gate"]);
    repository.gate("--base main --solver dlx").refuses(&["both sides would be the same"]);
    repository
        .shell("cp study.toml ..; cd ..; dokubench gate study.toml --base main")
        .refuses(&["needs a git repository"]);

    repository.write("broken", "");
    repository.gate("--base main").refuses(&["at the new side", "it is broken"]);
    repository.commit("Break the build");
    repository.gate("--base HEAD --new HEAD~").refuses(&[
        "at the base",
        "Break the build",
        "it is broken",
    ]);
    repository.gate("--base HEAD --new HEAD~ --bisect").refuses(&["descends from"]);
    for base in ["HEAD~", "HEAD"] {
        let clone = format!("git clone -q --depth 1 file://$PWD ../{base}; cd ../{base}");
        repository
            .shell(&format!("{clone}; dokubench gate study.toml --base {base}"))
            .refuses(&["shallow clone"]);
    }

    repository.shell("git rm -q broken; sed -i s/mine/renamed/ study.toml").exits(0);
    repository.gate("--base HEAD~").refuses(&["at the base", "no solver `renamed`"]);
}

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
                .stdout
        };
        eventually(|| (left().lines().count() == 2).then_some(()));
    }
}

/// Twelve commits after the tag `start`. `time_of` gives each one's time, or none if it does not build.
fn with_twelve(time_of: impl Fn(usize) -> Option<&'static str>) -> (Repository, Vec<String>) {
    let repository = scripted();
    let mut commits =
        vec![repository.shell("git tag start; git rev-parse HEAD").stdout.trim().to_owned()];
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
fn a_batch_program_is_raced_by_its_whole_file() {
    let repository = Repository::new("batch = ['sh', 'solver.sh']");
    repository.write("solver.sh", &format!("exec {DOKUBENCH:?} solve"));
    repository.commit("Start");
    let judged = repository.judged("--base main --rounds 3 --threshold 1000% --out ../race", 0);
    let files: Vec<Value> = serde_json::from_str(&repository.0.read("race/batches.json")).unwrap();
    let sign = |file: &Value| if file["solver"] == "mine (new)" { 1.0 } else { -1.0 };
    let log: f64 =
        files.iter().map(|file| sign(file) * file["time_ns"].as_f64().unwrap().ln() / 3.0).sum();
    assert!((judged["cells"][0]["ratio"].as_f64().unwrap() - log.exp()).abs() < 1e-9);
    repository.write("solver.sh", &format!("{DOKUBENCH:?} solve | tac"));
    repository.gate("--base main").exits(1).says(&["Correctness: regressed"]);
}

#[test]
fn history_is_ordered_by_commit_and_exports_its_last_run() {
    let repository = scripted();
    repository.write(".gitignore", "built.sh");
    let first = repository.commit("First");
    set_time(&repository, "1500");
    let second = repository.commit("Second <script>");
    let run = |commit: &str, out: &str| {
        repository
            .shell(&format!(
                "git checkout -q {commit}; dokubench run study.toml --rounds 2 --out ../{out}"
            ))
            .exits(0)
    };
    run(&second, "a");
    run(&first, "b");
    let rows: Value = serde_json::from_str(
        &repository.0.run("history a b --format json --out trend").exits(0).stdout,
    )
    .unwrap();
    assert_eq!(
        json!([rows[0]["commit"], rows[1]["commit"], rows[1]["shifts"]]),
        json!([first, second, ["time +50.0%"]])
    );

    let page = repository.0.read("trend/history.html");
    assert!(
        page.contains(&second[..10])
            && page.contains("Second &lt;script&gt;")
            && page.contains("src=\"data:image")
    );
    let read = |name: &str| {
        serde_json::from_str::<Value>(&repository.0.read(&format!("trend/{name}.json"))).unwrap()
    };
    let series = "mine on minimal-v1";
    assert_eq!(
        read("github-action-benchmark")[0],
        json!({ "name": format!("{series}: time"), "unit": "ns", "value": 1500.0 })
    );
    assert_eq!(read("bencher")[series][0]["measures"]["latency"], json!({ "value": 1500.0 }));
    assert_eq!(read("bencher-v0")[series]["latency"], json!({ "value": 1500.0 }));
}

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
fn a_gate_that_has_judged_nothing_or_an_old_fault_says_so() {
    let repository = scripted();
    repository
        .gate("--base main --rounds 1")
        .exits(0)
        .says(&["One round gives no interval", "byte for byte the same"]);
    let answering = |reply: &str| {
        repository.write(
            "solver.sh",
            &format!("{DOKUBENCH:?} worker band | sed -u 's/^count=.*/{reply}/'"),
        );
        repository.commit("Answer otherwise");
        repository.gate("--base main")
    };
    answering("unsupported").refuses(&["every answer is `unsupported`"]);
    answering("count=0\ttime_ns=9")
        .exits(1)
        .says(&["Verdict: failed, on a fault that the base has too"]);
}

#[test]
fn a_small_rise_that_comes_first_is_not_blamed_for_a_large_one() {
    let (repository, commits) =
        with_twelve(|number| Some(["1000", "1060", "2000"][(number - 1) / 4]));
    let blame = format!("came with {} (`Change 9`): time +88.7%", &commits[9][..10]);
    repository.gate("--base start --bisect").exits(1).says(&[&blame]);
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
    let gate = "dokubench gate study.toml --base main";
    for before in ["SCALE=2 TOKEN=hunter2", "echo 3 >~/scale;"] {
        repository.shell(&format!("{before} {gate}")).exits(1).says(&["+22.9%"]);
        repository.shell(&format!("echo 1 >~/scale; {gate}")).exits(1).says(&["+22.9%"]);
    }
    assert!(repository.shell(&format!(":; {gate}")).exits(1).stderr.contains("Reusing"));
    repository.shell("grep -r hunter2 ~/.cache").exits(1);
}

/// A solver with these keys and this `build.sh` and `run.sh`, whose working tree is twice as slow as `main`.
fn slowed(keys: &str, build: &str, run: &str) -> Repository {
    let repository = Repository::new(keys);
    let root = repository.0.path("repo");
    for (name, text) in [("build.sh", build), ("run.sh", run), (".gitignore", "/ignored")] {
        repository.write(name, &text.replace("ROOT", root.to_str().unwrap()));
    }
    set_time(&repository, "1000");
    repository.shell("mkdir ~/bin ignored; chmod +x solver.sh").exits(0);
    repository.commit("Start");
    set_time(&repository, "2000");
    repository
}

const BUILT: &str = "build = ['sh', 'build.sh'], worker = ['sh', 'run.sh']";
const UNBUILT: &str = "worker = ['sh', 'run.sh']";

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
fn giving_up_on_one_puzzle_fails_however_few_the_rounds() {
    let repository = scripted();
    let worker = format!("{DOKUBENCH:?} worker band | sed -u 's/time_ns=[0-9]*/time_ns=1000/'");
    let is_odd = r"/grid=.*[13579]\b/";
    repository.write("solver.sh", &format!("{worker} | sed -u '{is_odd}s/.*/gave_up/'"));
    repository.gate("--base main --rounds 2").exits(1).says(&["Correctness: regressed"]);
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
    let run = format!("{DOKUBENCH:?} worker band | sed -u 's/time_ns=[0-9]*/time_ns=1000/'");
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

#[test]
fn bisecting_does_not_wait_for_a_build_that_it_is_racing() {
    let repository = scripted();
    set_time(&repository, "2000");
    let culprit = repository.commit("Slow it");
    repository.commit("Change nothing");
    let judged = repository.judged("--base main~2 --bisect --rebuild", 1);
    assert_eq!(judged["bisection"]["culprit"]["commit"], culprit);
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
    repository.write("build.rs", include_str!("../build.rs"));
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

#[test]
fn a_changed_command_is_shown_without_its_secret() {
    let repository = slowed(UNBUILT, "", ". ./solver.sh");
    repository.shell("sed -i \"s/'run.sh'/&, '--token=hunter2'/\" study.toml").exits(0);
    let verdict = repository.gate("--base main --format markdown").exits(1).stdout;
    assert!(verdict.contains("--token=") && !verdict.contains("hunter2"), "{verdict}");
}
