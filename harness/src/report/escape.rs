//! Text that stays text in Markdown and LaTeX.

use crate::text;

pub(crate) fn markdown(plain: &str) -> String {
    let mut escaped = String::new();
    for (index, character) in text::one_line(plain).chars().enumerate() {
        match character {
            '<' => escaped += "&lt;",
            '&' => escaped += "&amp;",
            // GitHub would notify whoever has that name, whatever escape is used.
            '@' => escaped += "@\u{200b}",
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '>' | '#' | '~' | '$' => {
                escaped.extend(['\\', character])
            }
            '+' | '-' | '='
                if index == 0 && plain[1..].starts_with(|c: char| !c.is_ascii_digit()) =>
            {
                escaped.extend(['\\', character])
            }
            _ => escaped.push(character),
        }
    }
    escaped
}

/// For pdfLaTeX with T1 fonts. A character that those lack is shown by its code point.
pub(crate) fn latex(plain: &str) -> String {
    let escape = |character: char| match character {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{character}"),
        '\\' => "\\textbackslash{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '|' => "\\textbar{}".into(),
        '<' | '>' => format!("${character}$"),
        '-' | '`' | '\'' => format!("{character}{{}}"),
        'µ' => "\\textmu{}".into(),
        '×' => "$\\times$".into(),
        '≥' => "$\\geq$".into(),
        '≤' => "$\\leq$".into(),
        '–' => "--".into(),
        '…' => "\\dots{}".into(),
        ' '..='~' | 'À'..='ÿ' => character.into(),
        _ => format!("[U+{:04X}]", u32::from(character)),
    };
    text::one_line(plain).chars().map(escape).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_is_disarmed() {
        assert_eq!(
            markdown("a|b_c </script> & [x](y)\n#"),
            r"a\|b\_c &lt;/script\> &amp; \[x\](y) \#"
        );
        assert_eq!(latex(r"5%_a&\input{x} 数"), r"5\%\_a\&\textbackslash{}input\{x\} [U+6570]");
    }
}
