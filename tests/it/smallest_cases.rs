//! Faults that need one particular value shrink to a case that is known to be the smallest.

use std::collections::{HashSet, VecDeque};

use snakediff::{Case, Cell, Check, Ending, Engine, Side, State, Turn};

const LOSES_A_TURN_IN_SECOND_64N: u8 = 0;
const NEVER_FREES_COLUMN_64: u8 = 1;
const MISSES_AN_APPLE_AFTER_A_LONG_LEG: u8 = 2;
const TURNS_LEFT_IN_ROW_50: u8 = 3;
const MISSES_A_SECOND_APPLE_IN_COLUMN_40: u8 = 4;

struct Faulty<const FAULT: u8> {
    size: u8,
    apples: HashSet<Cell>,
    turns: VecDeque<Turn>,
    /// Head first.
    body: VecDeque<Cell>,
    marked: HashSet<Cell>,
    heading: (i8, i8),
    second: u16,
    last_turn: u16,
}

impl<const FAULT: u8> Engine for Faulty<FAULT> {
    fn start(case: &Case) -> Self {
        Self {
            size: case.size(),
            apples: case.apples().iter().copied().collect(),
            turns: case.turns().iter().copied().collect(),
            body: [Cell::new(1, 1)].into(),
            marked: [Cell::new(1, 1)].into(),
            heading: (0, 1),
            second: 0,
            last_turn: 0,
        }
    }

    fn step(&mut self) -> State {
        self.second += 1;
        let (down, right) = self.heading;
        let head = Cell::new(
            self.body[0].row().wrapping_add_signed(down),
            self.body[0].column().wrapping_add_signed(right),
        );
        let is_inside = [head.row(), head.column()]
            .iter()
            .all(|line| (1..=self.size).contains(line));
        let ending = if is_inside {
            (!self.marked.insert(head)).then_some(Ending::Snake)
        } else {
            Some(Ending::Wall)
        };
        if ending.is_none() {
            self.move_to(head);
        }
        State {
            head,
            tail: self.body[self.body.len() - 1],
            length: self.body.len() as u16,
            ending,
        }
    }
}

impl<const FAULT: u8> Faulty<FAULT> {
    fn move_to(&mut self, head: Cell) {
        let (down, right) = self.heading;
        let leg = self.second - self.last_turn;
        let turn = self.turns.pop_front_if(|turn| turn.time == self.second);
        let misses_apple = match FAULT {
            MISSES_AN_APPLE_AFTER_A_LONG_LEG => turn.is_some() && leg >= 32 && down + right < 0,
            MISSES_A_SECOND_APPLE_IN_COLUMN_40 => head.column() == 40 && self.body.len() == 2,
            _ => false,
        };
        self.body.push_front(head);
        if misses_apple || !self.apples.remove(&head) {
            let tail = self.body.pop_back().unwrap();
            if FAULT != NEVER_FREES_COLUMN_64 || tail.column() != 64 {
                self.marked.remove(&tail);
            }
        }
        let is_lost =
            FAULT == LOSES_A_TURN_IN_SECOND_64N && self.second.is_multiple_of(64) && leg == 1;
        if let Some(turn) = turn.filter(|_| !is_lost) {
            let is_left =
                turn.side == Side::Left || FAULT == TURNS_LEFT_IN_ROW_50 && head.row() == 50;
            self.heading = if is_left {
                (-right, down)
            } else {
                (right, -down)
            };
            self.last_turn = self.second;
        }
    }
}

/// What the shrinker makes small, in its order: apples and turns, then the board, then the seconds.
fn size(case: &Case) -> (usize, u8, u32) {
    (
        case.apples().len() + case.turns().len(),
        case.size(),
        snakediff::solve(case),
    )
}

#[track_caller]
fn shrinks_to<const FAULT: u8>(known: &str) {
    let known: Case = known.parse().unwrap();
    for seed in 0..3 {
        let found = Check::default()
            .seed(seed)
            .run_engine::<Faulty<FAULT>>()
            .unwrap_err();
        assert!(size(found.case()) <= size(&known), "seed {seed}: {found}");
    }
    Check::default()
        .run_engine_case::<Faulty<FAULT>>(&known)
        .unwrap_err();
}

#[test]
fn a_turn_that_is_lost_in_one_second() {
    shrinks_to::<LOSES_A_TURN_IN_SECOND_64N>("64 0 2 63 D 64 D");
}

#[test]
fn a_column_that_is_never_freed() {
    shrinks_to::<NEVER_FREES_COLUMN_64>("65 0 3 64 D 65 D 66 D");
}

#[test]
fn an_apple_at_the_end_of_a_long_leg() {
    shrinks_to::<MISSES_AN_APPLE_AFTER_A_LONG_LEG>("33 1 2 1 3 32 D 33 D 65 L");
}

#[test]
fn a_wrong_turn_in_one_row() {
    shrinks_to::<TURNS_LEFT_IN_ROW_50>("50 0 2 1 D 50 D");
}

#[test]
fn a_second_apple_in_one_column() {
    shrinks_to::<MISSES_A_SECOND_APPLE_IN_COLUMN_40>("40 2 1 2 1 40 1 40 D");
}
