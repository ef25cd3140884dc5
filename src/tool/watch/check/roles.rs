//! Which variables have earned the name of a part of the game.

use std::collections::{BTreeSet, HashSet};

use crate::harness::trace::Heading;
use crate::tool::watch::code::Code;
use crate::tool::watch::games::{Game, ORCHARD, START, STRAIGHT};
use crate::tool::watch::reading::{Form, Held, Part, Phase, Reading};
use crate::tool::watch::walk::{Head, Walk};

pub struct Roles<'a> {
    pub head: Head,
    pub head_reading: Reading,
    /// The head's walks in the easy games in which it moves. The straight game is the first.
    pub easy: Vec<Walk<'a>>,
    readings: Vec<Reading>,
}

impl<'a> Roles<'a> {
    /// `None` unless `head` moves as a head does.
    pub fn with_head(head: Head, games: &'a [Game]) -> Option<Self> {
        let mut easy: Vec<Walk<'a>> = games.iter().map(|game| head.walk(game)).collect();
        (is_head(&easy) && has_axes_in_order(&easy)).then_some(())?;
        easy.retain(|walk| walk.seconds() > 0);
        let (variables, form) = (head.variables.to_vec(), Form::Pair { first: head.first });
        let head_reading = Reading { part: Part::Head, variables, phase: Phase::Move, form };
        Some(Self { head, head_reading, easy, readings: Vec::new() })
    }

    /// Gives `reading` its part if it behaves so, unless its variables have that part already.
    pub fn admit(&mut self, reading: Reading, real: Option<&Walk<'_>>, code: &Code) {
        let is_taken = self
            .of(reading.part)
            .any(|other| other.variables == reading.variables || reading.part == Part::Heading)
            || reading.variables.iter().any(|name| self.head.variables.contains(name));
        let walks = || self.easy.iter().chain(real);
        let behaves = || match reading.part {
            Part::Heading => steers(&reading, walks(), code),
            Part::Body => holds_body(&reading, &self.easy),
            Part::Apples => {
                loses_what_the_head_meets(&reading, &self.easy) || keeps_every_apple(&reading, &self.easy)
            }
            Part::Clock => {
                reading.followed(&self.easy[STRAIGHT]) >= 3 && walks().all(|walk| is_printed(&reading, walk))
            }
            _ => {
                let grows_twice = |walk: &&Walk<'_>| {
                    reading.followed(walk) == walk.comparable() && walk.game.length(walk.comparable()) > 2
                };
                reading.followed(&self.easy[STRAIGHT]) >= 3
                    && self.easy.iter().filter(grows_twice).count() >= 3
            }
        };
        if !is_taken
            && behaves()
            && reading.variables.iter().all(|name| code.name_of(name).is_some() && code.reads(name))
        {
            self.readings.push(reading);
        }
    }

    pub fn of(&self, part: Part) -> impl Iterator<Item = &Reading> {
        self.readings.iter().filter(move |reading| reading.part == part)
    }

    /// Whether a body or a length follows the true snake as it grows.
    pub fn snake_grows(&self) -> bool {
        self.of(Part::Length).next().is_some() || self.of(Part::Body).any(|body| grows(body, &self.easy))
    }

    pub fn loses_apples(&self, apples: &Reading) -> bool {
        loses_what_the_head_meets(apples, &self.easy)
    }
}

/// A head need not go the right way, but it moves a cell in each round, as often as the program then answers.
fn is_head(easy: &[Walk<'_>]) -> bool {
    let surplus = |walk: &Walk<'_>| Some(walk.game.answer?.saturating_sub(walk.seconds() as i64));
    let is_as_long_as_answer =
        |walk: &Walk<'_>| matches!((surplus(walk), walk.looks_ahead), (Some(-1..=1), _) | (Some(2), true));
    let is_plausible =
        |walk: &&Walk<'_>| walk.seconds() > 0 && (is_as_long_as_answer(walk) || walk.followed() >= 3);
    // A heading and a clock make a row and a column too, but never keep to a column.
    let keeps_to_a_column = |walk: &Walk<'_>| {
        let is_vertical = |second| walk.heading(second).is_some_and(|way| way.offset().0 != 0);
        (1..walk.seconds()).any(|second| is_vertical(second) && is_vertical(second + 1))
    };
    // Nor does the head of a program that always turns left, but its first turn ends every game.
    let dies_of_turning = |walk: &Walk<'_>| match walk.moves.iter().position(|(_, (row, _))| *row != START.0)
    {
        Some(second) => {
            second == walk.seconds() && walk.heading(second) == Some(Heading::Up) && !walk.has_come_round
        }
        None => true,
    };
    // The counter of a loop that prints the board runs along the first row too, but always to its end.
    let turns_before_the_wall = |walk: &Walk<'_>| {
        let first_turn = walk.moves.iter().find(|(_, (row, _))| *row != START.0);
        first_turn.is_some_and(|(_, (_, column))| *column < walk.game.case.size().into())
    };
    // The tail takes the head's path too, but stops short in a game that the program gets right.
    let stops_short = |walk: &Walk<'_>| {
        walk.is_whole
            && walk.game.is_answered_rightly()
            && walk.followed() == walk.seconds()
            && !is_as_long_as_answer(walk)
    };
    // A head that is put on (1, 2) before the loop would seem a second ahead.
    let straight = &easy[STRAIGHT];
    let mover = |second: usize| straight.moves.get(second).map(|&(step, _)| &straight.steps()[step].ran);
    mover(1).is_some_and(|lines| Some(lines) == mover(2))
        && easy.iter().filter(is_plausible).count() >= 3
        && (easy.iter().any(keeps_to_a_column) || easy.iter().all(dies_of_turning))
        && easy.iter().any(turns_before_the_wall)
        && !easy.iter().any(stops_short)
}

