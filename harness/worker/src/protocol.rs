//! The lines that a supervisor and a worker exchange; docs/worker-protocol.md is the contract.
//!
//! A worker greets, then answers each request line with one line, in order. Tabs part the fields.

use dokubench_model::cache::Layouts;
use dokubench_model::{Alphabet, Ending, Outcome, Puzzle};
use std::io::Write;
use std::time::Duration;

/// The first line that a worker prints.
pub const GREETING: &str = "dokubench-worker 1";

/// A worker shows solutions until they have this many cells in all: 3,236 grids of 9x9.
pub const MOST_CELLS_SHOWN: usize = 1 << 18;

/// One puzzle to solve.
#[derive(Debug, PartialEq)]
pub struct Request {
    /// The puzzle, with its layout.
    pub puzzle: Puzzle,
    /// The number of solutions to stop at.
    pub limit: u64,
    /// The most trials allowed.
    pub trials: Option<u64>,
}

/// Writes `layout`, `limit` (0 for none), `cells`, and any budget of trials.
pub fn write_request(out: &mut Vec<u8>, puzzle: &Puzzle, limit: u64, trials: Option<u64>) {
    let limit = if limit == u64::MAX { 0 } else { limit };
    let budget = trials.map(|trials| format!("\ttrials={trials}")).unwrap_or_default();
    writeln!(out, "{}\t{limit}\t{puzzle}{budget}", puzzle.layout())
        .expect("memory takes any bytes");
}

/// Reads one line. With `layouts`, the tables of a layout are not built again for each request.
pub fn read_request(line: &str, layouts: &mut Layouts) -> anyhow::Result<Request> {
    let mut fields = line.split('\t');
    let (Some(spec), Some(limit), Some(cells)) = (fields.next(), fields.next(), fields.next())
    else {
        anyhow::bail!("expected a layout, a limit and cells, with tabs between");
    };
    let layout = layouts.parse(spec)?;
    let limit = Some(limit.parse()?).filter(|&limit| limit != 0).unwrap_or(u64::MAX);
    let trials = fields
        .find_map(|field| field.trim().strip_prefix("trials="))
        .map(str::parse)
        .transpose()?;
    Ok(Request { puzzle: Puzzle::parse(layout, cells)?, limit, trials })
}

/// Writes the line for one solve, whose solutions lie end to end in `grids`.
pub fn write_answer(
    out: &mut Vec<u8>,
    request: &Request,
    outcome: &Outcome,
    time: Duration,
    grids: &[u8],
) {
    let layout = request.puzzle.layout();
    let is_out_of_trials = request
        .trials
        .is_some_and(|most| outcome.counters().trials().is_none_or(|spent| spent >= most));
    match outcome.ending() {
        Ending::Unsupported => return out.extend(b"unsupported\n"),
        Ending::GaveUp if is_out_of_trials => return out.extend(b"timeout\n"),
        Ending::GaveUp => return out.extend(b"gave_up\n"),
        _ => {}
    }
    let setup = outcome.setup_time().map(|setup| ("setup_ns", setup.as_nanos() as u64));
    let numbers = [("count", outcome.count()), ("time_ns", time.as_nanos() as u64)];
    for (key, number) in numbers.into_iter().chain(setup).chain(outcome.counters().iter()) {
        for part in [key, "=", itoa::Buffer::new().format(number), "\t"] {
            out.extend(part.as_bytes());
        }
    }
    for grid in grids.chunks(layout.cell_count()) {
        out.extend(b"grid=");
        Alphabet::STANDARD.write_line(layout.side(), grid, out);
        out.push(b'\t');
    }
    out.pop();
    out.push(b'\n');
}

#[cfg(test)]
mod tests {
    use super::*;
    use dokubench_model::{Counters, Layout};

    #[test]
    fn a_request_reads_back_on_any_layout() {
        let marked = Puzzle::from_pencilmarks(&Layout::latin(2).unwrap(), [1, 2, 3, 0]).unwrap();
        let wide = Puzzle::new(&Layout::latin(40).unwrap(), vec![37; 1600]).unwrap();
        let mut layouts = Layouts::default();
        for (puzzle, limit, trials) in [(marked, 2, Some(7)), (wide, u64::MAX, None)] {
            let mut line = Vec::new();
            write_request(&mut line, &puzzle, limit, trials);
            let request = Request { puzzle, limit, trials };
            assert_eq!(
                read_request(str::from_utf8(&line).unwrap(), &mut layouts).unwrap(),
                request
            );
        }
    }

    #[test]
    fn an_answer_is_the_documented_line() {
        let outcome = Outcome::new(
            Ending::Exhausted,
            2,
            Counters::default().with_trials(8).with_own("links", 5),
        );
        let mut line = Vec::new();
        let grids = [1, 2, 2, 1, 2, 1, 1, 2];
        write_answer(
            &mut line,
            &Request { puzzle: Puzzle::empty(&Layout::latin(2).unwrap()), limit: 2, trials: None },
            &outcome,
            Duration::from_nanos(90),
            &grids,
        );
        let line = String::from_utf8(line).unwrap();
        assert_eq!(line, "count=2\ttime_ns=90\ttrials=8\tlinks=5\tgrid=1221\tgrid=2112\n");
    }
}
