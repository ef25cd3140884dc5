//! Tests that the covering set meets every possible goal.
//!
//! The goals are counted here a second time, from the recorded states alone. That repetition is deliberate: a fault in
//! the coverage map, or in the events that it reads, would otherwise hide itself.

use std::collections::{BTreeSet, HashSet};

use super::*;
use crate::case::Cell;
use crate::coverage::{CountKind, CoverageMap, Extreme, Goal, GoalValue};
use crate::engine::Ending;
use crate::referee::true_game;
use crate::trace::Event;
use crate::trace::{Heading, Trace};

fn count_goals(case: &Case, game: &Trace, met: &mut [bool]) {
    let (states, n) = (game.states(), case.size());
    let corners = [
        (Heading::Up, 1, n),
        (Heading::Right, n, n),
        (Heading::Down, n, 1),
        (Heading::Left, 1, 1),
    ];
    // For each cell that the head has seen: whether it had an apple, and the last visit.
    let mut seen = vec![vec![None; usize::from(n) + 2]; usize::from(n) + 2];
    seen[1][1] = Some((false, 0));
    let mut taken = 0;
    for (at, state) in states.iter().enumerate().skip(1) {
        let (second, heading) = (at as u32, game.heading(at));
        let cell = &mut seen[usize::from(state.head.row())][usize::from(state.head.column())];
        let (had_apple, last_visit) = cell.unzip();
        *cell = Some((had_apple.unwrap_or(game.grew(at)), second));
        let mut events = match (state.ending, had_apple == Some(true)) {
            (Some(Ending::Wall), _) => vec![Event::Wall],
            (Some(Ending::Snake), _) => vec![Event::Bite],
            _ if game.grew(at) => vec![Event::Apple],
            (None, true) => vec![Event::Move, Event::Return, Event::ReturnToMeal],
            _ if last_visit.is_some() => vec![Event::Move, Event::Return],
            _ => vec![Event::Move],
        };

        // A turn counts only if the next move shows it.
        if state.ending.is_none() {
            let side = heading.side_to(game.heading(at + 1));
            events.extend(
                Event::ALL
                    .into_iter()
                    .filter(|event| side.is_some() && event.side() == side),
            );
        }
        for event in events {
            taken += u32::from(event.side().is_some());
            let mut meet = |value| met[Goal { event, value }.slot()] = true;
            meet(GoalValue::Cell(state.head));
            if event == Event::Bite {
                meet(GoalValue::Entered(last_visit.unwrap()));
            }
            if [Event::Bite, Event::Return].contains(&event) {
                meet(GoalValue::Gap(second - last_visit.unwrap()));
            }
            meet(GoalValue::Second(if event.is_ending() {
                (second - 1) / 100 * 100 + 1
            } else {
                second
            }));
            let place = if event == Event::Wall {
                states[at - 1].head
            } else {
                state.head
            };
            for (wall, row, column) in corners {
                if place == Cell::new(row, column) {
                    meet(GoalValue::Corner(n.into(), wall));
                }
            }
            let (k, l) = (case.apples().len() as u32, case.turns().len() as u32);
            let counts = [n.into(), k, l, state.length.into(), taken];
            CountKind::ALL
                .into_iter()
                .zip(counts)
                .for_each(|(count, value)| meet(GoalValue::Count(count, value, heading)));
            let is_late = second > event.latest() - 100;
            let reached = [
                n == 2,
                n == 100,
                k == 0,
                k == 100,
                l == 1,
                l == 100,
                state.length == 101,
                taken == 100,
                is_late,
            ];
            for last in (0..reached.len()).filter(|&last| reached[last]) {
                for first in (0..last).filter(|&first| reached[first]) {
                    meet(GoalValue::Extremes(Extreme::ALL[first], Extreme::ALL[last]));
                }
            }
        }
    }
}

fn met_by(cases: impl Iterator<Item = Case>) -> Vec<bool> {
    let mut met = vec![false; Goal::SLOTS];
    cases.for_each(|case| count_goals(&case, &true_game(&case).trace, &mut met));
    met
}

