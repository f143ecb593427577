//! The puzzles of one call.

use crate::cells::{self, Cells};
use crate::error::raise;
use crate::reading::puzzle_in;
use crate::work::{self, Jobs};
use anyhow::{Context, Result, ensure};
use dokubench_model::cache::Layouts;
use dokubench_solvers::{Budget, Layout, Puzzle};
use numpy::PyUntypedArray;
use numpy::prelude::*;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyString;

/// What the Python half passes for puzzles: an array or a list, and any layout.
pub(crate) type Items<'py> = (Bound<'py, PyAny>, Option<PyBackedStr>);

pub(crate) enum Batch<'a> {
    Array(Cells<'a>),
    List(Vec<Puzzle>),
}

/// Lends the batch to `call`, since an array is only borrowed.
pub(crate) fn with_batch<T>(
    (items, layout): &Items<'_>,
    call: impl FnOnce(&Batch<'_>) -> PyResult<T>,
) -> PyResult<T> {
    let layout = layout.as_deref().map(str::parse::<Layout>).transpose().map_err(raise)?;
    with_batch_on(items, layout, call)
}

pub(crate) fn with_batch_on<T>(
    items: &Bound<'_, PyAny>,
    layout: Option<Layout>,
    call: impl FnOnce(&Batch<'_>) -> PyResult<T>,
) -> PyResult<T> {
    let Ok(array) = items.cast::<PyUntypedArray>() else {
        return call(&Batch::List(parse(items, layout.as_ref())?));
    };
    let (bytes, numbers) = cells::borrow(array)?;
    call(&Batch::Array(
        Cells::new(bytes.as_slice()?, numbers, array.shape(), layout).map_err(raise)?,
    ))
}

/// Each item is a user's text, or a `Puzzle` as its layout and its line.
fn parse(items: &Bound<'_, PyAny>, layout: Option<&Layout>) -> PyResult<Vec<Puzzle>> {
    let (mut puzzles, mut layouts) = (Vec::new(), Layouts::default());
    for (item, index) in items.try_iter()?.zip(0_usize..) {
        let item = item?;
        items.py().check_signals()?;
        let puzzle = if let Ok(text) = item.cast::<PyString>() {
            puzzle_in(text.to_str()?, layout)
        } else if let Ok(own) = item.getattr("_text") {
            let (spec, line): (PyBackedStr, PyBackedStr) = own.extract()?;
            let mut parse = || anyhow::Ok(Puzzle::parse(layouts.parse(&spec)?, &line)?);
            parse()
        } else {
            let kind = item.get_type().name()?;
            let message = format!("example {index} is a {kind}, among strings and Puzzles");
            return Err(PyTypeError::new_err(message));
        };
        puzzles.push(puzzle.with_context(|| format!("example {index}")).map_err(raise)?);
    }
    Ok(puzzles)
}

/// What one thread does with each puzzle and its index. It appends its result to the bytes.
pub(crate) type Tool<'t> =
    Box<dyn FnMut(usize, &Puzzle, Budget<'_>, &mut Vec<u8>) -> Result<()> + 't>;

impl Batch<'_> {
    pub(crate) fn len(&self) -> usize {
        match self {
            Self::Array(cells) => cells.len(),
            Self::List(puzzles) => puzzles.len(),
        }
    }

    /// The side that all have, as they must if the results are to make one array.
    pub(crate) fn side(&self) -> PyResult<usize> {
        let puzzles = match self {
            Self::Array(cells) => return Ok(cells.layout.side()),
            Self::List(puzzles) => puzzles,
        };
        let side = puzzles.first().map_or(9, |first| first.layout().side());
        let expect = |(puzzle, index): (&Puzzle, usize)| {
            let own = puzzle.layout().side();
            ensure!(
                own == side,
                "example {index} has side {own}, and example 0 has {side}; pass each size alone"
            );
            Ok(())
        };
        puzzles.iter().zip(0..).try_for_each(expect).map_err(raise)?;
        Ok(side)
    }

    /// The puzzle at `index`. One of an array is copied into `slot`, whose memory serves again and again.
    #[inline(always)]
    pub(crate) fn get<'p>(
        &'p self,
        index: usize,
        slot: &'p mut Option<Puzzle>,
    ) -> Result<&'p Puzzle> {
        match self {
            Self::List(puzzles) => Ok(&puzzles[index]),
            Self::Array(cells) => {
                let puzzle = slot.get_or_insert_with(|| Puzzle::empty(&cells.layout));
                cells.copy(index, puzzle.givens_mut())?;
                Ok(puzzle)
            }
        }
    }

    /// Gives every puzzle to a tool, and joins their results, of about `width` bytes each.
    pub(crate) fn map<'t>(
        &'t self,
        py: Python<'_>,
        width: usize,
        jobs: Jobs,
        make_tool: &(dyn Fn() -> Tool<'t> + Sync),
    ) -> PyResult<Vec<u8>> {
        // A bad cell near the end must not wait for all the work before it.
        if let Self::Array(cells) = self
            && cells.len() > 1
            && let Some(index) = py.detach(|| cells.first_invalid())
        {
            self.get(index, &mut None)
                .with_context(|| format!("example {index}"))
                .map_err(raise)?;
        }
        work::map(py, self.len(), width, jobs, &|| {
            let (mut tool, mut slot) = (make_tool(), None);
            Box::new(move |index, budget, out| {
                tool(index, self.get(index, &mut slot)?, budget, out)
            })
        })
    }
}
