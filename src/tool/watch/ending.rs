//! For a program whose snake is right: it stops too early, plays on, or counts wrongly.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::departure::{Departure, Part, Scene, by, counting, elsewhere, quote, stop};
use super::games::written;
use super::gauges::Gauge;
use super::recording::shown;
use super::source::{is_exit, is_loop_header, is_test, loops_around, text_of};
use super::walk::Walk;
use crate::tool::text::pattern;

pub fn plays_on(scene: &Scene<'_>) -> Departure {
    let (head, game) = (&scene.mirrors.head, scene.walk.game);
    let (second, cell) = (game.seconds(), game.head(game.seconds()));
    let holder =
        scene.mirrors.bodies.iter().find(|mirror| mirror.after(scene.walk, second - 1).contains(&cell));
    let what = match holder {
        _ if !game.is_on_board(cell) => "is outside the board".into(),
        Some(mirror) => format!(
            "is snake, and after second {} your `{}` has it as snake too",
            second - 1,
            shown(&mirror.view.variable)
        ),
        None => "is snake".into(),
    };
    let line = scene.mover(second);
    let sentences = vec![
        format!(
            "Your `{}` is the head. It follows the true game to the end.{}",
            head.name(),
            counting(head.first)
        ),
        format!(
            "The cell {} {what}. In second {second} {} moves the head there, and the program does not stop{}",
            written(cell),
            by(line),
            stop(line)
        ),
    ];
    scene.departure(second, Part::End, head.name(), line, sentences)
}

pub fn wrong_clock(scene: &Scene<'_>) -> Option<Departure> {
    let (walk, clock) = (scene.walk, scene.mirrors.clock.as_ref()?);
    let seconds = (1..=walk.comparable(&scene.mirrors.head).min(walk.seconds() - 1)).rev();
    let second = seconds.take_while(|&second| clock.after(walk, second) != Some(second as i64)).last()?;
    let (line, what) = misread(scene, clock, second)?;
    let name = shown(&clock.variable);
    let sentences = vec![
        format!("Your `{name}` is the clock."),
        format!("In second {second} the head makes one move, so the clock must go up by one, but {what}"),
    ];
    Some(scene.departure(second, Part::Clock, name.into(), line, sentences))
}

/// What becomes of a gauge in `second`, and the line to look at.
pub fn misread(scene: &Scene<'_>, gauge: &Gauge, second: usize) -> Option<(Option<u32>, String)> {
    let changes = |walk: &Walk<'_>, second: usize| {
        let steps = walk
            .game
            .recording
            .timeline(&gauge.variable)
            .changes(gauge.phase.step(walk, second - 1), gauge.phase.step(walk, second));
        steps.map(|step| (step, gauge.variable.as_str())).collect::<Vec<_>>()
    };
    let [old, new] = [gauge.after(scene.walk, second - 1)?, gauge.after(scene.walk, second)?]
        .map(|value| value + gauge.offset);
    let name = shown(&gauge.variable);
    // Of two changes in one second, the one that a plain second does not have is the one to look at.
    let straight = scene.mirrors.easy.first().filter(|walk| walk.seconds() > 2);
    let plain_lines = |walk: &Walk<'_>| -> Vec<_> {
        changes(walk, 2)
            .iter()
            .map(|&(step, name)| walk.game.recording.writer(step, name, scene.source))
            .collect()
    };
    let plain_lines = straight.map(plain_lines).unwrap_or_default();
    let is_unusual = |&(step, variable): &(usize, &str)| !plain_lines.contains(&scene.writer(step, variable));
    Some(match changes(scene.walk, second).into_iter().max_by_key(is_unusual) {
        Some((step, variable)) => {
            let line = scene.writer(step, variable);
            (
                line,
                format!(
                    "`{name}` is {old} before it and {new} after it. It is changed by {}{}",
                    by(line),
                    stop(line)
                ),
            )
        }
        None => {
            let line = scene
                .usual_writer(|walk| (1..walk.seconds()).flat_map(|second| changes(walk, second)).collect());
            (line, format!("`{name}` stays {old}.{}", elsewhere(line, "changes it")))
        }
    })
}

