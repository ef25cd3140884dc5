//! The pilot, which plays the game of a guided case by its habits.
//!
//! It steers a living snake, lays apples on the cells that the snake enters, and chooses how the snake dies. A
//! uniformly random case hits a wall within seconds; the pilot's cases reach the long snakes and the bites in which
//! faults show.

use super::Choices;
use super::builder::CaseBuilder;
use super::habits::{Finale, Fit, Gait, Habits, TurnStyle};
use crate::case::Side;

const SIDES: [Side; 2] = [Side::Right, Side::Left];

/// The state of the pilot during one game.
struct Pilot<'a, C> {
    builder: &'a mut CaseBuilder,
    habits: &'a Habits,
    choices: &'a mut C,
    cells_to_next_apple: u32,
}

/// Plays one whole game into `builder`, up to the snake's death.
pub fn play(builder: &mut CaseBuilder, habits: &Habits, choices: &mut impl Choices) {
    builder.start(habits.size);
    let cells_to_next_apple = choices.below(habits.apple_spacing);
    let mut pilot = Pilot {
        builder,
        habits,
        choices,
        cells_to_next_apple,
    };
    pilot.cruise();
    pilot.finale();
    while pilot.builder.alive {
        pilot.step();
    }
}

impl<C: Choices> Pilot<'_, C> {
    /// The first phase: takes the number of turns that the habits ask for, and avoids death where it can.
    fn cruise(&mut self) {
        let longest = u32::from(self.habits.size) - 1;
        while self.builder.alive && self.builder.turns.len() < self.habits.turns {
            let across = self.builder.turns.len() % 2 == 1;
            let leg = match self.habits.gait {
                Gait::Twitch | Gait::Coil => self.choices.within(1..=2),
                Gait::Stroll => self.choices.within(1..=longest.min(6)),
                Gait::Roam => self.choices.within(1..=longest),
                Gait::Lunge => self.choices.within(1..=2 * longest),
                Gait::Mow if across => 1,
                Gait::Sweep | Gait::Mow => longest,
            };
            self.run(leg);
            let side = self.side();
            if self.builder.dodge(side) {
                if self.habits.gait == Gait::Coil {
                    self.ring(Fit::Graze);
                }
            } else {
                // Neither side is safe, so the snake goes straight on, to safety or to death.
                self.step();
            }
        }
    }

    /// Goes straight for `leg` seconds, or as long as that is safe.
    #[inline(always)]
    fn run(&mut self, leg: u32) {
        for _ in 0..leg.min(self.builder.room()) {
            if self.builder.is_snake(self.builder.heading) {
                break;
            }
            self.safe_step();
        }
    }

    /// Moves one cell straight on, even if that is fatal.
    fn step(&mut self) {
        if self.builder.is_safe(self.builder.heading) {
            self.safe_step();
        } else {
            self.builder.crash();
        }
    }

    /// Moves to the cell ahead, which must be safe, and lays an apple on it if the habits say so.
    #[inline(always)]
    fn safe_step(&mut self) {
        let hungry = self.builder.apples.len() < self.habits.apples
            && self.builder.turns.len() >= self.habits.turns_before_apples;
        let is_at_wall = self.habits.apples_at_walls && self.builder.room() == 1;
        self.builder.advance_safely(|| {
            let lays = hungry && (self.cells_to_next_apple == 0 || is_at_wall);
            self.cells_to_next_apple = match lays {
                true => self.choices.below(self.habits.apple_spacing),
                false => self.cells_to_next_apple.saturating_sub(1),
            };
            lays
        });
    }

    /// Chooses the side of the next turn.
    fn side(&mut self) -> Side {
        let turns = self.builder.turns.len();
        match (self.habits.gait, self.habits.turn_style) {
            (Gait::Mow, _) => SIDES[turns / 2 % 2],
            (_, TurnStyle::Random) => self.choices.one_of(&SIDES),
            (_, TurnStyle::Zigzag) => SIDES[turns % 2],
            (_, TurnStyle::Mostly(side)) if self.choices.one_in(4) => side.other(),
            (_, TurnStyle::Mostly(side) | TurnStyle::Always(side)) => side,
        }
    }

    /// The second phase: plays the ending that the habits ask for.
    fn finale(&mut self) {
        if !self.builder.alive {
            return;
        }
        if !self.builder.turns.is_empty() && self.choices.one_in(2) {
            let leg = self.choices.below(self.builder.room().max(1));
            self.run(leg);
        }
        match self.habits.finale {
            Finale::Coast => {}
            Finale::Swerve => {
                let leg = self.choices.within(1..=self.habits.size.into());
                self.run(leg);
                self.builder.turn(self.choices.one_of(&SIDES));
            }
            Finale::Hunt => self.hunt(),
            Finale::Ring(fit) => self.ring(fit),
        }
    }

    /// Eats and curls to one side, and steers into the body as soon as that is beside the head.
    fn hunt(&mut self) {
        let curl = self.choices.one_of(&SIDES);
        for _ in 0..16 {
            self.builder.advance(|| true);
            let heading = self.builder.heading;
            if !self.builder.alive || self.builder.is_snake(heading) {
                return;
            }
            if let Some(side) = SIDES
                .into_iter()
                .find(|&side| self.builder.is_snake(heading.turned(side)))
            {
                self.builder.turn(side);
                return;
            }
            if !self.builder.is_safe(heading) || !self.choices.one_in(3) {
                self.builder.dodge(curl);
            }
        }
    }

    /// Runs round a rectangle, back to where the head is now. It eats on the way, until its length has the wanted
    /// `fit`.
    fn ring(&mut self, fit: Fit) {
        let CaseBuilder {
            head,
            heading,
            size,
            ..
        } = *self.builder;
        let room = |side| u32::from(heading.turned(side).room(head, size));
        let preferred = self.choices.one_of(&SIDES);
        let side = if room(preferred) > 0 {
            preferred
        } else {
            preferred.other()
        };
        let (ahead, beside) = (self.builder.room(), room(side));
        if ahead == 0 {
            return;
        }
        let length = self.builder.length();
        let half = match fit {
            Fit::Graze => length / 2 + 1 + self.choices.one_of(&[0, 0, 1, 2]),
            Fit::Exact => length.div_ceil(2) + self.choices.one_of(&[0, 0, 1, 2, 3, 5]),
            Fit::Tight => self.choices.within(0..=length / 2),
        };
        let half = half.clamp(2, ahead + beside);
        let along = self
            .choices
            .within(half.saturating_sub(beside).max(1)..=ahead.min(half - 1));
        let goal = match fit {
            Fit::Graze => 2 * half - 1,
            Fit::Exact => 2 * half,
            Fit::Tight => 2 * half + 1,
        };
        for (leg, steps) in [along, half - along, along, half - along]
            .into_iter()
            .enumerate()
        {
            if leg > 0 && !self.builder.turn(side) {
                return;
            }
            for _ in 0..steps {
                let short = self.builder.length() < goal;
                self.builder.advance(|| short);
                if !self.builder.alive {
                    return;
                }
            }
        }
    }
}
