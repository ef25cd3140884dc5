//! What came of the search for a fix, in words.

use crate::document::Place;
use crate::examine::{Effect, FixResult, Outcome, Proposal};
use crate::fix::{DEFAULT_WORK, Limit, Row};
use crate::process::command_line;
use crate::text;
use crate::words::{Count, FixNote, Message, Said, TheCase, system_error};

/// None, if no fix was looked for.
pub fn sentences(outcome: &Outcome) -> Vec<FixNote> {
    let mut sentences = Vec::from_iter(outcome.fix_result.as_ref().map(first_sentence));
    if let Some(FixResult::CannotConfine) = outcome.fix_result {
        sentences.push(FixNote::LookAnyway(unconfined_command()));
    }
    if let Some(proposal) = outcome.proposal() {
        match (&proposal.effect, proposal.is_hint) {
            (Effect::Step(_), false) => sentences.push(FixNote::AnotherFault),
            (Effect::Step(_), true) => sentences.push(FixNote::AnotherFaultAfterHint),
            (
                Effect::Fix {
                    has_extra_output: true,
                    unchecked,
                    ..
                },
                _,
            ) => {
                sentences.extend((*unchecked > 0).then_some(FixNote::Unchecked(Count(*unchecked))));
                sentences.push(FixNote::StillPrints);
            }
            (Effect::Fix { .. }, _) => {}
        }
        sentences.extend(proposal.saved.clone().and_then(Result::err));
    }
    sentences
}

/// The lines of the user's file that it changes.
pub fn places(proposal: &Proposal) -> Message {
    let changed = proposal.patch.rows.iter().filter(|row| row.sign != ' ');
    let mut places: Vec<Place> = changed.map(|row| row.place).collect();
    places.dedup();
    Message::joined(", ", places.into_iter().map(Place::words))
}

/// Where the edited copy was saved.
pub fn copy(proposal: &Proposal) -> Option<FixNote> {
    let path = proposal.saved.clone()?.ok()?;
    Some(if proposal.is_fix() {
        FixNote::Copy(path)
    } else {
        FixNote::StepCopy(path)
    })
}

fn effect(proposal: &Proposal) -> FixNote {
    match proposal.effect {
        Effect::Fix { cases, .. } if proposal.is_hint => {
            FixNote::Hint(places(proposal), Count(cases))
        }
        Effect::Fix {
            cases,
            has_extra_output: true,
            ..
        } => FixNote::PassedWithPrints(Count(cases)),
        Effect::Fix { cases, .. } => FixNote::Passed(Count(cases)),
        Effect::Step(step) => {
            let (mended, failed) = (Count(step.mended), Count(step.failed));
            match (proposal.is_hint, step.mends_counterexample) {
                (true, _) => FixNote::HintOfStep(places(proposal), mended, failed),
                (false, true) => FixNote::Step(mended, failed, TheCase::Above),
                (false, false) => FixNote::StepElsewhere(mended, failed, TheCase::Above),
            }
        }
    }
}

fn first_sentence(fix_result: &FixResult) -> FixNote {
    match fix_result {
        FixResult::Found(proposal) => effect(proposal),
        FixResult::NotFound { tried, limit } => match *limit {
            None => FixNote::NotFound(Count(*tried)),
            Some(Limit::Work) => FixNote::OutOfWork(Count(*tried), DEFAULT_WORK.as_secs()),
            Some(Limit::Clock(time)) => {
                FixNote::OutOfTime(Count(*tried), (2 * time.as_secs().div_ceil(60)).max(5))
            }
            Some(Limit::Draft) => FixNote::GaveUpOnDraft(Count(*tried)),
            Some(Limit::Interrupt) => FixNote::Interrupted(Count(*tried)),
        },
        FixResult::CannotConfine => FixNote::CannotConfine,
        FixResult::NotSearched(why) => why.clone(),
        FixResult::Failed(error) => FixNote::Failed(system_error(error)),
    }
}

/// The command that is running, with `--unconfined` added. No `--` can follow, since only source files get fixes.
fn unconfined_command() -> String {
    let words = std::env::args_os().skip(1).take_while(|word| word != "--");
    let words: Vec<_> = words.chain(["--unconfined".into()]).collect();
    format!("snakediff {}", command_line(&words))
}

/// Each line of the diff, with its sign. In a notebook a line of ours names each cell. A hint has none.
pub fn rows(proposal: &Proposal) -> Vec<(char, String)> {
    let rows = if proposal.is_hint {
        &[]
    } else {
        &proposal.patch.rows[..]
    };
    let mut shown = Vec::new();
    for rows in rows.chunk_by(|one, next| one.place.cell == next.place.cell) {
        shown.extend(
            rows[0]
                .place
                .cell
                .map(|cell| (' ', FixNote::InCell(cell).said())),
        );
        for Row {
            place, sign, text, ..
        } in rows
        {
            let row = format!(
                "{:>5} | {sign}{}",
                place.line,
                text::plain(&text.replace('\t', "    "))
            );
            shown.push((*sign, row.trim_end().into()));
        }
    }
    shown
}
