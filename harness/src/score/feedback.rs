//! A student's own page. It is made from that one submission's results, and so can name no other.

use super::attempt::{NOT_TRIED, grid_of};
use super::class::Marks;
use super::failure::Failure;
use super::submission::Submission;
use crate::measure::{ByHand, by_hand};
use crate::study::{Interface, Launch, Plan};
use crate::verify::{self, Examiner, Judgement};
use crate::{text, units};
use anyhow::Result;
use dokubench_replay::web::{self, Grid};
use dokubench_solvers::Puzzle;
use dokubench_solvers::format::Format;
use serde::Serialize;
use std::collections::BTreeMap;
use std::time::Duration;

/// How long to look for a small example of one kind of failure.
const PATIENCE: Duration = Duration::from_secs(2);

/// One kind of failure.
#[derive(Serialize)]
pub(super) struct Example {
    title: &'static str,
    count: String,
    detail: String,
    puzzle: Grid,
    line: String,
    by_hand: Option<ByHand>,
    blanks: String,
    answer: Option<Grid>,
}

pub(super) fn examples(
    plan: &Plan,
    submission: &Submission<'_>,
    verdicts: Vec<Judgement>,
) -> Result<Vec<Example>> {
    let blanks = |puzzle: &Puzzle| puzzle.givens().iter().filter(|&&given| given == 0).count();
    let mut cases: BTreeMap<Failure, Vec<(Puzzle, Judgement)>> = BTreeMap::new();
    for (instance, verdict) in plan.instances.iter().zip(verdicts) {
        if let Some(failure) = Failure::of(&instance.puzzle, &verdict) {
            cases.entry(failure).or_default().push((instance.puzzle.clone(), verdict));
        }
    }
    if let Some(changed) = cases.remove(&Failure::ChangesAGiven) {
        let kind = if have_one_answer(&changed) {
            Failure::IgnoresThePuzzle
        } else {
            Failure::ChangesAGiven
        };
        cases.insert(kind, changed);
    }
    let mut examples = Vec::new();
    for (failure, cases) in cases {
        let (count, untried) =
            (cases.len(), cases.iter().filter(|case| case.1.detail == NOT_TRIED).count());
        let mut case = cases
            .into_iter()
            .min_by_key(|(puzzle, verdict)| (verdict.detail == NOT_TRIED, blanks(puzzle)))
            .expect("a kind has a case");
        if case.1.status.is_fault()
            && failure != Failure::IgnoresThePuzzle
            && let Ok(mut examiner) = Examiner::new(&submission.entrant, &plan.study)
        {
            let is_same =
                |puzzle: &Puzzle, found: &Judgement| Failure::of(puzzle, found) == Some(failure);
            // Filling in the study's own puzzle would give away its solution.
            if let Some(disguised) = examiner.disguise(&case.0, &is_same)? {
                case = examiner.fill_in(disguised, &is_same, PATIENCE)?;
            }
        }
        let (puzzle, verdict) = case;
        let answer = grid_of(&verdict, &puzzle);
        let mut detail = match &answer {
            // The grid is drawn, so its text is left out.
            Some(_) => verdict
                .detail
                .split_once(": ")
                .map_or(&*verdict.detail, |(_, cause)| cause)
                .to_owned(),
            None if failure == Failure::ReturnsNone => {
                "That is how a function says that there is no solution, but this puzzle has one. \
                 Return the solved grid, or fill in the grid that the function is given."
                    .into()
            }
            None if failure == Failure::TooSlow => format!(
                "The limit is {} of {} for a puzzle.",
                units::time(plan.study.timeout.as_nanos() as f64),
                plan.study.clock.name()
            ),
            None => submission.in_its_own_terms(&verdict.detail),
        };
        if untried > 0 {
            detail +=
                &format!(" It had solved nothing by then, so {} of these were not tried.", untried);
        }
        if verify::solutions(&puzzle, 1, PATIENCE).is_some_and(|grids| grids.is_empty()) {
            let how = match &submission.entrant.launch {
                Launch::External {
                    interface: Interface::Program(program) | Interface::Batch(program),
                    ..
                } => {
                    format!(", by printing one of these: {}", program.no_solution.join("; "))
                }
                Launch::External { interface: Interface::Python(_), .. } => {
                    ", by returning False".into()
                }
                _ => String::new(),
            };
            detail = format!(
                "This puzzle has no solution, so the right answer is to say so{how}.\n\n{detail}"
            );
        }
        examples.push(Example {
            title: failure.title(),
            count: text::counted(count, "puzzle"),
            detail,
            puzzle: Grid::of(&puzzle),
            line: web::copyable(&puzzle, Format::Line)?,
            by_hand: by_hand(&submission.entrant, &puzzle, plan.study.limit),
            blanks: text::counted(blanks(&puzzle), "blank"),
            answer: answer
                .map(|grid| Grid::of_answer(&puzzle, &grid, &failure.cells(&puzzle, &grid))),
        });
    }
    Ok(examples)
}

/// Whether several different puzzles all got the same grid.
fn have_one_answer(cases: &[(Puzzle, Judgement)]) -> bool {
    let ((first, verdict), others) = (&cases[0], &cases[1..]);
    let answer = grid_of(verdict, first);
    others.iter().any(|(puzzle, _)| puzzle != first)
        && others.iter().all(|(puzzle, verdict)| grid_of(verdict, puzzle) == answer)
}

pub(super) fn page(plan: &Plan, marks: &Marks, examples: &[Example]) -> Result<String> {
    let row = |(corpus, (solved, total)): (usize, &(usize, usize))| {
        [
            plan.corpora[corpus].name.clone(),
            format!("{solved} of {total}"),
            plan.study.corpora[corpus].weight.to_string(),
        ]
    };
    let context = minijinja::context! {
        style => [web::PAGE_STYLE, include_str!("../../web/feedback.css")].concat(),
        name => marks.name,
        score => marks.score_text(plan),
        corpora => marks.by_corpus.iter().enumerate().map(row).collect::<Vec<_>>(),
        error => marks.error,
        examples,
    };
    web::render(include_str!("../../web/feedback.html"), context)
}
