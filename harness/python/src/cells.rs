//! A numpy array of grids, read in place whatever its type of number.

use anyhow::{Result, anyhow, bail, ensure};
use dokubench_solvers::Layout;
use numpy::prelude::*;
use numpy::{PyArrayDyn, PyReadonlyArrayDyn, PyUntypedArray};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

/// How to read one type of number.
#[derive(Clone, Copy)]
pub(crate) struct Numbers {
    width: usize,
    /// The highest of some numbers. One that no byte holds counts as 255, which is on no grid.
    highest: fn(&[u8]) -> u8,
    /// Copies numbers into cells, and tells whether any is above the side.
    narrow: fn(&[u8], &mut [u8], u8) -> bool,
    show: fn(&[u8]) -> String,
}

macro_rules! numbers {
    ($type:ty) => {{
        const WIDTH: usize = size_of::<$type>();
        fn cell_of(&bytes: &[u8; WIDTH]) -> u8 {
            let number = <$type>::from_ne_bytes(bytes);
            if number as u8 as $type == number { number as u8 } else { u8::MAX }
        }
        Numbers {
            width: WIDTH,
            highest: |bytes| bytes.as_chunks().0.iter().map(cell_of).fold(0, u8::max),
            narrow: |bytes, cells, side| {
                for (cell, bytes) in cells.iter_mut().zip(bytes.as_chunks().0) {
                    *cell = cell_of(bytes);
                }
                has_any_above(side, cells)
            },
            show: |bytes| <$type>::from_ne_bytes(bytes.as_chunks::<WIDTH>().0[0]).to_string(),
        }
    }};
}

/// The bytes of a contiguous array, and how to read them.
pub(crate) fn borrow<'py>(
    array: &Bound<'py, PyUntypedArray>,
) -> PyResult<(PyReadonlyArrayDyn<'py, u8>, Numbers)> {
    let dtype = array.dtype();
    let numbers = match (dtype.kind(), dtype.itemsize()) {
        (b'u', 1) => Numbers { narrow: copy_bytes, ..numbers!(u8) },
        (b'u', 2) => numbers!(u16),
        (b'u', 4) => numbers!(u32),
        (b'u', 8) => numbers!(u64),
        (b'i', 1) => numbers!(i8),
        (b'i', 2) => numbers!(i16),
        (b'i', 4) => numbers!(i32),
        (b'i', 8) => numbers!(i64),
        (b'f', 4) => numbers!(f32),
        (b'f', 8) => numbers!(f64),
        _ => return Err(PyTypeError::new_err(format!("cells must be whole numbers, not {dtype}"))),
    };
    let bytes = match array.cast::<PyArrayDyn<u8>>() {
        Ok(bytes) => bytes.clone(),
        Err(_) => array.call_method1("view", ("uint8",))?.cast_into()?,
    };
    Ok((bytes.try_readonly()?, numbers))
}

/// Grids of one layout, one after another.
pub(crate) struct Cells<'a> {
    pub(crate) layout: Layout,
    bytes: &'a [u8],
    numbers: Numbers,
}

