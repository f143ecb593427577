//! A child process that cannot block us, flood us or outlive us.
//!
//! It runs in a process group led by a *guard*: a shell that waits on a pipe from us and then kills
//! the group. The pipe closes however we end, even by SIGKILL, so no worker or child of one remains.

use crate::text;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{OFlags, fcntl_setfl};
use rustix::process::{Pid, Signal, kill_process_group};
use std::io::{self, Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

const STDERR_BYTES_KEPT: usize = 600;

pub(super) struct Process {
    guard: Child,
    child: Child,
    started: Instant,
    /// Each pipe is dropped when its other end closes.
    stdin: Option<ChildStdin>,
    stdout: Option<ChildStdout>,
    stderr: Option<ChildStderr>,
    stderr_tail: Vec<u8>,
    scratch: Box<[u8]>,
}

impl Process {
    pub(super) fn spawn(command: &mut Command) -> io::Result<Self> {
        let mut guard = Command::new("/bin/sh")
            .args(["-c", "echo; read -r line; kill -s KILL 0"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        // Once it has spoken it is idle, and takes nothing from the child's time.
        guard.stdout.take().map(|mut pipe| pipe.read(&mut [0])).transpose()?;
        let (scratch, started) = (vec![0; 1 << 16].into(), Instant::now());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child =
            command.process_group(guard.id().cast_signed()).spawn().inspect_err(|_| {
                // Waiting closes the guard's pipe, which ends it.
                let _ = guard.wait();
            })?;
        let (stdin, stdout, stderr) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let process =
            Self { guard, child, started, stdin, stdout, stderr, stderr_tail: Vec::new(), scratch };
        process.stdin.iter().try_for_each(|pipe| fcntl_setfl(pipe, OFlags::NONBLOCK))?;
        process.stdout.iter().try_for_each(|pipe| fcntl_setfl(pipe, OFlags::NONBLOCK))?;
        process.stderr.iter().try_for_each(|pipe| fcntl_setfl(pipe, OFlags::NONBLOCK))?;
        Ok(process)
    }

    pub(super) fn id(&self) -> u32 {
        self.child.id()
    }

    pub(super) fn age(&self) -> Duration {
        self.started.elapsed()
    }

    pub(super) fn close_input(&mut self) {
        self.stdin = None;
    }

    /// Waits for as long as it takes, and returns whether a signal ended it.
    pub(super) fn wait_for_exit(&mut self) -> bool {
        self.close_input();
        // It must not block on a full pipe of errors.
        while self.stderr.is_some() && matches!(self.child.try_wait(), Ok(None)) {
            self.exchange(&mut &[][..], &mut Vec::new(), Duration::from_millis(2));
        }
        self.child.wait().is_ok_and(|status| status.code().is_none())
    }

    /// Sends what it can of `unsent`, sleeps until there is news or `patience` is over, and appends
    /// what has arrived to `received`. Returns whether more may come.
    pub(super) fn exchange(
        &mut self,
        unsent: &mut &[u8],
        received: &mut Vec<u8>,
        patience: Duration,
    ) -> bool {
        if !unsent.is_empty() {
            match self.stdin.as_mut().map(|pipe| pipe.write(unsent)) {
                Some(Ok(sent)) => *unsent = &unsent[sent..],
                Some(Err(error)) if is_passing(&error) => {}
                _ => self.stdin = None,
            }
        }
        let mut pipes = Vec::with_capacity(3);
        pipes.extend(
            self.stdin
                .iter()
                .filter(|_| !unsent.is_empty())
                .map(|p| PollFd::new(p, PollFlags::OUT)),
        );
        pipes.extend(self.stdout.iter().map(|pipe| PollFd::new(pipe, PollFlags::IN)));
        pipes.extend(self.stderr.iter().map(|pipe| PollFd::new(pipe, PollFlags::IN)));
        // An interrupted sleep is only a short one.
        let _ = poll(&mut pipes, Timespec::try_from(patience).ok().as_ref());

        // Its children may hold the pipe open after it has gone. Ask before reading, to miss nothing.
        let has_exited = matches!(self.child.try_wait(), Ok(Some(_)));
        self.read_stderr();
        let arrived = read_some(&mut self.stdout, &mut self.scratch);
        received.extend(arrived);
        !arrived.is_empty() || (self.stdout.is_some() && !has_exited)
    }

    /// Ends it if need be, and says how it ended and what it last wrote to standard error.
    pub(super) fn obituary(mut self, cause: Option<String>) -> String {
        let cause = cause.unwrap_or_else(|| match self.wait_briefly() {
            Some(status) => format!("ended with {status}"),
            None => "closed its standard output".to_owned(),
        });
        self.read_stderr();
        match text::one_line(&String::from_utf8_lossy(&self.stderr_tail)) {
            tail if tail.is_empty() => cause,
            tail => format!("{cause}; its standard error ends: {tail}"),
        }
    }

    /// A dying process closes its pipes a moment before it can be waited for.
    fn wait_briefly(&mut self) -> Option<ExitStatus> {
        let deadline = Instant::now() + Duration::from_millis(200);
        loop {
            match self.child.try_wait() {
                Ok(None) if Instant::now() < deadline => {
                    std::thread::sleep(Duration::from_micros(200))
                }
                status => return status.ok().flatten(),
            }
        }
    }

    fn read_stderr(&mut self) {
        self.stderr_tail.extend(read_some(&mut self.stderr, &mut self.scratch));
        self.stderr_tail.drain(..self.stderr_tail.len().saturating_sub(STDERR_BYTES_KEPT));
    }
}

impl Drop for Process {
    /// Returns only when the child is gone, so that it cannot disturb the next timing.
    fn drop(&mut self) {
        // Each of these fails only if its target has ended already.
        let _ = kill_process_group(Pid::from_child(&self.guard), Signal::KILL);
        let _ = self.child.kill();
        let _ = self.child.wait();
        let _ = self.guard.wait();
    }
}

fn read_some<'a>(pipe: &mut Option<impl Read>, scratch: &'a mut [u8]) -> &'a [u8] {
    match pipe.as_mut().map(|pipe| pipe.read(scratch)) {
        Some(Ok(length)) if length > 0 => return &scratch[..length],
        Some(Err(error)) if is_passing(&error) => {}
        _ => *pipe = None,
    }
    &[]
}

fn is_passing(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted)
}
