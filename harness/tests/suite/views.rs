//! Views choose, rename and group what is shown, and figures are fit for print.

use crate::common::{self, BLANK, Sandbox, TWO_SOLUTIONS, UNIQUE};
use serde_json::json;
use std::fs;

const FIGURES: [&str; 9] = [
    "ratios",
    "cactus",
    "profile",
    "distribution",
    "pairwise",
    "time-vs-trials",
    "isomorphs",
    "runtime",
    "survival",
];

fn with_run() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "rated.csv",
        format!("puzzle,rating,status\n{UNIQUE},-1.5,@new\n{TWO_SOLUTIONS},10,old\n{BLANK},9,\n"),
    );
    let solvers = "--solver dlx --solver sat --solver cp:restarts=none --solver dfs";
    sandbox.measure(&format!("{solvers} --corpus rated.csv --corpus easy --sample 4 --isomorphs 2 --rounds 2 --out run")).exits(0);
    sandbox
}

fn column(csv: &str, name: &str) -> Vec<String> {
    let mut reader = csv::Reader::from_reader(csv.as_bytes());
    let index = reader.headers().unwrap().iter().position(|header| header == name).unwrap();
    let mut cells: Vec<String> =
        reader.records().map(|record| record.unwrap()[index].into()).collect();
    cells.dedup();
    cells
}

#[test]
fn a_view_chooses_orders_and_renames_and_leaves_the_run_alone() {
    let sandbox = with_run();
    sandbox.run("report run").exits(0);
    let stored = || sandbox.shell("find run -type f | sort | xargs cksum").exits(0).stdout;
    let before = stored();
    let view = "--solver cp:restarts=none --solver dlx --corpus easy --corpus rated --rename cp:restarts=none=a=b --rename easy=Easy";
    sandbox.run(&format!("report run {view}")).exits(0).says(&["Easy a=b 8/8"]);
    sandbox.run(&format!("report run {view} --out two")).exits(0);
    let summary = sandbox.read("two/summary.csv");
    assert_eq!(column(&summary, "solver"), ["a=b", "dlx", "a=b", "dlx"]);
    assert_eq!(column(&summary, "corpus"), ["Easy", "rated"]);
    assert!(sandbox.read("two/report.md").contains("shows 2 of the run's 4 solvers"));
    assert!(
        sandbox.read("two/report.tex").contains("plots/cactus.pdf")
            && sandbox.path("two/plots/cactus.pdf").exists()
    );
    let exported = sandbox.run(&format!("export run {view}")).exits(0).stdout;
    assert_eq!(column(&exported, "solver"), ["a=b", "dlx"]);
    assert_eq!(column(&exported, "corpus"), ["Easy", "rated", "Easy", "rated"]);

    sandbox.run(&format!("report run {view} --out run")).refuses(&["holds a run"]);
    sandbox.run(&format!("report run {view} --plots run/plots")).refuses(&["own figures"]);
    assert_eq!(stored(), before);
}

#[test]
fn what_the_run_lacks_is_refused_with_what_it_has() {
    let sandbox = with_run();
    for command in ["report run", "export run", "plot run cactus --out x.pdf"] {
        for (view, words) in [
            ("--solver dxl", "did you mean `dlx`? The choices are dlx, sat, cp:restarts=none, dfs"),
            ("--corpus hard", "rated, easy-v1"),
            ("--rename nobody=x", "dlx, sat"),
            ("--rename dlx", "OLD=NEW"),
            ("--rename dlx=sat", "two solvers would be called `sat`"),
            ("--solver dlx --solver dlx", "twice"),
            ("--group-by colour", "givens, side, layout, rating, human_rating, status"),
            ("--metric speed", "time, clauses, failures, guesses"),
            ("--solver sat --metric trials", "none of sat counts `trials`"),
        ] {
            sandbox.run(&format!("{command} {view}")).refuses(&[words]);
        }
    }
    sandbox.run("plot run cacti --out x.pdf").refuses(&["did you mean `cactus`?", "survival"]);
    sandbox.run("plot run sweep --out x.pdf").refuses(&["--group-by"]);
    sandbox.run("plot run cactus --out x.jpg").refuses(&[".pdf, .svg or .png"]);
    sandbox.run("plot run cactus --width 1in --out x.pdf").refuses(&["2.5 to 20 inches"]);
    sandbox.run("plot run cactus --width 3.3 --out x.pdf").refuses(&["3.3in"]);
    assert!(!sandbox.path("x.pdf").exists());
}

