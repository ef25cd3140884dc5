//! The engines side by side, compared with each other and with the rules every second.

use super::Breach;
use crate::case::Case;
use crate::engines::{Engine, Engines, State};
use crate::subject::{Failure, Verdict};
use crate::trace::Trace;

/// An engine that would play for ever is stopped in the second when the true `game` ends.
pub fn lock_step<A: Engine, B: Engine, C: Engine>(
    engines: &mut Engines<A, B, C>,
    case: &Case,
    game: &Trace,
) -> Result<(), Box<Failure>> {
    let (mut a, mut b, mut c) = (engines.0.start(case), engines.1.start(case), engines.2.start(case));
    for (&due, second) in game.states()[1..].iter().zip(1..) {
        let states = [a(), b(), c()];
        if states != [due; 3] {
            return Err(blame(Engines::<A, B, C>::NAMES, states, game, second));
        }
    }
    Ok(())
}

#[cold]
fn blame(names: [&str; 3], states: [State; 3], game: &Trace, second: u32) -> Box<Failure> {
    let due = game.states()[second as usize];
    let reported = states.into_iter().find(|&state| state != due).unwrap_or(due);
    let culprits: Vec<_> =
        names.into_iter().zip(states).filter(|&(_, state)| state == reported).map(|(name, _)| name).collect();
    let culprits = culprits.join(", ");
    let actual = if reported.ending.is_some() {
        second.to_string()
    } else {
        format!("still playing in second {second}")
    };
    let mut failure = Failure::new(Verdict::RuleBroken, game.seconds(), actual).in_second(second);
    if let Some(breach) = Breach::between(due, reported) {
        failure = failure
            .of_kind(format!("{culprits}: {}", breach.rule()))
            .because(format!("{culprits}: {breach}"));
    }
    Box::new(failure)
}
