//! Guesses a path from the start cell to a wanted event, as a list of straight legs.
//!
//! A guess may run off the board or into the snake. The directed generator finds that out by playing it, and then asks
//! for another guess.
//!
//! The snake starts to the right and every turn is a right angle. So legs 0, 2, 4 and so on run along a row, and the
//! others along a column. The *line* of a leg is the column or row at which it ends.

use super::Choices;
use crate::case::{Case, Cell, MAX_TURNS, Side};
use crate::coverage::Constraints;
use crate::trace::Event;
use crate::trace::Heading;

/// A straight part of a path: its heading, and its number of moves.
pub type Leg = (Heading, u32);

const SIDES: [Side; 2] = [Side::Right, Side::Left];

/// Guesses a path in whose last second the wanted event could happen, to a snake of `length` cells. Returns `None` if
/// the guess already contradicts the constraints.
///
/// Where the constraints leave room for it, the path starts as that of `model` does.
pub fn guess(
    wanted: &Constraints,
    size: u32,
    length: u32,
    model: Option<&Case>,
    choices: &mut impl Choices,
) -> Option<Vec<Leg>> {
    if let Some(gap) = wanted.gap {
        return to_gap(wanted.event, gap, size);
    }
    let ring = if wanted.event.closes_ring() {
        ring(wanted.event, length, choices)
    } else {
        Vec::new()
    };
    let second = match (wanted.entered, wanted.seconds) {
        (Some(entered), _) => entered + 2 * (ring[0] + ring[1]),
        (_, Some((first, last))) => choices.within(first..=last.min(wanted.event.latest())),
        _ => return to_place(wanted, size, &ring, model, choices),
    };
    to_second(wanted.event, second, size, ring, choices)
}

/// A path that comes back to a cell after exactly `gap` seconds. It goes down a column, round the edge for as many laps
/// as the gap allows, and back to that column from the right.
fn to_gap(event: Event, gap: u32, size: u32) -> Option<Vec<Leg>> {
    use Heading::{Down, Left, Right, Up};
    let side = size - 1;
    let laps = (gap - 4) / (4 * side);
    let half_ring = (gap - laps * 4 * side) / 2;
    let up = (half_ring - 1).min(side - 1);
    let back = half_ring - up;
    if up == 0 || back >= side {
        return None;
    }

    let mut path = vec![(Right, side - back), (Down, side), (Right, back)];
    for _ in 0..laps {
        path.extend([Up, Left, Down, Right].map(|heading| (heading, side)));
    }
    let has_turn_to_spare = path.len() + 2 <= MAX_TURNS;
    if event == Event::Return && up > 1 && has_turn_to_spare {
        // Each move up the column is a return with a longer gap, so one game meets many.
        path.extend([(Up, 1), (Left, back), (Up, up - 1)]);
    } else {
        path.extend([(Up, up), (Left, back)]);
    }
    Some(path)
}

/// The lengths of three legs that close a rectangle with the leg before them. For a bite the snake is long enough to
/// fill that ring, and for a return it is too short.
fn ring(event: Event, length: u32, choices: &mut impl Choices) -> Vec<u32> {
    // One cell more or less decides life or death in a ring that only just fits.
    let half = match event {
        Event::Bite => choices.within_one_of(&[length / 2..=length / 2, 2..=length / 2]),
        _ => (length / 2 + 1 + choices.one_of(&[0, 0, 1])).max(2),
    };
    let across = choices.within_one_of(&[1..=1, half - 1..=half - 1, 1..=half - 1]);
    vec![across, half - across, across]
}

/// A path that has the event in `second`. It circles the edge clockwise, which is how a snake lives longest, and leaves
/// the edge just in time.
fn to_second(
    event: Event,
    second: u32,
    size: u32,
    ring: Vec<u32>,
    choices: &mut impl Choices,
) -> Option<Vec<Leg>> {
    let last_chance_to_turn = MAX_TURNS as u32 * (size - 1) - 1;
    // On the edge no cell is new after the first lap, and a turn to the left is the last.
    let has_lapped = second > 4 * size;
    let (side, finish) = match (event, choices.one_in(2)) {
        (Event::Bite, _) | (_, true) if !ring.is_empty() => (Side::Right, ring),
        (Event::Apple, either) if either || has_lapped => (
            Side::Right,
            vec![
                second
                    .saturating_sub(last_chance_to_turn)
                    .max(choices.within(1..=2)),
            ],
        ),
        (Event::TurnLeft, _) if !choices.one_in(8) => (Side::Right, vec![1]),
        (Event::Wall, true) => (Side::Right, vec![size]),
        (Event::Wall, false) => (Side::Left, vec![1]),
        _ => (Side::Right, Vec::new()),
    };
    let on_edge = second
        .checked_sub(finish.iter().sum())
        .filter(|&seconds| seconds > 0)?;
    let sides = (1..).map(Heading::clockwise).take(4).cycle();
    let laps = (0..on_edge)
        .step_by(size as usize - 1)
        .map(|done| (on_edge - done).min(size - 1));
    Some(with_turns(sides.zip(laps).collect(), side, &finish))
}

