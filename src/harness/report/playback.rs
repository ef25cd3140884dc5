//! One recorded game, ready to be shown.

use crate::harness::case::{Case, Cell};
use crate::harness::diagnose::Theory;
use crate::harness::engines::Ending;
use crate::harness::mistakes::{FaultyEngine, Outcome};
use crate::harness::oracle::Referee;
use crate::harness::trace::{Heading, Trace};

/// An endless game is shown for this many seconds past the end of the true one.
const ENCORE: u32 = 5;

#[derive(Clone)]
pub struct Playback {
    pub title: String,
    pub game: Trace,
    /// The way the head moved, by second.
    pub headings: Vec<Heading>,
    /// The snake's cells by second, where they need not be the head's last few.
    pub bodies: Option<Vec<Vec<Cell>>>,
    /// Each apple as this player saw it, and the second in which it went.
    pub apples: Vec<(Cell, Option<u32>)>,
    /// What happens in the last second recorded.
    pub end: String,
}

impl Playback {
    pub fn of_truth(case: &Case) -> Self {
        let game = Referee::default().play(case).clone();
        let meals: Vec<usize> = (1..game.states().len()).filter(|&second| game.grew(second)).collect();
        let eaten =
            |apple| meals.iter().find(|&&second| game.states()[second].head == apple).map(|&at| at as u32);
        let headings: Vec<_> = (0..game.states().len()).map(|second| game.heading(second)).collect();
        Self {
            title: "the true game".into(),
            apples: case.apples().iter().map(|&apple| (apple, eaten(apple))).collect(),
            end: death(&game, &headings).unwrap_or_default(),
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
                format!("{}, answers {answer}", death(&game, &headings).unwrap_or_default())
            }
            Outcome::GivesUp(_) => "gives up".into(),
            Outcome::Crash(..) => "crashes".into(),
            Outcome::Endless => {
                game.cut_after(true_seconds + ENCORE);
                "goes on for ever".into()
            }
        };
        let (title, apples) = (theory.names().join(" + "), engine.orchard().into());
        (Self { title, game, headings, bodies: None, apples, end }, outcome)
    }

    /// What happens in `second`, if anything does.
    pub fn event(&self, second: u32) -> String {
        let (at, mut events) = (second as usize, Vec::new());
        if self.game.grew(at) {
            events.push(if self.bodies.is_some() { "grows" } else { "eats an apple" }.to_owned());
        }
        if second == self.game.seconds() {
            events.push(self.end.clone());
        } else if let Some(side) = self.headings[at].side_to(self.headings[at + 1]) {
            events.push(format!("turns {side} to face {}", self.headings[at + 1]));
        }
        events.join(", ")
    }
}

fn death(game: &Trace, headings: &[Heading]) -> Option<String> {
    let last = game.last();
    Some(match last.ending? {
        Ending::Wall => format!("hits the {} wall", headings.last()?.wall()),
        Ending::Snake if last.head == last.tail => format!("hits its tail at {}", last.head),
        Ending::Snake => format!("hits its body at {}", last.head),
    })
}
