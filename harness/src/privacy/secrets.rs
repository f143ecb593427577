//! Values whose names say that they are secrets.

use crate::ordering::Sort;
use anyhow::{Context, Result};
use regex_lite::Regex;
use std::collections::HashSet;
use std::ops::Range;
use std::sync::LazyLock;

/// A name counts by its end, so `--max-tokens` and `--token-limit` are no secrets. Nor is a plain
/// `key`, which sorts a list in Python.
const NAME: &str = r"(?i:[\w.-]*(?:token|secret|passw(?:or)?d|passphrase|credentials?|authorization|[_.-]pwd|(?:db|sql|user|admin|proxy)[_.-]?pass|(?:api|access|private|secret|licen[cs]e|auth)[_.-]?key)|\B--?(?:key|auth|pass|pwd))|[A-Z0-9_]+_(?:KEY|PASS|PWD|PAT|AUTH)";
/// A value that starts with `$` or `{` only refers to a secret.
const VALUE: &str = r#"(?:"(?<a>[^"${][^"]*)"|'(?<b>[^'${][^']*)'|(?<c>[^\s"'${=-][^\s"'&;]*))"#;
/// An echo may have been cut short, so every piece of a secret that is this long is hidden.
const PIECE: usize = 6;

static WHOLE_NAME: LazyLock<Regex> = LazyLock::new(|| pattern(&format!("^(?:{NAME})$")));
static VARIABLE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\{env:(\w+)\}"));
/// The ways to give a secret within a text: a variable, a flag, source code, JSON, a header, a web
/// address, a user's account and a netrc file.
static FORMS: LazyLock<[Regex; 8]> = LazyLock::new(|| {
    [
        format!("(?<name>{NAME})={VALUE}"),
        format!(r"(?:^|\s)(?<name>-(?:{NAME})|--?(?:key|auth)) +{VALUE}"),
        format!(r#"(?<name>{NAME}) += *["'](?<c>[^\s"'${{][^\s"']{{{PIECE},}})["']"#),
        format!(r#"["'](?<name>{NAME})["'] *: *{VALUE}"#),
        format!(r"(?<name>(?i:authorization|\w+-[\w-]*(?:token|key))): +(?:(?i:bearer|basic|token) +)?{VALUE}"),
        r"://[^/:@\s]*:(?<c>[^/@\s${][^/@\s]*)@".into(),
        format!(r"(?:^|\s)(?:-u +|--user[ =])[A-Za-z][\w.@-]*:{VALUE}"),
        format!(r"\blogin\s+\S+\s+password\s+{VALUE}"),
    ]
    .map(|form| pattern(&form))
});

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is sound")
}

/// Whether a flag, a variable or a file is named as a secret is.
pub(crate) fn is_secret_name(name: &str) -> bool {
    WHOLE_NAME.is_match(name)
}

/// Where a secret's value stands in a text, and its name.
type Found<'a> = (Range<usize>, &'a str);

fn in_text(text: &str) -> Vec<Found<'_>> {
    let mut found: Vec<Found<'_>> = Vec::new();
    for form in FORMS.iter().flat_map(|form| form.captures_iter(text)) {
        let value =
            ["a", "b", "c"].iter().find_map(|group| form.name(group)).expect("a form has a value");
        let is_scheme = ["bearer", "basic", "token"].contains(&&*value.as_str().to_lowercase());
        let is_apart = |(at, _): &Found<'_>| at.end <= value.start() || value.end() <= at.start;
        if !is_scheme && found.iter().all(is_apart) {
            found.push((value.range(), form.name("name").map_or("password", |name| name.as_str())));
        }
    }
    found.order_by_key(|(place, _)| place.start);
    found
}

