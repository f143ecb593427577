//! The ratings that a recipe asks for.

use super::GenerateError;
use crate::{Rating, Technique};
use std::fmt;
use std::str::FromStr;

/// Some neighbouring ratings, with at least one that a puzzle can have.
///
/// It parses from `2.6`, `2.6..3.4` (which includes both ends), `4.2..`, `..2.3` or `>4.4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RatingRange {
    least: Rating,
    most: Rating,
}

impl RatingRange {
    pub(super) fn contains(self, rating: Rating) -> bool {
        (self.least..=self.most).contains(&rating)
    }
}

impl FromStr for RatingRange {
    type Err = GenerateError;

    fn from_str(text: &str) -> Result<Self, GenerateError> {
        let scale = || Technique::all().map(Technique::rating);
        let bound = |end: &str, open: f64| match end.trim() {
            "" if text.contains("..") => Ok(open),
            end => end.parse().ok().filter(|number: &f64| number.is_finite()).ok_or_else(|| {
                GenerateError(
                    "write a rating such as 2.6, a range such as 2.6..3.4 or 4.2.., or >4.4".into(),
                )
            }),
        };
        let (least, most) = match (text.trim().strip_prefix('>'), text.split_once("..")) {
            (Some(below), _) => (bound(below, 0.0)?.next_up(), f64::INFINITY),
            (_, Some((least, most))) => (bound(least, 0.0)?, bound(most, f64::INFINITY)?),
            _ => (bound(text, 0.0)?, bound(text, 0.0)?),
        };
        // Ratings beyond the scale cannot be told apart, so a range takes all of them or none.
        let top = scale().filter_map(Rating::number).fold(0.0, f64::max);
        if least > top.next_up() || (most > top && most.is_finite()) {
            return Err(GenerateError(format!(
                "ratings above {top} cannot be told apart; write >{top} for all of them, or leave the range's end open"
            )));
        }
        let is_within =
            |rating: &Rating| (least..=most).contains(&rating.number().unwrap_or(f64::INFINITY));
        let within: Vec<Rating> = scale().chain([Rating::BEYOND]).filter(is_within).collect();
        match (within.first(), within.last()) {
            (Some(&least), Some(&most)) => Ok(Self { least, most }),
            _ => {
                let ratings: Vec<String> = scale().map(|rating| rating.to_string()).collect();
                Err(GenerateError(format!(
                    "no puzzle has such a rating; the scale is {}",
                    ratings.join(", ")
                )))
            }
        }
    }
}

impl fmt::Display for RatingRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { least, most } if least == most => write!(f, "{least}"),
            Self { least, most: Rating::BEYOND } => write!(f, "{least}.."),
            Self { least, most } => write!(f, "{least}..{most}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_narrows_to_the_ratings_that_exist() {
        for (text, shown) in [
            ("2.6..3.4", "2.6..3.4"),
            (" 2.1 .. 3.1", "2.3..3.0"),
            ("3", "3.0"),
            ("..2", "1.0..2.0"),
            ("4.2..", "4.2.."),
            (">4", "4.2.."),
            (">4.4", ">4.4"),
        ] {
            assert_eq!(text.parse::<RatingRange>().unwrap().to_string(), shown);
            assert_eq!(shown.parse::<RatingRange>(), text.parse());
        }
    }

    #[test]
    fn a_range_that_cannot_be_met_is_refused() {
        for (text, advice) in [
            ("2.7", "the scale is 1.0, 1.2"),
            ("3.4..2.6", "no puzzle"),
            ("5..7", "cannot be told apart"),
            ("4..7", "cannot be told apart"),
            (">7", "cannot be told apart"),
            ("hard", "such as 2.6"),
            ("nan", "such as 2.6"),
            ("", "such as 2.6"),
        ] {
            let error = text.parse::<RatingRange>().unwrap_err().to_string();
            assert!(error.contains(advice), "{text}: {error}");
        }
    }
}
