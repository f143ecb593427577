//! `explain`: that what a replay says is true. `.ci/replays.py` tests the page's scripts.

use crate::common::{CLASHING, Sandbox, TWO_SOLUTIONS, UNIQUE};
use dokubench_solvers::Backend;
use dokubench_solvers::format::Alphabet;
use serde_json::Value;

/// No technique of `human` solves this, and every backend goes wrong on it before it goes right.
const HARD: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

/// Every backend that reports its steps. One that is listed here runs with these options instead.
fn with_steps() -> Vec<&'static str> {
    const OPTIONS: [&str; 7] = [
        "backtracking:variables=mrv",
        "forward-checking:variables=mrv,values=lcv",
        "ac3:variables=mrv",
        "cp",
        "cp:propagation=singles,unit=1",
        "cdcl",
        "cdcl:learning=decisions,unit=1",
    ];
    let is_listed = |name: &str| OPTIONS.iter().any(|spec| spec.split(':').next() == Some(name));
    let backends = Backend::all().filter(|backend| backend.capabilities().replay.has_steps());
    backends.map(Backend::name).filter(|name| !is_listed(name)).chain(OPTIONS).collect()
}

const WORKED_EXAMPLE: &str = "r1c2=2 r1c3=8 r2c1=9 r2c3=5 r3c6=9 r4c4=7 r5c9=7 r7c7=8 r8c1=8 r8c6=1 \
    r9c5=8 r2c9=4 r3c2=7 r3c4=2 r3c9=8 r4c8=4 r6c2=6 r6c3=7 r6c6=3 r7c4=3 r8c4=4 r9c1=7 r9c7=4 r1c8=3 \
    r1c9=9 r1c8=9 r1c9=3 r2c8=2 r4c9=6 r6c4=1 r7c9=9 r8c7=2 r8c8=6 r9c3=6 r9c4=9 r3c1=1 r8c9=5 r9c8=3";

#[test]
fn the_worked_example_shows_exactly_its_38_trials() {
    let trace = Sandbox::new().pipe("explain --solver counted", TWO_SOLUTIONS).exits(0).stdout;
    let trials = trace.lines().filter_map(|line| line.split_once("Trial ")?.1.split(": ").nth(1));
    assert_eq!(trials.collect::<Vec<_>>().join(" "), WORKED_EXAMPLE);
    assert!(trace.contains("r1c9=9: its only candidate. That leaves"), "{trace}");
    assert!(trace.contains("Take back 2 placements, down to r1c8=3. Trial 26"), "{trace}");
}

#[test]
fn each_backend_gives_its_own_reasons() {
    let sandbox = Sandbox::new();
    for (solver, words) in [
        ("dfs", "a guess, with another to try"),
        ("dlx", "has only one place for"),
        ("band", "Sweeping the whole grid"),
        ("cp", "Placing each last value"),
        ("sat", "no steps to show"),
        ("sat:encoding=minimal", "729 variables"),
    ] {
        let trace = sandbox.pipe(&format!("explain --solver {solver}"), UNIQUE).exits(0).stdout;
        assert!(trace.contains(words), "{trace}");
    }
    assert!(
        sandbox
            .pipe("explain --solver band", "1.....2..3.....4")
            .exits(0)
            .stdout
            .contains("cannot take")
    );
    sandbox.pipe("explain --puzzle 2", UNIQUE).refuses(&["only 1 puzzle"]);
    sandbox.write("mine.txt", UNIQUE);
    sandbox.run("explain mine.txt --out mine.txt").refuses(&["not a page"]);
}

#[test]
fn a_long_search_is_cut_with_its_full_totals() {
    let trace = Sandbox::new()
        .pipe("explain --solver dfs --steps 10 --limit 2 --timeout 1h", TWO_SOLUTIONS)
        .exits(0)
        .stdout;
    assert_eq!(trace.lines().count(), 12);
    assert!(trace.contains("cut here, at 10 steps. In all: 2 solutions in"), "{trace}");
}

/// The sentences of a text replay, without their numbers.
fn sentences(sandbox: &Sandbox, flags: &str, puzzle: &str) -> Vec<String> {
    let text = sandbox.pipe(&format!("explain --timeout 1h {flags}"), puzzle).exits(0).stdout;
    let sentence = |line: &str| {
        let (number, sentence) = line.trim_start().split_once("  ")?;
        number.parse::<usize>().ok().map(|_| sentence.to_owned())
    };
    text.lines().filter_map(sentence).collect()
}

