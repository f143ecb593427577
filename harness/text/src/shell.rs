//! Commands that can be pasted into a shell.

use super::terminal::is_steering;

/// A command as it could be typed into a POSIX shell.
pub fn shell_words(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    // shlex would also quote `=` and `,`, which nearly every flag and spec has.
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_./:=,+%@".contains(c);
    let quote = |word: &str| match word {
        word if !word.is_empty() && word.chars().all(is_plain) => word.to_owned(),
        word if word.contains(|c| is_steering(c) && c != '\n') => dollar_quoted(word),
        word => shlex::try_quote(word).expect("NUL is a steering character").into(),
    };
    words.into_iter().map(|word| quote(word.as_ref())).collect::<Vec<_>>().join(" ")
}

/// A word as `$'…'`, in which a character that must not be printed can still be typed.
fn dollar_quoted(word: &str) -> String {
    let escape = |character: char| match character {
        '\'' | '\\' => format!("\\{character}"),
        _ if is_steering(character) => {
            character.to_string().bytes().map(|byte| format!("\\{byte:03o}")).collect()
        }
        _ => character.into(),
    };
    format!("$'{}'", word.chars().map(escape).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shell_sees_each_word_as_text() {
        assert_eq!(shell_words(["run", "a b", "it's", "$x", ""]), r#"run 'a b' "it's" '$x' ''"#);
        assert_eq!(shell_words(["it's\u{1b}[2J"]), r"$'it\'s\033[2J'");
    }
}
