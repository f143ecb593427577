//! A run as a scenario of ASlib, the format in which algorithm selectors take their data.

use crate::analysis::{InstanceResult, Results, SolverResults};
use crate::ordering::{distinct, map_of};
use crate::verify::Status;
use anyhow::{Result, ensure};
use dokubench_model::cache::Layouts;
use dokubench_solvers::features::Feature;
use dokubench_solvers::{Budget, Puzzle};
use serde_json::{Value, json};
use std::time::{Duration, Instant};

const FEATURE_TIME: Duration = Duration::from_secs(10);
const FOLDS: usize = 10;
/// The format asks for names of at most this length.
const LONGEST_NAME: usize = 15;
const RUN_STATUS: &str = "{ok, timeout, memout, not_applicable, crash, other}";
const FEATURE_STATUS: &str = "{ok, timeout, memout, presolved, crash, other}";

/// The name and the text of each file. It measures every feature of every instance.
pub(crate) fn scenario(results: &Results) -> Result<Vec<(&'static str, String)>> {
    ensure!(results.is_finished(), "the run is unfinished, and a scenario needs every measurement");
    let solvers =
        Vec::from_iter(results.contenders().filter(|solver| solver.clock_doubt.is_none()));
    ensure!(!solvers.is_empty(), "no solver in the run has costs that can be trusted");
    ensure!(
        !results.has_mixed_metric(),
        "the solvers mean different things by `{}`",
        results.metric.noun()
    );
    let (records, mut layouts) = (results.run.instance_records()?, Layouts::default());
    let puzzles =
        results.members.iter().map(|&member| records[member as usize].to_puzzle(&mut layouts));
    let mut puzzles = puzzles.collect::<Result<Vec<_>>>()?;
    let measured = crate::threads::map(&mut puzzles, usize::MAX, |puzzle| measure(puzzle));
    let scenario = Scenario { results, id: word(&results.study().name), solvers };

    let by_feature = |relation, kind, field: fn(&Measured) -> String| {
        let columns = Vec::from_iter(Feature::ALL.iter().map(|feature| (feature.name(), kind)));
        let row = |(index, all): (usize, &Vec<Measured>)| {
            (index, Vec::from_iter(all.iter().map(field)).join(","))
        };
        scenario.arff(relation, &columns, measured.iter().enumerate().map(row).collect())
    };
    Ok(vec![
        ("readme.txt", scenario.readme()),
        ("description.txt", scenario.description()),
        ("algorithm_runs.arff", scenario.runs()),
        ("feature_values.arff", by_feature("FEATURE_VALUES", "NUMERIC", |it| known(it.value))),
        (
            "feature_runstatus.arff",
            by_feature("FEATURE_RUNSTATUS", FEATURE_STATUS, |it| it.status.into()),
        ),
        ("feature_costs.arff", by_feature("FEATURE_COSTS", "NUMERIC", |it| it.seconds.to_string())),
        ("cv.arff", scenario.folds()),
    ])
}

struct Measured {
    value: Option<f64>,
    status: &'static str,
    seconds: f64,
}

fn measure(puzzle: &Puzzle) -> Vec<Measured> {
    let measure = |feature: &Feature| {
        let started = Instant::now();
        let value = feature.of(puzzle, Budget::default().with_deadline(started + FEATURE_TIME));
        let status = value.map_or("timeout", |value| if value.is_some() { "ok" } else { "other" });
        Measured { value: value.ok().flatten(), status, seconds: started.elapsed().as_secs_f64() }
    };
    Feature::ALL.iter().map(measure).collect()
}

struct Scenario<'a> {
    results: &'a Results,
    id: String,
    solvers: Vec<&'a SolverResults>,
}