/// Whether a solution agrees with each statement such as `r1c2=5` or `r1c2≠5` in a text.
fn truths(text: &str, solution: &str) -> Vec<bool> {
    let side = solution.len().isqrt();
    let truth = |word: &str| {
        let (cell, value) = word.trim_end_matches([',', '.', ':']).split_once(['=', '≠'])?;
        let (row, column) = cell.strip_prefix('r')?.split_once('c')?;
        let index = (row.parse::<usize>().ok()? - 1) * side + column.parse::<usize>().ok()? - 1;
        Some((&solution[index..=index] == value) == word.contains('='))
    };
    text.split(' ').filter_map(truth).collect()
}

fn solution_of(sandbox: &Sandbox, puzzle: &str) -> String {
    sandbox.pipe("solve", puzzle).exits(0).stdout.lines().last().unwrap().into()
}

/// The texts of an SVG file that have a class which starts with these words.
fn texts<'a>(svg: &'a str, class: &str) -> Vec<&'a str> {
    let starts = svg.split("<text class=\"").filter(|text| text.starts_with(class));
    starts.map(|text| text.split(['>', '<']).nth(1).unwrap()).collect()
}

fn slide(sandbox: &Sandbox, flags: &str, puzzle: &str) -> String {
    sandbox.pipe(&format!("explain --timeout 1h {flags} --out slide.svg"), puzzle).exits(0);
    sandbox.read("slide.svg")
}

#[test]
fn what_is_inferred_before_any_guess_holds_in_the_solution() {
    let sandbox = Sandbox::new();
    let mut inferences = 0;
    for layout in ["3x3", "2x3", "3x3+diagonals", "latin:6"] {
        for seed in 0..6 {
            let puzzle =
                sandbox.run(&format!("generate --layout {layout} --seed {seed}")).exits(0).stdout;
            let solution = solution_of(&sandbox, &puzzle);
            for solver in ["human", "cp", "band", "cdcl", "local"] {
                let told =
                    sentences(&sandbox, &format!("--each-inference --solver {solver}"), &puzzle);
                for sentence in told
                    .iter()
                    .take_while(|told| !told.contains("Trial") && !told.starts_with("Move"))
                {
                    // Every removal is one named inference, and none is left over for a whole run.
                    assert!(!sentence.contains(" removes "), "{solver}: {sentence}");
                    let Some((_, conclusion)) = sentence.split_once(", so ") else { continue };
                    assert!(
                        !truths(conclusion, &solution).contains(&false),
                        "{puzzle}: {sentence}"
                    );
                    inferences += 1;
                }
            }
        }
    }
    assert!(inferences > 1000, "{inferences}");
}

#[test]
fn each_learnt_clause_holds_in_the_solution() {
    let sandbox = Sandbox::new();
    let solution = solution_of(&sandbox, HARD);
    let told = sentences(&sandbox, "--solver cdcl", HARD);
    let lessons = told.iter().filter(|told| told.starts_with("Learn") && !told.contains(" more"));
    let lessons: Vec<Vec<bool>> = lessons.map(|lesson| truths(lesson, &solution)).collect();
    assert!(lessons.len() > 10 && told.iter().any(|told| told.starts_with("Backjump to level")));
    for lesson in lessons {
        let (conclusion, conditions) = lesson.split_last().unwrap();
        assert!(*conclusion || conditions.contains(&false), "{told:#?}");
    }
}

#[test]
fn the_last_step_of_every_backend_shows_the_solution() {
    let sandbox = Sandbox::new();
    for solver in with_steps() {
        let is_naive = ["dfs", "counted", "backtracking", "forward", "ac3", "local", "beliefs"]
            .iter()
            .any(|name| solver.starts_with(name));
        let puzzle = if is_naive { TWO_SOLUTIONS } else { HARD };
        let solution = sandbox.pipe(&format!("solve --solver {solver}"), puzzle).exits(0).stdout;
        for flag in ["", "--each-inference"] {
            let svg = slide(&sandbox, &format!("--solver {solver} --steps 50000 {flag}"), puzzle);
            assert_eq!(texts(&svg, "value").concat(), solution.trim(), "{solver} {flag}");
        }
    }
}

#[test]
fn every_dead_end_names_its_cause() {
    let sandbox = Sandbox::new();
    for solver in ["band", "cp", "cp:propagation=locked", "human", "dlx", "ac3", "forward-checking"]
    {
        for flag in ["", "--each-inference"] {
            let told =
                sentences(&sandbox, &format!("--solver {solver} --steps 20000 {flag}"), HARD);
            let dead_ends: Vec<&String> =
                told.iter().filter(|told| told.contains("Dead end")).collect();
            assert!(!dead_ends.is_empty(), "{solver} {flag}");
            for dead_end in dead_ends {
                let causes = ["no value left", "no place for", "between them", "more than once"];
                assert!(
                    causes.iter().any(|cause| dead_end.contains(cause)),
                    "{solver}: {dead_end}"
                );
            }
        }
    }
    for solver in with_steps() {
        let told = sentences(&sandbox, &format!("--solver {solver}"), CLASHING);
        assert_eq!(told, ["Dead end: row 1 has 1 more than once, in r1c1 and r1c2."], "{solver}");
    }
}

