//! Pairs of numbers that set out as the head does.

use crate::tool::watch::code::Code;
use crate::tool::watch::games::{Game, STRAIGHT};
use crate::tool::watch::recording::owner;
use crate::tool::watch::walk::{Head, Walk};

/// Those that keep longest to the true path come first.
pub fn heads(easy: &[Game], real: Option<&Game>, code: &Code) -> Vec<Head> {
    let straight = &easy[STRAIGHT].recording;
    let counts_up = |name: &&String| {
        let values: Vec<_> =
            straight.timeline(name).0.iter().filter_map(|(_, value)| value.number()).collect();
        values.windows(2).any(|pair| pair == [1, 2] || pair == [2, 3])
    };
    let mut heads = Vec::new();
    for column in straight.scalars().filter(counts_up) {
        // The row of one pair and the column of another can keep to the true path where the real head leaves it.
        let may_pair = |row: &&String| {
            *row != column && owner(row) == owner(column) && !code.are_of_different_pairs([row, column])
        };
        for row in straight.scalars().filter(may_pair) {
            let pair = |first| Head { variables: [row.clone(), column.clone()], first, ..Head::default() };
            heads.extend([0, 1].into_iter().filter_map(|first| trained(pair(first), easy)));
        }
    }
    heads.sort_by_cached_key(|head| {
        let followed: usize = easy.iter().chain(real).map(|game| head.walk(game).followed()).sum();
        let [row, column] =
            head.variables.each_ref().map(|name| code.first_uses(name).pop().flatten().unwrap_or(0));
        // Of several copies of the head, the one to name is no parameter, and is the first to move.
        let opening = head.walk(&easy[STRAIGHT]).before_move(1);
        let is_parameter =
            straight.steps[opening].depth < straight.steps.get(opening + 1).map_or(0, |step| step.depth);
        let is_in_constructor =
            ["<init>", "__init__"].iter().any(|name| straight.steps[opening].function.starts_with(name));
        (std::cmp::Reverse(followed), is_parameter || is_in_constructor, opening, row.abs_diff(column))
    });
    heads
}

/// The head, with the lines that move it in the easy games. `None` unless it goes from (1, 2) to (1, 3).
fn trained(mut head: Head, easy: &[Game]) -> Option<Head> {
    let spots = head.spots(&easy[STRAIGHT]);
    let opening = spots.windows(2).rfind(|pair| [pair[0].1, pair[1].1] == [(1, 2), (1, 3)])?[0].0;
    head.moving_lines.extend(easy[STRAIGHT].recording.steps[opening].ran.first());
    // The games that open with that line show which lines make the moves in other directions.
    let walks: Vec<Walk<'_>> = easy.iter().map(|game| head.walk(game)).collect();
    for walk in &walks {
        for second in (1..=walk.seconds()).take_while(|&second| walk.heading(second).is_some()) {
            head.moving_lines.extend(walk.steps()[walk.moves[second].0].ran.first());
            let top = walk.loop_top(second).filter(|_| second < walk.followed());
            head.top_lines.extend(top.and_then(|top| walk.steps()[top].line));
            head.inner_lines.extend(top.and_then(|top| walk.game.recording.line_after(top)));
        }
    }
    let ends_outside = |walk: Walk<'_>| {
        walk.is_whole && !walk.game.is_on_board(walk.moves[walk.seconds()].1) && !walk.has_come_round
    };
    // Suppose that it looks ahead, and see whether a game bears that out.
    head.looks_ahead = true;
    head.looks_ahead = easy.iter().map(|game| head.walk(game)).any(ends_outside);
    Some(head)
}
