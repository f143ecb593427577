//! For a solver that is not always right: the share of puzzles that it solves, and apart from that
//! the share of blank cells that it gets right.

use crate::analysis::Grouping;
use crate::analysis::stats::wilson;
use crate::ordering::map_of;
use crate::puzzles::overlap::Spelling;
use crate::report::Table;
use crate::store::InstanceRecord;
use crate::study::SweepPoint;
use crate::{text, verify};
use anyhow::Result;
use dokubench_solvers::Puzzle;
use serde::Serialize;
use std::collections::BTreeMap;
use std::time::Duration;

/// A wrong grid is held against the nearest of this many solutions, found within this long.
const MOST_SOLUTIONS: u64 = 1000;
const PATIENCE: Duration = Duration::from_secs(2);

/// One answer, marked.
pub(super) struct Mark {
    /// The samples of one puzzle share it.
    spelling: Spelling,
    /// Why it is not right, in a word or two.
    pub(super) failure: Option<&'static str>,
    /// How many blank cells are right, and how many there are. A puzzle with no known solution has none.
    pub(super) cells: Option<(u16, u16)>,
}

/// How to group the instances, as in a view. With no key, they go by corpus.
pub(crate) struct Breakdown {
    pub(crate) key: Option<String>,
    pub(crate) bins: Option<usize>,
}

/// Each group's name, and the indices of its instances.
pub(super) type Groups = Vec<(String, Vec<u32>)>;

#[derive(Serialize)]
pub(crate) struct Accuracy {
    #[serde(flatten)]
    whole: Shares,
    /// Absent unless some puzzle came in several disguises.
    #[serde(skip_serializing_if = "Option::is_none")]
    isomorphs: Option<Disguises>,
    /// For some k, the chance that one of k samples of a puzzle is right. Absent unless some puzzle has several.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pass_at_k: BTreeMap<usize, f64>,
    groups: Vec<GroupShares>,
}

#[derive(Serialize)]
struct GroupShares {
    group: String,
    #[serde(flatten)]
    shares: Shares,
}

#[derive(Serialize)]
struct Shares {
    /// How many answers were marked. Each isomorph has one.
    puzzles: usize,
    /// How many puzzles those are of, if isomorphs count as one.
    different_puzzles: usize,
    correct: usize,
    accuracy: f64,
    interval: (f64, f64),
    cell_accuracy: Option<f64>,
    /// How many have no part in that, since they have no solution, or we found none in time.
    cells_not_judged: usize,
    failures: BTreeMap<&'static str, usize>,
}

/// How many puzzles were solved in all of their disguises, in some, and in none.
#[derive(Default, Serialize)]
struct Disguises {
    all: usize,
    some: usize,
    none: usize,
}

impl Mark {
    pub(super) fn new(puzzle: &Puzzle, grid: Option<&[u8]>, failure: Option<&'static str>) -> Self {
        let blanks: Vec<usize> =
            (0..puzzle.givens().len()).filter(|&cell| puzzle.givens()[cell] == 0).collect();
        let agreeing = |solution: &Vec<u8>| {
            let agrees = |&&cell: &&usize| grid.is_some_and(|grid| grid[cell] == solution[cell]);
            blanks.iter().filter(agrees).count()
        };
        let right = match (failure, grid) {
            (None, grid) => grid.map(|_| blanks.len()),
            (_, grid) => {
                let most = if grid.is_some() { MOST_SOLUTIONS } else { 1 };
                verify::solutions(puzzle, most, PATIENCE).iter().flatten().map(agreeing).max()
            }
        };
        let cells = right.map(|right| (right as u16, blanks.len() as u16));
        Self { spelling: Spelling::of(puzzle, puzzle.class()), failure, cells }
    }

    /// The marks, with the isomorphs of each puzzle side by side, and the samples of each isomorph too.
    fn sorted(mut marks: Vec<&Self>) -> Vec<&Self> {
        marks.sort_unstable_by_key(|mark| mark.spelling);
        marks
    }
}

impl Breakdown {
    pub(super) fn groups<'a>(
        &self,
        records: impl Iterator<Item = (InstanceRecord, Option<&'a SweepPoint>)>,
    ) -> Result<Groups> {
        let (mut corpora, mut grouping): (Groups, _) =
            (Vec::new(), self.key.as_deref().map(Grouping::by));
        for (record, sweep) in records {
            match corpora.last_mut().filter(|(name, _)| **name == *record.corpus) {
                Some((_, members)) => members.push(record.instance as u32 - 1),
                None => corpora.push((record.corpus.to_string(), vec![record.instance as u32 - 1])),
            }
            if let Some(grouping) = &mut grouping {
                grouping.add(record, sweep)?;
            }
        }
        Ok(match grouping {
            Some(grouping) => grouping
                .finish(self.bins)?
                .into_iter()
                .map(|group| (group.name, group.members))
                .collect(),
            None if corpora.len() > 1 => corpora,
            None => Vec::new(),
        })
    }
}

impl Shares {
    /// The marks must be sorted.
    fn of(marks: &[&Mark]) -> Self {
        let mut failures = BTreeMap::new();
        for failure in marks.iter().filter_map(|mark| mark.failure) {
            *failures.entry(failure).or_default() += 1;
        }
        let correct = marks.len() - failures.values().sum::<usize>();
        let accuracy = correct as f64 / marks.len() as f64;
        let cells = marks.iter().filter_map(|mark| mark.cells);
        let right: usize = cells.clone().map(|(right, _)| usize::from(right)).sum();
        let blanks: usize = cells.clone().map(|(_, blanks)| usize::from(blanks)).sum();
        // The answers to one puzzle, in any disguise, are no more evidence than one answer. If some
        // puzzles have more of them than others, those weigh more, and Kish's effective size allows for it.
        let sizes = || marks.chunk_by(|a, b| a.spelling.class == b.spelling.class).map(<[_]>::len);
        let effective_size =
            marks.len().pow(2) / sizes().map(|size| size * size).sum::<usize>().max(1);
        Self {
            puzzles: marks.len(),
            different_puzzles: sizes().count(),
            correct,
            accuracy,
            interval: wilson(accuracy, effective_size),
            cell_accuracy: (blanks > 0).then(|| right as f64 / blanks as f64),
            cells_not_judged: marks.len() - cells.count(),
            failures,
        }
    }

