//! Tests of the shrinker as a whole, on the mistakes of the catalogue and on made-up faults.

use std::time::Duration;

use super::*;
use crate::case::{Cell, NINE_LINES, case};
use crate::deadline::{CancelToken, Clock, TimeLimit};
use crate::generate::{Generator, Strategy, cases_on_board};
use crate::mistakes::{Fault, FaultySubject, Mistake};
use crate::subject::{FailureKind, Subject};

const PASSED: TimeLimit = Clock::Wall.limit(Duration::ZERO);

fn first_finding(subject: &mut FaultySubject, seed: u64) -> Finding {
    let mut generator = Generator::default();
    (0..)
        .find_map(|index| Finding::on(subject, generator.numbered(Strategy::Guided, seed, index)))
        .unwrap()
}

#[test]
fn the_passes_alone_bring_start_cell_free_to_nine_lines() {
    let mut subject = FaultySubject::new(Fault::StartCellFree);
    for seed in 0..1_000 {
        let found = first_finding(&mut subject, seed);
        let small = shrink(&found, Deadline::NEVER, &(), |case| {
            subject.judge(&true_game(case))
        });
        assert_eq!(small.case.to_string(), NINE_LINES, "from {}", found.case);
    }
}

#[test]
fn every_accepted_step_is_smaller_and_fails_alike() {
    for (mistake, seed) in Mistake::all().iter().zip(0..) {
        let mut subject = FaultySubject::new(mistake.fault);
        let found = first_finding(&mut subject, seed);
        let (mut size, mut last) = (CaseSize::of(&found.case), found.clone());
        let small = shrink(&found, Deadline::NEVER, &(), |case| {
            assert!(CaseSize::of(case) < size, "{}", mistake.name);
            let failure = subject.judge(&true_game(case))?;
            if failure.kind == found.failure.kind {
                (size, last) = (
                    CaseSize::of(case),
                    Finding {
                        case: case.clone(),
                        failure: failure.clone(),
                    },
                );
            }
            Some(failure)
        });
        assert_eq!(small, last, "{}", mistake.name);
    }
}

#[test]
fn a_passed_deadline_leaves_the_case_alone() {
    let mut subject = FaultySubject::new(Fault::NeverGrows);
    let found = Finding::on(&mut subject, &case("3 3 1 2 2 2 2 1 4 1 D 2 D 3 D 9 L")).unwrap();
    let passed = PASSED.start(CancelToken::NEVER);
    assert_eq!(
        shrink(&found, passed, &(), |case| subject.judge(&true_game(case))),
        found
    );
    assert_eq!(
        enumerate_smaller(&found, passed, &(), |case| subject.judge(&true_game(case))),
        Enumerated {
            finding: found.clone(),
            is_complete: false
        }
    );
}

#[test]
fn enumeration_finds_the_smallest_game() {
    let mut subject = FaultySubject::new(Fault::StartCellFree);
    let found = Finding::on(&mut subject, &case("3 3 1 2 2 2 2 1 4 1 D 2 D 3 D 9 L")).unwrap();
    let small = enumerate_smaller(&found, Deadline::NEVER, &(), |case| {
        subject.judge(&true_game(case))
    });
    assert_eq!(
        (&small.finding.case, small.is_complete),
        (&case(NINE_LINES), true)
    );

    let mut tries = 0;
    let again = enumerate_smaller(&small.finding, Deadline::NEVER, &(), |case| {
        tries += 1;
        subject.judge(&true_game(case))
    });
    assert_eq!((again, tries), (small, 5_033));
}

#[test]
fn enumeration_spends_little_on_a_case_that_it_cannot_reach() {
    let (found, mut tries) = (finding(case("9 3 1 2 2 2 2 1 4 1 D 2 D 3 D 9 L")), 0);
    let same = enumerate_smaller(&found, Deadline::NEVER, &(), |_| {
        tries += 1;
        None
    });
    assert_eq!(
        same,
        Enumerated {
            finding: found,
            is_complete: false
        }
    );
    assert!((100..2_000).contains(&tries), "{tries}");
}

fn finding(case: Case) -> Finding {
    Finding {
        case,
        failure: Failure::new(FailureKind::WrongAnswer, 0, 0),
    }
}

#[test]
fn a_turn_after_death_keeps_its_time() {
    // As if the turns were sorted as text: a later turn comes first, and holds up the others.
    let blocks = |case: &Case| {
        let first = case.turns()[0].time;
        first < case.size().into()
            && case
                .turns()
                .iter()
                .any(|turn| turn.time.to_string() < first.to_string())
    };
    let small = shrink_while(&case("51 0 2 50 D 100 D"), Deadline::NEVER, &(), blocks);
    assert_eq!(small, case("3 0 2 2 D 10 D"));
}

#[test]
fn a_restart_finds_coordinates_that_no_edit_leads_to() {
    // As if a cell's two numbers were joined into one key: (1, 11) and (11, 1) collide.
    let key = |cell: Cell| format!("{}{}", cell.row(), cell.column());
    let mut judge = |case: &Case| {
        let trace = true_game(case).trace;
        let states = trace.states();
        let collides = |second: usize| {
            let body = &states[second - usize::from(states[second - 1].length)..second];
            body.iter()
                .any(|earlier| key(earlier.head) == key(states[second].head))
        };
        (1..states.len() - 1)
            .any(collides)
            .then(|| finding(case.clone()).failure)
    };
    let mut on_a_large_board = (0..).flat_map(|seed| cases_on_board(37, seed));
    let large = on_a_large_board.find(|case| judge(case).is_some()).unwrap();
    let small = restart(&finding(large), Deadline::NEVER, &(), &mut judge).case;
    assert!((small.items(), small.size()) <= (21, 11), "{small}");
}

#[test]
fn restarts_end_after_four_or_at_the_deadline() {
    let known = finding(case("9 0 1 9 D"));
    let starts: Vec<_> = (4..9)
        .flat_map(|size| cases_on_board(size, 0).take(1))
        .collect();
    let tried = |deadline| {
        let mut asked = Vec::new();
        restart(&known, deadline, &(), |case| {
            asked.push(case.clone());
            starts.contains(case).then(|| known.failure.clone())
        });
        starts
            .iter()
            .take_while(|start| asked.contains(start))
            .count()
    };
    assert_eq!(
        [Deadline::NEVER, PASSED.start(CancelToken::NEVER)].map(tried),
        [4, 0]
    );
}

#[test]
fn nothing_is_tried_against_the_smallest_case() {
    let smallest = case("2 0 1 1 L");
    assert_eq!(
        shrink_while(&smallest, Deadline::NEVER, &(), |case| panic!(
            "tried {case}"
        )),
        smallest
    );
}

#[test]
fn enumeration_looks_at_shorter_games_of_the_same_board_and_items() {
    let mut subject = FaultySubject::new(Fault::TurnTimesAsGaps);
    let found = Finding::on(&mut subject, &case("2 0 2 1 D 2 D")).unwrap();
    let small = enumerate_smaller(&found, Deadline::NEVER, &(), |case| {
        (case.to_string() == "2\n1\n1 2\n1\n1 D\n").then(|| found.failure.clone())
    });
    assert_eq!(small.finding.case, case("2 1 1 2 1 1 D"));
}

#[test]
fn a_turn_that_was_never_taken_buys_a_smaller_board() {
    let lasts_long = |case: &Case| crate::solve(case) > 30;
    let small = shrink_while(&case("31 0 1 31 D"), Deadline::NEVER, &(), lasts_long);
    assert_eq!(small, case("16 0 1 15 D"));
}
