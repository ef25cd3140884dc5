//! Where the program's state leaves the true game.
//!
//! A variable can be wrong and yet do no harm. So the search starts from what went wrong in the
//! end (a wrong move, a wrong death or a wrong count) and works back to its cause.

use serde::Serialize;

use super::games::written;
use super::head::Head;
use super::heading::Compass;
use super::mirrors::Mirrors;
use super::source::text_of;
use super::walk::Walk;
use super::{ending, snake};
use crate::harness::case::Side;
use crate::harness::subject::Verdict;
use crate::tool::text::clipped;

/// Its fields are public interface, in JSON.
#[derive(Clone, Debug, Serialize)]
pub struct Departure {
    /// 0 is before the first move.
    pub second: usize,
    pub part: Part,
    pub variable: Option<String>,
    pub line: Option<u32>,
    /// The second in which a board shows it best.
    #[serde(skip)]
    pub drawn_second: usize,
    /// One that starts with a space quotes the source.
    #[serde(skip)]
    pub paragraphs: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Part {
    Head,
    Heading,
    Body,
    Length,
    Apples,
    Clock,
    /// The state is right, but the program stops too early or plays on.
    End,
}

/// The real case, with all that has been learnt of the program.
pub struct Scene<'a> {
    pub mirrors: &'a Mirrors<'a>,
    pub walk: &'a Walk<'a>,
    pub source: &'a str,
    /// Its answers fit mistakes that have nothing to do with the start cell.
    pub is_start_cell_harmless: bool,
}

impl Scene<'_> {
    /// The line that changed `variable` at `step` of the real case.
    pub fn writer(&self, step: usize, variable: &str) -> Option<u32> {
        self.walk.game.recording.writer(step, variable, self.source)
    }

    /// The line that moved the head in `second`.
    pub fn mover(&self, second: usize) -> Option<u32> {
        let (head, moves) = (&self.mirrors.head, &self.walk.moves);
        let step = moves[second].0;
        let has_changed = |name: &&String| self.walk.game.recording.timeline(name).changes_at(step);
        self.writer(step, [&head.row, &head.column].into_iter().find(has_changed)?)
    }

    /// The line that most often makes a change of some kind. `steps` finds those changes in a game.
    pub fn usual_writer<'v>(&self, steps: impl Fn(&Walk<'_>) -> Vec<(usize, &'v str)>) -> Option<u32> {
        let writers = |walk: &Walk<'_>| {
            steps(walk)
                .into_iter()
                .filter_map(|(step, name)| walk.game.recording.writer(step, name, self.source))
                .collect::<Vec<_>>()
        };
        // The real case shows best which of two copies of a loop is meant.
        let lines = Some(writers(self.walk))
            .filter(|lines| !lines.is_empty())
            .unwrap_or_else(|| self.mirrors.easy.iter().flat_map(writers).collect());
        lines.iter().copied().max_by_key(|line| lines.iter().filter(|other| *other == line).count())
    }

    /// `sentences` end by naming `line`, if there is one, and it is quoted after them.
    pub fn departure(
        &self,
        second: usize,
        part: Part,
        variable: String,
        line: Option<u32>,
        sentences: Vec<String>,
    ) -> Departure {
        let paragraphs = sentences.into_iter().chain(line.map(|line| quote(self.source, line))).collect();
        Departure { second, drawn_second: second, part, variable: Some(variable), line, paragraphs }
    }
}

pub fn quote(source: &str, line: u32) -> String {
    format!(" {line:>4} | {}", clipped(text_of(source, line)))
}

/// The subject of a sentence about what some line does.
pub fn by(line: Option<u32>) -> String {
    line.map_or("the program".into(), |line| format!("line {line}"))
}

/// A sentence to follow one about a change that is left out.
pub fn elsewhere(line: Option<u32>, what: &str) -> String {
    line.map(|line| format!(" Line {line} {what} in other seconds:")).unwrap_or_default()
}

