//! Solutions as people save them.

use crate::solutions::fixed;
use crate::toolchains::available;
use crate::user::{CPP, JAVA, PYTHON, Ran, User, edited};

const BRIEFLY: &str = "--cases 30 --no-sanitize";

fn cp949(text: &str) -> Vec<u8> {
    encoding_rs::EUC_KR.encode(text).0.into_owned()
}

/// It passes, with just these remarks on what the judge would refuse.
#[track_caller]
fn passes(user: &User, name: &str, source: impl AsRef<[u8]>, notes: &[&str]) {
    let report = user.expect(name, source, BRIEFLY, "ok", notes);
    assert!(
        report.is_none_or(|report| report["notes"].as_array().unwrap().len() == notes.len() + 1)
    );
}

#[test]
fn java_classes_of_any_name_and_place() {
    let user = User::new();
    let korean = format!(
        "package 백준.골드;\r\n// class Main {{\r\nclass Other {{}}\r\n{}",
        edited(JAVA, "class Main", "class 뱀_3190")
    );
    let korean = edited(&korean, "class Other {}\r\n", "") + "class Other {}";
    passes(
        &user,
        "[골드4] 뱀 (1).java",
        cp949(&korean),
        &["main() is in 뱀_3190", "package 백준.골드"],
    );
    if available("a.java") {
        Ran::from(
            user.command("test --cases 3 '[골드4] 뱀 (1).java'")
                .env("LC_ALL", "C")
                .output()
                .unwrap(),
        )
        .exits(0);
    }
    passes(
        &user,
        "Interface.java",
        format!("\u{feff}{}", edited(JAVA, "public class", "interface")),
        &[],
    );
}

#[test]
#[ignore = "slow"]
fn java_statics_exit_and_deep_recursion() {
    let deep = "static int runs; static int down(int n) { return n == 0 ? runs++ : down(n - 1); } static int number(";
    let source = edited(
        &edited(JAVA, "static int number(", deep),
        "turns));",
        "turns) + down(100000)); System.exit(0);",
    );
    passes(&User::new(), "Main.java", source, &[]);
}

#[test]
fn encodings_names_and_no_break_spaces() {
    let user = User::new();
    passes(
        &user,
        "$(touch oops); 뱀.py",
        cp949(&format!("# -*- coding: cp949 -*-\n뱀 = '뱀'\n{PYTHON}").replace('\n', "\r\n")),
        &[],
    );
    assert!(!user.path("oops").exists());
    passes(
        &user,
        "mark.py",
        format!("\u{feff}# in\u{a0}a\u{a0}comment\n{PYTHON}"),
        &[],
    );
    passes(
        &user,
        "blog.py",
        PYTHON.replace(' ', "\u{a0}"),
        &["no-break spaces"],
    );
    passes(
        &user,
        "blog.cpp",
        CPP.replace("  ", "\u{a0}\u{a0}"),
        &["no-break spaces"],
    );
}

#[test]
fn reading_a_file_in_place_of_standard_input() {
    let user = User::new();
    user.write("input.txt", "mine");
    user.write("queue.py", "raise SystemExit(1)");
    passes(
        &user,
        "a.py",
        edited(
            PYTHON,
            "import sys",
            "import sys, queue\nsys.stdin = open('input/3190')",
        ),
        &["Line 4 reads input/3190"],
    );
    let freopen =
        "std::freopen(\"input.txt\", \"r\", stdin); std::freopen(\"output.txt\", \"w\", stdout);";
    passes(
        &user,
        "a.cpp",
        edited(
            CPP,
            "int size, count;",
            &format!("int size, count; {freopen}"),
        ),
        &["reads input.txt", "writes output.txt"],
    );
    passes(
        &user,
        "guarded.cpp",
        edited(
            CPP,
            "int size, count;",
            &format!("int size, count;\n#ifndef ONLINE_JUDGE\n{freopen}\n#endif"),
        ),
        &[],
    );
    let set_in = "IOException { System.setIn(new java.io.FileInputStream(\"src/input.txt\"));\n        StreamTokenizer";
    passes(
        &user,
        "Main.java",
        edited(JAVA, "IOException {\n        StreamTokenizer", set_in),
        &["reads src/input.txt"],
    );
    let javascript = fixed("three_digits.js", ".slice(0, 3)", "");
    passes(
        &user,
        "a.js",
        edited(&javascript, "\"/dev/stdin\"", "__dirname + '/input.txt'"),
        &["reads /input.txt"],
    );
    assert_eq!(
        (
            user.read("input.txt").as_str(),
            user.path("output.txt").exists()
        ),
        ("mine", false)
    );
}

