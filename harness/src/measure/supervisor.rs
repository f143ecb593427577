//! Keeps one solver going: sizes its batches, restarts it, and pins each failure on a puzzle.
//!
//! A worker answers a batch all at once, so its death does not say which puzzle was the cause. The
//! unanswered ones are then *replayed* one at a time, until the culprit shows itself.

use super::Reply;
use super::worker::Worker;
use crate::study::{Entrant, Study};
use anyhow::{Context, Result};
use dokubench_solvers::generate::{Kind, Recipe};
use dokubench_solvers::{Layout, Puzzle};
use std::collections::HashMap;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

/// What a batch should take: long enough to hide the pipes, short enough to lose little.
const BATCH_TIME: Duration = Duration::from_millis(5);
/// A batch that is silent for this long has met a slow puzzle, which is better run alone.
const BATCH_PATIENCE: Duration = Duration::from_millis(100);
/// Allowed beyond the timeout, for pipes and parsing. The worker's own clock has the last word.
const GRACE: Duration = Duration::from_millis(50);
const TIMEOUTS_BEFORE_SKIPPING: u8 = 2;

/// Puzzles of no study, easy enough for any solver.
static WARM_UP: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
    let recipe = Recipe::new(&Layout::classic(), Kind::Random).with_givens(36);
    (0..64)
        .map(|index| recipe.puzzle(u64::MAX, index).expect("random digging cannot fail"))
        .collect()
});

#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub(crate) solutions: u64,
    pub(crate) time: Duration,
    pub(crate) memory: u64,
    pub(crate) trials: Option<u64>,
}

impl Limits {
    pub(crate) fn of(study: &Study) -> Self {
        Self { solutions: study.limit, time: study.timeout, memory: study.memory, trials: None }
    }
}

/// An instance's index, and its puzzle.
pub(crate) type Task<'p> = (usize, &'p Puzzle);

pub(crate) struct Supervisor<'a> {
    entrant: &'a Entrant,
    limits: Limits,
    worker: Option<Worker>,
    batch_size: usize,
    /// False once the warm-up itself has brought the solver down.
    survives_warm_up: bool,
    /// Instances that were slow or fatal, and so go alone, with how often each has timed out.
    troublemakers: HashMap<usize, u8>,
}

impl<'a> Supervisor<'a> {
    pub(crate) fn new(entrant: &'a Entrant, limits: Limits) -> Self {
        Self {
            entrant,
            limits,
            worker: None,
            batch_size: 1,
            survives_warm_up: true,
            troublemakers: HashMap::new(),
        }
    }

