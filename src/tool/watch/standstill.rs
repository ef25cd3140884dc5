//! For a program that stops by its second move in every game, so that no head can be found.

use super::departure::{Departure, Part, quote};
use super::games::Game;
use super::recording::{Recording, Timeline, owner, shown};
use super::source::{indent, is_exit, is_test, loops_around, text_of};
use super::value::Value;
use crate::tool::text::pattern;

/// How a loop is left in its first or second round.
struct Escape {
    header: u32,
    entered_at: usize,
    round: usize,
    /// The `if` that decides it, and the step at which that is about to run.
    test: u32,
    tested_at: usize,
    exit: u32,
}

/// The program must do the same on `straight`, where no turn and no apple can be the cause.
pub fn find(game: &Game, straight: &Game, source: &str) -> Option<Departure> {
    let Escape { header, entered_at, round, test, tested_at, exit } = escape(game, source)?;
    escape(straight, source)
        .filter(|other| (other.round, other.exit) == (round, exit) && round < game.seconds())?;
    let mut paragraphs = vec![format!(
        "Your program leaves the loop of line {header} in round {round}. It does so even in a game \
         where the snake only goes straight. It leaves at line {exit}:"
    )];
    paragraphs.extend((test != exit).then(|| quote(source, test)));
    paragraphs.push(quote(source, exit));
    let values = values_in(text_of(source, test), &game.recording, entered_at, tested_at);
    if !values.is_empty() {
        paragraphs.push(format!("The values before line {test} runs: {}.", values.join(", ")));
    }
    let (second, line) = (round, Some(exit));
    Some(Departure { second, drawn_second: second, part: Part::End, variable: None, line, paragraphs })
}

/// The program's last way out of a loop, if it then answers the number of rounds, and that is at most 2.
fn escape(game: &Game, source: &str) -> Option<Escape> {
    let answer = game.answer.filter(|answer| game.recording.is_complete && (0..=2).contains(answer))?;
    let round = answer.max(1) as usize;
    let steps = game.recording.steps.iter().enumerate();
    let mut ran: Vec<(usize, u32)> = steps.filter_map(|(at, step)| Some((at, step.line?))).collect();
    let mut exits = ran.iter().rev().map(|&(_, line)| line).filter(|&line| is_exit(text_of(source, line)));
    let (exit, lines) = exits.find_map(|line| Some((line, loops_around(source, line).next()?)))?;

    ran.retain(|(_, line)| lines.contains(line) && text_of(source, *line).contains(char::is_alphanumeric));
    // A debugger may stop on one line twice, around a call.
    ran.dedup_by_key(|(_, line)| *line);
    let decides = |&&(_, line): &&(usize, u32)| {
        is_test(text_of(source, line)) && (line == exit || indent(source, line) < indent(source, exit))
    };
    let (&(entered_at, first), &(tested_at, test)) = ran.first().zip(ran.iter().rfind(decides))?;
    let runs = |wanted: u32| ran.iter().filter(|&&(_, line)| line == wanted).count();
    let escape = Escape { header: *lines.start(), entered_at, round, test, tested_at, exit };
    ([runs(first), runs(test)] == [round; 2] && ran.last()?.1 == exit).then_some(escape)
}

/// Such as "`x` is 0" and "`board[x][y]` is 2", for what `code` reads at `step`.
fn values_in(code: &str, recording: &Recording, entered_at: usize, step: usize) -> Vec<String> {
    let variable = |word: &str| Some(only_variable(word, recording, entered_at, step)?.at(step));
    let value_of = |term: &str| {
        let mut words = term.split(['[', ']']).filter(|word| !word.is_empty());
        let whole = variable(words.next()?)?;
        words.try_fold(whole, |outer, index| {
            let Value::List(items) = outer else { return None };
            items.get(index.parse().ok().or_else(|| usize::try_from(variable(index)?.number()?).ok())?)
        })
    };
    // Texts, comments and fields are matched whole, so that the words in them are not taken for variables.
    let terms = pattern!(r#""[^"]*"|'[^']*'|(#|//|/\*).*|(\.|->|::)?\w+(\[\w+\])*"#).find_iter(code);
    let mut values = Vec::new();
    for term in terms.map(|found| found.as_str()) {
        let value = value_of(term).filter(|value| value.is_scalar());
        values
            .extend(value.map(|value| format!("`{term}` is {value}")).filter(|said| !values.contains(said)));
    }
    values
}

/// The variable that `word` means at `step`. Of several, it is a local one that the loop has set.
fn only_variable<'a>(
    word: &str,
    recording: &'a Recording,
    entered_at: usize,
    step: usize,
) -> Option<&'a Timeline> {
    let function = &recording.steps[step].function;
    let is_out_of_sight = |name: &str| {
        owner(name) != function && recording.steps.iter().any(|other| other.function == owner(name))
    };
    let mut namesakes =
        recording.variables.iter().filter(|(name, _)| shown(name) == word && !is_out_of_sight(name));
    match (namesakes.next()?, namesakes.next()) {
        ((_, only), None) => Some(only),
        _ => Some(recording.timeline(&format!("{function}:{word}")))
            .filter(|local| local.changes(entered_at, step).next().is_some()),
    }
}
