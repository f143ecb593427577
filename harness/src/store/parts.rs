//! The files that an outside solver is made of.
//!
//! Its command names some. The others are the user's code that those mention by name, as a
//! script mentions a module, a class its helpers, and a program its libraries.

use super::names::holds_run;
use crate::ordering::{Sort, distinct};
use crate::platform;
use crate::privacy;
use crate::study::{Entrant, Launch};
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

/// The extensions of code that is run or loaded without being marked as executable.
const CODE: &str = "beam class cjs dll dylib hs jar jl js lua mjs mzn php pl py r rb sh so ts wasm";
/// These build a solver as they start it, so it is its sources that must stay the same.
const BUILD_TOOLS: &str = "cabal cargo dotnet go gradle just make mvn npm stack";
const SOURCES: &str = "c cc cpp cs go gradle h hpp java justfile kt makefile mk rs";
/// Compiled code of these kinds names its helpers without their extensions, as a script does.
const BYTECODE: &str = "beam class jar";
/// An interpreter loads these from a package without being told to.
const ENTRY_POINTS: &str = "__init__ __main__ index";

pub(super) fn of(entrant: &Entrant) -> Vec<PathBuf> {
    let Launch::External { command, folder, .. } = &entrant.launch else { return Vec::new() };
    let folder = folder.join(".");
    let filled = |word: &String| privacy::with_variables(word).unwrap_or_default();
    let command = &command.iter().map(filled).collect::<Vec<_>>();
    let words = command.iter().chain(entrant.build.iter().flatten()).chain(&entrant.files);
    let named: Vec<PathBuf> =
        words.map(|word| folder.join(path_in(word))).filter(|path| path.is_file()).collect();
    let is_a_tool = |word: &str| is_one_of(BUILD_TOOLS, word.rsplit('/').next().unwrap_or(word));
    let others = if command.iter().flat_map(|word| word.split(' ')).any(is_a_tool) {
        sources_in(&folder)
    } else {
        mentioned_code(command, &named, &folder)
    };
    let on_path = which::which(&command[0]).ok().filter(|_| !command[0].contains('/'));
    on_path.into_iter().chain(named).chain(others).collect()
}

/// The Python modules in a solver's folder that its code imports, by their paths from there.
pub(super) fn imported(parts: &[PathBuf], folder: &Path) -> Vec<String> {
    let mut modules = parts.to_vec();
    modules.retain(|path| has_ending(path, "py"));
    let code: String =
        modules.iter().flat_map(fs::read_to_string).map(|text| text + "\n").collect();
    let is_import = |line: &&str| matches!(line.split_whitespace().next(), Some("import" | "from"));
    let lines = code.lines().filter(is_import);
    let mut names: HashSet<&[u8]> = lines.flat_map(|line| words_in(line.as_bytes())).collect();
    names.insert(b"__init__");
    let is_imported = |path: &&Path| {
        path.with_extension("").iter().all(|name| names.contains(name.as_encoded_bytes()))
    };
    let inside = modules.iter().flat_map(|path| path.strip_prefix(folder.join(".")));
    inside.filter(is_imported).map(|path| path.to_string_lossy().into()).collect()
}

/// The part of a word that may be a path: all of it, or what follows `--flag=`.
pub(super) fn path_in(word: &str) -> &str {
    word.split_once('=').filter(|_| word.starts_with('-')).map_or(word, |(_, path)| path)
}

/// Whether it can be run or loaded, unlike data, which a solver may write.
pub(super) fn is_code(path: &Path) -> bool {
    let is_executable = |data: fs::Metadata| platform::mode(&data) & 0o100 != 0;
    // On some mounted disks every file is marked as executable.
    let may_be_a_program = path.extension().is_none() || has_ending(path, "bin exe out");
    has_ending(path, CODE) || (may_be_a_program && path.metadata().is_ok_and(is_executable))
}

/// Whether it is of a language that is compiled, or says how to compile one.
pub(crate) fn is_source(path: &Path) -> bool {
    has_ending(path, SOURCES)
}

fn sources_in(folder: &Path) -> Vec<PathBuf> {
    let is_script = |path: &Path| has_ending(path, CODE) && fs::read_to_string(path).is_ok();
    let mut sources = Vec::new();
    for path in entries(folder) {
        if path.is_dir() && !path.is_symlink() {
            sources.extend(sources_in(&path));
        } else if path.is_file() && (is_source(&path) || is_script(&path)) {
            sources.push(path);
        }
    }
    sources
}

