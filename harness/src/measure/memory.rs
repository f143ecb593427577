//! How much memory a worker has used, as Linux's `/proc` tells it. Elsewhere it is always zero.
//!
//! Watching resident memory, unlike limiting the address space, is fair to runtimes that reserve
//! far more than they touch.

use std::fs;

/// The peak resident bytes of a process, plus those of its living descendants.
pub(super) fn peak_bytes(process: u32) -> u64 {
    let read =
        |path: &str| fs::read_to_string(format!("/proc/{process}/{path}")).unwrap_or_default();
    let status = read("status");
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    let own = peak.and_then(|kibibytes| kibibytes.trim().parse::<u64>().ok()).unwrap_or(0) * 1024;

    let children = read(&format!("task/{process}/children"));
    own + children
        .split_whitespace()
        .filter_map(|child| child.parse().ok())
        .map(peak_bytes)
        .sum::<u64>()
}
