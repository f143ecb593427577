//! What to type to finish a run, or to do it again. Every message with such advice gets it here.

use super::{MANIFEST, Manifest, RunRequest, Work};
use crate::text;
use std::path::Path;

/// How to finish the unfinished run in `folder`, as the end of a message.
pub(crate) fn how_to_finish(folder: &Path) -> String {
    if let Some(whole) = whole_run_of(folder) {
        return how_to_finish(whole);
    }
    let request = RunRequest::read(folder).ok().flatten();
    let command = match &request {
        Some(request) => request.command.clone(),
        // A request that cannot be read must not send us back here by way of the manifest.
        None if !folder.join(MANIFEST).exists() => Vec::new(),
        None => Manifest::read(folder).map(|manifest| manifest.command).unwrap_or_default(),
    };
    let directory = request.as_ref().map(|request| &*request.directory);
    match subcommand(&command) {
        "ab" | "gate" => {
            let again = typed(directory, &without(&command, &["--out"]));
            format!("a race cannot be resumed, so start it again: {again}")
        }
        "merge" | "submit" => format!("to finish the run: {}", typed(directory, &command)),
        _ => {
            let out = format!("--out={}", folder.display());
            format!(
                "to finish the run: {}",
                text::shell_words(["dokubench", "run", "--resume", &out])
            )
        }
    }
}

/// How to measure afresh what `command` asked for, as the end of a message.
pub(super) fn how_to_repeat(command: &[String], directory: Option<&Path>) -> String {
    match subcommand(command) {
        _ if command.is_empty() => "measure again, with the program that made the run".into(),
        "run" | "ab" | "gate" => {
            let again = typed(directory, &without(command, &["--out", "--resume"]));
            format!("measure again: {again}")
        }
        _ => "measure again, with a new folder for --out".into(),
    }
}

/// The run that `folder` is a part of, if `--jobs`, `submit` or `--extend` made it one.
pub(crate) fn whole_run_of(folder: &Path) -> Option<&Path> {
    let is_extension = folder.ends_with(super::extension::EXTENSION);
    let part = if is_extension {
        folder
    } else {
        folder.parent().filter(|parent| parent.ends_with("shards"))?
    };
    let whole = Some(part.parent()?)
        .filter(|whole| !whole.as_os_str().is_empty())
        .unwrap_or(Path::new("."));
    let request = RunRequest::read(whole).ok()??;
    let asks_for_extension = request.job.is_some_and(|job| matches!(job.work, Work::Extend { .. }));
    (if is_extension { asks_for_extension } else { request.shards.is_some() }).then_some(whole)
}

/// A run that the library made has no command, and is like one of `run`.
pub(crate) fn subcommand(command: &[String]) -> &str {
    command.get(1).map_or("run", String::as_str)
}

impl Manifest {
    /// The command that measures its study again. Only `submit` needs to be told a folder.
    pub(crate) fn command_to_repeat(&self) -> Vec<String> {
        match subcommand(&self.command) {
            "submit" => self.command.clone(),
            // A merged run has the command of its first shard.
            _ if self.shard.is_none() => without(&self.command, &["--out", "--resume", "--shard"]),
            _ => without(&self.command, &["--out", "--resume"]),
        }
    }
}

/// A command less these flags and their values. Only `--resume` has no value.
fn without(command: &[String], flags: &[&str]) -> Vec<String> {
    let (mut kept, mut words) = (Vec::new(), command.iter());
    while let Some(word) = words.next() {
        if !flags.contains(&word.split('=').next().unwrap_or_default()) {
            kept.push(word.clone());
        } else if word != "--resume" && !word.contains('=') {
            words.next();
        }
    }
    kept
}

/// A command as it must be typed here, given that it was first typed in `directory`.
fn typed(directory: Option<&Path>, command: &[String]) -> String {
    let words = text::shell_words(command.iter().map(|word| crate::privacy::with_home(word)));
    match directory.filter(|&directory| std::env::current_dir().is_ok_and(|here| here != directory))
    {
        Some(directory) => {
            format!("{} && {words}", text::shell_words(["cd", &directory.to_string_lossy()]))
        }
        None => words,
    }
}
