//! What a person reads follows the locale, and what a program reads does not.

use std::collections::BTreeSet;

use regex_lite::Regex;
use textwrap::core::display_width;

use crate::toolchains::available;
use crate::user::{NINE_LINES, PYTHON, User, edited, faulty, repository};

const COMMANDS: &str = "test show solve repro shrink check gen validate audit mistakes completions";

/// One with files that bring out many kinds of report, whose locale need not be installed.
fn korean() -> User {
    let mut user = User::new();
    user.locale = "ko_KR.UTF-8";
    user.write("1.in", NINE_LINES);
    user.write("two.txt", "5 0 1 4 D\n답 8\n\n5 0 1 4 L\n");
    user.write("short.txt", "5\n2\n1 2\n");
    user.write("mine.html", "mine");
    user.write(
        "group/kim/3190.py",
        edited(PYTHON, "apples.remove(head)", "pass"),
    );
    user.write("group/lee/3190.py", PYTHON);
    user.write("group/박/뱀.py", faulty("explain/backstep.py"));
    user.write("group/park/3190.go", "");
    user.write("group/other.py", "");
    user.write("idle.py", "def solution(n):\n    return n\n");
    user.write("noisy.py", format!("print(1, 2)\n{PYTHON}"));
    user
}

fn said(user: &User, line: &str) -> String {
    let ran = user.run(line);
    ran.portable_stdout() + &ran.stderr
}

/// Two English words in a row, outside quoted code, commands and the names of flags and values.
fn english_in(text: &str) -> Option<String> {
    let not_ours =
        r"(?m)`[^`]*`|^ *\d* \| .*|snakediff .*|go\s+build|^  (echo|source) .*|[\w-]*[-/.][\w./-]+";
    let ours = Regex::new(not_ours).unwrap().replace_all(text, "·");
    Regex::new(r"[A-Za-z]{2,} [a-z]{2,}")
        .unwrap()
        .find(&ours)
        .map(|found| found.as_str().into())
}

#[track_caller]
fn assert_korean(user: &User, line: &str) {
    let text = said(user, line);
    assert!(
        text.contains(|c| ('가'..='힣').contains(&c)),
        "{line}:\n{text}"
    );
    assert_eq!(english_in(&text), None, "{line}:\n{text}");
}

#[test]
fn no_help_report_or_error_has_an_english_sentence() {
    let user = korean();
    assert!(english_in(&said(&user, "--lang en solve short.txt")).is_some());
    for command in COMMANDS.split(' ') {
        for line in ["{} -h", "{} --help", "help {}", "{} --no-such"] {
            assert_korean(&user, &line.replace("{}", command));
        }
    }
    let lines = "; --help; help help; tset; test; test --cases; test --cases 0 a.py; test --time x a.py; test --seed x a.py; \
        test --cases 1 --time 1s a.py; test --memory-limit 1 a.py; gen --strategy x; gen --seed 1 --seed 2; --lang xx; \
        test missing.py; test 1.in; test -- no-such-command; test -- 'a | b'; mistakes; check --cases 50; \
        check --exhaustive --board 2 --depth 5; check --mistake apple-stays; check --mistake turn-list-overrun; \
        solve two.txt; solve short.txt; solve missing; solve group; validate 1.in; validate 1.in two.txt; \
        gen --count 2 --out cases; gen --out 1.in; audit 1.in; audit 1.in --out more; repro 1.in two.txt; \
        repro 1.in --bytes; shrink 1.in --mistake never-grows; show two.txt; show 1.in --case 2; show 1.in --at 99; \
        show 1.in --trace --mistake start-cell-free; show 1.in --html mine.html; show 1.in --html page.html";
    lines.split(';').for_each(|line| assert_korean(&user, line));
    if available("a.py") {
        let lines = "test group --tests 1.in --cases 70 --fix-time 5m; test idle.py --fix-time 1s; test noisy.py --cases 9; \
            repro 1.in --solution noisy.py --prints; show 1.in --solution group/박/뱀.py";
        lines
            .split("; ")
            .for_each(|line| assert_korean(&user, line));
    }
}

