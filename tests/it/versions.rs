//! Which code of a notebook or a post is tested, and that our own assembly is never blamed on its author.

use serde_json::{Value, json};

use crate::documents::notebook;
use crate::toolchains::available;
use crate::user::{CPP, JAVA, NINE_LINES, PYTHON, User, edited, faulty};

const BRIEFLY: &str = "--cases 70 --shrink-time 0s --no-sanitize";
const READ: &str =
    "n = int(input())\nfood = {tuple(map(int, input().split())) for _ in range(int(input()))}
plan = {int(x): c for x, c in (input().split() for _ in range(int(input())))}\nworm = []";
const PLAY: &str =
    "r, c, dr, dc, t = 1, 1, 0, 1, 0\nwhile True:\n    t, r, c = t + 1, r + dr, c + dc
    if min(r, c) < 1 or max(r, c) > n or (r, c) in worm: break\n    worm.append((r, c))
    if (r, c) in food: food.remove((r, c))\n    else: worm.pop(0)
    if t in plan: dr, dc = (dc, -dr) if plan[t] == 'D' else (-dc, dr)";
const START: &str = "worm.append((1, 1))";

/// The subject and the verdict of each line of JSON.
fn verdicts(user: &User, line: &str) -> Vec<String> {
    let verdict = |line| {
        let report: Value = serde_json::from_str(line).unwrap();
        format!(
            "{} {}",
            report["subject"].as_str().unwrap(),
            report["verdict"].as_str().unwrap()
        )
    };
    user.run(&format!("{line} --json"))
        .stdout
        .lines()
        .map(verdict)
        .collect()
}

#[track_caller]
fn gives(name: &str, text: &str, expected: &[&str]) {
    if available("a.py") {
        let user = User::new();
        user.write(name, text);
        assert_eq!(
            verdicts(&user, &format!("test {name} {BRIEFLY}")),
            expected,
            "{}",
            user.run(&format!("test {name} {BRIEFLY}")).stdout
        );
    }
}

fn cells(codes: &[&str]) -> String {
    notebook(&Vec::from_iter(codes.iter().map(|&code| ("code", code))))
}

#[test]
fn documents_as_people_save_them() {
    for (name, verdict) in [
        ("commented-print.ipynb", "ok"),
        ("unused-import.ipynb", "ok"),
        ("star-import.ipynb", "ok"),
        ("time-magic.ipynb", "ok"),
        ("last-expression.ipynb", "ok"),
        ("liquid.md", "wrong-answer"),
        ("details.md", "wrong-answer"),
    ] {
        gives(
            name,
            &faulty(&format!("documents/{name}")),
            &[&format!("{name} {verdict}")],
        );
    }
    if available("a.cpp") {
        gives("raw.md", &faulty("documents/raw.md"), &["raw.md ok"]);
    }
}

#[test]
fn each_version_is_a_subject_that_can_be_named() {
    let post = faulty("documents/second-version.md");
    let both = ["a.md#lines=6-34 ok", "a.md#lines=40-68 wrong-answer"];
    gives("a.md", &post, &both);
    let wrong = edited(PLAY, "> n", ">= n");
    gives(
        "a.ipynb",
        &cells(&[READ, START, &format!("{wrong}\nprint(t)"), PLAY, "print(t)"]),
        &[
            "a.ipynb#cells=1,2,3 wrong-answer",
            "a.ipynb#cells=1,2,4,5 ok",
        ],
    );
    if available("a.py") {
        let user = User::new();
        user.write("a.md", &post);
        user.write("1.in", NINE_LINES);
        assert_eq!(verdicts(&user, "repro 1.in --solution a.md"), both);
        assert_eq!(
            verdicts(&user, "repro 1.in --solution 'a.md#lines=41-70'"),
            ["a.md#lines=41-70 wrong-answer"]
        );
        assert_eq!(verdicts(&user, "shrink 1.in --solution a.md"), both[1..]);
    }
}

#[test]
fn a_variable_of_one_version_hides_nothing_from_the_next() {
    let code = format!("{READ}\n{START}\n{PLAY}\nprint(t)\n");
    let post = format!(
        "# 3190\n```py\nimport sys\ninput = sys.stdin.readline\n{code}map = 0\n```\n```py\n{code}```\n"
    );
    gives(
        "a.md",
        &post,
        &["a.md#lines=3-19 ok", "a.md#lines=22-35 ok"],
    );
}

