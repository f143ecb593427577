//! `{name}` in a command: filling in those that we know, and refusing the rest.

use crate::text;
use anyhow::{Result, bail};
use dokubench_model::spelling;

/// Each option with one of its values.
pub(super) type Mix = Vec<(String, String)>;

pub(super) fn with_settings(name: &str, mix: &Mix) -> String {
    let settings: Vec<String> = mix.iter().map(|(key, value)| format!("{key}={value}")).collect();
    if mix.is_empty() { name.to_owned() } else { format!("{name}:{}", settings.join(",")) }
}

/// A command with the options in `mix` filled in. The `later` names stay, for its adapter to fill.
/// `{{name}}` stands for the text `{name}`.
pub(super) fn fill(words: &[String], mix: &Mix, later: &[&str]) -> Result<Vec<String>> {
    let known: Vec<&str> =
        mix.iter().map(|(key, _)| key.as_str()).chain(later.iter().copied()).collect();
    let fill_word = |word: &String| {
        let mut filled = word.clone();
        for (before, name) in names_in(word).filter(|(_, name)| !known.contains(name)) {
            // A script has braces of its own, so only a near miss there is taken for a mistake.
            let is_script =
                word.contains(char::is_whitespace) && spelling::nearest(name, &known).is_none();
            if before.ends_with('{') && !word.contains(char::is_whitespace) {
                filled = filled.replace(&format!("{{{{{name}}}}}"), &format!("{{{name}}}"));
            } else if !is_script && !before.ends_with(['$', '{']) {
                let advice = if known.is_empty() {
                    "this command takes none".into()
                } else {
                    text::suggest(name, known.iter().copied())
                };
                bail!(
                    "unknown placeholder `{{{name}}}` in `{}`; {advice}. To pass it as text, double its braces",
                    text::shorten(word, 60)
                );
            }
        }
        Ok(mix.iter().fold(filled, |word, (key, value)| word.replace(&format!("{{{key}}}"), value)))
    };
    words.iter().map(fill_word).collect()
}

/// Each `{name}` in a word, after the text that comes before its brace.
fn names_in(word: &str) -> impl Iterator<Item = (&str, &str)> {
    word.match_indices('{').filter_map(|(at, _)| {
        let (name, _) = word[at + 1..].split_once('}')?;
        let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
        is_name.then_some((&word[..at], name))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filled(word: &str) -> Result<String> {
        Ok(fill(&[word.into()], &vec![("mode".into(), "fast".into())], &["file"])?.remove(0))
    }

    #[test]
    fn a_mistyped_name_is_refused_and_a_scripts_own_braces_are_not() {
        assert_eq!(filled("--{mode}={file}").unwrap(), "--fast={file}");
        assert_eq!(filled("{{print}}").unwrap(), "{print}");
        for text in ["${HOME}", "print(f'{count} {{x}}')", "{}", "a{1,2}"] {
            assert_eq!(filled(text).unwrap(), text);
        }
        assert!(filled("{input}").unwrap_err().to_string().contains("the choices are mode, file"));
        assert!(filled("cat {fiel}").unwrap_err().to_string().contains("did you mean `file`?"));
    }
}