#[test]
fn the_first_variable_that_is_set_decides_unless_the_flag_does() {
    let user = User::new();
    let is_korean = |line, values: [&str; 3]| {
        let mut command = user.command(line);
        command.envs(["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().zip(values));
        !command.output().unwrap().stderr.is_ascii()
    };
    assert!(
        is_korean("solve x", ["", "", "ko_KR.UTF-8"]) && is_korean("solve x", ["", "ko", "en_US"])
    );
    assert!(!is_korean("solve x", ["C", "ko", "ko"]) && !is_korean("solve x", ["kok_IN", "", ""]));
    assert!(is_korean("--lang=ko solve x", ["C"; 3]) && !is_korean("solve x --lang en", ["ko"; 3]));
    assert!(!is_korean("repro x -- cat --lang ko", ["C"; 3]));
}

#[test]
fn what_programs_read_is_the_same() {
    let user = korean();
    let mut lines = vec![
        "check --mistake apple-stays --seed 1 --json",
        "test missing.py --seed 1 --json",
        "mistakes --json",
        "audit 1.in --json",
        "solve two.txt",
        "gen --seed 1",
    ];
    lines.extend(
        available("a.py").then_some("test group idle.py --tests 1.in --seed 1 --cases 70 --json"),
    );
    for line in lines {
        let [korean, english] = ["", "--lang en"].map(|flag| user.run(&format!("{line} {flag}")));
        assert_eq!(
            (&korean.stdout, korean.status),
            (&english.stdout, english.status),
            "{line}"
        );
        assert!(!korean.stdout.is_empty());
    }
}

#[test]
fn the_main_reports_in_both_languages() {
    let user = korean();
    let mut reports = vec![
        ("mistake", "repro 1.in --mistake start-cell-free"),
        ("trace", "show 1.in --trace"),
        ("audit", "audit 1.in two.txt"),
        ("bad_case", "solve short.txt"),
    ];
    reports
        .extend(available("a.py").then_some(("solution", "repro 1.in --solution group/박/뱀.py")));
    for (name, line) in reports {
        let both = ["en", "ko"].map(|language| said(&user, &format!("{line} --lang {language}")));
        insta::assert_snapshot!(name, both.join("\n========\n\n"));
    }
}

#[test]
fn boards_and_tables_line_up() {
    let user = korean();
    // The columns of the terminal at which the pattern's group starts, in the lines that have it.
    let columns = |line: &str, pattern: &str| -> Vec<usize> {
        let (text, pattern) = (said(&user, line), Regex::new(pattern).unwrap());
        let column = |line: &str| {
            Some(display_width(
                &line[..pattern.captures(line)?.get(1)?.start()],
            ))
        };
        text.rsplit("-----")
            .next()
            .unwrap()
            .lines()
            .filter_map(column)
            .collect()
    };
    let mut tables = vec![
        ("check --cases 50", r"^  \S.* \d+()(?:  \S)"),
        (
            "show 1.in --trace",
            r"^ *(?:\d+|시각)  (?:\(.*?\)|머리) +(\S)",
        ),
        (
            "show 1.in --mistake start-cell-free",
            r"^ +[\d ] #[^#]*#(?: # #)? {9,}(?:\d )?(#)",
        ),
    ];
    tables.extend(available("a.py").then_some((
        "test group --cases 70",
        r"^(?:풀이|\S+\.py) +(?:결과|[a-z-]+) +(\S)",
    )));
    for (line, pattern) in tables {
        let columns = columns(line, pattern);
        assert!(
            columns.len() >= 4 && columns.iter().all(|column| *column == columns[0]),
            "{line}: {columns:?}"
        );
    }
}

#[test]
fn each_translation_has_its_placeholders_and_no_particle_that_depends_on_one() {
    // A value of the library has no English here. The compiler warns of a field that its Korean leaves out.
    let pair = Regex::new(r#"=>\s*(?:"((?:[^"\\]|\\.)*)",\s*)?"((?:[^"\\]|\\.)*)";"#).unwrap();
    let particle =
        Regex::new(r#"\}[`")]?(은|는|이|가|을|를|과|와|로|으로|라면|이라면|나|이나)([ .,]|$)"#)
            .unwrap();
    // A particle after an aside in brackets goes by the word before the aside.
    let aside = Regex::new(r"([가-힣])\([^)]*\)").unwrap();
    let placeholder = Regex::new(r"\{(\w+)").unwrap();
    let names = |text: &str| {
        placeholder
            .captures_iter(text)
            .map(|found| found[1].to_owned())
            .collect::<BTreeSet<_>>()
    };
    let mut count = 0;
    for file in ignore::WalkBuilder::new(repository("cli/words"))
        .build()
        .flatten()
        .filter(|entry| entry.path().is_file())
    {
        for found in pair.captures_iter(&std::fs::read_to_string(file.path()).unwrap()) {
            let korean = &found[2];
            if let Some(english) = found.get(1) {
                assert_eq!(names(english.as_str()), names(korean), "{korean}");
            }
            assert!(
                !particle.is_match(&aside.replace_all(korean, "$1")),
                "{korean}"
            );
            count += 1;
        }
    }
    assert!(count > 500, "only {count} sentences were found");
}
