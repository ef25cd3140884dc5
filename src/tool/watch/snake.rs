//! Traces a missed or imagined bite back to the body, the length or the apples.

use super::departure::{Departure, Part, Scene, by, counting, elsewhere, stop};
use super::games::{START, Spot, Spots, written};
use super::gauges::Gauge;
use super::mirrors::Mirror;
use super::recording::shown;
use super::walk::Walk;

/// The program goes on where the true snake hits itself.
pub fn behind_missed_bite(scene: &Scene<'_>) -> Option<Departure> {
    let game = scene.walk.game;
    let (fatal, cell) = (game.seconds(), game.head(game.seconds()));
    game.is_on_board(cell).then(|| cause(scene, fatal, cell, false))?
}

/// The program stops where the true snake is safe.
pub fn behind_false_bite(scene: &Scene<'_>) -> Option<Departure> {
    let (walk, game) = (scene.walk, scene.walk.game);
    let second = walk.seconds() + usize::from(!scene.mirrors.head.looks_ahead);
    let has_been_there = |cell| (0..second).any(|then| game.head(then) == cell);
    (second < game.seconds() && game.answer == Some(second as i64) && has_been_there(game.head(second)))
        .then(|| cause(scene, second, game.head(second), true))?
}

/// Why, as the head comes to `cell` in `second`, the program has it as snake or as free.
fn cause(scene: &Scene<'_>, second: usize, cell: Spot, is_taken_for_snake: bool) -> Option<Departure> {
    let (mirrors, walk) = (scene.mirrors, scene.walk);
    let is_misled = |mirror: &&Mirror| mirror.after(walk, second - 1).contains(&cell) == is_taken_for_snake;
    let faults =
        mirrors.bodies.iter().filter(is_misled).map(|mirror| wrong_body(scene, mirror, second - 1, cell));
    let of_body = faults
        .filter(|found| found.second > 0 || !scene.is_start_cell_harmless)
        .min_by_key(|found| found.second);
    let of_snake = match (&of_body, &mirrors.length) {
        (None, Some(gauge)) if mirrors.bodies.is_empty() => wrong_length(scene, gauge, second - 1),
        _ => of_body,
    };
    if of_snake.is_none() && !mirrors.bodies.is_empty() {
        return None;
    }
    let until = of_snake.as_ref().map_or(second - 1, |found| found.second);
    let of_apples = mirrors.apples.iter().find_map(|mirror| wrong_apple(scene, mirror, until));
    of_apples.or_else(|| uneaten_apple(scene, of_snake.as_ref()?.second)).or(of_snake)
}

/// The last step in `second` at which `cell` enters or leaves the mirror.
fn last_change(mirror: &Mirror, walk: &Walk<'_>, second: usize, cell: Spot) -> Option<usize> {
    let from = if second == 0 { 0 } else { mirror.phase.step(walk, second - 1) };
    let holds = |step| mirror.view.read(walk.game, step).contains(&cell);
    let mut steps =
        walk.game.recording.timeline(&mirror.view.variable).changes(from, mirror.phase.step(walk, second));
    steps.rfind(|&step| holds(step) != holds(step - 1))
}

