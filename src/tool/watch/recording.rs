//! What a watcher prints of one game.
//!
//! The file `games` has a line for each game: its number, the most snapshots to take, and how
//! many rows and columns of a grid to print. The watcher runs the program on `gameN.in`, sends its
//! output to `gameN.out`, and writes a line of JSON to `gameN.jsonl` before each line that runs:
//!
//! ```text
//! {"line": 12, "in": "move", "depth": 2, "gap": false, "set": {"move:x": 3, "board": [[0, 2], [0, 0]]}}
//! ```
//!
//! `set` holds the variables that have changed; a local one has its function before a colon. A
//! value is a number, a text, a list, an object's fields, `{"=": pairs}` for a map, or null. Line 0
//! is a function's return. A watcher skips a tight loop of a few lines, and sets `gap` after it.
//! `{"crashed": false}` or `{"crashed": true}` ends the file if the program came to its end.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::code::Code;
use super::value::Value;

/// Linked objects have parts without end, so only this many of the plainest are looked at.
const MOST_VARIABLES: usize = 200;

#[derive(Deserialize)]
struct Snapshot {
    line: u32,
    #[serde(rename = "in")]
    function: String,
    depth: u32,
    gap: bool,
    set: BTreeMap<String, serde_json::Value>,
}

pub struct Step {
    /// The line that is about to run. `None` at a return.
    pub line: Option<u32>,
    pub function: String,
    pub depth: u32,
    /// The lines that have run since the step before, innermost first. Empty after a gap.
    pub ran: Vec<u32>,
    pub follows_gap: bool,
    /// The depth and the line of the innermost calls that have not returned, from the inside out.
    pub calls: Vec<(u32, u32)>,
}

/// Each step at which a variable is first seen with a new value.
#[derive(Default)]
pub struct Timeline(pub Vec<(usize, Value)>);

impl Timeline {
    pub fn at(&self, step: usize) -> &Value {
        self.0[..self.0.partition_point(|&(since, _)| since <= step)]
            .last()
            .map_or(&Value::Unknown, |(_, value)| value)
    }

    /// The steps after `from` and up to `to` at which it changes.
    pub fn changes(&self, from: usize, to: usize) -> impl DoubleEndedIterator<Item = usize> {
        self.0.iter().map(|&(step, _)| step).filter(move |&step| from < step && step <= to)
    }
}

#[derive(Default)]
pub struct Recording {
    pub steps: Vec<Step>,
    pub variables: BTreeMap<String, Timeline>,
    /// Their names, in the order of the source.
    pub names: Vec<String>,
    /// The program came to its end while it was watched.
    pub is_complete: bool,
    pub has_crashed: bool,
}

impl Recording {
    /// Reads as far as the text is whole.
    pub fn parse(text: &str, code: &Code) -> Self {
        let last = text.lines().last().and_then(|line| serde_json::from_str::<serde_json::Value>(line).ok());
        let crashed = last.and_then(|last| last["crashed"].as_bool());
        let mut recording =
            Self { is_complete: crashed.is_some(), has_crashed: crashed == Some(true), ..Self::default() };
        // The line that each unfinished call is on, by its depth.
        let mut calls: BTreeMap<u32, u32> = BTreeMap::new();
        for snapshot in text.lines().map_while(|line| serde_json::from_str::<Snapshot>(line).ok()) {
            let mut ran = Vec::new();
            if let Some(before) = recording.steps.last() {
                // A recursion that unwinds would show its earlier states again.
                if snapshot.depth < before.depth && snapshot.function == before.function {
                    break;
                }
                let is_sibling = snapshot.depth == before.depth
                    && (snapshot.function != before.function || before.line.is_none());
                let outermost = if is_sibling {
                    calls.range(..before.depth).next_back().map_or(0, |call| *call.0)
                } else {
                    snapshot.depth
                };
                ran.extend(before.line);
                ran.extend(calls.range(outermost.min(before.depth)..before.depth).rev().map(|call| *call.1));
            }
            calls.split_off(&snapshot.depth);
            let line = Some(snapshot.line).filter(|&line| line > 0);
            calls.extend(line.map(|line| (snapshot.depth, line)));
            for (name, json) in snapshot.set {
                Value::from(json).each_named(&name, &mut |name, value| recording.note(name, value));
            }
            ran.retain(|_| !snapshot.gap);
            recording.steps.push(Step {
                line,
                function: snapshot.function,
                depth: snapshot.depth,
                ran,
                follows_gap: snapshot.gap,
                calls: calls.iter().rev().take(6).map(|(&depth, &line)| (depth, line)).collect(),
            });
        }
        recording.names = recording.variables.keys().cloned().collect();
        recording.names.sort_by_cached_key(|name| (name.matches(['.', '[']).count(), code.first_uses(name)));
        recording.names.truncate(MOST_VARIABLES);
        recording
    }

    fn note(&mut self, name: &str, value: &Value) {
        let timeline = self.variables.entry(name.into()).or_default();
        if timeline.0.last().is_none_or(|(_, last)| last != value) {
            timeline.0.push((self.steps.len(), value.clone()));
        }
    }

    pub fn timeline(&self, name: &str) -> &Timeline {
        static NEVER_SET: Timeline = Timeline(Vec::new());
        self.variables.get(name).unwrap_or(&NEVER_SET)
    }

    /// The names of the variables that hold a single number or text.
    pub fn scalars(&self) -> impl Iterator<Item = &String> + Clone {
        self.names.iter().filter(|name| self.timeline(name).0.iter().any(|(_, value)| value.is_scalar()))
    }

    /// The line that runs after that of `step`, not counting those of a function that it calls.
    pub fn line_after(&self, step: usize) -> Option<u32> {
        self.steps[step + 1..].iter().find(|later| later.depth <= self.steps[step].depth)?.line
    }

    /// The line that changed the variable `name` at `step`, if only one can have.
    pub fn writer(&self, step: usize, name: &str, code: &Code) -> Option<u32> {
        let ran = &self.steps.get(step)?.ran;
        // No function that was called can set its caller's plain local variable.
        if name
            .strip_prefix(&self.steps[step].function)
            .is_some_and(|rest| rest.starts_with(':') && !rest.contains(['.', '[']))
            && self.timeline(name).at(step).is_scalar()
        {
            return ran.last().copied();
        }
        let mut suspects = ran.iter().copied().filter(|&line| ran.len() == 1 || code.is_on_line(name, line));
        suspects.next().filter(|&line| suspects.next().is_none() && code.has_code_on(line))
    }
}

/// The function, object or list that a variable belongs to.
pub fn owner(name: &str) -> &str {
    name.rsplit_once([':', '.', '[']).map_or("", |(owner, _)| owner)
}
