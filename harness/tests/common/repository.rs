//! A git repository with a small solver in it.

use super::{DOKUBENCH, Ran, Sandbox};
use serde_json::Value;

pub(crate) const C_SOLVER: &str = include_str!("../programs/gated.c");
pub(crate) const C_BUILD: &str = "build = ['cc', '-O2', 'solver.c', '-o', 'solver']";

/// It is the folder `repo` of a sandbox, beside `home` and `tmp`.
pub(crate) struct Repository(pub(crate) Sandbox);

impl Repository {
    /// With a study of one solver that has these keys. Nothing is committed yet.
    pub(crate) fn new(keys: &str) -> Self {
        let repository = Self(Sandbox::new());
        let rest = "corpora = ['minimal']\nsample = 4\nlimit = 1\ntimeout = '20s'";
        repository
            .write("study.toml", &format!("solvers = [{{ label = 'mine', {keys} }}]\n{rest}\n"));
        repository.shell("mkdir ../home ../tmp; git init -qb main").exits(0);
        repository
    }

    /// With the C solver as its first commit.
    pub(crate) fn in_c(way_in: &str) -> Self {
        let repository = Self::new(&format!("{C_BUILD}, {way_in}"));
        repository.add_work(0);
        repository.commit("Start");
        repository
    }

    pub(crate) fn write(&self, name: &str, text: &str) {
        self.0.write(&format!("repo/{name}"), text);
    }

    /// Makes the C solver do so many thousandths more than it needs to.
    pub(crate) fn add_work(&self, thousandths: u32) {
        self.write("solver.c", &C_SOLVER.replace("EXTRA 0", &format!("EXTRA {thousandths}")));
    }

    /// Commits everything, and returns the commit's id.
    pub(crate) fn commit(&self, subject: &str) -> String {
        self.0.write("message", subject);
        self.shell("git add -A && git commit -qF ../message --allow-empty && git rev-parse HEAD")
            .exits(0)
            .stdout
            .trim()
            .into()
    }

    /// The script that [`Repository::shell`] runs.
    pub(crate) fn script(script: &str) -> String {
        format!(
            "export HOME=$PWD/home XDG_CACHE_HOME= TMPDIR=$PWD/tmp GIT_CONFIG_NOSYSTEM=1 \
             GIT_{{AUTHOR,COMMITTER}}_NAME=test GIT_{{AUTHOR,COMMITTER}}_EMAIL=test@example.com; cd repo; {script}"
        )
    }

    pub(crate) fn shell(&self, script: &str) -> Ran {
        self.0.shell(&Self::script(script))
    }

    /// Scripted times are the same in every round, so a few rounds tell all that more would.
    pub(crate) fn gate(&self, flags: &str) -> Ran {
        let has_own_rounds = flags.contains("--rounds") || flags.contains("--metric");
        let rounds = if has_own_rounds { "" } else { "--rounds 3" };
        self.shell(&format!("dokubench gate study.toml {rounds} {flags}"))
    }

    #[track_caller]
    pub(crate) fn judged(&self, flags: &str, code: i32) -> Value {
        serde_json::from_str(&self.gate(&format!("{flags} --format json")).exits(code).stdout)
            .unwrap()
    }
}

/// A solver whose build copies `solver.sh`, and fails if there is a file `broken`.
pub(crate) fn scripted() -> Repository {
    let repository = Repository::new("build = ['sh', 'build.sh'], worker = ['sh', 'built.sh']");
    repository.write("build.sh", "echo >>~/builds; [ ! -e broken ] || { echo 'it is broken'; exit 1; }; cp solver.sh built.sh");
    set_time(&repository, "1000");
    repository.commit("Start");
    repository
}

/// `time` is a shell's word, so it may differ from one start of the worker to the next.
pub(crate) fn set_time(repository: &Repository, time: &str) {
    repository.write(
        "solver.sh",
        &format!(
            "{DOKUBENCH:?} worker band | stdbuf -oL sed \"s/time_ns=[0-9]*/time_ns={time}/\"\n"
        ),
    );
}

/// A solver with these keys and this `build.sh` and `run.sh`, whose working tree is twice as slow as `main`.
pub(crate) fn slowed(keys: &str, build: &str, run: &str) -> Repository {
    let repository = Repository::new(keys);
    let root = repository.0.path("repo");
    for (name, text) in [("build.sh", build), ("run.sh", run), (".gitignore", "/ignored")] {
        repository.write(name, &text.replace("ROOT", root.to_str().unwrap()));
    }
    set_time(&repository, "1000");
    repository.shell("mkdir ~/bin ignored; chmod +x solver.sh").exits(0);
    repository.commit("Start");
    set_time(&repository, "2000");
    repository
}

pub(crate) const BUILT: &str = "build = ['sh', 'build.sh'], worker = ['sh', 'run.sh']";
pub(crate) const UNBUILT: &str = "worker = ['sh', 'run.sh']";