/// A word needs no quotes, so its value may be anything. After `-c`, though, it is a script.
fn in_word<'a>(previous: &'a str, word: &'a str) -> Vec<Found<'a>> {
    let is_literal = |value: &str| !value.is_empty() && !value.starts_with('{');
    let is_flag = previous.starts_with('-');
    match word.split_once('=') {
        _ if is_flag && is_secret_name(previous) && is_literal(word) && !word.starts_with("--") => {
            vec![(0..word.len(), previous)]
        }
        Some((name, value))
            if is_secret_name(name)
                && is_literal(value)
                && !(is_flag && previous.ends_with('c') && word.contains(' ')) =>
        {
            vec![(name.len() + 1..word.len(), name)]
        }
        _ if ["-u", "--user"].contains(&previous) => {
            let start = previous.len() + 1;
            let moved =
                |(place, _): Found<'_>| (place.start - start..place.end - start, "password");
            in_text(&format!("{previous} {word}")).into_iter().map(moved).collect()
        }
        _ => in_text(word),
    }
}

fn in_command(words: &[String]) -> impl Iterator<Item = (&str, Vec<Found<'_>>)> {
    let previous = std::iter::once("").chain(words.iter().map(String::as_str));
    previous.zip(words).map(|(previous, word)| (word.as_str(), in_word(previous, word)))
}

fn with_references(text: &str, secrets: &[Found<'_>]) -> String {
    let mut text = text.to_owned();
    for (place, name) in secrets.iter().rev() {
        let variable = name.trim_start_matches('-').replace(['-', '.'], "_").to_uppercase();
        // A shell keeps its folder in PWD.
        let variable = if variable == "PWD" { "PASSWORD" } else { &variable };
        text.replace_range(place.clone(), &format!("{{env:{variable}}}"));
    }
    text
}

pub(crate) fn has_secret(text: &str) -> bool {
    !in_text(text).is_empty()
}

pub(super) fn without_secrets(text: &str) -> String {
    with_references(text, &in_text(text))
}

pub(super) fn command_without_secrets(words: &[String]) -> Vec<String> {
    in_command(words).map(|(word, secrets)| with_references(word, &secrets)).collect()
}

/// A word with each `{env:NAME}` filled in from the environment.
pub(crate) fn with_variables(word: &str) -> Result<String> {
    let mut filled = word.to_owned();
    for (reference, [name]) in VARIABLE.captures_iter(word).map(|found| found.extract()) {
        let value = std::env::var(name).ok().with_context(|| {
            format!("a command has {reference}, so set the environment variable {name}")
        })?;
        filled = filled.replace(reference, &value);
    }
    Ok(filled)
}

/// The secrets in these commands, in the variables that they refer to, and in the environment.
pub(super) fn values_given_to<'a>(commands: impl Iterator<Item = &'a Vec<String>>) -> Vec<String> {
    let (mut values, mut variables) = (Vec::new(), Vec::new());
    for (word, secrets) in commands.flat_map(|words| in_command(words)) {
        values.extend(secrets.into_iter().map(|(place, _)| word[place].to_owned()));
        variables.extend(VARIABLE.captures_iter(word).map(|found| found[1].to_owned()));
    }
    for (name, value) in std::env::vars_os() {
        let (name, value) = (name.to_string_lossy(), value.to_string_lossy());
        let is_secret = is_secret_name(&name) || variables.iter().any(|known| *known == name);
        if is_secret && !std::path::Path::new(&*value).exists() {
            values.push(value.into());
        }
    }
    values
}

/// The values in these commands that a run does not store, but that may be settings, as `SORT_KEY`
/// is. A token or a password is none, and may be renewed.
pub(crate) fn hidden_settings<'a>(commands: impl Iterator<Item = &'a Vec<String>>) -> Vec<String> {
    // As a flag in lower case, only the names that leave no doubt are those of secrets.
    let may_be_a_setting = |name: &str| {
        let flag = format!("--{}", name.trim_start_matches('-').to_lowercase());
        !is_secret_name(&flag) && !flag.ends_with("pass")
    };
    let mut values = Vec::new();
    for (word, secrets) in commands.flat_map(|words| in_command(words)) {
        let written = secrets.into_iter().filter(|(_, name)| may_be_a_setting(name));
        values.extend(written.map(|(place, _)| word[place].to_owned()));
        let variables = VARIABLE.captures_iter(word).filter(|found| may_be_a_setting(&found[1]));
        values.extend(variables.flat_map(|found| std::env::var(&found[1])));
    }
    values
}

