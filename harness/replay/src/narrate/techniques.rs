//! The narrator of `human`: each use of a technique, with its pattern.

use super::search::{Manner, Searching};
use super::{Events, Narrator};
use crate::board::{Board, Candidate, only};
use crate::film::Slot;
use crate::inference::{Inference, lock_premise};
use crate::names::{Names, list};
use crate::script::Script;
use crate::view::ladder::Ladder;
use dokubench_solvers::{Constraint, Event, HouseKind, Reason, SolverSpec, Technique};
use dokubench_text::capitalised;

pub(super) struct Techniques {
    searching: Searching,
    ladder: Ladder,
    slot: Option<Slot>,
}

impl Techniques {
    pub(super) fn new(spec: &SolverSpec, script: &mut Script<'_>) -> Self {
        let ladder = Ladder::default();
        let slot = script.add_view(Ladder::heading(), Ladder::height(), ladder.draw(None));
        Self { searching: Searching::new(spec, Manner::WithCandidates), ladder, slot }
    }
}

impl Narrator for Techniques {
    fn tell(&mut self, event: Event, rest: &mut Events<'_>, script: &mut Script<'_>) {
        let current = if let Event::Deduce(technique) = event { Some(technique) } else { None };
        if let Some(technique) = current {
            self.ladder.count(technique);
        }
        script.draw(self.slot, |_, _| self.ladder.draw(current));
        match event {
            Event::Deduce(technique) => {
                let pattern = Pattern::take(rest, &script.board, script.names);
                let title = format!("{} ({})", capitalised(technique.name()), technique.rating());
                pattern.inference(technique).called(&title).tell(script);
            }
            Event::Trial { cell, value, is_guess } => {
                let mut scene = self.searching.trial(Candidate { cell, value }, is_guess, script);
                scene.sentence = format!("No technique applies. {}", scene.sentence);
                script.push(scene);
            }
            _ => self.searching.tell(event, rest, script),
        }
    }
}

/// What the solver has reported of one use of a technique.
struct Pattern<'a> {
    board: &'a Board<'a>,
    names: Names<'a>,
    premises: Vec<Constraint>,
    removals: Vec<Candidate>,
    /// What it places, and the constraint that has no other option.
    single: Option<(Candidate, Constraint)>,
}

impl<'a> Pattern<'a> {
    fn take(rest: &mut Events<'_>, board: &'a Board<'a>, names: Names<'a>) -> Self {
        let premises = rest.take_all(|event| match event {
            Event::Premise(premise) => Some(premise),
            _ => None,
        });
        let mut removals = rest.take_all(|event| match event {
            Event::Remove { cell, value, .. } => Some(Candidate { cell, value }),
            _ => None,
        });
        let single = rest.take(|event| match event {
            Event::Imply(literal, Reason::LastOption(constraint)) => {
                Some((literal.into(), constraint))
            }
            _ => None,
        });
        // A direct technique rules out the other options of its single.
        if let Some((placement, constraint)) = single {
            removals = board.options(constraint);
            removals.retain(|&option| option != placement);
        }
        Self { board, names, premises, removals, single }
    }

    fn inference(&self, technique: Technique) -> Inference {
        use Technique::*;
        let (board, names) = (self.board, self.names);
        let (premise, scope) = match (technique, self.single) {
            (LastCell, Some((placement, constraint @ Constraint::House { house, .. }))) => {
                let mut inference = Inference::single(board, names, constraint, placement);
                inference.scene.sentence = format!(
                    "{} has only one empty cell, so {}.",
                    names.house(house),
                    names.placement(placement)
                );
                return inference;
            }
            (_, Some((placement, constraint))) if self.premises.is_empty() => {
                return Inference::single(board, names, constraint, placement);
            }
            (Pointing | Claiming | DirectPointing | DirectClaiming, _) => self.lock(),
            (NakedPair | NakedTriple, _) => {
                let cells = self.key_cells();
                return Inference::naked_subset(
                    board,
                    names,
                    self.house_of_keys_and_removals(None),
                    &cells,
                );
            }
            (XWing | Swordfish, _) => self.fish(),
            (XyWing | XyzWing, _) => self.wing(),
            _ => self.hidden_subset(),
        };
        let mut inference =
            Inference::removing(names, &premise, scope, self.keys(), self.removals.clone());
        if let Some((placement, constraint)) = self.single {
            inference.scene.sentence += &format!(
                " Then {}, so {}.",
                names.options_left(constraint, 1),
                names.placement(placement)
            );
            inference.scene.scope.extend(board.scope(constraint));
            (inference.scene.current, inference.placement) =
                (Some(placement.cell), Some(placement));
        }
        inference
    }

