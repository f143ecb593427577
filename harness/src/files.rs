//! Files that are either whole or absent, and their digests.

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

/// Writes a file under another name and renames it, so that no reader ever sees a part of it.
pub(crate) fn write_whole(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let partial = path.with_added_extension(format!("{}.partial", std::process::id()));
    let attempt = || {
        let mut file = BufWriter::new(File::create(&partial)?);
        write(&mut file)?;
        file.flush()?;
        anyhow::Ok(fs::rename(&partial, path)?)
    };
    let result = attempt().with_context(|| format!("cannot write {}", path.display()));
    if result.is_err() {
        // It may never have been created.
        let _ = fs::remove_file(&partial);
    }
    result
}

/// Creates a folder, and any that it lies in, unless it is there.
pub(crate) fn create_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))
}

/// The SHA-256 of everything that `input` holds.
pub(crate) fn digest(mut input: impl Read) -> io::Result<String> {
    let (mut digest, mut buffer) = (Sha256::new(), vec![0; 1 << 16]);
    loop {
        match input.read(&mut buffer)? {
            0 => return Ok(hex(&digest.finalize())),
            length => digest.update(&buffer[..length]),
        }
    }
}

pub(crate) fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
