//! A first solution of a hard puzzle, from whichever of two families finds it sooner.
//!
//! Local search reaches far larger grids, but only a complete solver can show that there is no
//! solution, or find one that is well hidden. So they race, on the cores that no other puzzle is using.
//! On one core they take turns. Each has a thread, which waits between its turns, so no work is lost.

mod share;

use crate::{Budget, Ending, Headway, Outcome, Overseer, Puzzle, Search, SolverSpec};
use share::Prospect;
use std::ops::{ControlFlow, Range};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

/// A round is an eighth of the time so far, within these bounds. A switch costs the processor's caches.
const SHORTEST_ROUND: Duration = Duration::from_millis(2);
const LONGEST_ROUND: Duration = Duration::from_millis(100);

/// The cores, and how many puzzles are sharing them.
pub struct Cores {
    count: usize,
    puzzles: AtomicUsize,
}

impl Cores {
    /// This many cores, with no puzzle on them yet.
    pub fn new(count: usize) -> Self {
        Self { count, puzzles: AtomicUsize::new(0) }
    }

    /// Counts one more puzzle for as long as `work` takes.
    pub fn share<T>(&self, work: impl FnOnce() -> T) -> T {
        self.puzzles.fetch_add(1, Ordering::Relaxed);
        let result = work();
        self.puzzles.fetch_sub(1, Ordering::Relaxed);
        result
    }

    fn for_one_puzzle(&self) -> usize {
        (self.count / self.puzzles.load(Ordering::Relaxed).max(1)).max(1)
    }
}

/// What one solver made of the puzzle. Its spec gives the same again.
pub struct Attempt {
    /// The solver, with its seed.
    pub spec: SolverSpec,
    /// How its search ended.
    pub outcome: Outcome,
    /// The first solution, if it found one.
    pub solution: Option<Vec<u8>>,
}

impl Attempt {
    fn is_final(&self) -> bool {
        self.outcome.ending() != Ending::GaveUp
    }
}

/// Races `cdcl` against `beliefs`. Returns the attempt that settled the puzzle, or that of `cdcl` if
/// the `budget`, which may be just a deadline, is overdue first. `on_round` is told how many cores each round has. Local search
/// knows no rules, so a variant is left to `cdcl` alone, on one core.
pub fn solve<'a>(
    puzzle: &Puzzle,
    cores: &Cores,
    budget: impl Into<Budget<'a>>,
    mut on_round: impl FnMut(usize),
) -> Attempt {
    let race = &Race {
        puzzle,
        budget: budget.into(),
        running: Mutex::new(0..0),
        changed: Condvar::new(),
        is_over: false.into(),
        prospect: Mutex::default(),
    };
    if puzzle.is_variant() {
        on_round(1);
        return race.attempt("cdcl", race.budget);
    }
    let (sender, finished) = mpsc::channel();
    thread::scope(|scope| {
        // However this ends, the racers must be let go.
        let _finish = Finish(race);
        let (started, mut racers, mut for_complete, mut has_walk) =
            (Instant::now(), 0, Duration::ZERO, true);
        loop {
            let (count, now) = (cores.for_one_puzzle(), started.elapsed());
            on_round(count);
            let due = race.prospect.lock().expect("no holder panics").due(now);
            // The first racer is the complete solver, and the others are walks.
            let running = match count {
                1 if has_walk && for_complete >= due => 1..2,
                _ => 0..count,
            };
            for number in racers..running.end {
                let sender = sender.clone();
                scope.spawn(move || sender.send((number, Racer { race, number }.run())).is_ok());
            }
            racers = racers.max(running.end);
            race.let_run(if race.budget.is_overdue() { 0..racers } else { running.clone() });
            match finished.recv_timeout((now / 8).clamp(SHORTEST_ROUND, LONGEST_ROUND)) {
                Ok((_, Err(panic))) => std::panic::resume_unwind(panic),
                Ok((number, Ok(attempt))) if number == 0 || attempt.is_final() => return attempt,
                Ok((number, _)) => has_walk &= number != 1,
                Err(_) => {}
            }
            if running.contains(&0) {
                for_complete += started.elapsed() - now;
            }
        }
    })
}

#[derive(Debug)]
struct Race<'a> {
    puzzle: &'a Puzzle,
    budget: Budget<'a>,
    /// The numbers of the racers whose turn it is.
    running: Mutex<Range<usize>>,
    changed: Condvar,
    is_over: AtomicBool,
    prospect: Mutex<Prospect>,
}

