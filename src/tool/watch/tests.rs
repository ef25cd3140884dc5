//! The understanding, on recorded snapshots, so that it is tested without any other language's tools.
//!
//! `SNAKEDIFF_BLESS=yes cargo test recorded` records them again, from the programs beside them.

use std::path::PathBuf;

use super::code::Code;
use super::games::{EASY, Game};
use super::recording::Recording;
use super::session;
use super::sighting::{Sighting, understand};
use crate::harness::case::case;
use crate::harness::diagnose::Diagnosis;
use crate::harness::subject::{Failure, Verdict};
use crate::tool::program::{Options, Program, Solution};
use crate::words::Say;

/// What is made of the recordings of `tests/recordings/NAME` on `text`.
fn sighting(name: &str, text: &str) -> Sighting {
    let source: PathBuf = [env!("CARGO_MANIFEST_DIR"), "tests", "recordings", name].iter().collect();
    let stored = source.with_extension("snapshots");
    if std::env::var_os("SNAKEDIFF_BLESS").is_some() {
        let program = Program::prepare(&Solution::File(source.clone()), Options::default()).unwrap();
        let logs = session::record(&program, Options::default(), &case(text)).unwrap().unwrap();
        let printed = logs.iter().map(|log| format!("# It printed {}\n{}", log.output.trim(), log.snapshots));
        std::fs::write(&stored, printed.collect::<String>()).unwrap();
    }
    let stored = std::fs::read_to_string(stored).unwrap();
    let logs = stored.split("# It printed ").skip(1).map(|log| log.split_once('\n').unwrap());
    let code = Code::new(name, std::fs::read_to_string(source).unwrap());
    let games = EASY.iter().chain([&text]).zip(logs);
    let mut easy: Vec<Game> = games
        .map(|(text, (answer, log))| Game::new(case(text), Recording::parse(log, &code), answer.parse().ok()))
        .collect();
    let game = easy.pop().unwrap();
    let failure = Failure::new(Verdict::WrongAnswer, game.truth.seconds(), game.answer.unwrap());
    assert!(!game.is_answered_rightly());
    understand(&code, &easy, Some(&game), Some(&failure), &mut Diagnosis::default())
}

#[test]
fn recorded_programs_are_understood() {
    for (name, text) in [
        ("time_stamps.py", "4 3 1 2 1 3 2 3 3 2 D 3 D 4 D"),
        ("objects.js", "4 3 1 2 1 3 2 3 3 2 D 3 D 4 D"),
        ("recursion.cpp", "3 0 4 2 D 3 D 4 D 9 L"),
        ("Headless.java", "5 0 2 3 D 5 L"),
    ] {
        let Sighting { departure, playback, .. } = sighting(name, text);
        let departure = departure.unwrap_or_else(|| panic!("nothing is made of {name}"));
        let heads: Vec<_> = playback.unwrap().game.states().iter().map(|state| state.head).collect();
        let json = serde_json::to_string(&departure).unwrap();
        let paragraphs: Vec<_> = departure.paragraphs.iter().map(Say::english).collect();
        insta::assert_snapshot!(name, format!("{json}\n{}\n{heads:?}", paragraphs.join("\n")));
    }
}

#[test]
fn a_change_after_a_return_is_not_laid_on_the_callees_last_line() {
    let source =
        &Code::new("a.py", "def turn(d):\n    return d + 1  # the way\nway = turn(0)\nboard = 1\n".into());
    let step = |line, function, depth, gap, set| {
        format!(r#"{{"line":{line},"in":"{function}","depth":{depth},"gap":{gap},"set":{{{set}}}}}"#)
    };
    let steps = [
        step(3, "main", 1, false, ""),
        step(2, "turn", 2, false, ""),
        step(4, "main", 1, false, r#""way":1"#),
        step(5, "main", 1, true, r#""board":1"#),
    ];
    let recording = Recording::parse(&(steps.join("\n") + "\n{\"line\": 6, \"in"), source);
    assert_eq!([recording.writer(2, "way", source), recording.writer(3, "board", source)], [Some(3), None]);
    assert_eq!((recording.steps.len(), recording.is_complete), (4, false));
}
