//! A Rust user checks a function.

use std::collections::{HashSet, VecDeque};

use proptest::prelude::any;
use proptest::test_runner::{Config, RngSeed, TestError, TestRunner};
use snakediff::engines::DequeGrid;
use snakediff::{Case, Check, Engine, Side, State, check_engine};

use crate::user::NINE_LINES;

fn solution(case: &Case, marks_start: bool) -> usize {
    let mut apples: HashSet<_> = case
        .apples()
        .iter()
        .map(|apple| (i32::from(apple.row()), i32::from(apple.column())))
        .collect();
    let mut body = VecDeque::from([(1, 1)]);
    let mut marked: HashSet<_> = marks_start.then_some((1, 1)).into_iter().collect();
    let (mut way, side) = ((0, 1), 1..=i32::from(case.size()));
    let dies = |&second: &usize| {
        let head = (body[0].0 + way.0, body[0].1 + way.1);
        if !side.contains(&head.0) || !side.contains(&head.1) || !marked.insert(head) {
            return true;
        }
        body.push_front(head);
        if !apples.remove(&head) {
            marked.remove(&body.pop_back().unwrap());
        }
        if let Some(turn) = case
            .turns()
            .iter()
            .find(|turn| usize::from(turn.time) == second)
        {
            way = if turn.side == Side::Right {
                (way.1, -way.0)
            } else {
                (-way.1, way.0)
            };
        }
        false
    };
    (1..).find(dies).unwrap()
}

#[test]
fn a_right_function_passes() {
    Check::default()
        .cases(1_000)
        .run(|case| solution(case, true))
        .unwrap();
}

#[test]
fn a_wrong_function_gets_the_smallest_case_and_the_reason() {
    let found = snakediff::check(|case| solution(case, false)).unwrap_err();
    assert_eq!(
        (
            found.case().to_string().as_str(),
            found.expected(),
            found.actual()
        ),
        (NINE_LINES, 4, Some("5"))
    );
    assert_eq!(found.mistake(), Some("start-cell-free"));
    assert!(format!("{found:?}").contains(NINE_LINES));
}

#[test]
fn a_panic_is_shrunk_too() {
    let table = [0; 7];
    let found =
        snakediff::check(|case| snakediff::solve(case) + table[case.apples().len()]).unwrap_err();
    assert_eq!(
        (found.case().apples().len(), found.actual(), found.mistake()),
        (7, None, None)
    );
    assert!(found.to_string().contains("out of bounds"));
}

/// Reports a tail that is right only while the snake is shorter than three cells.
struct LosesItsTail(DequeGrid);

impl Engine for LosesItsTail {
    fn start(case: &Case) -> Self {
        Self(DequeGrid::start(case))
    }

    fn step(&mut self) -> State {
        let state = self.0.step();
        State {
            tail: if state.length < 3 {
                state.tail
            } else {
                state.head
            },
            ..state
        }
    }
}

#[test]
fn an_engine_is_caught_by_its_state_though_its_answers_are_right() {
    let found = check_engine::<LosesItsTail>().unwrap_err();
    assert_eq!(
        (found.second(), found.mistake(), found.actual()),
        (Some(2), None, None)
    );
    assert_eq!((found.case().apples().len(), found.case().size()), (2, 2));
    assert!(
        found.to_string().contains("the tail must be on (1, 1)"),
        "{found}"
    );

    let large = "9 3 1 4 1 5 1 6 2 7 D 9 D".parse().unwrap();
    assert_eq!(
        Check::default()
            .run_engine_case::<LosesItsTail>(&large)
            .unwrap_err()
            .case(),
        found.case()
    );
    Check::default()
        .run_engine_case::<LosesItsTail>(&"5 1 1 2 1 4 D".parse().unwrap())
        .unwrap();
}

#[test]
fn one_given_case_is_judged_shrunk_and_diagnosed() {
    let check = |text: &str| {
        Check::default().run_case(&text.parse().unwrap(), |case| solution(case, false))
    };
    check("5 0 1 4 D").unwrap();
    let found = check("3 5 1 2 1 3 2 3 2 2 2 1 3 2 D 3 D 5 D").unwrap_err();
    assert_eq!(
        (found.case().to_string().as_str(), found.mistake()),
        (NINE_LINES, Some("start-cell-free"))
    );
}

/// Overlooks an apple on one cell of the largest board.
struct BlindSpot(DequeGrid);

impl Engine for BlindSpot {
    fn start(case: &Case) -> Self {
        let seen = case
            .apples()
            .iter()
            .copied()
            .filter(|&apple| apple != snakediff::Cell::new(71, 94));
        Self(DequeGrid::start(
            &Case::new(case.size(), seen.collect(), case.turns().into()).unwrap(),
        ))
    }

    fn step(&mut self) -> State {
        self.0.step()
    }
}

#[test]
fn an_engine_meets_every_value_unless_a_count_bounds_the_run() {
    assert_eq!(
        check_engine::<BlindSpot>().unwrap_err().case().apples(),
        [snakediff::Cell::new(71, 94)]
    );
    Check::default()
        .cases(60)
        .run_engine::<BlindSpot>()
        .unwrap();
}

#[test]
fn a_report_of_a_wrong_state_opens_with_what_differs() {
    let report = check_engine::<LosesItsTail>().unwrap_err().to_string();
    let row = |label| report.lines().find(|line| line.starts_with(label)).unwrap();
    assert!(
        row("Expected").contains("(1, 1)") && row("Actual").contains("(2, 2)"),
        "{report}"
    );
}

#[test]
fn proptest_ends_on_the_smallest_case_without_shrinking_it_again_and_again() {
    let config = Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let failures = std::cell::Cell::new(0);
    let result = TestRunner::new(config).run(&any::<Case>(), |case| {
        let result = Check::default().run_case(&case, |case| solution(case, false));
        failures.set(failures.get() + u32::from(result.is_err()));
        Ok(result?)
    });
    let Err(TestError::Fail(_, case)) = result else {
        panic!("{result:?}")
    };
    assert_eq!((case.to_string().as_str(), failures.get()), (NINE_LINES, 2));
}
