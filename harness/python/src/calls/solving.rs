//! Solving, counting, and checking answers.

use crate::batch::{Items, with_batch, with_batch_on};
use crate::collection::{Bytes, Grids, grids};
use crate::error::{Failure, raise};
use crate::work::{self, Jobs, duration};
use anyhow::{Context, Result, anyhow, bail};
use dokubench_puzzles::engine::{Engine, Solving};
use dokubench_puzzles::finder::Finder;
use dokubench_puzzles::threads;
use dokubench_solvers::portfolio::Cores;
use dokubench_solvers::validate::{self, Violations};
use dokubench_solvers::{Layout, Outcome, Search};
use numpy::IntoPyArray;
use pyo3::prelude::*;
use std::ops::ControlFlow;
use std::sync::LazyLock;

fn solving(solver: Option<&str>, timeout: Option<f64>) -> PyResult<Solving> {
    Ok(Solving::new(solver.map(str::parse).transpose().map_err(raise)?, duration(timeout)?))
}

/// An unfinished search must not pass for one that found no solution.
fn expect_finished(engine: &Engine<'_>, outcome: &Outcome) -> Result<()> {
    match engine.unfinished(outcome) {
        None => Ok(()),
        Some("unsupported") => bail!("the solver does not take this puzzle; leave `solver` out"),
        Some("timeout") => Err(anyhow!(Failure::Timeout)),
        Some(_) => Err(anyhow!(Failure::GaveUp)),
    }
}

#[pyfunction]
pub(crate) fn solve<'py>(
    items: Items<'py>,
    solver: Option<&str>,
    timeout: Option<f64>,
    jobs: Jobs,
) -> PyResult<Grids<'py>> {
    // To ask the system takes longer than to solve.
    static CORES: LazyLock<usize> = LazyLock::new(threads::cores);
    let (py, solving) = (items.0.py(), &solving(solver, timeout)?);
    let cores = &Cores::new(jobs.map_or(*CORES, |jobs| jobs.min(*CORES)));
    with_batch(&items, |batch| {
        let side = batch.side()?;
        let cells = batch.map(py, side * side, jobs, &|| {
            let mut finder = Finder::new(solving, 1, cores);
            Box::new(move |_, puzzle, budget, out| {
                let start = out.len();
                let mut keep = |grid: &[u8]| {
                    out.extend_from_slice(grid);
                    ControlFlow::Continue(())
                };
                let outcome = finder.find(puzzle, budget, &mut keep, &mut drop).outcome;
                expect_finished(&finder.engine, &outcome)?;
                if outcome.count() == 0 {
                    out.resize(start + side * side, 0);
                    return Ok(());
                }
                validate::check_solution(puzzle, &out[start..]).context(Failure::WrongAnswer)
            })
        })?;
        grids(py, cells, side)
    })
}

/// A `u64` for each.
#[pyfunction]
pub(crate) fn count<'py>(
    items: Items<'py>,
    limit: Option<u64>,
    solver: Option<&str>,
    timeout: Option<f64>,
    jobs: Jobs,
) -> PyResult<Bytes<'py>> {
    let (py, solving) = (items.0.py(), &solving(solver, timeout)?);
    let bytes = with_batch(&items, |batch| {
        batch.map(py, 8, jobs, &|| {
            let mut engine = solving.engine();
            Box::new(move |_, puzzle, budget, out| {
                let search = Search::up_to(limit.unwrap_or(u64::MAX)).with_budget(budget);
                let outcome = engine.solve(puzzle, search);
                out.extend(outcome.count().to_ne_bytes());
                expect_finished(&engine, &outcome)
            })
        })
    });
    Ok(bytes?.into_pyarray(py))
}

/// Three `u32`s for each: its broken houses, rules and givens. One puzzle may have many answers.
#[pyfunction]
pub(crate) fn check<'py>(
    items: Items<'py>,
    answers: Items<'py>,
    jobs: Jobs,
) -> PyResult<Bytes<'py>> {
    let py = items.0.py();
    let bytes = with_batch(&items, |puzzles| {
        // An answer's houses are its puzzle's, so it needs only a side.
        let side = puzzles.side()?;
        let layout =
            if side == 9 { Layout::classic() } else { Layout::latin(side).map_err(raise)? };
        with_batch_on(&answers.0, Some(layout), |answers| {
            let (is_shared, count) = (puzzles.len() == 1, answers.len());
            if !is_shared && puzzles.len() != count {
                return Err(raise(anyhow!(
                    "there are {} puzzles, and {count} answers",
                    puzzles.len()
                )));
            } else if count > 0 && answers.side()? != side {
                return Err(raise(anyhow!("the answers do not have the puzzles' side, {side}")));
            }
            work::map(py, count, 12, jobs, &|| {
                let (mut puzzle, mut answer) = (None, None);
                Box::new(move |index, _, out| {
                    let puzzle = puzzles.get(if is_shared { 0 } else { index }, &mut puzzle)?;
                    let answer = answers.get(index, &mut answer).context("in its answer")?;
                    let Violations { houses, rules, givens, .. } =
                        Violations::of(puzzle, answer.givens());
                    out.extend_from_slice(
                        [houses, rules, givens].map(|it| (it as u32).to_ne_bytes()).as_flattened(),
                    );
                    Ok(())
                })
            })
        })
    });
    Ok(bytes?.into_pyarray(py))
}
