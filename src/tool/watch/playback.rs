//! The program's own game, as far as it is known, to draw beside the true one.

use super::check::Roles;
use super::games::{Spot, Spots};
use super::reading::{Part, Reading};
use super::walk::Walk;
use crate::harness::case::Cell;
use crate::harness::engines::{Ending, State};
use crate::harness::report::Playback;
use crate::harness::trace::{Heading, Trace};
use crate::words::{Caption, Message};

/// A game that goes on is shown for this many seconds past the end of the true one.
const ENCORE: usize = 12;

/// `blamed` is the variable to draw, of several that have one part.
pub fn of(roles: &Roles<'_>, walk: &Walk<'_>, blamed: Option<&Reading>) -> Playback {
    let game = walk.game;
    let cell = |(row, column): Spot| Cell::new(row as u8, column as u8);
    let is_in_view = |&(_, (row, column)): &(usize, Spot)| {
        [row, column].iter().all(|line| (0..=i64::from(game.case.size()) + 1).contains(line))
    };
    let mut heads: Vec<Spot> = walk
        .moves
        .iter()
        .copied()
        .take(game.seconds() + ENCORE + 1)
        .take_while(is_in_view)
        .map(|(_, spot)| spot)
        .collect();
    let is_cut = heads.len() < walk.moves.len();
    let has_stopped = !is_cut && walk.is_whole && !game.recording.has_crashed;
    let ends_truly = has_stopped
        && game.is_answered_rightly()
        && walk.followed() == walk.seconds()
        && walk.seconds() + 1 >= game.seconds();
    // A head that does not look ahead never takes the cell that ends the game.
    heads.extend((ends_truly && heads.len() == game.seconds()).then(|| game.head(game.seconds())));
    // A last move is refused if the program stops on it, without beginning another round of its loop.
    let is_refused = |second: usize| {
        second + 1 == heads.len() && (ends_truly || has_stopped && !walk.has_come_round && walk.looks_ahead)
    };

    let drawn = |part| blamed.filter(|reading| reading.part == part).or(roles.of(part).next());
    let by_second = |reading: &Reading| -> Vec<Spots> {
        (0..heads.len()).map(|second| reading.cells(walk, second - usize::from(is_refused(second)))).collect()
    };
    let bodies = drawn(Part::Body).map(by_second);
    let (mut trace, mut headings) = (Trace::default(), vec![Heading::Right]);
    for (second, &spot) in heads.iter().enumerate().skip(1) {
        let ending =
            is_refused(second).then_some(if game.is_on_board(spot) { Ending::Snake } else { Ending::Wall });
        let living_head = [heads[second - usize::from(is_refused(second))]].into();
        // A length of 0 stands for one that is not known.
        let length = bodies.as_ref().map_or(0, |bodies| (&bodies[second] | &living_head).len()) as u16;
        headings.push(Heading::between(trace.last().head, cell(spot)));
        trace.push(State { head: cell(spot), tail: cell(spot), length, ending });
    }
    let apples = drawn(Part::Apples).map(by_second).map_or(Vec::new(), |held| {
        let gone = |apple| held.iter().position(|cells| !cells.contains(apple)).map(|second| second as u32);
        held[0].iter().map(|apple| (cell(*apple), gone(apple))).collect()
    });
    let end = match game.answer {
        _ if is_cut => Caption::GoesOn.into(),
        Some(answer) if ends_truly => {
            Message::joined(", ", [Playback::of_truth(&game.case).end, Caption::Prints(answer).into()])
        }
        Some(answer) if is_refused(heads.len() - 1) => Caption::StopsHere(answer).into(),
        Some(answer) if has_stopped => Caption::LastMove(answer).into(),
        _ if game.recording.has_crashed => Caption::LastBeforeCrash.into(),
        _ => Caption::LastSeen.into(),
    };
    let title = if bodies.is_some() { Caption::YourProgram } else { Caption::YourHead }.into();
    let cells = |second| {
        bodies
            .iter()
            .flat_map(|bodies: &Vec<Spots>| &bodies[second] as &Spots)
            .map(|&spot| cell(spot))
            .collect()
    };
    Playback {
        title,
        game: trace,
        headings,
        bodies: Some((0..heads.len()).map(cells).collect()),
        apples,
        end,
    }
}
