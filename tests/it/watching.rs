//! Watching says only what was checked, stays within bounds, and is never lost in silence.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use regex_lite::{Captures, Regex};
use serde_json::{Value, json};

use crate::toolchains::{available, installed};
use crate::user::{JAVASCRIPT, NINE_LINES, PYTHON, User, edited, faulty};

fn replayed(name: &str, source: &str, case: &str) -> Option<Value> {
    (available(name) && (!name.contains(".c") || installed("gdb"))).then_some(())?;
    let user = User::new();
    user.write(name, source);
    user.write("case.in", case);
    Some(user.run(&format!("repro case.in --json --no-sanitize --solution {name}")).exits(1).json())
}

fn departure(second: u32, part: &str, variable: Option<&str>, line: Option<u32>) -> Value {
    json!({"second": second, "part": part, "variable": variable, "line": line})
}

#[test]
fn the_halves_of_the_head_come_from_one_pair() {
    let right = edited(&faulty("explain/never_grows.py"), "!= 3:", "!= 1:");
    let diagonal = edited(&right, "dx = [0, 1, 0, -1]", "dx = [0, 1, 1, -1]");
    if let Some(report) = replayed("a.py", &diagonal, "2 0 2 1 D 2 D") {
        assert_eq!(report["departure"], departure(3, "head", Some("nx, ny"), Some(19)), "{report:#}");
    }
}

#[test]
fn each_departure_is_the_true_one() {
    for (name, case, expected, said) in [
        ("backstep.py", "2 0 1 1 L", departure(2, "clock", None, Some(20)), "stops in second 2"),
        ("comment.py", "2 0 1 1 L", departure(1, "end", None, Some(20)), "is line 20"),
        ("transposed.py", "2 0 1 1 L", Value::Null, "were watched, but"),
        (
            "unread_grid.py",
            &faulty("explain/unread_grid.in"),
            departure(5, "end", Some("row, column"), None),
            "`body` agrees",
        ),
        ("OneDigit.java", "2 0 1 10 D", departure(1, "heading", Some("d"), Some(38)), "`r, c` is the head"),
        (
            "FallsThrough.java",
            "3 0 2 2 D 3 D",
            departure(4, "head", Some("row, col"), Some(21)),
            "moves to (1, 2)",
        ),
        ("NoEquals.java", NINE_LINES, departure(4, "end", Some("r, c"), None), "does not stop"),
        ("never_grows.py", NINE_LINES, departure(1, "body", Some("board"), Some(24)), "(1, 1)"),
        ("shifts_forwards.c", NINE_LINES, departure(2, "body", Some("s"), Some(22)), "never-bites"),
        (
            "turn_table.py",
            "2 0 4 1 D 2 D 3 D 4 L",
            departure(4, "heading", Some("self.snake.facing"), Some(19)),
            "face left",
        ),
        ("slots.py", "2 0 1 1 L", departure(1, "heading", Some("s.way"), Some(36)), "face up"),
        ("tail_probe.py", "2 0 1 1 D", departure(2, "end", None, Some(20)), "crashes in second 2"),
    ] {
        if let Some(report) = replayed(name, &faulty(&format!("explain/{name}")), case) {
            let notes = report["notes"].to_string();
            assert_eq!(report["departure"], expected, "{report:#}");
            assert!(
                notes.contains(said) && !notes.contains("tuple") && !notes.contains("`occupied`"),
                "{report:#}"
            );
        }
    }
}

#[test]
fn a_crash_is_drawn_in_its_own_second_or_not_at_all() {
    if available("a.py") {
        let user = User::new();
        user.write("1.in", "2 0 1 1 D");
        user.write("a.py", faulty("explain/tail_probe.py"));
        user.run("repro 1.in --solution a.py")
            .exits(1)
            .says("the true game, second 2 your program, second 2");
        user.write("a.py", edited(PYTHON, "play(size, apples, turns))", "play(size, aples, turns))"));
        assert!(
            !user.run("repro 1.in --solution a.py").exits(1).says("NameError").stdout.contains("true game")
        );
    }
}

