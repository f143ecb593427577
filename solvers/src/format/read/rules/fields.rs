//! Rules in the fields of a record: under a rule's name, in a text, or as numbers that nothing uses.

use super::{Rule, wording};
use crate::format::read::draft::{Role, has_word, singular, words};
use crate::format::read::error::quote;
use crate::format::read::record::{Node, Value};
use std::sync::LazyLock;

/// A name is a rule if a word of it starts so. These include f-puzzles' keys.
const RULES: &str = "antiking antiknight arrow betweenline cage consecutive diagonal disjoint \
    extraregion futoshiki givenpencilmark hyper inequalit jigsaw killer knight kropki littlekiller \
    nonconsecutive palindrome quadruple regionsum renban sandwich skyscraper sudokux thermo toroidal \
    torus whisper windoku xsudoku";

/// These may also name a statistic, so they are rules only if they hold a list or a grid.
const RULES_IF_LISTS: &str = "clone difference dot even greater greaterthan gt less lessthan lt \
    maximum minimum negative odd ratio region sum xv";

/// A field with such a word in its name tells how a puzzle was made or solved, whatever it holds.
const REMARKS: &str = "author cot creator difficulty explanation grade hint history level move \
    rating reasoning setter solver step strategies strategy symmetry technique thinking thought trace";

/// A list with such a word in its name holds numbers that are no rule.
const FIGURES: &str = "alphabet blank box candidate count date digit dim dimension empty feature id \
    ids idx index indices label logit logprob metric ms note pencilmark rank score seed shape \
    size stat state statistic symbol tag time timing token version vote year";

/// The rule that this field is by its name, if it is in use.
pub(in crate::format::read) fn named(key: &str, node: &Node) -> Option<Rule> {
    let is_unused = |text: &str| {
        ["", "0", "false", "none", "no", "[]"].iter().any(|no| no.eq_ignore_ascii_case(text))
    };
    let is_list = match &node.value {
        Value::Text(text) if is_unused(text) => return None,
        Value::Text(text) => text.len() >= 36 || text.starts_with('['),
        Value::List(items) => items.first().map(|_| true)?,
        Value::Map(fields) => fields.first().map(|_| true)?,
    };
    let key_in_lower_case = key.to_ascii_lowercase();
    let listed = || {
        let whole: String = words(&key_in_lower_case).collect();
        RULES_IF_LISTS.split(' ').find(|rule| is_list && [&whole, singular(&whole)].contains(rule))
    };
    if let Some(name) = stem_in(&key_in_lower_case).or_else(listed) {
        let houses = wording::houses_of(name);
        return Some(Rule { is_certain: houses.is_none(), ..Rule::named(node.place, key, houses) });
    }
    match singular(words(&key_in_lower_case).last()?) {
        "rule" | "ruleset" | "constraint" | "variant" => in_texts(node, &|text, place| {
            wording::unusual_in(if text == "true" { key } else { text }, place)
        }),
        "type" | "kind" | "mode" | "category" => wording::kind_in(node.as_text()?, node.place),
        _ => None,
    }
}

fn stem_in(name: &str) -> Option<&'static str> {
    static STEMS: LazyLock<Vec<&str>> = LazyLock::new(|| RULES.split(' ').collect());
    let stem = |word: &str| {
        let word = word.strip_prefix("is").or(word.strip_prefix("has")).unwrap_or(word);
        STEMS.iter().copied().find(|stem| word.starts_with(stem) && !word.starts_with("hyperp"))
    };
    words(name).filter(|word| word.len() > 3).find_map(stem).filter(|_| !name.contains("ymmetr"))
}

fn in_texts(node: &Node, find: &impl Fn(&str, super::Place) -> Option<Rule>) -> Option<Rule> {
    match &node.value {
        Value::Text(text) => find(text, node.place),
        Value::List(items) => items.iter().find_map(|item| in_texts(item, find)),
        Value::Map(_) => None,
    }
}

/// The first field anywhere inside a value that is a rule by its name.
pub(in crate::format::read) fn inside(node: &Node, is_in_list: bool) -> Option<Rule> {
    match &node.value {
        Value::Text(_) => None,
        Value::List(items) => items.iter().find_map(|item| inside(item, true)),
        Value::Map(fields) => fields.iter().find_map(|(key, node)| {
            let is_number = node.as_text().is_some_and(|text| text.parse::<u8>().is_ok());
            let is_cells_region = is_in_list && key == "region" && is_number;
            let region = || Rule::named(node.place, key, wording::houses_of(key));
            let deeper = || inside(node, false).filter(|_| !is_remark(key));
            is_cells_region.then(region).or_else(|| named(key, node)).or_else(deeper)
        }),
    }
}

/// Whether a field of this name says nothing of the rules, whatever words it has.
pub(in crate::format::read) fn is_remark(key: &str) -> bool {
    has_word(key, REMARKS) || Role::of(key).is_answer()
}

/// Whether the numbers in a field of this name are no rule.
pub(in crate::format::read) fn is_figure(key: &str) -> bool {
    has_word(key, FIGURES) || is_remark(key)
}

/// The rule that a field may be if it is neither the puzzle nor its answer.
pub(in crate::format::read) fn unused(key: &str, node: &Node) -> Option<Rule> {
    unused_among(key, node, false)
}

fn unused_among(key: &str, node: &Node, are_figures: bool) -> Option<Rule> {
    let deeper = |inner: &str, node| unused_among(inner, node, are_figures || is_figure(key));
    let rule = match &node.value {
        Value::Map(fields) => fields.iter().find_map(|(key, node)| deeper(key, node)),
        Value::Text(text) if !text.starts_with("[[") => wording::rule_in(text, node.place),
        _ if !are_figures && places_in(node, 2) >= 2 && !is_figure(key) => {
            let what = if key.is_empty() { "this list".into() } else { quote(key) };
            Some(Rule::suspected(node.place, &format!("{what} is not used, and")))
        }
        Value::List(items) => items.iter().find_map(|item| deeper(key, item)),
        Value::Text(_) => None,
    };
    rule.filter(|_| !is_remark(key))
}

/// How many small whole numbers and names of cells a value has. It stops once there are `enough`.
fn places_in(node: &Node, enough: usize) -> usize {
    let add =
        |sum: usize, node: &Node| if sum < enough { sum + places_in(node, enough) } else { sum };
    let is_place =
        |word: &&str| word.parse::<i16>().is_ok_and(|n| n < 1000) || wording::is_cell(word);
    match &node.value {
        Value::Text(text) => {
            let words = text.split([' ', ',', '[', ']', '<', '>']).filter(|word| !word.is_empty());
            if words.clone().all(|word| is_place(&word)) { words.count() } else { 0 }
        }
        Value::List(items) => items.iter().fold(0, add),
        Value::Map(fields) => {
            fields.iter().filter(|(key, _)| !is_figure(key)).map(|(_, node)| node).fold(0, add)
        }
    }
}
