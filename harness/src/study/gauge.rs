//! What a study measures of a solve, beside its answer and its counters.

use serde::{Deserialize, Serialize};

/// The `metric` of a study. A view has a metric too, which may be any counter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[derive(strum::EnumMessage, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Gauge {
    #[default]
    #[strum(message = "The time of each solve")]
    Time,
    /// Time is measured too, but the instructions are what is compared.
    #[strum(message = "The instructions that each solve executes, counted under valgrind")]
    Instructions,
}

impl Gauge {
    pub(crate) fn name(self) -> &'static str {
        self.into()
    }

    /// The change that does not count, unless the user says otherwise.
    pub(crate) fn usual_threshold(self) -> f64 {
        match self {
            Self::Time => 0.05,
            Self::Instructions => 0.005,
        }
    }
}
