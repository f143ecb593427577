//! A race between real solvers, interleaved in one stored run.

use super::looks::{Race, Track};
use crate::analysis::Results;
use crate::measure::{Limits, Supervisor};
use crate::regression::comparison::{Comparison, Rules};
use crate::run::{self, LiveRun, Prepared, Runner};
use crate::store::git::Revision;
use crate::store::{Destination, Manifest, RunFolder, with_advice};
use crate::study::{Entrant, Gauge, Launch, MOST_ROUNDS, Plan, Study, choose_solvers};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

/// The rest of the budget is left for the last round and the last look.
const SHARE_FOR_NEW_ROUNDS: f64 = 0.97;

pub(crate) struct Contest {
    /// Its own solvers and rounds are not used.
    pub(crate) study: Study,
    /// Each is a base and its new solver.
    pub(crate) pairs: Vec<[Entrant; 2]>,
    pub(crate) most_rounds: Option<u32>,
    pub(crate) budget: Duration,
    /// What the base and the new side were built from, if that is known.
    pub(crate) revisions: Option<[Revision; 2]>,
    pub(crate) rules: Rules,
}

/// Who is raced against whom.
pub(crate) enum Sides {
    /// The study's backends in two builds of dokubench. The new one is this one unless it is named.
    Builds { base: PathBuf, new: Option<PathBuf> },
    /// Labels or specs: a base, its new solver, the next base, and so on.
    Named(Vec<String>),
}

impl Runner<'_> {
    /// Adds rounds until the verdict is clear or the budget is spent. Returns the run's folder too.
    pub(crate) fn race(
        &self,
        contest: Contest,
        destination: &Destination,
    ) -> Result<(Comparison, PathBuf)> {
        let study = contest.study;
        ensure!(
            study.seeds.is_none(),
            "a race adds rounds as it goes, so it cannot share them among seeds; use `run --seeds`"
        );
        let (mut names, mut solvers) = (Vec::new(), Vec::new());
        for [base, new] in contest.pairs {
            let name = name_of_pair(&base, &new)?;
            for (solver, side) in [(base, "base"), (new, "new")] {
                solvers.push(Entrant { label: format!("{name} ({side})"), ..solver });
            }
            names.push(name);
        }
        let rounds = contest.most_rounds.unwrap_or(MOST_ROUNDS);
        let study = Study { solvers, rounds: Some(rounds), gauge: contest.rules.gauge, ..study };
        let study = study.with_limit_that_suits_its_solvers();
        if !self.is_built {
            run::build_solvers(study.entrants())?;
        }
        let plan = Plan::new(study, None, self.observer)?;
        let mut manifest = Manifest::new(&plan, self.command.clone(), None)?;
        (manifest.base_revision, manifest.revision) =
            contest.revisions.clone().map(<(_, _)>::from).unzip();
        let prepared = Prepared { plan, manifest, job: None };

        let deadline = Instant::now() + contest.budget.mul_f64(SHARE_FOR_NEW_ROUNDS);
        let live = LiveRun::open(&prepared, destination, self.observer, true)?;
        let mut track = LiveTrack { live: live.context("the run is there already")?, deadline };
        let corpora = prepared.plan.corpora.len();
        let race = Race { names: &names, corpora, most_rounds: rounds, rules: contest.rules };
        let raced = race.run(&mut track);
        let mut comparison = raced.map_err(|error| with_advice(&error, track.live.folder()))?;
        comparison.revisions = contest.revisions;
        Ok((comparison, track.live.finish()?))
    }
}

impl Sides {
    pub(crate) fn pairs(&self, study: &Study) -> Result<Vec<[Entrant; 2]>> {
        let (base, new) = match self {
            Self::Builds { base, new } => (base, new),
            Self::Named(names) => {
                let named = choose_solvers(names, &study.solvers)?;
                ensure!(named.len() == names.len(), "--pair takes single solvers, not sweeps");
                return Ok(named.as_chunks().0.to_vec());
            }
        };
        [base].into_iter().chain(new).try_for_each(|program| expect_dokubench(program))?;
        let pair = |solver: &Entrant| {
            let served = |program: &PathBuf| {
                let label = &solver.label;
                let served = solver
                    .served_by(program)
                    .with_context(|| format!("`{label}` is no backend of dokubench; use --pair"))?;
                let program = program.display();
                let advice = "choose solvers that both builds have with --solver";
                Supervisor::start(&served, Limits::of(study)).with_context(|| {
                    format!("{program} cannot run the backend `{label}`; {advice}")
                })?;
                anyhow::Ok(served)
            };
            Ok([served(base)?, new.as_ref().map_or_else(|| Ok(solver.clone()), served)?])
        };
        study.solvers.iter().map(pair).collect()
    }
}

/// Refuses two solvers that cannot be raced.
fn name_of_pair(base: &Entrant, new: &Entrant) -> Result<String> {
    let mut name = new.label.clone();
    if base.label != new.label {
        name += &format!(" against {}", base.label);
    }
    ensure!(
        base.is_batch() == new.is_batch(),
        "only one side of `{name}` is a `batch` program, and a whole file's time cannot be set against each puzzle's"
    );
    ensure!(
        !is_one_program(base, new),
        "both sides of `{name}` are started by one command, so the second build would replace the first; \
         have each build a file of its own"
    );
    Ok(name)
}

/// Whether two solvers differ in how they are built, but not in what is run.
fn is_one_program(base: &Entrant, new: &Entrant) -> bool {
    let run = |solver: &Entrant| match &solver.launch {
        Launch::External { command, folder, .. } => Some((command.clone(), folder.clone())),
        Launch::BuiltIn(_) => None,
    };
    base.build != new.build && run(base) == run(new)
}

/// Any worker would ignore the name of the backend that it is asked for, and be timed under it.
fn expect_dokubench(program: &Path) -> Result<()> {
    let path = if program.is_file() { Path::new(".").join(program) } else { program.into() };
    let version = crate::measure::ask(Command::new(path).arg("--version"))
        .with_context(|| format!("{} is not a dokubench", program.display()))?;
    ensure!(
        version.starts_with("dokubench "),
        "{} is not a dokubench: its --version prints `{}`. To race two solvers of your own, put \
         both in a study, and name them with --pair",
        program.display(),
        crate::text::shorten(&version, 60)
    );
    Ok(())
}

struct LiveTrack<'a> {
    live: LiveRun<'a>,
    deadline: Instant,
}

impl Track for LiveTrack<'_> {
    fn take_round(&mut self, round: u32, gauge: Gauge) -> Result<Duration> {
        let started = Instant::now();
        self.live.add_round(round, gauge)?;
        Ok(started.elapsed())
    }

    fn has_time(&self) -> bool {
        Instant::now() < self.deadline
    }

    fn withdraw(&mut self, solver: usize, corpus: usize) {
        self.live.withdraw(solver, corpus);
    }

    fn results(&self) -> Result<Results> {
        Results::of(RunFolder::open(self.live.folder())?)
    }
}
