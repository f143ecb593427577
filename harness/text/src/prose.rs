//! Small jobs on the sentences of figures, slides and replays.

/// Breaks text between words. A word joins the last line if that then `fits`, and otherwise
/// `start_line` makes a new line of it.
pub fn break_lines(
    text: &str,
    fits: impl Fn(&str) -> bool,
    start_line: impl Fn(&str) -> String,
) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if fits(&format!("{line} {word}")) => *line += &format!(" {word}"),
            _ => lines.push(start_line(word)),
        }
    }
    lines
}

/// The text with its first letter in upper case.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
