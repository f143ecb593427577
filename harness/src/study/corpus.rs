//! A corpus: finding it, reading it, and drawing a sample.

use super::split::{Part, Split, USUAL_TEST_SHARE};
use super::{Instance, Stream};
use crate::ordering::{Sort, map_of};
use crate::puzzles::built_in::{self, CORPORA};
use crate::puzzles::generator::Generator;
use crate::puzzles::input::{Input, Reading};
use crate::{Observer, text};
use anyhow::{Context, Result, bail, ensure};
use dokubench_solvers::format::{Format, Writer};
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Where a corpus comes from, and how much of it to use.
#[derive(Clone, Debug)]
pub(crate) struct CorpusSource {
    pub(super) origin: Origin,
    /// If it was given one; otherwise the plan finds one.
    pub(crate) name: Option<String>,
    pub(crate) sample: Option<NonZeroUsize>,
    /// How many random isomorphs stand in for each puzzle. With none, it is used as written.
    pub(crate) isomorphs: Option<u32>,
    pub(crate) reading: Reading,
    /// If only its training part or its test part is used.
    pub(super) split: Option<Split>,
    /// How much it counts in a score, beside the others.
    pub(crate) weight: f64,
}

#[derive(Clone, Debug)]
pub(super) enum Origin {
    BuiltIn { name: &'static str, text: &'static str },
    Path(PathBuf),
    Generated(Box<Generator>, Option<SweepPoint>),
}

/// A corpus's place in a sweep.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct SweepPoint {
    /// The name that its corpora share.
    pub(crate) family: String,
    /// `givens`, in percent of the cells, or `side`.
    pub(crate) parameter: String,
    pub(crate) value: f64,
}

/// A corpus that has been read. Its instances are in the plan, and a run stores the rest as it is.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct Corpus {
    pub(crate) name: String,
    /// Its path or its built-in name, and the command that generates it, if one does.
    pub(crate) source: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) generator: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) sweep: Option<SweepPoint>,
    /// The digest of all its puzzles in canonical form, so that it does not depend on the files' format.
    pub(crate) sha256: String,
    /// How many puzzles it has, and how many of those were drawn.
    pub(crate) puzzles: usize,
    pub(crate) sampled: usize,
    pub(crate) isomorphs: u32,
    /// Whether any of its puzzles has rules, drawn or not, so that all shards of a run agree on that.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) has_variants: bool,
    /// The name of each of its files. A run stores these with the instances.
    #[serde(skip)]
    pub(crate) files: Vec<String>,
}

impl CorpusSource {
    /// A path relative to `folder`, or else a built-in corpus.
    pub(crate) fn find(name: &Path, folder: Option<&Path>) -> Result<Self> {
        let path = folder.map(|folder| folder.join(name));
        let origin = match (path, built_in::corpus(name)) {
            _ if name == "-" => Origin::Path(name.into()),
            (Some(path), _) if path.exists() => Origin::Path(path),
            (_, Some((name, text))) => Origin::BuiltIn { name, text },
            (path, None) => {
                let advice =
                    text::suggest(&name.to_string_lossy(), CORPORA.iter().map(|corpus| corpus.0));
                let path = path.as_deref().unwrap_or(name).display();
                bail!("`{path}` is not a file, a folder or a built-in corpus; {advice}")
            }
        };
        Ok(Self::new(origin, None))
    }

    pub(super) fn new(origin: Origin, name: Option<String>) -> Self {
        let reading = Reading::default();
        Self { origin, name, sample: None, isomorphs: None, reading, split: None, weight: 1.0 }
    }

    /// Its place in a sweep, in which each part of a split has a family of its own.
    fn sweep_point(&self) -> Option<SweepPoint> {
        let Origin::Generated(_, Some(point)) = &self.origin else { return None };
        Some(SweepPoint { family: self.with_part(&point.family), ..point.clone() })
    }

    /// Overrides its sample and its isomorphs, where these are given.
    pub(crate) fn draw(&mut self, sample: Option<NonZeroUsize>, isomorphs: Option<u32>) {
        (self.sample, self.isomorphs) = (sample.or(self.sample), isomorphs.or(self.isomorphs));
    }

    /// Its path, or its built-in name.
    pub(crate) fn location(&self) -> String {
        match &self.origin {
            Origin::BuiltIn { name, .. } => (*name).to_owned(),
            Origin::Path(path) => path.display().to_string(),
            Origin::Generated(..) => "generated".into(),
        }
    }

    /// The command that generates it, unless it is a file.
    fn generator(&self) -> Option<String> {
        match &self.origin {
            Origin::BuiltIn { text, .. } => text.lines().next()?.strip_prefix("# ").map(Into::into),
            Origin::Generated(generator, _) => Some(generator.command()),
            Origin::Path(_) => None,
        }
    }

    /// The name that it was given, or else its file's.
    pub(super) fn short_name(&self) -> String {
        let stem = |path: &Path| Some(path.file_stem()?.to_string_lossy().into_owned());
        let own = match &self.origin {
            Origin::Path(path) if path == "-" => Some("stdin".into()),
            Origin::Path(path) if path.is_dir() => {
                path.file_name().map(|name| name.to_string_lossy().into())
            }
            Origin::Path(path) if path.extension().is_some_and(|e| e == "gz") => {
                stem(&path.with_extension(""))
            }
            Origin::Path(path) => stem(path),
            Origin::BuiltIn { .. } | Origin::Generated(..) => None,
        };
        self.name.clone().or(own).unwrap_or_else(|| self.location())
    }

