//! The system calls that reach outside a confinement without opening a file.

use anyhow::Result;
use nix::libc::{self, c_long};
use seccompiler::SeccompCmpOp::{MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

/// These have one number on every processor, and are too new for `libc` to name on each.
const FCHMODAT2: c_long = 452;
const SETXATTRAT: c_long = 463;
const REMOVEXATTRAT: c_long = 466;
const FILE_SETATTR: c_long = 469;
/// On x86-64, each call has a twin whose number has this bit.
const X32: c_long = 0x4000_0000;
/// The bits of a socket's type that are not flags.
const SOCKET_TYPE: u64 = 0xf;
/// With a umask of 077, this is the mode that a linker gives to the program that it has made.
const PRIVATE_PROGRAM: u64 = 0o700;

/// The user's keys and shared memory, a queue that would make calls past this filter, and file attributes.
const REFUSED: [c_long; 24] = [
    libc::SYS_add_key,
    libc::SYS_keyctl,
    libc::SYS_request_key,
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_msgget,
    libc::SYS_msgsnd,
    libc::SYS_msgrcv,
    libc::SYS_msgctl,
    libc::SYS_semget,
    libc::SYS_semop,
    libc::SYS_semtimedop,
    libc::SYS_semctl,
    libc::SYS_io_uring_setup,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    SETXATTRAT,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    REMOVEXATTRAT,
    FILE_SETATTR,
];

/// Ordinary tools stop if these fail, so they succeed and do nothing. A file keeps its owner and its
/// times, and a process stays in the group that we kill.
const IGNORED: [c_long; 5] = [
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setsid,
    libc::SYS_setpgid,
];
#[cfg(target_arch = "x86_64")]
const OLD_FORMS_IGNORED: &[c_long] =
    &[libc::SYS_chown, libc::SYS_lchown, libc::SYS_utime, libc::SYS_utimes, libc::SYS_futimesat];
#[cfg(not(target_arch = "x86_64"))]
const OLD_FORMS_IGNORED: &[c_long] = &[];

/// Each call that sets a file's mode, and which of its arguments that is.
const CHMODS: &[(c_long, u8)] = &[
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_chmod, 1),
    (libc::SYS_fchmod, 1),
    (libc::SYS_fchmodat, 2),
    (FCHMODAT2, 2),
];

/// A call, and the cases in which it is caught. With none, it always is.
type Catch = (c_long, Vec<SeccompRule>);

/// There is never a network. Unix sockets are allowed if Landlock keeps them to the process's own.
pub(super) fn filter(allows_unix_sockets: bool) -> Result<()> {
    let always = |&call: &c_long| (call, Vec::new());
    let mut refused: Vec<Catch> = REFUSED.iter().map(always).collect();
    if allows_unix_sockets {
        refused.push((libc::SYS_socket, vec![when(0, Ne, libc::AF_UNIX as u64)?]));
    } else {
        // A pair for datagrams could still send to any address.
        let kinds = [libc::SOCK_DGRAM, libc::SOCK_RAW]
            .map(|kind| when(1, MaskedEq(SOCKET_TYPE), kind as u64));
        refused.extend([
            always(&libc::SYS_socket),
            (libc::SYS_socketpair, kinds.into_iter().collect::<Result<_>>()?),
        ]);
    }
    answer(refused, libc::EACCES as u32)?;

    let mut ignored: Vec<Catch> = IGNORED.iter().chain(OLD_FORMS_IGNORED).map(always).collect();
    for &(call, mode) in CHMODS {
        ignored.push((call, vec![when(mode, Ne, PRIVATE_PROGRAM)?]));
    }
    answer(ignored, 0)
}

fn when(argument: u8, comparison: SeccompCmpOp, value: u64) -> Result<SeccompRule> {
    let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, comparison, value)?;
    Ok(SeccompRule::new(vec![condition])?)
}

/// From now on these calls return this error number, and are not carried out.
fn answer(catches: Vec<Catch>, error: u32) -> Result<()> {
    let twins = |(call, cases): Catch| [(call, cases.clone()), (call | X32, cases)];
    let rules = catches.into_iter().flat_map(twins).collect();
    let processor = std::env::consts::ARCH.try_into()?;
    let filter =
        SeccompFilter::new(rules, SeccompAction::Allow, SeccompAction::Errno(error), processor)?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}
