//! The whole-file part of a round, for a study that has a batch program.

use super::instructions::Counting;
use crate::measure::{self, Limits, Reply};
use crate::ordering::grouped;
use crate::store::FileRecord;
use crate::study::{Entrant, Instance, Plan, seed_of_round};
use crate::verify::Evidence;
use anyhow::{Context, Result};
use dokubench_solvers::Puzzle;

/// The indices of the instances that go in each file: those of one corpus and sort. A pencilmark
/// puzzle has no form that a batch program would read, so it is in none.
pub(crate) fn files(plan: &Plan) -> Vec<Vec<usize>> {
    let mut members = Vec::new();
    for (index, Instance { corpus, puzzle, .. }) in plan.instances.iter().enumerate() {
        if puzzle.pencilmarks().is_none() {
            members.push(((*corpus, sort_of(puzzle)), index));
        }
    }
    grouped(members).into_iter().map(|(_, file)| file).collect()
}

/// Its layout and its kinds of rule, as in `3x3; cage; thermo`. A program takes all of one sort or none.
fn sort_of(puzzle: &Puzzle) -> String {
    let kinds = puzzle.kinds_of_rule().into_iter().map(|kind| format!("; {}", kind.name));
    puzzle.layout().to_string() + &kinds.collect::<String>()
}

/// What each batch program said of each instance in one round.
#[derive(Default)]
pub(super) struct Answers(Vec<Vec<Reply>>);

impl Answers {
    /// Gives each file to each batch program, and to each backend beside them, in a seeded order.
    /// `is_racing` says whether a solver still takes the files of a corpus.
    pub(super) fn gather(
        plan: &Plan,
        round: u32,
        counting: Option<&Counting<'_>>,
        is_racing: impl Fn(usize, usize) -> bool,
    ) -> Result<(Self, Vec<FileRecord>)> {
        let (study, mut records) = (&plan.study, Vec::new());
        let mut answers = Self(study.solvers.iter().map(|_| Vec::new()).collect());
        if !study.solvers.iter().any(Entrant::is_batch) {
            return Ok((answers, records));
        }
        let limits = Limits {
            seed: study.seeds.map(|seeds| seed_of_round(round, seeds)),
            ..Limits::of(study)
        };
        for (number, file) in files(plan).iter().enumerate() {
            let puzzles: Vec<&Puzzle> =
                file.iter().map(|&index| &plan.instances[index].puzzle).collect();
            let corpus = plan.instances[file[0]].corpus as usize;
            for solver in
                plan.turns(round, number).into_iter().filter(|&solver| is_racing(solver, corpus))
            {
                let entrant = &study.solvers[solver];
                let run = measure::solve_file(entrant, limits, &puzzles)
                    .with_context(|| format!("the solver `{}` does not start", entrant.label))?;
                let Some(run) = run else { continue };
                let invalid = || {
                    has_invalid_grid(&run.replies, &puzzles).then(|| "gave an invalid grid".into())
                };
                let mut record = FileRecord {
                    solver: entrant.label.clone(),
                    corpus: plan.corpora[corpus].name.clone(),
                    layout: sort_of(puzzles[0]),
                    shard: plan.shard.map(|shard| shard.index),
                    round,
                    puzzles: puzzles.len(),
                    time_ns: run.time.as_nanos() as u64,
                    cpu_ns: run.cpu.as_nanos() as u64,
                    trouble: run.trouble.clone().or_else(invalid),
                    instructions: None,
                };
                if let Some(counting) = counting {
                    counting.count_file(solver, &puzzles, &mut record)?;
                }
                records.push(record);
                if entrant.is_batch() {
                    let replies = &mut answers.0[solver];
                    replies.resize_with(plan.instances.len(), || Reply::Unsupported);
                    file.iter().zip(run.replies).for_each(|(&index, reply)| replies[index] = reply);
                }
            }
        }
        Ok((answers, records))
    }

    /// Each reply can be taken once.
    pub(super) fn take(&mut self, solver: usize, instance: usize) -> Reply {
        let reply = self.0.get_mut(solver).and_then(|replies| replies.get_mut(instance));
        reply.map_or(Reply::Unsupported, |reply| std::mem::replace(reply, Reply::Unsupported))
    }
}

/// A backend's answers to a file go to no judge, since it also meets each puzzle alone. They must still be valid.
fn has_invalid_grid(replies: &[Reply], puzzles: &[&Puzzle]) -> bool {
    replies.iter().zip(puzzles).any(|(reply, puzzle)| {
matches!(reply, Reply::Answered(answer) if Evidence::new(puzzle).admit(answer).is_err())
})
}
