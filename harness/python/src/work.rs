//! Work on every example, without the GIL, on every core, and until Ctrl-C.
//!
//! Each call starts and ends its own threads. With no pool, a forked process inherits nothing broken.

use crate::error::raise;
use anyhow::{Context, Result, anyhow, ensure};
use dokubench_puzzles::{ordered, threads};
use dokubench_solvers::Budget;
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// Threads would cost more than a small call does, so the caller's own works alone for this long.
/// The example that it is then on starts again.
const ALONE_ON_SEVERAL: Duration = Duration::from_micros(500);
const ALONE_ON_ONE: Duration = Duration::from_millis(100);
const BETWEEN_SIGNAL_CHECKS: Duration = Duration::from_millis(50);

/// How many threads to use, unless there is to be one for each core.
pub(crate) type Jobs = Option<usize>;
/// What one thread does with each index. Once the budget is overdue, its result is thrown away.
pub(crate) type Worker<'w> = Box<dyn FnMut(usize, Budget<'_>, &mut Vec<u8>) -> Result<()> + 'w>;
type MakeWorker<'m, 'w> = &'m (dyn Fn() -> Worker<'w> + Sync);

/// The results for the indices below `count`, in order, which have about `width` bytes each.
pub(crate) fn map(
    py: Python<'_>,
    count: usize,
    width: usize,
    jobs: Jobs,
    make_worker: MakeWorker<'_, '_>,
) -> PyResult<Vec<u8>> {
    let no_jobs = || PyValueError::new_err("jobs must be at least 1");
    let jobs = jobs.map(|jobs| NonZeroUsize::new(jobs).ok_or_else(no_jobs)).transpose()?;
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(count.saturating_mul(width)).map_err(|_| no_room(count))?;
    py.detach(|| {
        let time = if count == 1 { ALONE_ON_ONE } else { ALONE_ON_SEVERAL };
        let budget = Budget::default().with_timeout(Some(time));
        match work_alone(0..count, budget, make_worker, &mut bytes).map_err(raise)? {
            left if left.is_empty() => Ok(()),
            left => work_on_threads(left, jobs, make_worker, &mut bytes),
        }
    })?;
    Ok(bytes)
}

pub(crate) fn no_room(count: usize) -> PyErr {
    PyMemoryError::new_err(format!("there is no room for {count} results"))
}

/// Returns the indices that are left once the budget is overdue.
fn work_alone(
    indices: Range<usize>,
    budget: Budget<'_>,
    make_worker: MakeWorker<'_, '_>,
    bytes: &mut Vec<u8>,
) -> Result<Range<usize>> {
    let mut worker = make_worker();
    for index in indices.clone() {
        let length = bytes.len();
        let result = worker(index, budget, bytes);
        if budget.is_overdue() {
            bytes.truncate(length);
            return Ok(index..indices.end);
        }
        result.with_context(|| format!("example {index}"))?;
    }
    Ok(0..0)
}

/// The caller's thread only watches, since no other can run Python's signal handlers.
fn work_on_threads(
    indices: Range<usize>,
    jobs: Option<NonZeroUsize>,
    make_worker: MakeWorker<'_, '_>,
    bytes: &mut Vec<u8>,
) -> PyResult<()> {
    let (is_stopped, (alive, watch)) = (&AtomicBool::new(false), mpsc::channel::<()>());
    let work = move || {
        let (_alive, budget) = (alive, Budget::default().with_stop_flag(is_stopped));
        // One thread has no results to put in order, and so none to copy.
        if jobs.map_or_else(threads::cores, NonZeroUsize::get) == 1 {
            return work_alone(indices, budget, make_worker, bytes).map(drop);
        }
        let mut indices = (indices.start as u64..indices.end as u64).map(Ok);
        ordered::process(&mut indices, jobs, bytes, &|| {
            let mut worker = make_worker();
            Box::new(move |&index, output| {
                ensure!(!is_stopped.load(Ordering::Relaxed), "it was interrupted");
                worker(index as usize, budget, &mut output.bytes)
                    .with_context(|| format!("example {index}"))
            })
        })
    };
    thread::scope(|scope| {
        let (thread, mut signals) = (thread::Builder::new().spawn_scoped(scope, work)?, Ok(()));
        while signals.is_ok()
            && watch.recv_timeout(BETWEEN_SIGNAL_CHECKS) == Err(RecvTimeoutError::Timeout)
        {
            signals = Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()));
        }
        is_stopped.store(true, Ordering::Relaxed);
        let result = thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        signals.and(result.map_err(raise))
    })
}

/// A timeout in seconds.
pub(crate) fn duration(seconds: Option<f64>) -> PyResult<Option<Duration>> {
    let parse = |seconds: f64| {
        let time = Duration::try_from_secs_f64(seconds).ok().filter(|time| !time.is_zero());
        time.ok_or_else(|| {
            raise(anyhow!("the timeout is {seconds}; give seconds above 0, or None"))
        })
    };
    seconds.map(parse).transpose()
}
