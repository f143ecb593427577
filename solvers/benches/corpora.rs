//! Each backend, the canonical form, the validator and the reader, over whole corpora.
//!
//! One puzzle in a loop would teach the branch predictor that puzzle. The corpora are generated, or
//! else are the files named in `DOKUBENCH_CORPORA`, a list like `PATH`.

#![allow(missing_docs, reason = "criterion's macros define public functions")]

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use dokubench_solvers::format::{ReadOptions, Reader};
use dokubench_solvers::generate::{Kind, Recipe};
use dokubench_solvers::{Backend, Layout, Puzzle, Search, SeededRng, SolverSpec, validate};
use std::fs::File;

fn generated(kind: Kind, count: u64) -> Vec<Puzzle> {
    // `cargo test` runs each benchmark only to see that it can, and does not pass this flag.
    let count = if std::env::args().any(|word| word == "--bench") { count } else { 3 };
    let recipe = Recipe::new(&Layout::classic(), kind);
    (0..count).map(|index| recipe.puzzle(1, index).expect("the recipe is an easy one")).collect()
}

fn corpora() -> Vec<(String, Vec<Puzzle>)> {
    let Some(paths) = std::env::var_os("DOKUBENCH_CORPORA") else {
        let kinds = [("minimal", Kind::Minimal), ("multi-solution", Kind::Multiple)];
        return kinds.map(|(name, kind)| (name.to_owned(), generated(kind, 2_000))).into();
    };
    let mut rng = SeededRng::new(1, [0; 3]);
    let read = |path: std::path::PathBuf| {
        let file = File::open(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        let entries = Reader::new(file, &ReadOptions::default());
        // Collections are often sorted or normalised, which favours some orders of search.
        let puzzles =
            entries.map(|entry| entry.expect("the corpus is readable").puzzle().isomorph(&mut rng));
        (path.file_stem().unwrap_or_default().display().to_string(), puzzles.collect())
    };
    std::env::split_paths(&paths).map(read).collect()
}

fn backends(criterion: &mut Criterion) {
    for (name, puzzles) in corpora() {
        let mut group = criterion.benchmark_group(name);
        group.sample_size(10).throughput(Throughput::Elements(puzzles.len() as u64));
        group.bench_function("canonical", |bencher| {
            bencher.iter(|| puzzles.iter().flat_map(Puzzle::canonical).count());
        });
        group.bench_function("class", |bencher| {
            bencher.iter(|| puzzles.iter().map(Puzzle::class).max());
        });
        for backend in Backend::all() {
            let mut solver = SolverSpec::new(backend).build();
            // One that is not complete would look for a second solution until it gave up.
            let limit = if backend.is_complete() { 2 } else { 1 };
            group.bench_function(backend.name(), |bencher| {
                bencher.iter(|| {
                    puzzles
                        .iter()
                        .map(|puzzle| solver.solve(puzzle, Search::up_to(limit)).count())
                        .sum::<u64>()
                });
            });
        }
    }
}

fn text_and_grids(criterion: &mut Criterion) {
    const COUNT: u64 = 10_000;
    let mut group = criterion.benchmark_group("grids");
    group.throughput(Throughput::Elements(COUNT));

    // A seed gives the same grids to every kind, so these are the puzzles' solutions.
    let (puzzles, grids) = (generated(Kind::Random, COUNT), generated(Kind::Grid, COUNT));
    group.bench_function("validator", |bencher| {
        let is_right = |(puzzle, grid): (&Puzzle, &Puzzle)| {
            validate::check_solution(puzzle, grid.givens()).is_ok()
        };
        bencher.iter(|| assert!(puzzles.iter().zip(&grids).all(is_right)));
    });

    let text: String = puzzles.iter().map(|puzzle| format!("{puzzle}\n")).collect();
    group.bench_function("reader", |bencher| {
        let read = || Reader::new(text.as_bytes(), &ReadOptions::default()).flatten().count();
        bencher.iter(|| assert_eq!(read(), puzzles.len()));
    });
}

criterion_group!(benches, backends, text_and_grids);
criterion_main!(benches);
