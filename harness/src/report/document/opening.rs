//! The opening of a report: what its solvers and its corpora are, and what the task was.

use super::Block;
use crate::analysis::{Results, SolverResults};
use crate::store::{Layouts, SolverRecord};
use crate::study::Corpus;
use crate::text;
use anyhow::Result;
use dokubench_solvers::generate::Kind;
use std::collections::{BTreeSet, HashMap};
use strum::{EnumMessage, VariantArray};

/// A longer list would keep the reader from the findings. The last sections have them all.
const MOST_NAMED: usize = 8;

pub(super) fn blocks(results: &Results) -> Result<Vec<Block>> {
    Ok(vec![
        Block::Paragraph(task(results)),
        listed(solvers(results)),
        Block::Paragraph("They were given these corpora:".into()),
        listed(corpora(results)?),
    ])
}

fn listed(mut items: Vec<String>) -> Block {
    if items.len() > MOST_NAMED {
        let more = items.len() - MOST_NAMED;
        items.truncate(MOST_NAMED);
        items.push(format!("And {more} more."));
    }
    Block::List(items)
}

/// Solvers that are settings of one backend are described together.
fn solvers(results: &Results) -> Vec<String> {
    let mut kinds: Vec<(String, Vec<&str>)> = Vec::new();
    for solver in results.everyone() {
        let kind = kind_of(results, solver);
        match kinds.iter_mut().find(|(known, _)| *known == kind) {
            Some((_, labels)) => labels.push(&solver.label),
            None => kinds.push((kind, vec![&solver.label])),
        }
    }
    kinds
        .iter()
        .map(|(kind, labels)| format!("{}: {kind}.", text::shorten(&labels.join(", "), 200)))
        .collect()
}

fn kind_of(results: &Results, solver: &SolverResults) -> String {
    let record = results.record_of(solver);
    match (record.backend(), &record.function) {
        (Some(backend), _) => backend.summary().into(),
        (_, Some(_)) => "a Python function".into(),
        _ => "an outside program".into(),
    }
}

#[derive(Default)]
struct Contents {
    layouts: BTreeSet<String>,
    givens: BTreeSet<usize>,
    puzzles: usize,
}

fn corpora(results: &Results) -> Result<Vec<String>> {
    let (places, mut layouts) = (results.places(), Layouts::default());
    let mut contents: HashMap<String, Contents> = HashMap::new();
    results.run.read_instances(|record| {
        if places[record.instance - 1].is_some() && record.isomorph <= 1 {
            let puzzle = record.to_puzzle(&mut layouts)?;
            let mut size = format!("{0}x{0}", puzzle.layout().side());
            if !puzzle.layout().is_default() {
                size += &format!(" ({})", text::shorten(&record.layout, 30));
            }
            let corpus = contents.entry(record.corpus.to_string()).or_default();
            corpus.layouts.insert(size);
            corpus.givens.insert(puzzle.givens().iter().filter(|&&given| given != 0).count());
            corpus.puzzles += 1;
        }
        Ok(())
    })?;
    let describe = |record: &Corpus| {
        let Contents { layouts, givens, puzzles } = contents.get(&record.name)?;
        let size = if layouts.len() == 1 { layouts.first()? } else { "several layouts" };
        let (fewest, most) = (givens.first()?, givens.last()?);
        let givens = if fewest == most { most.to_string() } else { format!("{fewest} to {most}") };
        let disguises = match record.isomorphs {
            0 => String::new(),
            isomorphs => format!(", each in {}", text::counted(isomorphs as usize, "disguise")),
        };
        let puzzles = text::counted(*puzzles, "puzzle");
        Some(format!(
            "{}: {puzzles} of {size} with {givens} givens{disguises}. {}.",
            record.name,
            origin(record)
        ))
    };
    Ok(results.study().corpora.iter().filter_map(describe).collect())
}

fn origin(record: &Corpus) -> String {
    let command = record.generator.as_deref().unwrap_or_default();
    let climbed = if command.contains("--climb ") { ". Generated to be hard" } else { "" };
    let is_asked_for = |&kind: &&Kind| command.contains(&format!("--kind {} ", <&str>::from(kind)));
    match Kind::VARIANTS.iter().find(is_asked_for).and_then(Kind::get_message) {
        Some(promise) => format!("{promise}{climbed}"),
        None => format!("From {}", text::shorten(&record.source, 60)),
    }
}

fn task(results: &Results) -> String {
    let study = results.study();
    let finds_only_one = |record: &&SolverRecord| {
        record.function.is_some() || record.is_batch() || record.is_incomplete()
    };
    let cause = study
        .solvers
        .iter()
        .filter(finds_only_one)
        .map(|record| &record.label)
        .min()
        .filter(|_| study.limit == Some(1));
    let cause =
        cause.map(|label| format!(", which is all that {label} can do")).unwrap_or_default();
    format!("These solvers each looked for {}{cause}:", super::method::goal(study))
}
