//! The paragraphs that explain a failure. They are the library's, with a program's own symptom before them.
//!
//! The terminal, JSON and the page all print these same paragraphs.

use snakediff::internal::{Diagnosis, Explanation, GameComparison, WIDTH, printable, wrap};

use crate::examine::Report;
use crate::words::{Advice, Label, Locale, Localise, Message, Say};

/// One paragraph of a report.
#[derive(Clone)]
pub struct Paragraph {
    words: Message,
    /// Whether the paragraph names a mistake of the catalogue. The page highlights such a paragraph.
    pub names_mistake: bool,
}

impl Paragraph {
    /// A paragraph that names no mistake.
    pub fn prose(words: impl Into<Message>) -> Self {
        Self {
            words: words.into(),
            names_mistake: false,
        }
    }

    /// The paragraph in the user's language, as lines for a terminal.
    pub fn wrapped(&self) -> String {
        wrap(&self.localised(), WIDTH, "")
    }

    fn of(explanation: Explanation, gives_advice: bool) -> Self {
        let mistake = explanation.named_mistake();
        let advice = mistake
            .filter(|_| gives_advice)
            .map(|mistake| Message::from(Advice(mistake.fault)));
        Self {
            words: Message::joined(" ", std::iter::once(explanation.into()).chain(advice)),
            names_mistake: mistake.is_some(),
        }
    }
}

impl Say for Paragraph {
    fn say(&self, locale: Locale) -> String {
        printable(&self.words.say(locale))
    }
}

/// Returns the whole explanation of the report's failure, which is empty if nothing failed. `games` are the games that
/// are drawn beside it.
pub fn of_report(report: &Report, games: Option<&GameComparison>) -> Vec<Paragraph> {
    let examination = &report.examination;
    let Some(finding) = &examination.finding else {
        return Vec::new();
    };
    let symptom = examination.details.symptom.clone().map(Label::WhatHappened);
    let mut paragraphs = Vec::from_iter(symptom.map(Paragraph::prose));
    paragraphs.extend(examination.details.remark.clone().map(Paragraph::prose));
    let (diagnosis, condition) = (&examination.diagnosis, examination.condition.as_ref());
    let explanations = Explanation::of_failure(&finding.failure, diagnosis, condition, games);
    paragraphs.extend(
        explanations
            .into_iter()
            .map(|one| Paragraph::of(one, report.gives_advice)),
    );
    if !report.startup_problem.is_empty() {
        paragraphs.push(Paragraph::prose(Message::joined(
            " ",
            report.startup_problem.clone(),
        )));
    }
    paragraphs
}

/// Returns only the paragraphs that name the report's mistakes and say where their game goes wrong.
pub fn of_diagnosis(report: &Report, games: Option<&GameComparison>) -> Vec<Paragraph> {
    let explanations = Explanation::of_diagnosis(&report.examination.diagnosis, games);
    explanations
        .into_iter()
        .map(|one| Paragraph::of(one, report.gives_advice))
        .collect()
}

/// Returns the paragraphs for games that are shown without a failure.
pub fn of_games(games: &GameComparison) -> Vec<Paragraph> {
    Explanation::of_games(games)
        .into_iter()
        .map(Paragraph::prose)
        .collect()
}

/// Returns only the advice for each mistake of `diagnosis`.
pub fn advice(diagnosis: &Diagnosis) -> Vec<Paragraph> {
    let mistakes = diagnosis
        .theories
        .iter()
        .flat_map(|theory| &theory.mistakes);
    mistakes
        .map(|mistake| Paragraph::prose(Advice(mistake.fault)))
        .collect()
}