#[test]
fn a_step_strikes_out_as_many_candidates_as_it_says_it_removes() {
    let sandbox = Sandbox::new();
    for solver in ["band", "cp", "cdcl"] {
        let told = sentences(&sandbox, &format!("--solver {solver} --steps 12"), HARD);
        let mut checked = 0;
        for (sentence, step) in told.iter().zip(1..) {
            let Some((before, _)) =
                sentence.rsplit_once(" candidate").filter(|_| sentence.contains("removes"))
            else {
                continue;
            };
            let svg = slide(&sandbox, &format!("--solver {solver} --steps 12 --step {step}"), HARD);
            let struck = texts(&svg, "middle alarm").len().to_string();
            assert_eq!(before.rsplit(' ').next(), Some(&*struck), "{solver}: {sentence}");
            checked += 1;
        }
        assert!(checked > 0, "{solver}");
    }
}

#[test]
fn the_tree_of_a_cut_replay_shows_its_wrong_first_guess_fail() {
    let sandbox = Sandbox::new();
    let whole = sentences(&sandbox, "--solver dfs --steps 50000", UNIQUE);
    let text = sandbox.pipe("explain --solver dfs --steps 3", UNIQUE).exits(0).stdout;
    let mistake = text.split_once("The costliest failed guess is ").unwrap().1.replace(',', "");
    let words: Vec<&str> = mistake.split([' ', ':']).collect();
    let (guess, start, cost): (_, usize, usize) =
        (words[0], words[3].parse().unwrap(), words[8].parse().unwrap());
    // Each step of dfs is one trial, so the whole replay shows when that guess is made and taken back.
    assert!(whole[start - 1].contains(&format!("Trial {start}: {guess}")), "{mistake}");
    assert!(whole[start + cost - 1].contains(&format!("down to {guess}.")), "{mistake}");
    let svg = slide(&sandbox, "--solver dfs --steps 3", UNIQUE);
    assert!(
        svg.contains("branch failed")
            && svg.contains("branch fruitful")
            && svg.contains("cursor dashed")
    );
}