/// What ends a sentence that names `line`, before its quotation.
pub fn stop(line: Option<u32>) -> &'static str {
    if line.is_some() { ":" } else { "." }
}

pub fn counting(first: i64) -> &'static str {
    if first == 0 { " (It counts rows and columns from 0. This report counts from 1.)" } else { "" }
}

pub fn find(scene: Scene<'_>, verdict: Verdict) -> Option<Departure> {
    let (mirrors, walk, game) = (scene.mirrors, scene.walk, scene.walk.game);
    if let Some(departure) = wrong_start(&scene) {
        return Some(departure);
    }
    let followed = walk.followed();
    if followed < walk.seconds().min(game.seconds()) {
        let second = followed + 1;
        let steered = mirrors.heading.as_ref().and_then(|compass| wrong_heading(&scene, compass, second));
        return Some(steered.unwrap_or_else(|| wrong_move(&scene, second)));
    }
    // A head that does not look ahead has made the fatal move only if it took it for a safe one.
    let has_survived = !mirrors.head.looks_ahead
        && game.answer > Some(game.seconds() as i64)
        && walk.loops_after_last_move();
    if walk.seconds() > game.seconds() || walk.seconds() == game.seconds() && has_survived {
        return Some(snake::behind_missed_bite(&scene).unwrap_or_else(|| ending::plays_on(&scene)));
    }
    if verdict != Verdict::WrongAnswer || !walk.is_whole {
        return None;
    }
    let unseen_turn =
        mirrors.heading.as_ref().filter(|_| !mirrors.head.looks_ahead && followed < game.seconds());
    (unseen_turn
        .filter(|_| game.answer == Some(followed as i64 + 1))
        .and_then(|compass| wrong_heading(&scene, compass, followed + 1)))
    .or_else(|| snake::behind_false_bite(&scene))
    .or_else(|| ending::wrong_clock(&scene))
    .or_else(|| missed_move(&scene))
    .or_else(|| ending::stops(&scene))
}

/// For a head that is set on (1, 2) before the loop, and whose first counted move then leaves it.
fn wrong_start(scene: &Scene<'_>) -> Option<Departure> {
    let (head, straight) = (&scene.mirrors.head, scene.mirrors.easy.first()?);
    let steps = &straight.game.recording.steps;
    let first = straight.moves[1].0;
    let is_set_once = steps[first + 1..].iter().all(|later| later.ran != steps[first].ran)
        && steps[first].depth <= steps[first - 1].depth;
    let is_uncounted = straight.game.answer == Some(straight.seconds() as i64 - i64::from(head.looks_ahead));
    let turns_late =
        scene.mirrors.easy.iter().all(|walk| (1..=walk.followed()).all(|second| walk.moves[second].1.0 == 1));
    let line = scene.mover(1).filter(|_| is_set_once && is_uncounted && turns_late)?;
    let sentences = vec![
        introduction(head, 0),
        format!("The snake starts on (1, 1), but before the first move line {line} puts the head on (1, 2):"),
    ];
    Some(scene.departure(0, Part::Head, head.name(), Some(line), sentences))
}

/// For a head that is right up to second `last`.
fn introduction(head: &Head, last: usize) -> String {
    let so_far =
        if last > 0 { format!(" It follows the true game until second {last}.") } else { String::new() };
    format!("Your `{}` is the head.{so_far}{}", head.name(), counting(head.first))
}

fn wrong_move(scene: &Scene<'_>, second: usize) -> Departure {
    let (head, line) = (&scene.mirrors.head, scene.mover(second));
    let [due, reached] = [scene.walk.game.head(second), scene.walk.moves[second].1].map(written);
    let sentences = vec![
        introduction(head, second - 1),
        format!(
            "In second {second} the head must move to {due}, but {} moves it to {reached}{}",
            by(line),
            stop(line)
        ),
    ];
    scene.departure(second, Part::Head, head.name(), line, sentences)
}

