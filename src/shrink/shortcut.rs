//! Short ways to the moment at which a long game goes wrong.
//!
//! A fault of time needs its second or its gap, and every cut in the route loses that. So the same event is made
//! to happen at the same time in a new game, which passes the time on the longest legs that there are.

use crate::case::Case;
use crate::coverage::Constraints;
use crate::generate::DirectedGenerator;
use crate::referee::true_game;
use crate::trace::Event;

/// The passes do well enough with a shorter game.
const LONG_GAME: u32 = 100;

/// Cases in which what happens in `second` of `case` happens again.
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
