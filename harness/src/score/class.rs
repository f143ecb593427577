//! A score for each submission of a class, and a page for each student.

use super::attempt::{self, NOT_TRIED};
use super::confinement::Confiner;
use super::feedback::{self, Example};
use super::submission::{Tables, visible};
use crate::files::create_folder;
use crate::files::{self, Outputs};
use crate::measure::OwnFailure;
use crate::report::Table;
use crate::study::{Plan, StudySpec};
use crate::verify::{Session, Status};
use crate::{Observer, Progress, run, text};
use anyhow::{Result, bail, ensure};
use std::path::{Path, PathBuf};

const FEEDBACK: &str = "feedback";

pub(super) struct Marks {
    pub(super) name: String,
    /// For each corpus, how many instances it solved, and how many there are.
    pub(super) by_corpus: Vec<(usize, usize)>,
    /// Why it could not be run at all.
    pub(super) error: Option<String>,
    notes: Vec<String>,
}

/// Scores each folder in `submissions`, writes `scores.csv` and `feedback/` into `out`, and returns the table.
pub(crate) fn score_class(
    spec: &StudySpec,
    submissions: &Path,
    out: &Path,
    is_confined: bool,
    observer: &dyn Observer,
) -> Result<Table> {
    let (mut tables, plan) = (Tables::of(spec)?, attempt::plan(spec, observer)?);
    ensure!(
        plan.study.corpora.iter().any(|corpus| corpus.weight > 0.0),
        "every corpus has a weight of 0"
    );
    let (folders, files): (Vec<_>, Vec<_>) =
        visible(submissions)?.into_iter().partition(|path| path.is_dir());
    ensure!(
        !folders.is_empty(),
        "{} has no folders; put each submission in a folder of its own",
        submissions.display()
    );
    for file in files {
        ensure!(
            !may_be_a_submission(&file, &tables),
            "{} may be a submission, and would get no mark; unpack it into a folder of its own, or move it away",
            file.display()
        );
        observer.note(&format!("note: {} is not a folder, so it is not scored", file.display()));
    }
    expect_no_marks(out, &folders)?;
    let is_inside = std::path::absolute(out)?.starts_with(std::path::absolute(submissions)?);
    ensure!(!is_inside, "--out must not be inside the folder of submissions");
    create_folder(out)?;
    let corpora = plan.study.corpora.iter().map(|corpus| corpus.location().into());
    let secret = corpora.chain(folders.iter().cloned()).chain([submissions.into(), out.into()]);
    let study = plan.study.file.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
    let confiner = is_confined.then(|| Confiner::new(secret, study)).transpose()?;
    tables.confine(&folders, study, confiner.as_ref())?;
    run::build_solvers(&plan.study.references)?;

    let (mut session, mut all) = (Session::without_solvers(&plan)?, Vec::new());
    let mut outputs = Outputs::default();
    for folder in &folders {
        let name = folder.file_name().unwrap_or_default();
        let mut marks = Marks::blank(text::one_line(&name.to_string_lossy()), &plan);
        observer.progress(Progress {
            stage: &marks.name,
            done: all.len() as u64,
            total: folders.len() as u64,
        });
        let examples = match marks.earn(&plan, &tables, folder, &mut session) {
            Ok(examples) => examples,
            Err(error) if error.is::<OwnFailure>() => {
                return Err(error.context(format!("cannot mark {}", marks.name)));
            }
            Err(error) => {
                let cause = error.root_cause().to_string();
                let cause = text::shorten(text::cause_in(&cause), 120);
                marks = Marks {
                    error: Some(format!("{error:#}")),
                    notes: vec![format!("could not be run: {cause}")],
                    ..Marks::blank(marks.name, &plan)
                };
                Vec::new()
            }
        };
        let page = feedback::page(&plan, &marks, &examples)?;
        outputs.add(&out.join(FEEDBACK), &page_name(folder), page);
        all.push(marks);
    }
    let mut scores = Vec::new();
    write_scores(&plan, &all, &mut scores)?;
    outputs.add(out, "scores.csv", scores);
    outputs.write()?;
    Ok(table(&plan, &all))
}

/// Whether a loose file is an archive or a source, with no folder of its name beside it.
fn may_be_a_submission(file: &Path, tables: &Tables<'_>) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_archive = [".zip", ".tar", ".gz", ".tgz", ".xz", ".bz2", ".7z", ".rar"]
        .iter()
        .any(|end| name.ends_with(end));
    let is_unpacked = file.with_file_name(file.file_prefix().unwrap_or_default()).is_dir();
    (is_archive || tables.would_take(&name))
        && !is_unpacked
        && file.metadata().is_ok_and(|data| data.len() > 0)
}

fn page_name(submission: &Path) -> String {
    format!("{}.html", submission.file_name().unwrap_or_default().display())
}