/// For a head that stays where it is, though the line that made its last move runs again.
fn missed_move(scene: &Scene<'_>) -> Option<Departure> {
    let (head, walk, game) = (&scene.mirrors.head, scene.walk, scene.walk.game);
    let (last, second) = (walk.seconds(), walk.seconds() + 1);
    let (moved, later) = game.recording.steps[walk.moves[last].0..].split_first()?;
    let is_tried = head.looks_ahead
        && last < game.seconds()
        && game.answer == Some(second as i64)
        && later.iter().any(|step| step.ran == moved.ran);
    let is_vertical = is_tried.then(|| game.head(second).0 != game.head(last).0)?;
    let variable = if is_vertical { &head.row } else { &head.column };
    let line = scene.usual_writer(|walk| {
        let along =
            |&second: &usize| walk.heading(second).is_some_and(|way| (way.offset().0 != 0) == is_vertical);
        let has_changed = |&step: &usize| walk.game.recording.timeline(variable).changes_at(step);
        let steps = (1..=walk.seconds()).filter(along).map(|second| walk.moves[second].0);
        steps.filter(has_changed).map(|step| (step, variable.as_str())).collect()
    });
    let [due, kept] = [game.head(second), game.head(last)].map(written);
    let sentences = vec![
        introduction(head, last),
        format!(
            "In second {second} the head must move to {due}, but it stays on {kept}.{}",
            elsewhere(line, "moves it")
        ),
    ];
    Some(Departure {
        drawn_second: last,
        ..scene.departure(second, Part::Head, head.name(), line, sentences)
    })
}

/// Why the move of `second` goes the wrong way, if the heading is why.
fn wrong_heading(scene: &Scene<'_>, compass: &Compass, second: usize) -> Option<Departure> {
    let (walk, truth, name) = (scene.walk, &scene.walk.game.truth, compass.name());
    let has_moved = second <= walk.seconds();
    let before_move = if has_moved { walk.before_move(second) } else { walk.after_last_move() };
    let (value, due) = (compass.value(walk, before_move), truth.heading(second));
    let way =
        compass.way(&value).filter(|&way| way != due && (!has_moved || walk.heading(second) == Some(way)))?;
    let value = value.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");

    let earlier = second - 1;
    let duty = match truth.heading(earlier).side_to(due) {
        Some(side) => format!("After second {earlier} the snake must turn {side} and face {due}"),
        None if earlier == 0 => format!("Before the first move the snake must face {due}"),
        None => format!("After second {earlier} the snake must still face {due}"),
    };
    let changes = compass.changes(walk, walk.before_move(earlier), before_move);
    let (line, fault) = match changes.last() {
        Some(&(step, variable)) => {
            let line = scene.writer(step, variable);
            (line, format!("but {} sets `{name}` to {value}{}", by(line), stop(line)))
        }
        None => {
            let side = truth.heading(earlier).side_to(due).unwrap_or(Side::Right);
            let line = scene.usual_writer(|walk| {
                let turns = (2..=walk.followed()).filter(|&at| {
                    walk.game.truth.heading(at - 1).side_to(walk.game.truth.heading(at)) == Some(side)
                });
                turns
                    .filter_map(|at| {
                        compass.changes(walk, walk.before_move(at - 1), walk.before_move(at)).first().copied()
                    })
                    .collect()
            });
            (line, format!("but `{name}` stays {value}.{}", elsewhere(line, &format!("turns {side}"))))
        }
    };
    let sentences = vec![format!("Your `{name}` is the heading."), format!("{duty}, {fault}")];
    let mut departure = scene.departure(earlier, Part::Heading, name, line, sentences);
    departure.drawn_second = second.min(walk.seconds());
    let path = written(walk.game.head(second));
    departure.paragraphs.push(match walk.moves.get(second) {
        Some(&(_, reached)) => format!(
            "So in second {second} the head leaves the true path. It moves {way} to {}, not to {path}.",
            written(reached)
        ),
        None => format!("With that value the head moves {way}. In second {second} it must move to {path}."),
    });
    Some(departure)
}
