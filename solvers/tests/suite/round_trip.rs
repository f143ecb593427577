//! What is written reads back the same, and no input makes the reader panic.

use crate::common::{SMALL_LAYOUTS, layout, seeded};
use dokubench_solvers::format::{Format, ReadOptions, Reader, Writer};
use dokubench_solvers::{Layout, Puzzle, SeededRng};
use proptest::prelude::*;

const LARGE_LAYOUTS: [&str; 16] = [
    "1x1",
    "latin:2",
    "latin:3",
    "latin:4",
    "latin:7",
    "3x3",
    "3x3+diagonals",
    "2x4",
    "2x5",
    "3x4",
    "4x3",
    "4x4",
    "5x5",
    "3x9",
    "6x6",
    "8x8",
];

/// Any cells at all: from none to all of them filled, with only small values or with any.
fn scribble(layout: &Layout, may_pencil: bool, rng: &mut SeededRng) -> Puzzle {
    let side = layout.side();
    let (tenths, top) = (rng.below(11), 1 + rng.below(side));
    let top = if rng.below(2) == 0 { side } else { top };
    if may_pencil && (2..=16).contains(&side) && rng.below(4) == 0 {
        let marks: Vec<u64> =
            (0..layout.cell_count()).map(|_| rng.below(1 << side) as u64).collect();
        return Puzzle::from_pencilmarks(layout, marks).unwrap();
    }
    let cell = |_| if rng.below(10) < tenths { 1 + rng.below(top) as u8 } else { 0 };
    Puzzle::new(layout, (0..layout.cell_count()).map(cell).collect::<Vec<_>>()).unwrap()
}

fn read(bytes: &[u8]) -> Result<Vec<Puzzle>, String> {
    let entries = Reader::new(bytes, &ReadOptions::default());
    entries.map(|entry| entry.map(|e| e.puzzle().clone()).map_err(|e| e.to_string())).collect()
}

fn written(format: Format, seed: u64) -> (Vec<Puzzle>, Vec<u8>) {
    let rng = &mut SeededRng::new(seed, [0; 3]);
    let specs = [&SMALL_LAYOUTS[..], &LARGE_LAYOUTS].concat();
    let layouts = [(); 2].map(|()| layout(specs[rng.below(specs.len())]));
    let count = if format == Format::Dzn { 1 } else { 1 + rng.below(20) };
    let may_pencil = matches!(format, Format::Line | Format::Json);
    let puzzles: Vec<Puzzle> =
        (0..count).map(|_| scribble(&layouts[rng.below(8) / 7], may_pencil, rng)).collect();
    let (mut writer, mut bytes) = (Writer::new(format), Vec::new());
    puzzles.iter().for_each(|puzzle| writer.write(puzzle, &mut bytes).unwrap());
    (puzzles, bytes)
}

fn any_format() -> impl Strategy<Value = Format> {
    prop::sample::select(&[Format::Line, Format::Grid, Format::Json, Format::Dzn][..])
}

/// Whatever it is given, the reader ends, and with a puzzle or an error.
fn says_something(bytes: &[u8]) -> bool {
    Reader::new(bytes, &ReadOptions::default()).count() > 0
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn every_format_reads_back_with_its_layout(format in any_format(), seed: u64) {
        let (puzzles, bytes) = written(format, seed);
        let text = String::from_utf8_lossy(&bytes);
        let found = read(&bytes);
        prop_assert!(found.as_ref() == Ok(&puzzles), "{:?} from\n{:.1500}", found.err(), text);
    }

    #[test]
    fn arbitrary_bytes_never_panic(bytes in prop::collection::vec(any::<u8>(), 0..300)) {
        prop_assert!(says_something(&bytes));
    }

    #[test]
    fn damaged_files_never_panic(format in any_format(), seed: u64) {
        const TELLING: &[u8] = b"\n\n\r\t ,;\"[]{}<>|-+.0129Ag#%=:\xe9\xc3";
        let (_, mut bytes) = written(format, seed);
        let mut rng = SeededRng::new(seed, [1; 3]);
        bytes.truncate(1 + rng.below(2000));
        for _ in 0..rng.below(12) {
            let at = rng.below(bytes.len());
            bytes[at] = TELLING[rng.below(TELLING.len())];
        }
        prop_assert!(says_something(&bytes));
    }
}
