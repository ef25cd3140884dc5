//! Drops the names that the recordings, or variables whose roles were checked, contradict.

use std::collections::BTreeSet;

use super::check::Roles;
use super::games::{Game, TWINS, spot};
use super::reading::{Part, Reading};
use super::recording::Recording;
use super::value::Value;
use super::walk::Walk;
use crate::harness::case::Side;
use crate::harness::diagnose::{Diagnosis, Theory};
use crate::harness::mistakes::{Fault, FaultyEngine};
use crate::harness::trace::Heading;

/// Decides between a program that never recognises D and one that takes its first D wrongly.
///
/// Both die at the top wall after their first turn, so neither their answers nor their snakes differ.
pub fn by_the_letters(easy: &[Game], diagnosis: &mut Diagnosis) {
    let (unrecognised, mistaken) =
        (Fault::AlwaysTurns(Side::Left), Fault::OneBadTurn(Heading::Right, Side::Right));
    let has = |theory: &Theory, fault| theory.faults.contains(&fault);
    if ![unrecognised, mistaken]
        .iter()
        .all(|&fault| diagnosis.theories.iter().any(|theory| has(theory, fault)))
    {
        return;
    }
    let [left, right] = TWINS.map(|twin| &easy[twin].recording);
    let last_values =
        || right.variables.values().filter_map(|timeline| timeline.0.last()).map(|(_, value)| value);
    let holds = |is_wanted: fn(&str) -> bool| last_values().any(|value| has_text(value, is_wanted));
    let lines = |recording: &Recording| recording.steps.iter().map(|step| step.line).collect::<BTreeSet<_>>();
    let refuted = if holds(|text| text.trim() == "D" && text != "D") && !holds(|text| text == "D") {
        mistaken
    } else if left.is_complete && right.is_complete && lines(left) != lines(right) {
        unrecognised
    } else {
        return;
    };
    diagnosis.theories.retain(|theory| !has(theory, refuted));
}

fn has_text(value: &Value, is_wanted: fn(&str) -> bool) -> bool {
    match value {
        Value::Text(text) => is_wanted(text),
        _ => value.parts().into_iter().any(|part| has_text(part, is_wanted)),
    }
}

pub fn by_the_roles(roles: &Roles<'_>, diagnosis: &mut Diagnosis) {
    let mut engine = FaultyEngine::default();
    diagnosis.theories.retain(|theory| {
        let takes_the_same_path = roles.easy.iter().all(|walk| {
            engine.play(&theory.faults, &walk.game.case);
            let paths = engine.played().states().iter().map(|state| spot(state.head)).zip(&walk.moves);
            // Off the board, programs that wrap round do so in ways of their own.
            paths.take_while(|(_, own)| walk.game.is_on_board(own.1)).all(|(foretold, own)| foretold == own.1)
        });
        takes_the_same_path && !theory.faults.iter().any(|&fault| is_contradicted(fault, roles))
    });
}

fn is_contradicted(fault: Fault, roles: &Roles<'_>) -> bool {
    let starts_rightly = |apples: &Reading| roles.easy.iter().all(|walk| apples.is_true(walk, 0));
    let eats_rightly = |apples: &Reading| roles.loses_apples(apples) && starts_rightly(apples);
    let has = |part| roles.of(part).next().is_some();
    match fault {
        Fault::NeverGrows => roles.snake_grows(),
        Fault::NeverBites => has(Part::Body) && !roles.snake_grows(),
        Fault::AppleStays | Fault::EatenCellKeepsApple => {
            has(Part::Apples) && roles.of(Part::Apples).all(eats_rightly)
        }
        Fault::AppleAxesSwapped | Fault::AppleZeroBased => roles.of(Part::Apples).any(eats_rightly),
        _ => false,
    }
}

/// A mistake that spoils the body is not the cause where the body is right to the end of the real case.
pub fn by_the_body(roles: &Roles<'_>, walk: &Walk<'_>, diagnosis: &mut Diagnosis) {
    let last = walk.comparable();
    let is_right = |body: &Reading| (1..=last).all(|second| body.is_true(walk, second));
    if last > 1 && roles.of(Part::Body).next().is_some() && roles.of(Part::Body).all(is_right) {
        diagnosis.theories.retain(|theory| {
            !matches!(
                theory.faults[..],
                [Fault::StartCellFree
                    | Fault::EatenCellFree
                    | Fault::EatenCellKeepsApple
                    | Fault::TailByNeighbour(_)
                    | Fault::TailFollowsHeading]
            )
        });
    }
}
