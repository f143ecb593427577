//! The built-in solvers, and the registry that lists them.

mod band;
mod capabilities;
mod cdcl;
mod counted;
mod cover;
mod cp;
mod dfs;
mod dlx;
mod domains;
mod house_values;
mod human;
mod local;
mod restarts;
mod sat;
mod spec;
mod textbook;

pub use band::vector_instructions;
pub use capabilities::{Capabilities, Family, ReplayKind, Trial};
pub(crate) use house_values::HouseValues;
pub use human::{Rater, Unrated};
pub use spec::{SolverSpec, SpecError};

use crate::Solver;
use std::ops::RangeInclusive;

/// A new backend is one module and one line here. The first eight have their colours in figures by
/// their places in the list, so add it at the end.
static REGISTRY: &[&Backend] = &[
    &counted::BACKEND,
    &dfs::BACKEND,
    &dlx::BACKEND,
    &sat::BACKEND,
    &band::BACKEND,
    &cp::BACKEND,
    &cdcl::BACKEND,
    &local::BACKEND,
    &textbook::BACKTRACKING,
    &textbook::FORWARD_CHECKING,
    &textbook::AC3,
    &human::BACKEND,
];

/// A built-in solver, as the registry describes it.
#[derive(Debug)]
pub struct Backend {
    name: &'static str,
    summary: &'static str,
    account: &'static str,
    capabilities: Capabilities,
    version: u32,
    options: &'static [BackendOption],
    build: fn(&SolverSpec) -> Box<dyn Solver>,
}

/// Something about a backend that a spec can choose.
#[derive(Debug)]
pub struct BackendOption {
    name: &'static str,
    summary: &'static str,
    /// The default comes first.
    choices: &'static [&'static str],
    /// For each choice, a sentence for the reader of a report. It is empty if they need none.
    meanings: &'static [&'static str],
    takes: Takes,
}

/// What kind of value an option has.
#[derive(Debug)]
enum Takes {
    /// One of its choices.
    Name,
    Number(RangeInclusive<u64>),
    /// One of its choices, or a number above 0 and at most 1.
    NameOrProbability,
}

impl Backend {
    /// Every built-in backend.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        REGISTRY.iter().copied()
    }

    /// Its name in a [`SolverSpec`].
    pub fn name(&self) -> &str {
        self.name
    }

    /// What it does, in a line.
    pub fn summary(&self) -> &str {
        self.summary
    }

    /// How it works whatever its options are, in a few sentences for a reader of a report.
    pub fn account(&self) -> &str {
        self.account
    }

    /// What it can do.
    pub fn capabilities(&self) -> Capabilities {
        self.capabilities
    }

    /// The name of its [`Family`].
    pub fn family(&self) -> &str {
        self.capabilities.family.name()
    }

    /// The meaning of its [`Trial`], if it counts any.
    pub fn trial(&self) -> Option<&str> {
        self.capabilities.trial.map(Trial::meaning)
    }

    /// Whether it is [complete](Capabilities::is_complete).
    pub fn is_complete(&self) -> bool {
        self.capabilities.is_complete
    }

    /// A number that rises whenever its counters change for the same puzzle and options.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// What a spec can choose.
    pub fn options(&self) -> &[BackendOption] {
        self.options
    }
}

impl BackendOption {
    /// The key in `name:key=value`.
    pub fn name(&self) -> &str {
        self.name
    }

    /// What it changes, in a line.
    pub fn summary(&self) -> &str {
        self.summary
    }

    /// The values that it takes, with the default first. For a number, only the default is listed.
    pub fn choices(&self) -> &[&str] {
        self.choices
    }

    /// The whole numbers that it takes, if it takes a number and not a name.
    pub fn numbers(&self) -> Option<RangeInclusive<u64>> {
        if let Takes::Number(numbers) = &self.takes { Some(numbers.clone()) } else { None }
    }
}
