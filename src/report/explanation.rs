//! The facts of a failure and its diagnosis, in short and plain sentences.

use super::{Report, Story};
use crate::diagnose::{Diagnosis, Theory};
use crate::subject::Finding;
use crate::words::{Advice, Explanation, Likeness, Locale, Message, Say};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Paragraph {
    Prose(Message),
    /// It names a catalogued mistake.
    Diagnosis(Message),
}

impl Paragraph {
    pub fn prose(words: impl Into<Message>) -> Self {
        Self::Prose(words.into())
    }
}

impl Say for Paragraph {
    fn say(&self, locale: Locale) -> String {
        let (Self::Prose(words) | Self::Diagnosis(words)) = self;
        super::layout::printable(&words.say(locale))
    }
}

pub fn paragraphs(report: &Report, story: Option<&Story>) -> Vec<Paragraph> {
    let examination = &report.examination;
    let Some(Finding { failure, .. }) = &examination.finding else {
        return Vec::new();
    };
    let cause = failure.detail.clone().map(|detail| match failure.second {
        Some(second) => Explanation::FirstWrong(second, detail),
        None => Explanation::WhatHappened(detail),
    });
    let mut paragraphs = Vec::from_iter(cause.map(Paragraph::prose));
    paragraphs.extend(failure.remark.clone().map(Paragraph::prose));
    paragraphs.extend(story.and_then(Story::ending).map(Paragraph::prose));
    if let (Some(story), Some(second), None) = (story, failure.early_stop(), failure.second) {
        paragraphs.push(Paragraph::prose(what_is_there(story, second)));
    }
    paragraphs.extend(report.cause.clone().map(Paragraph::prose));
    paragraphs.extend(likeness(report, story.filter(|_| failure.second.is_none())));
    paragraphs.extend(examination.condition.clone().map(Paragraph::prose));
    paragraphs
}

fn what_is_there(story: &Story, second: u32) -> Explanation {
    let (game, at) = (&story.truth.game, second as usize);
    let head = game.states()[at].head;
    let last_left = (1..at)
        .rev()
        .find(|&then| game.states()[then - 1].tail == head && !game.grew(then));
    match last_left {
        _ if game.grew(at) => Explanation::StopsOnApple(second, head),
        Some(then) => Explanation::StopsOnLeftCell(second, head, then),
        None => Explanation::StopsOnEmptyCell(second, head),
    }
}

/// The mistakes that it behaves like, and where in `story` they go wrong.
pub fn likeness(report: &Report, story: Option<&Story>) -> Vec<Paragraph> {
    let diagnosis = &report.examination.diagnosis;
    let mut paragraphs =
        Vec::from_iter((diagnosis.theories.len() > 1).then(|| Paragraph::prose(Likeness::Several)));
    for Theory { mistakes, .. } in &diagnosis.theories {
        for (at, mistake) in mistakes.iter().enumerate() {
            let likeness = match (diagnosis.theories.len(), at) {
                (1, 0) => Likeness::Sole(mistake.name, mistake.fault),
                (_, 0) => Likeness::OneOf(mistake.name, mistake.fault),
                _ => Likeness::And(mistake.name, mistake.fault),
            };
            let advice = report
                .gives_advice
                .then(|| Message::from(Advice(mistake.fault)));
            paragraphs.push(Paragraph::Diagnosis(Message::joined(
                " ",
                [likeness.into()].into_iter().chain(advice),
            )));
        }
    }
    paragraphs.extend(
        story
            .and_then(|story| story.breach.clone())
            .map(Paragraph::prose),
    );
    paragraphs
}

/// What to look for in the code, for each mistake that it behaves like.
pub fn advice(diagnosis: &Diagnosis) -> Vec<Paragraph> {
    let mistakes = diagnosis
        .theories
        .iter()
        .flat_map(|theory| &theory.mistakes);
    mistakes
        .map(|mistake| Paragraph::prose(Advice(mistake.fault)))
        .collect()
}
