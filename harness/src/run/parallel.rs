//! Shards on the cores of this machine.

use crate::Observer;
use crate::measure::own_program;
use crate::platform;
use crate::store::{self, Claim};
use crate::study::Shard;
use anyhow::{Result, ensure};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

/// Runs the unfinished shards of the request in `claim`, each on a core of its own, and merges them.
pub(super) fn run_shards(claim: Claim, count: u32, observer: &dyn Observer) -> Result<PathBuf> {
    let folder = claim.folder().to_owned();
    if claim.manifest()?.is_some() {
        return Ok(folder);
    }
    observer.started(&folder);
    let start = |index: u32| {
        let mut command = Command::new(own_program()?);
        command.arg("shard").arg("--pinned").arg("--").arg(&folder).arg(index.to_string());
        // Each ends when its input does, which is when we do, however that comes about.
        Ok(platform::in_own_group(&mut command).stdin(Stdio::piped()).spawn()?)
    };
    let children: Vec<Child> =
        store::unfinished_shards(&folder, count).into_iter().map(start).collect::<Result<_>>()?;
    for mut child in children {
        let _open = child.stdin.take();
        child.wait()?;
    }
    drop(claim);
    store::merge(std::slice::from_ref(&folder), &folder, Vec::new())
        .map_err(|error| store::with_advice(&error, &folder))
}

/// Refuses more jobs than cores, which would time each other.
pub(super) fn check_jobs(jobs: u32) -> Result<()> {
    let cores = crate::threads::cores();
    let is_room = jobs as usize <= cores;
    ensure!(is_room, "--jobs is {jobs}, but there are only {cores} cores to give one each");
    Ok(())
}

/// Keeps this process and its workers on a core of their own. Returns whether there are so many
/// shards that some must share a physical core.
#[cfg(target_os = "linux")]
pub(super) fn pin(shard: Shard) -> Result<bool> {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};
    let allowed = sched_getaffinity(None)?;
    // This is the older name of `core_cpus_list`, and the only one on the kernels of many clusters.
    let siblings = |cpu: usize| {
        let list = format!("/sys/devices/system/cpu/cpu{cpu}/topology/thread_siblings_list");
        (cpu, std::fs::read_to_string(list).unwrap_or_else(|_| cpu.to_string()))
    };
    let cpus: Vec<_> =
        (0..CpuSet::MAX_CPU).filter(|&cpu| allowed.is_set(cpu)).map(siblings).collect();
    let (order, cores) = spread_over_cores(&cpus);
    let mut only = CpuSet::new();
    only.set(order[(shard.index as usize - 1) % order.len()]);
    sched_setaffinity(None, &only)?;
    Ok(shard.count as usize > cores)
}

#[cfg(not(target_os = "linux"))]
pub(super) fn pin(_: Shard) -> Result<bool> {
    Ok(false)
}

/// Orders logical CPUs, each given with a name for its physical core, so that every core comes once
/// before any comes twice. Also returns the number of cores.
#[cfg(any(target_os = "linux", test))]
fn spread_over_cores(cpus: &[(usize, String)]) -> (Vec<usize>, usize) {
    let mut threads_seen = std::collections::HashMap::new();
    let mut ranked = Vec::new();
    for (cpu, core) in cpus {
        let seen = threads_seen.entry(core).or_insert(0);
        ranked.push((*seen, *cpu));
        *seen += 1;
    }
    ranked.sort_unstable();
    (ranked.into_iter().map(|(_, cpu)| cpu).collect(), threads_seen.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_threads_of_one_core_are_the_last_resort() {
        let cpus = [(0, "0-1"), (1, "0-1"), (2, "2-3"), (3, "2-3"), (5, "4-5")]
            .map(|(cpu, core)| (cpu, core.to_owned()));
        assert_eq!(spread_over_cores(&cpus), (vec![0, 2, 5, 1, 3], 3));
    }
}
