//! Advice on a mistyped name.

/// A name is taken for a slip of the hand if it is at most this many edits away, or this alike.
const MOST_EDITS: usize = 2;
const LEAST_LIKENESS: f64 = 0.8;
/// A longer list of choices would bury the message.
const MOST_LISTED: usize = 60;

/// The known name that `name` was probably meant to be, if there is one.
pub fn nearest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let likeness = |other: &str| strsim::jaro_winkler(name, other);
    let edits = |other: &str| strsim::damerau_levenshtein(name, other);
    let is_near = |other: &&str| {
        likeness(other) > LEAST_LIKENESS
            || (edits(other) <= MOST_EDITS && edits(other) < name.len())
    };
    known.iter().copied().filter(is_near).min_by_key(|other| edits(other))
}

/// Whether `name` is `known` but for one letter that is lost, added, changed or out of turn.
pub fn is_slip_for(name: &str, known: &str) -> bool {
    name.len().abs_diff(known.len()) < 2 && strsim::damerau_levenshtein(name, known) < 2
}

/// The end of a message about a name that is not among `known`: the nearest, and all the choices.
pub fn suggest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    advice(name, &Vec::from_iter(known))
}

/// It stands apart from the generic [`suggest`], so that it is compiled only once.
fn advice(name: &str, known: &[&str]) -> String {
    let mut choices = known[..known.len().min(MOST_LISTED)].join(", ");
    if known.len() > MOST_LISTED {
        choices += &format!(" and {} more", known.len() - MOST_LISTED);
    }
    match nearest(name, known) {
        Some(near) => format!("did you mean `{near}`? The choices are {choices}"),
        None => format!("the choices are {choices}"),
    }
}
