//! [`Route`], the form of a case that the shrinker edits.
//!
//! A case lists times and cells, which all change when a part of the path is cut out. A route lists the head's steps
//! instead, and each apple belongs to the step on which it is eaten. So an edit of the path carries the apples and
//! turns along.

use std::ops::Range;

use crate::case::{Case, Cell, MAX_SIZE, MAX_TIME, Side, Turn};
use crate::referee::true_game;
use crate::trace::Heading;

/// An apple's place in the input. It is kept because some faults depend on the order of the apples.
pub type Rank = usize;

/// One second of a route: the way that the head moves, and the apple that it finds there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub heading: Heading,
    pub apple: Option<Rank>,
}

/// A case, described by the steps that its snake takes.
#[derive(Clone, Debug)]
pub struct Route {
    pub size: u8,
    /// One step for each second, including the fatal one.
    pub steps: Vec<Step>,
    /// Apples that the snake never reaches.
    pub strays: Vec<(Rank, Cell)>,
    /// Apples whose steps have been cut out. They are laid again on the first free cells of the path.
    pub carried: Vec<Rank>,
    /// The turns listed for the fatal second or later, which are never taken.
    pub late_turns: Vec<Turn>,
    /// The fatal second before any edit. Late turns keep their distance from the end of the game.
    fatal: usize,
}

impl Route {
    pub fn of(case: &Case) -> Self {
        let game = true_game(case).trace;
        let mut strays: Vec<_> = case.apples().iter().copied().enumerate().collect();
        let fatal = game.seconds() as usize;
        let step = |second: usize| {
            let head = game.states()[second].head;
            let eaten = game
                .grew(second)
                .then(|| strays.extract_if(.., |(_, cell)| *cell == head).next());
            Step {
                heading: game.heading(second),
                apple: eaten.flatten().map(|(rank, _)| rank),
            }
        };
        let steps = (1..=fatal).map(step).collect();
        let late_turns = case
            .turns()
            .iter()
            .copied()
            .filter(|turn| usize::from(turn.time) >= fatal)
            .collect();
        Self {
            size: case.size(),
            steps,
            strays,
            carried: Vec::new(),
            late_turns,
            fatal,
        }
    }

    /// The straight parts of the route, as ranges of steps.
    pub fn legs(&self) -> Vec<Range<usize>> {
        let mut end = 0;
        let range = |leg: &[Step]| {
            end += leg.len();
            end - leg.len()..end
        };
        self.steps
            .chunk_by(|a, b| a.heading == b.heading)
            .map(range)
            .collect()
    }

    /// The head's cell before each step and after the last.
    pub fn path(&self) -> Vec<Cell> {
        let mut path = vec![Cell::START];
        self.steps
            .iter()
            .for_each(|step| path.push(step.heading.ahead_of(path[path.len() - 1])));
        path
    }

    pub fn apple_count(&self) -> usize {
        self.strays.len()
            + self
                .steps
                .iter()
                .filter(|step| step.apple.is_some())
                .count()
    }

    /// The case whose snake follows this route. `None` if that case would break a limit.
    pub fn to_case(&self) -> Option<Case> {
        let mut route = self.clone();
        route.straighten();
        Case::new(route.size, route.lay_apples(), route.list_turns()).ok()
    }

    /// Repairs the route after an edit: removes each pair of steps that goes straight back, and makes the first step go
    /// right.
    fn straighten(&mut self) {
        let mut steps: Vec<Step> = Vec::new();
        for &step in &self.steps {
            if steps
                .pop_if(|last| last.heading == step.heading.reversed())
                .is_none()
            {
                steps.push(step);
            }
        }
        if steps
            .first()
            .is_some_and(|first| first.heading != Heading::Right)
        {
            // The board is the same when mirrored in its diagonal.
            steps
                .iter_mut()
                .for_each(|step| step.heading = Heading::clockwise(3 - step.heading as u8));
        }
        self.steps = steps;
    }

    /// The apples of the case, in input order. An apple on a cell that the head has already visited moves on to a later
    /// step.
    fn lay_apples(&self) -> Vec<Cell> {
        let mut taken = [[false; MAX_SIZE as usize + 1]; MAX_SIZE as usize + 1];
        let mut take = |cell: Cell| {
            cell.is_on_board(self.size)
                && !std::mem::replace(
                    &mut taken[usize::from(cell.row())][usize::from(cell.column())],
                    true,
                )
        };
        take(Cell::START);
        let (mut apples, mut carried) = (Vec::new(), self.carried.clone());
        for (step, &cell) in self.steps.iter().zip(&self.path()[1..]) {
            carried.extend(step.apple);
            if take(cell) {
                apples.extend(carried.pop().map(|rank| (rank, cell)));
            }
        }
        apples.extend(self.strays.iter().filter(|(_, cell)| take(*cell)));
        apples.sort_unstable();
        apples.into_iter().map(|(_, cell)| cell).collect()
    }

    /// The turns of the case: one wherever the heading changes, and then the turns after death.
    fn list_turns(&self) -> Vec<Turn> {
        let turn = |(pair, time): (&[Step], u16)| {
            Some(Turn::new(time, pair[0].heading.side_to(pair[1].heading)?))
        };
        let mut turns: Vec<_> = self.steps.windows(2).zip(1..).filter_map(turn).collect();
        let end = self.steps.len();
        turns.extend(self.late_turns.iter().map(|turn| match turn.time {
            // A turn at the latest possible time probably matters for that time, so it is not moved.
            MAX_TIME => *turn,
            time => Turn::new(
                (usize::from(time) + end).saturating_sub(self.fatal) as u16,
                turn.side,
            ),
        }));
        if turns.is_empty() {
            turns.push(Turn::new(end as u16, Side::Right));
        }
        turns
    }
}

/// The route of a case in its one-line form.
#[cfg(test)]
pub fn route(text: &str) -> Route {
    Route::of(&crate::case::case(text))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::{Generator, Strategy};

    #[test]
    fn a_route_gives_back_its_case() {
        let mut generator = Generator::default();
        for index in 0..2_000 {
            let case = generator.numbered(Strategy::Guided, 0, index);
            let route = route(&case.to_string());
            assert_eq!(
                (route.to_case().as_ref(), route.apple_count()),
                (Some(case), case.apples().len())
            );
        }
    }
}
