//! Claims about the real case, and the facts that those which hold become.

use super::roles::Roles;
use crate::tool::watch::code::Code;
use crate::tool::watch::games::Spots;
use crate::tool::watch::reading::{Held, Part, Reading};
use crate::tool::watch::value::Value;
use crate::tool::watch::walk::Walk;

#[derive(Clone, Copy)]
pub enum Claim<'a> {
    /// It equalled its part of the true game after each second from the first to `until`.
    Equalled {
        reading: &'a Reading,
        until: usize,
    },
    Differs {
        reading: &'a Reading,
        second: usize,
    },
    /// One line can be told to have made it differ in that second.
    Wrote {
        reading: &'a Reading,
        second: usize,
    },
    /// The head entered the fatal cell, and another round began.
    PlaysOn,
    /// The head never left the true path, and the program ended in that second with a wrong answer.
    Stops {
        second: usize,
    },
    Crashes {
        second: usize,
    },
    /// The lines that ran last in the game's loop, or before a crash, were seen.
    LastLines,
}

/// A variable in its role, by the name that the source has for it.
pub struct Player<'a> {
    pub name: String,
    pub reading: &'a Reading,
}

pub enum Fact<'a> {
    Equalled {
        player: Player<'a>,
        until: usize,
    },
    Differs {
        player: Player<'a>,
        second: usize,
        values: Vec<Value>,
        held: Held,
        due: Held,
    },
    Wrote {
        player: Player<'a>,
        line: u32,
    },
    PlaysOn {
        head: Player<'a>,
        second: usize,
    },
    Stops {
        second: usize,
        answer: Option<i64>,
    },
    Crashes {
        second: usize,
    },
    /// `header` is the first line of the loop that was left, or `None` before a crash.
    LastLines {
        header: Option<u32>,
        lines: Vec<u32>,
    },
}

/// The real case, with all that is known of the program.
pub struct Scene<'a> {
    pub roles: &'a Roles<'a>,
    pub walk: &'a Walk<'a>,
    pub code: &'a Code,
}

