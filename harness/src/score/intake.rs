//! What was downloaded, as one folder for each student: from folders, zips, loose files, and Moodle's names for them.

use super::sources::{Work, files_below, folders_and_files};
use super::tables::Tables;
use crate::files::{self, has_extension};
use crate::measure::{OwnFailure, Scratch};
use crate::ordering::{Sort, distinct};
use crate::{Observer, text};
use anyhow::{Context, Result, anyhow, bail, ensure};
use dokubench_datasets::Archive;
use regex_lite::Regex;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

const MOST_BYTES: u64 = 200 << 20;
const MOST_BYTES_OF_A_CLASS: u64 = 4 << 30;
/// Students zip their zips, but not for ever.
const DEEPEST_ZIP: usize = 3;
const OTHER_ARCHIVES: [&str; 7] = ["tar", "gz", "tgz", "xz", "bz2", "7z", "rar"];

/// A student's name and number, and then the name of their file, unless it is a folder.
static MOODLE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^((.+?)_(\d+))_assignsubmission_[a-z]+_?(.*)$").expect("the pattern is valid")
});

/// Where the submissions are.
#[derive(Clone, Copy)]
pub(crate) enum Download<'a> {
    /// A folder or a zip, with something in it for each student.
    Class(&'a Path),
    One(&'a Path),
}

/// A student's files and folders, each with its path in the submission.
struct Bundle {
    name: String,
    participant: Option<(String, String)>,
    parts: Vec<(PathBuf, String)>,
}

impl<'a> Download<'a> {
    pub(super) fn path(self) -> &'a Path {
        let (Self::Class(path) | Self::One(path)) = self;
        path
    }

    /// Whatever has to be unpacked or joined goes into `stage`.
    pub(super) fn works(
        self,
        tables: &Tables<'_>,
        stage: &Scratch,
        observer: &dyn Observer,
    ) -> Result<Vec<Work>> {
        let path = self.path();
        path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
        let bundles = match self {
            Self::One(_) => vec![Bundle::of(&std::path::absolute(path)?)],
            Self::Class(_) if is_zip(path) => {
                let class = stage.path().join("class");
                unpack(path, &class, MOST_BYTES_OF_A_CLASS)?;
                let (folders, files) = folders_and_files(&class)?;
                let is_work = |path: &PathBuf| {
                    MOODLE.is_match(&name_of(path)) || is_zip(path) || tables.would_take(path)
                };
                // A zip of a folder has that folder in it.
                match &folders[..] {
                    [only] if !files.iter().chain([only]).any(is_work) => {
                        bundles_in(only, tables, observer)?
                    }
                    _ => bundles_in(&class, tables, observer)?,
                }
            }
            Self::Class(_) => bundles_in(path, tables, observer)?,
        };
        ensure!(!bundles.is_empty(), "{} has no submissions in it", path.display());
        let work = |(index, bundle): (usize, Bundle)| {
            let folder = match bundle.gather(tables, &stage.path().join(index.to_string())) {
                Err(error) if error.is::<OwnFailure>() => return Err(error),
                folder => folder.map_err(|error| format!("{error:#}")),
            };
            Ok(Work { name: bundle.name, participant: bundle.participant, folder })
        };
        let works: Vec<Work> = bundles.into_iter().enumerate().map(work).collect::<Result<_>>()?;
        if let Self::Class(_) = self {
            works
                .iter()
                .try_for_each(|work| expect_one_student(work, works.len(), tables, observer))?;
        }
        Ok(works)
    }
}

/// The folder of a group, or of a whole class, would pass for one student's, and the others would get no mark.
fn expect_one_student(
    work: &Work,
    count: usize,
    tables: &Tables<'_>,
    observer: &dyn Observer,
) -> Result<()> {
    let Work { name, participant: None, folder: Ok(folder) } = work else {
        return Ok(());
    };
    let files = files_below(folder);
    for part in files.iter().flat_map(|file| file.strip_prefix(folder)).flatten() {
        ensure!(
            !MOODLE.is_match(&part.to_string_lossy()),
            "`{name}` holds Moodle's submissions, and is not one; name it with --submissions"
        );
    }
    let sources = Vec::from_iter(files.iter().filter(|file| tables.would_take(file)));
    let Some(first) = sources.first() else { return Ok(()) };
    let shared = first
        .ancestors()
        .skip(1)
        .find(|shared| sources.iter().all(|file| file.starts_with(shared)))
        .unwrap_or(folder);
    if !sources.iter().any(|file| file.parent() == Some(shared)) {
        let owners = distinct(
            sources.iter().flat_map(|file| file.strip_prefix(shared).ok()?.iter().next()?.to_str()),
        );
        let owners = text::shorten(&owners.join(", "), 80);
        ensure!(
            count > 1,
            "`{name}` is the only submission, and has sources in {owners}; name it with --submissions if it is the class, and otherwise with --submission"
        );
        observer
            .note(&format!("note: `{name}` is marked as one student, with the folders {owners}"));
    }
    Ok(())
}

