//! What can be learnt of a failure from inside the program.

use super::{Outcome, Settings, non_starter};
use crate::harness::report::{Inside, Paragraph, Report};
use crate::harness::subject::{Progress, Verdict};
use crate::tool::program::Program;
use crate::tool::watch::{Sighting, watch};
use crate::words::{Message, Status};

/// Adds why the program never plays, or else where its own variables go wrong.
pub fn look(program: &Program, settings: &Settings, progress: &dyn Progress, outcome: &mut Outcome) {
    let Report { examination, inside, .. } = &mut outcome.report;
    let finding = examination.finding.clone();
    let failure = finding.as_ref().map(|finding| &finding.failure);
    let is_of_the_game =
        |verdict| matches!(verdict, Verdict::WrongAnswer | Verdict::RuntimeError | Verdict::Timeout);
    let failing_case = finding
        .as_ref()
        .filter(|finding| is_of_the_game(finding.failure.verdict))
        .map(|finding| &finding.case);
    if let Some(cause) = finding.as_ref().and_then(|finding| non_starter::cause(program, finding)) {
        (examination.diagnosis, examination.condition) = Default::default();
        outcome.non_starter = cause.first().cloned();
        let paragraphs = vec![Paragraph::Prose(Message::joined(" ", cause))];
        *inside = Some(Inside { paragraphs, never_plays: true, ..Inside::default() });
        return;
    }
    let Some(case) = failing_case.or(settings.shown.as_ref()).filter(|_| settings.options.watch) else {
        return;
    };
    progress.tell(Status::Watching);
    let sighting = watch(program, settings.options, case, failure, &mut examination.diagnosis);
    let Sighting { departure, playback, is_first_wrong, note } = sighting;
    examination.notes.extend(note.map(Into::into));
    // A crash that even the easiest game brings on, in a second that is not known, may come before any game.
    let crashes_at_once = match &departure {
        Some(departure) => departure.second == 0 && playback.is_none(),
        None => !program.probe().succeeded() && examination.diagnosis.theories.is_empty(),
    };
    *inside = Some(Inside {
        // Without a departure to show, a known mistake's game says more than the program's own.
        playback: playback.filter(|_| departure.is_some() || settings.shown.is_some()),
        second: departure.as_ref().map(|departure| departure.drawn_second as u32),
        paragraphs: departure.as_ref().map(|departure| departure.paragraphs.clone()).unwrap_or_default(),
        is_first_wrong,
        never_plays: crashes_at_once && examination.verdict == Verdict::RuntimeError,
    });
    outcome.departure = departure;
}
