//! Gives the shrinker a better start on a long game, by making simple games that reach the same moment.
//!
//! Suppose that a fault shows only in second 4,096. Every cut in the route moves that moment to another second, and the
//! failure is lost. So this module makes new games in which the same event happens in second 4,096, after laps round
//! the edge that need few turns. `shrink` starts from the smallest of them that fails.

use crate::case::Case;
use crate::coverage::Constraints;
use crate::generate::DirectedGenerator;
use crate::referee::true_game;
use crate::trace::Event;

/// A failure before this second gets no shortcuts, since the passes do well enough there.
const LONG_GAME: u32 = 100;

/// Makes simple cases in which the event of `second` in `case` happens again. It happens either in the same second, or
/// equally long after the head was last on that cell.
pub fn shortcuts(case: &Case, second: u32) -> Vec<Case> {
    let game = true_game(case);
    if second < LONG_GAME {
        return Vec::new();
    }
    let mut moments = game
        .moments()
        .skip_while(|moment| moment.second < second - 1);
    let (Some(before), Some(now)) = (moments.next(), moments.next()) else {
        return Vec::new();
    };
    let event = match now.event {
        Event::ReturnToMeal => Event::Return,
        event => event,
    };
    let in_second = |event, second| Constraints {
        seconds: Some((second, second)),
        ..Constraints::of(event)
    };

    let mut all_wanted = vec![in_second(event, second)];
    // A wrong turn shows only in the move after it, so the fault may lie in the second before.
    all_wanted.extend(
        before
            .turn
            .map(|side| in_second(Event::turning(side), before.second)),
    );
    if let Some(entered) = now.last_visit {
        all_wanted.push(Constraints {
            gap: Some(second - entered),
            ..Constraints::of(event)
        });
        if event == Event::Bite {
            // A shorter snake spans only a part of these seconds, and any of them may be the one that matters.
            all_wanted.extend((entered..second).map(|entered| Constraints {
                entered: Some(entered),
                length: Some(4),
                ..Constraints::of(event)
            }));
        }
    }

    let (mut directed, mut cases) = (DirectedGenerator::new(0), Vec::new());
    for wanted in all_wanted {
        let lengths = match wanted.length {
            Some(length) => vec![length],
            None => vec![
                wanted.least_length(),
                wanted.least_length() + 2,
                now.state.length.into(),
            ],
        };
        for length in lengths {
            cases.extend(directed.make_bare(&Constraints {
                length: Some(length),
                ..wanted
            }));
        }
    }
    cases
}
