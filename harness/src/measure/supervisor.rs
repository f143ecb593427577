//! Cuts one solver's turn into batches, and pins each failure on a puzzle.
//!
//! A worker answers a batch all at once, so its death does not say which puzzle was the cause. The
//! unanswered ones are then *replayed* one at a time, until the culprit shows itself.

use super::host::Host;
use super::worker::{Failure, Worker};
use super::{Attempt, Incident, Limits, OwnFailure, Reply, warm_up};
use crate::ordering::Sort;
use crate::study::{Entrant, Plan};
use anyhow::Result;
use dokubench_solvers::{Layout, Puzzle};
use dokubench_worker::protocol::Claims;
use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

/// What a batch should take: long enough to hide the pipes, short enough to lose little.
const BATCH_TIME: Duration = Duration::from_millis(5);
const MOST_IN_A_BATCH: usize = 2048;
/// A batch that is silent for this long has met a slow puzzle, which is better run alone.
const BATCH_PATIENCE: Duration = Duration::from_millis(100);
/// Solves so quick that this many fit a batch would be slowed by the cold caches of a worker that has
/// just been woken, so their batch begins with a few puzzles that do not count.
const QUICK_BATCH: usize = 32;
const RUN_UP: usize = 8;

/// A puzzle to solve.
#[derive(Clone, Copy)]
pub(crate) struct Task<'p> {
    /// Its index among the run's instances.
    pub(crate) instance: usize,
    /// The index of its corpus.
    pub(crate) corpus: usize,
    pub(crate) puzzle: &'p Puzzle,
}

impl<'p> Task<'p> {
    pub(crate) fn of(plan: &'p Plan, instance: usize) -> Self {
        let planned = &plan.instances[instance];
        Self { instance, corpus: planned.corpus as usize, puzzle: &planned.puzzle }
    }

    /// Those of one of the plan's corpora.
    pub(crate) fn of_corpus(plan: &'p Plan, corpus: usize) -> impl Iterator<Item = Self> {
        let all = (0..plan.instances.len()).map(|instance| Self::of(plan, instance));
        all.filter(move |task| task.corpus == corpus)
    }

    /// Tasks of one kind cost about the same, and so share a batch size.
    fn kind(&self) -> (usize, usize) {
        (self.corpus, self.puzzle.layout().side())
    }
}

pub(crate) struct Supervisor {
    limits: Limits,
    host: Host,
    claims: Claims,
    batch_sizes: HashMap<(usize, usize), usize>,
    /// The instances that were slow or fatal, and so are never put in a batch.
    loners: HashSet<usize>,
    /// Whether a batch has gone silent with no puzzle to blame. From then on a silent batch gets
    /// the whole time limit, to tell a pause from a hang.
    has_stalled: bool,
    /// How many more hangs are waited out. After that, every puzzle is skipped.
    hangs_allowed: u64,
}

impl Supervisor {
    /// Starts the solver and stops it again, to learn before any timing whether it can run at all.
    pub(crate) fn start(entrant: &Entrant, limits: Limits) -> Result<Self> {
        match Worker::start(entrant, limits.seed) {
            Ok(worker) => Ok(Self {
                limits,
                claims: worker.claims,
                host: Host::new(entrant, limits),
                batch_sizes: HashMap::new(),
                loners: HashSet::new(),
                has_stalled: false,
                hangs_allowed: u64::MAX,
            }),
            Err(error) if error.is::<OwnFailure>() => Err(error),
            Err(error) => {
                let cause = anyhow::anyhow!(entrant.masked(&format!("{error:#}")));
                Err(cause.context(format!("the solver `{}` does not start", entrant.label)))
            }
        }
    }

    /// The kinds of rule that the solver says that it obeys.
    pub(crate) fn claims(&self) -> &Claims {
        &self.claims
    }

    /// For a caller to whom one hang says all, and whose time limit is long.
    pub(crate) fn until_first_hang(self) -> Self {
        Self { hangs_allowed: 1, ..self }
    }

    /// For a solver that is timed as a process: its median time with just one cell of `layout` to
    /// fill, which is what it costs to start.
    pub(crate) fn startup_ns(&self, layout: &Layout) -> Result<Option<u64>> {
        const STARTS: usize = 9;
        let entrant = &self.host.entrant;
        let puzzle = entrant.is_process().then(|| warm_up::trivial_puzzle(layout)).flatten();
        let Some(puzzle) = puzzle else { return Ok(None) };
        let mut host = Host::new(entrant, Limits { solutions: 1, ..self.limits });
        let mut times = Vec::new();
        for _ in 0..STARTS {
            let Some(time) = host.solve_one(&puzzle)?.time(self.limits.clock) else {
                return Ok(None);
            };
            times.push(time.as_nanos() as u64);
        }
        Ok(Some(*times.select_nth_unstable(STARTS / 2).1))
    }

    /// Ends the worker, so that the next turn gets a fresh one.
    pub(crate) fn retire(&mut self) {
        self.host.retire();
    }

    /// Gives the solver another seed from now on, if it takes one.
    pub(crate) fn reseed(&mut self, seed: u64) {
        self.host.reseed(seed);
    }