/// Follows mentions from the command and the `named` files. A folder is looked into if it is mentioned.
fn mentioned_code(command: &[String], named: &[PathBuf], folder: &Path) -> Vec<PathBuf> {
    let text = command.join(" ") + " " + ENTRY_POINTS;
    let mut mentions: HashSet<Vec<u8>> = words_in(text.as_bytes()).map(Vec::from).collect();
    // An installed program mentions all sorts of things, and none of them is in this folder.
    let home = folder.canonicalize().unwrap_or_default();
    let is_own = |path: &Path| {
        has_ending(path, CODE) || path.canonicalize().is_ok_and(|real| real.starts_with(&home))
    };
    let mut unread: Vec<PathBuf> =
        named.iter().filter(|path| is_code(path) && is_own(path)).cloned().collect();
    let folders = distinct(unread.iter().filter_map(|path| path.parent()).chain([folder]));
    let mut candidates: Vec<PathBuf> = folders.iter().flat_map(|folder| entries(folder)).collect();
    candidates.extend(reached_from(&text, folder));
    let mut seen: HashSet<PathBuf> = named.iter().flat_map(|path| path.canonicalize()).collect();
    let mut found = Vec::new();
    // Machine code is full of words such as `main` and `time`, so only a whole file name counts there,
    // and a folder's only beside a slash.
    let mut machine_code = Vec::new();
    loop {
        for path in unread.drain(..) {
            let bytes = fs::read(&path).unwrap_or_default();
            if bytes.contains(&0) && !has_ending(&path, BYTECODE) {
                machine_code.extend(bytes);
                continue;
            }
            mentions.extend(words_in(&bytes).map(Vec::from));
            candidates.extend(reached_from(str::from_utf8(&bytes).unwrap_or_default(), folder));
        }
        let is_mentioned = |path: &mut PathBuf| {
            let stem = path.file_prefix().unwrap_or_default().as_encoded_bytes();
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let has = |text: String| memchr::memmem::find(&machine_code, text.as_bytes()).is_some();
            words_in(stem).all(|word| mentions.contains(word))
                || match path.is_dir() {
                    true => has(format!("{name}/")) || has(format!("/{name}")),
                    false => is_code(path) && has(name.into()),
                }
        };
        let mut mentioned: Vec<PathBuf> = candidates.extract_if(.., is_mentioned).collect();
        if mentioned.is_empty() {
            return distinct(found);
        }
        mentioned.retain(|path| path.canonicalize().is_ok_and(|real| seen.insert(real)));
        for path in mentioned {
            if path.is_dir() {
                candidates.extend(entries(&path));
            } else if path.is_file() && is_code(&path) {
                found.push(path.clone());
                unread.extend(Some(path).filter(|path| is_own(path)));
            }
        }
    }
}

/// The paths in a text that lead out of `folder` to more of the user's files, as `../lib` does.
fn reached_from(text: &str, folder: &Path) -> Vec<PathBuf> {
    let words = text.split(|c: char| c.is_whitespace() || "=:,;()'\"".contains(c));
    let is_users = |word: &&str| {
        let is_at_home = |home| Path::new(word).parent().is_some_and(|path| path.starts_with(home));
        (word.starts_with("../") || dirs::home_dir().is_some_and(is_at_home))
            && !word.ends_with("/bin")
    };
    words.filter(is_users).map(|word| folder.join(word)).collect()
}

/// What is in a folder, in order, less what is hidden and what runs and tools keep for themselves.
fn entries(folder: &Path) -> Vec<PathBuf> {
    let is_kept_by_others = |path: &Path| {
        holds_run(path)
            || ["CACHEDIR.TAG", "pyvenv.cfg"].iter().any(|name| path.join(name).exists())
    };
    let listing = fs::read_dir(folder).into_iter().flatten().flatten();
    let visible = listing.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut paths: Vec<PathBuf> =
        visible.map(|entry| entry.path()).filter(|path| !is_kept_by_others(path)).collect();
    paths.order_by(Ord::cmp);
    paths
}

fn words_in(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_')
        .filter(|word| !word.is_empty())
}

/// Whether its extension is listed. A library's version, as in `libx.so.1`, is no extension.
fn has_ending(path: &Path, endings: &str) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.rsplit('.')
        .find(|part| part.parse::<u32>().is_err())
        .is_some_and(|end| is_one_of(endings, end))
}

fn is_one_of(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn machine_code_mentions_a_folder_only_beside_a_slash() {
        let folder = tempfile::tempdir().unwrap();
        let (program, helper) =
            (folder.path().join("solver.so"), folder.path().join("data/helper.py"));
        create(&helper, b"");
        for (code, expected) in [(&b"\0data\0helper.py\0"[..], 0), (b"\0data/helper.py\0", 1)] {
            create(&program, code);
            let found = mentioned_code(&[], std::slice::from_ref(&program), folder.path());
            assert_eq!(found.len(), expected);
        }
    }

    fn create(path: &Path, bytes: &[u8]) {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
}
