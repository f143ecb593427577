//! A run in progress: takes, verifies and stores measurements, a round at a time.
//!
//! The seed fixes the order of all measurements, and they are stored in that order. So what an
//! interrupted run has recorded is a prefix of that order, and its length says where to go on.

use super::batches::Answers;
use super::instructions::Counting;
use super::ledger::Ledger;
use super::prepared::Prepared;
use super::reproduce::reproduce;
use super::skips::Taken;
use crate::measure::{self, Reply, Supervisor, Task};
use crate::store::{self, Claim, Destination, InstanceRecord, RunFolder, RunWriter, Seals};
use crate::study::{Gauge, Plan, seed_of_round};
use crate::verify::Session;
use crate::{Observer, Progress};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

pub(crate) struct LiveRun<'a> {
    plan: &'a Plan,
    session: Session<'a>,
    writer: RunWriter,
    seals: Seals,
    observer: &'a dyn Observer,
    is_race: bool,
    /// How many measurements are taken or recalled.
    done: usize,
    ledger: Ledger,
    /// Each solver and corpus that a race has settled.
    withdrawn: Vec<(usize, usize)>,
    batch_answers: Answers,
    /// How many of the first rounds count instructions.
    counted_rounds: u32,
    /// Present during such a round.
    counting: Option<Counting<'a>>,
}

impl<'a> LiveRun<'a> {
    /// `None` if the run is there already, and finished.
    pub(crate) fn open(
        prepared: &'a Prepared,
        destination: &Destination,
        observer: &'a dyn Observer,
        is_race: bool,
    ) -> Result<Option<Self>> {
        let Prepared { plan, manifest, .. } = prepared;
        let study = &plan.study;
        if study.gauge == Gauge::Instructions {
            measure::expect_valgrind()?;
        }
        let mut session = Session::start(study, &study.solvers, plan.first_isomorphs())?;

        let claim = Claim::new(destination, &prepared.request(None)?)?;
        observer.started(claim.folder());
        if study.saves_proofs {
            session.judge.save_proofs(claim.folder().join("proofs"));
        }
        let stored = claim.manifest()?;
        let mut ledger = Ledger::new(plan, is_race);
        let writer = if let Some(mut stored) = stored {
            let shard = stored.shard.as_ref().map(|record| record.shard);
            ensure!(
                shard == plan.shard,
                "cannot resume {}: it is another shard of the study",
                claim.folder().display()
            );
            if stored.finished.is_some() {
                return Ok(None);
            }
            // This comes before any writing, so that a damaged run is left as it was found.
            ledger.recall(plan, &RunFolder::open(claim.folder())?, &mut session)?;
            stored.resumed.push(manifest.resume_record());
            RunWriter::reopen(claim, stored)?
        } else {
            begin(prepared, &session, claim, observer)?
        };
        writer.publish()?;
        Ok(Some(Self {
            plan,
            session,
            writer,
            seals: Seals::on(manifest.study.entrants().flat_map(|record| &record.parts)),
            observer,
            is_race,
            done: 0,
            ledger,
            withdrawn: Vec::new(),
            batch_answers: Answers::default(),
            counted_rounds: study.counted_rounds(),
            counting: None,
        }))
    }

    fn tell_progress(&self, stage: &str, rounds: u32) {
        let total = self.plan.instances.len() * self.session.solvers.len() * rounds as usize;
        self.observer.progress(Progress { stage, done: self.done as u64, total: total as u64 });
    }

    pub(crate) fn folder(&self) -> &Path {
        self.writer.folder()
    }

    /// Takes the next round of a race, which does not know beforehand how many it will have.
    pub(crate) fn add_round(&mut self, round: u32, gauge: Gauge) -> Result<()> {
        if gauge == Gauge::Instructions {
            self.counted_rounds = round;
        }
        self.writer.set_rounds(round, self.counted_rounds.min(round))?;
        self.take_round(round)
    }

    /// Gives a solver no further rounds on a corpus.
    pub(crate) fn withdraw(&mut self, solver: usize, corpus: usize) {
        self.withdrawn.push((solver, corpus));
        self.writer.withdraw(solver, corpus);
    }

    fn is_racing(&self, solver: usize, corpus: usize) -> bool {
        !self.withdrawn.contains(&(solver, corpus))
    }