impl<'a> Cells<'a> {
    /// Without a `layout`, the shape tells the side, and that the layout.
    pub(crate) fn new(
        bytes: &'a [u8],
        numbers: Numbers,
        shape: &[usize],
        layout: Option<Layout>,
    ) -> Result<Self> {
        let root = |cells: usize| Some(cells.isqrt()).filter(|side| side * side == cells);
        let (as_grids, as_lines) = match *shape {
            [cells] => (None, root(cells)),
            [rows, columns] => ((rows == columns).then_some(rows), root(columns)),
            [_, rows, columns] if rows == columns => (Some(rows), None),
            _ => (None, None),
        };
        let fits = |side: &usize| match &layout {
            Some(layout) => layout.side() == *side,
            None => (4..=Layout::MAX_SIDE).contains(side),
        };
        let side = match (as_grids.filter(fits), as_lines.filter(fits)) {
            (Some(large), Some(small)) if large != small => {
                let highest = usize::from((numbers.highest)(bytes));
                ensure!(
                    highest > small || highest == 0,
                    "the shape ({large}, {large}) may be one grid, or {large} grids of side {small}; \
                     reshape it to (1, {large}, {large}) or to ({large}, {small}, {small})"
                );
                large
            }
            (Some(side), _) | (_, Some(side)) => side,
            (None, None) => {
                let side = layout.map_or("side".into(), |layout| layout.side().to_string());
                let shape = Vec::from_iter(shape.iter().map(usize::to_string)).join(", ");
                bail!(
                    "the shape is ({shape}), and not (n, {side}, {side}), (n, {side} * {side}) or one grid"
                )
            }
        };
        // One-hot cells have the shape of nine 9x9 grids, or of grids of side 27.
        if layout.is_none() && (shape == [side; 3] || side == 27) {
            let mut first = vec![0; (side * side).min(bytes.len() / numbers.width)];
            (numbers.narrow)(bytes, &mut first, u8::MAX);
            let ones = first.iter().filter(|&&cell| cell == 1).count();
            ensure!(
                ones < 2 || first.iter().any(|&cell| cell > 1),
                "the cells look one-hot; pass their values, as `argmax` gives them, with 0 for a blank"
            );
        }
        let usual = || if side == 9 { Ok(Layout::classic()) } else { Layout::for_side(side) };
        Ok(Self { layout: layout.map_or_else(usual, Ok)?, bytes, numbers })
    }

    pub(crate) fn len(&self) -> usize {
        self.bytes.len() / (self.numbers.width * self.layout.cell_count())
    }

    /// Copies one grid. It is the copy that is checked, since another thread may be writing to the array.
    #[inline]
    pub(crate) fn copy(&self, index: usize, grid: &mut [u8]) -> Result<()> {
        let (Numbers { width, narrow, .. }, side) = (self.numbers, self.layout.side());
        let bytes = &self.bytes[index * grid.len() * width..][..grid.len() * width];
        if narrow(bytes, grid, side as u8) { Err(self.refusal(bytes, grid)) } else { Ok(()) }
    }

    /// The first grid that has a number which is on none, if there is one.
    pub(crate) fn first_invalid(&self) -> Option<usize> {
        let is_off = |bytes: &[u8]| usize::from((self.numbers.highest)(bytes)) > self.layout.side();
        // To search them all at once is quicker than to search each alone.
        is_off(self.bytes).then_some(())?;
        self.bytes.chunks(self.layout.cell_count() * self.numbers.width).position(is_off)
    }

    #[cold]
    fn refusal(&self, bytes: &[u8], grid: &mut [u8]) -> anyhow::Error {
        let (Numbers { width, show, .. }, side) = (self.numbers, self.layout.side());
        let cell = grid.iter().take_while(|&&cell| usize::from(cell) <= side).count();
        let (name, number) = (self.layout.cell_name(cell), show(&bytes[cell * width..]));
        grid.fill(0);
        anyhow!(
            "{name}, at index [{}, {}], holds {number}, which is neither 0 for a blank nor a value from 1 to {side}",
            cell / side,
            cell % side
        )
    }
}

/// A 9x9 grid is copied and compared in registers, since reading a fresh copy back would stall.
fn copy_bytes(bytes: &[u8], cells: &mut [u8], side: u8) -> bool {
    let (Ok(&grid), Ok(copy)) =
        (<&[u8; 81]>::try_from(bytes), <&mut [u8; 81]>::try_from(&mut *cells))
    else {
        return (numbers!(u8).narrow)(bytes, cells, side);
    };
    *copy = grid;
    has_any_above(side, &grid)
}

/// It has no early exit, so it is done for many cells at once.
#[inline(always)]
fn has_any_above(side: u8, cells: &[u8]) -> bool {
    cells.iter().fold(false, |any, &cell| any | (cell > side))
}
