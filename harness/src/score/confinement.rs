//! What a submission is given: the few variables, and the files, that its tools need.

use crate::measure::{self, Scratch};
use crate::ordering::distinct;
use crate::platform;
use crate::study::{Confinement, Entrant};
use crate::{files, privacy};
use anyhow::{Result, bail};
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// Where a system keeps its programs, their settings, and what they ask about the machine.
const SYSTEM: &str = "/bin /etc /gnu/store /lib /lib32 /lib64 /nix/store /sbin /snap /usr \
    /dev/random /dev/urandom /dev/zero /proc/cpuinfo /proc/meminfo /proc/stat /proc/sys/vm \
    /sys/devices/system/cpu /sys/fs/cgroup /sys/kernel/mm";
/// These choose a language, or one of several installed versions of a tool.
const PASSED_ON: [&str; 7] =
    ["LANG", "LC_ALL", "LC_CTYPE", "TZ", "JAVA_HOME", "PYENV_VERSION", "RUSTUP_TOOLCHAIN"];

/// A tool that looks for a part of itself in the home folder, unless a variable points elsewhere.
struct PartAtHome {
    tools: &'static [&'static str],
    variable: &'static str,
    usual_folder: &'static str,
    needed: &'static str,
}

const PARTS_AT_HOME: [PartAtHome; 2] = [
    PartAtHome {
        tools: &["python", "pypy"],
        variable: "PYTHONUSERBASE",
        usual_folder: ".local",
        needed: "lib",
    },
    PartAtHome {
        tools: &["cargo", "rustc"],
        variable: "RUSTUP_HOME",
        usual_folder: ".rustup",
        needed: "",
    },
];

/// Works out the confinement for each table of a study.
pub(super) struct Confiner {
    /// Nothing in these is ever readable.
    secret: Vec<PathBuf>,
    /// Of these, only what a table names is readable.
    private: Vec<PathBuf>,
    /// It holds a copy of this program, where a wrapper that hides the home folder can still start it.
    scratch: Scratch,
}

impl Confiner {
    /// `secret` are the submissions, the marks and the corpora, and `study` is the study's folder.
    pub(super) fn new(secret: impl Iterator<Item = PathBuf>, study: &Path) -> Result<Self> {
        let home = dirs::home_dir().unwrap_or_default();
        // This program is a solver too, and so would do any student's work.
        let mut private = vec![home.join(".local/share"), home, study.join("."), ".".into()];
        private.extend([env::temp_dir(), env::current_exe()?]);
        Ok(Self {
            secret: real(secret.chain(system_secrets())).collect(),
            private: real(private).collect(),
            scratch: Scratch::new()?,
        })
    }

    /// For submissions that run as `example` does. They may also read the `listed` files and folders.
    pub(super) fn confinement(&self, example: &Entrant, listed: &[PathBuf]) -> Result<Confinement> {
        let words: Vec<&str> = words_of(example).collect();
        let programs: Vec<PathBuf> =
            words.iter().filter(|word| is_installed(word)).flat_map(which::which).collect();
        let paths =
            words.iter().filter_map(|word| absolute_path_in(word)).chain(listed.iter().cloned());
        let mut roots: Vec<PathBuf> =
            real(SYSTEM.split_whitespace().map(Into::into).chain(paths)).collect();
        for program in programs.iter().cloned().chain(real(programs.clone())) {
            roots.extend(real(self.installation(&program)));
        }

        let mut environment: Vec<(OsString, OsString)> = vec![("LANG".into(), "C.UTF-8".into())];
        let is_passed_on = |name: &OsString| PASSED_ON.iter().any(|known| name == known);
        environment.extend(env::vars_os().filter(|(name, _)| is_passed_on(name)));
        for part in PARTS_AT_HOME.iter().filter(|part| programs.iter().any(|p| part.is_of(p))) {
            let usual = || dirs::home_dir().unwrap_or_default().join(part.usual_folder);
            let folder = env::var_os(part.variable).map_or_else(usual, PathBuf::from);
            roots.extend(real([folder.join(part.needed)]));
            environment.push((part.variable.into(), folder.into()));
        }
        let is_of_use = |folder: &PathBuf| {
            programs.iter().any(|program| program.parent() == Some(folder))
                || real([folder.clone()])
                    .any(|folder| roots.iter().any(|root| folder.starts_with(root)))
        };
        let folders: Vec<PathBuf> =
            env::split_paths(&env::var_os("PATH").unwrap_or_default()).filter(is_of_use).collect();
        environment.push(("PATH".into(), env::join_paths(folders)?));

        if let Some(path) = real(listed.to_vec()).find(|path| is_too_wide(path)) {
            bail!(
                "`files` lists {}, which would show a submission too much; list only what it needs",
                path.display()
            );
        }
        // A path in a script may be any text, such as the `/` of a division.
        roots.retain(|root| !is_too_wide(root));
        let readable =
            distinct(&roots).into_iter().flat_map(|root| self.open_parts(root)).collect();
        Ok(Confinement { environment, confiner: Some(self.program_for(example)?), readable })
    }