    pub(crate) fn take_round(&mut self, round: u32) -> Result<()> {
        // A race does not know how many rounds it will take.
        let (stage, rounds) = match self.plan.study.total_rounds() {
            _ if self.is_race => (format!("round {round}"), round),
            rounds => (format!("round {round} of {rounds}"), rounds),
        };
        if let Some(seeds) = self.plan.study.seeds {
            let seed = seed_of_round(round, seeds);
            self.session.solvers.iter_mut().for_each(|solver| solver.reseed(seed));
        }
        if round <= self.counted_rounds {
            self.observer.note(&format!("Counting instructions under valgrind, in round {round}"));
        }
        self.counting = (round <= self.counted_rounds).then(|| Counting::new(self.plan, round));
        if self.ledger.recorded < self.plan.instances.len() * self.session.solvers.len() {
            let is_racing = |solver, corpus| self.is_racing(solver, corpus);
            let (answers, records) =
                Answers::gather(self.plan, round, self.counting.as_ref(), is_racing)?;
            self.seals.check()?;
            self.batch_answers = answers;
            self.writer.add_file_records(records)?;
        }
        for (number, block) in self.blocks(round).iter().enumerate() {
            let size = block.len() * self.session.solvers.len();
            if self.ledger.recorded < size {
                self.tell_progress(&stage, rounds);
                let mut turns = self.plan.turns(round, number);
                turns.retain(|&solver| {
                    (0..self.plan.corpora.len()).any(|corpus| self.is_racing(solver, corpus))
                });
                self.take_block(round, block, &turns)?;
            } else {
                self.ledger.recorded -= size;
            }
            self.done += size;
        }
        self.tell_progress(&stage, rounds);
        self.session.solvers.iter_mut().for_each(Supervisor::retire);
        self.counting = None;
        Ok(())
    }

    /// The round's blocks, closed up over the corpora that a race has settled for every solver.
    fn blocks(&self, round: u32) -> Vec<Vec<usize>> {
        let blocks = self.plan.blocks(round);
        if self.withdrawn.is_empty() {
            return blocks;
        }
        let is_open = |&instance: &usize| {
            let corpus = self.plan.instances[instance].corpus as usize;
            (0..self.session.solvers.len()).any(|solver| self.is_racing(solver, corpus))
        };
        let open: Vec<usize> = blocks.into_iter().flatten().filter(is_open).collect();
        open.chunks(self.plan.block_size()).map(<[usize]>::to_vec).collect()
    }

    fn take_block(&mut self, round: u32, block: &[usize], turns: &[usize]) -> Result<()> {
        let tasks: Vec<Task<'_>> = block.iter().map(|&index| Task::of(self.plan, index)).collect();
        // In a large run the puzzles lie far apart in memory, and a tight loop lets the waits for them overlap.
        for givens in tasks.iter().map(|task| task.puzzle.givens()) {
            std::hint::black_box(givens[0] | givens[givens.len() - 1]);
        }
        let mut foregone = |solver: usize, task: &Task<'_>| {
            if self.plan.study.solvers[solver].is_batch() {
                return Some(self.batch_answers.take(solver, task.instance));
            }
            let is_skipped = self.withdrawn.contains(&(solver, task.corpus))
                || self.ledger.skips.includes(solver, task.instance);
            is_skipped.then_some(Reply::Skipped)
        };
        let (mut verdicts, references) = self.session.take_turns(&tasks, turns, &mut foregone)?;
        self.seals.check()?;
        if let Some(counting) = &mut self.counting {
            counting.count_block(&tasks, turns, &mut verdicts)?;
        }
        self.writer.append_references(&references)?;
        for (&solver, verdicts) in turns.iter().zip(&verdicts) {
            let stored = self.ledger.recorded.min(block.len());
            self.ledger.recorded -= stored;
            let is_new = |(task, _): &(&Task<'_>, _)| self.is_racing(solver, task.corpus);
            let new: Vec<_> = tasks
                .iter()
                .zip(verdicts)
                .skip(stored)
                .filter(is_new)
                .map(|(task, verdict)| (task.instance, verdict))
                .collect();
            self.writer.append(solver, round, new.iter().copied())?;
            for (instance, verdict) in new {
                let time_ns = verdict.answer.as_ref().map(|answer| answer.time_ns);
                self.ledger.note(Taken {
                    solver,
                    instance,
                    round,
                    status: verdict.status,
                    time_ns,
                });
            }
        }
        Ok(())
    }

    /// Shrinks any faults, and marks the run as finished. Returns its folder.
    pub(crate) fn finish(self) -> Result<PathBuf> {
        let mut reproducers = Vec::new();
        for (solver, fault) in self.ledger.faults.iter().enumerate() {
            let Some((_, instance)) = *fault else { continue };
            self.tell_progress("shrinking a fault", self.plan.study.total_rounds());
            reproducers.extend(reproduce(
                &self.plan.study,
                solver,
                &self.plan.instances[instance].puzzle,
                self.folder(),
            )?);
        }
        self.writer.finish(reproducers)
    }
}

/// Stores what a new run has before its first measurement: its instances, its programs, and their times to start.
fn begin(
    prepared: &Prepared,
    session: &Session<'_>,
    claim: Claim,
    observer: &dyn Observer,
) -> Result<RunWriter> {
    let (plan, mut manifest) = (&prepared.plan, prepared.manifest.clone());
    for (record, solver) in manifest.study.solvers.iter_mut().zip(&session.solvers) {
        if let (Some(process), Some(first)) = (&mut record.process, plan.instances.first()) {
            let time = solver.startup_ns(first.puzzle.layout());
            process.startup_ns =
                time.map_err(|error| store::with_advice(&error, claim.folder()))?;
        }
    }
    store::keep_programs(&plan.study, &manifest, claim.folder(), observer)?;
    let record = |(index, instance)| InstanceRecord::new(plan, index, instance);
    RunWriter::create(claim, manifest, plan.instances.iter().enumerate().map(record))
}
