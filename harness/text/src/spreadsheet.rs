//! Text that a spreadsheet shows, and does not run.

use std::borrow::Cow;

/// A spreadsheet runs a cell that starts with one of these. The apostrophe is our own escape.
const ACTIVE_IN_SPREADSHEETS: [char; 7] = ['=', '+', '-', '@', '\t', '\r', '\''];

/// Text for a CSV field, with an apostrophe in front if a spreadsheet would take it for a formula.
pub fn to_spreadsheet(text: &str) -> Cow<'_, str> {
    if text.starts_with(ACTIVE_IN_SPREADSHEETS) { format!("'{text}").into() } else { text.into() }
}

/// Undoes [`to_spreadsheet`].
pub fn from_spreadsheet(field: &str) -> &str {
    field.strip_prefix('\'').unwrap_or(field)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_are_defused_and_restored() {
        for text in ["=1+1", "-x", "'quoted", "plain", ""] {
            assert!(!to_spreadsheet(text).starts_with(['=', '-']));
            assert_eq!(from_spreadsheet(&to_spreadsheet(text)), text);
        }
    }
}
