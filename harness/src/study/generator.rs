//! What to generate, as the flags of `generate` say it. A study's `generate` table has the same keys.

use crate::text;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use dokubench_solvers::generate::{Climb, GridMethod, Kind, Recipe, Symmetry};
use dokubench_solvers::{Layout, SolverSpec};

#[derive(Clone, Debug, clap::Parser)]
pub(crate) struct Generator {
    /// How many puzzles
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub(crate) count: u64,
    /// Which puzzles
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub(crate) seed: u64,
    /// A box shape such as 3x3 or 2x3, latin:9 or jigsaw:REGIONS, with +diagonals if wanted
    #[arg(long, value_name = "SPEC", default_value = "3x3")]
    pub(super) layout: Layout,
    /// What is promised of the solutions [default: minimal, or unique with --givens or --symmetry]
    #[arg(long, value_parser = one_of(KINDS))]
    kind: Option<Kind>,
    /// Exactly this many givens, or this share of the cells, such as 45%
    #[arg(long, value_name = "N|PERCENT", value_parser = Givens::parse)]
    givens: Option<Givens>,
    /// The symmetry of the pattern of givens
    #[arg(long, value_parser = one_of(SYMMETRIES), default_value = "none")]
    symmetry: Symmetry,
    /// How full grids are made [default: search up to 9x9, walk for Latin squares, else propagation]
    #[arg(long, value_name = "METHOD", value_parser = one_of(METHODS))]
    grids: Option<GridMethod>,
    /// Climb toward puzzles that cost this solver the most trials
    #[arg(long, value_name = "SPEC")]
    climb: Option<SolverSpec>,
    /// How many neighbours a climb tries
    #[arg(long, value_name = "N", default_value_t = 500, requires = "climb")]
    steps: u32,
    /// Climb on the cost over this many isomorphs; 0 takes the puzzle as it stands
    #[arg(long, value_name = "N", default_value_t = 0, requires = "climb", value_parser = clap::value_parser!(u32).range(..=1000))]
    isomorphs: u32,
}

/// Each value of an option, with its name and its help.
type Choices<T> = &'static [(T, &'static str, &'static str)];

const KINDS: Choices<Kind> = &[
    (Kind::Minimal, "minimal", "One solution, and every given is needed"),
    (Kind::Unique, "unique", "One solution"),
    (Kind::Multiple, "multi-solution", "Several solutions"),
    (Kind::Unsolvable, "unsolvable", "No solution, though no givens clash"),
    (Kind::Random, "random", "Cells blanked at random: at least one solution"),
    (Kind::Grid, "grid", "A finished grid"),
];

const SYMMETRIES: Choices<Symmetry> = &[
    (Symmetry::None, "none", "Any pattern"),
    (Symmetry::HalfTurn, "half-turn", "The same upside down, as in newspapers"),
    (Symmetry::QuarterTurn, "quarter-turn", "The same after a turn of 90 degrees"),
    (Symmetry::Mirror, "mirror", "Left mirrors right"),
    (Symmetry::Flip, "flip", "Top mirrors bottom"),
    (Symmetry::Diagonal, "diagonal", "Rows mirror columns"),
];

const METHODS: Choices<GridMethod> = &[
    (
        GridMethod::Search,
        "search",
        "Random backtracking in row order; reaches every grid, but not evenly",
    ),
    (
        GridMethod::Propagation,
        "propagation",
        "Random search with singles and restarts; not even either",
    ),
    (GridMethod::Walk, "walk", "Jacobson and Matthews' walk; nearly uniform over Latin squares"),
    (
        GridMethod::Permutation,
        "permutation",
        "Shifted copies of one box; all are relabellings of one grid",
    ),
];

fn one_of<T: Copy + Send + Sync>(choices: Choices<T>) -> impl TypedValueParser<Value = T> {
    let names = PossibleValuesParser::new(
        choices.iter().map(|&(_, name, help)| PossibleValue::new(name).help(help)),
    );
    names.map(|name| {
        choices.iter().find(|choice| choice.1 == name).expect("clap has checked the name").0
    })
}

