//! Limits on a search, and the meter that holds a backend to them.

use super::{Counters, Ending};
use crate::Puzzle;
use std::fmt::Debug;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use web_time::Instant;

/// What a search may spend before it gives up. The default has no limit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Budget<'a> {
    trials: Option<u64>,
    deadline: Option<Instant>,
    stop_flag: Option<&'a AtomicBool>,
    outer: Option<&'a dyn Overseer>,
}

/// What a search asks from time to time whether to give up. It may pause the search by making it wait for the answer.
pub trait Overseer: Debug + Sync {
    /// Whether the search is to give up.
    fn is_overdue(&self) -> bool;

    /// Hears how the search is getting on.
    fn report(&self, headway: Headway);
}

/// A sign of how near a search is to its end. In each, less is nearer.
#[derive(Clone, Copy, Debug)]
pub enum Headway {
    /// A local search has this many cells left to fill.
    EmptyCells(usize),
    /// A clause was learnt whose literals are from this many levels.
    Glue(u32),
}

impl Overseer for Budget<'_> {
    fn is_overdue(&self) -> bool {
        Budget::is_overdue(self)
    }

    fn report(&self, headway: Headway) {
        self.outer.inspect(|outer| outer.report(headway));
    }
}

impl<'a> Budget<'a> {
    /// Allows `trials` trials. A solver that does not count them answers [`Ending::Unsupported`].
    #[must_use]
    pub fn with_trials(self, trials: u64) -> Self {
        Self { trials: Some(trials), ..self }
    }

    /// The same, with no limit on trials.
    #[must_use]
    pub fn without_trials(self) -> Self {
        Self { trials: None, ..self }
    }

    /// Gives up soon after `deadline`.
    #[must_use]
    pub fn with_deadline(self, deadline: Instant) -> Self {
        Self { deadline: Some(deadline), ..self }
    }

    /// Gives up soon after any `timeout` has passed from now, unless its deadline comes sooner.
    #[must_use]
    #[inline]
    pub fn with_timeout(self, timeout: Option<Duration>) -> Self {
        let Some(end) = timeout.and_then(|time| Instant::now().checked_add(time)) else {
            return self;
        };
        self.with_deadline(self.deadline.map_or(end, |deadline| deadline.min(end)))
    }

    /// Makes a built-in backend give up also when `outer` is overdue, as that of a larger task is.
    #[must_use]
    pub fn within(self, outer: &'a dyn Overseer) -> Self {
        Self { outer: Some(outer), ..self }
    }

    /// Makes a built-in backend give up soon after another thread has set `flag`.
    #[must_use]
    pub fn with_stop_flag(self, flag: &'a AtomicBool) -> Self {
        Self { stop_flag: Some(flag), ..self }
    }

    /// The most trials allowed.
    pub fn trials(&self) -> Option<u64> {
        self.trials
    }

    /// The time to give up.
    pub fn deadline(&self) -> Option<Instant> {
        self.deadline
    }

    /// Whether the deadline has passed, or the stop flag is set.
    #[inline]
    pub fn is_overdue(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
            || self.stop_flag.is_some_and(|flag| flag.load(Ordering::Relaxed))
            || self.outer.is_some_and(Overseer::is_overdue)
    }

    /// Whether there is a deadline or a stop flag.
    pub fn can_become_overdue(&self) -> bool {
        self.deadline.is_some() || self.stop_flag.is_some() || self.outer.is_some()
    }

    /// The count of trials at which to look at the budget again, or `None` if it is spent.
    #[cold]
    fn next_checkpoint(self, trials: u64, stride: u64) -> Option<u64> {
        let is_spent = self.trials == Some(trials) || self.is_overdue();
        (!is_spent).then(|| self.checkpoint_at(trials + stride))
    }

    #[inline]
    fn checkpoint_at(&self, clock_reading: u64) -> u64 {
        let clock = if self.can_become_overdue() { clock_reading } else { u64::MAX };
        clock.min(self.trials.unwrap_or(u64::MAX))
    }
}

/// The budget that has only this deadline, if any.
impl From<Option<Instant>> for Budget<'_> {
    fn from(deadline: Option<Instant>) -> Self {
        Self { deadline, ..Self::default() }
    }
}

/// Counts trials and guesses. Both limits of a budget cost one comparison a trial between them.
pub struct Meter<'a> {
    trials: u64,
    guesses: u64,
    checkpoint: u64,
    /// How many trials pass between two readings of the clock.
    stride: u64,
    budget: Budget<'a>,
}

impl<'a> Meter<'a> {
    /// A meter at zero.
    #[inline]
    pub fn new(budget: Budget<'a>) -> Self {
        // Reading the clock costs as much as several trials.
        Self::with_stride(budget, 1024)
    }

    /// A meter at zero for a search of `puzzle`. A variant's trials can be slow, so the clock is read
    /// before each but the first.
    #[inline]
    pub fn for_puzzle(puzzle: &Puzzle, budget: Budget<'a>) -> Self {
        if puzzle.is_variant() { Self::with_stride(budget, 1) } else { Self::new(budget) }
    }

    #[inline]
    fn with_stride(budget: Budget<'a>, stride: u64) -> Self {
        Self { trials: 0, guesses: 0, checkpoint: budget.checkpoint_at(stride), stride, budget }
    }

    /// Counts a trial that is about to be made, or breaks if the budget does not allow it.
    #[inline(always)]
    pub fn trial(&mut self, is_guess: bool) -> ControlFlow<Ending> {
        if self.trials == self.checkpoint {
            match self.budget.next_checkpoint(self.trials, self.stride) {
                Some(checkpoint) => self.checkpoint = checkpoint,
                None => return ControlFlow::Break(Ending::GaveUp),
            }
        }
        self.trials += 1;
        self.guesses += u64::from(is_guess);
        ControlFlow::Continue(())
    }

    /// The trials and guesses so far.
    #[inline]
    pub fn counters(&self) -> Counters {
        Counters::default().with_trials(self.trials).with_guesses(self.guesses)
    }
}
