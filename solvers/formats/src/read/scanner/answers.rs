//! The scanner's part for an answer that stands below its puzzle as words, or in a comment.

use super::Scanner;
use crate::read::text::Line;
use crate::read::{prose, symbol};

/// A comment with fewer cells than the smallest grid only speaks of an answer.
const FEWEST_CELLS: usize = 16;

impl Scanner<'_> {
    /// Gives `text` to the latest puzzle as its answer. Returns whether that had none yet.
    pub(super) fn answer_above(&mut self, text: &str) -> bool {
        match self.found.back_mut() {
            Some(Ok(above)) if !above.is_full() => {
                above.unread_answer.replace(text.to_owned()).is_none() && above.answer.is_none()
            }
            _ => false,
        }
    }

    /// Takes a comment such as `# solution: 534…`, if the caller judges answers.
    pub(super) fn take_commented_answer(&mut self, comment: &Line) {
        let text = comment.text.trim_start_matches(['#', '%', '/', ' ']);
        let is_answer = self.records.options.needs_sole_answer
            && prose::heads_answer(text)
            && (symbol::cells_in(text) >= FEWEST_CELLS || prose::is_denial(text));
        if is_answer {
            self.finish_waiting();
            if !self.answer_above(text) {
                let cause = "this answer is not right below a puzzle that lacks one";
                self.hand_over(Err(comment.place.error(cause)));
            }
        }
    }
}