/// The program has ended with a wrong answer, and its head never left the true path.
pub fn stops(scene: &Scene<'_>) -> Option<Departure> {
    let (head, walk, game) = (&scene.mirrors.head, scene.walk, scene.walk.game);
    let (last, fatal) = (walk.seconds(), game.seconds());
    // A program that counts further may have played on in other variables.
    let most_counted = last as i64 + i64::from(!head.looks_ahead || !enters_another_loop(scene));
    if last < fatal && game.answer.is_some_and(|answer| answer > most_counted) {
        return None;
    }
    let lines = way_out(scene);
    let line = *lines.last()?;
    let printed = game.answer.map_or("no answer".into(), |answer| answer.to_string());
    let fact = if last == fatal {
        format!("It makes the fatal move in second {fatal}, but the program prints {printed}.")
    } else {
        format!(
            "Its last move is in second {last}, to {}. The snake is still alive there, but the program prints {printed}.",
            written(game.head(last))
        )
    };
    let mut paragraphs = vec![
        format!("Your `{}` is the head. It never leaves the true path.{}", head.name(), counting(head.first)),
        format!("{fact} It leaves its loop at line {line}:"),
    ];
    paragraphs.extend(lines.iter().map(|&line| quote(scene.source, line)));
    let is_unseen_move = !head.looks_ahead && last < fatal && game.answer == Some(last as i64 + 1);
    let is_miscounted = last == fatal && game.answer.is_some();
    let clock =
        scene.mirrors.clock.as_ref().filter(|_| is_miscounted).map(|clock| shown(&clock.variable).to_owned());
    let part = if is_miscounted { Part::Clock } else { Part::End };
    let second = last + usize::from(is_unseen_move);
    Some(Departure { second, drawn_second: second, part, variable: clock, line: Some(line), paragraphs })
}

/// Whether, after the head's last move, the program comes to a loop that it has not been in.
fn enters_another_loop(scene: &Scene<'_>) -> bool {
    let walk = scene.walk;
    let (before, after) = walk.game.recording.steps.split_at(walk.moves[walk.seconds()].0);
    let is_new = |line: &u32| before.iter().all(|step| step.line != Some(*line));
    after.iter().filter_map(|step| step.line).filter(is_new).any(|line| {
        let code = text_of(scene.source, line);
        is_loop_header(code) || pattern!(r"^\W*do\b").is_match(code)
    })
}

/// The last test of the game's loop that ran, and then the `break` or `return` that it led to.
fn way_out(scene: &Scene<'_>) -> Vec<u32> {
    let (walk, steps) = (scene.walk, &scene.walk.game.recording.steps);
    let walks = || scene.mirrors.easy.iter().chain([walk]);
    // A loop over the seconds may be called from a loop over the turns.
    let tops = walks().flat_map(|walk| {
        (1..walk.seconds()).filter_map(|second| Some(&walk.game.recording.steps[walk.loop_top(second)?]))
    });
    let loops: BTreeSet<_> = tops.map(|top| (Reverse(top.depth), &top.function)).collect();
    let rounds = walks()
        .flat_map(|walk| &walk.game.recording.steps[walk.moves[1].0 - 1..walk.moves[walk.seconds()].0]);
    let in_loop: BTreeSet<u32> = rounds.filter_map(|step| step.line).collect();

    let code = |line| text_of(scene.source, line);
    let mut ended_by_itself = Vec::new();
    for (_, function) in loops {
        let last_round = steps[..walk.moves[walk.seconds()].0]
            .iter()
            .rposition(|step| step.function == *function)
            .unwrap_or(0);
        let after_last_move = steps[last_round..].iter().filter(|step| step.function == *function);
        let mut lines: Vec<u32> = after_last_move
            .filter_map(|step| step.line)
            .filter(|&line| code(line).contains(char::is_alphanumeric))
            .collect();
        // What runs below the loop, such as a last `return`, is not what ends it.
        let whole_loop = lines.first().and_then(|&line| loops_around(scene.source, line).last());
        if let Some(whole_loop) = &whole_loop {
            lines.truncate(lines.iter().take_while(|line| whole_loop.contains(line)).count());
        }
        let is_header = |line| is_loop_header(code(line));
        let Some(last) =
            lines.iter().rposition(|&line| in_loop.contains(&line) || is_header(line) && line < lines[0])
        else {
            continue;
        };
        let mut way = lines.split_off(last);
        match way.iter().position(|&line| is_exit(code(line))) {
            _ if is_header(way[0]) => {
                ended_by_itself = vec![way[0]];
                continue;
            }
            Some(exit) => way.truncate(exit + 1),
            // A debugger does not stop on a `break` that the compiler has joined to its test.
            None if whole_loop.is_some() => {}
            // No line says that it leaves, as when a function falls off its end.
            None => continue,
        }
        let test = way.iter().copied().rfind(|&line| is_test(code(line))).unwrap_or(way[0]);
        let mut named = vec![test, way[way.len() - 1]];
        named.dedup();
        return named;
    }
    ended_by_itself
}
