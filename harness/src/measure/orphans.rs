//! Processes whose parent has ended. Linux hands them to `init`, where their CPU time is lost to us,
//! unless an ancestor has asked to adopt them.

use super::tree::Tree;
use rustix::process::{Pid, Signal, WaitOptions, getpid, kill_process, wait};

/// Asks for the orphans among this process's descendants. The request outlasts an `exec`.
pub(crate) fn adopt_orphans() -> std::io::Result<()> {
    #[cfg(target_os = "linux")]
    rustix::process::set_child_subreaper(Some(getpid()))?;
    Ok(())
}

/// Kills every descendant and waits for it, which adds its CPU time to that of our ended children.
pub(super) fn end_orphans() {
    // This fails once there is no child left.
    while let Ok(ended) = wait(WaitOptions::NOHANG) {
        if ended.is_none() {
            let living = Tree::unread(true).read_again(getpid().as_raw_pid());
            for orphan in living.descendants().filter_map(Pid::from_raw) {
                // This fails only if it has ended already.
                let _ = kill_process(orphan, Signal::KILL);
            }
            let _ = wait(WaitOptions::empty());
        }
    }
}