    /// How many instances it gives if it has this many puzzles.
    pub(super) fn instances(&self, puzzles: usize) -> usize {
        let sampled = self.sample.map_or(puzzles, |sample| puzzles.min(sample.get()));
        sampled * self.isomorphs.unwrap_or(0).max(1) as usize
    }

    /// How many instances it gives, if it is generated and so that is known beforehand.
    pub(super) fn generated_instances(&self) -> Option<usize> {
        let Origin::Generated(generator, _) = &self.origin else { return None };
        Some(self.instances(generator.count as usize))
    }

    fn open<'a>(&self, name: &str, observer: &'a dyn Observer) -> Result<Input<'a>> {
        match &self.origin {
            Origin::BuiltIn { name, text } => Ok(Input::of_text(name, (*text).to_owned())),
            Origin::Generated(generator, _) => {
                let text =
                    generate(generator).with_context(|| format!("cannot generate `{name}`"))?;
                Ok(Input::of_text(name, text))
            }
            Origin::Path(path) => {
                Input::open(std::slice::from_ref(path), &self.reading, |note| observer.note(note))
            }
        }
    }

    /// Reads it all, but keeps only the sample (Vitter's reservoir), in the order of the files.
    /// The instances are the puzzles as written, and have yet to be told their corpus's index.
    /// `check_size` is told the number of instances as it grows, and may refuse it.
    pub(super) fn read(
        &self,
        name: String,
        seed: u64,
        observer: &dyn Observer,
        check_size: impl Fn(usize) -> Result<()>,
    ) -> Result<(Corpus, Vec<Instance>)> {
        let input = self.open(&name, observer)?;
        let files = input.names().to_vec();
        let room = self.sample.map_or(usize::MAX, NonZeroUsize::get);
        let mut rng = Stream::Sample.rng(seed);
        let (mut sample, mut size, mut digest) = (Vec::new(), 0, Sha256::new());
        let mut has_variants = false;
        for (item, number) in input.zip(1..) {
            let (file, entry) = item?;
            let puzzle = entry.puzzle();
            if self.split.is_some_and(|split| !split.includes(puzzle)) {
                continue;
            }
            size += 1;
            has_variants |= puzzle.is_variant();
            check_size(self.instances(size))?;
            digest.update(format!("{}\t{puzzle}\n", puzzle.layout()));
            let instance = || {
                let metadata: BTreeMap<_, _> =
                    map_of(entry.metadata().map(|(key, text)| (key.into(), text.into())));
                Instance {
                    corpus: 0,
                    number,
                    isomorph: 0,
                    file: file as u32,
                    line: entry.line(),
                    metadata: (!metadata.is_empty()).then(|| Arc::new(metadata)),
                    puzzle: puzzle.clone(),
                }
            };
            if sample.len() < room {
                sample.push(instance());
            } else if let Some(place) = sample.get_mut(rng.below(size)) {
                *place = instance();
            }
        }
        ensure!(
            size > 0,
            "the split leaves no puzzle in `{name}`; use a larger corpus or another share"
        );
        sample.order_by_key(|instance| instance.number);
        let corpus = Corpus {
            name,
            source: self.location(),
            generator: self.generator(),
            sweep: self.sweep_point(),
            files,
            puzzles: size,
            sampled: sample.len(),
            isomorphs: self.isomorphs.unwrap_or(0),
            has_variants,
            sha256: hex::encode(digest.finalize()),
        };
        Ok((corpus, sample))
    }

    /// A name, with the part that this is if it is split.
    pub(super) fn with_part(&self, name: &str) -> String {
        let part: Option<&str> = self.split.map(|split| split.part.into());
        part.map_or_else(|| name.into(), |part| format!("{name}, {part}"))
    }

    /// Its parts, as a corpus each. `test_share` alone asks for both, and neither for the corpus as it is.
    pub(super) fn into_parts(
        self,
        test_share: Option<f64>,
        part: Option<Part>,
    ) -> Result<Vec<Self>> {
        if test_share.is_none() && part.is_none() {
            return Ok(vec![self]);
        }
        let test_share =
            test_share.or(self.split.map(|split| split.test_share)).unwrap_or(USUAL_TEST_SHARE);
        ensure!(
            0.0 < test_share && test_share < 1.0,
            "a split's test share must lie between 0% and 100%"
        );
        let parts = part
            .or(self.split.map(|split| split.part))
            .map_or(vec![Part::Train, Part::Test], |part| vec![part]);
        ensure!(
            parts.len() == 1 || self.location() != "-",
            "standard input can be read only once; choose one part with --part"
        );
        Ok(parts
            .into_iter()
            .map(|part| Self { split: Some(Split { part, test_share }), ..self.clone() })
            .collect())
    }

    /// Whether the two are the same, or the two parts of one corpus.
    pub(super) fn has_origin_of(&self, other: &Self) -> bool {
        (&self.name, self.location()) == (&other.name, other.location())
    }
}

/// As text, so that a generated corpus is read as any other is.
fn generate(generator: &Generator) -> Result<String> {
    let recipe = generator.recipe();
    let mut writer = Writer::new(Format::Line);
    let mut text = Vec::new();
    for index in 0..generator.count {
        writer.write(&recipe.puzzle(generator.seed, index)?, &mut text)?;
    }
    Ok(String::from_utf8(text)?)
}
