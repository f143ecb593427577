//! A solver's command under valgrind, and the files in which valgrind leaves its counts.

use crate::measure::{OwnFailure, Scratch, server_of};
use crate::study::{Entrant, Launch};
use anyhow::{Context, Result, ensure};
use std::fs;

/// Fails unless valgrind is installed, and says how to get it.
pub(crate) fn expect_valgrind() -> Result<()> {
    ensure!(
        which::which("valgrind").is_ok(),
        "counting instructions needs valgrind, which is not on PATH; install it with `sudo apt install valgrind` \
         or `sudo dnf install valgrind`, or from https://valgrind.org. It runs on Linux; elsewhere, use --metric time"
    );
    Ok(())
}

/// When valgrind writes down how many instructions it has counted since it last did so.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dumps {
    /// When a process ends, and at each of [`PARTINGS`].
    AtExit,
    /// Also before each reading of a clock.
    AtEachClockReading,
}

/// A new process starts with whatever its parent has not yet dumped, and would count that again.
/// One that becomes another program would lose it.
const PARTINGS: [&str; 4] = ["fork", "vfork", "clone", "execve"];
const CLOCKS: [&str; 2] = ["clock_gettime", "gettimeofday"];

pub(super) struct Valgrind {
    /// The solver, with valgrind before its command.
    pub(super) entrant: Entrant,
    folder: Scratch,
}

/// What one process has dumped.
pub(super) struct ProcessDumps(Vec<Dump>);

struct Dump {
    process: String,
    /// Its place among those of its process. The one at the exit has none.
    number: Option<u32>,
    count: u64,
    is_clock_reading: bool,
}

impl ProcessDumps {
    pub(super) fn total(&self) -> u64 {
        self.0.iter().map(|dump| dump.count).sum()
    }

    pub(super) fn has_ended(&self) -> bool {
        self.0.iter().any(|dump| dump.number.is_none())
    }

    /// The count from its first reading of the clock to its last, if it has two.
    pub(super) fn between_clock_readings(&self) -> Option<u64> {
        let readings = self.0.iter().filter(|dump| dump.is_clock_reading).map(|dump| dump.number);
        let (first, last) = (readings.clone().min()?, readings.max()?);
        // A dump holds what came before it.
        let between = self.0.iter().filter(|dump| first < dump.number && dump.number <= last);
        (first < last).then(|| between.map(|dump| dump.count).sum())
    }
}

impl Valgrind {
    pub(super) fn around(solver: &Entrant, seed: Option<u64>, dumps: Dumps) -> Result<Self> {
        let folder = Scratch::new()?;
        // Valgrind fills in `%p` with each process's id.
        let file = format!("{}/%p", folder.path().to_string_lossy().replace('%', "%%"));
        let mut tool = vec!["--tool=callgrind".into(), format!("--callgrind-out-file={file}")];
        tool.extend(PARTINGS.map(|function| format!("--dump-before={function}")));
        if dumps == Dumps::AtEachClockReading {
            // The library's name for a clock may end in a version.
            tool.extend(CLOCKS.map(|function| format!("--dump-before={function}*")));
            tool.push("--dump-line=no".into());
        }
        let launch = match solver.seeded(seed) {
            Launch::BuiltIn(spec) => Launch::worker(&server_of(solver)?, spec.to_string()),
            external => external,
        };
        let mut entrant = Entrant { launch, ..solver.clone() };
        entrant.wrapper.push("valgrind".into());
        entrant.wrapper.extend(tool);
        // A user's own .valgrindrc must not change what is counted.
        entrant.wrapper.push("--command-line-only=yes".into());
        let common = ["--quiet", "--cache-sim=no", "--trace-children=yes", "--vgdb=no", "--"];
        entrant.wrapper.extend(common.map(Into::into));
        Ok(Self { entrant, folder })
    }

    /// Reads and removes the dumps so far. They are called `PID.NUMBER`, and the last one `PID`.
    pub(super) fn take_dumps(&self) -> Result<Vec<ProcessDumps>> {
        let mut processes: Vec<ProcessDumps> = Vec::new();
        let mut take = || {
            for entry in fs::read_dir(self.folder.path())? {
                let path = entry?.path();
                let dump = fs::read(&path)?;
                let dump = String::from_utf8_lossy(&dump);
                // Callgrind creates the last one at the start, and leaves it empty until the end.
                let Some(count) = summary(&dump) else { continue };
                let process = path.file_stem().unwrap_or_default().to_string_lossy().into();
                let number = path.extension().and_then(|number| number.to_str()?.parse().ok());
                let dump =
                    Dump { process, number, count, is_clock_reading: is_clock_reading(&dump) };
                match processes.iter_mut().find(|known| known.0[0].process == dump.process) {
                    Some(known) => known.0.push(dump),
                    None => processes.push(ProcessDumps(vec![dump])),
                }
                fs::remove_file(path)?;
            }
            std::io::Result::Ok(())
        };
        take().context("cannot read valgrind's counts").context(OwnFailure)?;
        Ok(processes)
    }

    /// All instructions of the processes that have ended since the dumps were last taken.
    pub(super) fn take_total(&self) -> Result<u64> {
        let processes = self.take_dumps()?;
        ensure!(
            !processes.is_empty(),
            "valgrind left no count in {}, which any `wrapper` must let it write to",
            self.folder.path().display()
        );
        Ok(processes.iter().map(ProcessDumps::total).sum())
    }
}

fn is_clock_reading(dump: &str) -> bool {
    let cause = dump.lines().find_map(|line| line.strip_prefix("desc: Trigger: --dump-before="));
    cause.is_some_and(|function| CLOCKS.iter().any(|clock| function.starts_with(clock)))
}

/// A dump gives its total as `summary: N`. Instructions are the first event, and here the only one.
fn summary(dump: &str) -> Option<u64> {
    dump.lines()
        .find_map(|line| line.strip_prefix("summary:"))?
        .split_whitespace()
        .next()?
        .parse()
        .ok()
}