/// The line that in other seconds makes the mirror hold, or stop holding, the cell that `cell` picks.
fn usual_writer(
    scene: &Scene<'_>,
    mirror: &Mirror,
    is_gained: bool,
    cell: impl Fn(&Walk<'_>, usize) -> Option<Spot>,
) -> Option<u32> {
    scene.usual_writer(|walk| {
        let change = |second| {
            let cell = cell(walk, second)?;
            let step = last_change(mirror, walk, second, cell)?;
            (mirror.view.read(walk.game, step).contains(&cell) == is_gained).then_some(step)
        };
        let steps = (1..=walk.comparable(&scene.mirrors.head)).filter_map(change);
        steps.map(|step| (step, mirror.view.variable.as_str())).collect()
    })
}

fn introduction(mirror: &Mirror, what: &str) -> String {
    let (name, from_zero) = (shown(&mirror.view.variable), counting(mirror.view.first));
    match mirror.view.mark() {
        Some(mark) => format!("Your `{name}` marks {what} with {mark}.{from_zero}"),
        None => format!("Your `{name}` holds the cells of {what}.{from_zero}"),
    }
}

/// `mirror` is wrong about `cell` after `last`. This finds when it began to be wrong, and how.
fn wrong_body(scene: &Scene<'_>, mirror: &Mirror, last: usize, cell: Spot) -> Departure {
    let (walk, game, variable) = (scene.walk, scene.walk.game, &mirror.view.variable);
    let name = shown(variable);
    let entering =
        |walk: &Walk<'_>, second: usize| Some(walk.game.head(second - usize::from(mirror.is_headless)));
    let (add, remove) = if mirror.view.is_grid() { ("marks", "clears") } else { ("adds", "removes") };
    let mut sentences =
        vec![introduction(mirror, if mirror.is_headless { "the snake's body" } else { "the snake" })];

    let is_start_unmarked = cell == START
        && game.length(last) > last
        && (0..=last).all(|second| !mirror.after(walk, second).contains(&START));
    let Some(second) = (1..=last)
        .rev()
        .take_while(|&second| !mirror.is_body(walk, second))
        .last()
        .filter(|_| !is_start_unmarked)
    else {
        // Only the forgiven start cell is left to be wrong.
        let lost = (1..=last).rfind(|&second| mirror.after(walk, second - 1).contains(&START));
        let line = match lost {
            Some(second) => {
                last_change(mirror, walk, second, START).and_then(|step| scene.writer(step, variable))
            }
            None => usual_writer(scene, mirror, true, entering),
        };
        sentences.push(match lost {
            Some(second) => format!(
                "In second {second} the tail stays on (1, 1), but {} {remove} that cell{}",
                by(line),
                stop(line)
            ),
            None => format!(
                "The snake starts on (1, 1), but `{name}` does not have that cell as snake.{}",
                elsewhere(line, &format!("{add} a new cell"))
            ),
        });
        let mut departure = scene.departure(lost.unwrap_or(0), Part::Body, name.into(), line, sentences);
        departure.paragraphs.push(format!(
            "So `{name}` has no snake on (1, 1) when the head comes back there in second {}.",
            last + 1
        ));
        return Departure { drawn_second: last, ..departure };
    };
    if second > 1 && mirror.after(walk, second - 1) == mirror.due(game, second - 1) {
        sentences[0] += &format!(" It is still right after second {}.", second - 1);
    }

    let (held, due) = (mirror.after(walk, second), mirror.due(game, second));
    let was_never_marked = |&cell: &Spot| {
        cell == START && game.length(second) > second && !mirror.after(walk, second - 1).contains(&START)
    };
    let wrong: Spots = held
        .symmetric_difference(&due)
        .copied()
        .filter(|cell| held.contains(cell) || !was_never_marked(cell))
        .collect();
    let tail = game.vacated(second).map_or(
        format!(
            "the snake eats an apple and its tail stays on {}",
            written(game.head(second + 1 - game.length(second)))
        ),
        |cell| format!("the tail leaves {}", written(cell)),
    );
    let head = format!("the head moves to {}", written(game.head(second)));
    let written_wrongly = wrong
        .iter()
        .filter_map(|&cell| Some((cell, last_change(mirror, walk, second, cell)?)))
        .max_by_key(|&(_, step)| step);
    let (line, what) = match (written_wrongly, wrong.iter().find(|cell| due.contains(cell))) {
        (Some((cell, step)), _) => {
            let line = scene.writer(step, variable);
            let is_about_tail =
                cell != game.head(second) && held.contains(&game.head(second)) != mirror.is_headless;
            let (truth, verb) =
                (if is_about_tail { tail } else { head }, if held.contains(&cell) { add } else { remove });
            (line, format!("{truth}, but {} {verb} {}{}", by(line), written(cell), stop(line)))
        }
        (None, Some(&cell)) => match overwriting(scene, mirror, second, cell) {
            Some((line, mark)) => (
                line,
                format!(
                    "{} must become snake, but {} sets it to {mark}{}",
                    written(cell),
                    by(line),
                    stop(line)
                ),
            ),
            None => {
                let line = usual_writer(scene, mirror, true, entering);
                (
                    line,
                    format!(
                        "{} must become snake, but `{name}` does not get it.{}",
                        written(cell),
                        elsewhere(line, &format!("{add} the new cell"))
                    ),
                )
            }
        },
        (None, None) => {
            let line = usual_writer(scene, mirror, false, |walk, second| walk.game.vacated(second));
            let kept = wrong.iter().copied().map(written).collect::<Vec<_>>().join(" and ");
            (
                line,
                format!(
                    "{tail}, but `{name}` keeps {kept}.{}",
                    elsewhere(line, &format!("{remove} the tail"))
                ),
            )
        }
    };
    sentences.push(format!("In second {second} {what}"));
    scene.departure(second, Part::Body, name.into(), line, sentences)
}

/// The line that gives `cell` of a grid another mark in `second`, and that mark.
fn overwriting(
    scene: &Scene<'_>,
    mirror: &Mirror,
    second: usize,
    cell: Spot,
) -> Option<(Option<u32>, String)> {
    let (walk, view) = (scene.walk, &mirror.view);
    let mut steps = walk
        .game
        .recording
        .timeline(&view.variable)
        .changes(mirror.phase.step(walk, second - 1), mirror.phase.step(walk, second));
    let step = steps
        .rfind(|&step| view.mark_on(walk.game, step, cell) != view.mark_on(walk.game, step - 1, cell))?;
    Some((scene.writer(step, &view.variable), view.mark_on(walk.game, step, cell)?.to_string()))
}

fn wrong_length(scene: &Scene<'_>, gauge: &Gauge, last: usize) -> Option<Departure> {
    let (walk, game, name) = (scene.walk, scene.walk.game, shown(&gauge.variable));
    let second = (1..=last)
        .rev()
        .take_while(|&second| gauge.after(walk, second) != Some(game.length(second) as i64))
        .last()?;
    let (line, what) = super::ending::misread(scene, gauge, second)?;
    let truth = if game.truth.grew(second) { "eats an apple" } else { "eats no apple" };
    let sentences = vec![
        format!("Your `{name}` goes up when the snake grows."),
        format!("In second {second} the snake {truth}, but {what}"),
    ];
    Some(scene.departure(second, Part::Length, name.into(), line, sentences))
}

/// The first cell up to second `until` on which the head finds an apple that is not there, or misses one.
fn wrong_apple(scene: &Scene<'_>, mirror: &Mirror, until: usize) -> Option<Departure> {
    let (walk, game, name) = (scene.walk, scene.walk.game, shown(&mirror.view.variable));
    let is_wrong = |second: usize, cell: Spot| {
        mirror.after(walk, second).contains(&cell) != game.apples(second).contains(&cell)
    };
    let arrival = (1..=until).find(|&second| is_wrong(second - 1, game.head(second)))?;
    let wrong_cells = |second| &mirror.after(walk, second) ^ &game.apples(second);
    let second = (0..arrival).rev().take_while(|&second| !wrong_cells(second).is_empty()).last()?;
    let cell = Some(game.head(arrival))
        .filter(|&cell| is_wrong(second, cell))
        .or(wrong_cells(second).first().copied())?;
    let (has_apple, place) = (mirror.after(walk, second).contains(&cell), written(cell));
    let writer =
        |cell| last_change(mirror, walk, second, cell).map(|step| scene.writer(step, &mirror.view.variable));
    let misplaced = mirror.after(walk, 0).difference(&game.apples(0)).next().copied().filter(|_| second == 0);
    let (line, what) = match (writer(cell), misplaced) {
        (Some(line), _) if has_apple => (
            line,
            format!("There must be no apple on {place}, but {} puts one there{}", by(line), stop(line)),
        ),
        (Some(line), _) => {
            (line, format!("There must be an apple on {place}, but {} takes it away{}", by(line), stop(line)))
        }
        (None, _) if has_apple => (None, format!("There must be no apple on {place}, but `{name}` has one.")),
        (None, Some(other)) => {
            let line = writer(other).flatten();
            let wrongly = format!(
                "{} puts one on {}, where the input has none{}",
                by(line),
                written(other),
                stop(line)
            );
            (line, format!("It has no apple on {place}, and {wrongly}"))
        }
        (None, None) => (None, format!("There must be an apple on {place}, but `{name}` has none.")),
    };
    let when = if second == 0 { "before the first move".into() } else { format!("after second {second}") };
    let sentences =
        vec![introduction(mirror, "the apples"), format!("`{name}` holds the wrong apples {when}. {what}")];
    Some(scene.departure(second, Part::Apples, name.into(), line, sentences))
}

/// For a snake that grows in `second` on a cell whose apple it has eaten before.
fn uneaten_apple(scene: &Scene<'_>, second: usize) -> Option<Departure> {
    let (mirrors, walk, game) = (scene.mirrors, scene.walk, scene.walk.game);
    let cell = game.head(second);
    let meal = (1..second).find(|&then| game.head(then) == cell && game.truth.grew(then))?;
    let is_longer = |body: &Mirror| body.after(walk, second).len() > body.due(game, second).len();
    let mirror = mirrors.listed_apples.first().filter(|mirror| {
        mirrors.apples.is_empty()
            && mirrors.bodies.iter().all(is_longer)
            && mirror.after(walk, second - 1).contains(&cell)
    })?;
    let name = shown(&mirror.view.variable);
    let what = format!(
        "In second {meal} the snake eats the apple on {}, but `{name}` keeps it. In second {second} the head comes back, and your snake grows again.",
        written(cell)
    );
    Some(scene.departure(
        meal,
        Part::Apples,
        name.into(),
        None,
        vec![introduction(mirror, "the apples"), what],
    ))
}
