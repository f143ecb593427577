//! `gate` and `history` in a git repository, mostly on a worker whose times are scripted.

mod bisecting;
mod builds;
mod history;
mod isolation;
mod verdicts;
mod workflow;
