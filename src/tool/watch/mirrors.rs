//! Learns on the easy games which variables mirror the body and the apples.

use std::collections::BTreeSet;

use super::cells::View;
use super::games::{Game, START, STRAIGHT, Spots};
use super::gauges::Gauge;
use super::head::Head;
use super::heading::Compass;
use super::walk::Walk;

/// When a variable has all of one second's changes and none of the next one's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    LoopTop,
    BeforeNextMove,
    /// For one that is brought up to date before the head is.
    BeforeMove,
}

impl Phase {
    pub const ALL: [Self; 3] = [Self::LoopTop, Self::BeforeNextMove, Self::BeforeMove];

    pub fn step(self, walk: &Walk<'_>, second: usize) -> usize {
        match (self, second) {
            // A variable that is ahead of the head has no moment of its own before the first second.
            (Self::BeforeMove, 0) => walk.loop_entry().unwrap_or(0),
            (Self::BeforeMove, _) => walk.before_move(second),
            (_, 0) => walk.loop_entry().filter(|_| self == Self::LoopTop).unwrap_or(walk.before_move(1)),
            (Self::LoopTop, _) => walk.loop_top(second).unwrap_or_else(|| walk.after_last_move()),
            (Self::BeforeNextMove, _) if second < walk.seconds() => walk.before_move(second + 1),
            (Self::BeforeNextMove, _) => walk.after_last_move(),
        }
    }
}

/// A variable that is read as cells, once a second.
#[derive(Clone)]
pub struct Mirror {
    pub view: View,
    pub phase: Phase,
    /// For the body: the head's cell is not in it.
    pub is_headless: bool,
}

impl Mirror {
    pub fn after(&self, walk: &Walk<'_>, second: usize) -> Spots {
        self.view.read(walk.game, self.phase.step(walk, second))
    }

    /// What it must hold of the true snake.
    pub fn due(&self, game: &Game, second: usize) -> Spots {
        game.body(second).into_iter().filter(|&cell| !self.is_headless || cell != game.head(second)).collect()
    }

    /// Whether it holds the true snake. Many right programs do not mark the start cell, so its lack is forgiven.
    pub fn is_body(&self, walk: &Walk<'_>, second: usize) -> bool {
        let (held, mut due) = (self.after(walk, second), self.due(walk.game, second));
        if walk.game.length(second) > second && !held.contains(&START) {
            due.remove(&START);
        }
        held == due
    }

    /// Whether it follows the true snake to a second in which it holds more than the head.
    pub fn grows(&self, head: &Head, easy: &[Walk<'_>]) -> bool {
        let holds_more = |walk, second| {
            let held = self.after(walk, second);
            // The start cell alone may be left from before the game.
            if self.is_headless { held.iter().any(|&cell| cell != START) } else { held.len() > 1 }
        };
        easy.iter().any(|walk| (1..=self.followed(head, walk)).any(|second| holds_more(walk, second)))
    }

    fn followed(&self, head: &Head, walk: &Walk<'_>) -> usize {
        (1..=walk.comparable(head)).take_while(|&second| self.is_body(walk, second)).count()
    }
}

pub struct Mirrors<'a> {
    pub head: Head,
    /// The head's walks in the easy games.
    pub easy: Vec<Walk<'a>>,
    pub heading: Option<Compass>,
    /// The most faithful first.
    pub bodies: Vec<Mirror>,
    /// Each loses a cell when the head comes to it.
    pub apples: Vec<Mirror>,
    /// Each holds the input's apples, and never loses one.
    pub listed_apples: Vec<Mirror>,
    pub clock: Option<Gauge>,
    pub length: Option<Gauge>,
}

