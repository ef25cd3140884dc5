//! Every way in which a variable might hold the heading, the body, the apples, the clock or the length.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::tool::watch::cells::View;
use crate::tool::watch::reading::{Form, Part, Phase, Reading};
use crate::tool::watch::recording::owner;
use crate::tool::watch::value::Value;
use crate::tool::watch::walk::Walk;

const PHASES: [Phase; 3] = [Phase::LoopTop, Phase::BeforeNextMove, Phase::BeforeMove];

/// Within each part, the likeliest come first.
pub fn readings(easy: &[Walk<'_>]) -> Vec<Reading> {
    let mut names: Vec<&String> = Vec::new();
    for name in easy.iter().flat_map(|walk| &walk.game.recording.names) {
        names.extend((!names.contains(&name)).then_some(name));
    }
    let mut readings = Vec::new();
    for name in names {
        let values: Vec<&Value> = easy
            .iter()
            .flat_map(|walk| &walk.game.recording.timeline(name).0)
            .map(|(_, value)| value)
            .collect();
        let mut forms = Vec::new();
        for view in View::all(name, &values) {
            let parts = [(Part::Body, false), (Part::Body, true), (Part::Apples, false)];
            forms.extend(
                parts.map(|(part, is_headless)| (part, Form::Cells { view: view.clone(), is_headless })),
            );
        }
        if values.iter().any(|value| value.number().is_some()) {
            forms.extend(
                [0, 1, -1].into_iter().flat_map(|offset| {
                    [Part::Clock, Part::Length].map(|part| (part, Form::Count { offset }))
                }),
            );
        }
        for (part, form) in forms {
            readings.extend(PHASES.map(|phase| Reading {
                part,
                variables: vec![name.clone()],
                phase,
                form: form.clone(),
            }));
        }
    }
    readings.sort_by_cached_key(|reading| {
        // A clock is read between two rounds, so that a slip belongs to the round that made it. And a grid
        // comes before a list that does as well, since a collision is mostly looked up there.
        (
            reading.part == Part::Clock && reading.phase != Phase::LoopTop,
            Reverse(easy.iter().map(|walk| reading.followed(walk)).sum::<usize>()),
            !reading.view().is_some_and(View::is_grid),
        )
    });
    readings.extend(headings(easy));
    readings
}

/// One variable, or two such as `dr, dc`, with the way that the head first moved with each value.
fn headings(easy: &[Walk<'_>]) -> Vec<Reading> {
    let recording = &easy[0].game.recording;
    let is_step =
        |name: &&String| matches!(recording.timeline(name).at(easy[0].before_move(1)), Value::Number(-1..=1));
    let steps: Vec<&String> = recording.scalars().filter(is_step).collect();
    let pairs = (0..steps.len()).flat_map(|last| steps[..last].iter().map(move |one| (*one, last)));
    let pairs = pairs
        .filter(|&(one, last)| owner(one) == owner(steps[last]))
        .map(|(one, last)| vec![one.clone(), steps[last].clone()]);
    let mut found = Vec::new();
    for variables in recording.scalars().map(|name| vec![name.clone()]).chain(pairs) {
        let mut reading = Reading {
            part: Part::Heading,
            variables,
            phase: Phase::BeforeNextMove,
            form: Form::Count { offset: 0 },
        };
        let (mut ways, mut changes) = (BTreeMap::new(), Vec::new());
        for (number, walk) in easy.iter().enumerate() {
            for (second, way) in (1..).map_while(|second| Some((second, walk.heading(second)?))) {
                ways.entry(reading.values(walk.game, walk.before_move(second))).or_insert(way);
            }
            let timelines = reading.variables.iter().map(|name| walk.game.recording.timeline(name));
            changes.extend(
                timelines
                    .flat_map(|timeline| timeline.changes(walk.moves[1].0, usize::MAX))
                    .map(|step| (number, step)),
            );
        }
        // Until the snake goes left, one of the two numbers that are added to the head would pass for both.
        let is_added = ways.iter().all(|(value, way)| {
            let [down, right] = <[_; 2]>::from(way.offset()).map(|by| Value::Number(by.into()));
            *value == [down.clone(), right.clone()] || *value == [right, down]
        });
        reading.form = Form::Ways(ways);
        // Of several copies, the first to change is the one that the others are set from.
        found.extend(
            (is_added || reading.variables.len() == 1)
                .then(|| ((changes.into_iter().min(), !is_added), reading)),
        );
    }
    found.sort_by_key(|(rank, _)| *rank);
    found.into_iter().map(|(_, reading)| reading).collect()
}