/// The text with `***` in place of each stretch that is part of one of these values.
pub(super) fn without_values(text: &str, values: &[String]) -> String {
    let pieces: HashSet<&[u8]> =
        values.iter().flat_map(|value| value.as_bytes().windows(PIECE)).collect();
    let mut is_secret = vec![false; text.len()];
    for (start, piece) in text.as_bytes().windows(PIECE).enumerate() {
        if pieces.contains(piece) {
            is_secret[start..start + PIECE].fill(true);
        }
    }
    let mut shown = String::new();
    for (place, character) in text.char_indices() {
        if !is_secret[place] {
            shown.push(character);
        } else if !shown.ends_with("***") {
            shown.push_str("***");
        }
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    fn masked(words: &[&str]) -> String {
        let words: Vec<String> = words.iter().map(|&word| word.into()).collect();
        let once = command_without_secrets(&words);
        assert_eq!(command_without_secrets(&once), once);
        once.join(" ")
    }

    #[test]
    fn a_secret_is_masked_however_it_is_passed() {
        for (words, expected) in [
            (&["--token=s3 cret"][..], "--token={env:TOKEN}"),
            (&["--api-key", "s3", "x"], "--api-key {env:API_KEY} x"),
            (
                &["env", "PGPASSWORD=s3", "OPENAI_KEY=s3"],
                "env PGPASSWORD={env:PGPASSWORD} OPENAI_KEY={env:OPENAI_KEY}",
            ),
            (
                &["-c", "TOKEN=s3 ./a --password 's 3' b"],
                "-c TOKEN={env:TOKEN} ./a --password '{env:PASSWORD}' b",
            ),
            (&["--db-pass=s3", "--pwd", "s3"], "--db-pass={env:DB_PASS} --pwd {env:PASSWORD}"),
            (&["-u", "me:s3", "-u", "1000:1000"], "-u me:{env:PASSWORD} -u 1000:1000"),
            (&["machine h login me password s3"], "machine h login me password {env:PASSWORD}"),
            (&["--env=HF_TOKEN=s3"], "--env=HF_TOKEN={env:HF_TOKEN}"),
            (
                &["https://me:s3@h/?access_token=s3&n=1"],
                "https://me:{env:PASSWORD}@h/?access_token={env:ACCESS_TOKEN}&n=1",
            ),
            (&["Authorization: Bearer s3"], "Authorization: Bearer {env:AUTHORIZATION}"),
            (&[r#"{"apiKey": "s3"}"#], r#"{"apiKey": "{env:APIKEY}"}"#),
        ] {
            assert_eq!(masked(words), expected);
        }
    }

    #[test]
    fn ordinary_settings_are_left_alone() {
        for word in [
            "--max-tokens=9",
            "--token-limit=9",
            "--sort-key=degree",
            "--first-pass=singles",
            "min(a, key=len)",
            "x --token=$TOKEN",
            "Unexpected token: }",
            "PWD=/a",
        ] {
            assert_eq!(masked(&[word]), word);
        }
    }

    #[test]
    fn no_password_is_taken_for_a_setting() {
        let words = ["--pwd=a", "--pass=b", "--key=c", "MAIL_PASS=d", "SORT_KEY=fast"];
        assert_eq!(hidden_settings([&words.map(String::from).into()].into_iter()), ["fast"]);
    }

    #[test]
    fn an_echo_is_hidden_even_if_it_was_cut() {
        let secret = ["ghp_0123456789abcdef".to_owned()];
        assert_eq!(without_values("bad ghp_0123…9abcdef, é", &secret), "bad ***…***, é");
    }
}
