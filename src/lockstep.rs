//! The engines in step with the true game, compared with it every second.

use crate::case::Case;
use crate::engine::Listed;
use crate::referee::Breach;
use crate::subject::{Failure, Verdict};
use crate::trace::Trace;
use crate::words::{Label, Message, Say};

/// The earliest second in which an engine leaves `game`, and all the engines that go that way.
///
/// An engine that would play for ever is stopped in the second when the true game ends.
pub fn lock_step(engines: &[Listed], case: &Case, game: &Trace) -> Option<Failure> {
    let difference = |engine: &Listed| (engine.first_difference)(case, game.states());
    let (second, reported) = engines.iter().filter_map(difference).min_by_key(|&(second, _)| second)?;
    let breach = Breach::between(game.states()[second as usize], reported)?;

    let is_culprit = |engine: &&Listed| difference(engine) == Some((second, reported));
    let culprits = engines.iter().filter(is_culprit).map(|engine| engine.name).collect::<Vec<_>>().join(", ");
    let actual = match reported.ending {
        Some(_) => second.to_string(),
        None => Label::StillPlaying(second).english(),
    };
    let failure = Failure::new(Verdict::RuleBroken, game.seconds(), actual)
        .of_kind(format!("{culprits}: {}", breach.rule()))
        .because(Message::joined(": ", [Message::quoting(culprits), breach.into()]));
    Some(Failure { second: Some(second), state: Some(reported), ..failure })
}
