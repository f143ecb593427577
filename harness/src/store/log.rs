//! A CSV file that only grows, one line a record.
//!
//! No field holds a line break, so a record is whole exactly if its line is ended. A torn last
//! record, which a kill or a full disk can leave, is dropped on reading.

use anyhow::{Context, Result};
use serde::Serialize;
use std::fs::File;
use std::io::{self, Read, Take};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

pub(super) struct LogWriter {
    path: PathBuf,
    csv: csv::Writer<File>,
}

impl LogWriter {
    /// Fails if the file exists, so that two runs cannot both take one folder.
    pub(super) fn create(path: PathBuf, columns: &[&str]) -> Result<Self> {
        let file =
            File::create_new(&path).with_context(|| format!("cannot create {}", path.display()))?;
        let csv =
            csv::WriterBuilder::new().has_headers(false).buffer_capacity(1 << 16).from_writer(file);
        let mut log = Self { path, csv };
        log.append([columns])?;
        Ok(log)
    }

    /// When it returns, the records survive the death of this process.
    pub(super) fn append(
        &mut self,
        records: impl IntoIterator<Item = impl Serialize>,
    ) -> Result<()> {
        let written = records.into_iter().try_for_each(|record| self.csv.serialize(record));
        let flushed = written.and_then(|()| Ok(self.csv.flush()?));
        flushed.with_context(|| format!("cannot write {}", self.path.display()))
    }
}

/// The whole lines of a file, and whether a torn one follows them.
pub(super) fn whole_lines(path: &Path) -> io::Result<(Take<File>, bool)> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    let (mut end, mut block) = (length, [0; 4096]);
    while end > 0 {
        let block = &mut block[..end.min(4096) as usize];
        end -= block.len() as u64;
        file.read_exact_at(block, end)?;
        if let Some(last) = block.iter().rposition(|&byte| byte == b'\n') {
            end += last as u64 + 1;
            break;
        }
    }
    Ok((file.take(end), end < length))
}

/// Hands each whole record, and the header, to `take`. An error gains the file and the line.
pub(super) fn read(
    path: &Path,
    mut take: impl FnMut(&csv::StringRecord, &csv::StringRecord) -> Result<()>,
) -> Result<()> {
    let mut read_all = || {
        let mut csv = csv::Reader::from_reader(whole_lines(path)?.0);
        let (header, mut record) = (csv.headers()?.clone(), csv::StringRecord::new());
        while csv.read_record(&mut record)? {
            take(&record, &header)
                .with_context(|| format!("line {}", record.position().map_or(0, |at| at.line())))?;
        }
        anyhow::Ok(())
    };
    read_all().with_context(|| path.display().to_string())
}