/// A path that reaches the wanted cell, with the wanted heading, after the wanted number of turns.
fn to_place(
    wanted: &Constraints,
    size: u32,
    ring: &[u32],
    model: Option<&Case>,
    choices: &mut impl Choices,
) -> Option<Vec<Leg>> {
    let most = wanted.most_turns_before()?;
    let turns = match model {
        _ if wanted.taken.is_some() => most,
        Some(model) if wanted.cell.is_none() => {
            choices.within(0..=most.min(model.turns().len() as u32))
        }
        _ => ring.len() as u32 + choices.within(0..=4),
    };
    let legs = (turns.min(most) as usize).checked_sub(ring.len())? + 1;
    let (size, side) = (size as i32, choices.one_of(&SIDES));

    // The legs run alternately along a row and along a column. So each is described by the column or row at which it
    // ends, called its line: leg i runs from `lines[i]` to `lines[i + 2]`.
    let mut lines = model.map_or(vec![1, 1], |model| lines_of(model, size));
    lines.truncate(legs + 2);
    while lines.len() < legs + 2 {
        let far_edge = if lines[lines.len() - 2] == size {
            1
        } else {
            size
        };
        let is_near_end = lines.len() + 2 >= legs;
        let is_free = is_near_end && !choices.one_in(4);
        lines.push(if is_free {
            choices.within(1..=size as u32) as i32
        } else {
            far_edge
        });
    }

    let [forwards, backwards] = headings_of_leg(legs - 1);
    let heading = choices.one_of(&[forwards, backwards]);
    let last_heading = ring.iter().fold(heading, |heading, _| heading.turned(side));
    if wanted
        .heading
        .is_some_and(|required| required != last_heading)
    {
        return None;
    }
    if let Some(cell) = wanted.cell {
        // A ring starts further along the leg that it leads back to.
        let (along, beside) = split(cell, legs - 1);
        let overshoot = ring.get(1).map_or(0, |&moves| moves as i32);
        lines[legs + 1] = along
            + if heading == forwards {
                overshoot
            } else {
                -overshoot
            };
        lines[legs] = Some(beside).filter(|&line| legs > 1 || line == 1)?;
    } else if wanted.event == Event::Wall {
        lines[legs + 1] = if heading == forwards { size + 1 } else { 0 };
    }

    let leg = |index: usize| {
        let moves = lines[index + 2] - lines[index];
        (moves != 0).then(|| {
            (
                headings_of_leg(index)[usize::from(moves < 0)],
                moves.unsigned_abs(),
            )
        })
    };
    let path: Vec<Leg> = (0..legs).map(leg).collect::<Option<_>>()?;
    (path[legs - 1].0 == heading).then(|| with_turns(path, side, ring))
}

/// The two headings that leg number `index` can have: towards higher coordinates, and towards lower ones.
fn headings_of_leg(index: usize) -> [Heading; 2] {
    [
        [Heading::Right, Heading::Left],
        [Heading::Down, Heading::Up],
    ][index % 2]
}

/// The coordinates of `cell` in the order that suits leg number `leg`: first the one that changes along that leg, then
/// the one that stays.
fn split(cell: Cell, leg: usize) -> (i32, i32) {
    let (row, column) = (cell.row().into(), cell.column().into());
    if leg.is_multiple_of(2) {
        (column, row)
    } else {
        (row, column)
    }
}

/// The line at which each leg of `case` ends, for as long as those lie on a board of `size`. The list starts with the
/// start cell's row and column.
fn lines_of(case: &Case, size: i32) -> Vec<i32> {
    let (mut lines, mut heading, mut before) = (vec![1, 1], Heading::Right, 0);
    for turn in case.turns() {
        let (down, right) = heading.offset();
        let line = lines[lines.len() - 2] + i32::from(down + right) * i32::from(turn.time - before);
        if !(1..=size).contains(&line) {
            break;
        }
        lines.push(line);
        (heading, before) = (heading.turned(turn.side), turn.time);
    }
    lines
}

/// Extends `path` by legs of the given lengths, each after a turn to `side`.
fn with_turns(mut path: Vec<Leg>, side: Side, legs: &[u32]) -> Vec<Leg> {
    for &moves in legs {
        path.push((path[path.len() - 1].0.turned(side), moves));
    }
    path
}
