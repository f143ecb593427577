//! What a command gives back: verdicts on standard output, notes on standard error, and its exit status.

use crate::{Observer, Progress, store, text};
use indicatif::{ProgressBar, ProgressStyle};
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::OnceLock;

/// The exit status of a program that Ctrl-C has stopped.
pub(super) const INTERRUPTED: i32 = 130;

/// Prints a line to standard error. Unlike `eprintln!`, it does not panic if no one is listening.
pub(super) fn tell(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{}", text::printable(&message.to_string()));
}

/// Prints a verdict.
pub(super) fn print(text: &str) -> io::Result<()> {
    VerdictOutput.write_all(text::printable(text).as_bytes())
}

/// Standard output for a command that judges. A reader that has gone, as `head` does, must not
/// hide a finding from the exit status, so what it would have read is dropped and the work goes on.
pub(super) struct VerdictOutput;

impl Write for VerdictOutput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        io::stdout().write(bytes).or_else(|error| unless_unread(error).map(|()| bytes.len()))
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush().or_else(unless_unread)
    }
}

fn unless_unread(error: io::Error) -> io::Result<()> {
    if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) }
}

/// The exit status of a command that stops when its reader goes, and may have found a fault by then.
pub(super) fn exit_code_after(
    work: anyhow::Result<()>,
    has_findings: bool,
) -> anyhow::Result<ExitCode> {
    match work {
        Err(error) if !is_closed_pipe(&error) => Err(error),
        _ => Ok(exit_code(has_findings)),
    }
}

/// 1 if there is a finding, and otherwise 0.
pub(super) fn exit_code(has_findings: bool) -> ExitCode {
    ExitCode::from(u8::from(has_findings))
}

pub(super) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let in_csv = error.downcast_ref().and_then(|error: &csv::Error| match error.kind() {
        csv::ErrorKind::Io(cause) => Some(cause),
        _ => None,
    });
    in_csv.or(error.downcast_ref()).is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Prints notes, and gives advice on Ctrl-C.
pub(super) struct Notes;

impl Observer for Notes {
    fn note(&self, text: &str) {
        tell(text);
    }

    /// Stopping at once is safe, since a run can be resumed from any moment.
    fn started(&self, folder: &Path) {
        let advice = store::how_to_finish(folder);
        // Without the handler the signal still ends us, only with no advice.
        let _ = ctrlc::set_handler(move || {
            tell(format_args!("\nStopped; {advice}"));
            std::process::exit(INTERRUPTED);
        });
    }
}

/// [`Notes`] with a progress bar, which hides itself unless standard error is a terminal.
#[derive(Default)]
pub(super) struct NotesAndBar(OnceLock<ProgressBar>);

impl Observer for NotesAndBar {
    fn note(&self, text: &str) {
        match self.0.get() {
            Some(bar) => bar.suspend(|| tell(text)),
            None => tell(text),
        }
    }

    fn started(&self, folder: &Path) {
        Notes.started(folder);
    }

    fn progress(&self, Progress { stage, done, total }: Progress<'_>) {
        let bar = self.0.get_or_init(|| {
            let template = "{msg} {wide_bar} {human_pos}/{human_len}, {eta} left";
            let style = ProgressStyle::with_template(template).expect("the template is sound");
            let bar = ProgressBar::new(total).with_style(style).with_position(done);
            // What a resumed run had already took no time.
            bar.reset_eta();
            bar
        });
        if bar.message() != stage {
            bar.set_message(stage.to_owned());
        }
        bar.update(|state| {
            state.set_len(total);
            state.set_pos(done);
        });
    }
}

impl Drop for NotesAndBar {
    fn drop(&mut self) {
        if let Some(bar) = self.0.get() {
            bar.finish_and_clear();
        }
    }
}
