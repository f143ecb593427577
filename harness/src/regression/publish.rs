//! A comparison or a history, written to files.

use super::change;
use super::comparison::Comparison;
use super::history::{self, History};
use crate::Observer;
use crate::files::Outputs;
use crate::plot::warn_of_missing;
use anyhow::Result;
use std::path::Path;

/// Writes a history into `folder`: its page, its table, its figures and its JSON.
pub(crate) fn write_history(
    history: &History,
    folder: &Path,
    observer: &dyn Observer,
) -> Result<()> {
    let figures = history::figures(history)?;
    let mut outputs = Outputs::default();
    figures.iter().for_each(|figure| figure.add_to(&mut outputs, folder));
    warn_of_missing(&figures, observer);
    let texts = [
        ("history.html", history::html(history, &figures)?),
        ("history.md", history::table(history).markdown()),
        ("history.json", history::json(history)),
        ("github-action-benchmark.json", history::github_action_benchmark(history)),
        ("bencher.json", history::bencher(history)),
        ("bencher-v0.json", history::bencher_v0(history)),
    ];
    texts.into_iter().for_each(|(name, text)| outputs.add(folder, name, text));
    outputs.write()
}

/// Writes a comparison into `folder`, as a figure, as Markdown and as JSON.
pub(crate) fn write_comparison(
    comparison: &Comparison,
    folder: &Path,
    observer: &dyn Observer,
) -> Result<()> {
    let (figure, mut outputs) = (change::figure(comparison)?, Outputs::default());
    figure.add_to(&mut outputs, folder);
    outputs.add(folder, &format!("{}.md", figure.name), change::markdown(comparison));
    outputs.add(folder, &format!("{}.json", figure.name), change::json(comparison));
    warn_of_missing([&figure], observer);
    outputs.write()
}
