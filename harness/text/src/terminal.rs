//! Text that cannot steer a terminal, cut to fit where it must.

use std::borrow::Cow;

/// Whether a character could steer a terminal, reverse the text around it or break an SVG file.
pub(super) fn is_steering(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// Text with a mark in place of each steering character. It keeps its lines and its tabs.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_harmful = |c: char| is_steering(c) && !matches!(c, '\n' | '\t');
    if text.contains(is_harmful) {
        text.replace(is_harmful, "\u{fffd}").into()
    } else {
        text.into()
    }
}

/// Text on one line, with no steering character.
pub fn one_line(text: &str) -> String {
    let is_gap = |c: char| is_steering(c) || c.is_whitespace();
    text.split(is_gap).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// At most `most` characters. The middle goes, since similar names differ at their ends. Prose is
/// cut between words.
pub fn shorten(text: &str, most: usize) -> String {
    let characters: Vec<char> = one_line(text).chars().collect();
    if characters.len() <= most {
        return characters.into_iter().collect();
    }
    let (head, tail) = (most / 2, characters.len() - (most - 1) / 2);
    let is_gap = |&place: &usize| characters[place] == ' ';
    let head = (head / 2..head).rfind(is_gap).map_or(head, |gap| gap + 1);
    let tail = (tail..tail + (characters.len() - tail) / 2).find(is_gap).unwrap_or(tail);
    characters[..head].iter().chain(&['…']).chain(&characters[tail..]).collect()
}

/// Prose in lines that fit a terminal.
pub fn wrap(prose: &str) -> String {
    textwrap::fill(&one_line(prose), 100)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_text_keeps_both_ends_and_no_control_character() {
        assert_eq!(shorten("a\u{1b}b\n", 9), "a b");
        assert_eq!(shorten("sat:encoding=minimal", 9), "sat:…imal");
        assert_eq!(
            shorten("the compiler has found several mistakes in line two", 32),
            "the compiler … in line two"
        );
    }
}
