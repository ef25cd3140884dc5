//! One recorded game, ready to be shown.

use std::collections::HashSet;

use crate::harness::case::{Case, Cell};
use crate::harness::diagnose::Theory;
use crate::harness::engines::Ending;
use crate::harness::mistakes::{FaultyEngine, Outcome};
use crate::harness::oracle::Referee;
use crate::harness::trace::{Heading, Trace};
use crate::words::{Caption, Death, Message, Wall};

/// An endless game is shown for this many seconds past the end of the true one.
const ENCORE: u32 = 5;

#[derive(Clone)]
pub struct Playback {
    pub title: Message,
    pub game: Trace,
    /// The way the head moved, by second.
    pub headings: Vec<Heading>,
    /// The snake's cells by second, where they need not be the head's last few.
    pub bodies: Option<Vec<Vec<Cell>>>,
    /// Each apple as this player saw it, and the second in which it went.
    pub apples: Vec<(Cell, Option<u32>)>,
    /// What happens in the last second recorded.
    pub end: Message,
}

impl Playback {
    pub fn of_truth(case: &Case) -> Self {
        let game = Referee::default().play(case).clone();
        let meals: Vec<usize> = (1..game.states().len()).filter(|&second| game.grew(second)).collect();
        let eaten =
            |apple| meals.iter().find(|&&second| game.states()[second].head == apple).map(|&at| at as u32);
        let headings: Vec<_> = (0..game.states().len()).map(|second| game.heading(second)).collect();
        Self {
            title: Caption::TrueGame.into(),
            apples: case.apples().iter().map(|&apple| (apple, eaten(apple))).collect(),
            end: Message::joined("", death(&game, &headings)),
            bodies: None,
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
                Message::joined(", ", death.into_iter().chain([Caption::Answers(answer).into()]))
            }
            Outcome::GivesUp(_) => Caption::GivesUp.into(),
            Outcome::Crash(..) => Caption::Crashes.into(),
            Outcome::Endless => {
                game.cut_after(true_seconds + ENCORE);
                Caption::Endless.into()
            }
        };
        let (title, apples) = (Message::quoting(theory.names().join(" + ")), engine.orchard().into());
        (Self { title, game, headings, bodies: None, apples, end }, outcome)
    }

    /// The first second in which the board of this watched game differs from that of `truth`.
    pub fn first_difference(&self, truth: &Self) -> Option<u32> {
        let apples = |playback: &Self, second| -> HashSet<Cell> {
            playback
                .apples
                .iter()
                .filter(|(_, gone)| gone.is_none_or(|gone| gone > second))
                .map(|apple| apple.0)
                .collect()
        };
        (0..=self.game.seconds().min(truth.game.seconds())).find(|&second| {
            let (at, states) = (second as usize, truth.game.states());
            let (own, due) = (self.game.states()[at], states[at]);
            let cells: HashSet<Cell> =
                self.bodies.iter().flat_map(|bodies| bodies[at].iter().copied()).chain([own.head]).collect();
            let is_body_known = own.length > 0 && due.ending.is_none() && own.ending.is_none();
            own.head != due.head
                || is_body_known
                    && cells
                        != states[at + 1 - usize::from(due.length)..=at]
                            .iter()
                            .map(|state| state.head)
                            .collect()
                || !self.apples.is_empty() && apples(self, second) != apples(truth, second)
        })
    }

    /// What happens in `second`, if anything does.
    pub fn event(&self, second: u32) -> Option<Message> {
        let (at, mut events) = (second as usize, Vec::new());
        let eaten = (self.game.states()[at].head, Some(second));
        // A watched snake may grow by mistake, so it is said to eat only when an apple vanishes under its head.
        let eats = if self.bodies.is_some() { self.apples.contains(&eaten) } else { self.game.grew(at) };
        if eats {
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
    Some(match last.ending? {
        Ending::Wall => Death::Wall(Wall(*headings.last()?)),
        Ending::Snake if last.head == last.tail => Death::Tail(last.head),
        Ending::Snake => Death::Body(last.head),
    })
}