fn guided(count: u64) -> impl Iterator<Item = Case> {
    let mut generator = Generator::default();
    (0..count).map(move |index| generator.numbered(Strategy::Guided, 1, index).clone())
}

#[test]
fn every_event_happens_at_every_value_that_the_rules_allow() {
    let met = met_by(covering_set().iter().cloned());
    let (missing, disproved): (Vec<_>, Vec<_>) = Goal::all()
        .filter(|goal| met[goal.slot()] == goal.constraints().why_impossible().is_some())
        .partition(|goal| !met[goal.slot()]);
    assert_eq!(missing, [], "these are missing");
    assert_eq!(disproved, [], "these are called impossible");
}

#[test]
fn no_other_game_does_what_is_called_impossible() {
    let mut small = Vec::new();
    for bounds in [
        GameBounds::by_seconds(2, 102),
        GameBounds::by_seconds(3, 11),
        GameBounds::by_items(4, 6),
    ] {
        let _ = Generator::default().each_game(bounds, Odometer::default(), |case| {
            small.push(case.clone());
            std::ops::ControlFlow::Continue(())
        });
    }
    let met = met_by(guided(5_000).chain(small));
    let disproved: Vec<_> = Goal::all()
        .filter(|goal| met[goal.slot()] && goal.constraints().why_impossible().is_some())
        .collect();
    assert_eq!(disproved, []);
}

#[test]
fn the_goals_are_those_of_the_guarantee() {
    let of = |event, is_kind: fn(GoalValue) -> bool| {
        Goal::all()
            .filter(|goal| goal.event == event && is_kind(goal.value))
            .count()
    };
    let kinds: [fn(GoalValue) -> bool; 5] = [
        |value| matches!(value, GoalValue::Second(_)),
        |value| matches!(value, GoalValue::Cell(_)),
        |value| matches!(value, GoalValue::Count(..)),
        |value| matches!(value, GoalValue::Corner(..)),
        |value| matches!(value, GoalValue::Extremes(..)),
    ];
    let counts = 4 * (99 + 101 + 100 + 101 + 101);
    assert_eq!(
        kinds.map(|kind| of(Event::Apple, kind)),
        [10_000, 10_000, counts, 4 * 99, 33]
    );
    // Each board has N fatal cells to its right and N below. The top and left walls are shared.
    let fatal_cells = 200 + (2..=100).map(|size| 2 * size).sum::<usize>();
    assert_eq!(
        kinds.map(|kind| of(Event::Wall, kind)),
        [100, fatal_cells, counts, 4 * 99, 33]
    );
    let times = |event| {
        Goal::of_event(event)
            .filter(|goal| {
                matches!(goal.value, GoalValue::Entered(_) | GoalValue::Gap(_))
                    && goal.is_possible()
            })
            .count()
    };
    // Bites on the cells of seconds 0 to 9,701 and after 4 to 100 seconds; returns after 4 to 9,896.
    assert_eq!([Event::Bite, Event::Return].map(times), [9_702 + 49, 4_947]);
    assert_eq!(
        Goal::all().map(Goal::slot).collect::<HashSet<_>>().len(),
        Goal::all().count()
    );
}

#[test]
fn the_coverage_map_agrees_with_the_count() {
    let mut coverage = CoverageMap::default();
    guided(1_100).for_each(|case| _ = coverage.record(&true_game(&case)));
    let met = met_by(guided(1_100));
    assert_eq!(
        Goal::all().find(|&goal| coverage.has(goal) != met[goal.slot()]),
        None
    );
}

#[test]
fn the_manual_gives_the_size_of_the_set_and_every_obstacle() {
    let manual = include_str!("../../docs/covering-set.md");
    let obstacles: BTreeSet<_> = Goal::all()
        .filter_map(|goal| goal.constraints().why_impossible())
        .collect();
    let sizes = [Goal::possible().count(), covering_set().len()]
        .map(|count| format!("{},{:03}", count / 1_000, count % 1_000));
    for text in obstacles
        .into_iter()
        .chain(sizes.iter().map(String::as_str))
    {
        assert!(
            manual.to_lowercase().contains(text),
            "docs/covering-set.md does not say: {text}"
        );
    }
}