impl<'a> Mirrors<'a> {
    /// `game` is the real case, with which what is learnt of the heading and the clock must agree too.
    pub fn learn(easy_games: &'a [Game], game: Option<&Game>, source: &str) -> Option<Self> {
        let head = Head::find(easy_games, game)?;
        let easy: Vec<Walk<'a>> = easy_games.iter().filter_map(|game| head.walk(game)).collect();
        let real = game.and_then(|game| head.walk(game));
        let names: BTreeSet<&String> =
            easy_games.iter().flat_map(|game| game.recording.variables.keys()).collect();
        let candidates = |name: &&String| -> Vec<Mirror> {
            let in_phases =
                |view: View| Phase::ALL.map(|phase| Mirror { view: view.clone(), phase, is_headless: false });
            View::all(name, easy_games).into_iter().flat_map(in_phases).collect()
        };
        let by_variable: Vec<Vec<Mirror>> = names.iter().map(candidates).collect();
        let best = |score: &dyn Fn(&Mirror) -> Option<usize>, by_variable: &[Vec<Mirror>]| {
            let best_of = |mirrors: &Vec<Mirror>| {
                mirrors
                    .iter()
                    .rev()
                    .filter_map(|mirror| Some((score(mirror)?, mirror.clone())))
                    .max_by_key(|(score, _)| *score)
            };
            let mut scored: Vec<_> = by_variable.iter().filter_map(best_of).collect();
            // A grid comes before a list that does as well, since a collision is mostly looked up there.
            scored.sort_by_key(|(score, mirror)| (std::cmp::Reverse(*score), !mirror.view.is_grid()));
            scored.into_iter().map(|(_, mirror)| mirror).collect::<Vec<_>>()
        };

        let with_headless = |mirrors: &Vec<Mirror>| {
            [
                mirrors.clone(),
                mirrors.iter().map(|mirror| Mirror { is_headless: true, ..mirror.clone() }).collect(),
            ]
            .concat()
        };
        let shapes: Vec<_> = by_variable.iter().map(with_headless).collect();
        let bodies = best(&|mirror| body_score(mirror, &head, &easy), &shapes);
        Some(Self {
            heading: Compass::find(&head, &easy, real.as_ref(), source),
            apples: best(&|mirror| apples_score(mirror, &head, &easy), &by_variable),
            listed_apples: best(&|mirror| never_changes(mirror, &easy).then_some(0), &by_variable),
            clock: Gauge::clock(&head, &easy, real.as_ref()),
            length: Gauge::length(&head, &easy),
            bodies,
            head,
            easy,
        })
    }
}

/// The seconds for which it follows the true snake, if it does so through several games.
fn body_score(mirror: &Mirror, head: &Head, easy: &[Walk<'_>]) -> Option<usize> {
    let followed: Vec<usize> = easy.iter().map(|walk| mirror.followed(head, walk)).collect();
    // A grid of time stamps or of visits gains each cell too, but never loses one.
    let loses_its_tail = |&(walk, &followed): &(&Walk<'_>, &usize)| {
        (1..=followed).any(|second| {
            walk.game.vacated(second).is_some_and(|cell| mirror.after(walk, second - 1).contains(&cell))
        })
    };
    if easy.iter().zip(&followed).filter(loses_its_tail).count()
        < 2 - usize::from(mirror.view.is_grid() && followed[0] > 2)
    {
        return None;
    }
    let follows_straight = followed[STRAIGHT] == easy[STRAIGHT].comparable(head);
    let is_trusted = match mirror.view.is_grid() {
        // A grid in which nothing gets marked can pass for a headless snake of one cell.
        true => follows_straight && !mirror.is_headless || mirror.grows(head, easy),
        // A few numbers can pass for a list of cells for a while, and so can a queue that only carries the head.
        false => follows_straight && mirror.grows(head, easy),
    };
    is_trusted.then(|| followed.iter().sum())
}

/// The seconds for which it holds the true apples, if in several games it loses just what the
/// program's own head comes to. Its apples may be in the wrong places.
fn apples_score(mirror: &Mirror, head: &Head, easy: &[Walk<'_>]) -> Option<usize> {
    let (mut score, mut games_with_meals) = (0, 0);
    for walk in easy {
        let (mut before, mut meals) = (mirror.after(walk, 0), 0);
        if walk.game.case.apples().is_empty() && !before.is_empty() {
            return None;
        }
        for second in 1..=walk.comparable(head) {
            let (now, cell) = (mirror.after(walk, second), walk.moves[second].1);
            if !now.is_subset(&before) || now.contains(&cell) || before.contains(&cell) != (now != before) {
                return None;
            }
            meals += usize::from(now != before);
            score += usize::from(now == walk.game.apples(second));
            before = now;
        }
        games_with_meals += usize::from(meals > 0);
    }
    (games_with_meals >= 2).then_some(score)
}

fn never_changes(mirror: &Mirror, easy: &[Walk<'_>]) -> bool {
    let holds_all = |walk: &Walk<'_>| {
        [0, walk.seconds() - 1].iter().all(|&second| mirror.after(walk, second) == walk.game.apples(0))
    };
    easy.len() > 3 && easy.iter().all(holds_all)
}
