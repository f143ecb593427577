//! Limits on a search, and the meter that holds a backend to them.

use super::{Counters, Ending};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use web_time::Instant;

/// What a search may spend before it gives up. The default has no limit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Budget<'a> {
    trials: Option<u64>,
    deadline: Option<Instant>,
    stop_flag: Option<&'a AtomicBool>,
}

impl<'a> Budget<'a> {
    /// Allows `trials` trials. A solver that does not count them answers [`Ending::Unsupported`].
    #[must_use]
    pub fn with_trials(self, trials: u64) -> Self {
        Self { trials: Some(trials), ..self }
    }

    /// Gives up soon after `deadline`.
    #[must_use]
    pub fn with_deadline(self, deadline: Instant) -> Self {
        Self { deadline: Some(deadline), ..self }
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
    pub fn is_overdue(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
            || self.stop_flag.is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    /// Whether there is a deadline or a stop flag.
    pub fn can_become_overdue(&self) -> bool {
        self.deadline.is_some() || self.stop_flag.is_some()
    }

    /// The count of trials at which to look at the budget again, or `None` if it is spent.
    #[cold]
    fn next_checkpoint(self, trials: u64) -> Option<u64> {
        (self.trials != Some(trials) && !self.is_overdue()).then(|| self.checkpoint_after(trials))
    }

    #[inline]
    fn checkpoint_after(&self, trials: u64) -> u64 {
        // Reading the clock costs as much as several trials.
        const TRIALS_PER_CLOCK_READING: u64 = 1024;
        let clock =
            if self.can_become_overdue() { trials + TRIALS_PER_CLOCK_READING } else { u64::MAX };
        clock.min(self.trials.unwrap_or(u64::MAX))
    }
}

/// Counts trials and guesses. Both limits of a budget cost one comparison a trial between them.
pub struct Meter<'a> {
    trials: u64,
    guesses: u64,
    checkpoint: u64,
    budget: Budget<'a>,
}

impl<'a> Meter<'a> {
    /// A meter at zero.
    #[inline]
    pub fn new(budget: Budget<'a>) -> Self {
        Self { trials: 0, guesses: 0, checkpoint: budget.checkpoint_after(0), budget }
    }

    /// Counts a trial that is about to be made, or breaks if the budget does not allow it.
    #[inline(always)]
    pub fn trial(&mut self, is_guess: bool) -> ControlFlow<Ending> {
        if self.trials == self.checkpoint {
            match self.budget.next_checkpoint(self.trials) {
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
