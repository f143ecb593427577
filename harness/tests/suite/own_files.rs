//! A user's files are never replaced unless the user named them, and a job that was cut short can be finished.

use crate::common::{Sandbox, UNIQUE, lines};
use std::fs;
use std::os::unix::fs::{FileTypeExt, PermissionsExt};

const RUN: &str = "run --solver dlx --corpus easy --sample 2 --rounds 1 --no-report";

#[test]
fn a_folder_of_outputs_keeps_the_users_files_and_renews_only_ours() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{RUN} --out run")).exits(0);
    for (command, file) in [
        ("report run --out", "report.tex"),
        ("report run --out", "plots/cactus.pdf"),
        ("report run --plots", "cactus.svg"),
        ("history run --out", "history.md"),
        ("compare run run --out", "comparison.json"),
    ] {
        let (command, path) = (format!("{command} paper"), format!("paper/{file}"));
        sandbox.write(&path, "mine");
        sandbox.run(&command).refuses(&[file.trim_start_matches("plots/"), "nothing was replaced"]);
        assert_eq!(sandbox.shell("find paper -type f").exits(0).stdout, format!("{path}\n"));
        assert_eq!(sandbox.read(&path), "mine");
        fs::remove_dir_all(sandbox.path("paper")).unwrap();
    }

    sandbox.run("report run").exits(0);
    sandbox.run("report run --out paper").exits(0);
    sandbox.run("report run --out paper --rename dlx=Ours").exits(0);
    assert!(sandbox.read("paper/report.md").contains("Ours"));
    for (command, file) in
        [("report run --out paper", "paper/report.md"), ("report run", "run/report.tex")]
    {
        let edited = sandbox.read(file) + "My own conclusion.";
        sandbox.write(file, &edited);
        sandbox.run(command).refuses(&["changed since"]);
        assert_eq!(sandbox.read(file), edited);
    }
}

#[test]
fn a_receipt_of_format_1_still_vouches_for_its_files() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{RUN} --out run")).exits(0);
    sandbox.write("trend/.dokubench-files.json", include_str!("../fixtures/receipt-format-1.json"));
    sandbox.write("trend/history.md", "old\n");
    sandbox.run("history run --out trend").exits(0);
    assert!(sandbox.read("trend/history.md").contains("dlx"));
}

#[test]
fn a_replay_replaces_a_replay_and_no_other_page() {
    let sandbox = Sandbox::new();
    let page = "<!DOCTYPE html>\n<html lang=\"en\"><title>My course</title>";
    sandbox.write("index.html", page);
    sandbox.pipe("explain --solver dlx --out index.html", UNIQUE).refuses(&["not a page of ours"]);
    assert_eq!(sandbox.read("index.html"), page);
    for _ in 0..2 {
        sandbox.pipe("explain --solver dlx --out replay.html", UNIQUE).exits(0);
    }
}

#[test]
fn a_refused_run_leaves_its_folder_as_it_was() {
    let sandbox = Sandbox::new();
    sandbox.write("taken/.lock", "mine");
    sandbox.run(&format!("{RUN} --out taken")).refuses(&["not empty"]);
    assert_eq!(sandbox.shell("ls -A taken; cat taken/.lock").exits(0).stdout, ".lock\nmine");
}

#[test]
fn a_named_link_or_fifo_is_written_through_and_a_file_keeps_its_permissions() {
    let sandbox = Sandbox::new();
    sandbox.write("one.txt", UNIQUE);
    let explain = "dokubench explain one.txt --solver dlx --out";
    sandbox
        .shell(&format!("mkdir site; ln -s site/page.html link.html; {explain} link.html"))
        .exits(0);
    sandbox.shell(&format!("chmod 600 site/page.html; {explain} link.html")).exits(0);
    assert!(sandbox.path("link.html").is_symlink());
    assert_eq!(
        sandbox.path("site/page.html").metadata().unwrap().permissions().mode() & 0o777,
        0o600
    );

    sandbox
        .shell(&format!("mkfifo pipe; timeout 60 cat pipe >read & {explain} pipe && wait"))
        .exits(0);
    assert!(sandbox.path("pipe").metadata().unwrap().file_type().is_fifo());
    assert_eq!(sandbox.read("read"), sandbox.read("site/page.html"));
}

#[test]
fn a_merge_or_a_conversion_that_was_stopped_late_is_finished_by_the_same_command() {
    let sandbox = Sandbox::new();
    for (shard, folder) in [(1, "1"), (2, "2"), (2, "other-2")] {
        sandbox.run(&format!("{RUN} --shard {shard}/2 --out {folder}")).exits(0);
    }
    sandbox.shell("dokubench merge 1 2 --out whole --no-report").exits(0);
    assert!(!sandbox.path("whole/report.html").exists());
    sandbox.run("merge 1 2 --out whole").exits(0);
    assert!(sandbox.path("whole/report.html").exists());
    sandbox.run("merge 1 other-2 --out whole").refuses(&["never overwritten"]);

    sandbox.write("two.txt", lines(&[UNIQUE, UNIQUE]));
    sandbox.shell("dokubench convert two.txt --to line --out each && rm each/000002.txt").exits(0);
    sandbox.run("convert two.txt --to line --out each").exits(0);
    assert_eq!(sandbox.read("each/000002.txt"), lines(&[UNIQUE]));
    sandbox.write("each/000002.txt", "mine");
    sandbox.run("convert two.txt --to line --out each").refuses(&["000002.txt"]);
}
