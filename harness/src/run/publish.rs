//! Everything that is derived from a stored run, written to files.

use crate::Observer;
use crate::analysis::{History, Results, View};
use crate::files::{create_folder, write_whole};
use crate::plot::{self, Figure, FigureFormat, OF_SEEDS};
use crate::report::{self, Document};
use crate::store::RunFolder;
use anyhow::{Context, Result, ensure};
use std::collections::BTreeSet;
use std::path::Path;

/// The height of the text on a page of most journals.
const PAGE_INCHES: f32 = 9.0;

/// Opens a run to be shown through a view.
pub(crate) fn open(folder: &Path, view: &View) -> Result<Results> {
    let run = RunFolder::open(folder)?;
    ensure!(!run.instances.is_empty(), "{} is a shard with no puzzles", folder.display());
    // To ask a timed run for its times is to ask for no change, so the report is still its own.
    let mut view = view.clone();
    view.metric.take_if(|metric| metric == "time" && run.manifest.study.counted_rounds.is_none());
    Results::through(run, &view)
}

/// Writes the summary and the reports into `folder`, and the figures to `plots` or else there too.
pub(crate) fn write_report(
    results: &Results,
    folder: &Path,
    plots: Option<&Path>,
    observer: &dyn Observer,
) -> Result<()> {
    let is_own = folder.canonicalize().ok() == results.run.folder().canonicalize().ok();
    ensure!(
        !RunFolder::is_at(folder) || (is_own && results.view == View::default()),
        "{} holds a run, whose own report must stay whole; name another folder",
        folder.display()
    );
    let own_plots = folder.join("plots");
    let figures = write_figures(results, plots.unwrap_or(&own_plots), observer)?;

    let document = Document::of(results, &figures)?;
    let mut reports = vec![("html", document.html(&figures)?)];
    // These two show the figures in the folder beside them.
    let has_figures = |extension| {
        figures.iter().all(|figure| own_plots.join(figure.name).with_extension(extension).exists())
    };
    if has_figures("svg") {
        reports.push(("md", document.markdown()));
    }
    if has_figures("pdf") {
        reports.push(("tex", document.latex()));
    }
    let write = || {
        create_folder(folder)?;
        write_whole(&folder.join("summary.csv"), |file| report::write_summary(results, file))?;
        reports.iter().try_for_each(|(extension, text)| {
            write_bytes(&folder.join("report").with_extension(extension), text.as_bytes())
        })
    };
    // With the figures going elsewhere, a run that is read-only can still be reported on.
    match write() {
        Err(_) if is_own && plots.is_some() && folder.join("summary.csv").exists() => Ok(()),
        written => written,
    }
}

/// Writes every figure, with its data, into `folder`.
pub(crate) fn write_figures(
    results: &Results,
    folder: &Path,
    observer: &dyn Observer,
) -> Result<Vec<Figure>> {
    let is_of_a_run = folder.canonicalize().is_ok_and(|folder| {
        folder.ends_with("plots") && folder.parent().is_some_and(RunFolder::is_at)
    });
    ensure!(
        !is_of_a_run || results.view == View::default(),
        "{} holds a run's own figures, which must stay whole; name another folder",
        folder.display()
    );
    let save_with_data = |results: &Results, name: &str, figure: &Figure| {
        // Data that would be a large file is left for `export` to give.
        let mut data = std::io::Cursor::new(vec![0; plot::MOST_BYTES].into_boxed_slice());
        let fits = report::write_figure_data(results, name, &mut data).is_ok();
        let data = fits.then(|| ("csv", &data.get_ref()[..data.position() as usize]));
        save(folder, figure, data.as_slice(), &())
    };
    let mut figures = plot::figures(results)?;
    figures.iter().try_for_each(|figure| save_with_data(results, figure.name, figure))?;

    let counts_trials = results
        .solvers
        .iter()
        .flat_map(|solver| solver.attempted())
        .any(|result| result.trials.is_some());
    if results.seeds().is_some() && results.metric.is_time() && counts_trials {
        let in_trials = open(results.run.folder(), &results.view.clone().with_metric("trials"))?;
        for (name, own_name) in OF_SEEDS {
            let figure = Figure {
                name: own_name,
                ..plot::figure(&in_trials, name, FigureFormat::default())?
            };
            save_with_data(&in_trials, name, &figure)?;
            let twin = figures.iter().position(|figure| figure.name == name);
            figures.insert(twin.map_or(figures.len(), |twin| twin + 1), figure);
        }
    }
    warn_of_missing(
        &figures.iter().flat_map(|figure| figure.missing.iter().copied()).collect(),
        observer,
    );
    Ok(figures)
}

