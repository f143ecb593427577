//! The built-in font, and the system's fonts for the characters that it lacks.

use crate::ordering::{Sort, distinct};
use dokubench_replay::draw::font::is_built_in;
use resvg::usvg::fontdb::{Database, FaceInfo, Source, Style, Weight};
use std::sync::{Arc, LazyLock};
use ttf_parser::Face;

/// It is slow to list, and so is listed only once some text needs it.
static SYSTEM: LazyLock<Database> = LazyLock::new(|| {
    let mut database = Database::new();
    database.load_system_fonts();
    database
});

/// The fonts to draw `text` with.
pub(super) fn database_for(text: &str) -> Database {
    let mut database = Database::new();
    database.load_font_source(Source::Binary(Arc::new(dejavu::sans::regular())));
    database.load_font_source(Source::Binary(Arc::new(dejavu::sans::bold())));
    for face in system_faces_for(text.chars().filter(|&character| !is_built_in(character))) {
        database.push_face_info(face.clone());
    }
    database
}

/// The names of system fonts that have these characters, as far as any do.
pub(crate) fn system_families_for(characters: impl Iterator<Item = char>) -> Vec<String> {
    let family = |face: &FaceInfo| Some(face.families.first()?.0.clone());
    system_faces_for(characters).into_iter().filter_map(family).collect()
}

/// Upright sans-serif faces of the usual weight are tried first.
fn system_faces_for(characters: impl Iterator<Item = char>) -> Vec<&'static FaceInfo> {
    let (mut wanted, mut chosen) = (distinct(characters), Vec::new());
    if wanted.is_empty() {
        return chosen;
    }
    let mut faces: Vec<&FaceInfo> = SYSTEM.faces().collect();
    faces.order_by_key(|&face| {
        let name = &face.post_script_name;
        (
            face.style != Style::Normal,
            face.weight.0.abs_diff(Weight::NORMAL.0),
            face.monospaced || name.contains("Mono"),
            !name.contains("Sans"),
            name,
        )
    });
    for face in faces {
        let before = wanted.len();
        SYSTEM.with_face_data(face.id, |data, index| {
            if let Ok(face) = Face::parse(data, index) {
                wanted.retain(|&character| face.glyph_index(character).is_none());
            }
        });
        if wanted.len() < before {
            chosen.push(face);
        }
        if wanted.is_empty() {
            break;
        }
    }
    chosen
}
