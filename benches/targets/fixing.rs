//! How long a fix takes, and how many candidates are tried in a second.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::{median, repository, snakediff, timed};

/// The right text, and the wrong.
type Slip = (&'static str, &'static str);

/// The language, its reference program, and slips to make in it.
const PROGRAMS: [(&str, &str, [Slip; 3]); 4] = [
    (
        "Python",
        "deque_grid.py",
        [
            ("column <= size", "column < size"),
            ("occupied[row][column] = True", "pass"),
            ("body.popleft()", "body.pop()"),
        ],
    ),
    (
        "JavaScript",
        "time_stamps.js",
        [
            ("<= length", "< length"),
            ("visitedAt[1][1] = 0;", ""),
            ("apples[row][column] = false;", ""),
        ],
    ),
    (
        "Java",
        "Main.java",
        [
            ("{0, -1}", "{0, 1}"),
            ("grid[1][1] = SNAKE;", ""),
            ("grid[row][column] = SNAKE;", "grid[column][row] = SNAKE;"),
        ],
    ),
    (
        "C++",
        "tail_replay.cpp",
        [
            ("head.column > size", "head.column >= size"),
            ("snake[1][1] = true;", ""),
            ("apple[head.row][head.column] = false;", ""),
        ],
    ),
];

pub fn run(scratch: &Path) {
    println!(
        "| Language | To a fix | To the report alone | Candidates a second |\n| --- | --- | --- | --- |"
    );
    for (language, name, slips) in PROGRAMS {
        let right =
            fs::read_to_string(repository("reference").join(name)).expect("a reference program");
        // The report, the seconds that the search for a fix adds, and the seconds without it.
        let test = |source: String, time: &str| {
            fs::write(scratch.join(name), source).expect("a file");
            let run = |time| {
                timed(
                    &mut snakediff(
                        scratch,
                        &format!("test {name} --json --seed 1 --fix-time {time}"),
                    ),
                    1,
                )
            };
            let [_fill_the_cache, (_, alone), (report, all)] = ["0s", "0s", time].map(run);
            (
                serde_json::from_str::<Value>(&report).expect("a report"),
                all - alone,
                alone,
            )
        };
        let runs = slips.map(|(old, new)| test(right.replacen(old, new, 1), "60s"));
        runs.iter()
            .for_each(|(report, ..)| assert!(report["fix"].is_object(), "{report}"));
        let [to_fix, alone] = [
            median(runs.iter().map(|run| run.1)),
            median(runs.iter().map(|run| run.2)),
        ];

        // No edit fixes a part of these answers, so the search takes all its time.
        let hopeless = ["return second", "return clock", "log(second"]
            .iter()
            .fold(right, |text, answer| {
                text.replace(answer, &format!("{answer} * 7 % 1000 + 37"))
            });
        let (report, seconds, _) = test(hopeless, "10s");
        let note = report["notes"][0]
            .as_str()
            .expect("a note")
            .replace(',', "");
        let tried = note.split(' ').find_map(|word| word.parse::<f64>().ok());
        let rate = tried.expect("no fix is found") / seconds;
        println!("| {language} | {to_fix:.1} s | {alone:.1} s | {rate:.0} |");
    }
    println!();
}
