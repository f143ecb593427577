//! Which time a study ranks and limits by.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[derive(strum::EnumMessage, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Clock {
    #[default]
    #[strum(message = "The time that passes")]
    Wall,
    #[strum(message = "The CPU time of all of a solver's threads and children")]
    Cpu,
}

impl Clock {
    /// Picks one of a solve's two times. A solve with no CPU time has only the other.
    pub(crate) fn read(self, wall_ns: u64, cpu_ns: Option<u64>) -> u64 {
        cpu_ns.filter(|_| self == Self::Cpu).unwrap_or(wall_ns)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Wall => "wall time",
            Self::Cpu => "CPU time",
        }
    }
}