#[test]
fn five_solvers_at_50000_steps_need_under_400_mb_and_make_a_page_under_15_mb() {
    let sandbox = Sandbox::new();
    sandbox.write("empty.txt", ".".repeat(81));
    let solvers = ["dfs", "backtracking", "forward-checking", "cp", "cp:propagation=singles"];
    let flags = solvers.map(|solver| format!("--solver {solver}")).join(" ");
    let explain = format!("explain empty.txt {flags} --steps 50000 --limit 30000 --timeout 1h");
    // The limit on data, in KiB, makes an allocation fail if it would pass 400 MB.
    sandbox.shell(&format!("ulimit -d 390625; dokubench {explain} --out a.html")).exits(0);
    let page = sandbox.read("a.html");
    assert!(page.len() < 15_000_000, "{}", page.len());

    // No solver is cut short to get there.
    let data = page.split_once(r#"type="application/json">"#).unwrap().1;
    let data: Value = serde_json::from_str(data.split_once("</script>").unwrap().0).unwrap();
    let players = data["players"].as_array().unwrap();
    assert_eq!(players.iter().filter(|player| player["last_step"] == 50_000).count(), 5);
}

#[test]
fn a_slide_has_room_for_every_literal_of_a_learnt_clause() {
    let sandbox = Sandbox::new();
    let told = sentences(&sandbox, "--solver cdcl --steps 30", HARD);
    let lessons = told.iter().zip(1..).filter(|(told, _)| told.starts_with("Learn"));
    let (lesson, step) = lessons.max_by_key(|(lesson, _)| lesson.len()).unwrap();
    let svg = slide(&sandbox, &format!("--solver cdcl --steps 30 --step {step}"), HARD);
    let (before, graph) = svg.split_once("The implication graph").unwrap();
    let literals: Vec<&str> =
        lesson.split([' ', ',', '.']).filter(|word| word.contains(['=', '≠'])).collect();
    assert!(literals.len() > 20, "{lesson}");
    for literal in literals {
        assert!(texts(graph, "middle").contains(&literal), "{literal}");
    }
    let height = |svg: &str| -> f64 {
        svg.split("height=\"").nth(1).unwrap().split('"').next().unwrap().parse().unwrap()
    };
    assert!(height(before) > height(graph) + 50.0);
}

#[test]
fn ac3_tells_every_revision_that_it_counts() {
    let sandbox = Sandbox::new();
    let text = sandbox
        .pipe("explain --solver ac3 --each-inference --steps 50000", TWO_SOLUTIONS)
        .exits(0)
        .stdout;
    let revisions = text.matches("Revise ").count().to_string();
    assert!(text.replace(',', "").contains(&format!("and {revisions} revisions.")), "{text}");
}

#[test]
fn a_step_is_saved_in_the_format_that_its_name_asks_for() {
    let sandbox = Sandbox::new();
    for (name, signature) in
        [("a.svg", &b"<svg"[..]), ("a.PNG", b"\x89PNG"), ("a.pdf", b"%PDF"), ("a.html", b"<!DOC")]
    {
        sandbox.pipe(&format!("explain --solver dlx --step 2 --out {name}"), UNIQUE).exits(0);
        assert!(std::fs::read(sandbox.path(name)).unwrap().starts_with(signature), "{name}");
    }
    assert!(sandbox.read("a.svg").contains("Trial 2: "));
    sandbox.pipe("explain --solver dlx --step 999 --out b.svg", UNIQUE).refuses(&["no step 999"]);
    sandbox.pipe("explain --solver sat --out b.svg", UNIQUE).refuses(&["no steps"]);
    sandbox.pipe("explain --out b.jpg", UNIQUE).refuses(&[".svg, .png or .pdf"]);
}

#[test]
fn a_panel_has_its_studys_label_and_describes_its_own_settings() {
    let sandbox = Sandbox::new();
    sandbox.write("study.toml", "solvers = [{ label = 'mine', spec = 'ac3:variables=mrv' }]");
    sandbox.pipe("explain --study study.toml --solver mine --out a.html", UNIQUE).exits(0);
    let page = sandbox.read("a.html");
    assert!(page.contains("<h2>mine</h2>") && page.contains("(minimum remaining values)"));
    sandbox.pipe("explain --solver look-ahead --out a.html", UNIQUE).exits(0);
    let page = sandbox.read("a.html");
    assert!(page.contains("forward checking alone") && !page.contains("matching its cells"));
}

#[test]
fn a_formula_is_spelt_as_its_puzzle_is() {
    let mut cells = vec![0; 256];
    cells[1] = 16;
    let text = Sandbox::new()
        .pipe("explain --solver sat", Alphabet::STANDARD.line(16, &cells))
        .exits(0)
        .stdout;
    assert!(text.contains("r1c1=F") && !text.contains("r1c1=15"), "{text}");
}

#[test]
fn a_guess_that_the_timeout_interrupts_is_not_said_to_fail() {
    let sandbox = Sandbox::new();
    let large = sandbox.run("generate --layout 6x6 --kind random --givens 45%").exits(0).stdout;
    let replay = |timeout: &str| {
        let explain = format!("explain --solver dlx --timeout {timeout} --steps 1 --out a.svg");
        sandbox.pipe(&explain, &*large).exits(0);
        sandbox.read("a.svg")
    };
    // On a busy machine a short timeout may pass before the first guess.
    let has_guess = |svg: &String| svg.contains("class=\"branch ");
    let svg = ["200ms", "2s", "20s"].into_iter().map(replay).find(has_guess).unwrap();
    assert!(svg.contains("Stopped after") && svg.contains("branch abandoned"));
}

#[test]
fn clause_learning_owns_up_to_a_refuted_guess_and_to_a_solution_met_again() {
    let sandbox = Sandbox::new();
    assert!(slide(&sandbox, "--solver cdcl", HARD).contains("branch failed"));
    let puzzle = sandbox.run("generate --seed 2").exits(0).stdout;
    let told = sentences(&sandbox, "--solver cdcl --limit 2", &puzzle);
    assert_eq!(told.iter().filter(|told| told.contains("counted already")).count(), 2, "{told:#?}");
}

#[test]
fn a_move_replaces_the_value_of_its_own_cell_and_does_not_clash_with_it() {
    let told = sentences(&Sandbox::new(), "--solver local", HARD);
    assert!(told.iter().any(|told| told.contains(" replaces ")));
    for sentence in told {
        let cell = sentence.split([' ', '=']).nth(2).unwrap();
        assert_eq!(sentence.matches(cell).count(), 1, "{sentence}");
    }
}

#[test]
fn a_formula_that_the_givens_make_false_gets_no_example_of_a_clause() {
    let text = Sandbox::new().pipe("explain --solver sat", "123....4........").exits(0).stdout;
    assert!(text.contains("because r1c4 has no value left") && !text.contains("as in"), "{text}");
}