fn bundles_in(class: &Path, tables: &Tables<'_>, observer: &dyn Observer) -> Result<Vec<Bundle>> {
    let (folders, files) = folders_and_files(class)?;
    let mut bundles: Vec<Bundle> = Vec::new();
    for path in folders.iter().chain(&files) {
        let (bundle, shown) = (Bundle::of(path), name_of(path));
        if path.is_file() && bundle.participant.is_none() {
            let prefix = path.with_file_name(path.file_prefix().unwrap_or_default());
            if prefix.is_dir() || class.join(&bundle.name).is_dir() {
                observer
                    .note(&format!("note: {shown} is not scored, but the folder of its name is"));
                continue;
            }
            let is_work = |file: &PathBuf| is_zip(file) || tables.would_take(file);
            ensure!(
                !OTHER_ARCHIVES.iter().any(|end| has_extension(path, end)),
                "{shown} may be a submission, and would get no mark; unpack it into a folder of its own, or move it away"
            );
            if !files.iter().any(|file| file.file_stem() == path.file_stem() && is_work(file)) {
                observer.note(&format!("note: {shown} is no submission, so it is not scored"));
                continue;
            }
        }
        match bundles.iter_mut().find(|known| known.name == bundle.name) {
            Some(known) => known.parts.extend(bundle.parts),
            None => bundles.push(bundle),
        }
    }
    bundles.order_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name));
    Ok(bundles)
}

impl Bundle {
    fn of(path: &Path) -> Self {
        let whole = name_of(path);
        let (name, participant, inner) = match MOODLE.captures(&whole) {
            Some(parts) => (
                &whole[..parts[1].len()],
                Some((parts[2].into(), parts[3].into())),
                parts[4].into(),
            ),
            None if path.is_dir() => (&*whole, None, String::new()),
            None => (whole.rsplit_once('.').map_or(&*whole, |parts| parts.0), None, whole.clone()),
        };
        let inner = if path.is_file() && safe(&inner).as_os_str().is_empty() {
            whole.clone()
        } else {
            inner
        };
        Self { name: text::one_line(name), participant, parts: vec![(path.into(), inner)] }
    }

    /// The folder with all its files: the student's own if that will do, or else `staged`.
    fn gather(&self, tables: &Tables<'_>, staged: &Path) -> Result<PathBuf> {
        let zips_to_open = |folder: &Path| {
            Vec::from_iter(
                files_below(folder)
                    .into_iter()
                    .filter(|file| is_zip(file) && !tables.would_take(file)),
            )
        };
        let size: u64 = self.parts.iter().map(|(path, _)| size_of(path)).sum();
        ensure!(size <= MOST_BYTES, "it holds over {}", bytesize::ByteSize::b(MOST_BYTES));
        if let [(only, _)] = &self.parts[..]
            && only.is_dir()
            && zips_to_open(only).is_empty()
        {
            return Ok(only.clone());
        }
        files::create_folder(staged).context(OwnFailure)?;
        for (path, inner) in &self.parts {
            let copy = if path.is_dir() { files::copy_folder } else { files::copy };
            copy(path, &staged.join(safe(inner))).context(OwnFailure)?;
        }
        for _ in 0..DEEPEST_ZIP {
            for zip in zips_to_open(staged) {
                let room = MOST_BYTES.saturating_sub(size_of(staged));
                let has_source = files_below(staged).iter().any(|file| tables.would_take(file));
                // A folder of its name is the student's own unpacking, and may be newer.
                let folder = Some(zip.with_extension("")).filter(|folder| !folder.exists());
                match unpack(&zip, &folder.unwrap_or_else(|| zip.with_extension("unzipped")), room)
                {
                    Err(error) if !has_source || error.is::<OwnFailure>() => return Err(error),
                    _ => {}
                }
                std::fs::remove_file(zip).context(OwnFailure)?;
            }
        }
        Ok(staged.into())
    }
}

fn unpack(zip: &Path, folder: &Path, mut room: u64) -> Result<()> {
    let name = name_of(zip);
    let file =
        File::open(zip).with_context(|| format!("cannot read {name}")).context(OwnFailure)?;
    let mut archive =
        Archive::of(file).ok_or_else(|| anyhow!("{name} is damaged, or is no zip"))?;
    let paths = Vec::from_iter(archive.names().map(safe));
    for (place, path) in paths.iter().enumerate() {
        let mut file = archive.unpack(place).map_err(|error| anyhow!("{name}: {error:#}"))?;
        let Some(left) = room.checked_sub(file.metadata()?.len()) else {
            bail!("{name} unpacks to more than the limit")
        };
        room = left;
        let path = folder.join(path);
        // A file may have the name of another's folder, which is the archive's fault.
        let created =
            std::fs::create_dir_all(path.with_file_name("")).and_then(|()| File::create(&path));
        let mut copy = created.map_err(|error| anyhow!("{name} cannot be unpacked: {error}"))?;
        std::io::copy(&mut file, &mut copy).context(OwnFailure)?;
    }
    files::create_folder(folder)
}

/// A path that stays inside its folder. Some zips from Windows part theirs with backslashes.
fn safe(name: &str) -> PathBuf {
    name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | "..")).collect()
}

fn size_of(path: &Path) -> u64 {
    let entries = walkdir::WalkDir::new(path).into_iter().flatten();
    entries.flat_map(|entry| entry.metadata()).map(|data| data.len()).sum()
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

fn is_zip(path: &Path) -> bool {
    has_extension(path, "zip") && path.is_file()
}