    /// A program, and the installation that it is a part of, such as a virtual environment.
    fn installation(&self, program: &Path) -> Vec<PathBuf> {
        let folder =
            program.parent().filter(|folder| folder.ends_with("bin") || folder.ends_with("shims"));
        let Some((folder, prefix)) = folder.zip(folder.and_then(Path::parent)) else {
            return vec![program.into()];
        };
        let is_shared =
            real([prefix.into()]).any(|prefix| self.hidden().any(|path| path.starts_with(&prefix)));
        if real([prefix.into()]).eq(real(dirs::home_dir())) {
            vec![program.into()]
        } else if !is_shared && ["lib", "libexec"].iter().any(|name| prefix.join(name).is_dir()) {
            vec![prefix.into()]
        } else {
            vec![folder.into(), prefix.join("lib"), prefix.join("pyvenv.cfg")]
        }
    }

    fn hidden(&self) -> impl Iterator<Item = &PathBuf> {
        self.secret.iter().chain(&self.private)
    }

    /// A right to a folder covers all that is in it, so one that holds something hidden is taken apart.
    fn open_parts(&self, root: &Path) -> Vec<PathBuf> {
        if self.secret.iter().any(|secret| root.starts_with(secret)) {
            return Vec::new();
        }
        if !self.hidden().any(|path| path != root && path.starts_with(root)) {
            return vec![root.into()];
        }
        let entries =
            std::fs::read_dir(root).into_iter().flatten().flatten().map(|entry| entry.path());
        // A right given to a link would go to its target.
        let open = entries.filter(|path| !path.is_symlink() && !self.private.contains(path));
        open.flat_map(|path| self.open_parts(&path)).collect()
    }

    fn program_for(&self, example: &Entrant) -> Result<PathBuf> {
        if example.wrapper.is_empty() {
            return measure::own_program();
        }
        let copy = self.scratch.path().join("dokubench");
        if !copy.exists() {
            files::copy(&measure::own_program()?, &copy)?;
        }
        Ok(copy)
    }
}

impl PartAtHome {
    fn is_of(&self, program: &Path) -> bool {
        let name = program.file_name().unwrap_or_default().to_string_lossy();
        self.tools.iter().any(|tool| name.starts_with(tool))
    }
}

/// All of the user's permissions, and all variables but those that are named as secrets are.
pub(super) fn unconfined() -> Confinement {
    let environment =
        env::vars_os().filter(|(name, _)| !privacy::is_secret_name(&name.to_string_lossy()));
    Confinement { environment: environment.collect(), confiner: None, readable: Vec::new() }
}

/// Each word of a solver's commands, and each piece of a word that is a script or a list of paths.
pub(super) fn words_of(solver: &Entrant) -> impl Iterator<Item = &str> {
    let is_gap = |c: char| c.is_whitespace() || "=:,;&|()<>'\"".contains(c);
    let words = solver.commands().flatten().map(String::as_str);
    words.flat_map(move |word| word.split(is_gap).chain([word])).filter(|word| !word.is_empty())
}

/// Whether a program of this name would be the machine's, and not one in the submission's folder.
pub(super) fn is_installed(name: &str) -> bool {
    name.starts_with('/') || !name.contains('/')
}

/// The path in a word such as `/course/driver.py`, `-I/course/include` or `/course/jars/*`.
fn absolute_path_in(word: &str) -> Option<PathBuf> {
    let (flag, _) = word.split_once('/')?;
    (flag.is_empty() || flag.starts_with('-'))
        .then(|| word[flag.len()..].trim_end_matches('*').into())
}

/// Whether it holds all of the home folder, of the other submissions' copies, or of the running processes.
fn is_too_wide(root: &Path) -> bool {
    real(dirs::home_dir().into_iter().chain([env::temp_dir(), "/proc".into()]))
        .any(|wide| wide.starts_with(root))
}

/// The settings that only some users may read. For root, they include the machine's passwords.
fn system_secrets() -> impl Iterator<Item = PathBuf> {
    let is_secret = |entry: &walkdir::DirEntry| {
        entry.path().symlink_metadata().is_ok_and(|data| platform::mode(&data) & 0o004 == 0)
            && platform::can_read(entry.path())
    };
    walkdir::WalkDir::new("/etc")
        .into_iter()
        .flatten()
        .filter(is_secret)
        .map(walkdir::DirEntry::into_path)
}

/// Those of the paths that exist, with their links followed.
fn real(paths: impl IntoIterator<Item = PathBuf>) -> impl Iterator<Item = PathBuf> {
    paths.into_iter().flat_map(|path| path.canonicalize())
}