/// A figure's name and view. A report calls some figures in trials by names of their own.
pub(crate) fn figure_named(name: &str, view: View) -> (&str, View) {
    match OF_SEEDS.iter().find(|(_, in_trials)| *in_trials == name) {
        Some((name, _)) => (name, view.with_metric("trials")),
        None => (name, view),
    }
}

/// Writes one figure in the format that `path`'s extension names, and returns its caption.
pub(crate) fn write_figure(
    results: &Results,
    name: &str,
    format: FigureFormat,
    path: &Path,
    observer: &dyn Observer,
) -> Result<String> {
    let figure = plot::figure(results, name, format)?;
    let is_asked_for = |(known, _): &(&str, _)| {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(known))
    };
    let (_, bytes) = figure
        .files()
        .into_iter()
        .find(is_asked_for)
        .with_context(|| format!("{} must end in .pdf, .svg or .png", path.display()))?;
    create_folder(path.parent().unwrap_or(path))?;
    write_bytes(path, bytes)?;
    warn_of_missing(&figure.missing, observer);
    if figure.inches_high > PAGE_INCHES {
        observer.note(&format!("note: the figure is {:.1} inches high, which is more than a page; show fewer solvers, corpora or bins", figure.inches_high));
    }
    Ok(figure.caption)
}

/// Writes a history into `folder`: its page, its table, its figures and its JSON.
pub(crate) fn write_history(
    history: &History,
    folder: &Path,
    observer: &dyn Observer,
) -> Result<()> {
    use report::history;
    let figures = plot::trend_figures(history)?;
    figures
        .iter()
        .try_for_each(|figure| save(folder, figure, &[] as &[(&str, &[u8])], observer))?;
    let texts = [
        ("history.html", history::html(history, &figures)?),
        ("history.md", history::table(history).markdown()),
        ("history.json", history::json(history)),
        ("github-action-benchmark.json", history::github_action_benchmark(history)),
        ("bencher.json", history::bencher(history)),
        ("bencher-v0.json", history::bencher_v0(history)),
    ];
    texts.iter().try_for_each(|(name, text)| write_bytes(&folder.join(name), text.as_bytes()))
}

/// Writes a figure into `folder`, and under the same name each of `others` with its extension.
pub(crate) fn save(
    folder: &Path,
    figure: &Figure,
    others: &[(&str, impl AsRef<[u8]>)],
    observer: &dyn Observer,
) -> Result<()> {
    create_folder(folder)?;
    let others = others.iter().map(|(extension, bytes)| (*extension, bytes.as_ref()));
    for (extension, bytes) in figure.files().into_iter().chain(others) {
        write_bytes(&folder.join(figure.name).with_extension(extension), bytes)?;
    }
    warn_of_missing(&figure.missing, observer);
    Ok(())
}

fn write_bytes(path: &Path, bytes: &[u8]) -> Result<()> {
    write_whole(path, |file| Ok(file.write_all(bytes)?))
}

fn warn_of_missing(characters: &BTreeSet<char>, observer: &dyn Observer) {
    if !characters.is_empty() {
        let listed: Vec<String> = characters
            .iter()
            .map(|&character| format!("{character} (U+{:04X})", u32::from(character)))
            .collect();
        observer.note(&format!(
            "warning: no font here has {}, which PNG and PDF figures show as empty boxes; install one that does, or use --rename",
            crate::text::shorten(&listed.join(", "), 200)
        ));
    }
}
