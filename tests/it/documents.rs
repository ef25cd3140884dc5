//! Solutions as people keep them: in notebooks and posts, as a bare function, behind a quoted command.

use serde_json::json;

use crate::toolchains::available;
use crate::user::{CPP, INTERPRETER, PYTHON, User, edited, faulty, line_with};

const MOVER: &str = "for step in input():\n    print({'L': 0, 'R': 1, 'U': 2, 'D': 3}[step])\n";

pub fn notebook(cells: &[(&str, &str)]) -> String {
    let cell = |&(kind, text): &(&str, &str)| json!({"cell_type": kind, "source": text.split_inclusive('\n').collect::<Vec<_>>()});
    format!(
        "{:#}\n",
        json!({"cells": cells.iter().map(cell).collect::<Vec<_>>(), "nbformat": 4})
    )
}

/// The reference in three cells, among those of other problems.
fn workbook(source: &str) -> String {
    let (play, main) = source[source.find("def play").unwrap()..]
        .split_once("def main")
        .unwrap();
    notebook(&[
        (
            "code",
            "import sys\nfrom collections import deque\nprint(sum(map(int, input().split())))",
        ),
        ("code", MOVER),
        ("markdown", "## 뱀"),
        ("code", play),
        ("code", &format!("%%time\ndef main{main}")),
        ("code", "raise SystemExit(input())"),
    ])
}

#[test]
fn a_notebooks_solution_is_found_and_fixed_in_its_cell() {
    if available("a.py") {
        let user = User::new();
        user.write("week 3.ipynb", workbook(PYTHON));
        user.run("test 'week 3.ipynb' --cases 30")
            .exits(0)
            .says("from 1: 1, 4, 5.");

        user.write(
            "a.ipynb",
            workbook(&edited(PYTHON, "column <= size", "column < size")),
        );
        let line = line_with(PYTHON, "column <= size") - line_with(PYTHON, "def play") + 1;
        let ran = user.run("test a.ipynb --seed 1 --fix-time 5m").exits(1);
        ran.says(&format!("In cell 4: {line} | - if not"));
        assert_eq!(user.read("snakediff-out/a-1-fixed.ipynb"), workbook(PYTHON));

        user.write("cut.ipynb", &workbook(PYTHON)[..99]);
        user.run("test cut.ipynb")
            .exits(2)
            .says("not a whole notebook")
            .says("line 7");
    }
}

#[test]
fn a_posts_solution_keeps_its_lines() {
    let post = |label: &str, code: &str| {
        format!("# 상하좌우\n```python\n{MOVER}```\n# 백준 3190\n예제\n```\n6\n0\n1\n3 D\n```\n```{label}\n{code}```\n끝\n").replace('\n', "\r\n")
    };
    let user = User::new();
    if available("a.py") {
        let wrong = post("", &edited(PYTHON, "column <= size", "column < size"));
        user.write("a.md", &wrong);
        let report = user
            .run("test a.md --seed 1 --json --fix-time 5m")
            .exits(1)
            .json();
        assert_eq!(
            report["fix"]["lines"],
            json!([line_with(&wrong, "column < size")])
        );
        assert_eq!(user.read("snakediff-out/a-1-fixed.md"), post("", PYTHON));
    }
    if available("a.cpp") {
        user.write("b.md", post("c++", CPP));
        user.run("test b.md --cases 9 --no-sanitize").exits(0);
    }
    user.write("c.md", "# 3190\n아직 못 풀었다\n");
    user.run("test c.md").exits(2).says("has no code");
}

#[test]
#[ignore = "slow"]
fn a_folders_documents_and_plain_names_are_tested_under_their_owners_names() {
    if available("a.py") && available("Main.java") {
        let user = User::new();
        user.write("group/kim/week1/3190.ipynb", faulty("other/3190.ipynb"));
        user.write("group/lee/blog/boj-3190.md", faulty("other/boj-3190.md"));
        user.write("group/lee/README.md", format!("```python\n{MOVER}```\n"));
        user.write("group/park/Main.java", faulty("explain/FallsThrough.java"));
        // Git would not read this list, since it lies above the repository.
        user.write(".gitignore", "*\n");
        user.write("group/.git/HEAD", "");
        let table = user
            .run("test group --cases 60 --shrink-time 0s")
            .exits(1)
            .portable_stdout();
        let rows = table
            .lines()
            .skip_while(|line| !line.starts_with("Solution "))
            .skip(1)
            .filter(|row| !row.starts_with(' '))
            .take(3);
        let rows: Vec<Vec<&str>> = rows
            .map(|row| row.split_whitespace().take(2).collect())
            .collect();
        assert_eq!(
            rows,
            [
                ["kim/week1/3190.ipynb", "ok"],
                ["lee/blog/boj-3190.md", "ok"],
                ["park/Main.java", "wrong-answer"]
            ]
        );
    }
}

