//! Puzzles from files, folders and standard input: the one way in for every command.

use anyhow::{Context, Result, anyhow, bail};
use dokubench_solvers::format::{Entry, ReadOptions, Reader};
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// How to read, as flags or a study say.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reading {
    pub(crate) options: ReadOptions,
}

/// The entries of some sources, in order. It ends after an error.
pub(crate) struct Input {
    reading: Reading,
    names: Vec<String>,
    waiting: std::vec::IntoIter<Source>,
    /// The index of the source being read, in `names`.
    current: usize,
    reader: Option<Reader<'static>>,
}

enum Source {
    StandardInput,
    File(PathBuf),
    BuiltIn(&'static str),
}

impl Input {
    /// Files and folders. `-`, or no path at all, is standard input.
    pub(crate) fn open(paths: &[PathBuf], reading: &Reading) -> Result<Self> {
        let mut sources = Vec::new();
        for path in
            paths.iter().map(PathBuf::as_path).chain(paths.is_empty().then_some(Path::new("-")))
        {
            if path == "-" {
                sources.push(("standard input".to_owned(), Source::StandardInput));
            } else {
                let files = files_at(path)?.into_iter();
                sources.extend(files.map(|file| (file.display().to_string(), Source::File(file))));
            }
        }
        Ok(Self::of(sources, reading))
    }

    pub(crate) fn built_in(name: &str, text: &'static str) -> Self {
        Self::of(vec![(name.to_owned(), Source::BuiltIn(text))], &Reading::default())
    }

    fn of(sources: Vec<(String, Source)>, reading: &Reading) -> Self {
        let (names, sources): (_, Vec<_>) = sources.into_iter().unzip();
        Self {
            reading: reading.clone(),
            names,
            waiting: sources.into_iter(),
            current: 0,
            reader: None,
        }
    }

    /// The name of each source. An item's number is its source's index here.
    pub(crate) fn names(&self) -> &[String] {
        &self.names
    }

    /// Whether the next entry can be had without waiting for whoever writes the input.
    pub(crate) fn is_ready(&self) -> bool {
        true
    }

    fn advance(&mut self) -> Result<Option<Entry>> {
        loop {
            if let Some(entry) = self.reader.as_mut().and_then(Iterator::next) {
                return entry
                    .map(Some)
                    .map_err(|error| anyhow!("{}: {error}", self.names[self.current]));
            }
            let Some(source) = self.waiting.next() else { return Ok(None) };
            self.current = self.names.len() - self.waiting.len() - 1;
            let options = &self.reading.options;
            self.reader = Some(match source {
                Source::StandardInput => Reader::new(io::stdin(), options),
                Source::BuiltIn(text) => Reader::new(text.as_bytes(), options),
                Source::File(path) => {
                    let file = File::open(&path)
                        .with_context(|| format!("cannot read {}", path.display()))?;
                    Reader::new(file, options)
                }
            });
        }
    }
}

impl Iterator for Input {
    type Item = Result<(usize, Entry)>;

    fn next(&mut self) -> Option<Self::Item> {
        let entry = self.advance().transpose()?;
        if entry.is_err() {
            (self.reader, self.waiting) = (None, Vec::new().into_iter());
        }
        Some(entry.map(|entry| (self.current, entry)))
    }
}

/// A file itself, or the files in and below a folder in order of name. Hidden ones are left out.
fn files_at(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.metadata().with_context(|| format!("cannot read {}", path.display()))?.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let is_shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(path).follow_links(true).into_iter().filter_entry(is_shown) {
        let entry = entry.with_context(|| format!("cannot list {}", path.display()))?;
        if entry.path().is_file() {
            files.push(entry.into_path());
        }
    }
    if files.is_empty() {
        bail!("{}: no puzzles: the folder has no files", path.display());
    }
    files.sort();
    Ok(files)
}