impl<'a> Scene<'a> {
    /// The facts of an account. There are none unless its first claim holds.
    pub fn facts(&self, account: &[Claim<'a>]) -> Option<Vec<Fact<'a>>> {
        let first = self.check(*account.first()?)?;
        Some([first].into_iter().chain(account[1..].iter().filter_map(|&claim| self.check(claim))).collect())
    }

    fn check(&self, claim: Claim<'a>) -> Option<Fact<'a>> {
        let (walk, game) = (self.walk, self.walk.game);
        let is_on_path = walk.followed() == walk.seconds().min(game.seconds());
        let last_round = walk.seconds() + usize::from(walk.has_come_round);
        match claim {
            Claim::Equalled { reading, until } => {
                (until > 0
                    && (1..=until)
                        .all(|second| self.is_seen(reading, second) && reading.is_true(walk, second)))
                .then_some(())?;
                Some(Fact::Equalled { player: self.player(reading)?, until })
            }
            Claim::Differs { reading, second } => {
                let step = self.is_seen(reading, second).then(|| reading.step(walk, second))?;
                let (held, due) = (reading.at(game, step)?, reading.due(game, second));
                // A heading means only what the head then does with it.
                let is_obeyed = !matches!(held, Held::Way(way) if second < walk.seconds() && walk.heading(second + 1) != Some(way));
                (held != due && is_obeyed).then_some(())?;
                Some(Fact::Differs {
                    player: self.player(reading)?,
                    second,
                    values: reading.values(game, step),
                    held,
                    due,
                })
            }
            Claim::Wrote { reading, second } => {
                Some(Fact::Wrote { player: self.player(reading)?, line: self.writer(reading, second)? })
            }
            Claim::PlaysOn => {
                (is_on_path && walk.seconds() >= game.seconds() && last_round > game.seconds())
                    .then_some(())?;
                Some(Fact::PlaysOn { head: self.player(&self.roles.head_reading)?, second: game.seconds() })
            }
            Claim::Stops { second } => {
                // If its answer is later than its head's last move, it may have played on unseen, so no stop is claimed.
                let is_near =
                    second == game.seconds() || game.answer.is_none_or(|answer| answer <= second as i64);
                let has_ended = walk.is_whole && !game.recording.has_crashed && !game.is_answered_rightly();
                (has_ended && is_on_path && is_near && second == last_round && second <= game.seconds())
                    .then_some(Fact::Stops { second, answer: game.answer })
            }
            Claim::Crashes { second } => (game.recording.has_crashed
                && walk.is_whole
                && is_on_path
                && second == last_round
                && second <= game.seconds())
            .then_some(Fact::Crashes { second }),
            Claim::LastLines => self.last_lines(),
        }
    }

    /// Whether the recording has its value after `second`, at a time when the head was still on the true path.
    fn is_seen(&self, reading: &Reading, second: usize) -> bool {
        let (walk, fatal) = (self.walk, self.walk.game.seconds());
        match reading.part {
            Part::Head => second <= (walk.followed() + 1).min(walk.seconds()).min(fatal),
            _ => {
                second <= walk.followed().min(fatal - 1)
                    && (second < walk.seconds() || walk.has_come_round && walk.is_whole)
            }
        }
    }

    fn player(&self, reading: &'a Reading) -> Option<Player<'a>> {
        let mut names: Vec<String> =
            reading.variables.iter().map(|name| self.code.name_of(name)).collect::<Option<_>>()?;
        names.dedup();
        Some(Player { name: names.join(", "), reading })
    }

    /// The line that last changed what is wrong about it, within `second`.
    fn writer(&self, reading: &Reading, second: usize) -> Option<u32> {
        let (walk, game) = (self.walk, self.walk.game);
        let to = self.is_seen(reading, second).then(|| reading.step(walk, second))?;
        let from = second.checked_sub(1).map_or(0, |before| reading.step(walk, before));
        let wrong: Option<Spots> = match (reading.view().and(reading.at(game, to)), reading.due(game, second))
        {
            (Some(Held::Cells(held)), Held::Cells(due)) => Some(&held ^ &due),
            _ => None,
        };
        let wrong_part = |step| match (reading.at(game, step), &wrong) {
            (Some(Held::Cells(held)), Some(wrong)) => Some(Held::Cells(&held & wrong)),
            (None, Some(_)) => Some(Held::Cells(Spots::new())),
            (held, _) => held,
        };
        let changes = reading
            .variables
            .iter()
            .flat_map(|name| game.recording.timeline(name).changes(from, to).map(move |step| (step, name)));
        let (step, name) = changes
            .filter(|&(step, _)| wrong_part(step) != wrong_part(step - 1))
            .max_by_key(|&(step, _)| step)?;
        game.recording.writer(step, name, self.code)
    }

    fn last_lines(&self) -> Option<Fact<'a>> {
        let (walk, steps) = (self.walk, self.walk.steps());
        let moved = Some(walk.moves[walk.seconds()].0).filter(|_| walk.is_whole)?;
        let (header, end) = match walk.game.recording.has_crashed {
            true => (None, steps.len()),
            false => {
                let mut calls = steps[moved.checked_sub(1)?].calls.iter();
                let (depth, lines) =
                    calls.find_map(|&(depth, line)| Some((depth, self.code.loop_around(line)?)))?;
                let has_left = |&at: &usize| {
                    steps[at].depth < depth
                        || steps[at].depth == depth
                            && steps[at].line.is_some_and(|line| !lines.contains(&line))
                };
                (Some(*lines.start()), (moved..steps.len()).find(has_left).unwrap_or(steps.len()))
            }
        };
        let seen = &steps[moved..end];
        let mut lines: Vec<u32> = seen
            .iter()
            .rev()
            .filter_map(|step| step.line)
            .take(20)
            .filter(|&line| self.code.has_code_on(line))
            .collect();
        lines.dedup();
        lines.truncate(if header.is_none_or(|header| lines.first() == Some(&header)) { 1 } else { 2 });
        lines.reverse();
        (!lines.is_empty() && !seen.iter().any(|step| step.follows_gap))
            .then_some(Fact::LastLines { header, lines })
    }
}