impl Race<'_> {
    fn let_run(&self, racers: Range<usize>) {
        *self.running.lock().expect("no holder panics") = racers;
        self.changed.notify_all();
    }

    fn attempt(&self, spec: &str, budget: Budget<'_>) -> Attempt {
        let (spec, mut solution): (SolverSpec, _) = (spec.parse().expect("it is a backend"), None);
        let mut keep = |grid: &[u8]| {
            solution = Some(grid.to_vec());
            ControlFlow::Continue(())
        };
        let search = Search::up_to(1).with_budget(budget).with_visitor(&mut keep);
        Attempt { outcome: spec.build().solve(self.puzzle, search), spec, solution }
    }
}

/// Ends a race when it is dropped.
struct Finish<'r>(&'r Race<'r>);

impl Drop for Finish<'_> {
    fn drop(&mut self) {
        self.0.is_over.store(true, Ordering::Relaxed);
        self.0.let_run(0..usize::MAX);
    }
}

#[derive(Debug)]
struct Racer<'r> {
    race: &'r Race<'r>,
    number: usize,
}

impl Racer<'_> {
    fn run(&self) -> thread::Result<Attempt> {
        let spec =
            self.number.checked_sub(1).map_or("cdcl".into(), |seed| format!("beliefs:seed={seed}"));
        catch_unwind(AssertUnwindSafe(|| {
            self.wait_for_turn();
            self.race.attempt(&spec, Budget::default().within(self))
        }))
    }

    fn wait_for_turn(&self) {
        let running = self.race.running.lock().expect("no holder panics");
        drop(self.race.changed.wait_while(running, |running| !running.contains(&self.number)));
    }
}

impl Overseer for Racer<'_> {
    fn is_overdue(&self) -> bool {
        self.wait_for_turn();
        self.race.is_over.load(Ordering::Relaxed) || self.race.budget.is_overdue()
    }

    fn report(&self, headway: Headway) {
        if let Headway::Glue(glue) = headway {
            self.race.prospect.lock().expect("no holder panics").note(glue);
        }
        self.race.budget.report(headway);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::{Kind, Recipe};
    use crate::{Layout, validate};

    #[test]
    fn on_any_number_of_cores_it_finds_a_solution_or_shows_that_there_is_none() {
        let large = Recipe::new(&"4x4".parse().unwrap(), Kind::Random).puzzle(1, 0).unwrap();
        // Propagation alone does not refute this one.
        let unsolvable =
            "82.........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
        let unsolvable = Puzzle::parse(&Layout::classic(), unsolvable).unwrap();
        for count in [1, 2, 5] {
            let cores = Cores::new(count);
            let solved = solve(&large, &cores, None, |used| assert_eq!(used, count));
            assert_eq!(validate::check_solution(&large, &solved.solution.unwrap()), Ok(()));
            let refuted = solve(&unsolvable, &cores, None, |_| {});
            assert_eq!((refuted.outcome.ending(), refuted.outcome.count()), (Ending::Exhausted, 0));
            assert!(refuted.spec.backend().is_complete());
        }
    }

    #[test]
    fn on_one_core_the_winner_has_done_just_what_it_would_alone() {
        // It is of some size, so that the winner has had many turns.
        let recipe = Recipe::new(&"5x5".parse().unwrap(), Kind::Random).with_givens(280);
        let puzzle = recipe.puzzle(1, 0).unwrap();
        let Attempt { spec, outcome, .. } = solve(&puzzle, &Cores::new(1), None, |_| {});
        assert_eq!(outcome.count(), 1);
        assert_eq!(spec.build().solve(&puzzle, Search::up_to(1)).counters(), outcome.counters());
    }

    #[test]
    fn it_gives_up_at_its_deadline() {
        let recipe = Recipe::new(&"6x6".parse().unwrap(), Kind::Random).with_givens(620);
        let late =
            solve(&recipe.puzzle(1, 0).unwrap(), &Cores::new(1), Some(Instant::now()), |_| {});
        assert_eq!((late.outcome.ending(), late.solution), (Ending::GaveUp, None));
    }

    #[test]
    fn puzzles_share_the_cores() {
        let cores = Cores::new(5);
        assert_eq!(cores.share(|| cores.share(|| cores.for_one_puzzle())), 2);
        assert_eq!(cores.share(|| cores.for_one_puzzle()), 5);
    }
}
