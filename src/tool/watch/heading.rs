//! The variable that decides which way the program's head moves.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::head::Head;
use super::recording::{owner, shown};
use super::source::{mentions, text_of};
use super::value::Value;
use super::walk::Walk;
use crate::harness::trace::Heading;

/// One variable, or two such as `dr, dc`, and the way that the head moves with each value.
pub struct Compass {
    pub variables: Vec<String>,
    ways: BTreeMap<Vec<Value>, Heading>,
}

impl Compass {
    pub fn find(head: &Head, easy: &[Walk<'_>], real: Option<&Walk<'_>>, source: &str) -> Option<Self> {
        let walks: Vec<&Walk<'_>> = easy.iter().chain(real).collect();
        let recording = &easy.first()?.game.recording;
        let scalars = recording.scalars().filter(|name| ![&head.row, &head.column].contains(name));
        let is_step = |name: &&String| {
            matches!(recording.timeline(name).at(easy[0].before_move(1)), Value::Number(-1..=1))
        };
        let steps = scalars.clone().filter(is_step);
        let pairs = steps.clone().flat_map(|one| {
            steps
                .clone()
                .filter(move |other| one < *other && owner(one) == owner(other))
                .map(|other| vec![one.clone(), other.clone()])
        });

        let moving_lines: HashSet<u32> = walks
            .iter()
            .flat_map(|walk| {
                walk.moves[1..].iter().flat_map(|&(step, _)| walk.game.recording.steps[step].ran.clone())
            })
            .collect();
        let is_used_to_move = |compass: &Self| {
            compass
                .variables
                .iter()
                .all(|name| moving_lines.iter().any(|&line| mentions(text_of(source, line), name)))
        };
        // With only two ways seen, an index into the list of turns looks just like a heading.
        let is_trusted = |compass: &Self| {
            compass.ways.values().collect::<HashSet<_>>().len() > if is_used_to_move(compass) { 1 } else { 2 }
        };
        let compasses = scalars
            .map(|name| vec![name.clone()])
            .chain(pairs)
            .filter_map(|variables| Self::learn(variables, &walks));
        // Of several copies, the first to change is the one that the others are set from.
        compasses.filter(is_trusted).min_by_key(|compass| {
            let is_odd_pair = compass.variables.len() == 2 && !compass.is_step();
            (is_odd_pair, compass.first_change(&walks), !compass.is_step(), !is_used_to_move(compass))
        })
    }

    /// Whether it is the two numbers that are added to the head. Until the snake goes left, one of them
    /// would pass for the whole heading.
    fn is_step(&self) -> bool {
        self.ways.iter().all(|(value, way)| {
            let [down, right] = <[_; 2]>::from(way.offset()).map(|by| Value::Number(by.into()));
            *value == [down.clone(), right.clone()] || *value == [right, down]
        })
    }

    /// `None` unless each value always gives one way, and changes just when the way does.
    fn learn(variables: Vec<String>, walks: &[&Walk<'_>]) -> Option<Self> {
        let mut compass = Self { variables, ways: BTreeMap::new() };
        for walk in walks {
            let mut before = None;
            for (second, way) in
                (1..=walk.seconds()).map_while(|second| Some((second, walk.heading(second)?)))
            {
                let value = compass.value(walk, walk.before_move(second));
                let changes_alone = before.is_some_and(|(old, old_way)| (old == value) != (old_way == way));
                if changes_alone
                    || !value.iter().all(Value::is_scalar)
                    || *compass.ways.entry(value.clone()).or_insert(way) != way
                {
                    return None;
                }
                before = Some((value, way));
            }
        }
        // The time of the next turn changes at each turn too, but starts from another value in each game.
        let sets_out_rightly = walks.iter().filter(|walk| walk.heading(1) == Some(Heading::Right));
        let first_values: BTreeSet<_> =
            sets_out_rightly.map(|walk| compass.value(walk, walk.before_move(1))).collect();
        (first_values.len() <= 1).then_some(compass)
    }

    fn first_change(&self, walks: &[&Walk<'_>]) -> Option<usize> {
        walks
            .iter()
            .find_map(|walk| self.changes(walk, walk.moves[1].0, usize::MAX).first().map(|change| change.0))
    }

    pub fn value(&self, walk: &Walk<'_>, step: usize) -> Vec<Value> {
        self.variables.iter().map(|name| walk.game.recording.timeline(name).at(step).clone()).collect()
    }

    pub fn way(&self, value: &[Value]) -> Option<Heading> {
        self.ways.get(value).copied()
    }

    /// The steps after `from` and up to `to` at which a variable changes, and which one does.
    pub fn changes(&self, walk: &Walk<'_>, from: usize, to: usize) -> Vec<(usize, &str)> {
        let of = |name| walk.game.recording.timeline(name).changes(from, to).map(move |step| (step, name));
        let mut changes: Vec<_> = self.variables.iter().map(String::as_str).flat_map(of).collect();
        changes.sort_unstable();
        changes
    }

    pub fn name(&self) -> String {
        self.variables.iter().map(|name| shown(name)).collect::<Vec<_>>().join(", ")
    }
}