/// A snake that sets out downwards looks like one that goes right, with its row taken for its column.
/// Only a turn that is taken rightly, or a meal on the right cell, tells the two readings apart.
fn has_axes_in_order(easy: &[Walk<'_>]) -> bool {
    let orchard = &easy[ORCHARD];
    let lines = |second: usize| -> BTreeSet<_> {
        orchard.steps()[orchard.moves[second].0..orchard.moves[second + 1].0]
            .iter()
            .map(|step| step.line)
            .collect()
    };
    // A meal runs other lines. The apple on (1, 5) is met in second 4, and the one on (3, 1) would be in second 2.
    easy.iter().any(|walk| walk.moves[walk.followed()].1.0 > START.0)
        || orchard.followed() > 5 && (3..=4).any(|second| lines(second) != lines(5))
}

/// Each value always gives one way, and changes just when the way does.
fn steers<'a>(reading: &Reading, walks: impl Iterator<Item = &'a Walk<'a>>, code: &Code) -> bool {
    let (mut ways, mut first_values, mut moving_lines) = (HashSet::new(), BTreeSet::new(), BTreeSet::new());
    for walk in walks {
        let value = |second| reading.values(walk.game, walk.before_move(second));
        for (second, way) in (1..).map_while(|second| Some((second, walk.heading(second)?))) {
            let changes_alone =
                second > 1 && (value(second) == value(second - 1)) != (walk.heading(second - 1) == Some(way));
            if changes_alone || reading.after(walk, second - 1).is_some_and(|held| held != Held::Way(way)) {
                return false;
            }
            ways.insert(way);
            moving_lines.extend(&walk.steps()[walk.moves[second].0].ran);
        }
        first_values.extend((walk.heading(1) == Some(Heading::Right)).then(|| value(1)));
    }
    // With only two ways seen, an index into the list of turns looks just like a heading.
    let is_used_to_move = |name: &String| moving_lines.iter().any(|&line| code.is_on_line(name, line));
    // The time of the next turn changes at each turn too, but starts from another value in each game.
    first_values.len() == 1 && ways.len() > if reading.variables.iter().all(is_used_to_move) { 1 } else { 2 }
}

fn holds_body(body: &Reading, easy: &[Walk<'_>]) -> bool {
    // A grid of time stamps or of visits gains each cell too, but never loses one.
    let loses_its_tail = |walk: &&Walk<'_>| {
        (1..=body.followed(walk)).any(|second| {
            walk.game.vacated(second).is_some_and(|cell| body.cells(walk, second - 1).contains(&cell))
        })
    };
    let follows_straight = body.followed(&easy[STRAIGHT]) == easy[STRAIGHT].comparable();
    easy.iter().any(|walk| loses_its_tail(&walk))
        && match body.view().is_some_and(|view| view.is_grid()) {
            // A grid in which nothing gets marked can pass for a headless snake of one cell.
            true => follows_straight && !body.is_headless() || grows(body, easy),
            // A few numbers can pass for a list of cells for a while, and so can a queue that only carries the head.
            false => follows_straight && grows(body, easy) && easy.iter().filter(loses_its_tail).count() > 1,
        }
}

fn grows(body: &Reading, easy: &[Walk<'_>]) -> bool {
    // The start cell alone may be left from before the game.
    let holds_more = |walk, second| match body.cells(walk, second) {
        held if body.is_headless() => held.iter().any(|&cell| cell != START),
        held => held.len() > 1,
    };
    easy.iter().any(|walk| (1..=body.followed(walk)).any(|second| holds_more(walk, second)))
}

/// Its apples may be in the wrong places.
fn loses_what_the_head_meets(apples: &Reading, easy: &[Walk<'_>]) -> bool {
    let has_meals = |walk: &Walk<'_>| {
        let start = apples.cells(walk, 0);
        let mut left =
            Some(start.clone()).filter(|cells| cells.is_empty() == walk.game.case.apples().is_empty())?;
        for second in 1..=walk.comparable() {
            left.remove(&walk.moves[second].1);
            (apples.cells(walk, second).is_subset(&left)).then_some(())?;
            let now = apples.cells(walk, second);
            // Where all rows are one list, a meal takes a whole column.
            (now == left || apples.cells(walk, second - 1).contains(&walk.moves[second].1)).then_some(())?;
            left = now;
        }
        Some(left != start)
    };
    easy.iter()
        .map(has_meals)
        .collect::<Option<Vec<bool>>>()
        .is_some_and(|meals| meals.iter().filter(|has| **has).count() >= 2)
}

fn keeps_every_apple(apples: &Reading, easy: &[Walk<'_>]) -> bool {
    let holds_all = |walk: &Walk<'_>| {
        [0, walk.comparable()].iter().all(|&second| apples.cells(walk, second) == walk.game.apples(0))
    };
    easy.len() > 3 && easy.iter().all(holds_all)
}

/// Whether the answer is made from it.
fn is_printed(clock: &Reading, walk: &Walk<'_>) -> bool {
    let last = clock.values(walk.game, walk.before_move(walk.seconds() + 1))[0].number();
    walk.game.answer.zip(last).is_none_or(|(answer, last)| answer.abs_diff(last) <= 1)
}
