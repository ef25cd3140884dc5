//! Accounts of what went wrong in the real case, the most telling first.
//!
//! A variable can be wrong and yet do no harm. So each account starts from what went wrong in the
//! end (a wrong move, a wrong death or a wrong count) and works back from there.

use crate::tool::watch::check::{Claim, Roles};
use crate::tool::watch::games::{START, Spot};
use crate::tool::watch::reading::{Held, Part, Reading};
use crate::tool::watch::walk::Walk;

/// An account stands or falls with its first claim.
pub fn accounts<'a>(roles: &'a Roles<'_>, walk: &Walk<'_>) -> Vec<Vec<Claim<'a>>> {
    let (game, head, followed) = (walk.game, &roles.head_reading, walk.followed());
    let has_left_path = followed < walk.seconds().min(game.seconds());
    let on_path = Claim::Equalled { reading: head, until: followed };
    let mut accounts = Vec::new();
    if !has_left_path {
        let second = walk.seconds() + usize::from(walk.has_come_round);
        accounts.push(vec![Claim::Crashes { second }, Claim::LastLines, on_path]);
    }
    if walk.seconds() == 0 {
        return accounts;
    }
    // A head that does not look ahead never shows the move that it dies of.
    let last_tried = walk.seconds() + usize::from(walk.has_come_round);
    let dies_of_it = |second: usize| {
        second == last_tried && second < game.seconds() + 1 && game.answer == Some(second as i64)
    };
    if has_left_path || dies_of_it(followed + 1) {
        let wrong_move = Claim::Differs { reading: head, second: followed + 1 };
        accounts.extend(
            roles.of(Part::Heading).map(|heading| [goes_wrong(heading, followed), vec![wrong_move]].concat()),
        );
    }
    if has_left_path {
        accounts.push(goes_wrong(head, followed + 1));
        return accounts;
    }
    if last_tried > game.seconds() {
        accounts.extend(behind_a_bite(roles, walk, game.seconds(), false));
        let knows_it =
            roles.of(Part::Body).map(|reading| Claim::Equalled { reading, until: game.seconds() - 1 });
        accounts.push([Claim::PlaysOn, on_path].into_iter().chain(knows_it.take(1)).collect());
    } else if last_tried < game.seconds() && dies_of_it(last_tried) {
        accounts.extend(behind_a_bite(roles, walk, last_tried, true));
    }
    let last_counted = walk.comparable().min(walk.seconds() - 1);
    accounts.extend(
        roles
            .of(Part::Clock)
            .take(1)
            // A program that prints the second in which it stops has counted rightly.
            .filter(|_| game.answer != Some(last_tried as i64))
            .filter_map(|clock| Some(goes_wrong(clock, wrong_since(clock, walk, last_counted)?))),
    );
    accounts.push(vec![Claim::Stops { second: last_tried }, Claim::LastLines, on_path]);
    accounts
}

fn goes_wrong(reading: &Reading, second: usize) -> Vec<Claim<'_>> {
    let before = second.checked_sub(1).map(|until| Claim::Equalled { reading, until });
    [Claim::Differs { reading, second }, Claim::Wrote { reading, second }].into_iter().chain(before).collect()
}

/// The second since which it has been wrong, if it is wrong after `last`.
fn wrong_since(reading: &Reading, walk: &Walk<'_>, last: usize) -> Option<usize> {
    let first = usize::from(reading.part != Part::Apples);
    (first..=last).rev().take_while(|&second| !reading.is_sound(walk, second)).last()
}

/// Why, as the head comes to a cell in `second`, the program has that cell as snake or as free.
fn behind_a_bite<'a>(
    roles: &'a Roles<'_>,
    walk: &Walk<'_>,
    second: usize,
    is_taken_for_snake: bool,
) -> Vec<Vec<Claim<'a>>> {
    let (game, last) = (walk.game, second - 1);
    let cell = game.head(second);
    if !(0..second).any(|then| game.head(then) == cell) {
        return Vec::new();
    }
    let has = |reading: &Reading, second, cell: Spot| reading.cells(walk, second).contains(&cell);
    let bodies = roles.of(Part::Body).filter(|body| has(body, last, cell) == is_taken_for_snake);
    let lengths = roles.of(Part::Length).filter(|_| roles.of(Part::Body).next().is_none());
    let mut accounts = Vec::new();
    for reading in bodies.chain(lengths) {
        let never_had_start = |reading| {
            cell == START && game.length(last) > last && (0..=last).all(|then| !has(reading, then, START))
        };
        if reading.part == Part::Body && never_had_start(reading) {
            // A board shows it only once the head has left that cell.
            accounts.push((0, [0, 1].map(|second| Claim::Differs { reading, second }).into()));
        } else if let Some(since) = wrong_since(reading, walk, last) {
            accounts.push((since, goes_wrong(reading, since)));
        }
    }
    accounts.sort_by_key(|(since, _)| *since);

    // A snake of the wrong length may come of an apple that is wrong.
    let arrivals = match accounts.first() {
        Some(&(since, _)) => since.max(1)..=since,
        None if roles.of(Part::Body).next().is_none() => 1..=last,
        None => return Vec::new(),
    };
    let of_apples = roles.of(Part::Apples).filter_map(|apples| {
        let is_wrong_on =
            |second, cell| Some(has(apples, second, cell)) != is_due(apples.due(game, second), cell);
        let arrival = arrivals.clone().find(|&second| is_wrong_on(second - 1, game.head(second)))?;
        Some(goes_wrong(apples, wrong_since(apples, walk, arrival - 1)?))
    });
    of_apples.chain(accounts.into_iter().map(|(_, account)| account)).collect()
}

fn is_due(due: Held, cell: Spot) -> Option<bool> {
    if let Held::Cells(cells) = due { Some(cells.contains(&cell)) } else { None }
}
