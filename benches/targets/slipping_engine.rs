//! The `deque-grid` method with one slip: it gets one event wrong, at the values that `SLIP` names.
//!
//! The benchmark also copies this file over the built-in engine's.

use std::collections::VecDeque;
use std::sync::RwLock;

use snakediff::{Case, Cell, Ending, Engine, Side, State, Turn};

/// The least and the most of: the event, N, K, L, the length, the turns taken, the heading, the
/// row, the column and the second.
pub type Slip = [(u32, u32); 10];

pub static SLIP: RwLock<Option<Slip>> = RwLock::new(None);

/// In the order of the harness's own list.
enum Event {
    Move,
    Apple,
    TurnRight,
    TurnLeft,
    Return,
    ReturnToMeal,
    Bite,
    Wall,
}

#[derive(Clone, Copy, PartialEq)]
enum Square {
    Empty,
    Apple,
    Snake { ate: bool },
    Left { ate: bool },
}

/// The engine.
pub struct DequeGrid {
    slip: Slip,
    size: u8,
    apple_count: u32,
    body: VecDeque<Cell>,
    grid: Vec<Square>,
    turns: Vec<Turn>,
    taken: usize,
    /// Quarter turns clockwise from up.
    heading: usize,
    second: u16,
}

impl Engine for DequeGrid {
    fn start(case: &Case) -> Self {
        let mut game = Self {
            slip: *SLIP
                .write()
                .expect("no thread panics")
                .get_or_insert_with(slip_from_environment),
            size: case.size(),
            apple_count: case.apples().len() as u32,
            body: VecDeque::from([Cell::new(1, 1)]),
            grid: vec![Square::Empty; (usize::from(case.size()) + 2).pow(2)],
            turns: case.turns().to_vec(),
            taken: 0,
            heading: 1,
            second: 0,
        };
        case.apples()
            .iter()
            .for_each(|&apple| *game.square(apple) = Square::Apple);
        *game.square(Cell::new(1, 1)) = Square::Snake { ate: false };
        game
    }

    fn step(&mut self) -> State {
        self.second += 1;
        let (down, right) = [(-1, 0), (0, 1), (1, 0), (0, -1)][self.heading];
        let neck = self.body[0];
        let head = Cell::new(
            neck.row().wrapping_add_signed(down),
            neck.column().wrapping_add_signed(right),
        );
        if head.row().min(head.column()) < 1 || head.row().max(head.column()) > self.size {
            return self.state(
                head,
                (!self.slips(Event::Wall, head)).then_some(Ending::Wall),
            );
        }
        let square = *self.square(head);
        let (grows, ate) = match square {
            Square::Snake { .. } if !self.slips(Event::Bite, head) => {
                return self.state(head, Some(Ending::Snake));
            }
            Square::Left { .. } if self.slips(Event::Return, head) => {
                return self.state(head, Some(Ending::Snake));
            }
            Square::Left { ate: true } if self.slips(Event::ReturnToMeal, head) => (true, true),
            Square::Apple => (!self.slips(Event::Apple, head), true),
            _ => (
                self.slips(Event::Move, head),
                square == Square::Left { ate: true },
            ),
        };
        self.body.push_front(head);
        *self.square(head) = Square::Snake { ate };
        if !grows && let Some(tail) = self.body.pop_back() {
            *self.square(tail) = Square::Left {
                ate: *self.square(tail) == Square::Snake { ate: true },
            };
        }
        if let Some(&turn) = self
            .turns
            .get(self.taken)
            .filter(|turn| turn.time == self.second)
        {
            self.taken += 1;
            let (event, quarters) = if turn.side == Side::Right {
                (Event::TurnRight, 1)
            } else {
                (Event::TurnLeft, 3)
            };
            if !self.slips(event, head) {
                self.heading = (self.heading + quarters) % 4;
            }
        }
        self.state(head, None)
    }
}

impl DequeGrid {
    fn slips(&self, event: Event, head: Cell) -> bool {
        let length = self.body.len() as u32 + u32::from(matches!(event, Event::Apple));
        let (size, turns, taken) = (self.size.into(), self.turns.len() as u32, self.taken as u32);
        let (heading, row, column) = (self.heading as u32, head.row().into(), head.column().into());
        let now = [
            event as u32,
            size,
            self.apple_count,
            turns,
            length,
            taken,
            heading,
            row,
            column,
            self.second.into(),
        ];
        now.iter()
            .zip(&self.slip)
            .all(|(value, (least, most))| (least..=most).contains(&value))
    }

    fn square(&mut self, cell: Cell) -> &mut Square {
        &mut self.grid
            [usize::from(cell.row()) * (usize::from(self.size) + 2) + usize::from(cell.column())]
    }

    fn state(&self, head: Cell, ending: Option<Ending>) -> State {
        State {
            head,
            tail: self.body[self.body.len() - 1],
            length: self.body.len() as u16,
            ending,
        }
    }
}

fn slip_from_environment() -> Slip {
    let text = std::env::var("SLIP").expect("SLIP is set");
    let numbers: Vec<u32> = text
        .split(|c: char| !c.is_ascii_digit())
        .filter_map(|word| word.parse().ok())
        .collect();
    std::array::from_fn(|at| (numbers[2 * at], numbers[2 * at + 1]))
}
