//! The files of a submission, and what a glance at their text tells of them.

use crate::files;
use crate::ordering::{Sort, distinct};
use anyhow::{Context, Result};
use regex_lite::Regex;
use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// Folders of other people's code, and what macOS adds to an archive.
const NOT_THEIRS: [&str; 4] = ["__MACOSX", "node_modules", "site-packages", "CMakeFiles"];
const MOST_BYTES_READ: u64 = 1 << 18;
const MAINS: [&str; 3] = ["main(", "main (", "__main__"];
/// The beginnings of words for solving, in a few languages.
const HINTS: [&str; 6] = ["sol", "sud", "backtrack", "resou", "loes", "search"];

/// What one student handed in.
pub(super) struct Work {
    pub(super) name: String,
    /// Their full name and their number, if Moodle gave them.
    pub(super) participant: Option<(String, String)>,
    /// Their files, or why those could not be unpacked.
    pub(super) folder: Result<PathBuf, String>,
}

#[derive(Clone)]
pub(super) struct Source {
    /// From the submission's folder.
    pub(super) path: String,
    text: String,
    /// The text of all the sources that may be part of its program.
    program: Rc<str>,
}

/// Where a program may get its puzzle.
#[derive(Clone, Copy)]
pub(super) enum Input {
    Stdin,
    Arguments,
    File,
}

impl Source {
    /// Each of `files`, from the likeliest start of a solver. The `headers` may hold parts of any.
    pub(super) fn read_all(folder: &Path, files: &[&PathBuf], headers: &[&PathBuf]) -> Vec<Self> {
        let text = |file: &&PathBuf| {
            let mut bytes = Vec::new();
            // A file that cannot be read gives no hints, and its build will say what is wrong.
            let _ = File::open(file)
                .and_then(|file| file.take(MOST_BYTES_READ).read_to_end(&mut bytes));
            String::from_utf8_lossy(&bytes).into_owned()
        };
        let texts = Vec::from_iter(files.iter().chain(headers).map(text));
        let program: Rc<str> = texts.concat().into();
        let source = |(file, text): (&&PathBuf, String)| {
            let path = file.strip_prefix(folder).unwrap_or(file).to_string_lossy().into();
            Self { path, text, program: program.clone() }
        };
        let mut sources = Vec::from_iter(files.iter().zip(texts).map(source));
        sources.order_by_key(|source| {
            let name = source.path.rsplit('/').next().unwrap_or_default().to_lowercase();
            (
                name.contains("test"),
                !source.has_main(),
                !has_hint(&name),
                source.path.matches('/').count(),
            )
        });
        sources
    }

    pub(super) fn may_use(&self, input: Input) -> bool {
        let words = match input {
            Input::Stdin => {
                "input stdin System.in onsole() scanf cin getc gets getline read prompt"
            }
            Input::Arguments => {
                "argv argc args[ args. (args argparse click typer fileinput parseArgs"
            }
            Input::File => "open File stream load read",
        };
        words.split(' ').any(|word| self.program.contains(word))
    }

    pub(super) fn has_main(&self) -> bool {
        MAINS.iter().any(|main| self.text.contains(main))
    }

    pub(super) fn is_in(&self, extension: &str) -> bool {
        files::has_extension(Path::new(&self.path), extension)
    }

    /// The sets of files to try to compile it with, each with itself first. Other programs may lie beside it.
    pub(super) fn with_companions(&self, all: &[Self]) -> Vec<Vec<String>> {
        let with = |is_taken: &dyn Fn(&Self) -> bool| {
            let others = all.iter().filter(|other| other.path != self.path && is_taken(other));
            Vec::from_iter([self].into_iter().chain(others).map(|source| source.path.clone()))
        };
        let is_beside =
            |other: &Self| Path::new(&other.path).parent() == Path::new(&self.path).parent();
        let mut sets = Vec::new();
        for set in [
            with(&|other| !other.has_main()),
            with(&|other| !other.has_main() && is_beside(other)),
            with(&is_beside),
            with(&|_| true),
            with(&|_| false),
        ] {
            if !sets.contains(&set) {
                sets.push(set);
            }
        }
        sets
    }

    /// The full name of the Java class that has its `main`.
    pub(super) fn class(&self) -> String {
        let before_main = self.text.split("void main").next().unwrap_or_default();
        let outer =
            captured(r"(?m)^(?:(?:public|final|abstract)\s+)*class\s+(\w+)", before_main).pop();
        let stem =
            || Path::new(&self.path).file_stem().unwrap_or_default().to_string_lossy().into();
        let package = captured(r"(?m)^\s*package\s+([\w.]+)\s*;", &self.text).into_iter().take(1);
        Vec::from_iter(package.chain([outer.unwrap_or_else(stem)])).join(".")
    }

