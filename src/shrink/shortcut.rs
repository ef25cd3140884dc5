//! Short ways to the moment at which a long game goes wrong.
//!
//! A fault of time needs its second or its gap, and every cut in the route loses that. So the same event is made
//! to happen at the same time in a new game, which passes the time on the longest legs that there are.

use crate::case::Case;
use crate::coverage::{Constraints, Event};
use crate::engine::Ending;
use crate::generate::Directed;
use crate::referee::Referee;

/// The passes do well enough with a shorter game.
const LONG_GAME: u32 = 100;

/// Cases in which what happens in `second` of `case` happens again.
pub fn shortcuts(case: &Case, second: u32) -> Vec<Case> {
    let referee = Referee::of(case);
    let states = referee.game().states();
    if second < LONG_GAME || second > referee.game().seconds() {
        return Vec::new();
    }
    let now = states[second as usize];
    let last_visit = (0..second).rfind(|&then| states[then as usize].head == now.head);
    let in_second = |event, second| Constraints {
        seconds: Some((second, second)),
        ..Constraints::of(event)
    };
    let event = match (now.ending, last_visit) {
        (Some(Ending::Wall), _) => Event::Wall,
        (Some(Ending::Snake), _) => Event::Bite,
        (None, Some(_)) => Event::Return,
        (None, None) if referee.game().grew(second as usize) => Event::Apple,
        (None, None) => Event::Move,
    };

    let mut all_wanted = vec![in_second(event, second)];
    // A wrong turn shows in the move after it.
    if let Some(turn) = case
        .turns()
        .iter()
        .find(|turn| u32::from(turn.time) == second - 1)
    {
        all_wanted.push(in_second(Event::turning(turn.side), second - 1));
    }
    if let Some(entered) = last_visit {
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

    let (mut directed, mut cases) = (Directed::new(0), Vec::new());
    for wanted in all_wanted {
        let lengths = match wanted.length {
            Some(length) => vec![length],
            None => vec![
                wanted.least_length(),
                wanted.least_length() + 2,
                now.length.into(),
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
