//! Instances grouped by something other than their corpus.

use crate::ordering::Sort;
use crate::store::{InstanceRecord, Layouts, RunFolder};
use crate::study::SweepPoint;
use crate::text;
use anyhow::{Result, bail, ensure};
use dokubench_solvers::{Budget, Rater, Rating};
use std::collections::{BTreeMap, BTreeSet};

/// Up to this many different numbers each get a group, and more are put in this many bins.
const USUAL_BINS: usize = 8;
/// More groups could not be read in any table or figure.
pub(crate) const MOST_GROUPS: usize = 100;
const OWN_KEYS: [&str; 6] = ["givens", "side", "layout", "sweep", RATING, HUMAN_RATING];
/// Many files have ratings of their own, so this key means ours only if no instance has one.
const RATING: &str = "rating";
const HUMAN_RATING: &str = "human_rating";
/// The trials allowed to show that a puzzle has one solution. Unlike a time, they give the same groups on every machine.
const TRIALS_TO_RATE: u64 = 100_000;
/// Where a figure puts the puzzles that are rated above the scale.
const PLACE_BEYOND_SCALE: f64 = 4.6;
/// This reaches a metadata key that has the name of one of ours.
const METADATA_PREFIX: &str = "metadata_";

/// A corpus, or whatever the view shows in place of one.
#[derive(Clone)]
pub(crate) struct Group {
    pub(crate) name: String,
    /// The indices of its instances in the stored run. A puzzle's isomorphs are neighbours.
    pub(crate) members: Vec<u32>,
    pub(super) sweep: Option<SweepPoint>,
}

/// Pools the instances of `corpora`, and groups them by `key`.
pub(super) fn regroup(
    run: &RunFolder,
    corpora: &[Group],
    key: &str,
    bins: Option<usize>,
) -> Result<Vec<Group>> {
    let mut corpus_of = vec![None; run.instances.len()];
    for corpus in corpora {
        corpus.members.iter().for_each(|&member| corpus_of[member as usize] = Some(corpus));
    }
    let mut grouping = Grouping::by(key);
    run.read_instances(|record| match corpus_of[record.instance - 1] {
        Some(corpus) => grouping.add(record, corpus.sweep.as_ref()),
        None => Ok(()),
    })?;
    grouping.finish(bins)
}

/// Instances as they are sorted by one key.
#[derive(Default)]
pub(crate) struct Grouping {
    key: String,
    by_value: BTreeMap<String, Vec<u32>>,
    lacking: Vec<u32>,
    known_keys: BTreeSet<String>,
    /// The parameters that the instances' corpora sweep.
    parameters: BTreeSet<String>,
    layouts: Layouts,
    rater: Rater,
    /// Our own ratings, for as long as they may be wanted. `None` stands for an unrated puzzle.
    by_rating: BTreeMap<Option<Rating>, Vec<u32>>,
}

impl Grouping {
    pub(crate) fn by(key: &str) -> Self {
        Self { key: key.into(), ..Self::default() }
    }

    pub(crate) fn add(&mut self, record: InstanceRecord, sweep: Option<&SweepPoint>) -> Result<()> {
        let members = match value_of(&record, sweep, &self.key, &mut self.layouts)? {
            Some(value) => self.by_value.entry(value).or_default(),
            None => &mut self.lacking,
        };
        members.push(record.instance as u32 - 1);
        if self.is_by_own_rating() {
            let budget = Budget::default().with_trials(TRIALS_TO_RATE);
            let rating = self.rater.rate(&record.to_puzzle(&mut self.layouts)?, budget).ok();
            self.by_rating.entry(rating).or_default().push(record.instance as u32 - 1);
        }
        self.known_keys.extend(record.metadata.into_keys());
        self.parameters.extend(sweep.map(|point| point.parameter.clone()));
        Ok(())
    }

