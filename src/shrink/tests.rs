use std::time::Duration;

use super::*;
use crate::case::{NINE_LINES, case};
use crate::generate::{Generator, Strategy};
use crate::mistakes::{Fault, Planted, catalogue};
use crate::subject::Subject;

fn first_finding(subject: &mut Planted, seed: u64) -> Finding {
    let mut generator = Generator::default();
    (0..).find_map(|index| Finding::on(subject, generator.numbered(Strategy::Guided, seed, index))).unwrap()
}

#[test]
fn the_passes_alone_bring_start_cell_free_to_nine_lines() {
    let mut subject = Planted::new(Fault::StartCellFree);
    for seed in 0..1_000 {
        let found = first_finding(&mut subject, seed);
        let small = shrink(&found, Deadline::NEVER, &(), |case| subject.judge(case));
        assert_eq!(small.case.to_string(), NINE_LINES, "from {}", found.case);
    }
}

#[test]
fn every_accepted_step_is_smaller_and_fails_alike() {
    for (mistake, seed) in catalogue().iter().zip(0..) {
        let mut subject = Planted::new(mistake.fault);
        let found = first_finding(&mut subject, seed);
        let (mut size, mut last) = (size_of(&found.case), found.clone());
        let small = shrink(&found, Deadline::NEVER, &(), |case| {
            assert!(size_of(case) < size, "{}", mistake.name);
            let failure = subject.judge(case)?;
            if failure.verdict == found.failure.verdict {
                (size, last) = (size_of(case), Finding { case: case.clone(), failure: failure.clone() });
            }
            Some(failure)
        });
        assert_eq!(small, last, "{}", mistake.name);
    }
}

#[test]
fn a_passed_deadline_leaves_the_case_alone() {
    let mut subject = Planted::new(Fault::NeverGrows);
    let found = Finding::on(&mut subject, &case("3 3 1 2 2 2 2 1 4 1 D 2 D 3 D 9 L")).unwrap();
    let passed = Deadline::after(Duration::ZERO);
    assert_eq!(shrink(&found, passed, &(), |case| subject.judge(case)), found);
    assert_eq!(
        exhaust(&found, passed, &(), |case| subject.judge(case)),
        (found, RuledOut { items: 0, games: 0 })
    );
}

#[test]
fn enumeration_finds_the_smallest_game_and_counts_those_before_it() {
    let mut subject = Planted::new(Fault::StartCellFree);
    let found = Finding::on(&mut subject, &case("3 5 1 2 1 3 2 3 2 2 2 1 3 2 D 3 D 5 D")).unwrap();
    let (small, ruled_out) = exhaust(&found, Deadline::NEVER, &(), |case| subject.judge(case));
    assert_eq!(small.case, case(NINE_LINES));
    assert_eq!(
        ruled_out.to_string(),
        "the 5033 smaller games with N ≤ 4, K + L ≤ 6 and no spare apple or turn"
    );

    let mut tries = 0;
    let (same, again) = exhaust(&small, Deadline::NEVER, &(), |case| {
        tries += 1;
        subject.judge(case)
    });
    assert_eq!((same, again, tries), (small, ruled_out, ruled_out.games));
}

#[test]
fn nothing_is_tried_against_the_smallest_case() {
    let smallest = case("2 0 1 1 L");
    assert_eq!(shrink_while(&smallest, Deadline::NEVER, &(), |case| panic!("tried {case}")), smallest);
}

#[test]
fn enumeration_looks_at_shorter_games_of_the_same_board_and_items() {
    let mut subject = Planted::new(Fault::TurnTimesAsGaps);
    let found = Finding::on(&mut subject, &case("2 0 2 1 D 2 D")).unwrap();
    let mut passed = 0;
    let (small, ruled_out) = exhaust(&found, Deadline::NEVER, &(), |case| {
        passed += 1;
        (case.to_string() == "2\n1\n1 2\n1\n1 D\n").then(|| found.failure.clone())
    });
    assert_eq!(small.case, case("2 1 1 2 1 1 D"));
    // The 15 games with one item, and the two of two seconds with an apple.
    assert_eq!(ruled_out, RuledOut { items: 2, games: 17 });
    assert!(passed > 18, "a game as long as the new one was tried, and is not counted");
}

fn size_of(case: &Case) -> Size {
    Size::of(case, &mut Referee::default())
}
