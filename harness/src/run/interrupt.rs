//! Stopping at once on Ctrl-C, which is safe: a run can be resumed from any moment.

use crate::text;
use std::path::Path;

/// The command that finishes the run in `folder`.
pub(super) fn resume_advice(folder: &Path) -> String {
    let command =
        text::shell_words(["dokubench", "run", "--resume", &format!("--out={}", folder.display())]);
    format!("to finish the run: {command}")
}

pub(super) fn advise_on_interrupt(folder: &Path) {
    let advice = resume_advice(folder);
    // Without the handler the signal still ends us, only with no advice.
    let _ = ctrlc::set_handler(move || {
        text::tell(format_args!("\nStopped; {advice}"));
        std::process::exit(130);
    });
}
