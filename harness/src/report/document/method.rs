//! Who took part, and how they were measured.

use super::Block;
use crate::analysis::{Results, SolverResults};
use crate::store::{SolverRecord, StudyRecord};
use crate::verify::Status;
use crate::{privacy, text, units};
use dokubench_solvers::{Backend, SolverSpec};

/// What a spec's options mean: its account, less that of its backend, which stands above.
fn settings(spec: &str) -> Option<String> {
    let spec: SolverSpec = spec.parse().ok()?;
    Some(spec.account().strip_prefix(spec.backend().account())?.into())
}

pub(super) fn solvers(results: &Results) -> Vec<Block> {
    let records: Vec<SolverRecord> = results
        .everyone()
        .map(|solver| SolverRecord {
            label: solver.label.clone(),
            ..results.record_of(solver).clone()
        })
        .collect();
    let is_entered = |backend: &&Backend| {
        records.iter().filter_map(SolverRecord::backend).any(|other| other.name() == backend.name())
    };
    let mut blocks: Vec<Block> = Backend::all()
        .filter(is_entered)
        .map(|backend| Block::Paragraph(backend.account().into()))
        .collect();
    let describe = |record: &SolverRecord| match (&record.spec, &record.process) {
        (Some(spec), _) => (*spec != record.label)
            .then(|| format!("{} is {spec}.{}", record.label, settings(spec).unwrap_or_default())),
        (_, Some(process)) => Some(format!(
            "{} is the program {}, timed as a whole process.",
            record.label,
            privacy::to_shell(&process.command)
        )),
        _ if let Some(function) = &record.function => Some(format!(
            "{} is the Python function {} of {}, timed around its call.",
            record.label,
            function.name,
            record.worker.iter().flatten().last().map_or("", String::as_str)
        )),
        _ => Some(format!(
            "{} is the program {}, timed by its own clock.",
            record.label,
            record.definition()
        )),
    };
    let with_version = |record: &SolverRecord| {
        let version =
            record.reported_version.as_ref().map(|version| format!(" Its version is: {version}"));
        let seed = results
            .seeds()
            .filter(|_| record.takes_seed)
            .map(|seeds| format!(" It had the seeds 1 to {seeds}."));
        Some(describe(record)? + &seed.unwrap_or_default() + &version.unwrap_or_default())
    };
    let others: Vec<String> = records.iter().filter_map(with_version).collect();
    blocks.extend((!others.is_empty()).then_some(Block::List(others)));
    blocks
}

pub(super) fn goal(study: &StudyRecord) -> String {
    match study.limit {
        Some(1) => "a first solution".into(),
        Some(2) => "up to two solutions, which proves a puzzle unique".into(),
        Some(limit) => format!("up to {limit} solutions"),
        None => "every solution".into(),
    }
}

pub(super) fn blocks(results: &Results) -> Vec<Block> {
    let manifest = &results.run.manifest;
    let (study, machine, build) = (&manifest.study, &manifest.machine, &manifest.build);
    let goal = goal(study);
    let timing = [timing(results, &goal), checking(results), view(results), terms(results)]
        .concat()
        .join(" ");
    let corpora = study.corpora.iter().take(100).map(|corpus| {
        let disguises = if corpus.isomorphs > 0 {
            format!("as {} each", text::counted(corpus.isomorphs as usize, "isomorph"))
        } else {
            "as written".into()
        };
        let digest: String = corpus.sha256.chars().take(12).collect();
        format!(
            "{}: {} of {}, {disguises} (SHA-256 {digest}…)",
            corpus.name,
            corpus.sampled,
            text::counted(corpus.puzzles, "puzzle")
        )
    });
    let machine = format!(
        "Machine: {}, {}, {}, with {} vectors. Reading the clock takes {}. dokubench {} was built by {} at optimisation level {}.",
        machine.cpu,
        text::counted(machine.cores, "core"),
        machine.os,
        machine.vector_instructions,
        units::time(machine.clock_cost_ns),
        build.dokubench,
        build.rustc,
        build.opt_level
    );
    let mut blocks =
        vec![Block::Paragraph(timing), Block::List(corpora.collect()), Block::Paragraph(machine)];
    let first_command = manifest.command_to_repeat();
    if !first_command.is_empty() {
        blocks.push(Block::Paragraph(
            "The run was asked for with this command, which needs the study's own files:".into(),
        ));
        blocks.push(Block::Command(privacy::to_shell(&first_command)));
    }
    let has_commands =
        study.solvers.iter().chain(&study.references).any(|solver| solver.spec.is_none());
    let (caution, flag) = if has_commands {
        (
            " It runs the solvers' own commands and the files in programs/, so read those first.",
            " --allow-commands",
        )
    } else {
        ("", "")
    };
    blocks.push(Block::Paragraph(format!(
        "To run the study again, go into the run's folder and give this command.{caution}"
    )));
    blocks.push(Block::Command(format!("dokubench run . --out ../again{flag}")));
    blocks
}