/// Pages that were left from another class must not go out with this one's. So `out` may hold only
/// what a marking of these submissions had written when it was cut short.
fn expect_no_marks(out: &Path, submissions: &[PathBuf]) -> Result<()> {
    let is_to_be_renewed = |page: &PathBuf| {
        files::is_ours(page) && submissions.iter().any(|folder| page.ends_with(page_name(folder)))
    };
    let is_unfinished = |path: &PathBuf| {
        path.ends_with(FEEDBACK)
            && visible(path).is_ok_and(|pages| pages.iter().all(is_to_be_renewed))
    };
    ensure!(
        !out.exists() || visible(out)?.iter().all(is_unfinished),
        "{} is not empty; name a new folder with --out",
        out.display()
    );
    Ok(())
}

impl Marks {
    fn blank(name: String, plan: &Plan) -> Self {
        let mut by_corpus = vec![(0, 0); plan.corpora.len()];
        plan.instances.iter().for_each(|instance| by_corpus[instance.corpus as usize].1 += 1);
        Self { name, by_corpus, error: None, notes: Vec::new() }
    }

    /// Runs the submission, and returns an example of each way in which it fails.
    fn earn(
        &mut self,
        plan: &Plan,
        tables: &Tables<'_>,
        folder: &Path,
        session: &mut Session<'_>,
    ) -> Result<Vec<Example>> {
        let submission = tables.prepare(folder)?;
        let attempts = submission
            .build()
            .and_then(|()| attempt::attempt_all(plan, &submission.entrant, session));
        let verdicts = match attempts {
            Ok(verdicts) => verdicts,
            Err(error) if error.is::<OwnFailure>() => return Err(error),
            Err(error) => {
                submission.expect_tools_for(&format!("{error:#}"))?;
                let cause = submission.in_its_own_terms(&error.root_cause().to_string());
                bail!(cause);
            }
        };
        verdicts.iter().try_for_each(|verdict| submission.expect_tools_for(&verdict.detail))?;
        for (instance, verdict) in plan.instances.iter().zip(&verdicts) {
            self.by_corpus[instance.corpus as usize].0 += usize::from(verdict.status.is_solved());
        }
        let tried = || verdicts.iter().filter(|verdict| verdict.detail != NOT_TRIED);
        let describe = |&status: &Status| {
            status.describe(tried().filter(|verdict| verdict.status == status).count())
        };
        self.notes.extend(Status::ALL[1..].iter().rev().filter_map(describe));
        if tried().count() < verdicts.len() {
            self.notes.push(format!("{} not tried", verdicts.len() - tried().count()));
        }
        feedback::examples(plan, &submission, verdicts)
    }

    /// From 0 to 100: the weighted mean of its shares of the corpora, to two decimals.
    pub(super) fn score_text(&self, plan: &Plan) -> String {
        let weights = || plan.study.corpora.iter().map(|corpus| corpus.weight);
        let earned: f64 = weights()
            .zip(&self.by_corpus)
            .map(|(weight, &(solved, total))| weight * solved as f64 / total as f64)
            .sum();
        ((10_000.0 * earned / weights().sum::<f64>()).round() / 100.0).to_string()
    }

    fn totals(&self) -> (usize, usize) {
        self.by_corpus.iter().fold((0, 0), |sum, corpus| (sum.0 + corpus.0, sum.1 + corpus.1))
    }
}

fn write_scores(plan: &Plan, all: &[Marks], file: &mut dyn std::io::Write) -> Result<()> {
    let mut csv = csv::Writer::from_writer(file);
    let corpora = plan.corpora.iter().map(|corpus| format!("solved: {}", corpus.name));
    csv.write_record(
        ["submission", "score", "solved", "total", "notes"]
            .map(String::from)
            .into_iter()
            .chain(corpora),
    )?;
    for marks in all {
        let (solved, total) = marks.totals();
        let own = [
            text::to_spreadsheet(&marks.name).into(),
            marks.score_text(plan),
            solved.to_string(),
            total.to_string(),
            marks.notes.join(", "),
        ];
        csv.write_record(
            own.into_iter().chain(marks.by_corpus.iter().map(|(solved, _)| solved.to_string())),
        )?;
    }
    Ok(csv.flush()?)
}

fn table(plan: &Plan, all: &[Marks]) -> Table {
    let row = |marks: &Marks| {
        let (solved, total) = marks.totals();
        vec![
            marks.name.clone(),
            marks.score_text(plan),
            format!("{solved}/{total}"),
            marks.notes.join(", "),
        ]
    };
    let weights: Vec<String> = plan
        .corpora
        .iter()
        .zip(&plan.study.corpora)
        .map(|(corpus, source)| format!("{} {}", corpus.name, source.weight))
        .collect();
    let untried = match plan.study.give_up_after {
        0 => String::new(),
        timeouts => format!(
            " After {} and no solve on a corpus, the rest of it is not tried.",
            text::counted(timeouts, "timeout")
        ),
    };
    Table {
        title: "Scores".into(),
        header: Table::header(["submission", "score", "solved", "notes"]),
        rows: all.iter().map(row).collect(),
        numeric: 1..3,
        note: format!(
            "A score is the mean of the shares solved, with the weights {}.{untried}",
            weights.join(", ")
        ),
    }
}
