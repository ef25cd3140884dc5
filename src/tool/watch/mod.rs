//! Watches a program's own variables, and finds where they leave the true game.
//!
//! A watcher in the program's language only prints snapshots. All the understanding is here:
//! `head` finds the head on a few easy games, whose `walk` gives the program's own seconds; `mirrors`
//! finds what else follows the game; and `departure` says where that goes wrong on the real case.

mod cells;
mod departure;
mod ending;
mod games;
mod gauges;
mod head;
mod heading;
mod mirrors;
mod playback;
mod recording;
mod refute;
mod session;
mod snake;
mod source;
mod standstill;
#[cfg(test)]
mod tests;
mod value;
mod walk;

pub use departure::Departure;
pub use session::watch;

use crate::harness::diagnose::{Diagnosis, Theory};
use crate::harness::mistakes::Fault;
use crate::harness::report::Playback;
use crate::harness::subject::{Failure, Verdict};
use departure::Scene;
use games::{Game, STRAIGHT};
use mirrors::Mirrors;

/// What the watching of one case came to.
#[derive(Default)]
pub struct Sighting {
    pub departure: Option<Departure>,
    /// The program's own game.
    pub playback: Option<Playback>,
    /// Why less was seen than might have been.
    pub note: Option<String>,
}

/// Reads the recordings, and drops from `diagnosis` what they contradict.
///
/// There is no `game` if the real case is too long to watch.
fn understand(
    source: &str,
    easy: &[Game],
    game: Option<&Game>,
    failure: Option<&Failure>,
    diagnosis: &mut Diagnosis,
) -> Sighting {
    refute::by_the_letters(easy, diagnosis);
    let Some(mirrors) = Mirrors::learn(easy, game, source) else {
        let is_wrong_answer = failure.is_some_and(|failure| failure.verdict == Verdict::WrongAnswer);
        let game = game.filter(|game| is_wrong_answer && is_the_same_run(game, failure));
        let departure = game.and_then(|game| standstill::find(game, &easy[STRAIGHT], source));
        return Sighting { departure, ..Sighting::default() };
    };
    refute::by_the_mirrors(&mirrors, diagnosis);
    let too_long = Sighting {
        note: Some("This game is too long to watch the program's variables.".into()),
        ..Sighting::default()
    };
    let Some(game) = game else { return too_long };
    let Some(walk) = mirrors.head.walk(game).filter(|_| is_the_same_run(game, failure)) else {
        return Sighting::default();
    };

    refute::by_the_body(&mirrors, &walk, diagnosis);
    let blames_start = |theory: &Theory| theory.faults.contains(&Fault::StartCellFree);
    let is_start_cell_harmless =
        !diagnosis.theories.is_empty() && !diagnosis.theories.iter().any(blames_start);
    let scene = Scene { mirrors: &mirrors, walk: &walk, source, is_start_cell_harmless };
    let departure = failure.and_then(|failure| departure::find(scene, failure.verdict));
    if departure.is_none()
        && !walk.is_whole
        && failure.is_none_or(|failure| failure.verdict == Verdict::WrongAnswer)
    {
        return too_long;
    }
    Sighting { playback: Some(playback::of(&mirrors, &walk, departure.as_ref())), departure, note: None }
}

/// A program may do something else while it is watched, as one with undefined behaviour does.
fn is_the_same_run(game: &Game, failure: Option<&Failure>) -> bool {
    let answer = game.answer.map(|answer| answer.to_string());
    match failure.filter(|failure| failure.is_wrong()) {
        _ if !game.recording.is_complete => true,
        Some(failure) if failure.verdict == Verdict::WrongAnswer => {
            answer == failure.actual.parse::<i64>().ok().map(|n| n.to_string())
        }
        Some(_) => !game.is_answered_rightly(),
        None => game.is_answered_rightly(),
    }
}