#[test]
fn instances_are_grouped_by_metadata_or_givens() {
    let sandbox = with_run();
    let groups = |flags: &str| {
        column(
            &sandbox.run(&format!("export run --figure distribution {flags}")).exits(0).stdout,
            "corpus",
        )
    };
    assert_eq!(groups("--group-by rating"), ["rating -1.5", "rating 9", "rating 10", "no rating"]);
    assert_eq!(
        groups("--group-by rating --bins 2 --corpus rated"),
        ["rating -1.5 to 9", "rating 10"]
    );
    assert_eq!(
        groups("--group-by status --corpus rated"),
        ["status @new", "status old", "no status"]
    );
    assert_eq!(groups("--group-by givens --corpus rated"), ["givens 0", "givens 28", "givens 45"]);
    sandbox.run("plot run sweep --group-by rating --out sweep.svg").exits(0);
}

#[test]
fn export_has_a_column_for_givens_each_metadata_key_and_each_counter() {
    let sandbox = with_run();
    let rows = sandbox.export("run --solver cp:restarts=none --corpus rated");
    let row = rows.iter().find(|row| row["puzzle"] == 1).unwrap();
    let cells = ["givens", "rating", "status", "metadata_status", "seed"].map(|name| &row[name]);
    assert_eq!(json!(cells), json!([28, "-1.5", "ok", "@new", null]));
    assert!(
        row["counters"]
            .as_str()
            .unwrap()
            .contains(&format!("propagations={}", row["propagations"]))
    );
    let csv = sandbox.run("export run").exits(0).stdout;
    assert!(csv.contains(",timing,cpu_ns,seed,givens,") && csv.contains(",-1.5,'@new,"), "{csv}");
}

#[test]
fn a_counter_as_the_metric_reaches_tables_ratios_and_figures() {
    let sandbox = Sandbox::new();
    let worker =
        |label: &str, edit: &str| format!("{{ label = '{label}', {} }}", common::edited_dlx(edit));
    let solvers = [
        worker("few", "s/time_ns=[0-9]*/time_ns=9000\tnodes=10/"),
        worker("many", "s/time_ns=[0-9]*/time_ns=1000\tnodes=30/"),
    ];
    sandbox.write(
        "study.toml",
        format!(
            "solvers = ['dlx', {}]\ncorpora = ['easy']\nsample = 3\nrounds = 1",
            solvers.join(", ")
        ),
    );
    sandbox.run("run study.toml --out run").exits(0);
    let words = [
        "Left out, for having no count of nodes or no solved instance: dlx",
        "few 3/3 10 10 10 10",
        "few many 3× 3–3 3",
        "A has fewer",
    ];
    sandbox.run("report run --metric nodes --out nodes").exits(0).says(&words);
    let report = sandbox.read("nodes/report.md");
    assert!(
        report.contains(
            "few has fewer nodes, with a median of 10 nodes; many takes 3 times as many nodes"
        ),
        "{report}"
    );
    for figure in FIGURES.iter().filter(|name| !["isomorphs", "runtime", "survival"].contains(name))
    {
        let svg = sandbox.read(&format!("nodes/plots/{figure}.svg"));
        assert!(svg.contains("Nodes") && !svg.contains("µs") && !svg.contains("Time"), "{figure}");
    }
    assert!(!sandbox.read("nodes/plots/cactus.csv").contains("_ns"));
}

#[test]
fn a_counter_with_nothing_to_compare_is_refused_for_its_real_cause() {
    let sandbox = Sandbox::new();
    let wrong = common::edited_dlx("s/^count=.*/count=0\ttime_ns=1000\tnodes=10/");
    for (others, metric, cause) in [
        ("", "trials", "the run solved nothing"),
        ("'dlx'", "nodes", "no solver that counts `nodes` solved a puzzle"),
        ("'dlx'", "trails", "the run has no metric `trails`"),
    ] {
        sandbox
            .write("study.toml", format!("solvers = [{{ label = 'wrong', {wrong} }}, {others}]"));
        sandbox
            .measure(&format!("study.toml --corpus easy --sample 2 --rounds 1 --out {metric}"))
            .exits(1);
        sandbox.run(&format!("report {metric} --metric {metric}")).refuses(&[cause]);
    }
}