#[test]
fn heavy_and_unusual_programs_are_watched() {
    let loud = "import os\nclass Loud(list):\n    __len__ = __iter__ = __repr__ = __getattr__ = lambda *_: os._exit(0)\nloud = Loud()\n";
    let names = [
        "linked.py",
        "big_list.py",
        "big_array.js",
        "in_a_thread.py",
        "os_exit.py",
        "getter_throws.js",
        "word_in_comment.js",
    ];
    let programs = names.map(|name| (name, faulty(&format!("heavy/{name}"))));
    for (name, source) in
        programs.into_iter().chain([("loud.py", loud.to_owned() + &faulty("heavy/os_exit.py"))])
    {
        if let Some(report) = replayed(name, &source, NINE_LINES) {
            assert_eq!(report["departure"], departure(0, "body", Some("board"), None), "{report:#}");
            assert!(!report["notes"].to_string().contains("afresh"), "{report:#}");
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_watched_run_that_floods_is_stopped() {
    if available("a.cpp") && installed("gdb") {
        // It would print the same for ever if the watching had no limit, and be killed here for a file's size.
        let user = User::under("bash -c 'ulimit -f 1000000; exec \"$@\"' -");
        user.write("a.cpp", faulty("heavy/floods.cpp"));
        user.write("1.in", NINE_LINES);
        let ran = user.run("repro 1.in --solution a.cpp --no-sanitize").exits(1).says("cut off");
        assert!(!ran.stdout.contains("crashes"), "{}", ran.stdout);
    }
}

#[test]
fn a_javascript_worker_hides_no_failure() {
    for (name, verdict) in [
        ("reads_twice.js", "wrong-answer"),
        ("exit_with_text.js", "runtime-error"),
        ("prototype.js", "runtime-error"),
    ] {
        // Node 18 still takes a text for an exit status.
        let is_refused = || {
            !std::process::Command::new("node")
                .args(["-e", "process.exit('a')"])
                .output()
                .unwrap()
                .status
                .success()
        };
        if available(name) && (name != "exit_with_text.js" || is_refused()) {
            User::new().expect(
                name,
                faulty(&format!("warm/{name}")),
                "--cases 99 --shrink-time 0s --no-watch",
                verdict,
                &[],
            );
        }
    }
}

#[test]
fn comments_and_names_change_no_claim() {
    let own_names =
        ["row", "column", "down", "right", "second", "body", "occupied", "apples", "length", "head"];
    let slips = [
        ("a.py", PYTHON, "column <= size", "column < size"),
        ("a.py", PYTHON, "[tail_row][tail_column]", "[tail_column][tail_row]"),
        ("a.py", PYTHON, "(right, -down)", "(right, down)"),
        ("a.py", PYTHON, "apples.remove(head)", "pass"),
        ("a.py", PYTHON, "return second", "return second + 1"),
        ("a.js", JAVASCRIPT, "[-right, down]", "[right, down]"),
        ("a.js", JAVASCRIPT, "row > size", "row >= size"),
    ];
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(18);
    for (name, right, old, new) in slips {
        let source = edited(right, old, new);
        let Some(found) = User::new().expect(name, &source, "--shrink-time 1s", "wrong-answer", &[]) else {
            continue;
        };
        let mut others = ["x", "y", "a", "zz", "time", "tail", "dir", "board", "col", "q"];
        others.shuffle(&mut rng);
        let renamed = |text: &str| {
            // A name after a dot, such as an array's `length`, is not the program's own.
            let other = |word: &Captures<'_>| {
                own_names
                    .iter()
                    .position(|name| *name == &word[0])
                    .map_or(word[0].to_owned(), |at| others[at].into())
            };
            Regex::new(r"\{ length:|\.?\w+").unwrap().replace_all(text, other).into_owned()
        };
        let remarks = ["return the row", "break; while for", "if column: exit()", "occupied = body"];
        let mark = if name == "a.py" { "#" } else { "//" };
        let disguised: String = renamed(&source)
            .lines()
            .map(|line| format!("{line}  {mark} {}\n", remarks.choose(&mut rng).unwrap()))
            .collect();

        let mut expected = found["departure"].clone();
        assert!(expected.is_object(), "{found:#}");
        expected["variable"] = json!(expected["variable"].as_str().map(renamed));
        let report = replayed(name, &disguised, found["input"].as_str().unwrap()).unwrap();
        assert_eq!(report["departure"], expected, "{disguised}");
    }
}

#[test]
fn a_head_that_tries_a_cell_twice_is_not_said_to_stop_a_second_early() {
    // On the last stretch this program marks the next cell, forgets to move there, and bites that mark.
    let source = "\
n = int(input())
apples = {tuple(map(int, input().split())) for _ in range(int(input()))}
turns = [input().split() for _ in range(int(input()))]
body, marked, alive = [(1, 1)], set(), True
row, column, down, right, second = 1, 1, 0, 1, 1
for time, side in turns:
    while alive and second <= int(time):
        r = row + down
        c = column + right
        alive = 1 <= r <= n and 1 <= c <= n and (r, c) not in body
        if alive:
            second += 1
            row, column = r, c
            body = body[(r, c) not in apples:] + [(r, c)]
            apples.discard((r, c))
    down, right = (right, -down) if side == 'D' else (-right, down)
for _ in range(n if alive else 0):
    r = row + down
    c = column + right
    if not (1 <= r <= n and 1 <= c <= n) or (r, c) in marked:
        break
    second += 1
    marked.add((r, c))
print(second)
";
    if available("a.py") {
        let user = User::new();
        user.write("a.py", source);
        user.write("1.in", "3 0 1 1 D");
        let ran = user.run("repro 1.in --solution a.py").exits(1).says("Actual 3");
        assert!(!ran.stdout.contains("stops in second 2"), "{}", ran.stdout);
        // The head was found, so the silence is not that of a broken watcher.
        user.run("show 1.in --trace --solution a.py").says("your program");
    }
}