fn name_of<T: PartialEq>(choices: Choices<T>, value: T) -> &'static str {
    choices.iter().find(|choice| choice.0 == value).expect("every value is listed").1
}

#[derive(Clone, Copy, Debug)]
enum Givens {
    Exactly(usize),
    Percent(f64),
}

impl Givens {
    fn parse(text: &str) -> Result<Self, &'static str> {
        let givens = match text.strip_suffix('%') {
            Some(number) => {
                number.trim().parse().ok().filter(|n| (0.0..=100.0).contains(n)).map(Self::Percent)
            }
            None => text.parse().ok().map(Self::Exactly),
        };
        givens.ok_or("write a number of cells such as 30, or a share of them such as 45%")
    }

    fn on(self, layout: &Layout) -> usize {
        match self {
            Self::Exactly(givens) => givens,
            Self::Percent(percent) => {
                (percent * layout.cell_count() as f64 / 100.0).round() as usize
            }
        }
    }
}

impl Generator {
    /// The share of cells that are given, in percent, if that is fixed.
    pub(super) fn percent_given(&self) -> Option<f64> {
        Some(100.0 * self.givens?.on(&self.layout) as f64 / self.layout.cell_count() as f64)
    }

    fn kind(&self) -> Kind {
        let is_constrained = self.givens.is_some() || self.symmetry != Symmetry::None;
        self.kind.unwrap_or(if is_constrained { Kind::Unique } else { Kind::Minimal })
    }

    pub(crate) fn recipe(&self) -> Recipe {
        let mut recipe = Recipe::new(&self.layout, self.kind()).with_symmetry(self.symmetry);
        if let Some(givens) = self.givens {
            recipe = recipe.with_givens(givens.on(&self.layout));
        }
        if let Some(method) = self.grids {
            recipe = recipe.with_method(method);
        }
        if let Some(target) = &self.climb {
            recipe = recipe
                .with_climb(Climb::new(target.clone(), self.steps).with_isomorphs(self.isomorphs));
        }
        recipe
    }

    /// The comments that go before the puzzles.
    pub(crate) fn preamble(&self, has_header: bool) -> String {
        let mut lines = Vec::new();
        if has_header || self.climb.is_some() {
            lines.push(self.command());
        }
        if let Some(backend) = self.climb.as_ref().map(SolverSpec::backend) {
            lines.push(format!(
                "climbed against version {} of {}",
                backend.version(),
                backend.name()
            ));
        }
        if !self.layout.is_default() {
            lines.push(format!("layout: {}", self.layout));
        }
        lines.iter().map(|line| format!("# {line}\n")).collect()
    }

    /// This command, with every choice that matters spelt out.
    pub(super) fn command(&self) -> String {
        let climb = self.climb.as_ref();
        let flags = [
            ("--count", Some(self.count.to_string())),
            ("--seed", Some(self.seed.to_string())),
            ("--layout", Some(self.layout.to_string())),
            ("--kind", Some(name_of(KINDS, self.kind()).into())),
            ("--givens", self.givens.map(|givens| givens.on(&self.layout).to_string())),
            (
                "--symmetry",
                (self.symmetry != Symmetry::None)
                    .then(|| name_of(SYMMETRIES, self.symmetry).into()),
            ),
            ("--grids", Some(name_of(METHODS, self.recipe().method()).into())),
            ("--climb", climb.map(ToString::to_string)),
            ("--steps", climb.map(|_| self.steps.to_string())),
            ("--isomorphs", climb.map(|_| self.isomorphs.to_string())),
        ];
        let words =
            flags.iter().filter_map(|(flag, value)| Some([*flag, value.as_deref()?])).flatten();
        format!("dokubench generate {} --header", text::shell_words(words))
    }
}
