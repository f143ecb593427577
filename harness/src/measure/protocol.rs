//! The lines that a supervisor and a worker exchange; docs/worker-protocol.md is the contract.
//!
//! A worker greets, then answers each request line with one line, in order. Tabs part the fields.

use super::{Attempt, Reply};
use crate::text;
use dokubench_solvers::format::Alphabet;
use dokubench_solvers::{Ending, Layout, Outcome, Puzzle};
use serde_json::Number;
use std::io::Write;
use std::time::Duration;

/// A vertical tab, which stands for a line break inside a message.
const LINE_BREAK: &str = "\u{b}";
pub(super) const GREETING: &str = "dokubench-worker 1";

/// The longest line that a worker may send, so that a flood cannot grow our memory.
pub(super) const LONGEST_LINE: usize = 1 << 20;

/// A worker shows solutions until they have this many cells in all: 3,236 grids of 9x9.
pub(super) const MOST_CELLS_SHOWN: usize = 1 << 18;

/// What a worker says that it found. None of it is believed until it is verified.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Answer {
    pub(crate) count: u64,
    pub(crate) time_ns: u64,
    pub(crate) setup_ns: Option<u64>,
    pub(crate) trials: Option<u64>,
    pub(crate) guesses: Option<u64>,
    /// The solver's own, as `name=count` with spaces between.
    pub(crate) counters: String,
    pub(crate) grids: Vec<String>,
}

impl Answer {
    /// Those that are whole numbers, and so can be summed exactly.
    pub(crate) fn whole_counters(&self) -> impl Iterator<Item = (&str, u64)> {
        all_counters(self.trials, self.guesses, &self.counters)
            .filter_map(|(name, number)| Some((name, number.as_u64()?)))
    }
}

/// Each counter by name. `own` is `name=number` with spaces between.
pub(crate) fn all_counters(
    trials: Option<u64>,
    guesses: Option<u64>,
    own: &str,
) -> impl Iterator<Item = (&str, Number)> {
    let own = own
        .split(' ')
        .filter_map(|pair| pair.split_once('='))
        .map(|(name, text)| (name, number_in(text)));
    let common = [("trials", trials), ("guesses", guesses)]
        .map(|(name, count)| (name, count.map(Number::from)));
    common.into_iter().chain(own).filter_map(|(name, number)| Some((name, number?)))
}

/// A whole number stays exact, and any other must be finite.
fn number_in(text: &str) -> Option<Number> {
    text.parse::<u64>().map(Number::from).ok().or_else(|| Number::from_f64(text.parse().ok()?))
}

#[derive(Debug, PartialEq)]
pub(super) struct Request {
    pub(super) puzzle: Puzzle,
    pub(super) limit: u64,
    pub(super) trials: Option<u64>,
}

/// Writes `layout`, `limit` (0 for none), `cells`, and any budget of trials.
pub(super) fn write_request(out: &mut Vec<u8>, puzzle: &Puzzle, limit: u64, trials: Option<u64>) {
    let limit = if limit == u64::MAX { 0 } else { limit };
    let budget = trials.map(|trials| format!("\ttrials={trials}")).unwrap_or_default();
    writeln!(out, "{}\t{limit}\t{puzzle}{budget}", puzzle.layout())
        .expect("memory takes any bytes");
}

/// Reads requests, and keeps the latest layouts so that their tables are not built again.
#[derive(Default)]
pub(super) struct RequestReader {
    /// Each with its spec, the most recent first.
    layouts: Vec<(String, Layout)>,
}

impl RequestReader {
    pub(super) fn read(&mut self, line: &str) -> anyhow::Result<Request> {
        const MOST_LAYOUTS: usize = 16;
        let mut fields = line.split('\t');
        let (Some(spec), Some(limit), Some(cells)) = (fields.next(), fields.next(), fields.next())
        else {
            anyhow::bail!("expected a layout, a limit and cells, with tabs between");
        };
        match self.layouts.iter().position(|(known, _)| known == spec) {
            Some(index) => self.layouts[..=index].rotate_right(1),
            None => self.layouts.insert(0, (spec.to_owned(), spec.parse()?)),
        }
        self.layouts.truncate(MOST_LAYOUTS);
        let (_, layout) = &self.layouts[0];
        let limit = Some(limit.parse()?).filter(|&limit| limit != 0).unwrap_or(u64::MAX);
        let trials = fields
            .find_map(|field| field.trim().strip_prefix("trials="))
            .map(str::parse)
            .transpose()?;
        Ok(Request { puzzle: Puzzle::parse(layout, cells)?, limit, trials })
    }
}