    /// The path that Java demands for it, which is lost when a download renames a file.
    pub(super) fn path_for_java(&self) -> Option<String> {
        let public =
            captured(r"(?m)^public\s+(?:\w+\s+)*?class\s+(\w+)", &self.text).into_iter().next()?;
        let path = Path::new(&self.path).with_file_name(format!("{public}.java"));
        self.is_in("java").then(|| path.to_string_lossy().into())
    }

    /// The functions of a Python or JavaScript file that need just one argument, from the likeliest solver.
    pub(super) fn functions(&self) -> Vec<String> {
        let pattern = match self.is_in("py") {
            true => {
                r"(?m)^class\s+(?<class>\w+)|^(?<indent>[ \t]*)def\s+(?<name>\w+)\s*\((?<list>[^)]*)"
            }
            false => {
                r"(?m)^(?:export\s+)?(?:default\s+)?(?:function|const|let|var)\s+(?<name>\w+)\s*(?:=\s*(?:function\s*\w*\s*)?)?(?:\((?<list>[^)]*)|\w+\s*=>)"
            }
        };
        let (mut class, mut names) = (String::new(), Vec::new());
        for found in regex(pattern).captures_iter(&self.text) {
            let part = |name| found.name(name).map(|part| part.as_str());
            let list = part("list").unwrap_or("grid").split(',').map(str::trim);
            let needed = Vec::from_iter(list.filter(|one| !one.is_empty() && !one.contains('=')));
            match (part("name"), part("indent").unwrap_or_default(), &needed[..]) {
                (None, ..) => class = part("class").unwrap_or_default().into(),
                (Some(name), "", [_]) => names.push(name.to_owned()),
                (Some(name), _, ["self", _]) if name != "__init__" => {
                    names.push(format!("{class}.{name}"))
                }
                _ => {}
            }
        }
        // A helper is usually defined before its caller.
        names.reverse();
        names.order_by_key(|name| (!is_solver(name), !has_hint(&name.to_lowercase())));
        names
    }

    /// The data files that it names, where they would lie in the submission's folder.
    pub(super) fn named_files(&self) -> Vec<String> {
        let names = captured(
            r#"(?i)["'](?:\./)?(\w[\w /\\:-]*\.(?:txt|csv|dat|in|out|sdk))["']"#,
            &self.program,
        );
        // Here a path from Windows is just an odd name for a file.
        let names = names.iter().map(|name| name.replace(r"\\", r"\"));
        let beside =
            |name: &String| Path::new(&self.path).with_file_name(name).to_string_lossy().into();
        distinct(names.flat_map(|name| [beside(&name), name]))
    }
}

/// Whether a function's name leaves no doubt that it is the whole solver.
fn is_solver(function: &str) -> bool {
    let name = function.rsplit('.').next().unwrap_or_default().to_lowercase().replace('_', "");
    matches!(&*name.replace("sudoku", ""), "solve" | "solver" | "solvepuzzle" | "solveboard")
}

fn has_hint(name: &str) -> bool {
    HINTS.iter().any(|hint| name.contains(hint))
}

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

fn captured(pattern: &str, text: &str) -> Vec<String> {
    regex(pattern).captures_iter(text).map(|found| found[1].into()).collect()
}

fn is_shown(name: &OsStr) -> bool {
    !crate::puzzles::source::is_hidden(name) && !NOT_THEIRS.iter().any(|other| name == *other)
}

/// What is in a folder, in order of name, less what is hidden.
pub(super) fn visible(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries =
        std::fs::read_dir(folder).with_context(|| format!("cannot list {}", folder.display()))?;
    let names = entries.flatten().map(|entry| entry.file_name()).filter(|name| is_shown(name));
    let mut paths: Vec<PathBuf> = names.map(|name| folder.join(name)).collect();
    paths.order_by(|one, other| alphanumeric_sort::compare_path(one, other));
    Ok(paths)
}

pub(super) fn folders_and_files(folder: &Path) -> Result<(Vec<PathBuf>, Vec<PathBuf>)> {
    Ok(visible(folder)?.into_iter().partition(|path| path.is_dir()))
}

/// The files in and below a folder, likewise. No link is followed out of it.
pub(super) fn files_below(folder: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(folder).min_depth(1).into_iter();
    let paths = entries
        .filter_entry(|entry| is_shown(entry.file_name()))
        .flatten()
        .map(|entry| entry.into_path());
    let mut files = Vec::from_iter(paths.filter(|path| files::is_file_of(path, folder)));
    files.order_by(|one, other| alphanumeric_sort::compare_path(one, other));
    files
}
