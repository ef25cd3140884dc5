//! No list of body cells: the head marks cells, and the tail clears them as it replays the
//! head's turns, late by the number of apples eaten.

use super::{Ending, Engine, State};
use crate::case::{Case, Cell, Side};

/// A cell's place in a grid is 256 × row + column, so that any `u16` is a valid index.
type Grid = [u8; 1 << 16];

const START: u16 = 256 + 1;
/// Up, right, down, left.
const STEPS: [i16; 4] = [-256, 1, 256, -1];

/// An entry counts only if it holds the number of the current game, so the tables are wiped
/// only when those numbers run out.
pub struct TailReplay {
    game: u8,
    snake: Box<Grid>,
    apples: Box<Grid>,
    /// By second: the game, and the quarter turns clockwise.
    turns: Box<[(u8, u8); 10_001]>,
}

impl Default for TailReplay {
    fn default() -> Self {
        Self { game: 0, snake: Box::new([0; _]), apples: Box::new([0; _]), turns: Box::new([(0, 0); _]) }
    }
}

/// The head or the tail.
#[derive(Clone, Copy)]
struct End {
    place: u16,
    direction: u8,
    /// Looked up at a turn, and not in every second.
    step: i16,
}

impl End {
    fn advance(&mut self) {
        self.place = self.place.wrapping_add_signed(self.step);
    }

    fn steer(&mut self, (listed_in, quarters): (u8, u8), game: u8) {
        if listed_in == game {
            self.direction = (self.direction + quarters) % 4;
            self.step = STEPS[usize::from(self.direction)];
        }
    }

    fn cell(self) -> Cell {
        let [row, column] = self.place.to_be_bytes();
        Cell::new(row, column)
    }
}

impl Engine for TailReplay {
    const NAME: &'static str = "tail-replay";

    fn start<'a>(&'a mut self, case: &'a Case) -> impl FnMut() -> State + 'a {
        if self.game == u8::MAX {
            self.game = 0;
            self.snake.fill(0);
            self.apples.fill(0);
            self.turns.fill((0, 0));
        }
        self.game += 1;
        let game = self.game;
        let (snake, apples, turns) = (&mut *self.snake, &mut *self.apples, &mut *self.turns);
        for apple in case.apples() {
            apples[256 * usize::from(apple.row()) + usize::from(apple.column())] = game;
        }
        for turn in case.turns() {
            turns[usize::from(turn.time)] = (game, if turn.side == Side::Right { 1 } else { 3 });
        }
        snake[usize::from(START)] = game;

        let size = case.size();
        let mut head = End { place: START, direction: 1, step: STEPS[1] };
        let mut tail = head;
        let (mut second, mut eaten) = (0, 0);

        #[inline(always)]
        move || {
            second += 1;
            head.advance();
            let mut ending = None;
            let [row, column] = head.place.to_be_bytes();
            if row == 0 || row > size || column == 0 || column > size {
                ending = Some(Ending::Wall);
            } else if snake[usize::from(head.place)] == game {
                ending = Some(Ending::Snake);
            } else {
                snake[usize::from(head.place)] = game;
                if apples[usize::from(head.place)] == game {
                    apples[usize::from(head.place)] = 0;
                    eaten += 1;
                } else {
                    snake[usize::from(tail.place)] = 0;
                    tail.advance();
                    tail.steer(turns[second - eaten], game);
                }
                head.steer(turns[second], game);
            }
            State { head: head.cell(), tail: tail.cell(), length: eaten as u16 + 1, ending }
        }
    }
}
