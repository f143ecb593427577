//! What each submission earned, and the tables of a class.

use super::attempt::Case;
use crate::report::Table;
use crate::study::Plan;
use crate::text;
use crate::verify::Status;
use anyhow::Result;

pub(super) struct Marks {
    pub(super) name: String,
    /// For each corpus, how many instances it solved, and how many there are.
    pub(super) by_corpus: Vec<(usize, usize)>,
    /// Why it could not be run at all.
    pub(super) error: Option<String>,
    notes: String,
}

impl Marks {
    pub(super) fn earned(name: String, plan: &Plan, cases: &[Case]) -> Self {
        let mut by_corpus = vec![(0, 0); plan.corpora.len()];
        for (index, instance) in plan.instances.iter().enumerate() {
            let (solved, total) = &mut by_corpus[instance.corpus as usize];
            *solved += usize::from(cases.get(index).is_some_and(|c| c.verdict.status.is_solved()));
            *total += 1;
        }
        let tried = || cases.iter().filter(|case| case.was_tried).map(|case| case.verdict.status);
        let describe = |status: &Status| status.describe(tried().filter(|s| s == status).count());
        let mut notes: Vec<String> = Status::ALL[1..].iter().rev().filter_map(describe).collect();
        if tried().count() < cases.len() {
            notes.push(format!("{} not tried", cases.len() - tried().count()));
        }
        Self { name, by_corpus, error: None, notes: notes.join(", ") }
    }

    pub(super) fn not_run(name: String, plan: &Plan, error: &anyhow::Error) -> Self {
        let cause = text::shorten(text::cause_in(&error.root_cause().to_string()), 120);
        let error = Some(format!("{error:#}"));
        let notes = format!("could not be run: {cause}");
        Self { error, notes, ..Self::earned(name, plan, &[]) }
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

pub(super) fn as_csv(plan: &Plan, all: &[Marks]) -> Result<Vec<u8>> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    let mut header = Table::header(["submission", "score", "solved", "total", "notes"]);
    header.extend(plan.corpora.iter().map(|corpus| format!("solved: {}", corpus.name)));
    csv.write_record(header)?;
    for marks in all {
        let (solved, total) = marks.totals();
        let mut row = vec![text::to_spreadsheet(&marks.name).into(), marks.score_text(plan)];
        row.extend([solved.to_string(), total.to_string(), marks.notes.clone()]);
        row.extend(marks.by_corpus.iter().map(|(solved, _)| solved.to_string()));
        csv.write_record(row)?;
    }
    Ok(csv.into_inner()?)
}

pub(super) fn as_table(plan: &Plan, all: &[Marks]) -> Table {
    let row = |marks @ Marks { name, notes, .. }: &Marks| {
        let (solved, total) = marks.totals();
        vec![name.clone(), marks.score_text(plan), format!("{solved}/{total}"), notes.clone()]
    };
    let weight = |at: usize| format!("{} {}", plan.corpora[at].name, plan.study.corpora[at].weight);
    let weights = Vec::from_iter((0..plan.corpora.len()).map(weight)).join(", ");
    let mut note = format!("A score is the mean of the shares solved, with the weights {weights}.");
    if plan.study.give_up_after > 0 {
        let timeouts = text::counted(plan.study.give_up_after, "timeout");
        note +=
            &format!(" After {timeouts} and no solve on a corpus, the rest of it is not tried.");
    }
    let header = Table::header(["submission", "score", "solved", "notes"]);
    Table {
        title: "Scores".into(),
        header,
        rows: all.iter().map(row).collect(),
        numeric: 1..3,
        note,
    }
}
