//! The commands that start a solver, build it, or ask for its version.

use super::Scratch;
use crate::privacy;
use crate::study::{Entrant, Function, GridForm, Interface, Launch};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::process::Command;

/// The command that starts a solver's worker. If that is our adapter, it also gets a folder for its files.
pub(super) fn worker_command(
    entrant: &Entrant,
    seed: Option<u64>,
) -> Result<(Command, Option<Scratch>)> {
    let (words, interface) = match entrant.seeded(seed) {
        Launch::BuiltIn(spec) => {
            let mut command = Command::new(server_of(entrant)?);
            command.arg("worker").arg(spec.to_string());
            return Ok((command, None));
        }
        Launch::External { command, interface: Interface::Python(function), .. } => {
            (python_worker(&command, &function), Interface::Worker)
        }
        Launch::External { command, interface, .. } => (command, interface),
    };
    let outside = outside_command(entrant, &words)?;
    if interface == Interface::Worker {
        return Ok((outside, None));
    }
    let scratch = Scratch::new()?;
    let mut command = Command::new(server_of(entrant)?);
    command.arg("adapt").arg(serde_json::to_string(&interface)?).arg(scratch.path());
    command
        .arg("--")
        .arg(outside.get_program())
        .args(outside.get_args())
        .current_dir(folder_of(entrant)?);
    Ok((command, Some(scratch)))
}

fn python_worker(command: &[String], function: &Function) -> Vec<String> {
    let form = match function.grid {
        GridForm::Lists => "lists",
        GridForm::String => "string",
        GridForm::Characters => "characters",
    };
    let (interpreter, file) = command.split_at(1);
    let adapter = ["-B", "-c", include_str!("../../adapters/function.py")].map(String::from);
    [
        interpreter,
        &adapter,
        file,
        &[function.name.clone(), form.into(), function.blank.into(), function.reload.to_string()],
        &function.layouts,
    ]
    .concat()
}

/// One of an outside solver's commands, inside its wrapper and set to run in its folder.
pub(super) fn outside_command(entrant: &Entrant, words: &[String]) -> Result<Command> {
    let folder = folder_of(entrant)?;
    let wrapper =
        entrant.wrapper.iter().map(|word| word.replace("{folder}", &folder.to_string_lossy()));
    let words = wrapper.chain(words.iter().cloned()).map(|word| privacy::with_variables(&word));
    let mut words = words.collect::<Result<Vec<_>>>()?.into_iter();
    let name = words.next().context("a command is empty")?;
    // A bare name is looked for on PATH, and any other path from the solver's folder.
    let mut command =
        Command::new(if name.contains('/') { folder.join(name) } else { name.into() });
    command.args(words).current_dir(folder);
    Ok(command)
}

fn folder_of(entrant: &Entrant) -> Result<PathBuf> {
    let folder = match &entrant.launch {
        Launch::External { folder, .. } => folder,
        Launch::BuiltIn(_) => Path::new(""),
    };
    Ok(std::path::absolute(folder.join("."))?)
}

/// The dokubench that serves or adapts a solver.
pub(crate) fn server_of(entrant: &Entrant) -> Result<PathBuf> {
    entrant.server.clone().map_or_else(own_program, Ok)
}

/// This very program, even if its file is rebuilt or removed during a long run.
pub(crate) fn own_program() -> Result<PathBuf> {
    let pinned = PathBuf::from(format!("/proc/{}/exe", std::process::id()));
    if pinned.exists() {
        Ok(pinned)
    } else {
        std::env::current_exe().context("cannot find dokubench itself")
    }
}
