//! Whether a change made things worse. Correctness, search effort and time are judged apart.

mod bisection;
mod cell;
pub(super) mod files;
mod instructions;
mod losses;
mod moved;
mod overall;
mod rules;
mod sensitivity;
pub(super) mod stored;
mod untested;
mod verdict;

pub(crate) use bisection::{Bisection, Blame, Finding, Probe};
pub(crate) use cell::{Cell, shared_total};
pub(crate) use instructions::InstructionVerdict;
pub(crate) use moved::Moved;
pub(crate) use overall::{Comparison, Match};
pub(crate) use rules::Rules;
pub(crate) use sensitivity::Sensitivity;
pub(crate) use untested::why_unsolved;
pub(crate) use verdict::{Verdict, alpha_of_look};