#[test]
fn debug_prints_do_not_hide_a_wrong_answer() {
    let user = User::new();
    let chatty = edited(
        PYTHON,
        "second += 1",
        "second += 1\n        print('\\x1b[31mt =', second, occupied)",
    );
    let report = user.expect(
        "a.py",
        &chatty,
        "--cases 31",
        "extra-output",
        &["no wrong answer was seen in 31 cases"],
    );
    assert!(report.is_none_or(|report| !report["actual"].as_str().unwrap().contains('\x1b')));
    let wrong = edited(
        &edited(PYTHON, "apples.remove(head)", "print(head)"),
        "    second = 0",
        "    second = 0; print(size)",
    );
    assert!(
        user.expect("a.py", wrong, "", "wrong-answer", &["also prints"])
            .is_none_or(|report| report["mistake"] == "apple-stays")
    );
    let report = user.expect(
        "a.py",
        format!("print('x' * 9_000_000)\n{PYTHON}"),
        "--cases 3",
        "extra-output",
        &[],
    );
    assert!(report.is_none_or(|report| report.to_string().len() < 2_000));
    let afterword = edited(
        PYTHON,
        "apples, turns))",
        "apples, turns), *['\\nsize: 2'][: size == 2])",
    );
    user.expect("a.py", afterword, BRIEFLY, "extra-output", &[]);
    user.expect(
        "a.py",
        format!("{PYTHON}print('took 0.01 s')"),
        BRIEFLY,
        "extra-output",
        &[],
    );
}

#[test]
fn python_that_relies_on_the_exact_format() {
    let exact = "iter([word for line in sys.stdin for word in line[:-1].split(' ')]); sys.setrecursionlimit(10**6)";
    passes(
        &User::new(),
        "a.py",
        edited(PYTHON, "iter(sys.stdin.read().split())", exact) + "    exit()\n",
        &[],
    );
}

#[test]
fn c_and_cpp_from_visual_studio() {
    let user = User::new();
    let source = format!(
        "#include \"pch.h\"\n#include <cstdlib>\n{}",
        edited(
            CPP,
            "\"%d\\n\", play(size));",
            "\"%d \", play(size)); system(\"pause\");"
        )
    );
    passes(
        &user,
        "a.c",
        source,
        &["does not have pch.h", "built as C++"],
    );
    user.expect(
        "a.cpp",
        "#include <ctime>\nint time;\nint main() {}",
        "",
        "compile-error",
        &["a.cpp:2"],
    );
}

#[test]
#[cfg(unix)]
fn a_missing_return_is_pointed_at() {
    if !available("a.cpp") {
        return;
    }
    let user = User::new();
    user.write("a.cpp", edited(CPP, "void advance()", "int advance()"));
    user.run("test a.cpp --time-limit 200ms --shrink-time 0s")
        .exits(1)
        .says("without returning a value")
        .says("a.cpp:15");
}

#[test]
fn javascript_with_a_module_beside_it() {
    let user = User::new();
    user.write(
        "lib/input.js",
        "module.exports = require('./files').readFileSync('/dev/stdin', 'utf8');",
    );
    user.write("lib/files.js", "module.exports = require('fs');");
    let source = fixed("three_digits.js", ".slice(0, 3)", "");
    passes(
        &user,
        "a/a.js",
        edited(
            &source,
            "require(\"fs\").readFileSync(\"/dev/stdin\", \"utf8\")",
            "require('../lib/input')",
        ),
        &["requires ../lib/input"],
    );
}