    pub(crate) fn entrant(&self) -> &'a Entrant {
        self.entrant
    }

    /// Starts the solver and stops it again, to learn before any timing whether it can run at all.
    pub(crate) fn check(&self) -> Result<()> {
        let started = Worker::start(&self.entrant.launch);
        started
            .map(drop)
            .with_context(|| format!("the solver `{}` does not start", self.entrant.label))
    }

    /// For a solver that is timed as a process: its median time with just one cell of `like`'s
    /// layout to fill, which is what it costs to start.
    pub(crate) fn startup_ns(&self, like: &Puzzle) -> Option<u64> {
        let recipe = Recipe::new(like.layout(), Kind::Random).with_givens(like.givens().len() - 1);
        let trivial = self.entrant.is_process().then(|| recipe.puzzle(0, 0).ok())??;
        let mut twin = Self::new(self.entrant, Limits { solutions: 1, ..self.limits });
        let time = |_| match twin.solve_alone((0, &trivial)) {
            Reply::Answered(answer) => Some(answer.time_ns),
            _ => None,
        };
        let mut times: Vec<u64> = (0..9).map(time).collect::<Option<_>>()?;
        Some(*times.select_nth_unstable(4).1)
    }

    /// Ends the worker, so that the next turn gets a fresh one.
    pub(crate) fn retire(&mut self) {
        self.worker = None;
    }

    /// One reply for each task, in order.
    pub(crate) fn take_turn(&mut self, tasks: &[Task<'_>]) -> Vec<Reply> {
        // The other solvers have had the caches since the last turn.
        if self.batch_size >= 32 {
            self.worker =
                self.worker.take().and_then(|worker| self.rehearse(worker, &WARM_UP[..8]));
        }
        let mut replies = Vec::with_capacity(tasks.len());
        while replies.len() < tasks.len() {
            let rest = &tasks[replies.len()..];
            let is_calm = |task: &&Task<'_>| !self.troublemakers.contains_key(&task.0);
            match rest.iter().take(self.batch_size).take_while(is_calm).count() {
                0 | 1 => replies.push(self.solve_alone(rest[0])),
                size => self.solve_batch(&rest[..size], &mut replies),
            }
        }
        replies
    }

    /// Appends at least one reply. It leaves the rest of the batch if it has to replay.
    fn solve_batch(&mut self, batch: &[Task<'_>], replies: &mut Vec<Reply>) {
        let first = replies.len();
        let failure = self.send(batch, BATCH_PATIENCE.min(self.limits.time) + GRACE, replies).err();
        batch.iter().zip(&replies[first..]).for_each(|(task, reply)| self.remember(task.0, reply));
        let Some(failure) = failure else { return };

        let first_unanswered = replies.len();
        for &task in &batch[first_unanswered - first..] {
            replies.push(self.solve_alone(task));
            let is_culprit = match &failure {
                Reply::TimedOut => self.troublemakers.contains_key(&task.0),
                _ => matches!(replies.last(), Some(Reply::Crashed(_) | Reply::OutOfMemory)),
            };
            if is_culprit {
                return;
            }
        }
        // No puzzle fails alone. A pause may be the machine's doing, but a death must be recorded.
        replies[first_unanswered] = match failure {
            Reply::Crashed(how) => Reply::Crashed(format!(
                "in a batch from this puzzle on, though on none alone, {how}"
            )),
            Reply::OutOfMemory => Reply::OutOfMemory,
            _ => return,
        };
    }

    fn solve_alone(&mut self, task: Task<'_>) -> Reply {
        if self
            .troublemakers
            .get(&task.0)
            .is_some_and(|&timeouts| timeouts >= TIMEOUTS_BEFORE_SKIPPING)
        {
            return Reply::Skipped;
        }
        let mut replies = Vec::new();
        let failure = self.send(&[task], self.limits.time + GRACE, &mut replies).err();
        let reply = failure.or(replies.pop()).expect("a task is answered or fails");
        self.remember(task.0, &reply);
        reply
    }

    fn send(
        &mut self,
        batch: &[Task<'_>],
        patience: Duration,
        replies: &mut Vec<Reply>,
    ) -> Result<(), Reply> {
        let worker = match self.worker.take() {
            Some(worker) => worker,
            None => self
                .start()
                .map_err(|error| Reply::Crashed(format!("did not restart: {error:#}")))?,
        };
        let started = Instant::now();
        let result = worker.solve(batch.iter().map(|task| task.1), self.limits, patience, replies);
        let fitting = BATCH_TIME.div_duration_f64(started.elapsed()) * batch.len() as f64;
        self.batch_size = (fitting as usize).clamp(1, 2 * self.batch_size.min(1 << 10));
        result.map(|worker| self.worker = Some(worker))
    }

    /// Notes an instance that must go alone from now on.
    pub(crate) fn remember(&mut self, instance: usize, reply: &Reply) {
        let timed_out = match reply {
            Reply::Answered(answer) => match Duration::from_nanos(answer.time_ns) {
                time if time > self.limits.time => true,
                time if time > BATCH_PATIENCE / 2 => false,
                _ => return,
            },
            Reply::Unsupported | Reply::Skipped => return,
            Reply::TimedOut => true,
            Reply::OutOfMemory | Reply::Crashed(_) => false,
        };
        *self.troublemakers.entry(instance).or_default() += u8::from(timed_out);
    }

    /// A worker that has been warmed up, for a few batches' time at most.
    fn start(&mut self) -> Result<Worker> {
        let mut worker = Worker::start(&self.entrant.launch)?;
        let started = Instant::now();
        let mut done = 0;
        while self.survives_warm_up && done < WARM_UP.len() && started.elapsed() < 2 * BATCH_TIME {
            let next = (2 * done).max(1);
            worker = match self.rehearse(worker, &WARM_UP[done..next]) {
                Some(worker) => worker,
                None => Worker::start(&self.entrant.launch)?,
            };
            done = next;
        }
        Ok(worker)
    }

    /// Has `worker` solve puzzles that do not count. Returns it unless they brought it down.
    fn rehearse(&mut self, worker: Worker, puzzles: &[Puzzle]) -> Option<Worker> {
        if !self.survives_warm_up {
            return Some(worker);
        }
        let patience = self.limits.time.max(BATCH_PATIENCE) + GRACE;
        let worker = worker
            .solve(
                puzzles.iter(),
                Limits { solutions: 2, ..self.limits },
                patience,
                &mut Vec::new(),
            )
            .ok();
        self.survives_warm_up = worker.is_some();
        worker
    }
}
