//! The techniques of `human`, from the easiest, with how often each has been used.

use super::{CHIP_HEIGHT, Heading, TEXT_SIZE, WIDTH};
use crate::draw::Shapes;
use dokubench_solvers::Technique;
use std::collections::HashMap;

const COLUMN_WIDTH: f64 = WIDTH / 2.0;

#[derive(Default)]
pub(crate) struct Ladder(HashMap<Technique, usize>);

impl Ladder {
    pub(crate) fn heading() -> Heading {
        let note = "Each technique has its rating, and how often it has been used so far. \
            A step uses the first that makes progress.";
        Heading { name: "ladder", title: "The techniques", note: note.into() }
    }

    pub(crate) fn height() -> f64 {
        CHIP_HEIGHT * rows() as f64
    }

    pub(crate) fn count(&mut self, technique: Technique) {
        *self.0.entry(technique).or_default() += 1;
    }

    pub(crate) fn draw(&self, current: Option<Technique>) -> Shapes {
        let mut shapes = Shapes::default();
        for (place, technique) in Technique::all().enumerate() {
            let [x, y] =
                [(place / rows()) as f64 * COLUMN_WIDTH, (place % rows()) as f64 * CHIP_HEIGHT];
            if current == Some(technique) {
                shapes.rect("current", [x, y], [COLUMN_WIDTH - 6.0, CHIP_HEIGHT]);
            }
            let (uses, middle) = (self.0.get(&technique), y + CHIP_HEIGHT / 2.0);
            let name = format!("{} {}", technique.rating(), technique.name());
            shapes.text(
                if uses.is_some() { "" } else { "faded" },
                TEXT_SIZE,
                [x + 3.0, middle],
                &name,
            );
            if let Some(uses) = uses {
                shapes.text(
                    "uses end strong",
                    TEXT_SIZE,
                    [x + COLUMN_WIDTH - 10.0, middle],
                    &uses.to_string(),
                );
            }
        }
        shapes
    }
}

fn rows() -> usize {
    Technique::all().count().div_ceil(2)
}
