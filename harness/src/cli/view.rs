//! The flags that say what to show of a stored run, shared by every command that shows one.

use crate::analysis::{MOST_GROUPS, View};

#[derive(clap::Args)]
#[command(next_help_heading = "What to show")]
pub(super) struct ViewArgs {
    /// A solver to show; repeat it for each, in the order that you want [default: all]
    #[arg(long = "solver", value_name = "LABEL")]
    solvers: Vec<String>,
    /// A corpus or a sweep to show; repeat it for each, in the order that you want [default: all]
    #[arg(long = "corpus", value_name = "NAME")]
    corpora: Vec<String>,
    /// Show a solver, a corpus or a group under another name
    #[arg(long = "rename", value_name = "OLD=NEW")]
    renames: Vec<String>,
    /// Group instances by givens, side, layout, sweep, rating or a metadata key, in place of their corpus
    #[arg(long, value_name = "KEY")]
    group_by: Option<String>,
    /// The most groups to put a key's numbers in [default: 8]
    #[arg(long, value_name = "N", requires = "group_by", value_parser = clap::value_parser!(u8).range(1..=MOST_GROUPS as i64))]
    bins: Option<u8>,
    /// Compare by `time` or a counter such as trials [default: what the study measured]
    #[arg(long, value_name = "NAME")]
    metric: Option<String>,
}

impl ViewArgs {
    pub(super) fn view(self) -> View {
        let Self { solvers, corpora, renames, group_by, bins, metric } = self;
        View { solvers, corpora, renames, group_by, bins: bins.map(Into::into), metric }
    }
}
