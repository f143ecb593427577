//! What an object is: a puzzle with its answer and metadata, or a wrapper around puzzles.

use super::Value;
use super::array::{is_grid, packed};
use crate::Layout;
use crate::format::read::draft::{self, Draft, Drafts, Found, Metadata, Role};
use crate::format::read::error::{Place, ReadError, quote};
use crate::format::read::symbol::{self, Lexer};

/// An object with more grids than this is a map from names to puzzles.
const MOST_GRIDS_HELD: usize = 8;
const MOST_METADATA: usize = 64;

#[derive(Default)]
pub(super) struct Object {
    /// The key of the value that is being read.
    pub(super) key: String,
    grids: Vec<(String, Result<Draft, ReadError>)>,
    /// A value under a key such as `puzzle` that is no grid. It may be a name, if a grid follows.
    doubtful: Option<Result<Draft, ReadError>>,
    metadata: Metadata,
    layout: Option<Layout>,
    has_given_puzzles: bool,
    has_unread_parts: bool,
    is_map: bool,
}

impl Object {
    /// Whether a list under the current key holds answers to puzzles that came before.
    pub(super) fn expects_answers(&self, file_has_puzzles: bool) -> bool {
        Role::of(&self.key) == Role::Answer
            && (file_has_puzzles || !self.grids.is_empty() || self.doubtful.is_some())
    }

    /// The layout for puzzles inside it.
    pub(super) fn claim_layout(&mut self) -> Option<Layout> {
        self.has_given_puzzles = true;
        self.layout.clone()
    }

    pub(super) fn push(&mut self, value: Value, lexer: Lexer, drafts: &mut Drafts) {
        let key = std::mem::take(&mut self.key);
        let role = Role::of(&key);
        match value {
            Value::Scalar(text, place) if key.eq_ignore_ascii_case("layout") => {
                self.set_layout(&text, place, drafts)
            }
            Value::Scalar(text, place) => {
                let draft = Draft::new(place, packed(&text, place, lexer));
                let cells = draft.cells.len();
                let is_likely =
                    cells > 40 || role != Role::Unknown || symbol::side_of(cells).is_some();
                if is_likely && is_grid(&text, place, lexer) {
                    self.grids.push((key, Ok(draft)));
                } else if !self.is_map {
                    if role == Role::Puzzle {
                        let is_tiny =
                            (1..14).contains(&cells) && symbol::fit(&draft.cells, 3) == 100;
                        let error = || {
                            place.error(format!(
                                "{} under {} is not a puzzle",
                                quote(&text),
                                quote(&key)
                            ))
                        };
                        self.doubtful = Some(Some(draft).filter(|_| is_tiny).ok_or_else(error));
                    }
                    if !text.is_empty() && self.metadata.len() < MOST_METADATA {
                        self.metadata.push((key, text));
                    }
                } else {
                    drafts.push_back(Err(place.error(format!("{} is not a puzzle", quote(&text)))));
                }
            }
            Value::Row(cells, place)
                if role != Role::Unknown
                    || symbol::are_whole_puzzles(std::slice::from_ref(&cells)) =>
            {
                self.grids.push((key, Ok(Draft::new(place, cells))));
            }
            Value::Grid(grid) => self.grids.push((key, grid)),
            Value::Row(..) | Value::Spent => self.has_unread_parts = true,
        }
        self.is_map |= self.grids.len() > MOST_GRIDS_HELD;
        if self.is_map {
            self.hand_over_each(drafts);
        }
    }

    fn set_layout(&mut self, spec: &str, place: Place, drafts: &mut Drafts) {
        match spec.parse::<Layout>() {
            _ if spec.is_empty() => {}
            Ok(layout) if self.has_given_puzzles && !layout.is_default() => {
                drafts.push_back(Err(
                    place.fatal("`layout` must come before the puzzles that it is for")
                ));
            }
            Ok(layout) => self.layout = Some(layout),
            Err(error) => drafts.push_back(Err(place.fatal(error.to_string()))),
        }
    }

    fn hand_over_each(&mut self, drafts: &mut Drafts) {
        for (key, grid) in self.grids.drain(..) {
            let metadata = vec![("name".to_owned(), key)];
            drafts.push_back(grid.map(|draft| Draft {
                metadata,
                layout: self.layout.clone(),
                ..draft
            }));
        }
    }

    pub(super) fn close(mut self, Found { drafts, notes }: &mut Found) -> Value {
        let mut pass_over = |grids: &mut Vec<(String, Result<Draft, _>)>,
                             is_kept: &dyn Fn(Role, bool) -> bool| {
            for (key, grid) in
                grids.extract_if(.., |(key, grid)| !is_kept(Role::of(key), grid.is_ok()))
            {
                grid.iter().for_each(|_| {
                    notes.add(format!("what stands under {} was passed over", quote(&key)))
                });
            }
        };
        let count = |grids: &[(String, _)], role| {
            grids.iter().filter(|(key, _)| Role::of(key) == role).count()
        };
        if self.has_given_puzzles {
            pass_over(&mut self.grids, &|role, is_readable| role != Role::Answer && is_readable);
        } else if count(&self.grids, Role::Answer) == self.grids.len() {
            // An answer must not stand in for a puzzle in some shape that we do not know.
            let answer = self
                .grids
                .iter()
                .flat_map(|(_, grid)| grid)
                .next()
                .filter(|_| self.has_unread_parts);
            let lone = answer.map(|answer| {
                Err(answer.place.error("this is an answer, and no puzzle beside it can be read"))
            });
            self.grids
                .extend(self.doubtful.take().or(lone).map(|grid| ("puzzle".to_owned(), grid)));
        }
        if count(&self.grids, Role::Puzzle) > 0 {
            pass_over(&mut self.grids, &|role, _| role != Role::Unknown);
        } else if count(&self.grids, Role::Unknown) > 1 {
            self.hand_over_each(drafts);
        }
        let (mut roles, mut grids) = (Vec::new(), Vec::new());
        for (key, grid) in self.grids {
            match grid {
                Ok(grid) => grids.push(grid),
                Err(error) => {
                    drafts.push_back(Err(error));
                    return Value::Spent;
                }
            }
            roles.push(Role::of(&key));
        }
        let named: Vec<_> =
            roles.iter().zip(&grids).map(|(&role, grid)| (role, &grid.cells[..])).collect();
        if let Some((puzzle, answer)) = draft::choose(&named) {
            let answer = answer.map(|answer| std::mem::take(&mut grids[answer].cells));
            self.metadata.retain(|(key, _)| {
                !key.eq_ignore_ascii_case("puzzle") || grids[puzzle].cells.len() >= 14
            });
            let (metadata, layout) = (self.metadata, self.layout);
            drafts.push_back(Ok(Draft {
                answer,
                metadata,
                layout,
                stands_alone: true,
                ..grids.swap_remove(puzzle)
            }));
        }
        Value::Spent
    }
}
