//! The directed generator, which makes a case in which a given event happens at given values.
//!
//! The pilot seldom hits one particular value. This generator guesses a path that does, plays it with apples on the
//! way, and keeps the first game in which the event happens as wanted. The covering set, the fuzzer's mutator, the
//! cases for outside programs and the shrinker's shortcuts all use it.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::builder::CaseBuilder;
use super::choices::{Choices, Random};
use super::decoys;
use super::path::{self, Leg};
use crate::case::{Case, MAX_APPLES, MAX_SIZE, MAX_TIME, MAX_TURNS, Side, Turn};
use crate::coverage::Constraints;
use crate::trace::Event;

/// How many paths are guessed before giving up. Most cases take a few guesses, and the tightest a few thousand.
const ATTEMPTS: u32 = 200_000;
/// How many of the first guesses start as the model case does.
const ATTEMPTS_WITH_MODEL: u32 = 24;
/// How many paths [`DirectedGenerator::make_bare`] guesses.
const ATTEMPTS_FOR_BARE: u32 = 16;

/// Makes cases that meet given [`Constraints`].
pub struct DirectedGenerator {
    builder: CaseBuilder,
    choices: Random<Xoshiro256PlusPlus>,
}

impl DirectedGenerator {
    pub fn new(seed: u64) -> Self {
        Self {
            builder: CaseBuilder::default(),
            choices: Random(Xoshiro256PlusPlus::seed_from_u64(seed)),
        }
    }

