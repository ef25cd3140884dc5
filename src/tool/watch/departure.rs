//! The facts that passed, as a departure and its sentences.

use serde::Serialize;

use super::check::Fact;
use super::code::Code;
use super::games::{Spots, written};
use super::reading::{Form, Held, Part, Reading};
use crate::harness::report::Paragraph;
use crate::tool::text::clipped;
use crate::words::{Message, Moment, Role, Seen};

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
    #[serde(skip)]
    pub paragraphs: Vec<Paragraph>,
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
        let mut paragraphs: Vec<Paragraph> = Vec::new();
        for fact in earlier.into_iter().chain(later) {
            if let Fact::Equalled { player, .. }
            | Fact::Differs { player, .. }
            | Fact::PlaysOn { head: player, .. } = fact
            {
                paragraphs.extend(
                    Some(Paragraph::Prose(role(player.name.clone(), player.reading)))
                        .filter(|role| !paragraphs.contains(role)),
                );
            }
            paragraphs.push(Paragraph::Prose(sentences(fact, fatal, code)));
            paragraphs.extend(
                quoted(fact)
                    .iter()
                    .map(|&line| Paragraph::Quotation(code.place(line).line, clipped(code.line(line)))),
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

fn role(name: String, reading: &Reading) -> Message {
    let role = match (reading.part, reading.view().and_then(|view| view.mark())) {
        (Part::Head, _) if reading.variables[0].contains('[') => Role::HoldsHead(name),
        (Part::Head | Part::End, _) => Role::Head(name),
        (Part::Heading, _) => Role::Heading(name),
        (Part::Body, Some(mark)) => Role::MarksSnake(name, mark.to_string()),
        (Part::Body, None) => Role::HoldsSnake(name),
        (Part::Apples, Some(mark)) => Role::MarksApples(name, mark.to_string()),
        (Part::Apples, None) => Role::HoldsApples(name),
        (Part::Length, _) => Role::Length(name),
        (Part::Clock, _) => Role::Clock(name),
    };
    let counts_from_zero =
        matches!(reading.form, Form::Pair { first: 0 }) || reading.view().is_some_and(|view| view.first == 0);
    Message::joined(" ", [role].into_iter().chain(counts_from_zero.then_some(Role::CountsFromZero)))
}

fn sentences(fact: &Fact<'_>, fatal: usize, code: &Code) -> Message {
    let place = |line: &u32| code.place(*line).words();
    Message::from(match fact {
        Fact::Equalled { player, until } => Seen::Agrees(player.name.clone(), *until),
        Fact::Differs { player, second, values, held, due } => {
            let value = values.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
            return difference(player.name.clone(), player.reading.part, *second, value, held, due);
        }
        Fact::Wrote { player, line } if player.reading.view().is_some() => {
            Seen::WroteThere(place(line), player.name.clone())
        }
        Fact::Wrote { player, line } => Seen::Wrote(place(line), player.name.clone()),
        Fact::PlaysOn { head, second } => Seen::PlaysOn(*second, head.name.clone()),
        Fact::Stops { second, .. } if *second != fatal => Seen::StopsEarly(*second),
        Fact::Stops { answer: Some(answer), .. } => Seen::StopsWithAnswer(fatal, *answer),
        Fact::Stops { answer: None, .. } => Seen::StopsSilently(fatal),
        Fact::Crashes { second: 0 } => Seen::CrashesAtOnce,
        Fact::Crashes { second } => Seen::Crashes(*second),
        Fact::LastLines { header: Some(header), lines } if lines.last() == Some(header) => {
            Seen::LeavesAtTest(place(header))
        }
        Fact::LastLines { header: Some(header), lines } => {
            Seen::LeavesAfter(place(header), place(&lines[lines.len() - 1]))
        }
        Fact::LastLines { header: None, lines } => Seen::LastLine(place(&lines[0])),
    })
}

fn difference(name: String, part: Part, second: usize, value: String, held: &Held, due: &Held) -> Message {
    let when = if second == 0 { Moment::Start } else { Moment::After(second) };
    Message::from(match (held, due) {
        (Held::Cells(held), Held::Cells(due)) if part == Part::Head => {
            Seen::WrongMove(second, listed(due), name, listed(held))
        }
        (Held::Cells(held), Held::Cells(due)) => {
            let lacks = if part == Part::Body { Seen::LacksSnake } else { Seen::LacksApple };
            let has = if part == Part::Body { Seen::ExtraSnake } else { Seen::ExtraApple };
            let ways =
                [(lacks, due - held), (has, held - due)].into_iter().filter(|(_, cells)| !cells.is_empty());
            return Message::joined(" ", ways.map(|(way, cells)| way(when, listed(&cells), name.clone())));
        }
        (Held::Way(held), Held::Way(due)) => Seen::WrongWay(when, *due, name, value, *held),
        (Held::Count(held), Held::Count(due)) if held > due => {
            Seen::TooMany(when, name, value, held.abs_diff(*due))
        }
        (Held::Count(held), Held::Count(due)) => Seen::TooFew(when, name, value, held.abs_diff(*due)),
        _ => unreachable!("a reading holds what it is due to hold"),
    })
}

fn listed(cells: &Spots) -> String {
    let first: Vec<String> = cells.iter().take(4).map(|&cell| written(cell)).collect();
    first.join(", ") + if cells.len() > first.len() { ", …" } else { "" }
}
