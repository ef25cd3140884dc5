//! One recorded game, ready to be shown.

use crate::case::{Case, Cell};
use crate::diagnose::Theory;
use crate::engine::Ending;
use crate::mistakes::{FaultyEngine, Outcome};
use crate::referee::Referee;
use crate::trace::{Heading, Trace};
use crate::words::{Caption, Death, Message, Wall};

/// An endless game is shown for this many seconds past the end of the true one.
const ENCORE: u32 = 5;

#[derive(Clone)]
pub struct Playback {
    pub title: Message,
    pub game: Trace,
    /// The way the head moved, by second.
    pub headings: Vec<Heading>,
    /// Each apple as this player saw it, and the second in which it went.
    pub apples: Vec<(Cell, Option<u32>)>,
    /// What happens in the last second recorded.
    pub end: Message,
}

impl Playback {
    pub fn of_truth(case: &Case) -> Self {
        let game = Referee::of(case).game().clone();
        let meals: Vec<usize> = (1..game.states().len())
            .filter(|&second| game.grew(second))
            .collect();
        let eaten = |apple| {
            meals
                .iter()
                .find(|&&second| game.states()[second].head == apple)
                .map(|&at| at as u32)
        };
        let headings: Vec<_> = (0..game.states().len())
            .map(|second| game.heading(second))
            .collect();
        Self {
            title: Caption::TrueGame.into(),
            apples: case
                .apples()
                .iter()
                .map(|&apple| (apple, eaten(apple)))
                .collect(),
            end: Message::joined("", death(&game, &headings)),
            headings,
            game,
        }
    }

    pub fn of_theory(theory: &Theory, case: &Case, true_seconds: u32) -> (Self, Outcome) {
        let mut engine = FaultyEngine::default();
        let outcome = engine.play(&theory.faults, case);
        let (mut game, headings) = (engine.played().clone(), engine.headings().to_vec());
        let end = match outcome {
            Outcome::Answer(answer) => {
                let death = death(&game, &headings).map(Message::from);
                Message::joined(
                    ", ",
                    death.into_iter().chain([Caption::Answers(answer).into()]),
                )
            }
            Outcome::GivesUp(_) => Caption::GivesUp.into(),
            Outcome::Crash(..) => Caption::Crashes.into(),
            Outcome::Endless => {
                game.cut_after(true_seconds + ENCORE);
                Caption::Endless.into()
            }
        };
        let (title, apples) = (
            Caption::MistakesGame(theory.names().join(" + ")).into(),
            engine.orchard().into(),
        );
        (
            Self {
                title,
                game,
                headings,
                apples,
                end,
            },
            outcome,
        )
    }

    /// The last row and column that a drawing needs: the wall's, unless the snake goes past that.
    pub fn last_line(&self, size: u8) -> u8 {
        let heads = self
            .game
            .states()
            .iter()
            .map(|state| state.head.row().max(state.head.column()));
        heads.fold(size + 1, u8::max)
    }

    /// What happens in `second`, if anything does.
    pub fn event(&self, second: u32) -> Option<Message> {
        let (at, mut events) = (second as usize, Vec::new());
        if self.game.grew(at) {
            events.push(Caption::Eats.into());
        }
        if second == self.game.seconds() {
            events.push(self.end.clone());
        } else if let Some(side) = self.headings[at].side_to(self.headings[at + 1]) {
            events.push(Caption::Turns(side, self.headings[at + 1]).into());
        }
        (!events.is_empty()).then(|| Message::joined(", ", events))
    }
}

pub(super) fn death(game: &Trace, headings: &[Heading]) -> Option<Death> {
    let last = game.last();
    // The body is where the head has last been, which is also how it is drawn.
    let mut body = game.states().iter().rev().skip(1).take(last.length.into());
    Some(match last.ending? {
        Ending::Wall => Death::Wall(Wall(*headings.last()?)),
        Ending::Snake if last.head == last.tail => Death::Tail(last.head),
        Ending::Snake if body.any(|state| state.head == last.head) => Death::Body(last.head),
        Ending::Snake => Death::StaleMark(last.head),
    })
}
