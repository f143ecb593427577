//! The public API, from a program that is not `dokubench`.

use crate::common::{DOKUBENCH, Sandbox};
use dokubench::{FigureFormat, Observer, Progress, Run, Runner, StudySpec, View};
use std::path::Path;
use std::sync::Mutex;

#[derive(Default)]
struct Diary(Mutex<Vec<String>>);

impl Observer for Diary {
    fn started(&self, _folder: &Path) {
        self.0.lock().unwrap().push("started".into());
    }

    fn progress(&self, progress: Progress<'_>) {
        self.0
            .lock()
            .unwrap()
            .push(format!("{}: {}/{}", progress.stage, progress.done, progress.total));
    }
}

#[test]
fn code_toml_and_flags_make_the_same_run() {
    let (sandbox, diary) = (Sandbox::new(), Diary::default());
    let runner = Runner::new(DOKUBENCH).unwrap().with_observer(&diary);
    let in_code = StudySpec::new("two").with_solver("dlx").with_solver("dfs").with_corpus("easy");
    runner
        .run(
            &in_code.with_sample(3).with_isomorphs(2).with_rounds(2).with_seed(5),
            sandbox.path("code"),
        )
        .unwrap();
    let heard = diary.0.lock().unwrap().clone();
    assert_eq!(
        [&heard[0], &heard[1], &heard[heard.len() - 1]],
        ["started", "round 1 of 2: 0/24", "round 2 of 2: 24/24"]
    );

    let toml = "solvers = ['dlx', 'dfs']\ncorpora = ['easy']\nsample = 3\nisomorphs = 2\nrounds = 9\nseed = 5";
    runner.run(&StudySpec::from_toml(toml).unwrap().with_rounds(2), sandbox.path("toml")).unwrap();
    sandbox.measure("--solver dlx --solver dfs --corpus easy --sample 3 --isomorphs 2 --rounds 2 --seed 5 --out flags").exits(0);
    sandbox.measure("code --out repeated").exits(0);
    for run in ["toml", "flags", "repeated"] {
        assert_eq!(sandbox.untimed(run), sandbox.untimed("code"), "{run}");
    }
}

#[test]
fn a_stored_run_gives_measurements_summaries_ratios_and_figures() {
    let sandbox = Sandbox::new();
    let scripted = |time: u64| {
        [
            "sh".into(),
            "-c".into(),
            format!("\"$0\" worker dlx | stdbuf -oL sed s/time_ns=[0-9]*/time_ns={time}/"),
            DOKUBENCH.into(),
        ]
    };
    let study = StudySpec::new("scripted")
        .with_worker("slow", scripted(3000))
        .with_worker("quick", scripted(1000));
    Runner::new(DOKUBENCH)
        .unwrap()
        .run(&study.with_corpus("easy").with_sample(3).with_rounds(2), sandbox.path("run"))
        .unwrap();

    let run = Run::open(sandbox.path("run"))
        .unwrap()
        .view(&View::default().with_rename("slow", "old"))
        .unwrap();
    let measurements = run.measurements().unwrap();
    assert!(
        measurements.len() == 12
            && measurements.iter().all(|one| one.status == "ok" && one.counters["trials"] > 0.0)
    );
    let summary = &run.summaries()[0];
    assert_eq!((&*summary.solver, summary.solved, summary.median), ("old", 3, Some(3000.0)));
    let ratio = &run.ratios()[0];
    assert_eq!((&*ratio.second, ratio.winner.as_deref()), ("old", Some("quick")));
    assert!((ratio.value.unwrap() - 3.0).abs() < 1e-9);
    let caption = run
        .plot("cactus", FigureFormat::default().bare(), sandbox.path("cactus.svg"), &())
        .unwrap();
    assert!(
        caption.contains("3 instances from easy-v1") && sandbox.read("cactus.svg").contains("old")
    );
}

#[test]
fn an_error_names_its_cause() {
    let sandbox = Sandbox::new();
    let refusal = |study: StudySpec| {
        Runner::new(DOKUBENCH).unwrap().run(&study, sandbox.path("run")).err().unwrap().to_string()
    };
    let study = StudySpec::new("x").with_corpus("easy");
    assert!(refusal(study.clone().with_solver("dxl")).contains("did you mean `dlx`?"));
    assert!(refusal(study.with_solver("dlx").with_limit(0)).contains("above zero"));
    assert!(Runner::new("true").err().unwrap().to_string().contains("not a dokubench"));
    assert!(!sandbox.path("run").exists());
}