    fn cells(&self) -> Vec<String> {
        let mut notes: Vec<String> = self
            .failures
            .iter()
            .map(|(failure, count)| format!("{count} {}", failure.replace('_', " ")))
            .collect();
        if self.different_puzzles < self.puzzles {
            notes.push(format!("of {}", text::counted(self.different_puzzles, "different puzzle")));
        }
        if self.cells_not_judged > 0 {
            notes.push(format!("{} with no solution to mark cells by", self.cells_not_judged));
        }
        vec![
            format!("{}/{}", self.correct, self.puzzles),
            percent(self.accuracy),
            format!("{:.1}%–{:.1}%", 100.0 * self.interval.0, 100.0 * self.interval.1),
            self.cell_accuracy.map_or("-".into(), percent),
            notes.join(", "),
        ]
    }
}

/// A share that is not whole must not be rounded to look it.
fn percent(share: f64) -> String {
    format!("{:.1}%", if share < 1.0 { (100.0 * share).min(99.9) } else { 100.0 })
}

/// The mean chance that k of a puzzle's samples, drawn without replacement, are not all wrong.
fn pass_at_k(samples: &[&Mark]) -> BTreeMap<usize, f64> {
    let by_puzzle = || samples.chunk_by(|a, b| a.spelling == b.spelling);
    let fewest = by_puzzle().map(<[_]>::len).min().unwrap_or(0);
    let count = by_puzzle().count();
    let chance = |k: usize| {
        let of_puzzle = |samples: &[&Mark]| {
            let wrong = samples.iter().filter(|mark| mark.failure.is_some()).count();
            let next_is_wrong =
                |drawn: usize| wrong.saturating_sub(drawn) as f64 / (samples.len() - drawn) as f64;
            1.0 - (0..k).map(next_is_wrong).product::<f64>()
        };
        by_puzzle().map(of_puzzle).sum::<f64>() / count as f64
    };
    let is_usual = |&k: &usize| k.is_power_of_two() || [3, 5, 10, 100, fewest].contains(&k);
    map_of((1..=fewest).filter(|k| count < samples.len() && is_usual(k)).map(|k| (k, chance(k))))
}

impl Accuracy {
    pub(super) fn of(marks: &[Mark], groups: &Groups) -> Self {
        let sorted = Mark::sorted(marks.iter().collect());
        let mut disguises = Disguises::default();
        let mut has_disguises = false;
        for isomorphs in sorted.chunk_by(|a, b| a.spelling.class == b.spelling.class) {
            has_disguises |= isomorphs[0].spelling != isomorphs[isomorphs.len() - 1].spelling;
            *match isomorphs.iter().filter(|mark| mark.failure.is_none()).count() {
                0 => &mut disguises.none,
                solved if solved == isomorphs.len() => &mut disguises.all,
                _ => &mut disguises.some,
            } += 1;
        }
        let of_group = |(name, members): &(String, Vec<u32>)| GroupShares {
            group: name.clone(),
            shares: Shares::of(&Mark::sorted(
                members.iter().map(|&index| &marks[index as usize]).collect(),
            )),
        };
        Self {
            whole: Shares::of(&sorted),
            isomorphs: has_disguises.then_some(disguises),
            pass_at_k: BTreeMap::new(),
            groups: groups.iter().map(of_group).collect(),
        }
    }

    /// For predictions, where several answers to one puzzle are samples.
    pub(super) fn of_samples(marks: &[Mark], groups: &Groups) -> Self {
        Self {
            pass_at_k: pass_at_k(&Mark::sorted(marks.iter().collect())),
            ..Self::of(marks, groups)
        }
    }

    /// One table for several solvers, each after its label.
    pub(crate) fn table(all: &[(String, Self)]) -> Table {
        let (mut rows, mut remarks) = (Vec::new(), String::new());
        for (label, accuracy) in all {
            let groups = accuracy.groups.iter().map(|group| (group.group.as_str(), &group.shares));
            for (name, shares) in [("all", &accuracy.whole)].into_iter().chain(groups) {
                rows.push([vec![label.clone(), name.into()], shares.cells()].concat());
            }
            if let Some(Disguises { all, some, none }) = accuracy.isomorphs {
                remarks += &format!(
                    " {label} solved {} in every disguise, {some} in only some, and {none} in none.",
                    text::counted(all, "puzzle")
                );
            }
            if !accuracy.pass_at_k.is_empty() {
                let pass = |(k, &chance)| format!("pass@{k} is {}", percent(chance));
                let passes: Vec<String> = accuracy.pass_at_k.iter().map(pass).collect();
                remarks +=
                    &format!(" Each sample counts as an answer; by puzzle, {}.", passes.join(", "));
            }
        }
        Table {
            title: "Accuracy".into(),
            header: Table::header([
                "solver",
                "group",
                "solved",
                "share",
                "95% interval",
                "cells right",
                "notes",
            ]),
            rows,
            numeric: 2..6,
            note: format!(
                "Any valid solution is right, and every other answer is wrong. The interval is Wilson's, and in it a puzzle and its isomorphs count as one. Cells are the blank \
                 ones, marked against the nearest solution; an answer with no grid has none right.{remarks}"
            ),
        }
    }
}