    /// The candidates that make the pattern.
    fn keys(&self) -> Vec<Candidate> {
        self.premises.iter().flat_map(|&premise| self.board.options(premise)).collect()
    }

    fn key_cells(&self) -> Vec<usize> {
        let mut cells: Vec<usize> = self.keys().iter().map(|key| key.cell).collect();
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// The houses that the premises name, each with its value.
    fn needs(&self) -> Vec<(usize, u8)> {
        let need = |premise: &Constraint| match *premise {
            Constraint::House { house, value } => Some((house, value)),
            _ => None,
        };
        self.premises.iter().filter_map(need).collect()
    }

    /// The house, other than `base`, in which the pattern's cells take candidates from others.
    fn house_of_keys_and_removals(&self, base: Option<usize>) -> usize {
        let mut cells = self.key_cells();
        cells.extend(self.removals.iter().map(|removal| removal.cell));
        let house = self.board.houses_around(&cells).find(|&house| Some(house) != base);
        house.expect("a lock or a subset removes candidates within one house")
    }

    fn lock(&self) -> (String, Vec<usize>) {
        let (base, value) = self.needs()[0];
        let houses = [base, self.house_of_keys_and_removals(Some(base))];
        (
            lock_premise(self.names, houses, value),
            houses.map(|house| self.board.cells_in(house)).concat(),
        )
    }

    fn hidden_subset(&self) -> (String, Vec<usize>) {
        let (names, needs) = (self.names, self.needs());
        let (house, values) =
            (needs[0].0, needs.iter().fold(0, |set, &(_, value)| set | only(value)));
        let premise = format!(
            "in {}, the values {} can go only in {}, and they need all of those cells",
            names.house(house),
            names.values(values),
            names.cells(&self.key_cells())
        );
        (premise, self.board.cells_in(house).into())
    }

    fn fish(&self) -> (String, Vec<usize>) {
        let (board, names, needs) = (self.board, self.names, self.needs());
        let bases: Vec<usize> = needs.iter().map(|&(house, _)| house).collect();
        let across = if names.house(bases[0]).kind() == HouseKind::Row {
            HouseKind::Column
        } else {
            HouseKind::Row
        };
        let houses = self.key_cells().into_iter().flat_map(|cell| board.houses_of(cell)).copied();
        let mut covers: Vec<usize> =
            houses.filter(|&house| names.house(house).kind() == across).collect();
        covers.sort_unstable();
        covers.dedup();
        let named =
            |houses: &[usize]| list(houses.iter().map(|&house| names.house(house).to_string()));
        let value = names.value(needs[0].1);
        let premise = format!(
            "in {}, {value} can go only in {}. Those have no {value} to spare for their other cells",
            named(&bases),
            named(&covers)
        );
        (premise, bases.iter().flat_map(|&house| board.cells_in(house)).copied().collect())
    }

    fn wing(&self) -> (String, Vec<usize>) {
        let (board, names, shared) = (self.board, self.names, self.removals[0].value);
        let cells: Vec<usize> =
            self.premises.iter().flat_map(|&premise| board.scope(premise)).collect();
        let (pivot, pincers) = (cells[0], &cells[1..]);
        let case = |option: Candidate| {
            let pincer = pincers.iter().find(|&&pincer| {
                option.value != shared && board.has(Candidate { cell: pincer, ..option })
            })?;
            let forced = Candidate { cell: *pincer, value: shared };
            Some(format!("{} forces {}", names.placement(option), names.placement(forced)))
        };
        let cases = list(board.options(Constraint::Cell(pivot)).into_iter().filter_map(case));
        let mut holders: Vec<usize> = cells
            .iter()
            .copied()
            .filter(|&cell| board.has(Candidate { cell, value: shared }))
            .collect();
        holders.sort_unstable();
        let premise = format!(
            "{cases}. Whatever {} is, one of {} is {}",
            names.cell(pivot),
            names.cells(&holders),
            names.value(shared)
        );
        (premise, Vec::new())
    }
}