#[test]
fn an_easy_game_chooses_among_assemblies() {
    let feeds_a_sample = "import io, sys\nsys.stdin = io.StringIO('2')";
    let indented = format!("  {}\n  if t:\n    %ls", PLAY.replace('\n', "\n  "));
    let stars = "from no_such_module import *\nimport os, no_such_module";
    for codes in [
        &[
            stars,
            feeds_a_sample,
            READ,
            "print(food)",
            START,
            PLAY,
            "worm",
            "print(t)",
        ][..],
        &[READ, START, &indented, "%time print(t)"],
        &[
            "import sys\ninput = sys.stdin.readline\nraise SystemExit(input())",
            READ,
            START,
            PLAY,
            "t",
        ],
    ] {
        gives("a.ipynb", &cells(codes), &["a.ipynb ok"]);
    }
}

#[test]
fn an_assembly_that_does_not_play_is_not_the_solvers_fault() {
    let user = User::new();
    if available("a.py") {
        user.write(
            "a.ipynb",
            cells(&[READ, PLAY, "print(lost)", "print(t + lost)"]),
        );
        user.run("test a.ipynb")
            .exits(2)
            .says("not-run")
            .says("Tried cells 1, 2, 4: NameError");
    }
    user.write("b.ipynb", notebook(&[("markdown", "# 3190"), ("code", "")]));
    user.run("test b.ipynb").exits(2).says("not-run");
}

#[test]
fn another_problems_code_is_left_alone() {
    let other = "while True:\n    if input() in ('L', 'R'): print(open('ran', 'w'))";
    let cells = [
        ("markdown", "## 3190"),
        ("code", PYTHON),
        ("markdown", "## 1406"),
        ("code", other),
        ("markdown", "## Next"),
        ("code", other),
    ];
    gives("a.ipynb", &notebook(&cells), &["a.ipynb ok"]);
}

#[test]
#[ignore = "slow"]
fn a_cell_is_in_its_kernels_language_and_pictures_do_not_count() {
    let saved = |language: &str, codes: &[&str]| {
        let mut notebook: Value = serde_json::from_str(&cells(codes)).unwrap();
        notebook["metadata"] = json!({"language_info": {"name": language}});
        notebook["cells"][0]["outputs"] = json!([{"data": {"image/png": "A".repeat(12 << 20)}}]);
        notebook.to_string()
    };
    if available("a.cpp") && available("Main.java") {
        let (before, main) = CPP.split_at(CPP.find("int main").unwrap());
        gives(
            "a.ipynb",
            &saved("c++", &[before, main, "main();"]),
            &["a.ipynb ok"],
        );
        gives(
            "a.ipynb",
            &saved("Java", &[&format!("{JAVA}Main.main(null);")]),
            &["a.ipynb ok"],
        );
        gives(
            "a.ipynb",
            &saved(
                "python",
                &[&format!("%%writefile x.cpp\n{CPP}"), "!g++ x.cpp"],
            ),
            &["a.ipynb ok"],
        );
    }
}

#[test]
#[ignore = "slow"]
fn a_fixed_post_keeps_the_margin_of_its_list_or_quote() {
    for margin in ["    ", "> ", "  > "] {
        let post = |code: &str| {
            format!(
                "- a\n  - b\n\n{}",
                format!("```python\n{code}```")
                    .lines()
                    .map(|line| format!("{margin}{line}\n"))
                    .collect::<String>()
            )
        };
        let user = User::new();
        let wrong = post(&edited(PYTHON, "        body.append(head)\n", ""));
        if available("a.py") {
            user.write("a.md", &wrong);
            user.run("test a.md --seed 1 --shrink-time 0s --fix-time 5m")
                .exits(1)
                .says("A fix");
            let copy = user.read("snakediff-out/a-1-fixed.md");
            assert!(
                copy.lines().skip(3).all(|line| line.starts_with(margin))
                    && copy.lines().count() > wrong.lines().count(),
                "{copy}"
            );
        }
    }
}