fn timing(results: &Results, goal: &str) -> Vec<String> {
    let (manifest, study) = (&results.run.manifest, &results.run.manifest.study);
    let mut limits = format!("{} of {}", units::time(study.timeout_ns as f64), study.clock.name());
    if manifest.machine.os == "linux" {
        limits += &format!(" and {}", bytesize::ByteSize::b(study.memory_bytes));
    }
    if let Some(trials) = study.trials {
        limits += &format!(" and {}", text::counted(trials.get() as usize, "trial"));
    }
    let has_every_round =
        |solver: &SolverRecord| solver.rounds.is_none() && solver.rounds_by_corpus.is_empty();
    let is_even = results.is_finished() && study.solvers.iter().all(has_every_round);
    let turns = match study.solvers.len() {
        _ if !manifest.extensions.is_empty() => ", taking turns with the others of its sitting",
        2.. => ", taking turns with the others",
        _ => "",
    };
    let mut sentences = vec![format!(
        "Each solver looked for {goal}, within {limits}. It ran in a process of its own and met each \
         instance in {}{}{turns}, in an order fixed by the seed {}.",
        if is_even { "" } else { "up to " },
        if results.seeds() == Some(results.rounds()) {
            format!("a round for each of {}", results.replicates())
        } else {
            results.replicates()
        },
        study.seed
    )];
    if let Some(rounds) = study.counted_rounds {
        sentences.push(format!(
            "In {} each solved instance was solved again under valgrind, to count its instructions, less start-up and warm-up.",
            text::counted(rounds.get() as usize, "round")
        ));
    }
    let skipped: usize = results.solvers.iter().map(|solver| solver.conditions.skipped).sum();
    if skipped > 0 {
        sentences.push(format!(
            "After two timeouts on an instance a solver was not given it again, so we assumed {}.",
            text::counted(skipped, "timeout")
        ));
    }
    sentences
}

fn checking(results: &Results) -> Vec<String> {
    let total = |status| results.everyone().map(|solver| solver.count(status)).sum::<usize>();
    if [Status::Ok, Status::Unchecked, Status::Wrong].map(total) == [0; 3] {
        return Vec::new();
    }
    let counts = &results.references;
    let ways = [
        (counts.agreed, "confirmed by two solvers of different kinds"),
        (counts.proved, "proved"),
        (counts.needed - counts.agreed - counts.proved, "left unconfirmed"),
    ];
    let ways: Vec<String> = ways
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, way)| format!("{count} {way}"))
        .collect();
    let counting = match counts.needed {
        0 => "The grids alone settled every count, so no reference solver was asked.".into(),
        needed => format!(
            "The grids alone did not settle {}: {}.",
            text::counted(needed, "count"),
            ways.join(", ")
        ),
    };
    vec!["Every grid that a solver gave was validated.".into(), counting]
}

/// What the view leaves out or changes.
fn view(results: &Results) -> Vec<String> {
    let (study, mut sentences) = (&results.run.manifest.study, Vec::new());
    let solvers = study.solvers.iter().filter(|solver| solver.link_to.is_none()).count();
    if results.everyone().count() < solvers || results.members.len() < results.run.instances.len() {
        sentences.push(format!(
            "This report shows {} of the run's {}, on {} of its {}; the counts of references and the list below are of the whole run.",
            results.everyone().count(),
            text::counted(solvers, "solver"),
            results.members.len(),
            text::counted(results.run.instances.len(), "instance")
        ));
    }
    if let Some(key) = &results.view.group_by {
        sentences
            .push(format!("The instances of all corpora shown are pooled, and grouped by {key}."));
    }
    sentences
}

/// Definitions of the words that this report uses.
fn terms(results: &Results) -> Vec<String> {
    let mut terms = Vec::new();
    if results
        .solvers
        .iter()
        .flat_map(SolverResults::attempted)
        .any(|result| result.trials.is_some())
    {
        let has_walk = results.run.manifest.study.solvers.iter().any(SolverRecord::is_incomplete);
        let step = if has_walk { ", or a step of local search" } else { "" };
        terms.push(format!("A trial is a value tried in a cell{step}. Solvers differ in whether a forced value is one."));
    }
    if results.run.manifest.study.corpora.iter().any(|corpus| corpus.isomorphs > 0) {
        terms.push(
            "An isomorph is a puzzle with its values relabelled and its lines permuted.".into(),
        );
    }
    terms
}
