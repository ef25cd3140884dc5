//! The pilot: steers a living snake, lays apples on its way, and chooses how it dies.

use super::Choices;
use super::habits::{Finale, Fit, Gait, Habits, Steering};
use super::playout::Playout;
use crate::case::Side;

const SIDES: [Side; 2] = [Side::Right, Side::Left];

struct Pilot<'a, C> {
    playout: &'a mut Playout,
    habits: &'a Habits,
    choices: &'a mut C,
    cells_to_next_apple: u32,
}

/// Plays one game, to the snake's death.
pub fn play(playout: &mut Playout, habits: &Habits, choices: &mut impl Choices) {
    playout.start(habits.size);
    let cells_to_next_apple = choices.below(habits.apple_spacing);
    let mut pilot = Pilot {
        playout,
        habits,
        choices,
        cells_to_next_apple,
    };
    pilot.cruise();
    pilot.finale();
    while pilot.playout.alive {
        pilot.step();
    }
}

impl<C: Choices> Pilot<'_, C> {
    fn cruise(&mut self) {
        let longest = u32::from(self.habits.size) - 1;
        while self.playout.alive && self.playout.turns.len() < self.habits.turns {
            let across = self.playout.turns.len() % 2 == 1;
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
            if self.playout.dodge(side) {
                if self.habits.gait == Gait::Coil {
                    self.ring(Fit::Graze);
                }
            } else {
                // Hemmed in: straight on, to safety or to death.
                self.step();
            }
        }
    }

    /// Goes straight for `leg` seconds, or as long as that is safe.
    #[inline(always)]
    fn run(&mut self, leg: u32) {
        for _ in 0..leg.min(self.playout.room()) {
            if self.playout.is_snake(self.playout.heading) {
                break;
            }
            self.safe_step();
        }
    }

    fn step(&mut self) {
        if self.playout.is_safe(self.playout.heading) {
            self.safe_step();
        } else {
            self.playout.crash();
        }
    }

    #[inline(always)]
    fn safe_step(&mut self) {
        let hungry = self.playout.apples.len() < self.habits.apples
            && self.playout.turns.len() >= self.habits.turns_before_apples;
        let is_at_wall = self.habits.apples_at_walls && self.playout.room() == 1;
        self.playout.advance_safely(|| {
            let lays = hungry && (self.cells_to_next_apple == 0 || is_at_wall);
            self.cells_to_next_apple = match lays {
                true => self.choices.below(self.habits.apple_spacing),
                false => self.cells_to_next_apple.saturating_sub(1),
            };
            lays
        });
    }

    fn side(&mut self) -> Side {
        let turns = self.playout.turns.len();
        match (self.habits.gait, self.habits.steering) {
            (Gait::Mow, _) => SIDES[turns / 2 % 2],
            (_, Steering::Random) => self.choices.one_of(&SIDES),
            (_, Steering::Zigzag) => SIDES[turns % 2],
            (_, Steering::Mostly(side)) if self.choices.one_in(4) => side.other(),
            (_, Steering::Mostly(side) | Steering::Always(side)) => side,
        }
    }

    fn finale(&mut self) {
        if !self.playout.alive {
            return;
        }
        if !self.playout.turns.is_empty() && self.choices.one_in(2) {
            let leg = self.choices.below(self.playout.room().max(1));
            self.run(leg);
        }
        match self.habits.finale {
            Finale::Coast => {}
            Finale::Swerve => {
                let leg = self.choices.within(1..=self.habits.size.into());
                self.run(leg);
                self.playout.turn(self.choices.one_of(&SIDES));
            }
            Finale::Hunt => self.hunt(),
            Finale::Ring(fit) => self.ring(fit),
        }
    }

    fn hunt(&mut self) {
        let curl = self.choices.one_of(&SIDES);
        for _ in 0..16 {
            self.playout.advance(|| true);
            let heading = self.playout.heading;
            if !self.playout.alive || self.playout.is_snake(heading) {
                return;
            }
            if let Some(side) = SIDES
                .into_iter()
                .find(|&side| self.playout.is_snake(heading.turned(side)))
            {
                self.playout.turn(side);
                return;
            }
            if !self.playout.is_safe(heading) || !self.choices.one_in(3) {
                self.playout.dodge(curl);
            }
        }
    }

    /// Runs round a rectangle back to where the head is now, and eats to fit it.
    fn ring(&mut self, fit: Fit) {
        let Playout {
            head,
            heading,
            size,
            ..
        } = *self.playout;
        let room = |side| u32::from(heading.turned(side).room(head, size));
        let preferred = self.choices.one_of(&SIDES);
        let side = if room(preferred) > 0 {
            preferred
        } else {
            preferred.other()
        };
        let (ahead, beside) = (self.playout.room(), room(side));
        if ahead == 0 {
            return;
        }
        let length = self.playout.length();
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
            if leg > 0 && !self.playout.turn(side) {
                return;
            }
            for _ in 0..steps {
                let short = self.playout.length() < goal;
                self.playout.advance(|| short);
                if !self.playout.alive {
                    return;
                }
            }
        }
    }
}