    fn is_by_own_rating(&self) -> bool {
        [RATING, HUMAN_RATING].contains(&self.key.as_str()) && self.by_value.is_empty()
    }

    /// The groups in order. The instances that lack the key come last.
    pub(crate) fn finish(self, bins: Option<usize>) -> Result<Vec<Group>> {
        if self.is_by_own_rating() {
            return Ok(rating_groups(self.by_rating, bins));
        }
        let Self { key, by_value, lacking, known_keys, parameters, .. } = self;
        let key = key.as_str();
        if by_value.is_empty() {
            let own = OWN_KEYS.into_iter().filter(|&own| own != "sweep" || !parameters.is_empty());
            let theirs =
                known_keys.iter().map(String::as_str).filter(|key| !OWN_KEYS.contains(key));
            bail!("no instance has the key `{key}`; {}", text::suggest(key, own.chain(theirs)));
        }
        ensure!(
            key != "sweep" || parameters.len() == 1,
            "the corpora sweep different parameters; choose some with --corpus"
        );
        let title = match parameters.first().map(String::as_str) {
            Some("givens") if key == "sweep" => "% given".into(),
            Some(parameter) if key == "sweep" => parameter.into(),
            _ => text::one_line(key),
        };

        let mut groups = groups_by_value(by_value, key, &title, bins)?;
        if !lacking.is_empty() {
            groups.push(Group { name: format!("no {title}"), members: lacking, sweep: None });
        }
        Ok(groups)
    }
}

/// Numbers go in bins, and any other values each get a group.
fn groups_by_value(
    by_value: BTreeMap<String, Vec<u32>>,
    key: &str,
    title: &str,
    bins: Option<usize>,
) -> Result<Vec<Group>> {
    let number = |text: &str| text.parse::<f64>().ok().filter(|number| number.is_finite());
    let Some(word) = by_value.keys().find(|value| number(value).is_none()) else {
        let numbered = by_value.into_iter().filter_map(|(value, all)| Some((number(&value)?, all)));
        return Ok(binned(numbered.collect(), title, bins, |number| number.to_string()));
    };
    let word = text::shorten(word, 40);
    ensure!(
        bins.is_none(),
        "`{key}` cannot be put in bins, since its value `{word}` is not a number"
    );
    ensure!(
        by_value.len() <= MOST_GROUPS,
        "`{key}` has {}, and the most groups is {MOST_GROUPS}; it cannot be put in bins, since `{word}` is not a number",
        text::counted(by_value.len(), "different value")
    );
    let mut named: Vec<_> = by_value.into_iter().collect();
    named.order_by(|a, b| alphanumeric_sort::compare_str(&a.0, &b.0));
    let group = |(value, members)| Group { name: format!("{title} {value}"), members, sweep: None };
    Ok(named.into_iter().map(group).collect())
}

/// A group's place along a figure's axis.
fn place(parameter: &str, value: f64) -> Option<SweepPoint> {
    Some(SweepPoint { family: String::new(), parameter: parameter.into(), value })
}

/// The ratings on the scale in bins, then those above it, and then the unrated puzzles.
fn rating_groups(by_rating: BTreeMap<Option<Rating>, Vec<u32>>, bins: Option<usize>) -> Vec<Group> {
    let (mut numbered, mut rest) = (Vec::new(), Vec::new());
    let mut parameter = RATING.to_owned();
    for (rating, members) in by_rating.into_iter().rev() {
        match rating.map(|rating| (rating, rating.number())) {
            Some((_, Some(number))) => numbered.push((number, members)),
            Some((beyond, None)) => {
                parameter = format!("rating ({beyond} is drawn at {PLACE_BEYOND_SCALE})");
                let sweep = place(&parameter, PLACE_BEYOND_SCALE);
                rest.push(Group { name: format!("rating {beyond}"), members, sweep });
            }
            None => rest.push(Group { name: "unrated".into(), members, sweep: None }),
        }
    }
    let mut groups = binned(numbered, RATING, bins, |rating| format!("{rating:.1}"));
    groups.extend(rest);
    for point in groups.iter_mut().filter_map(|group| group.sweep.as_mut()) {
        point.parameter.clone_from(&parameter);
    }
    groups
}

