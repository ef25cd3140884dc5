//! No list of body cells: the head marks cells, and the tail clears them as it replays the
//! head's turns, late by the number of apples eaten.

use super::{Ending, Engine, State};
use crate::case::{Case, Cell, Side};

/// Up, right, down, left.
const ROW_STEP: [isize; 4] = [-1, 0, 1, 0];
const COLUMN_STEP: [isize; 4] = [0, 1, 0, -1];

/// An entry counts only if it holds the number of the current game, so the tables are wiped
/// only when those numbers run out.
pub struct TailReplay {
    game: u8,
    snake: Box<[[u8; 101]; 101]>,
    apples: Box<[[u8; 101]; 101]>,
    /// By second: the game, and the quarter turns clockwise.
    turns: Box<[(u8, u8); 10_001]>,
}

impl Default for TailReplay {
    fn default() -> Self {
        Self {
            game: 0,
            snake: Box::new([[0; _]; _]),
            apples: Box::new([[0; _]; _]),
            turns: Box::new([(0, 0); _]),
        }
    }
}

/// The head or the tail.
#[derive(Clone, Copy)]
struct End {
    row: usize,
    column: usize,
    direction: usize,
}

impl End {
    fn advance(&mut self) {
        self.row = self.row.wrapping_add_signed(ROW_STEP[self.direction % 4]);
        self.column = self.column.wrapping_add_signed(COLUMN_STEP[self.direction % 4]);
    }

    fn steer(&mut self, (listed_in, quarters): (u8, u8), game: u8) {
        if listed_in == game {
            self.direction += usize::from(quarters);
        }
    }

    fn cell(self) -> Cell {
        Cell::new(self.row as u8, self.column as u8)
    }
}

impl Engine for TailReplay {
    const NAME: &'static str = "tail-replay";

    fn start<'a>(&'a mut self, case: &'a Case) -> impl FnMut() -> State + 'a {
        if self.game == u8::MAX {
            self.game = 0;
            self.snake.fill([0; _]);
            self.apples.fill([0; _]);
            self.turns.fill((0, 0));
        }
        self.game += 1;
        let game = self.game;
        let (snake, apples, turns) = (&mut *self.snake, &mut *self.apples, &mut *self.turns);
        for apple in case.apples() {
            apples[usize::from(apple.row())][usize::from(apple.column())] = game;
        }
        for turn in case.turns() {
            turns[usize::from(turn.time)] = (game, if turn.side == Side::Right { 1 } else { 3 });
        }
        snake[1][1] = game;

        let size = usize::from(case.size());
        let mut head = End { row: 1, column: 1, direction: 1 };
        let mut tail = head;
        let (mut second, mut eaten) = (0, 0);

        #[inline(always)]
        move || {
            second += 1;
            head.advance();
            let mut ending = None;
            if head.row == 0 || head.row > size || head.column == 0 || head.column > size {
                ending = Some(Ending::Wall);
            } else if snake[head.row][head.column] == game {
                ending = Some(Ending::Snake);
            } else {
                snake[head.row][head.column] = game;
                if apples[head.row][head.column] == game {
                    apples[head.row][head.column] = 0;
                    eaten += 1;
                } else {
                    snake[tail.row][tail.column] = 0;
                    tail.advance();
                    tail.steer(turns[second - eaten], game);
                }
                head.steer(turns[second], game);
            }
            State { head: head.cell(), tail: tail.cell(), length: eaten as u16 + 1, ending }
        }
    }
}
