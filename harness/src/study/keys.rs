//! Reading the keys of a study file as their flags would be read.

use anyhow::{Result, anyhow, bail};

/// A value as it would be typed in a flag.
pub(super) fn word(value: &toml::Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// Reads a key as its flag would be read, whether it was written as a string or as a number.
pub(super) fn setting<T, E: std::fmt::Display>(
    key: &str,
    value: Option<&toml::Value>,
    parse: impl Fn(&str) -> Result<T, E>,
) -> Result<Option<T>> {
    value.map(|value| parse(&word(value)).map_err(|cause| anyhow!("{key}: {cause}"))).transpose()
}

/// The value that has this name, among the few that an option takes.
pub(crate) fn choice<T: strum::VariantArray + Copy + Into<&'static str>>(name: &str) -> Result<T> {
    let names = T::VARIANTS.iter().map(|&value| value.into());
    match names.clone().position(|known| known == name) {
        Some(index) => Ok(T::VARIANTS[index]),
        None => bail!("unknown `{name}`; {}", crate::text::suggest(name, names)),
    }
}