    /// Makes a case that meets `wanted`. Its path starts as that of `model` does, if it can.
    ///
    /// # Errors
    /// The reason why no such case was made.
    pub fn make(&mut self, wanted: &Constraints, model: &Case) -> Result<Case, &'static str> {
        if let Some(why_impossible) = wanted.why_impossible() {
            return Err(why_impossible);
        }
        for number in 0..ATTEMPTS {
            let model = if number < ATTEMPTS_WITH_MODEL {
                Some(model)
            } else {
                None
            };
            if self.attempt(wanted, model).is_some() {
                self.play_on(wanted);
                if let Some(case) = self.padded(wanted) {
                    return Ok(case);
                }
            }
        }
        Err("no path to it was found")
    }

    /// Makes a case that meets `wanted`, with no apples or turns after the event. Returns `None` if a few guesses find
    /// none.
    pub fn make_bare(&mut self, wanted: &Constraints) -> Option<Case> {
        if wanted.why_impossible().is_some() {
            return None;
        }
        (0..ATTEMPTS_FOR_BARE).find_map(|_| self.attempt(wanted, None))?;
        let CaseBuilder {
            size,
            apples,
            turns,
            ..
        } = &self.builder;
        Case::new(*size, apples.clone(), turns.clone()).ok()
    }

    /// Guesses one path, and plays it up to the event. Returns `None` if the event does not happen as wanted.
    fn attempt(&mut self, wanted: &Constraints, model: Option<&Case>) -> Option<()> {
        let length = wanted.length.unwrap_or_else(|| self.length_for(wanted));
        let size = wanted.size.unwrap_or_else(|| self.size_for(wanted, length));
        let path = path::guess(wanted, size, length, model, &mut self.choices)?;
        if path.len() as u32 > wanted.most_turns_before()? + 1 {
            return None;
        }
        self.builder.start(size as u8);
        if !self.play(&path, wanted, length) {
            return None;
        }
        let is_as_wanted = self.builder.length() == length
            && wanted
                .taken
                .is_none_or(|taken| taken as usize == self.builder.turns.len());
        is_as_wanted.then_some(())
    }

    /// Chooses the snake's length, where `wanted` leaves it open.
    fn length_for(&mut self, wanted: &Constraints) -> u32 {
        let (least, most) = (wanted.least_length(), wanted.most_length());
        if let (Event::Return, Some(gap)) = (wanted.event, wanted.gap) {
            // This goal is for an engine that stores each cell's age in too few bits. An age that has wrapped round is
            // mistaken for the snake only if the snake has a few cells.
            return self.choices.within(3..=(gap - 1).min(5));
        }
        let (short, middling) = (least..=most.min(least + 2), least..=most.min(least.max(12)));
        // Thousands of long games are wanted, and a long snake makes each of them slow for some engines.
        let is_for_each_second =
            wanted.entered.is_some() || wanted.seconds.is_some() && !wanted.event.is_ending();
        if wanted.cell.is_some() || is_for_each_second {
            return self.choices.within(short);
        }
        self.choices
            .within_one_of(&[short, middling, least..=most, most..=most])
    }

    /// Chooses a board with room for the snake, the apples and the wanted cell, and for a game that lasts long enough.
    fn size_for(&mut self, wanted: &Constraints, length: u32) -> u32 {
        let most = u32::from(MAX_SIZE);
        let needs = [
            length / 4 + 2,
            (wanted.apples.unwrap_or(0) + 1).isqrt() + 1,
            wanted
                .cell
                .map_or(0, |cell| cell.row().max(cell.column()).into()),
            // The largest board leaves the most turns for the seconds after this one.
            wanted.seconds.map_or(
                0,
                |(first, _)| if first > 400 { most } else { first / 50 + 2 },
            ),
            // A second or a gap that falls on a corner of one board does not on the next.
            wanted
                .entered
                .map_or(0, |second| (second / 4 + 3).min(most - 1)),
            wanted.gap.map_or(0, |gap| (gap / 4 + 2).min(most - 2)),
        ];
        let least = needs.into_iter().fold(0, u32::max).min(most);
        self.choices
            .within_one_of(&[least..=(least + 6).min(most), least..=most])
    }

    /// Plays `path`, and lays apples until the snake has `length` cells. Returns whether the wanted event happens in
    /// the path's last second.
    fn play(&mut self, path: &[Leg], wanted: &Constraints, length: u32) -> bool {
        let (builder, event) = (&mut self.builder, wanted.event);
        let seconds: u32 = path.iter().map(|leg| leg.1).sum();
        let fed = length - u32::from(event == Event::Apple);
        // The apples lie at the start, or just before the event, or from the cell on which a ring closes.
        // A game that passes the time on the edge has no new cells for them later.
        let is_timed = wanted.seconds.is_some() || wanted.entered.or(wanted.gap).is_some();
        let late = [
            seconds.saturating_sub(fed - 1),
            seconds.saturating_sub(fed + 1),
        ];
        let first_meal = if is_timed || self.choices.one_in(2) {
            1
        } else {
            self.choices.one_of(&late)
        };
        for (index, &(heading, moves)) in path.iter().enumerate() {
            if index > 0 {
                let side = builder.heading.side_to(heading);
                if !side.is_some_and(|side| builder.turn(side)) {
                    return false;
                }
            }
            for _ in 0..moves.min(seconds - 1 - builder.second) {
                let is_hungry = builder.second + 1 >= first_meal && builder.length() < fed;
                if !builder.is_safe(heading) {
                    return false;
                }
                builder.advance_safely(|| is_hungry);
            }
        }

        let cell = builder.heading.ahead_of(builder.head);
        let entered = builder.visits.last(cell);
        let wanted_entry = wanted
            .gap
            .and_then(|gap| seconds.checked_sub(gap))
            .or(wanted.entered);
        if wanted_entry.is_some() && entered != wanted_entry {
            return false;
        }
        let (is_known, had_apple) = (entered.is_some(), builder.apples.contains(&cell));
        builder.advance(|| event == Event::Apple);
        match event {
            Event::Move => builder.alive,
            Event::Apple => builder.alive && !is_known,
            Event::TurnRight => builder.turn(Side::Right),
            Event::TurnLeft => builder.turn(Side::Left),
            Event::Return => builder.alive && is_known,
            Event::ReturnToMeal => builder.alive && had_apple,
            Event::Bite => !builder.alive && is_known,
            Event::Wall => !builder.alive && !is_known,
        }
    }

    /// Zigzags and eats until the game ends. That often meets the goals next to the wanted one too.
    fn play_on(&mut self, wanted: &Constraints) {
        let builder = &mut self.builder;
        let most_turns = wanted.turns.map_or(MAX_TURNS, |turns| turns as usize);
        let most_apples = wanted.apples.map_or(MAX_APPLES, |apples| apples as usize);
        while builder.alive {
            if builder.turns.len() < most_turns {
                builder.turn(
                    builder
                        .turns
                        .last()
                        .map_or(Side::Right, |turn| turn.side.other()),
                );
            }
            let is_hungry = builder.apples.len() < most_apples;
            builder.advance(|| is_hungry);
        }
    }

    /// Finishes the case with apples off the path and turns after death, until K and L are as wanted. Returns `None` if
    /// they do not fit.
    fn padded(&mut self, wanted: &Constraints) -> Option<Case> {
        let Self { builder, choices } = self;
        let (eaten, taken) = (builder.apples.len() as u32, builder.turns.len() as u32);
        let room_for_strays = decoys::room_for_strays(builder);
        let room_for_turns =
            (MAX_TURNS as u32 - taken).min(u32::from(MAX_TIME) + 1 - builder.second);
        let extra = |required: Option<u32>, present: u32, room: u32| match required {
            Some(count) => count.checked_sub(present).filter(|&extra| extra <= room),
            None => Some(0),
        };
        let strays = extra(wanted.apples, eaten, room_for_strays)?;
        let late = extra(wanted.turns, taken, room_for_turns)?.max((taken == 0).into());
        decoys::lay_strays(builder, strays, choices);
        builder
            .turns
            .extend((0..late).map(|after| Turn::new((builder.second + after) as u16, Side::Left)));
        Case::new(builder.size, builder.apples.clone(), builder.turns.clone()).ok()
    }
}