/// Writes the line for one solve, whose solutions lie end to end in `grids`.
pub(super) fn write_answer(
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

/// Our adapter sends a program's CPU time as this counter. From a user's worker it is just a counter.
pub(super) const ADAPTER_CPU: &str = "cpu_ns";

/// Reads a worker's line, or says what is wrong with it.
pub(super) fn read_reply(line: &str, is_adapter: bool) -> Result<Attempt, String> {
    let line = line.trim_ascii();
    let reply = match line.split_once('\t').unwrap_or((line, "")) {
        ("unsupported", "") => Reply::Unsupported,
        ("timeout", "") => Reply::TimedOut,
        ("gave_up", "") => Reply::GaveUp,
        ("error", message) => Reply::Crashed(format!("failed: {}", unfolded(message))),
        ("unreadable", message) if is_adapter => Reply::Unreadable(unfolded(message)),
        _ => Reply::Answered(
            read_answer(line)
                .map_err(|cause| format!("sent `{}`, which {cause}", text::shorten(line, 120)))?,
        ),
    };
    let mut attempt = Attempt::from(reply);
    if is_adapter && let Reply::Answered(answer) = &mut attempt.reply {
        let cpu = answer.whole_counters().find(|(name, _)| *name == ADAPTER_CPU);
        attempt.seen.cpu_ns = cpu.map(|(_, time)| time);
        answer.counters = answer
            .counters
            .split(' ')
            .filter(|pair| !pair.starts_with(ADAPTER_CPU))
            .collect::<Vec<_>>()
            .join(" ");
    }
    Ok(attempt)
}

/// A message of several lines, as one line of the protocol.
pub(super) fn folded(message: &str) -> String {
    text::printable(message).replace('\n', LINE_BREAK)
}

fn unfolded(message: &str) -> String {
    let clipped = |line: &str| {
        if line.len() > 900 { text::shorten(line, 900) } else { text::printable(line).into() }
    };
    message.split(LINE_BREAK).take(60).map(clipped).collect::<Vec<_>>().join("\n")
}

fn read_answer(fields: &str) -> Result<Answer, &'static str> {
    const MOST_COUNTER_BYTES: usize = 1000;
    let (mut answer, mut count, mut time_ns) = (Answer::default(), None, None);
    for field in fields.split('\t') {
        let (key, value) =
            field.split_once('=').ok_or("is not key=value fields with tabs between")?;
        if key == "grid" {
            answer.grids.push(value.to_owned());
            continue;
        }
        let whole =
            || value.parse().map(Some).map_err(|_| "has a value that is not a whole number");
        match key {
            "count" => count = whole()?,
            "time_ns" => time_ns = whole()?,
            "setup_ns" => answer.setup_ns = whole()?,
            "trials" => answer.trials = whole()?,
            "guesses" => answer.guesses = whole()?,
            _ if number_in(value).is_none() => return Err("has a counter that is not a number"),
            _ if !is_counter_name(key) => {
                return Err("has a key that is not letters, digits and _");
            }
            _ if answer.counters.len() + field.len() > MOST_COUNTER_BYTES => {
                return Err("has too many counters");
            }
            _ => answer.counters.extend([if answer.counters.is_empty() { "" } else { " " }, field]),
        }
    }
    Ok(Answer {
        count: count.ok_or("has no count")?,
        time_ns: time_ns.ok_or("has no time_ns")?,
        ..answer
    })
}

fn is_counter_name(key: &str) -> bool {
    !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

#[cfg(test)]
mod tests {
    use super::*;
    use dokubench_solvers::Counters;

    #[test]
    fn a_request_reads_back_on_any_layout() {
        let marked = Puzzle::from_pencilmarks(&Layout::latin(2).unwrap(), [1, 2, 3, 0]).unwrap();
        let wide = Puzzle::new(&Layout::latin(40).unwrap(), vec![37; 1600]).unwrap();
        let mut reader = RequestReader::default();
        for (puzzle, limit, trials) in [(marked, 2, Some(7)), (wide, u64::MAX, None)] {
            let mut line = Vec::new();
            write_request(&mut line, &puzzle, limit, trials);
            let request = Request { puzzle, limit, trials };
            assert_eq!(reader.read(str::from_utf8(&line).unwrap()).unwrap(), request);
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

        let (counters, grids) = ("links=5".into(), vec!["1221".into(), "2112".into()]);
        let answer =
            Answer { count: 2, time_ns: 90, trials: Some(8), counters, grids, ..Answer::default() };
        assert_eq!(read_answer(line.trim_end()), Ok(answer));
    }

    #[test]
    fn garbage_is_quoted_with_its_fault() {
        assert_eq!(
            read_reply("count=1", false).unwrap_err(),
            "sent `count=1`, which has no time_ns"
        );
        assert!(read_reply("hello", false).unwrap_err().contains("key=value"));
    }
}
