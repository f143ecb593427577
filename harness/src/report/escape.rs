//! Escapes plain text so that Markdown and LaTeX do not read it as markup.

use crate::text;

/// Text between two backticks is set as code, inside which nothing is markup. The rest is escaped,
/// but only where a character could be markup, so that the source stays readable too.
pub(crate) fn markdown(plain: &str) -> String {
    let (line, mut escaped) = (text::one_line(plain), String::new());
    let mut rest = &*line;
    while let Some(character) = rest.chars().next() {
        rest = &rest[character.len_utf8()..];
        let is_inside_a_word =
            escaped.ends_with(char::is_alphanumeric) && rest.starts_with(char::is_alphanumeric);
        match character {
            // Markdown pairs a run of several backticks differently, so only single ones may start
            // code.
            '`' if let Some((code, after)) = rest.split_once('`')
                && !code.is_empty()
                && !escaped.ends_with('`')
                && !after.starts_with('`') =>
            {
                escaped.extend(["`", code, "`"]);
                rest = after;
            }
            '<' => escaped += "&lt;",
            '&' => escaped += "&amp;",
            // GitHub notifies the user named after an `@` even if it is escaped, so a zero-width
            // space goes between the two.
            '@' => escaped += "@\u{200b}",
            '_' if is_inside_a_word => escaped.push(character),
            '\\' | '`' | '*' | '_' | '[' | '~' | '$' => escaped.extend(['\\', character]),
            '>' | '#' | '+' | '-' | '='
                if escaped.is_empty()
                    && rest.starts_with(|c: char| character == '>' || !c.is_ascii_digit()) =>
            {
                escaped.extend(['\\', character])
            }
            _ => escaped.push(character),
        }
    }
    escaped
}

/// Escapes text for a table cell, where a `|` would end the cell even inside code.
pub(super) fn markdown_cell(plain: &str) -> String {
    markdown(plain).replace('|', "\\|")
}

/// The preamble that the output of [`latex`] needs. Its `\glyph` command shows a character under a
/// Unicode engine, and the code point of that character under pdfLaTeX.
pub(crate) const LATEX_NEEDS: &str = "% \\usepackage{booktabs,graphicx}; under pdfLaTeX, also \\usepackage[T1]{fontenc}\n\
    \\providecommand{\\glyph}[2]{\\ifdefined\\Umathchar#1\\else[U+#2]\\fi}\n";

/// Whether pdfLaTeX's T1 fonts have a character: they have Latin-1 and most of Latin Extended-A.
pub(super) fn is_in_t1(character: char) -> bool {
    matches!(character, ' '..='~' | 'À'..='ž' | 'Ș'..='ț') && !"ĦħĸĿŀŉŦŧ".contains(character)
}

/// Escapes text so that any LaTeX engine can typeset it.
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
        _ if is_in_t1(character) => character.into(),
        _ => format!("\\glyph{{{character}}}{{{:04X}}}", u32::from(character)),
    };
    text::one_line(plain).chars().map(escape).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_is_disarmed() {
        assert_eq!(
            markdown_cell("a|b_c </script> & [x](y)\n#"),
            r"a\|b_c &lt;/script> &amp; \[x](y) #"
        );
        assert_eq!(markdown("> `my_*solver*` _is_ `a|b"), r"\> `my_*solver*` \_is\_ \`a|b");
        assert_eq!(markdown("``<b>`` `|`"), r"\`\`&lt;b>\`\` `|`");
        assert_eq!(
            latex(r"5%_a&\input{x} 数"),
            r"5\%\_a\&\textbackslash{}input\{x\} \glyph{数}{6570}"
        );
        assert_eq!(latex("Šimić"), "Šimić");
    }
}
