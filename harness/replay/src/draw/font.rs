//! The measures of the built-in font, DejaVu Sans.

use std::sync::LazyLock;
use ttf_parser::Face;

static BUILT_IN: LazyLock<Face<'static>> =
    LazyLock::new(|| Face::parse(dejavu::sans::regular(), 0).expect("the built-in font is valid"));

/// Whether the font has this character.
pub fn is_built_in(character: char) -> bool {
    character.is_ascii() || BUILT_IN.glyph_index(character).is_some()
}

/// The width of a text in ems. A character from another font is given a whole em, as Chinese needs.
pub fn width_in_ems(text: &str) -> f64 {
    // To look a character up in the font took most of the time of a long replay.
    static OF_ASCII: LazyLock<Vec<f64>> = LazyLock::new(|| ('\0'..='\x7f').map(advance).collect());
    let width = |it: char| if it.is_ascii() { OF_ASCII[it as usize] } else { advance(it) };
    text.chars().map(width).sum()
}

fn advance(character: char) -> f64 {
    let advance =
        BUILT_IN.glyph_index(character).and_then(|glyph| BUILT_IN.glyph_hor_advance(glyph));
    advance.map_or(1.0, |advance| f64::from(advance) / f64::from(BUILT_IN.units_per_em()))
}
