//! Making puzzles: new ones, disguises, and other forms of the same.

use crate::batch::{Batch, Items, with_batch};
use crate::collection::{Collection, Grids, grids};
use crate::error::raise;
use crate::work::{self, Jobs};
use anyhow::{Context, Result};
use dokubench_puzzles::example::Example;
use dokubench_puzzles::generator::{Generator, Settings};
use dokubench_puzzles::overlap::TOO_REGULAR;
use dokubench_solvers::format::{Format, Writer};
use dokubench_solvers::{Budget, Layout, Puzzle, SeededRng};
use pyo3::prelude::*;
use std::sync::Mutex;

/// What `change` makes of each puzzle and its index.
fn changed(
    items: &Items<'_>,
    jobs: Jobs,
    change: &(dyn Fn(usize, &Puzzle) -> Result<Puzzle> + Sync),
) -> PyResult<Collection> {
    with_batch(items, |batch| {
        let shared = if let Batch::Array(cells) = batch { Some(&cells.layout) } else { None };
        let bytes = batch.map(items.0.py(), shared.map_or(0, Layout::cell_count), jobs, &|| {
            Box::new(move |index, puzzle, _, out| {
                Collection::write(&change(index, puzzle)?, shared, out)
            })
        })?;
        Collection::of_bytes(bytes, shared).map_err(raise)
    })
}

/// The same puzzles, as one array if they can be.
#[pyfunction]
pub(crate) fn collect(items: Items<'_>) -> PyResult<Collection> {
    changed(&items, None, &|_, puzzle| Ok(puzzle.clone()))
}

/// The same puzzles, with these further rules.
#[pyfunction]
pub(crate) fn puzzles(items: Items<'_>, rules: Vec<String>) -> PyResult<Vec<(String, String)>> {
    with_batch(&items, |batch| {
        let text = |index| {
            let puzzle = batch.get(index, &mut None)?.clone();
            let line = [&[puzzle.to_string()], &rules[..]].concat().join("; ");
            Ok((puzzle.layout().to_string(), Puzzle::parse(puzzle.layout(), &line)?.to_string()))
        };
        (0..batch.len()).map(text).collect::<Result<_>>().map_err(raise)
    })
}

#[pyfunction]
pub(crate) fn givens(items: Items<'_>) -> PyResult<Grids<'_>> {
    with_batch(&items, |batch| {
        let (py, side) = (items.0.py(), batch.side()?);
        let copy = |_, puzzle: &Puzzle, _: Budget<'_>, out: &mut Vec<u8>| {
            out.extend(puzzle.givens());
            Ok(())
        };
        grids(py, batch.map(py, side * side, None, &|| Box::new(copy))?, side)
    })
}

/// A file of the puzzles, for the command.
#[pyfunction]
pub(crate) fn as_text(items: Items<'_>) -> PyResult<Vec<u8>> {
    with_batch(&items, |batch| {
        let (mut writer, mut slot, mut text) = (Writer::new(Format::Line), None, Vec::new());
        for index in 0..batch.len() {
            let puzzle = batch.get(index, &mut slot).with_context(|| format!("example {index}"));
            let puzzle = puzzle.map_err(raise)?;
            // The reader would guess these boxes right, but would say that it had guessed.
            let layout = puzzle.layout();
            if index == 0 && layout.is_default() && layout.side().isqrt().pow(2) != layout.side() {
                text.extend(format!("# layout: {layout}\n").bytes());
            }
            writer.write(puzzle, &mut text).map_err(raise)?;
        }
        Ok(text)
    })
}

#[pyfunction]
pub(crate) fn isomorphs(items: Items<'_>, seed: u64, jobs: Jobs) -> PyResult<Collection> {
    let rng = |index: usize| SeededRng::new(seed, [9, index as u64, 0]);
    changed(&items, jobs, &|index, puzzle| Ok(puzzle.isomorph(&mut rng(index))))
}

#[pyfunction]
pub(crate) fn canonical(items: Items<'_>, jobs: Jobs) -> PyResult<Collection> {
    changed(&items, jobs, &|_, puzzle| puzzle.canonical().context(TOO_REGULAR))
}

/// The puzzles, and their solutions.
#[pyfunction]
pub(crate) fn generate(
    py: Python<'_>,
    settings: Settings,
    jobs: Jobs,
) -> PyResult<(Collection, Grids<'_>)> {
    let generator = &Generator::from_settings(&settings).map_err(raise)?;
    let (recipe, count) = (&generator.recipe(), generator.count as usize);
    let (layout, cells) = (&generator.layout, generator.layout.cell_count());
    let (shared, mut solutions) = (generator.variant.is_none().then_some(layout), Vec::new());
    solutions.try_reserve_exact(count.saturating_mul(cells)).map_err(|_| work::no_room(count))?;
    solutions.resize(count * cells, 0);
    let slots = &Mutex::new(&mut solutions);
    let bytes = work::map(py, count, cells, jobs, &|| {
        Box::new(move |index, budget, out| {
            let example = Example::generate(recipe, generator.seed, index as u64, budget)?;
            if let Some(grid) = &example.solution {
                slots.lock().expect("a copy does not panic")[index * cells..][..cells]
                    .copy_from_slice(grid);
            }
            Collection::write(&example.puzzle, shared, out)
        })
    })?;
    Ok((Collection::of_bytes(bytes, shared).map_err(raise)?, grids(py, solutions, layout.side())?))
}
