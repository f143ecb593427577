//! The home folder, whose path holds the user's name.

use crate::text::shell_words;
use regex_lite::{Captures, Regex};
use std::path::PathBuf;
use std::sync::LazyLock;

/// What may come just before a path in a word or a message, as in `-I/path` or `file:///path`.
const BEFORE_A_PATH: &str = r"(^|[^\w./-]|-[A-Za-z]|://|\.\.)";

static HOME: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let home = home()?;
    // A program that is asked where it runs gives the path with its links followed.
    let paths = [home.canonicalize().unwrap_or_else(|_| home.clone()), home];
    pattern_for(&paths.map(|path| path.to_string_lossy().trim_end_matches('/').to_owned()))
});

static TILDE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(&format!("{BEFORE_A_PATH}~/")).expect("the pattern is sound"));

/// In a container it may be `/`, which names no one.
fn home() -> Option<PathBuf> {
    dirs::home_dir().filter(|home| home.is_absolute() && home.parent().is_some())
}

fn pattern_for(homes: &[String]) -> Option<Regex> {
    let homes: Vec<String> = homes.iter().map(|home| regex_lite::escape(home)).collect();
    Regex::new(&format!(r"{BEFORE_A_PATH}(?:{})(?:/|($|[^\w.-]))", homes.join("|"))).ok()
}

pub(crate) fn names_home(text: &str) -> bool {
    HOME.as_ref().is_some_and(|home| home.is_match(text))
}

pub(super) fn without_home(text: &str) -> String {
    HOME.as_ref().map_or_else(|| text.into(), |home| home.replace_all(text, "$1~/$2").into())
}

/// Undoes [`without_home`], with the home folder of whoever runs this.
pub(crate) fn with_home(text: &str) -> String {
    let home = home().unwrap_or_default().join("");
    TILDE
        .replace_all(text, |found: &Captures<'_>| format!("{}{}", &found[1], home.display()))
        .into()
}

/// A masked command as it could be typed. A shell expands `~` neither in quotes nor after `--flag=`.
pub(crate) fn to_shell(words: &[String]) -> String {
    let quoted = |text: &str| if text.is_empty() { String::new() } else { shell_words([text]) };
    let typed = |word: &String| match word.split_once("~/") {
        Some(("", rest)) => format!("~/{}", quoted(rest)),
        Some((flag, rest)) if flag.ends_with('=') => {
            format!("{}\"$HOME\"/{}", quoted(flag), quoted(rest))
        }
        _ => shell_words([word]),
    };
    words.iter().map(typed).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_home_folder_itself_is_hidden() {
        let home = pattern_for(&["/home/ada".into()]).unwrap();
        let hidden = |text| home.replace_all(text, "$1~/$2");
        assert_eq!(
            hidden("File \"/home/ada/s.py\" -I/home/ada x=/home/ada"),
            "File \"~/s.py\" -I~/ x=~/"
        );
        assert_eq!(
            hidden("/home/adam/s.py /mnt/home/ada/s.py"),
            "/home/adam/s.py /mnt/home/ada/s.py"
        );
    }

    #[test]
    fn a_shell_finds_the_home_folder_again() {
        let words = ["~/my study.toml", "--corpus=~/a.txt", "a~/b"].map(String::from);
        assert_eq!(to_shell(&words), "~/'my study.toml' --corpus=\"$HOME\"/a.txt 'a~/b'");
    }
}
