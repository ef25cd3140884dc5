//! Recorded games, ready to be shown.

use crate::case::{Case, Cell};
use crate::diagnose::Diagnosis;
use crate::engines::Ending;
use crate::mistakes::{Fault, FaultyEngine, Outcome};
use crate::oracle::{Breach, Referee};
use crate::trace::{Group, Situation, Survey, Trace};

pub struct Replay {
    pub title: String,
    pub game: Trace,
    /// Each apple as this player saw it, and the second in which it went.
    pub apples: Vec<(Cell, Option<u32>)>,
    /// What happens in the last second recorded.
    pub end: String,
}

impl Replay {
    fn new(
        title: String,
        game: Trace,
        apples: impl Iterator<Item = Cell>,
        apples_go: bool,
        end: String,
    ) -> Self {
        let meals: Vec<usize> =
            (1..game.states().len()).filter(|&second| apples_go && game.grew(second)).collect();
        let eaten = |apple| {
            meals.iter().find(|&&second| game.states()[second].head == apple).map(|&second| second as u32)
        };
        Self { title, apples: apples.map(|apple| (apple, eaten(apple))).collect(), game, end }
    }

    /// What happens in `second`, if anything does.
    pub fn event(&self, second: u32) -> String {
        let (at, mut events) = (second as usize, Vec::new());
        if self.game.grew(at) {
            events.push("eats an apple".to_owned());
        }
        if second == self.game.seconds() {
            events.push(self.end.clone());
        } else if let Some(side) = self.game.heading(at).side_to(self.game.heading(at + 1)) {
            events.push(format!("turns {side} to face {}", self.game.heading(at + 1)));
        }
        events.join(", ")
    }
}

/// The true game of a case and, beside it, a mistaken one.
pub struct Story {
    pub case: Case,
    pub truth: Replay,
    pub mistaken: Option<Replay>,
    /// The second in which the two part, and the rule that is broken there.
    pub parting: Option<(u32, Option<Breach>)>,
    /// The second that matters.
    pub focus: u32,
}

impl Story {
    pub fn new(case: &Case, diagnosis: Option<Diagnosis>) -> Self {
        let game = Referee::default().play(case).clone();
        let end = death(&game).unwrap_or_default();
        let truth = Replay::new("the true game".into(), game, case.apples().iter().copied(), true, end);
        let mut story =
            Self { case: case.clone(), focus: truth.game.seconds(), truth, mistaken: None, parting: None };
        if let Some(Diagnosis { mistake, fault }) = diagnosis {
            let mut engine = FaultyEngine::default();
            let (outcome, played) = (engine.play(fault, case), engine.played().clone());
            let (answer, end) = match (outcome, death(&played)) {
                (Outcome::Answer(answer), Some(death)) => {
                    (Some(answer), format!("{death}, answers {answer}"))
                }
                (Outcome::Answer(answer), None) => (Some(answer), "gives up".into()),
                (Outcome::Crash(_), _) => (None, "crashes".into()),
                (Outcome::Endless, _) => (None, "goes on for ever".into()),
            };
            let breach = Breach::first(&story.truth.game, &played, answer)
                .map(|(second, breach)| (second, Some(breach)));
            story.parting = breach.or(answer.is_none().then_some((played.seconds(), None)));
            story.focus = story.parting.map_or(story.focus, |(second, _)| second);
            let apples = case.apples().iter().filter_map(|&apple| fault.place(apple, case.size()));
            story.mistaken =
                Some(Replay::new(mistake.name.clone(), played, apples, fault != Fault::AppleStays, end));
        }
        story
    }

    pub fn replays(&self) -> impl Iterator<Item = &Replay> {
        std::iter::once(&self.truth).chain(&self.mistaken)
    }

    pub fn ending(&self) -> String {
        format!("The true game ends in second {}: the snake {}.", self.truth.game.seconds(), self.truth.end)
    }

    pub fn parting(&self) -> Option<String> {
        Some(match self.parting? {
            (second, Some(breach)) => format!("The games part in second {second}: {breach}."),
            (second, None) => {
                format!("The games part after second {second}, where the mistaken one crashes.")
            }
        })
    }

    /// What is special about the case.
    pub fn features(&self) -> Option<String> {
        let shown = Survey::default().situations(&self.case, &self.truth.game);
        let labels: Vec<_> = shown
            .iter()
            .filter(|situation| situation.group() != Group::Ending)
            .map(Situation::label)
            .collect();
        (!labels.is_empty()).then(|| format!("This case has: {}.", labels.join("; ")))
    }
}

fn death(game: &Trace) -> Option<String> {
    let last = game.last();
    Some(match last.ending? {
        Ending::Wall => format!("hits the {} wall", game.heading(game.seconds() as usize).wall()),
        Ending::Snake if last.head == last.tail => format!("hits its tail at {}", last.head),
        Ending::Snake => format!("hits its body at {}", last.head),
    })
}