#[test]
fn a_view_does_not_hide_a_wrong_answer_on_another_corpus() {
    let sandbox = Sandbox::new();
    let solver = common::edited_dlx("s/^count=2.*/count=0\ttime_ns=1000/");
    sandbox.write("study.toml", format!("solvers = ['dlx', {{ label = 'bad', {solver} }}]\ncorpora = ['easy', 'multi-solution']\nsample = 2\nrounds = 1"));
    sandbox.measure("study.toml --out run").exits(1);
    sandbox
        .run("report run --corpus easy")
        .exits(1)
        .says(&["WRONG: bad answered 2 instances wrongly"]);
    sandbox.run("plot run cactus --corpus easy --bare --out bare.svg").exits(0);
    assert!(sandbox.read("bare.svg").contains("Left out for wrong answers: bad"));
}

/// Each text of a figure: its words, its size in points, and its box in inches.
fn texts(svg: &str) -> Vec<(String, f32, resvg::usvg::Rect)> {
    use resvg::usvg::{Group, Node, Options, Tree};
    fn gather(group: &Group, found: &mut Vec<(String, f32, resvg::usvg::Rect)>) {
        for node in group.children() {
            match node {
                Node::Group(inner) => gather(inner, found),
                Node::Text(text) => {
                    let (chunk, place) = (&text.chunks()[0], text.abs_transform());
                    let points =
                        chunk.spans()[0].font_size().get() * place.sx.hypot(place.ky) * 72.0 / 96.0;
                    let ink = text
                        .flattened()
                        .bounding_box()
                        .transform(place.post_scale(1.0 / 96.0, 1.0 / 96.0));
                    found.push((chunk.text().into(), points, ink.unwrap()));
                }
                _ => {}
            }
        }
    }
    let mut options = Options::default();
    options.fontdb_mut().load_font_data(dejavu::sans::regular().to_vec());
    let mut found = Vec::new();
    gather(Tree::from_str(svg, &options).unwrap().root(), &mut found);
    found
}

#[test]
fn at_any_width_all_text_is_7_points_on_the_page_and_clear_of_other_text() {
    let sandbox = with_run();
    for (width, flags) in
        [(2.5, "--bare"), (3.3, ""), (3.3, "--bare --metric guesses --group-by givens"), (7.0, "")]
    {
        for figure in FIGURES.into_iter().chain(flags.contains("group").then_some("sweep")) {
            sandbox
                .run(&format!("plot run {figure} --width {width}in {flags} --out figure.svg"))
                .exits(0);
            let texts = texts(&sandbox.read("figure.svg"));
            assert!(texts.len() > 4);
            for (index, (words, points, ink)) in texts.iter().enumerate() {
                let place = format!("`{words}` in {figure} at {width} inches {flags}");
                assert!(
                    *points >= 7.0 && ink.left() >= 0.0 && ink.right() <= width && ink.top() >= 0.0,
                    "{place}"
                );
                let overprinted =
                    texts[..index].iter().find(|other| other.2.intersect(ink).is_some());
                assert!(overprinted.is_none(), "{place} overprints {overprinted:?}");
            }
        }
    }
}

#[test]
fn a_png_carries_its_width_and_a_character_in_no_font_is_named() {
    let sandbox = with_run();
    let ran = sandbox
        .run("plot run cactus --width 84mm --rename dlx=Šimić\u{10fffd} --out cactus.png")
        .exits(0);
    assert!(ran.stderr.contains("no font here has \u{10fffd} (U+10FFFD),"), "{}", ran.stderr);
    let reader =
        png::Decoder::new(std::io::Cursor::new(fs::read(sandbox.path("cactus.png")).unwrap()))
            .read_info()
            .unwrap();
    let millimetres =
        1000.0 * f64::from(reader.info().width) / f64::from(reader.info().pixel_dims.unwrap().xppu);
    assert!((millimetres - 84.0).abs() < 0.1, "{millimetres}");
}
