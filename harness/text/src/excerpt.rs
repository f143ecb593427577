//! The lines of a program's output that say why it failed.

use super::terminal::{printable, shorten};

/// In lower case, what compilers and runtimes put in the line that gives the cause.
const SIGNS: [&str; 7] =
    ["error", "exception", "panicked", "fatal", "fault", "undefined", "not found"];
const LONGEST_LINE: usize = 200;

/// The first error of a build, since the rest often follow from it.
pub fn build_excerpt(output: &str) -> String {
    let lines = lines_of(output);
    let cause = lines.iter().position(|line| is_a_cause(line));
    around(&lines, cause.unwrap_or(lines.len()), if cause.is_some() { 4 } else { 25 }, 25)
}

/// The last error of a crash. A Python traceback stands above it, and one of Java's or Node's below.
pub fn crash_excerpt(output: &str) -> String {
    let lines = lines_of(output);
    around(&lines, lines.iter().rposition(|line| is_a_cause(line)).unwrap_or(lines.len()), 12, 8)
}

/// The one line of a message that best says what went wrong.
pub fn cause_in(message: &str) -> &str {
    let lines = || message.lines().filter(|line| !line.trim().is_empty());
    lines().skip(1).find(|line| is_a_cause(line)).or(lines().next_back()).unwrap_or_default().trim()
}

fn lines_of(output: &str) -> Vec<String> {
    let colourless = anstream::adapter::strip_str(output).to_string();
    let mut lines: Vec<String> =
        colourless.split(['\n', '\r']).map(|line| line.trim_end().into()).collect();
    lines.retain(|line| !line.is_empty());
    // A runaway recursion repeats one line.
    lines.dedup();
    lines
}

/// A frame of a traceback, or a line of source, is indented. It may name an error, but is not one.
fn is_a_cause(line: &str) -> bool {
    let line = line.to_lowercase().replace("default", "");
    !line.starts_with(char::is_whitespace) && SIGNS.iter().any(|sign| line.contains(sign))
}

fn around(lines: &[String], place: usize, before: usize, after: usize) -> String {
    let kept = place.saturating_sub(before)..lines.len().min(place + after + 1);
    let clipped = |line: &String| match line.chars().count() {
        ..=LONGEST_LINE => printable(line).into(),
        _ => shorten(line, LONGEST_LINE),
    };
    let mut shown: Vec<String> = lines[kept.clone()].iter().map(clipped).collect();
    if kept.start > 0 {
        shown.insert(0, "…".into());
    }
    if kept.end < lines.len() {
        shown.push("…".into());
    }
    shown.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cause_is_kept_whatever_is_printed_round_it() {
        let noise =
            |word: &str| (0..500).map(|count| format!("{word} {count}\n")).collect::<String>();
        let java = noise("trying")
            + "Exception in thread \"main\" java.lang.StackOverflowError\n"
            + &noise("\tat Error.go");
        let excerpt = crash_excerpt(&java);
        assert!(
            excerpt.contains("StackOverflowError\n\tat Error.go 0\n")
                && excerpt.lines().count() < 25
        );

        let make = noise("[INFO] banner")
            + "a.c:2: error: expected ';'\n"
            + &noise("note")
            + "make: Error 1";
        assert_eq!(cause_in(&build_excerpt(&make)), "a.c:2: error: expected ';'");
        assert_eq!(crash_excerpt("one\n\ntwo\n"), "one\ntwo");
    }
}
