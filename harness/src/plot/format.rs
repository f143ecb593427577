//! The size of a figure on paper, and whether it has a title and notes.

/// A figure is drawn in units of this many to the inch, whatever its width. So text keeps its size
/// in points, and a narrow figure is laid out again instead of shrunk.
pub(super) const UNITS_PER_INCH: f64 = 300.0;
/// In a narrower figure, the labels would leave no room for the data.
const LEAST_INCHES: f64 = 2.5;
const MOST_INCHES: f64 = 20.0;

/// The width of a figure, and whether it has a title and notes. The default is 7 inches, with both.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FigureFormat {
    inches: f64,
    pub(crate) is_bare: bool,
}

impl Default for FigureFormat {
    fn default() -> Self {
        Self { inches: 7.0, is_bare: false }
    }
}

impl FigureFormat {
    /// Sets its width on paper, which may be 2.5 to 20 inches. No text is under 7 points at any width.
    pub fn with_width_in_inches(self, inches: f64) -> Self {
        Self { inches, ..self }
    }

    /// Leaves out the title and the notes, for a paper whose caption takes their place.
    pub fn bare(self) -> Self {
        Self { is_bare: true, ..self }
    }

    pub(super) fn check(self) -> anyhow::Result<()> {
        anyhow::ensure!(
            (LEAST_INCHES..=MOST_INCHES).contains(&self.inches),
            "a figure must be {LEAST_INCHES} to {MOST_INCHES} inches wide, not {}",
            crate::units::three_figures(self.inches)
        );
        Ok(())
    }

    /// Returns the width in drawing units (see `UNITS_PER_INCH`).
    pub(super) fn width(self) -> i32 {
        (self.inches * UNITS_PER_INCH).round() as i32
    }
}
