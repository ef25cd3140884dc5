//! Single numbers that mirror the game: the clock and the snake's length.

use super::games::STRAIGHT;
use super::head::Head;
use super::mirrors::Phase;
use super::walk::Walk;

/// A variable that stands at `offset` above what it measures.
#[derive(Clone)]
pub struct Gauge {
    pub variable: String,
    pub phase: Phase,
    pub offset: i64,
}

type Measure = fn(&Walk<'_>, usize) -> usize;

impl Gauge {
    /// A counter of seconds that the answer is made from.
    pub fn clock(head: &Head, easy: &[Walk<'_>], real: Option<&Walk<'_>>) -> Option<Self> {
        let is_printed = |gauge: &Self| {
            let last = |walk: &Walk<'_>| {
                walk.game.recording.timeline(&gauge.variable).at(walk.after_last_move()).number()
            };
            let mut differences = easy
                .iter()
                .chain(real)
                .filter_map(|walk| Some(walk.game.answer?.saturating_sub(last(walk)?)));
            differences.all(|difference| difference.abs() <= 1)
        };
        // It may go wrong at a turn or an apple, but not on the straight.
        let is_trusted = |gauge: &Self, followed: &[usize]| {
            followed[STRAIGHT] >= 3
                && followed.iter().filter(|&&seconds| seconds > 0).count() >= 4
                && is_printed(gauge)
        };
        Self::best(head, easy, |_, second| second, is_trusted)
    }

    pub fn length(head: &Head, easy: &[Walk<'_>]) -> Option<Self> {
        let is_trusted = |_: &Self, followed: &[usize]| {
            let grows_twice = |&(walk, &seconds): &(&Walk<'_>, &usize)| {
                seconds == walk.comparable(head) && walk.game.length(seconds) > 2
            };
            followed[STRAIGHT] >= 3 && easy.iter().zip(followed).filter(grows_twice).count() >= 3
        };
        Self::best(head, easy, |walk, second| walk.game.length(second), is_trusted)
    }

    /// `is_trusted` is told for how many seconds of each game the gauge is right.
    fn best(
        head: &Head,
        easy: &[Walk<'_>],
        measure: Measure,
        is_trusted: impl Fn(&Self, &[usize]) -> bool,
    ) -> Option<Self> {
        let straight = easy.first().filter(|walk| walk.comparable(head) > 0)?;
        let candidates = straight
            .game
            .recording
            .scalars()
            .flat_map(|name| Phase::ALL.map(|phase| Self { variable: name.clone(), phase, offset: 0 }));
        let scored = candidates.filter_map(|mut gauge| {
            gauge.offset = gauge.after(straight, 1)?.saturating_sub(measure(straight, 1) as i64);
            let is_right = |walk, second| gauge.after(walk, second) == Some(measure(walk, second) as i64);
            let followed: Vec<usize> = easy
                .iter()
                .map(|walk| (1..=walk.comparable(head)).take_while(|&second| is_right(walk, second)).count())
                .collect();
            let is_head = [&head.row, &head.column].contains(&&gauge.variable);
            (gauge.offset.abs() <= 1 && !is_head && is_trusted(&gauge, &followed))
                .then(|| (followed.iter().sum::<usize>(), gauge))
        });
        scored.min_by_key(|(followed, _)| std::cmp::Reverse(*followed)).map(|(_, gauge)| gauge)
    }

    /// What it measures after `second`.
    pub fn after(&self, walk: &Walk<'_>, second: usize) -> Option<i64> {
        Some(
            walk.game
                .recording
                .timeline(&self.variable)
                .at(self.phase.step(walk, second))
                .number()?
                .saturating_sub(self.offset),
        )
    }
}
