//! Who took part, and how they were measured.

use super::Block;
use crate::analysis::Results;
use crate::store::SolverRecord;
use crate::{text, units};
use dokubench_solvers::Backend;

pub(super) fn solvers(results: &Results) -> Vec<Block> {
    let backend_of = |record: &SolverRecord| {
        Backend::all().find(|backend| {
            record.spec.as_deref().and_then(|spec| spec.split(':').next()) == Some(backend.name())
        })
    };
    let records = &results.run.manifest.study.solvers;
    let is_entered = |backend: &&Backend| {
        records.iter().filter_map(backend_of).any(|other| other.name() == backend.name())
    };
    let mut blocks: Vec<Block> = Backend::all()
        .filter(is_entered)
        .map(|backend| Block::Paragraph(backend.account().into()))
        .collect();
    let describe = |record: &SolverRecord| match (&record.spec, &record.process) {
        (Some(spec), _) => (*spec != record.label).then(|| format!("{} is {spec}.", record.label)),
        (_, Some(process)) => Some(format!(
            "{} is the program {}, timed as a whole process.",
            record.label,
            text::shell_words(&process.command)
        )),
        _ => Some(format!(
            "{} is the program {}, timed by its own clock.",
            record.label,
            record.definition()
        )),
    };
    let others: Vec<String> = records.iter().filter_map(describe).collect();
    blocks.extend((!others.is_empty()).then_some(Block::List(others)));
    blocks
}

pub(super) fn blocks(results: &Results) -> Vec<Block> {
    let manifest = &results.run.manifest;
    let (study, machine, build) = (&manifest.study, &manifest.machine, &manifest.build);
    let goal = match study.limit {
        Some(1) => "a first solution".into(),
        Some(2) => "up to two solutions, which proves a puzzle unique".into(),
        Some(limit) => format!("up to {limit} solutions"),
        None => "every solution".to_owned(),
    };
    let timing = format!(
        "Each solver looked for {goal}, within {} and {}. It ran in a process of its own and met each instance in {}, taking turns \
         with the others in an order fixed by the seed {}. Every grid was validated, and every count was checked against two solvers \
         of different kinds. A trial is a value tried in a cell; an isomorph is a puzzle with its values relabelled and its lines permuted.",
        units::time(results.timeout_ns()),
        bytesize::ByteSize::b(study.memory_bytes),
        text::counted(results.rounds(), "round"),
        study.seed
    );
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
        "Machine: {}, {}, {}, with {} vectors. Reading the clock takes {}. dokubench {} was built by {} at optimisation level {}. To run the study again:",
        machine.cpu,
        text::counted(machine.cores, "core"),
        machine.os,
        machine.vector_instructions,
        units::time(machine.clock_cost_ns),
        build.dokubench,
        build.rustc,
        build.opt_level
    );
    vec![
        Block::Paragraph(timing),
        Block::List(corpora.collect()),
        Block::Paragraph(machine),
        Block::Command(command_again(&manifest.command)),
    ]
}

/// The command without its folder, which is taken now. `submit` needs one, so there it stays.
fn command_again(command: &[String]) -> String {
    let is_kept = |&(index, word): &(usize, &String)| {
        let names_folder = word == "--out"
            || word.starts_with("--out=")
            || (index > 0 && command[index - 1] == "--out");
        command.get(1).is_some_and(|name| name == "submit") || !(names_folder || word == "--resume")
    };
    text::shell_words(command.iter().enumerate().filter(is_kept).map(|(_, word)| word))
}
