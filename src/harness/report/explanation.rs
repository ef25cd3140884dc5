//! The facts of a failure and its diagnosis, in short and plain sentences.

use super::text::printable;
use super::{Report, Story};
use crate::harness::diagnose::{Diagnosis, Theory};
use crate::harness::subject::{Failure, Finding, Verdict};

/// Paragraphs. One that starts with a space is a quotation, and is not to be wrapped.
pub fn paragraphs(report: &Report, story: Option<&Story>) -> Vec<String> {
    let examination = &report.examination;
    let Some(Finding { failure, .. }) = &examination.finding else { return Vec::new() };
    let cause = |detail: &String| match failure.second {
        Some(second) => format!("First wrong in second {second}: {detail}."),
        None => format!("What happened: {detail}"),
    };
    let mut paragraphs: Vec<String> = failure
        .detail
        .iter()
        .flat_map(|detail| cause(detail).lines().map(printable).collect::<Vec<_>>())
        .collect();
    paragraphs.extend(story.map(Story::ending));
    if let (Some(story), Some(second), None) = (story, early_stop(failure), failure.second) {
        paragraphs.push(what_is_there(story, second));
    }
    paragraphs.extend(report.inside.iter().flat_map(|inside| inside.paragraphs.clone()));
    paragraphs.extend(causes(&examination.diagnosis, report.has_fix));
    paragraphs.extend(story.and_then(|story| story.breach.clone()).filter(|_| failure.second.is_none()));
    paragraphs.extend(examination.condition.as_ref().map(ToString::to_string));
    paragraphs
}

/// The subject's answer, if that is a second in which the snake still lives.
pub fn early_stop(failure: &Failure) -> Option<u32> {
    let answer = failure.actual.parse().ok().filter(|_| failure.verdict == Verdict::WrongAnswer);
    answer.filter(|answer| (1..failure.expected).contains(answer))
}

fn what_is_there(story: &Story, second: u32) -> String {
    let (game, at) = (&story.truth.game, second as usize);
    let head = game.states()[at].head;
    let last_left = (1..at).rev().find(|&then| game.states()[then - 1].tail == head && !game.grew(then));
    let what = match last_left {
        _ if game.grew(at) => "which has an apple".into(),
        Some(then) => format!("which the tail left in second {then}"),
        None => "which is empty".into(),
    };
    format!("The answer {second} is too early. In second {second} the head moves to {head}, {what}.")
}

fn causes(diagnosis: &Diagnosis, has_fix: bool) -> Vec<String> {
    let described = |theory: &Theory, lead: &str| -> Vec<String> {
        let sentences = theory.mistakes.iter().enumerate().map(|(at, mistake)| {
            let (lead, like) = if at == 0 { (lead, "It behaves") } else { ("And", "It also behaves") };
            let likeness =
                format!("{lead}: {}. {like} like a program that {}.", mistake.name, mistake.summary);
            if has_fix { likeness } else { format!("{likeness} {}", mistake.advice) }
        });
        sentences.collect()
    };
    let Some((first, others)) = diagnosis.theories.split_first() else { return Vec::new() };
    let caveat = (!others.is_empty()).then(|| "More than one mistake gives just these answers.".to_owned());
    let others = others.iter().flat_map(|theory| described(theory, "Or"));
    caveat.into_iter().chain(described(first, "Mistake")).chain(others).collect()
}
