//! Takes rights away from this process, and from all that it becomes or starts.
//!
//! Landlock decides which files it may open. What Landlock does not cover, such as sockets and the
//! permissions of files, is left to a filter on system calls.

mod calls;

use anyhow::{Context, Result};
use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, LandlockStatus, Ruleset, RulesetAttr,
    RulesetCreatedAttr, Scope, make_bitflags, path_beneath_rules,
};
use nix::sched::{CloneFlags, unshare};
use rustix::fs::Mode;
use rustix::mount::{MountFlags, mount};
use rustix::process::{getegid, geteuid, umask};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};
use std::fs;
use std::path::{Path, PathBuf};

/// The first version that keeps a file from being truncated, which came with Linux 6.2.
const LEAST: ABI = ABI::V3;
/// The first version that keeps a process from other programs' Unix sockets.
const WITH_SOCKETS: ABI = ABI::V9;
const SHARED_MEMORY: &str = "/dev/shm";

/// It may do as it likes in `own`, use plain files in `exchange`, and read what is `readable`.
pub(crate) fn confine(own: &Path, exchange: Option<&Path>, readable: &[PathBuf]) -> Result<()> {
    // Not every system allows this, and then there is no shared memory to use.
    let shared_memory = own_shared_memory().ok().map(|()| Path::new(SHARED_MEMORY));
    let all = AccessFs::from_all(WITH_SOCKETS);
    let read = AccessFs::from_read(LEAST);
    // The harness writes there too, and must not be led elsewhere by a link.
    let plain_files = read
        | make_bitflags!(AccessFs::{WriteFile | Truncate | MakeReg | RemoveFile | MakeDir | RemoveDir});
    let status = Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(LEAST))
        .ok()
        .context("this needs Linux 6.2 or later, with Landlock turned on")?
        .set_compatibility(CompatLevel::BestEffort)
        .handle_access(all)?
        .scope(Scope::from_all(WITH_SOCKETS))?
        .create()?
        .add_rules(path_beneath_rules(
            [own, Path::new("/dev/null")].into_iter().chain(shared_memory),
            all,
        ))?
        .add_rules(path_beneath_rules(exchange, plain_files))?
        .add_rules(path_beneath_rules(readable, read))?
        .add_rules(path_beneath_rules(["/proc/self"], read))?
        .restrict_self()?;

    // If the user is root, its privileges would reach past the rules above.
    let none = CapabilitySet::empty();
    set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    umask(Mode::RWXG | Mode::RWXO);
    calls::filter(
        matches!(status.landlock, LandlockStatus::Available { effective_abi, .. } if effective_abi >= WITH_SOCKETS),
    )
}

/// Puts an empty folder, which no one else sees, where semaphores and shared memory are kept.
fn own_shared_memory() -> Result<()> {
    let (user, group) = (geteuid().as_raw(), getegid().as_raw());
    unshare(CloneFlags::CLONE_NEWUSER | CloneFlags::CLONE_NEWNS)?;
    fs::write("/proc/self/setgroups", "deny")?;
    fs::write("/proc/self/uid_map", format!("{user} {user} 1"))?;
    fs::write("/proc/self/gid_map", format!("{group} {group} 1"))?;
    Ok(mount("tmpfs", SHARED_MEMORY, "tmpfs", MountFlags::NOSUID | MountFlags::NODEV, c"size=64m")?)
}