#[test]
fn a_function_that_is_never_called_is_named() {
    let said = ["`solution` is never called", "standard input"];
    let user = User::new();
    user.expect(
        "a.py",
        faulty("other/function_only.py"),
        "--shrink-time 0s",
        "wrong-answer",
        &said,
    );
    user.expect(
        "a.js",
        "const solution = (n) => n + 1;",
        "--shrink-time 0s",
        "wrong-answer",
        &said,
    );
    user.expect(
        "a.cpp",
        "int solution(int n) { return n; }",
        "",
        "compile-error",
        &said,
    );
    user.expect(
        "Solution.java",
        "class Solution { int solution(int n) { return n; } }",
        "--shrink-time 0s",
        "runtime-error",
        &said,
    );
}

#[test]
fn a_quoted_command_runs_or_gets_a_hint() {
    if available("a.py") {
        let user = User::new();
        user.write("my.py", PYTHON);
        user.run(&format!("test --cases 3 -- \"'{}' my.py\"", *INTERPRETER))
            .exits(0);
        user.run("test -- 'make && ./a.out'")
            .exits(2)
            .says("needs a shell");
    }
}

#[test]
#[cfg(unix)]
#[ignore = "slow"]
fn a_command_that_first_compiles_is_given_the_time() {
    if available("a.py") {
        let user = User::new();
        user.write("my.py", PYTHON);
        let compile = "import time\nwhile time.process_time() < 2: pass\nopen('built', 'w')";
        user.script(
            "go",
            &format!(
                "[ -e built ] || {0} -c \"{compile}\"\nexec {0} my.py",
                *INTERPRETER
            ),
        );
        user.run("test --cases 3 --time-limit 1s -- ./go run x.go")
            .exits(0);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_write_that_fails_leaves_nothing_and_spoils_nothing() {
    let user = User::under("bash -c 'trap \"\" XFSZ; ulimit -f 0; exec \"$@\"' -");
    let page = "<!doctype html>\n<!-- snakediff replay -->earlier";
    user.write("out/page.html", page);
    user.run("check --mistake apple-stays --out out --html out/page.html")
        .exits(2)
        .says("could not be saved")
        .says("cannot write");
    assert_eq!(
        (
            user.read("out/page.html").as_str(),
            std::fs::read_dir(user.path("out")).unwrap().count()
        ),
        (page, 1)
    );
}

#[test]
fn notebooks_run_as_ipython_runs_them() {
    for (name, verdict, notes) in [
        ("whole_cell_then_scratch.ipynb", "ok", &["from 1: 1."][..]),
        ("modulo_line.ipynb", "ok", &[]),
        ("plaintext.ipynb", "ok", &[]),
        (
            "display.ipynb",
            "extra-output",
            &["`display` was run as `print`", "no wrong answer"],
        ),
    ] {
        if available("a.py") {
            User::new().expect(
                name,
                faulty(&format!("documents/{name}")),
                "--cases 30",
                verdict,
                notes,
            );
        }
    }
}

#[test]
fn a_whole_cell_is_tested_though_a_later_one_borrows_from_it() {
    if available("a.py") {
        let user = User::new();
        let borrower = edited(
            &faulty("documents/whole_cell_then_scratch.ipynb"),
            "        break",
            "        print(clock); break",
        );
        user.write("a.ipynb", borrower);
        user.run("test a.ipynb --cases 9")
            .says("ok: a.ipynb#cells=1 ");
    }
}

#[test]
fn help_long_commands_and_outputs_that_are_no_json_do_no_harm() {
    if available("a.py") {
        let magics = "?print\na, b = %time divmod(7, 2)\n!echo one \\\n  two\n";
        let with_nan = |source: &str| {
            let cells = notebook(&[("code", &format!("{magics}{source}"))]);
            edited(
                &cells,
                "\"cell_type\"",
                "\"outputs\": [{\"data\": [NaN, -Infinity, \"NaN\"]}], \"cell_type\"",
            )
        };
        let user = User::new();
        user.expect("a.ipynb", with_nan(PYTHON), "--cases 9", "ok", &[]);
        let wrong = with_nan(&edited(PYTHON, "column <= size", "column < size"));
        user.expect(
            "a.ipynb",
            wrong,
            "--fix-time 5m",
            "wrong-answer",
            &["A fix"],
        );
        assert_eq!(user.read("snakediff-out/a-1-fixed.ipynb"), with_nan(PYTHON));
    }
}

#[test]
fn code_in_another_language_is_named() {
    let user = User::new();
    for label in ["c#", "csharp", "c", ""] {
        user.write(
            "a.md",
            edited(
                &faulty("documents/c_sharp.md"),
                "```c#",
                &format!("```{label}"),
            ),
        );
        user.run("test a.md")
            .exits(2)
            .says("not-run")
            .says("The code in a.md is C#");
    }
}
