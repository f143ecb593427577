//! `report`: the tables and the figures of a stored run.

use super::terminal::Notes;
use super::view::ViewArgs;
use crate::analysis::View;
use crate::report::{self, tables};
use crate::run::publish;
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Redraw the tables, figures and reports of a stored run, without timing anything.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dokubench report results/reference --plots plots
  dokubench report results/reference --solver dlx --solver cp --metric trials --out two")]
pub(super) struct Args {
    /// A run folder
    run: PathBuf,
    /// Where to put the reports [default: RUN, but a view is only printed]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Where to put the figures [default: plots/ beside the reports]
    #[arg(long, value_name = "DIR")]
    plots: Option<PathBuf>,
    #[command(flatten)]
    view: ViewArgs,
}

impl Args {
    pub(super) fn run(self) -> Result<ExitCode> {
        show(&self.run, &self.view.view(), self.out.as_deref(), self.plots.as_deref())
    }
}

/// Writes a run's own report, and prints its tables.
pub(super) fn report(run: &Path) -> Result<ExitCode> {
    show(run, &View::default(), None, None)
}

fn show(run: &Path, view: &View, out: Option<&Path>, plots: Option<&Path>) -> Result<ExitCode> {
    let results = publish::open(run, view)?;
    let out = out.or((results.view == View::default()).then_some(run));
    let whereabouts = match (out, plots) {
        (Some(out), _) => {
            publish::write_report(&results, out, plots, &Notes)?;
            let plots = plots.map_or_else(|| out.join("plots"), Path::to_owned);
            format!(
                "The report is {}, and its figures are in {}",
                out.join("report.html").display(),
                plots.display()
            )
        }
        (None, Some(plots)) => {
            publish::write_figures(&results, plots, &Notes)?;
            format!("The figures are in {}", plots.display())
        }
        (None, None) => {
            "No file was written. For this view's report and figures, name a folder with --out"
                .into()
        }
    };
    let mut paragraphs = report::findings(&results);
    let tables = [
        tables::summary(&results),
        tables::runs(&results),
        tables::ratios(&results, false),
        report::instructions(&results),
        report::throughput(&results),
    ];
    paragraphs
        .extend(tables.iter().filter(|table| !table.rows.is_empty()).map(report::Table::terminal));
    super::print(&(paragraphs.join("\n\n") + "\n"))?;
    super::tell(format_args!("\n{whereabouts}"));
    if results.run.manifest.finished.is_none() {
        super::tell(format_args!("The run is unfinished; {}", crate::store::how_to_finish(run)));
    }
    Ok(super::exit_code(results.has_findings()))
}
