//! A CSV file that only grows, one line a record.
//!
//! No field holds a line break, so a record is whole exactly if its line is ended. A torn last
//! record, which a kill or a full disk can leave, is dropped on reading. The last column is a
//! checksum of the rest of its line, which shows damage until the whole file can have a digest.

use crate::files;
use anyhow::{Context, Result, ensure};
use serde::Serialize;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Take, Write};
use std::path::{Path, PathBuf};

/// Records are held until there are this many bytes, unless they are flushed sooner.
const MOST_HELD: usize = 1 << 16;
const CHECKSUM_COLUMN: &str = "crc32";

pub(super) struct LogWriter {
    path: PathBuf,
    file: File,
    held: csv::Writer<Vec<u8>>,
}

impl LogWriter {
    /// `columns` has their names, with commas between.
    pub(super) fn create(path: &Path, columns: &str) -> Result<()> {
        files::write_durably(path, |file| Ok(writeln!(file, "{}", header(columns))?))
    }

    /// Cuts off a torn last record, so that the next one starts a line.
    pub(super) fn reopen(path: PathBuf, columns: &str) -> Result<Self> {
        let open = || {
            widen(&path, columns)?;
            let file = File::options().append(true).open(&path)?;
            file.set_len(whole_lines(&path)?.limit())?;
            anyhow::Ok(file)
        };
        let file = open().with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Self { path, file, held: empty_buffer() })
    }

    pub(super) fn hold(&mut self, record: impl Serialize) -> Result<()> {
        self.held.serialize(record)?;
        if self.held.get_ref().len() < MOST_HELD { Ok(()) } else { self.flush() }
    }

    /// When it returns, the records survive the death of this process.
    /// What fails to be written is never tried again, since a part of it may be in the file.
    pub(super) fn flush(&mut self) -> Result<()> {
        self.held.flush()?;
        if self.held.get_ref().is_empty() {
            return Ok(());
        }
        let held = std::mem::replace(&mut self.held, empty_buffer());
        let mut lines = Vec::with_capacity(held.get_ref().len() * 5 / 4);
        for record in str::from_utf8(held.get_ref())?.lines() {
            writeln!(lines, "{record},{}", checksum(record.as_bytes()))?;
        }
        self.file.write_all(&lines).with_context(|| format!("cannot write {}", self.path.display()))
    }
}

fn empty_buffer() -> csv::Writer<Vec<u8>> {
    csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new())
}

fn header(columns: &str) -> String {
    format!("{columns},{CHECKSUM_COLUMN}")
}

/// In decimal, since a spreadsheet would take some hexadecimal numbers for powers of ten.
fn checksum(record: &[u8]) -> u32 {
    crc32fast::hash(record)
}

/// Gives a file of format 1 the columns that it lacks, which all come after its own.
fn widen(path: &Path, columns: &str) -> Result<()> {
    let mut lines = BufReader::new(whole_lines(path)?).lines();
    let old_header = lines.next().transpose()?.unwrap_or_default();
    if old_header == header(columns) {
        return Ok(());
    }
    ensure!(header(columns).starts_with(&old_header), "its columns are not those of a run");
    let padding = ",".repeat(columns.split(',').count() - old_header.split(',').count());
    files::write_durably(path, |file| {
        writeln!(file, "{}", header(columns))?;
        for line in lines {
            let record = line? + &padding;
            writeln!(file, "{record},{}", checksum(record.as_bytes()))?;
        }
        Ok(())
    })
}

/// The number of the first whole line that does not match its checksum. Format 1 has none to match.
pub(super) fn first_damaged_line(path: &Path) -> io::Result<Option<usize>> {
    let mut lines = BufReader::new(whole_lines(path)?).split(b'\n');
    let header = lines.next().transpose()?.unwrap_or_default();
    if !header.ends_with(CHECKSUM_COLUMN.as_bytes()) {
        return Ok(None);
    }
    for (line, number) in lines.zip(2..) {
        let line = line?;
        let last_comma = line.iter().rposition(|&byte| byte == b',').unwrap_or(0);
        let (record, stored) = line.split_at(last_comma);
        if stored != format!(",{}", checksum(record)).as_bytes() {
            return Ok(Some(number));
        }
    }
    Ok(None)
}

/// The whole lines of a file, without any torn one that follows them.
fn whole_lines(path: &Path) -> io::Result<Take<File>> {
    let mut file = File::open(path)?;
    let length = file.metadata()?.len();
    let (mut end, mut block) = (length, [0; 4096]);
    while end > 0 {
        let block = &mut block[..end.min(4096) as usize];
        end -= block.len() as u64;
        file.seek(SeekFrom::Start(end))?;
        file.read_exact(block)?;
        if let Some(last) = block.iter().rposition(|&byte| byte == b'\n') {
            end += last as u64 + 1;
            break;
        }
    }
    file.rewind()?;
    Ok(file.take(end))
}

/// Hands each whole record, and the header, to `take`. An error in a record starts with its line.
pub(super) fn read(
    path: &Path,
    take: &mut dyn FnMut(&csv::StringRecord, &csv::StringRecord) -> Result<()>,
) -> Result<()> {
    let mut csv = csv::Reader::from_reader(whole_lines(path)?);
    let (header, mut record) = (csv.headers()?.clone(), csv::StringRecord::new());
    ensure!(!header.is_empty(), "it is empty");
    for line in 2.. {
        let at_line = || format!("line {line}");
        if !csv.read_record(&mut record).with_context(at_line)? {
            break;
        }
        take(&record, &header).with_context(at_line)?;
    }
    Ok(())
}
