//! One recorded game, ready to be shown. The ASCII boards, the command's `--trace` table and its page all draw from it.

use super::caption::{Caption, Collision};
use crate::case::{Case, Cell};
use crate::diagnose::Theory;
use crate::engine::Ending;
use crate::mistakes::{FaultyEngine, FaultyOutcome};
use crate::referee::true_game;
use crate::trace::{Event, Heading, Trace};

/// An endless game is shown for this many seconds past the end of the true one.
const EXTRA_SECONDS: u32 = 5;

/// Everything that is needed to draw any second of one game, true or faulty.
#[derive(Clone)]
pub struct Playback {
    pub title: Caption,
    pub game: Trace,
    /// The way that the head moved, indexed by second.
    pub headings: Vec<Heading>,
    /// Each apple where this game's engine put it, and the second in which it disappeared.
    pub apples: Vec<(Cell, Option<u32>)>,
    /// How a faulty game ends, apart from any collision. The true game has no such caption.
    outcome: Option<Caption>,
}

impl Playback {
    /// The true game of `case`.
    pub(super) fn of_truth(case: &Case) -> Self {
        let game = true_game(case);
        let meals = Vec::from_iter(game.moments().filter(|moment| moment.event == Event::Apple));
        let eaten_in = |apple| Some(meals.iter().find(|meal| meal.state.head == apple)?.second);
        let moves = game.moments().map(|moment| moment.heading);
        Self {
            title: Caption::TrueGame,
            headings: std::iter::once(Heading::Right).chain(moves).collect(),
            apples: case
                .apples()
                .iter()
                .map(|&apple| (apple, eaten_in(apple)))
                .collect(),
            game: game.trace,
            outcome: None,
        }
    }

    /// The game of `case` with the mistakes of `theory`, and how it ends. `true_seconds` is the right answer.
    pub(super) fn of_theory(
        theory: &Theory,
        case: &Case,
        true_seconds: u32,
    ) -> (Self, FaultyOutcome) {
        let mut engine = FaultyEngine::default();
        let outcome = engine.play(&theory.faults, case);
        let mut game = engine.played().clone();
        let caption = match outcome {
            FaultyOutcome::Answer(answer) => Caption::Answers(answer),
            FaultyOutcome::GivesUp(_) => Caption::GivesUp,
            FaultyOutcome::Crash(_) => Caption::Crashes,
            FaultyOutcome::Endless => {
                game.cut_after(true_seconds + EXTRA_SECONDS);
                Caption::Endless
            }
        };
        let playback = Self {
            title: Caption::MistakesGame(theory.names().join(" + ")),
            game,
            headings: engine.headings().into(),
            apples: engine.placed_apples().into(),
            outcome: Some(caption),
        };
        (playback, outcome)
    }

    /// The last row and column that a drawing needs. That is the wall's, unless a faulty snake goes beyond it.
    pub fn last_line(&self, size: u8) -> u8 {
        let heads = self
            .game
            .states()
            .iter()
            .map(|state| state.head.row().max(state.head.column()));
        heads.fold(size + 1, u8::max)
    }

    /// What happens in `second`, such as "eats an apple, turns D to face down". It is empty for a plain move.
    ///
    /// `word` turns each caption into text, so that the caller chooses the language.
    pub fn describe(&self, second: u32, word: &dyn Fn(&Caption) -> String) -> String {
        let at = second as usize;
        let mut captions = Vec::from_iter(self.game.grew(at).then_some(Caption::Eats));
        if second == self.game.seconds() {
            captions.extend(self.collision().map(Caption::Collides));
            captions.extend(self.outcome.clone());
        } else if let Some(side) = self.headings[at].side_to(self.headings[at + 1]) {
            captions.push(Caption::Turns(side, self.headings[at + 1]));
        }
        Vec::from_iter(captions.iter().map(word)).join(", ")
    }

    /// What the snake runs into in the last second. `None` if the game stops while the snake is alive.
    pub(super) fn collision(&self) -> Option<Collision> {
        let last = self.game.last();
        // The body is where the head has last been, which is also how it is drawn.
        let mut body = self
            .game
            .states()
            .iter()
            .rev()
            .skip(1)
            .take(last.length.into());
        Some(match last.ending? {
            Ending::Wall => Collision::Wall(*self.headings.last()?),
            Ending::Snake if last.head == last.tail => Collision::Tail(last.head),
            Ending::Snake if body.any(|state| state.head == last.head) => {
                Collision::Body(last.head)
            }
            Ending::Snake => Collision::StaleMark(last.head),
        })
    }
}
