//! From a failing case to what was seen of it: record, propose, check, word.

use super::check::{Fact, Roles, Scene};
use super::code::Code;
use super::departure::Departure;
use super::games::{EASY, Game};
use super::reading::Part;
use super::recording::Recording;
use super::{playback, propose, refute, session};
use crate::harness::case::Case;
use crate::harness::diagnose::Diagnosis;
use crate::harness::report::Playback;
use crate::harness::subject::{Failure, Verdict, interrupt};
use crate::tool::program::{Options, Program};
use crate::words::Unseen;

#[derive(Default)]
pub struct Sighting {
    pub departure: Option<Departure>,
    /// The program's own game.
    pub playback: Option<Playback>,
    /// All that is drawn of that game is true until the second that the departure draws.
    pub is_first_wrong: bool,
    /// Why less was seen than might have been.
    pub note: Option<Unseen>,
}

fn only(note: Unseen) -> Sighting {
    Sighting { note: Some(note), ..Sighting::default() }
}

/// Watches `program` on `case`, where it has `failure`, and drops from `diagnosis` what that contradicts.
pub fn watch(
    program: &Program,
    options: Options,
    case: &Case,
    failure: Option<&Failure>,
    diagnosis: &mut Diagnosis,
) -> Sighting {
    match (session::record(program, options, case), program.draft()) {
        _ if interrupt::raised() => Sighting::default(),
        (Ok(Some(logs)), Some(draft)) => {
            let code = Code::new(&draft.source.name, draft.source.text.clone());
            let game = |(case, log): (Case, session::Log)| {
                let answer = program.answer_in(&log.output).and_then(|answer| answer.parse().ok());
                Game::new(case, Recording::parse(&log.snapshots, &code), answer)
            };
            let games: Vec<Game> = session::cases(case).into_iter().zip(logs).map(game).collect();
            understand(&code, &games[..EASY.len()], games.get(EASY.len()), failure, diagnosis)
        }
        (Err(trouble), _) => only(Unseen::NotWatched(trouble.summary())),
        _ => Sighting::default(),
    }
}

/// There is no `game` if the real case is too long to watch.
pub(super) fn understand(
    code: &Code,
    easy: &[Game],
    game: Option<&Game>,
    failure: Option<&Failure>,
    diagnosis: &mut Diagnosis,
) -> Sighting {
    refute::by_the_letters(easy, diagnosis);
    let Some(mut roles) =
        propose::heads(easy, game, code).into_iter().find_map(|head| Roles::with_head(head, easy))
    else {
        return only(Unseen::NoHead);
    };
    let walk = game.map(|game| roles.head.walk(game));
    for reading in propose::readings(&roles.easy) {
        roles.admit(reading, walk.as_ref().filter(|walk| walk.seconds() > 0), code);
    }
    refute::by_the_roles(&roles, diagnosis);
    let Some(walk) = walk else { return only(Unseen::TooLong) };
    if !is_the_same_run(walk.game, failure) {
        return only(Unseen::OtherRun);
    }
    refute::by_the_body(&roles, &walk, diagnosis);

    let scene = Scene { roles: &roles, walk: &walk, code };
    let accounts = failure.map(|_| propose::accounts(&roles, &walk)).unwrap_or_default();
    let facts = accounts.iter().find_map(|account| scene.facts(account)).unwrap_or_default();
    let departure = Departure::of(&facts, walk.game.seconds(), code);
    if departure.is_none() && !walk.is_whole {
        return only(Unseen::CutOff);
    }
    let blamed = facts
        .iter()
        .find_map(|fact| if let Fact::Differs { player, .. } = fact { Some(player.reading) } else { None });
    let playback = (walk.seconds() > 0).then(|| playback::of(&roles, &walk, blamed));
    let is_first_wrong = departure.as_ref().zip(playback.as_ref()).is_some_and(|(departure, playback)| {
        let first = playback.first_difference(&Playback::of_truth(&walk.game.case));
        !matches!(departure.part, Part::End | Part::Clock) && first == Some(departure.drawn_second as u32)
    });
    Sighting { departure, playback, is_first_wrong, note: None }
}

/// A program may do something else while it is watched, as one with undefined behaviour does.
fn is_the_same_run(game: &Game, failure: Option<&Failure>) -> bool {
    match failure.filter(|failure| failure.is_wrong()) {
        _ if !game.recording.is_complete => true,
        Some(failure) if failure.verdict == Verdict::WrongAnswer => {
            !game.recording.has_crashed && game.answer == failure.actual.parse().ok()
        }
        Some(failure) if failure.verdict == Verdict::RuntimeError => game.recording.has_crashed,
        Some(_) => false,
        None => game.is_answered_rightly(),
    }
}
