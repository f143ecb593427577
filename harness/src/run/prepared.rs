//! What comes before any timing: solvers that are built and can start, and a plan.

use crate::measure::{self, Limits, Supervisor};
use crate::store::{Claim, Destination, Job, Manifest, RunRequest};
use crate::study::{Entrant, Gauge, Launch, Plan, Study};
use anyhow::{Context, Result, ensure};

/// A run that is planned, with nothing measured or written yet.
pub(crate) struct Prepared {
    pub(crate) plan: Plan,
    pub(crate) manifest: Manifest,
    /// Absent for a race, which cannot be resumed.
    pub(crate) job: Option<Job>,
}

impl Prepared {
    pub(crate) fn request(&self, shards: Option<u32>) -> Result<RunRequest> {
        let mut request =
            RunRequest::new(self.manifest.command.clone(), self.manifest.study.clone(), shards)?;
        request.job.clone_from(&self.job);
        Ok(request)
    }

    /// Takes a folder for shards that other processes will run, once it is sure that they can.
    pub(crate) fn claim_for_shards(&self, destination: &Destination, count: u32) -> Result<Claim> {
        ensure!(
            self.plan.study.corpora.iter().all(|corpus| corpus.location() != "-"),
            "shards cannot share standard input; put the puzzles in a file"
        );
        check_solvers(&self.plan.study)?;
        Claim::new(destination, &self.request(Some(count))?)
    }
}

/// Runs each different `build` command once.
pub(crate) fn build_solvers<'a>(solvers: impl IntoIterator<Item = &'a Entrant>) -> Result<()> {
    const LONGEST_BUILD: std::time::Duration = std::time::Duration::from_secs(1800);
    let mut built = std::collections::HashSet::new();
    for solver in solvers {
        if let (Launch::External { folder, .. }, Some(words)) = (&solver.launch, &solver.build)
            && built.insert((folder, words))
        {
            measure::build(solver, LONGEST_BUILD)
                .with_context(|| format!("cannot build `{}`", solver.label))?;
        }
    }
    Ok(())
}

/// Starts each solver and stops it again, to learn before any timing whether all can run.
pub(super) fn check_solvers(study: &Study) -> Result<()> {
    if study.gauge == Gauge::Instructions {
        measure::expect_valgrind()?;
    }
    let limits = Limits::of(study);
    study.solvers.iter().try_for_each(|solver| Supervisor::start(solver, limits).map(drop))
}
