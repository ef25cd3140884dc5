//! The shrinker's passes. A pass looks at a route and proposes edits of one kind, those that remove the most first.
//!
//! A *leg* is a straight part of the route.

use std::ops::Range;

use super::edit::{Join, RouteEdit};
use super::route::Route;
use crate::case::{MAX_SIZE, MIN_SIZE};

type Pass = fn(&Route) -> Vec<RouteEdit>;

/// The passes, in the order in which `shrink` runs them.
pub const ALL: [Pass; 10] = [
    drop_late_turns,
    drop_apples,
    circle_edge,
    cut_legs,
    crop_board,
    tighten_board,
    narrow_loops,
    shorten_legs,
    hasten_last_turn,
    |_| vec![RouteEdit::OrderApples],
];

/// A route with at most this many legs is short enough to try every run of legs.
const FEW_LEGS: usize = 16;

/// `amount`, half of it, and so on down to 1.
fn halvings(amount: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(amount), |amount| Some(amount / 2)).take_while(|&amount| amount > 0)
}

/// Ranges that cover `0..count`: first the whole, then its halves, and so on down to single items.
fn chunks(count: usize) -> impl Iterator<Item = Range<usize>> {
    halvings(count).flat_map(move |width| {
        (0..count)
            .step_by(width)
            .map(move |start| start..count.min(start + width))
    })
}

/// Removes turns that are listed after the snake's death.
fn drop_late_turns(route: &Route) -> Vec<RouteEdit> {
    chunks(route.late_turns.len())
        .map(RouteEdit::DropLateTurns)
        .collect()
}

fn drop_apples(route: &Route) -> Vec<RouteEdit> {
    chunks(route.apple_count())
        .map(RouteEdit::DropApples)
        .collect()
}

/// Cuts out runs of whole legs, with each way to join the rest on.
fn cut_legs(route: &Route) -> Vec<RouteEdit> {
    let legs = route.legs();
    let runs_of = |width: usize| (0..=legs.len() - width).map(move |first| first..first + width);
    let runs: Vec<_> = match legs.len() {
        ..=FEW_LEGS => (1..=legs.len()).rev().flat_map(runs_of).collect(),
        count => chunks(count)
            .chain([4, 2].into_iter().flat_map(runs_of))
            .collect(),
    };
    let mut edits = Vec::new();
    for run in runs {
        let steps = legs[run.start].start..legs[run.end - 1].end;
        for join in [Join::Slide, Join::Rotate, Join::Mirror] {
            edits.extend([false, true].map(|keep_apples| RouteEdit::Cut {
                steps: steps.clone(),
                join,
                keep_apples,
            }));
        }
    }
    edits
}

/// Makes the board smaller without moving the path.
fn crop_board(route: &Route) -> Vec<RouteEdit> {
    (MIN_SIZE..route.size)
        .filter(|&size| size <= 8 || size % 8 == 0 || size + 1 == route.size)
        .map(RouteEdit::Board)
        .collect()
}

/// Takes bands of rows and columns out of the board. A band starts at the first line, or where the snake turns.
fn tighten_board(route: &Route) -> Vec<RouteEdit> {
    let path = route.path();
    let mut corners: Vec<_> = route
        .legs()
        .iter()
        .take(FEW_LEGS)
        .map(|leg| path[leg.start])
        .collect();
    corners.sort_unstable();
    corners.dedup();
    let mut edits = Vec::new();
    for width in halvings((route.size - MIN_SIZE).into()).map(|width| width as u8) {
        let last = route.size - width;
        let bands = corners.iter().flat_map(|corner| {
            [
                (corner.row(), corner.column()),
                (corner.row(), last),
                (last, corner.column()),
            ]
        });
        edits.extend(bands.map(|(row, column)| RouteEdit::Tighten {
            row: row.min(last),
            column: column.min(last),
            width,
        }));
    }
    edits
}

/// Shortens two legs that go opposite ways by the same amount, so that a loop stays closed.
fn narrow_loops(route: &Route) -> Vec<RouteEdit> {
    let legs = route.legs();
    let mut edits = Vec::new();
    for (at, out) in legs.iter().enumerate() {
        let way_back = route.steps[out.start].heading.reversed();
        for back in legs[at..]
            .iter()
            .take(FEW_LEGS)
            .filter(|leg| route.steps[leg.start].heading == way_back)
        {
            let pinch = |width| {
                RouteEdit::Pinch(out.start..out.start + width, back.start..back.start + width)
            };
            edits.extend(halvings(out.len().min(back.len())).map(pinch));
        }
    }
    edits
}

/// Shortens single legs, and keeps their apples.
fn shorten_legs(route: &Route) -> Vec<RouteEdit> {
    let cuts = |leg: Range<usize>| {
        halvings(leg.len() - 1).map(move |width| RouteEdit::Cut {
            steps: leg.start..leg.start + width,
            join: Join::Slide,
            keep_apples: true,
        })
    };
    route.legs().into_iter().flat_map(cuts).collect()
}

