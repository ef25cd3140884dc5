//! The facts that passed, as a departure and its sentences.

use serde::Serialize;

use super::check::Fact;
use super::code::Code;
use super::games::{Spots, written};
use super::reading::{Form, Held, Part, Reading};
use crate::tool::text::clipped;

/// Where a program leaves the true game. Its fields are public interface, in JSON.
#[derive(Clone, Debug, Serialize)]
pub struct Departure {
    /// 0 is before the first move.
    pub second: usize,
    pub part: Part,
    pub variable: Option<String>,
    pub line: Option<u32>,
    /// The last second that the facts speak of, which is the one to draw.
    #[serde(skip)]
    pub drawn_second: usize,
    /// One that starts with a space quotes the source.
    #[serde(skip)]
    pub paragraphs: Vec<String>,
}

impl Departure {
    /// The first fact is the departure itself. `fatal` is the true game's last second.
    pub fn of(facts: &[Fact<'_>], fatal: usize, code: &Code) -> Option<Self> {
        let (second, part, variable) = match facts.first()? {
            Fact::Differs { player, second, .. } => (*second, player.reading.part, Some(player.name.clone())),
            Fact::PlaysOn { head, second } => (*second, Part::End, Some(head.name.clone())),
            Fact::Stops { second, answer: Some(_) } if *second == fatal => (fatal, Part::Clock, None),
            Fact::Stops { second, .. } | Fact::Crashes { second } => (*second, Part::End, None),
            _ => return None,
        };
        let line = facts.iter().find_map(|fact| quoted(fact).last().copied());
        let shown = facts
            .iter()
            .filter_map(|fact| if let Fact::Differs { second, .. } = fact { Some(*second) } else { None });
        let (earlier, later): (Vec<_>, Vec<_>) =
            facts.iter().partition(|fact| matches!(fact, Fact::Equalled { .. }));
        let mut paragraphs: Vec<String> = Vec::new();
        for fact in earlier.into_iter().chain(later) {
            if let Fact::Equalled { player, .. }
            | Fact::Differs { player, .. }
            | Fact::PlaysOn { head: player, .. } = fact
            {
                paragraphs.extend(
                    Some(role(&player.name, player.reading)).filter(|role| !paragraphs.contains(role)),
                );
            }
            paragraphs.push(sentence(fact, fatal, code));
            paragraphs.extend(
                quoted(fact)
                    .iter()
                    .map(|&line| format!(" {:>4} | {}", code.place(line).line, clipped(code.line(line)))),
            );
        }
        Some(Self { second, part, variable, line, drawn_second: shown.max().unwrap_or(second), paragraphs })
    }
}

fn quoted<'a>(fact: &'a Fact<'_>) -> &'a [u32] {
    match fact {
        Fact::Wrote { line, .. } => std::slice::from_ref(line),
        Fact::LastLines { lines, .. } => lines,
        _ => &[],
    }
}

fn role(name: &str, reading: &Reading) -> String {
    let role = match (reading.part, reading.view().and_then(|view| view.mark())) {
        (Part::Head, _) if reading.variables[0].contains('[') => format!("Your `{name}` holds the head."),
        (Part::Head | Part::End, _) => format!("Your `{name}` is the head."),
        (Part::Heading, _) => format!("Your `{name}` is the heading."),
        (Part::Body, Some(mark)) => format!("Your `{name}` marks the snake with {mark}."),
        (Part::Body, None) => format!("Your `{name}` holds the cells of the snake."),
        (Part::Apples, Some(mark)) => format!("Your `{name}` marks the apples with {mark}."),
        (Part::Apples, None) => format!("Your `{name}` holds the cells of the apples."),
        (Part::Length, _) => format!("Your `{name}` goes up when the snake grows."),
        (Part::Clock, _) => format!("Your `{name}` is the clock."),
    };
    let counts_from_zero =
        matches!(reading.form, Form::Pair { first: 0 }) || reading.view().is_some_and(|view| view.first == 0);
    if counts_from_zero {
        role + " (It counts rows and columns from 0. This report counts from 1.)"
    } else {
        role
    }
}

fn sentence(fact: &Fact<'_>, fatal: usize, code: &Code) -> String {
    match fact {
        Fact::Equalled { player, until } => {
            format!("`{}` agrees with the true game through second {until}.", player.name)
        }
        Fact::Differs { player, second, values, held, due } => {
            let (name, part) = (&player.name, player.reading.part);
            let when =
                if *second == 0 { "Before the first move".into() } else { format!("After second {second}") };
            let value = || values.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
            match (held, due) {
                (Held::Cells(held), Held::Cells(due)) if part == Part::Head => {
                    format!(
                        "In second {second} the head must move to {}, but `{name}` moves to {}.",
                        listed(due),
                        listed(held)
                    )
                }
                (Held::Cells(held), Held::Cells(due)) => {
                    let what = if part == Part::Body { "the snake" } else { "an apple" };
                    let lacks = Some(due - held)
                        .filter(|cells| !cells.is_empty())
                        .map(|cells| format!("{when} {what} is on {}, but not in `{name}`.", listed(&cells)));
                    let has = Some(held - due).filter(|cells| !cells.is_empty()).map(|cells| {
                        format!(
                            "{when} `{name}` has {what} on {}, but the true game does not.",
                            listed(&cells)
                        )
                    });
                    lacks.into_iter().chain(has).collect::<Vec<_>>().join(" ")
                }
                (Held::Way(held), Held::Way(due)) => {
                    format!(
                        "{when} the snake must face {due}, but `{name}` is {}, with which your head moves {held}.",
                        value()
                    )
                }
                (Held::Count(held), Held::Count(due)) if held > due => {
                    format!("{when} `{name}` is {}, which is {} too many.", value(), held.abs_diff(*due))
                }
                (Held::Count(held), Held::Count(due)) => {
                    format!("{when} `{name}` is {}, which is {} too few.", value(), held.abs_diff(*due))
                }
                _ => unreachable!("a reading holds what it is due to hold"),
            }
        }
        Fact::Wrote { player, line } if player.reading.view().is_some() => {
            format!("Line {} was the last to change `{}` there:", code.place(*line), player.name)
        }
        Fact::Wrote { player, line } => {
            format!("Line {} was the last to change `{}`:", code.place(*line), player.name)
        }
        Fact::PlaysOn { head, second } => format!(
            "In second {second} `{}` moves into the fatal cell, and the program does not stop.",
            head.name
        ),
        Fact::Stops { second, answer } => match (answer, *second == fatal) {
            (Some(answer), true) => {
                format!("The program stops in second {second}, as it must, but prints {answer}.")
            }
            (None, true) => {
                format!("The program stops in second {second}, as it must, but prints no answer.")
            }
            (_, false) => format!("The program stops in second {second}, which the true snake survives."),
        },
        Fact::Crashes { second: 0 } => "The program crashes before the game begins.".into(),
        Fact::Crashes { second } => format!("The program crashes in second {second}."),
        Fact::LastLines { header: Some(header), lines } if lines.last() == Some(header) => {
            format!("It leaves its loop at the test on line {}:", code.place(*header))
        }
        Fact::LastLines { header: Some(header), lines } => {
            format!(
                "The last line seen to run before it leaves the loop of line {} is line {}:",
                code.place(*header),
                code.place(lines[lines.len() - 1])
            )
        }
        Fact::LastLines { header: None, lines } => {
            format!("The last line seen to run is line {}:", code.place(lines[0]))
        }
    }
}

fn listed(cells: &Spots) -> String {
    let first: Vec<String> = cells.iter().take(4).map(|&cell| written(cell)).collect();
    first.join(", ") + if cells.len() > first.len() { ", …" } else { "" }
}