fn value_of(
    record: &InstanceRecord,
    sweep: Option<&SweepPoint>,
    key: &str,
    layouts: &mut Layouts,
) -> Result<Option<String>> {
    Ok(match key {
        "givens" => Some(record.givens(layouts)?.to_string()),
        "side" => Some(record.to_puzzle(layouts)?.layout().side().to_string()),
        "layout" => Some(record.layout.to_string()),
        "sweep" => sweep.map(|point| format!("{:.1}", point.value)),
        _ => {
            let prefixed = || record.metadata.get(key.strip_prefix(METADATA_PREFIX)?);
            record
                .metadata
                .get(key)
                .or_else(prefixed)
                .map(|value| text::one_line(value))
                .filter(|value| !value.is_empty())
        }
    })
}

/// At most `bins` groups of about equal size, each named by its least and greatest number. Equal
/// numbers are never parted.
fn binned(
    mut numbered: Vec<(f64, Vec<u32>)>,
    title: &str,
    bins: Option<usize>,
    write: fn(f64) -> String,
) -> Vec<Group> {
    numbered.order_by(|a, b| a.0.total_cmp(&b.0));
    // `3` and `3.0` are one number.
    numbered.dedup_by(|later, earlier| {
        let is_same = later.0 == earlier.0;
        if is_same {
            earlier.1.append(&mut later.1);
        }
        is_same
    });
    let size = |values: &[(f64, Vec<u32>)]| values.iter().map(|value| value.1.len()).sum::<usize>();
    let (mut groups, mut rest) = (Vec::new(), &numbered[..]);
    while !rest.is_empty() {
        let bins_left = bins.unwrap_or(USUAL_BINS) - groups.len();
        let fair_share = size(rest).div_ceil(bins_left);
        let mut taken = 0;
        let mut length = 0;
        // A bin stops early if each of the later ones can have a number to itself.
        while length == 0
            || (rest.len() - length >= bins_left
                && (bins_left == 1 || 2 * taken + rest[length].1.len() <= 2 * fair_share))
        {
            taken += rest[length].1.len();
            length += 1;
        }
        let (bin, later) = rest.split_at(length);
        let (least, most) = (write(bin[0].0), write(bin[length - 1].0));
        let mean = bin.iter().map(|(number, members)| number * members.len() as f64).sum::<f64>()
            / taken as f64;
        let span = if length == 1 { least } else { format!("{least} to {most}") };
        let members = bin.iter().flat_map(|value| value.1.iter().copied()).collect();
        groups.push(Group { name: format!("{title} {span}"), members, sweep: place(title, mean) });
        rest = later;
    }
    groups
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(sizes: &[usize], bins: usize) -> Vec<String> {
        let numbered =
            sizes.iter().zip(1..).map(|(&size, number)| (f64::from(number), vec![0; size]));
        let groups = binned(numbered.collect(), "n", Some(bins), |number| number.to_string());
        groups.into_iter().map(|group| group.name).collect()
    }

    #[test]
    fn bins_are_of_about_equal_size_and_few_numbers_need_none() {
        assert_eq!(names(&[5; 6], 3), ["n 1 to 2", "n 3 to 4", "n 5 to 6"]);
        assert_eq!(names(&[90, 2, 2, 2, 2], 3), ["n 1", "n 2 to 3", "n 4 to 5"]);
        assert_eq!(names(&[14, 6, 10], 2), ["n 1", "n 2 to 3"]);
        assert_eq!(names(&[1, 1, 90], 8), ["n 1", "n 2", "n 3"]);
        assert_eq!(names(&[1, 1, 90], 1), ["n 1 to 3"]);
    }
}
