//! The run folder; docs/results.md describes it for users.
//!
//! The types here are the stored format, kept apart from those that the other stages work with.
//! Whatever a release has written must open in every later one.

mod advice;
mod batches;
mod difference;
mod environment;
mod extension;
mod fingerprint;
mod folder;
pub(crate) mod git;
mod kept;
mod log;
mod manifest;
mod merge;
mod names;
mod parts;
mod programs;
mod reader;
mod records;
mod request;
mod study;
mod writer;

pub(crate) use advice::{how_to_finish, subcommand, whole_run_of, with_advice};
pub(crate) use batches::FileRecord;
pub(crate) use dokubench_model::cache::Layouts;
pub(crate) use environment::Build;
pub(crate) use extension::join_extension;
pub(crate) use fingerprint::Seals;
pub(crate) use folder::{Claim, Destination};
pub(crate) use manifest::{Manifest, Reproducer};
pub(crate) use merge::{merge, unfinished_shards};
pub(crate) use names::{extension_folder, holds_run, shard_folder};
pub(crate) use parts::is_source;
pub(crate) use programs::{keep_programs, kept_entrant};
pub(crate) use reader::RunFolder;
pub(crate) use records::{InstanceInfo, InstanceRecord, Measurement};
pub(crate) use request::{Job, RunRequest, Work};
pub(crate) use study::{SolverRecord, StudyRecord};
pub(crate) use writer::RunWriter;