/// Replaces the route with laps round the edge. This suits a fault that needs only a long game.
fn circle_edge(route: &Route) -> Vec<RouteEdit> {
    let turns = route.legs().len() - 1;
    let laps = |size| {
        halvings(turns).map(move |fewer| RouteEdit::Lap {
            size,
            turns: turns - fewer,
        })
    };
    // A turn that is listed and never taken costs as much as one that is, so the smaller board may use it.
    let listed = turns + route.late_turns.len();
    let tighter = halvings((route.size - MIN_SIZE).into()).map(|less| RouteEdit::Lap {
        size: route.size - less as u8,
        turns: listed,
    });
    [route.size, MAX_SIZE]
        .into_iter()
        .flat_map(laps)
        .chain(tighter)
        .collect()
}

/// Moves the last turn earlier, if it is listed after the snake's death.
fn hasten_last_turn(route: &Route) -> Vec<RouteEdit> {
    let Some(last) = route.late_turns.last() else {
        return Vec::new();
    };
    halvings(usize::from(last.time) - route.steps.len())
        .map(|sooner| RouteEdit::Hasten(last.time - sooner as u16))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shrink::route::route;

    /// Right 4, down 2, left 4, up 2 to the start, and 1 more into the wall.
    const RING: &str = "6 2 1 2 6 6 5 4 D 6 D 10 D 15 L 21 D";

    fn laps(turns: u16) -> Route {
        let listed: String = (1..=turns).map(|time| format!(" {time} D")).collect();
        route(&format!("2 0 {turns}{listed}"))
    }

    fn stretches(edits: Vec<RouteEdit>) -> Vec<(usize, usize)> {
        let stretch = |edit| {
            if let RouteEdit::Cut { steps, .. } = edit {
                (steps.start, steps.end)
            } else {
                unreachable!()
            }
        };
        let mut stretches: Vec<_> = edits.into_iter().map(stretch).collect();
        stretches.dedup();
        stretches
    }

    #[test]
    fn lists_are_dropped_in_ever_smaller_chunks() {
        assert_eq!(
            chunks(5).collect::<Vec<_>>(),
            [0..5, 0..2, 2..4, 4..5, 0..1, 1..2, 2..3, 3..4, 4..5]
        );
        assert_eq!(
            drop_apples(&route(RING)),
            [0..2, 0..1, 1..2].map(RouteEdit::DropApples)
        );
        assert_eq!(
            drop_late_turns(&route(RING)),
            [0..2, 0..1, 1..2].map(RouteEdit::DropLateTurns)
        );
        assert_eq!(
            hasten_last_turn(&route(RING)),
            [13, 17, 19, 20].map(RouteEdit::Hasten)
        );
    }

    #[test]
    fn cuts_follow_the_legs() {
        assert_eq!(
            stretches(cut_legs(&laps(2))),
            [(0, 4), (0, 2), (1, 4), (0, 1), (1, 2), (2, 4)]
        );
        assert_eq!(
            stretches(shorten_legs(&route(RING))),
            [(0, 3), (0, 1), (4, 5), (6, 9), (6, 7), (10, 12), (10, 11)]
        );
        // Of 20 legs: chunks of 20, 10, 5, 2 and 1, then every run of 4 and of 2.
        assert_eq!(
            stretches(cut_legs(&laps(19))).len(),
            1 + 2 + 4 + 10 + 20 + 17 + 19
        );
    }

    #[test]
    fn loops_narrow_between_opposite_legs() {
        let pinches = [
            (0..4, 6..10),
            (0..2, 6..8),
            (0..1, 6..7),
            (4..6, 10..12),
            (4..5, 10..11),
        ];
        assert_eq!(
            narrow_loops(&route(RING)),
            pinches.map(|(out, back)| RouteEdit::Pinch(out, back))
        );
    }

    #[test]
    fn boards_shrink() {
        assert_eq!(
            crop_board(&route("20 0 1 1 L")),
            [2, 3, 4, 5, 6, 7, 8, 16, 19].map(RouteEdit::Board)
        );
        let bands = [
            (1, 1, 3),
            (1, 2, 3),
            (2, 1, 3),
            (1, 1, 1),
            (1, 4, 1),
            (4, 1, 1),
        ];
        assert_eq!(
            tighten_board(&route("5 0 1 9 L")),
            bands.map(|(row, column, width)| RouteEdit::Tighten { row, column, width })
        );
        let laps = [(6, 0), (6, 2), (100, 0), (100, 2), (2, 5), (4, 5), (5, 5)];
        assert_eq!(
            circle_edge(&route(RING)),
            laps.map(|(size, turns)| RouteEdit::Lap { size, turns })
        );
    }
}
