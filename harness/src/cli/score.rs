//! `score`: marks for a class, or the accuracy of solvers that are not always right.

use super::study::StudyArgs;
use super::terminal::{Notes, NotesAndBar, print, tell};
use crate::analysis::MOST_GROUPS;
use crate::score::{self, Accuracy, Breakdown};
use anyhow::{Result, ensure};
use std::path::PathBuf;
use std::process::ExitCode;

/// Score solvers by how much they get right, where a wrong answer only costs points.
#[derive(clap::Args)]
#[command(
    after_help = "A submission is confined: it has no network, cannot read your files, and can write only to its own copy.

Examples:
  dokubench score class.toml --submissions handed-in --out marks
  dokubench score annealing.toml --isomorphs 5 --group-by rating
  dokubench score --predictions model.csv --format json"
)]
pub(super) struct Args {
    /// A folder with a folder for each student
    #[arg(long, value_name = "DIR", requires_all = ["study", "out"], conflicts_with_all = ["solvers", "group_by", "format"])]
    submissions: Option<PathBuf>,
    /// A new or empty folder for scores.csv and feedback/
    #[arg(long, value_name = "DIR", requires = "submissions")]
    out: Option<PathBuf>,
    /// Run the submissions with all your permissions
    #[arg(long, requires = "submissions")]
    unconfined: bool,
    /// A CSV, JSON or JSON Lines file with a puzzle and a prediction in each row
    #[arg(long, value_name = "FILE", conflicts_with_all = ["study", "submissions"])]
    predictions: Option<PathBuf>,
    /// Also give the accuracy by givens, side, layout, sweep, or a metadata key or column
    #[arg(long, value_name = "KEY")]
    group_by: Option<String>,
    /// The most groups to put a key's numbers in [default: 8]
    #[arg(long, value_name = "N", requires = "group_by", value_parser = clap::value_parser!(u8).range(1..=MOST_GROUPS as i64))]
    bins: Option<u8>,
    /// What to print [default: text]
    #[arg(long, value_enum)]
    format: Option<Format>,
    #[command(flatten)]
    study: StudyArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// A table
    Text,
    /// One object for a file of predictions, or an array with one for each solver
    Json,
}

impl Args {
    pub(super) fn run(self) -> Result<ExitCode> {
        let overrides = self.study.overrides();
        let unused = |is_used: &dyn Fn(&str) -> bool| {
            overrides.flags().into_iter().find(|flag| !is_used(flag))
        };
        if let Some(flag) =
            unused(&|flag| !["--rounds", "--certify", "--save-proofs"].contains(&flag))
        {
            anyhow::bail!(
                "{flag} does not go with `score`, which tries each instance once and keeps only the marks"
            );
        }
        if let Some((submissions, out)) = self.submissions.as_ref().zip(self.out.as_ref()) {
            let table = score::score_class(
                &self.study.spec("default")?,
                submissions,
                out,
                !self.unconfined,
                &NotesAndBar::default(),
            )?;
            print(&(table.terminal() + "\n"))?;
            tell(format_args!(
                "\nThe scores are in {}, and the pages in {}",
                out.join("scores.csv").display(),
                out.join("feedback").display()
            ));
            return Ok(ExitCode::SUCCESS);
        }
        let breakdown = Breakdown { key: self.group_by, bins: self.bins.map(Into::into) };
        let scores = match &self.predictions {
            Some(path) => {
                let unused = unused(&|flag| {
                    [
                        "--layout",
                        "--alphabet",
                        "--blank",
                        "--plain",
                        "--puzzle-column",
                        "--answer-column",
                    ]
                    .contains(&flag)
                });
                ensure!(
                    unused.is_none() && overrides.solvers.is_empty(),
                    "{} does not go with --predictions",
                    unused.unwrap_or("--solver".into())
                );
                let (column, reading) = (overrides.answer_column.as_deref(), self.study.reading());
                vec![score::score_predictions(path, column, reading, &breakdown, &Notes)?]
            }
            None => score::score_solvers(&self.study.with_named_solvers()?, &breakdown, &Notes)?,
        };
        let labelled = |(label, accuracy): &(String, Accuracy)| {
            let mut object = serde_json::json!(accuracy);
            object[if self.predictions.is_some() { "column" } else { "solver" }] =
                label.as_str().into();
            object
        };
        print(&match self.format {
            Some(Format::Json) if self.predictions.is_some() => {
                format!("{}\n", labelled(&scores[0]))
            }
            Some(Format::Json) => {
                format!("{}\n", scores.iter().map(labelled).collect::<serde_json::Value>())
            }
            _ => Accuracy::table(&scores).terminal() + "\n",
        })?;
        Ok(ExitCode::SUCCESS)
    }
}
