//! An engine with one slip of the kind that real engines have. The variable `SLIP` names it.
//!
//! The benchmark copies this file over that of `deque-grid`, and the tests use it too. Each part of the engine is done
//! in the plain way, unless the slip is in a cleverer way to do that part.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::LazyLock;

use snakediff::{Case, Cell, Ending, Engine, Side, State, Turn};

use Slip::*;

macro_rules! slips {
    ($($(#[$about:meta])* $name:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Slip { $($(#[$about])* $name,)* }

        pub const SLIPS: &[Slip] = &[$($name,)*];
    };
}

/// The generators were built with the first few slips in mind, so those count towards no figure.
#[allow(dead_code, reason = "the copy has no use for it")]
pub const KNOWN: usize = 7;

slips! {
    UnmarkedInSecond4096,
    AgeIn12Bits,
    StampIn13Bits,
    GameCountIn16Bits,
    GameCountIn8Bits,
    ApplesLeftOver,
    HangsAt65Cells,

    // Narrow integers.
    ClockIn8Bits,
    TurnTimeIn13Bits,
    /// Each turn is stored as the seconds since the one before.
    TurnGapIn8Bits,
    TurnTableWrapsAt10000,
    AppleIndexIn13Bits,
    BodyCellIn12Bits,
    LengthIn6Bits,
    AgeInSigned8Bits,
    /// A cell holds the second at which it will be free, which an apple puts off.
    ExpiryIgnoresGrowth,

    // Ring buffers.
    RingOf100,
    /// The head goes in before the tail comes out, so the longest snake needs a slot more.
    RingOf101,
    /// The positions wrap at 256, which the ring's size does not divide.
    RingPositionIn8Bits,
    /// A full ring looks like an empty one.
    RingOfTheBoardsArea,
    /// It doubles when it is full, without unwrapping its contents.
    RingGrowsInPlace,
    TurnQueueOf99,

    // Bit sets and hash sets.
    RowIn64Bits,
    LastWordLeftOut,
    ClearMaskIn32Bits,
    AppleBitToggled,
    /// The walls are marked in a grid whose rows have no room for them.
    StrideOf100,
    HashWithoutProbing,
    KeyOfJoinedDigits,
    DeletesWithoutTombstone,
    /// Once no slot is empty, a search for a free cell never ends.
    TombstonesNeverReused,

    // Caches and shortcuts.
    BinarySearchOfUnsortedApples,
    /// A row's flag says that it has apples, and goes with the first of them.
    RowFlagClearedEarly,
    /// The moves left to the wall are not counted again for a turn that directly follows another.
    StaleDistanceToWall,
    /// A bite is looked for only if the body has three bends, and the one next to the tail is not counted.
    BendsMiscounted,
    ScansNewest64Cells,

    // Reused state.
    ClearedOnlyAtAWall,
    TurnsLeftOver,
    /// The clock runs on from game to game, so that old stamps need no clearing.
    RunningClockIn16Bits,
    ApplesCachedByNAndK,
    /// Only the cells that were touched are cleared, and the list of them has 256 places.
    DirtyListOverflows,
}

const CELLS: usize = 102 * 102;
const SLOTS: usize = 256;
const TOMBSTONE: u32 = u32::MAX;

/// What outlives a game. Most slips wipe it.
#[derive(Default)]
struct Memory {
    marks: Vec<u32>,
    apples: Vec<bool>,
    turn_table: Vec<Option<Side>>,
    games: u32,
    clock: u32,
    dirty: Vec<usize>,
    size_and_apples: (u8, Vec<Cell>),
}

thread_local! {
    static MEMORY: RefCell<Memory> = RefCell::default();
}

pub struct Game {
    slip: Slip,
    size: u8,
    memory: Memory,
    listed_apples: Vec<Cell>,
    rows_with_apples: u128,
    turns: VecDeque<Turn>,
    /// Head first.
    body: VecDeque<Cell>,
    ring: Vec<Cell>,
    /// Where the ring's tail is, and where its next head goes.
    ends: (usize, usize),
    heading: (i8, i8),
    second: u32,
    last_turn: u32,
    moves_to_wall: u8,
}

fn index(cell: Cell) -> usize {
    usize::from(cell.row()) * 102 + usize::from(cell.column())
}

impl Game {
    pub fn new(slip: Slip, case: &Case) -> Self {
        let mut memory = MEMORY.take();
        memory.games += 1;
        if ![
            GameCountIn16Bits,
            GameCountIn8Bits,
            ClearedOnlyAtAWall,
            RunningClockIn16Bits,
            DirtyListOverflows,
        ]
        .contains(&slip)
        {
            memory.marks.clear();
        }
        memory.marks.resize(CELLS, 0);
        for cell in memory.dirty.drain(..) {
            memory.marks[cell] = 0;
        }
        if slip != ApplesLeftOver {
            memory.apples.clear();
        }
        memory.apples.resize(CELLS, false);
        let (size, cached) = &memory.size_and_apples;
        if slip != ApplesCachedByNAndK
            || (*size, cached.len()) != (case.size(), case.apples().len())
        {
            memory.size_and_apples = (case.size(), case.apples().into());
        }
        let slots = match slip {
            RingOf100 => 100,
            RingOf101 => 101,
            RingPositionIn8Bits => 102,
            RingGrowsInPlace => 16,
            _ => 128,
        };
        let mut game = Self {
            slip,
            size: case.size(),
            listed_apples: memory.size_and_apples.1.clone(),
            memory,
            rows_with_apples: 0,
            turns: VecDeque::new(),
            body: VecDeque::new(),
            ring: vec![Cell::new(0, 0); slots],
            ends: (0, 0),
            heading: (0, 1),
            second: 0,
            last_turn: 0,
            moves_to_wall: case.size() - 1,
        };
        for apple in game.listed_apples.clone() {
            *game.apple(apple) = true;
            game.rows_with_apples |= 1 << apple.row();
        }
        game.list_turns(case.turns());
        game.enter(Cell::new(1, 1));
        game
    }

    pub fn step(&mut self) -> State {
        self.second += 1;
        self.memory.clock += 1;
        while self.slip == HangsAt65Cells && self.body.len() == 65 {
            std::hint::spin_loop();
        }
        let (neck, (down, right)) = (self.body[0], self.heading);
        let head = Cell::new(
            neck.row().wrapping_add_signed(down),
            neck.column().wrapping_add_signed(right),
        );
        if self.is_wall(head) {
            if self.slip == ClearedOnlyAtAWall {
                self.memory.marks.clear();
            }
            return self.state(head, Some(Ending::Wall));
        }
        if self.is_snake(head) {
            return self.state(head, Some(Ending::Snake));
        }
        self.moves_to_wall = self.moves_to_wall.saturating_sub(1);
        let eats = self.eats(head);
        let tail = self.tail();
        self.enter(head);
        if !eats {
            // The one ring that reads its tail too late.
            self.leave(if self.slip == RingOf101 {
                self.tail()
            } else {
                tail
            });
        }
        if let Some(side) = self.turn() {
            self.heading = if side == Side::Right {
                (right, -down)
            } else {
                (-right, down)
            };
            if self.slip != StaleDistanceToWall
                || self.last_turn + 1 != self.second
                || self.second == 1
            {
                self.moves_to_wall = match self.heading {
                    (0, 1) => self.size - head.column(),
                    (0, _) => head.column() - 1,
                    (1, _) => self.size - head.row(),
                    _ => head.row() - 1,
                };
            }
            self.last_turn = self.second;
        }
        self.state(head, None)
    }

    fn list_turns(&mut self, turns: &[Turn]) {
        if self.slip == TurnsLeftOver {
            self.memory.turn_table.resize(10_002, None);
        }
        let (mut before, mut stored) = (0, 0);
        for turn in turns
            .iter()
            .take(if self.slip == TurnQueueOf99 { 99 } else { 100 })
        {
            stored = match self.slip {
                TurnTimeIn13Bits => turn.time % 8_192,
                TurnGapIn8Bits => stored + u16::from((turn.time - before) as u8),
                _ => turn.time,
            };
            before = turn.time;
            self.turns.push_back(Turn::new(stored, turn.side));
            match self.slip {
                TurnsLeftOver => self.memory.turn_table[usize::from(stored)] = Some(turn.side),
                TurnTableWrapsAt10000 if stored % 10_000 == 0 => self.heading = (1, 0),
                _ => {}
            }
        }
    }

    fn turn(&mut self) -> Option<Side> {
        let is_now = |turn: &mut Turn| match self.slip {
            ClockIn8Bits => turn.time as u8 == self.second as u8,
            _ => u32::from(turn.time) == self.second,
        };
        match self.slip {
            TurnsLeftOver => self.memory.turn_table[self.second as usize].take(),
            _ => self.turns.pop_front_if(is_now).map(|turn| turn.side),
        }
    }

    fn apple(&mut self, cell: Cell) -> &mut bool {
        let slots = if self.slip == AppleIndexIn13Bits {
            8_192
        } else {
            CELLS
        };
        &mut self.memory.apples[index(cell) % slots]
    }

    fn eats(&mut self, cell: Cell) -> bool {
        let is_listed = || self.listed_apples.contains(&cell);
        let is_seen = match self.slip {
            BinarySearchOfUnsortedApples => self.listed_apples.binary_search(&cell).is_ok(),
            RowFlagClearedEarly => self.rows_with_apples >> cell.row() & 1 == 1,
            _ => true,
        };
        let comes_back = self.slip == AppleBitToggled && is_listed();
        let eats = is_seen && *self.apple(cell);
        *self.apple(cell) = comes_back && !eats;
        if eats {
            self.rows_with_apples &= !(1 << cell.row());
        }
        eats
    }

    fn is_wall(&self, cell: Cell) -> bool {
        let is_off = |line: u8| line == 0 || line > self.size;
        match self.slip {
            StaleDistanceToWall if self.moves_to_wall == 0 => true,
            // Column 100 is where the next row's column 0 is.
            StrideOf100 if cell.column() == 100 => true,
            _ => is_off(cell.row()) || is_off(cell.column()),
        }
    }

    /// Where a cell's mark is kept. `None` if nowhere.
    fn slot(&self, cell: Cell) -> Option<usize> {
        let (row, column, size) = (
            usize::from(cell.row()),
            usize::from(cell.column()),
            usize::from(self.size),
        );
        Some(match self.slip {
            RowIn64Bits => row * 64 + column % 64,
            LastWordLeftOut if size > 8 && (row - 1) * size + column > size * size / 64 * 64 => {
                return None;
            }
            HashWithoutProbing => (row * 31 + column) % 1_024,
            KeyOfJoinedDigits => (row * if column < 10 { 10 } else { 100 } + column) % CELLS,
            DeletesWithoutTombstone | TombstonesNeverReused => {
                let mut slots = (0..SLOTS).cycle().skip((row * 37 + column) % SLOTS);
                slots.find(|&slot| {
                    [0, index(cell) as u32].contains(&std::hint::black_box(self.memory.marks[slot]))
                })?
            }
            _ => index(cell),
        })
    }

    fn is_snake(&self, cell: Cell) -> bool {
        let mark = self.slot(cell).map_or(0, |slot| self.memory.marks[slot]);
        let (now, length) = (self.second + 1, self.body.len() as u32);
        match self.slip {
            AgeIn12Bits => mark != 0 && (now - mark) % 4_096 <= length,
            StampIn13Bits => {
                mark != 0 && (1..=length).contains(&(self.second % 8_192 + 1).wrapping_sub(mark))
            }
            RunningClockIn16Bits => {
                mark != 0 && (self.memory.clock + 1).wrapping_sub(mark) % 65_536 <= length
            }
            AgeInSigned8Bits => mark != 0 && i32::from((now - mark) as i8) <= length as i32,
            ExpiryIgnoresGrowth => mark > self.second,
            GameCountIn16Bits | GameCountIn8Bits => mark == self.mark(cell),
            ScansNewest64Cells => self.body.iter().take(64).any(|&part| part == cell),
            BendsMiscounted => {
                let cells: Vec<Cell> = [cell]
                    .into_iter()
                    .chain(self.body.iter().copied())
                    .collect();
                let is_bend = |three: &&[Cell]| {
                    three[0].row() != three[2].row() && three[0].column() != three[2].column()
                };
                mark != 0 && cells[..cells.len() - 1].windows(3).filter(is_bend).count() >= 3
            }
            _ => mark != 0,
        }
    }

    /// What a cell is marked with as the head enters it.
    fn mark(&self, cell: Cell) -> u32 {
        match self.slip {
            UnmarkedInSecond4096 if self.second == 4_096 => 0,
            AgeIn12Bits | AgeInSigned8Bits => self.second + 1,
            StampIn13Bits => self.second % 8_192 + 1,
            RunningClockIn16Bits => self.memory.clock % 65_536 + 1,
            ExpiryIgnoresGrowth => self.second + self.body.len() as u32 + 1,
            GameCountIn16Bits => self.memory.games % 65_536 + 1,
            GameCountIn8Bits => self.memory.games % 256 + 1,
            _ => index(cell) as u32,
        }
    }

    fn enter(&mut self, cell: Cell) {
        self.body.push_front(cell);
        if let Some(slot) = self.slot(cell) {
            self.memory.marks[slot] = self.mark(cell);
            if self.slip == DirtyListOverflows && self.memory.dirty.len() < 256 {
                self.memory.dirty.push(slot);
            }
        }
        if self.slip == RingGrowsInPlace && self.body.len() > self.ring.len() {
            self.ring.resize(2 * self.ring.len(), Cell::new(0, 0));
        }
        let (mask, slots) = (
            if self.slip == BodyCellIn12Bits {
                63
            } else {
                u8::MAX
            },
            self.ring.len(),
        );
        self.ring[self.ends.1 % slots] = Cell::new(cell.row() & mask, cell.column() & mask);
        self.ends.1 = self.next(self.ends.1);
    }

    fn leave(&mut self, tail: Cell) {
        self.body.pop_back();
        self.ends.0 = self.next(self.ends.0);
        let Some(slot) = self.slot(tail) else { return };
        match self.slip {
            AgeIn12Bits | StampIn13Bits | RunningClockIn16Bits | AgeInSigned8Bits
            | ExpiryIgnoresGrowth => {}
            TombstonesNeverReused => self.memory.marks[slot] = TOMBSTONE,
            // The mask is widened with zeros, and so clears the upper half of the word too.
            ClearMaskIn32Bits if slot % 64 < 32 => {
                self.memory.marks[slot] = 0;
                self.memory.marks[slot / 64 * 64 + 32..CELLS.min(slot / 64 * 64 + 64)].fill(0);
            }
            _ => self.memory.marks[slot] = 0,
        }
    }

    fn next(&self, position: usize) -> usize {
        (position + 1)
            % if self.slip == RingPositionIn8Bits {
                256
            } else {
                usize::MAX
            }
    }

    fn tail(&self) -> Cell {
        self.ring[self.ends.0 % self.ring.len()]
    }

    fn state(&self, head: Cell, ending: Option<Ending>) -> State {
        let length = match self.slip {
            LengthIn6Bits => self.body.len() % 64,
            RingOfTheBoardsArea => self.body.len() % usize::from(self.size).pow(2),
            _ => self.body.len(),
        };
        State {
            head,
            tail: self.tail(),
            length: length as u16,
            ending,
        }
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        MEMORY.set(std::mem::take(&mut self.memory));
    }
}

/// The engine whose slip `SLIP` names.
#[allow(dead_code, reason = "the tests choose their slips by type")]
pub struct DequeGrid(Game);

impl Engine for DequeGrid {
    fn start(case: &Case) -> Self {
        static NAMED: LazyLock<Slip> = LazyLock::new(|| {
            let name = std::env::var("SLIP").expect("SLIP is set");
            *SLIPS
                .iter()
                .find(|slip| format!("{slip:?}") == name)
                .expect("SLIP names a slip")
        });
        Self(Game::new(*NAMED, case))
    }

    fn step(&mut self) -> State {
        self.0.step()
    }
}
