//! A score for each submission of a class, and a page for each student.

use super::attempt::{self, Case, attempt_all};
use super::confinement::Confiner;
use super::feedback::{self, Example};
use super::marks::{self, Marks};
use super::submission::{Tables, folders_and_files, visible};
use crate::files::{self, Outputs, create_folder};
use crate::measure::OwnFailure;
use crate::report::Table;
use crate::study::{Plan, StudySpec};
use crate::verify::Session;
use crate::{Observer, Progress, run, text};
use anyhow::{Result, bail, ensure};
use std::path::{Path, PathBuf};

const FEEDBACK: &str = "feedback";
const ARCHIVES: [&str; 8] = [".zip", ".tar", ".gz", ".tgz", ".xz", ".bz2", ".7z", ".rar"];

/// Scores each folder in `submissions`, writes `scores.csv` and `feedback/` into `out`, and returns the table.
pub(crate) fn score_class(
    spec: &StudySpec,
    submissions: &Path,
    out: &Path,
    is_confined: bool,
    observer: &dyn Observer,
) -> Result<Table> {
    let (mut tables, plan) = (Tables::of(spec)?, attempt::plan(spec, observer)?);
    let has_weight = plan.study.corpora.iter().any(|corpus| corpus.weight > 0.0);
    ensure!(has_weight, "every corpus has a weight of 0");
    let folders = folders_in(submissions, &tables, observer)?;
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
        let name = text::one_line(&folder.file_name().unwrap_or_default().to_string_lossy());
        let (done, total) = (all.len() as u64, folders.len() as u64);
        observer.progress(Progress { stage: &name, done, total });
        let (marks, examples) = match try_out(&plan, &tables, folder, &mut session) {
            Ok((cases, examples)) => (Marks::earned(name, &plan, &cases), examples),
            Err(error) if error.is::<OwnFailure>() => {
                return Err(error.context(format!("cannot mark {name}")));
            }
            Err(error) => (Marks::not_run(name, &plan, &error), Vec::new()),
        };
        let page = feedback::page(&plan, &marks, &examples)?;
        outputs.add(&out.join(FEEDBACK), &page_name(folder), page);
        all.push(marks);
    }
    outputs.add(out, "scores.csv", marks::as_csv(&plan, &all)?);
    outputs.write()?;
    Ok(marks::as_table(&plan, &all))
}

/// Runs a submission. Returns how it did, and an example of each way in which it fails.
fn try_out<'a>(
    plan: &'a Plan,
    tables: &Tables<'_>,
    folder: &Path,
    session: &mut Session<'_>,
) -> Result<(Vec<Case<'a>>, Vec<Example>)> {
    let submission = tables.prepare(folder)?;
    let cases = submission.build().and_then(|()| attempt_all(plan, &submission.entrant, session));
    let cases = match cases {
        Ok(cases) => cases,
        Err(error) if error.is::<OwnFailure>() => return Err(error),
        Err(error) => {
            submission.expect_tools_for(&format!("{error:#}"))?;
            bail!(submission.in_its_own_terms(&error.root_cause().to_string()));
        }
    };
    cases.iter().try_for_each(|case| submission.expect_tools_for(&case.verdict.detail))?;
    let examples = feedback::examples(plan, &submission, &cases)?;
    Ok((cases, examples))
}

/// The folder of each submission. Fails if a loose file may be one too.
fn folders_in(class: &Path, tables: &Tables, observer: &dyn Observer) -> Result<Vec<PathBuf>> {
    let (folders, files) = folders_and_files(class)?;
    ensure!(
        !folders.is_empty(),
        "{} has no folders; put each submission in a folder of its own",
        class.display()
    );
    for file in files {
        ensure!(
            !may_be_a_submission(&file, tables),
            "{} may be a submission, and would get no mark; unpack it into a folder of its own, or move it away",
            file.display()
        );
        observer.note(&format!("note: {} is not a folder, so it is not scored", file.display()));
    }
    Ok(folders)
}

/// Whether a loose file is an archive or a source, with no folder of its name beside it.
fn may_be_a_submission(file: &Path, tables: &Tables<'_>) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_archive = ARCHIVES.iter().any(|end| name.ends_with(end));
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
