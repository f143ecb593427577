//! The run folder; docs/results.md describes it for users.
//!
//! The types here are the stored format, kept apart from those that the other stages work with.
//! Whatever a release has written must open in every later one.

mod environment;
mod log;
mod manifest;
mod reader;
mod records;
mod writer;

pub(crate) use manifest::{Manifest, Reproducer, SolverRecord};
pub(crate) use reader::Run;
pub(crate) use records::{InstanceRecord, Measurement};
pub(crate) use writer::{Destination, RunWriter};

const MANIFEST: &str = "manifest.json";
const INSTANCES: &str = "instances.jsonl";
const MEASUREMENTS: &str = "measurements.csv";
const REFERENCES: &str = "references.csv";
