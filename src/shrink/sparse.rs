//! Looks for a failing game with fewer turns and apples, by making new games from the numbers of the known one.
//!
//! The passes only take things out of a game. Many faults need one number, such as a second, a column or the length
//! of a leg, and the known game may reach that number by a long way round. A game with fewer turns then reaches it on
//! a larger board or by another path, to which no small edit leads. So this step draws games of a few long legs.
//!
//! `check::minimise` calls this last, when no mistake has been named.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::route::Route;
use super::{CaseSize, shrink};
use crate::case::{Case, Cell, MAX_SIZE, MIN_SIZE, Side, Turn};
use crate::deadline::Deadline;
use crate::progress::Progress;
use crate::subject::{Failure, Finding};
use crate::trace::Heading;

/// The most turns of a drawn game. With more, a game too seldom has the shape that a fault needs.
const MAX_DRAWN_TURNS: usize = 6;
/// A failing game with as many apples and turns as the known one may still shrink to a smaller board. After this many
/// of them have not, only games with fewer are drawn.
const MAX_EQUALS: usize = 8;
/// The numbers are taken from this many legs before the failure.
const LEGS_READ: usize = 5;

/// Draws `draws` new games, and shrinks each that fails in the same way. Returns the smallest of those and `known`.
pub fn sparse_games<D: Clone>(
    known: &Finding<D>,
    draws: usize,
    deadline: Deadline,
    progress: &dyn Progress,
    mut judge: impl FnMut(&Case) -> Option<Failure<D>>,
) -> Finding<D> {
    let (mut best, mut equals) = (known.clone(), 0);
    let mut generator = SparseGenerator {
        numbers: numbers_of(known),
        rng: Xoshiro256PlusPlus::seed_from_u64(0),
    };
    for _ in (0..draws).take_while(|_| !deadline.has_passed()) {
        let most_items = best.case.items() - usize::from(equals >= MAX_EQUALS);
        let Some(case) = generator.draw(most_items, &best.case) else {
            continue;
        };
        let Some(failure) = judge(&case).filter(|failure| failure.is_like(&known.failure)) else {
            continue;
        };
        let shrunk = shrink(&Finding { case, failure }, deadline, progress, &mut judge);
        if CaseSize::of(&shrunk.case) < CaseSize::of(&best.case) {
            generator.numbers = numbers_of(&shrunk);
            (best, equals) = (shrunk, 0);
        } else {
            equals += 1;
        }
    }
    best
}

/// The numbers that may matter to the fault: the times, coordinates and lengths of the legs just before the failure.
/// Each also comes less one and less two.
fn numbers_of<D>(finding: &Finding<D>) -> Vec<u32> {
    let route = Route::of(&finding.case);
    let suspect_second = (finding.failure.suspect_second() as usize).clamp(1, route.steps.len());
    let (path, legs) = (route.path(), route.legs());
    let mut numbers = vec![finding.case.size().into(), suspect_second];
    for leg in legs
        .iter()
        .rev()
        .filter(|leg| leg.start < suspect_second)
        .take(LEGS_READ)
    {
        let end = path[leg.end.min(suspect_second)];
        numbers.extend([leg.len(), leg.start, end.row().into(), end.column().into()]);
    }
    // A leg that ends in column 64 has 63 moves.
    let mut numbers: Vec<u32> = numbers
        .into_iter()
        .flat_map(|number| [0, 1, 2].map(|less| number.saturating_sub(less) as u32))
        .collect();
    numbers.retain(|&number| number > 0);
    numbers.sort_unstable();
    numbers.dedup();
    numbers
}

/// Draws games with few turns, whose legs often have one of `numbers` as their length.
struct SparseGenerator {
    numbers: Vec<u32>,
    rng: Xoshiro256PlusPlus,
}

impl SparseGenerator {
    /// Draws a game with at most `most_items` apples and turns. Returns `None` if the draw gives no valid case.
    fn draw(&mut self, most_items: usize, known: &Case) -> Option<Case> {
        if most_items == 0 {
            return None;
        }
        let turn_count = self.rng.random_range(1..=most_items.min(MAX_DRAWN_TURNS));
        let (mut path, mut turns, mut heading) = (vec![Cell::START], Vec::new(), Heading::Right);
        for _ in 0..turn_count {
            let room = heading.room(*path.last()?, MAX_SIZE).into();
            for _ in 0..self.leg_length(room, path.len() as u32 - 1)? {
                path.push(heading.ahead_of(*path.last()?));
            }
            // Half of all turns would lead straight into the top or the left wall, so those are drawn less often.
            let mut side = self.one_of(&[Side::Left, Side::Right]);
            if heading.turned(side).room(*path.last()?, MAX_SIZE) == 0
                && self.rng.random_ratio(7, 8)
            {
                side = side.other();
            }
            turns.push(Turn::new(path.len() as u16 - 1, side));
            heading = heading.turned(side);
        }
        // The last leg needs no turn, and may hold apples too.
        let room: u32 = heading.room(*path.last()?, MAX_SIZE).into();
        let last_leg = if self.rng.random() {
            self.leg_length(room, path.len() as u32 - 1).unwrap_or(0)
        } else {
            0
        };
        for _ in 0..last_leg {
            path.push(heading.ahead_of(*path.last()?));
        }

        let extent = path
            .iter()
            .map(|cell| cell.row().max(cell.column()))
            .max()?;
        let size = self.one_of(&[extent, extent, extent + 1, known.size(), MAX_SIZE]);
        let apple_count = self.one_of(&[0, 1, 2, 3, known.apples().len(), known.apples().len()]);
        let apples = self.apples(&path, &turns, apple_count.min(most_items - turn_count));
        Case::new(size.clamp(extent.max(MIN_SIZE), MAX_SIZE), apples, turns).ok()
    }

    /// Draws the length of a leg that starts in `second`, and has `room` moves before the wall of the largest board.
    fn leg_length(&mut self, room: u32, second: u32) -> Option<u32> {
        let number = self.numbers[self.rng.random_range(0..self.numbers.len())];
        let (short, any) = (
            self.rng.random_range(1..=3),
            self.rng.random_range(1..=room.max(1)),
        );
        // The number may be the leg's length, or the second in which the leg ends.
        let length = self.one_of(&[
            1,
            1,
            short,
            number,
            number,
            number.saturating_sub(second),
            any,
            room,
        ]);
        (room > 0).then(|| length.clamp(1, room))
    }

    /// Chooses up to `count` cells in a row on `path`. They lie at its start, or just before one of its turns or its
    /// end.
    fn apples(&mut self, path: &[Cell], turns: &[Turn], count: usize) -> Vec<Cell> {
        let mut ends: Vec<usize> = turns.iter().map(|turn| turn.time.into()).collect();
        ends.extend([count, count, path.len() - 1]);
        let last = (self.one_of(&ends) + self.one_of(&[0, 0, 0, 1])).min(path.len() - 1);
        let mut apples = Vec::new();
        for &cell in &path[(last + 1).saturating_sub(count).max(1)..=last] {
            if cell != Cell::START && !apples.contains(&cell) {
                apples.push(cell);
            }
        }
        apples
    }

    fn one_of<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.rng.random_range(0..options.len())]
    }
}
