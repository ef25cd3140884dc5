//! The program's own game, to draw beside the true one.

use super::departure::Departure;
use super::games::Spot;
use super::mirrors::Mirrors;
use super::recording::shown;
use super::walk::Walk;
use crate::harness::case::Cell;
use crate::harness::engines::State;
use crate::harness::report::Playback;
use crate::harness::trace::{Heading, Trace};

/// A game that goes on is shown for this many seconds past the end of the true one.
const ENCORE: usize = 12;

pub fn of(mirrors: &Mirrors<'_>, walk: &Walk<'_>, departure: Option<&Departure>) -> Playback {
    let game = walk.game;
    let cell = |(row, column): Spot| Cell::new(row as u8, column as u8);
    let is_in_view = |&second: &usize| {
        [walk.moves[second].1.0, walk.moves[second].1.1]
            .iter()
            .all(|line| (0..=i64::from(game.case.size()) + 1).contains(line))
    };
    let last = (0..=walk.seconds().min(game.seconds() + ENCORE)).take_while(is_in_view).last().unwrap_or(0);

    let blamed = departure.and_then(|departure| departure.variable.as_deref());
    let body = mirrors
        .bodies
        .iter()
        .find(|mirror| Some(shown(&mirror.view.variable)) == blamed)
        .or(mirrors.bodies.first());
    let bodies: Vec<Vec<Cell>> = (0..=last)
        .map(|second| body.iter().flat_map(|mirror| mirror.after(walk, second)).map(cell).collect())
        .collect();
    let (mut trace, mut headings) = (Trace::default(), vec![Heading::Right]);
    for (second, cells) in bodies.iter().enumerate().skip(1) {
        let head = cell(walk.moves[second].1);
        // A length of 0 stands for one that is not known.
        let length = body.map_or(0, |mirror| cells.len() + usize::from(mirror.is_headless)) as u16;
        headings.push(Heading::between(trace.last().head, head));
        trace.push(State { head, tail: head, length, ending: None });
    }

    let apples = mirrors.apples.first().or(mirrors.listed_apples.first()).map_or(Vec::new(), |mirror| {
        let by_second: Vec<_> = (0..=last).map(|second| mirror.after(walk, second)).collect();
        let gone =
            |apple| by_second.iter().position(|held| !held.contains(apple)).map(|second| second as u32);
        by_second[0].iter().map(|apple| (cell(*apple), gone(apple))).collect()
    });
    let end = match game.answer {
        _ if last < walk.seconds() => "goes on".into(),
        Some(answer) if walk.is_whole => format!("last move; it prints {answer}"),
        _ => "last move seen".into(),
    };
    let title = if body.is_some() { "your program" } else { "your program's head" };
    Playback { title: title.into(), game: trace, headings, bodies: Some(bodies), apples, end }
}