    /// Returns one attempt for each task, in order. An error is our own failure, not the solver's.
    ///
    /// The tasks of one corpus and layout are solved together, so that their times do not depend
    /// on what else is in the study. The solver never sees one with a rule that it has not claimed.
    pub(crate) fn take_turn(&mut self, tasks: &[Task<'_>]) -> Result<Vec<Attempt>> {
        let mut attempts = Vec::with_capacity(tasks.len());
        let mut rest: Vec<(usize, Task<'_>)> = tasks.iter().copied().enumerate().collect();
        let unclaimed = rest.extract_if(.., |(_, task)| !self.claims.cover(task.puzzle));
        attempts.extend(unclaimed.map(|(place, _)| (place, Attempt::from(Reply::Unsupported))));
        while let Some(&(_, first)) = rest.first() {
            let layout = first.puzzle.layout();
            let is_alike = |(_, task): &mut (usize, Task<'_>)| {
                task.corpus == first.corpus && task.puzzle.layout() == layout
            };
            let (places, group): (Vec<_>, Vec<_>) = rest.extract_if(.., is_alike).unzip();
            self.host.turn_to(first.puzzle)?;
            attempts.extend(places.into_iter().zip(self.solve_all(&group)?));
        }
        attempts.order_by_key(|(place, _)| *place);
        attempts.iter_mut().for_each(|(_, attempt)| attempt.reply.mask(&self.host.entrant));
        Ok(attempts.into_iter().map(|(_, attempt)| attempt).collect())
    }

    fn batch_size(&self, task: &Task<'_>) -> usize {
        self.batch_sizes.get(&task.kind()).copied().unwrap_or(1)
    }

    fn solve_all(&mut self, tasks: &[Task<'_>]) -> Result<Vec<Attempt>> {
        let mut attempts = Vec::with_capacity(tasks.len());
        while let rest @ [first, ..] = &tasks[attempts.len()..] {
            let before = attempts.len();
            let allowed = self.batch_size(first);
            let started = Instant::now();
            let is_calm = |task: &&Task<'_>| !self.loners.contains(&task.instance);
            match rest.iter().take(allowed).take_while(is_calm).count() {
                _ if self.hangs_allowed == 0 => attempts.push(Reply::Skipped.into()),
                0 | 1 => attempts.push(self.solve_alone(first)?),
                size => attempts.extend(self.solve_batch(&rest[..size])?),
            }
            let solved = (attempts.len() - before) as f64;
            let fitting = (BATCH_TIME.div_duration_f64(started.elapsed()) * solved) as usize;
            self.batch_sizes
                .insert(first.kind(), fitting.clamp(1, MOST_IN_A_BATCH.min(2 * allowed)));
        }
        Ok(attempts)
    }

    /// Returns at least one attempt. If it has to replay, it leaves the tasks after the culprit.
    fn solve_batch(&mut self, batch: &[Task<'_>]) -> Result<Vec<Attempt>> {
        let puzzles: Vec<&Puzzle> = batch.iter().map(|task| task.puzzle).collect();
        let patience =
            if self.has_stalled { self.limits.time } else { BATCH_PATIENCE.min(self.limits.time) };
        let run_up = if self.batch_size(&batch[0]) >= QUICK_BATCH { RUN_UP } else { 0 };
        match self.host.solve(run_up, &puzzles, patience)? {
            Ok(attempts) => {
                batch.iter().zip(&attempts).for_each(|(task, attempt)| self.note(task, attempt));
                Ok(attempts)
            }
            Err(failure) => self.replay(batch, failure, patience),
        }
    }

    fn replay(
        &mut self,
        batch: &[Task<'_>],
        Failure { attempt: failed, answered }: Failure,
        patience: Duration,
    ) -> Result<Vec<Attempt>> {
        // The answers that did come have no CPU time, so those puzzles are solved again too.
        let mut attempts = self.solve_all(&batch[..answered])?;
        let was_silent = matches!(failed.reply, Reply::Overdue(_));
        for task in &batch[answered..] {
            let attempt = self.solve_alone(task)?;
            let is_culprit =
                if was_silent { self.loners.contains(&task.instance) } else { is_fatal(&attempt) };
            attempts.push(attempt);
            if is_culprit {
                return Ok(attempts);
            }
        }
        // No puzzle fails alone, but the failure happened, and must leave a trace.
        let suspect = &mut attempts[answered];
        let in_batch = |how| format!("in a batch from this puzzle on, though on none alone, {how}");
        *suspect = match failed.reply {
            Reply::Crashed(how) => Reply::Crashed(in_batch(how)).into(),
            Reply::Unreadable(how) => Reply::Unreadable(in_batch(how)).into(),
            Reply::Overdue(_) if patience < self.limits.time => {
                suspect.seen.incident = Some(Incident::Stall);
                self.has_stalled = true;
                return Ok(attempts);
            }
            Reply::Overdue(_) => {
                Reply::Overdue("hung in a batch from this puzzle on, though on none alone").into()
            }
            reply => reply.into(),
        };
        if was_silent {
            suspect.seen.incident = Some(Incident::Stall);
        }
        Ok(attempts)
    }

    fn solve_alone(&mut self, task: &Task<'_>) -> Result<Attempt> {
        let attempt = self.host.solve_one(task.puzzle)?;
        self.note(task, &attempt);
        if matches!(attempt.reply, Reply::Overdue(_)) {
            self.hangs_allowed = self.hangs_allowed.saturating_sub(1);
        }
        Ok(attempt)
    }

    /// Notes an instance that must go alone from now on.
    fn note(&mut self, task: &Task<'_>, attempt: &Attempt) {
        let observed = Duration::from_nanos(attempt.seen.observed_ns.unwrap_or(0));
        let is_slow = observed > BATCH_PATIENCE / 2;
        if is_slow || is_fatal(attempt) {
            self.loners.insert(task.instance);
        }
    }
}

fn is_fatal(attempt: &Attempt) -> bool {
    matches!(
        attempt.reply,
        Reply::Overdue(_) | Reply::OutOfMemory | Reply::Crashed(_) | Reply::Unreadable(_)
    )
}
