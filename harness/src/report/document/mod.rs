//! A report as one document, which can be written as HTML, Markdown or LaTeX.

mod blocks;
mod conclusions;
mod hardest;
mod method;
mod of_run;
mod opening;
mod set;

pub(crate) use blocks::{Block, Document};
