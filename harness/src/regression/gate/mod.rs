//! A regression gate for a user's repository: two revisions are built apart from it, and raced.

mod bisect;
mod cache;
mod checkout;
mod footprint;
mod git;
mod isolation;
mod judge;
mod options;
mod own_code;
mod sides;
mod symptom;
mod trace;
mod trial;

pub(crate) use judge::judge;
pub(crate) use options::Options;
pub(crate) use trace::follow;