impl Scenario<'_> {
    /// Its label, unless that would be cut or changed, and so might be another's too.
    fn algorithm(&self, solver: &SolverResults) -> String {
        let name = word(&solver.label);
        if name == solver.label
            && name.len() <= LONGEST_NAME
            && name.starts_with(char::is_alphabetic)
        {
            return name;
        }
        format!("_{}_{name}", solver.index + 1).chars().take(LONGEST_NAME).collect()
    }

    fn measure(&self) -> String {
        word(self.results.metric.words("runtime", self.results.metric.noun()))
    }

    /// Each row is an instance's index, and the fields after its repetition.
    fn arff(&self, relation: &str, columns: &[(&str, &str)], rows: Vec<(usize, String)>) -> String {
        let mut lines = vec![format!("@RELATION {relation}_{}\n", self.id)];
        let columns = [("instance_id", "STRING"), ("repetition", "NUMERIC")]
            .into_iter()
            .chain(columns.iter().copied());
        lines.extend(columns.map(|(name, kind)| format!("@ATTRIBUTE {name} {kind}")));
        lines.push("\n@DATA".into());
        for (index, fields) in rows {
            let instance = self.results.instance(index);
            lines.push(format!("{}/{},1,{fields}", word(instance.corpus()), instance.number));
        }
        lines.join("\n") + "\n"
    }

    fn runs(&self) -> String {
        let unit = if self.results.metric.is_time() { 1e9 } else { 1.0 };
        let mut rows = Vec::new();
        for solver in &self.solvers {
            let row = |(index, result): (usize, &Option<InstanceResult>)| {
                let cost = result
                    .map_or(self.results.cap.cost, |result| result.cost_or(self.results.cap.cost));
                let status = run_status(result.map_or(Status::Unsupported, |result| result.status));
                (index, format!("{},{},{status}", self.algorithm(solver), cost / unit))
            };
            rows.extend(solver.instances.iter().enumerate().map(row));
        }
        let columns =
            [("algorithm", "STRING"), (&self.measure(), "NUMERIC"), ("runstatus", RUN_STATUS)];
        self.arff("ALGORITHM_RUNS", &columns, rows)
    }

    /// Isomorphs share a fold, so that a selector is never tested on a disguise of what it has learnt from.
    fn folds(&self) -> String {
        let class = |index| self.results.instance(index).class;
        let classes = distinct((0..self.results.members.len()).map(class));
        let fold = |index| classes.partition_point(|&other| other < class(index)) % FOLDS + 1;
        let rows = (0..self.results.members.len()).map(|index| (index, fold(index).to_string()));
        self.arff("CV", &[("fold", "NUMERIC")], rows.collect())
    }

    /// JSON is YAML too, and quotes any label safely.
    fn description(&self) -> String {
        let (results, names) =
            (self.results, Vec::from_iter(Feature::ALL.iter().map(|it| it.name())));
        let step = |&name: &&str| (name.to_owned(), json!({"provides": [name]}));
        let algorithm = |solver: &&SolverResults| {
            let configuration =
                format!("{}: {}", solver.label, results.record_of(solver).definition());
            let is_deterministic = results.seeds().is_none() && !solver.counters_vary;
            (
                self.algorithm(solver),
                json!({"configuration": configuration, "deterministic": is_deterministic}),
            )
        };
        let fields = [
            ("scenario_id", json!(self.id)),
            ("performance_measures", json!([self.measure()])),
            ("maximize", json!([false])),
            ("performance_type", json!([results.metric.words("runtime", "solution_quality")])),
            ("algorithm_cutoff_time", json!(results.study().timeout_ns as f64 / 1e9)),
            ("algorithm_cutoff_memory", json!("?")),
            ("features_cutoff_time", json!(FEATURE_TIME.as_secs() * names.len() as u64)),
            ("features_cutoff_memory", json!("?")),
            ("number_of_feature_steps", json!(names.len())),
            ("feature_steps", Value::Object(map_of(names.iter().map(step)))),
            ("default_steps", json!(names)),
            ("features_deterministic", json!(names)),
            ("features_stochastic", Value::Null),
            ("metainfo_algorithms", Value::Object(map_of(self.solvers.iter().map(algorithm)))),
        ];
        fields.iter().map(|(key, value)| format!("{key}: {value}\n")).collect()
    }

    fn readme(&self) -> String {
        let text = format!(
            "Sudoku solvers, as dokubench measured them in a run that began at {}. An instance's id ends in its \
             number in that run. Each cost is the median {} over {}, and an unsolved instance counts as {}. \
             `other` means that the solver gave up. A solver that was wrong, or whose clock is in doubt, is left out.\n\n\
             The features are those of `dokubench features`. Their costs are in seconds, on the machine that \
             exported the run. A feature is missing if it took over {} s (`timeout`), or if the puzzle has no \
             such feature (`other`), as one with several solutions has no backdoor. Isomorphs share a fold.",
            self.results.run.manifest.started,
            self.results.metric.words("time in seconds", "count"),
            self.results.replicates(),
            self.results.cap_name(),
            FEATURE_TIME.as_secs()
        );
        textwrap::fill(&text, 100) + "\n"
    }
}

fn run_status(status: Status) -> &'static str {
    match status {
        Status::Ok | Status::Unchecked => "ok",
        Status::Timeout => "timeout",
        Status::Memory => "memout",
        Status::Unsupported => "not_applicable",
        Status::Crash | Status::Unreadable => "crash",
        Status::GaveUp | Status::Wrong => "other",
    }
}

fn known(value: Option<f64>) -> String {
    value.map_or("?".into(), |value| value.to_string())
}

/// A name that needs no quotes in ARFF.
fn word(text: &str) -> String {
    text.replace(|c: char| !c.is_ascii_alphanumeric() && !"-_.".contains(c), "_")
}
