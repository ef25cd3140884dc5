//! For a program that stops before its snake has gone anywhere, so that no head can be found.

use super::departure::{Departure, Part, quote};
use super::games::Game;
use super::recording::{Recording, Timeline, shown};
use super::source::{indent, is_exit, loop_around, text_of};
use super::value::Value;
use crate::tool::text::pattern;

/// How a loop is left in its first round.
struct Escape {
    header: u32,
    /// The `if` that decides it, and the step at which that is about to run.
    test: u32,
    tested_at: usize,
    exit: u32,
    entered_at: usize,
}

/// The program must do the same on `straight`, where no turn and no apple can be the cause.
pub fn find(game: &Game, straight: &Game, source: &str) -> Option<Departure> {
    let Escape { header, test, tested_at, exit, entered_at } = escape(game, source)?;
    escape(straight, source).filter(|other| other.exit == exit)?;
    let mut paragraphs = vec![format!(
        "Your program leaves the loop of line {header} in the first round, also in a game \
         with no apple and no early turn. It leaves at line {exit}:"
    )];
    paragraphs.extend((test != exit).then(|| quote(source, test)));
    paragraphs.push(quote(source, exit));
    let values = values_in(text_of(source, test), &game.recording, entered_at, tested_at);
    if !values.is_empty() {
        paragraphs.push(format!("The values before line {test} runs: {}.", values.join(", ")));
    }
    Some(Departure {
        second: 1,
        drawn_second: 1,
        part: Part::End,
        variable: None,
        line: Some(exit),
        paragraphs,
    })
}

/// The program's last way out of a loop, if it takes that in the first round and then answers 0 or 1.
fn escape(game: &Game, source: &str) -> Option<Escape> {
    game.answer.filter(|answer| game.recording.is_complete && (0..=1).contains(answer))?;
    let steps = &game.recording.steps;
    let lines: Vec<(usize, u32)> =
        steps.iter().enumerate().filter_map(|(at, step)| Some((at, step.line?))).collect();
    let is_exit = |&&(_, line): &&(usize, u32)| is_exit(text_of(source, line));
    let (exit, span) =
        lines.iter().rev().filter(is_exit).find_map(|&(_, line)| Some((line, loop_around(source, line)?)))?;

    let mut round: Vec<(usize, u32)> =
        lines.iter().copied().filter(|(_, line)| span.contains(line)).collect();
    // A debugger may stop on one line twice, around a call.
    round.dedup_by_key(|(_, line)| *line);
    let is_one_round = round.is_sorted_by_key(|&(_, line)| line) && round.last()?.1 == exit;
    let decides = |&&(_, line): &&(usize, u32)| {
        pattern!(r"^\W*(else\s+)?(el)?if\b").is_match(text_of(source, line))
            && (line == exit || indent(source, line) < indent(source, exit))
    };
    let &(tested_at, test) = round.iter().rfind(decides).filter(|_| is_one_round)?;
    Some(Escape { header: *span.start(), test, tested_at, exit, entered_at: round[0].0 })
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
        let owner = name.rsplit_once(':').map(|(owner, _)| owner);
        owner != Some(function) && recording.steps.iter().any(|other| owner == Some(&other.function))
    };
    let mut namesakes =
        recording.variables.iter().filter(|(name, _)| shown(name) == word && !is_out_of_sight(name));
    match (namesakes.next()?, namesakes.next()) {
        ((_, only), None) => Some(only),
        _ => Some(recording.timeline(&format!("{function}:{word}")))
            .filter(|local| local.changes(entered_at, step).next().is_some()),
    }
}
