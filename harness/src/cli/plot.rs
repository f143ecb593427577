//! `plot`: one figure, for print.

use super::terminal::{Notes, print, tell};
use super::view::ViewArgs;
use crate::run::publish;
use crate::{FigureFormat, report, units};
use std::path::PathBuf;
use std::process::ExitCode;

/// Draw one figure of a stored run, at its size on paper.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dokubench plot results/reference cactus --width 3.3in --bare --out cactus.pdf
  dokubench plot results/reference pairwise --solver dlx --solver cp --rename dlx=DLX --out pair.svg")]
pub(super) struct Args {
    /// A run folder
    run: PathBuf,
    /// ratios, cactus, profile, distribution, pairwise, time-vs-trials, isomorphs, sweep, runtime or survival
    figure: String,
    /// A file that ends in .pdf, .svg or .png
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Its width on paper, in in, cm, mm or pt
    #[arg(long, default_value = "7in", value_parser = units::parse_inches)]
    width: f64,
    /// Leave out the title and the notes, and print them for a caption instead
    #[arg(long)]
    bare: bool,
    #[command(flatten)]
    view: ViewArgs,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let (figure, view) = publish::figure_named(&self.figure, self.view.view());
        let results = publish::open(&self.run, &view)?;
        let mut format = FigureFormat::default().with_width_in_inches(self.width);
        format.is_bare = self.bare;
        let caption = publish::write_figure(&results, figure, format, &self.out, &Notes)?;
        report::findings(&results).iter().for_each(tell);
        if self.bare {
            print(&(caption + "\n"))?;
        }
        Ok(ExitCode::SUCCESS)
    }
}
