//! A Rust user checks a function.

use std::collections::{HashSet, VecDeque};

use snakediff::{Case, Check, Side};

use crate::user::NINE_LINES;

fn solution(case: &Case, marks_start: bool) -> usize {
    let mut apples: HashSet<_> =
        case.apples().iter().map(|apple| (i32::from(apple.row()), i32::from(apple.column()))).collect();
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
        if let Some(turn) = case.turns().iter().find(|turn| usize::from(turn.time) == second) {
            way = if turn.side == Side::Right { (way.1, -way.0) } else { (-way.1, way.0) };
        }
        false
    };
    (1..).find(dies).unwrap()
}

#[test]
fn a_right_function_passes() {
    Check::default().cases(1_000).run(|case| solution(case, true)).unwrap();
}

#[test]
fn a_wrong_function_gets_the_smallest_case_and_the_reason() {
    let found = snakediff::check(|case| solution(case, false)).unwrap_err();
    assert_eq!(
        (found.case().to_string().as_str(), found.expected(), found.actual()),
        (NINE_LINES, 4, Some("5"))
    );
    assert_eq!(found.mistake(), Some("start-cell-free"));
    assert!(format!("{found:?}").contains(NINE_LINES));
}

#[test]
fn a_panic_is_shrunk_too() {
    let table = [0; 7];
    let found = snakediff::check(|case| snakediff::solve(case) + table[case.apples().len()]).unwrap_err();
    assert_eq!((found.case().apples().len(), found.actual(), found.mistake()), (7, None, None));
    assert!(found.to_string().contains("out of bounds"));
}
