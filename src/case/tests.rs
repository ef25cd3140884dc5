//! The reader and the strict check.

use super::*;

const A: &str = "3\n2\n1 2\n2 2\n2\n2 D\n3 L\n";
const B: &str = "5\n0\n1\n4 D\n";

/// Each case as `A` or `B`, with its claim.
fn summary(text: &str) -> String {
    let name = |entry: ParsedCase| {
        let name = [(A, "A"), (B, "B")]
            .iter()
            .find(|(text, _)| *text == entry.case.to_string())
            .map_or("?", |known| known.1);
        format!(
            "{name}{}",
            entry
                .claim
                .map(|claim| format!("={}", claim.answer))
                .unwrap_or_default()
        )
    };
    match read(text.as_bytes()) {
        Ok(entries) => entries.into_iter().map(name).collect::<Vec<_>>().join(" "),
        Err(error) => error.to_string(),
    }
}

fn flat(text: &str) -> String {
    text.trim().replace('\n', " ")
}

#[test]
fn one_case_in_many_dresses() {
    let marked = |mark: &str| {
        A.lines()
            .map(|line| format!("{mark}{line}\n"))
            .collect::<String>()
    };
    let forms = [
        A.replace('\n', "\r"),
        A.replace('\n', "\r\r\n"),
        A.replace(' ', "\t"),
        A.replace(' ', ", "),
        A.replace(' ', "\u{3000}")
            .replace('3', "３")
            .replace('D', "Ｄ"),
        A.replace('\n', "\u{200b}\n"),
        A.replace(" D", "D"),
        A.replace("1 2", "(1, 2)").replace('D', "'D'"),
        A.replace("1 2\n", "1 2 <- apple 1\n# 9 9\n// 7\napples\n"),
        A.replace("3\n2\n", "3 board size\n2 사과\n"),
        A.replace("3\n2\n", "N = 3\nK: 2\n"),
        A.replace("3\n2\n", "3 2\n"),
        A.replace("1 2\n2 2", "1 2 2 2").replace("D\n", "D "),
        format!("{A:?}"),
        format!("input: {}", flat(A)),
        format!("```text\n{A}```\n"),
        format!("/*\n{}*/", marked(" * ")),
        format!("\"\"\"\n{A}\"\"\""),
        marked("> "),
        marked("    "),
        format!("# 3190\n{A}"),
        format!("# 12 25\nTest case: 7\n{A}"),
        format!("반례 1: {}", flat(A)),
        format!(
            "BOJ 3190 뱀\n2024-03-01\nhttps://example.com/3190\n1. sample\n1번 예제\n{A}\u{1a}"
        ),
        format!("1\n{A}"),
        format!("case = {A}"),
        format!("seed = 42\n{A}"),
        format!("wrong answer: {}", flat(A)),
        format!("Error: test 7: expected = 4, got 5, on: {}", flat(A)),
    ];
    for form in forms {
        assert_eq!(summary(&form), "A", "{form}");
    }
}

#[test]
fn answers_after_cases_are_claims() {
    let (a, b) = (flat(A), flat(B));
    let forms = [
        format!("{A}4\n{B}9\n"),
        format!("{A}\n4\n\n{B}\n9"),
        format!("{a} 4\n{b} 9\n"),
        format!("{a}\n4\n{b}\n9\n"),
        format!("{a} 4 {b} 9"),
        format!("{a} -> 4\n{b} => 9\n"),
        format!("{A}answer: 4\n{B}정답은 9\n"),
        format!("{A}# expected 4\n{B}// output = 9\n"),
        format!("Sample Input 1\n{A}Sample Output 1\n4\nSample Input 2\n{B}Sample Output 2\n9\n"),
        format!("예제 입력 1 복사\n{A}예제 출력 1 복사\n4\n{B}답 9"),
        format!("{A}ans 4\n{B}--> 9"),
        format!("2\n{A}{B}output\n4\n9\n"),
    ];
    for form in forms {
        assert_eq!(summary(&form), "A=4 B=9", "{form}");
    }
    assert_eq!(summary(&format!("{B}{B}5\n{A}{B}{A}")), "B B=5 A B A");
    assert_eq!(summary(&format!("{B}ans: 10,000")), "B=10000");
}

#[test]
fn what_is_doubtful_is_refused() {
    let refusals = [
        (String::new(), "line 1: no case found"),
        (
            "3\n".into(),
            "line 1: the file ends before the number of apples K",
        ),
        (
            A.replacen('3', "101", 1),
            "line 1: the board size N is 2 to 100, not 101",
        ),
        (A.replace("1 2\n", ""), "line 4: expected apple 2 of 2"),
        (
            A.replace("1 2", "1 4"),
            "line 3: the apple (1, 4) is off the board",
        ),
        (
            A.replace("1 2", "2 2"),
            "line 4: the apple (2, 2) is listed twice",
        ),
        (A.replace("1 2", "-1 2"), "line 3: expected apple 1"),
        (A.replace("1 2", "1.5 2"), "line 3: expected apple 1"),
        (A.replace("1 2", "l 2"), "line 3: expected apple 1"),
        (A.replace("1 2", "1 2 3"), "line 3: expected apple 2"),
        (A.replace("3 L", "1,000 L"), "line 7: expected turn 2"),
        (A.replace("3 L", "10001 L"), "line 7: a time is 1 to 10000"),
        (
            A.replace("3 L", "99999999999999999999999 L"),
            "line 7: expected turn 2",
        ),
        (A.replace("3 L", "3"), "line 7: expected turn 2"),
        (A.replace("2 D", "2 D L"), "line 6: expected turn 2"),
        (
            format!("{A}example {}", flat(B)),
            "line 8: expected the board size",
        ),
        (
            format!("{A}4 D\n"),
            "line 8: a turn after the end of the case (L says 2)",
        ),
        (format!("3\n{A}"), "line 1: 3 is neither part of the case"),
        (format!("{A}{B}4\n9\n"), "line 12: two readings"),
        (format!("{A}-> 4\n5\n"), "line 9: two readings"),
        (
            format!("{A}\n5\n2\n1 2\n"),
            "line 11: the file ends after 1 of 2 apples",
        ),
    ];
    for (text, message) in refusals {
        assert!(
            summary(&text).starts_with(message),
            "{text}: {}",
            summary(&text)
        );
    }
}

#[test]
fn a_number_that_may_be_no_claim_is_none() {
    let (a, b) = (flat(A), flat(B));
    let forms = [
        (format!("답: 4\n{a}\n답: 9\n{b}"), "A=4 B=9"),
        (format!("ans: 1\n{A}ans: 2\n{B}ans: 3"), "A B"),
        (format!("{A}출력: 8, 정답: 9"), "A"),
        (format!("{A}-> 8 (should be 9)"), "A"),
        (format!("{A}my output: 8\nanswer: 4"), "A=4"),
        (format!("{A}2\n{B}"), "A B"),
        (format!("{A}Sample Output 1\n{B}"), "A B"),
    ];
    for (form, expected) in forms {
        assert_eq!(summary(&form), expected, "{form}");
    }
}

#[test]
fn text_that_looks_like_part_of_a_case_is_read_or_refused() {
    let fronts = [
        "",
        "# ",
        "#2: ",
        "// case 2 ",
        "2) ",
        "2. ",
        "case 2: ",
        "ans: 4, next ",
        "-> 4 ",
        "{\"input\":\"",
        "예제2 ",
        "<li>",
    ];
    let backs = [
        "",
        " -> 9",
        " # mine",
        "\",\"output\":\"9\"}",
        " 입니다",
        "</li>",
    ];
    let middles = [
        "5 0 1 4 D",
        "5, 0, 1, 4, d",
        "5 0 1 4D",
        "5\\n0\\n1\\n4 D\\n",
        "5 0 1 4 R",
        "5 0 1 4",
        "5 0 1",
        "4 D",
    ];
    for (front, back) in fronts
        .iter()
        .flat_map(|front| backs.map(|back| (front, back)))
    {
        for (middle, joint) in middles
            .iter()
            .flat_map(|middle| [(middle, "\n"), (middle, " # ")])
        {
            // After a case on its own line, a lone turn in a remark is a remark.
            if (*middle, joint) == ("4 D", " # ") {
                continue;
            }
            let text = format!("{}{joint}{front}{middle}{back}\n{A}", flat(A));
            let read = summary(&text);
            assert!(
                read.starts_with("line ") || read.contains('B'),
                "{text}: {read}"
            );
        }
    }
}

#[test]
fn a_whole_log_gives_its_case() {
    let proptest = format!(
        "running 1 test\nthread 'mine' (12) panicked at src/lib.rs:9:1:\n  left: 8\n right: 4\n      2 3 4 5\n\
         minimal failing input: case = {A}\n\tsuccesses: 17\n\tlocal rejects: 0\n\
         test result: FAILED. 0 passed; 1 failed; finished in 0.02s\n"
    );
    let indented: String = A.lines().map(|line| format!("\t{line}\n")).collect();
    let fuzzer = format!(
        "INFO: Seed: 1\n#12\tNEW    cov: 30 ft: 41 corp: 3/9b lim: 4 exec/s: 0 rss: 31Mb L: 4/4 MS: 1 CopyPart-\n\
         0x3,0x2,0x1,0xd,\n\\003\\002\nBase64: AwIBDQ==\nOutput of `std::fmt::Debug`:\n\n{indented}\n\
         Reproduce with:\n\n\tcargo fuzz run snake fuzz/artifacts/snake/crash-12d4\nError: exit status: 77\n"
    );
    for log in [
        &proptest,
        &proptest.replace("case = ", ""),
        &fuzzer,
        &fuzzer.replace('\n', "\r\n"),
    ] {
        assert_eq!(summary(log), "A", "{log}");
        assert_eq!(
            summary(&format!("{B}{B}4 D\n{log}also: {}", flat(B))),
            "A",
            "{log}"
        );
    }
    let nested: String = A.lines().map(|line| format!("    {line}\n")).collect();
    for input in [
        format!("turns = 3, case = {A}, name = \"x\""),
        format!("(\n    7,\n{nested}    ,\n    1,\n)"),
        format!(
            "Input {{\n    seed: 5,\n    case: {},\n}}",
            nested.trim_start()
        ),
    ] {
        assert_eq!(
            summary(&proptest.replace(&format!("case = {A}"), &input)),
            "A",
            "{input}"
        );
    }
    assert!(
        summary(&proptest.replace("2 D\n3 L\n", "")).contains("the file ends after 0 of 2 turns")
    );
}

#[test]
fn what_a_ci_system_puts_before_each_line_is_no_part_of_a_case() {
    let log = format!(
        "running 1 test\n[tests/p.rs:11:9] size = 7\n[tests/p.rs:12:9] &case = {A}\nthread 'mine' (31) panicked at tests/p.rs:13:9:\n  left: 5\nInput\n{B}\nExpected  9\n"
    );
    let margins = [
        "",
        "2026-07-15T01:02:03.1234567Z ",
        "test (ubuntu-latest, 1.95)\tRun cargo test\t2026-07-15T01:02:03.1234567Z ",
        "[01:02:03] ",
        "tests-1  | ",
        "[unit] ",
    ];
    for margin in margins {
        let before_each_line = |text: &str| {
            text.lines()
                .map(|line| format!("{margin}{line}\n"))
                .collect::<String>()
        };
        assert_eq!(summary(&before_each_line(&log)), "A B", "{margin}");
        assert_eq!(summary(&before_each_line(A)), "A", "{margin}");
    }
    assert_eq!(summary(&format!("{} # 01:02:03", flat(B))), "B");
}

#[test]
fn korean_is_read_in_every_encoding_however_little_of_it_there_is() {
    for label in ["답 9", "정답: 9", "출력\n9", "답은 9"] {
        let text = format!("{B}{label}");
        let utf16: Vec<u8> = format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        for bytes in [
            text.as_bytes(),
            &encoding_rs::EUC_KR.encode(&text).0,
            &utf16,
        ] {
            assert_eq!(decode(bytes), text);
        }
    }
}

#[test]
fn utf16_needs_no_mark() {
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = A.encode_utf16().flat_map(order).collect();
        assert_eq!(read(&bytes).unwrap()[0].case.to_string(), A);
    }
}

#[test]
fn validate_accepts_only_the_exact_format() {
    assert_eq!(validate(A.as_bytes()), Ok(case(A)));
    let refusals = [
        (A.trim_end().into(), "line 7: no newline"),
        (A.replace('\n', "\r\n"), "line 1: a carriage return"),
        (format!("\u{feff}{A}"), "line 1: a byte-order mark"),
        (A.replace("D\n", "D \n"), "line 6: white space"),
        (A.replace("D\n", "D\n\n"), "line 7: a blank line"),
        (A.replace("1 2", "01 2"), "line 3: not the judge's format"),
        (format!("{A}\n"), "line 8: nothing may follow"),
    ];
    for (text, message) in refusals {
        assert!(
            validate(text.as_bytes())
                .unwrap_err()
                .to_string()
                .starts_with(message),
            "{text:?}"
        );
    }
}

#[test]
fn a_case_cannot_be_built_outside_the_limits() {
    let turn = |time| Turn::new(time, Side::Left);
    let many_apples = (0..101)
        .map(|at| Cell::new(2 + at / 50, 1 + at % 50))
        .collect();
    assert_eq!(Case::new(1, vec![], vec![turn(1)]), Err(CaseError::Size(1)));
    assert_eq!(
        Case::new(50, many_apples, vec![turn(1)]),
        Err(CaseError::AppleCount(101))
    );
    assert_eq!(
        Case::new(2, vec![Cell::START], vec![turn(1)]),
        Err(CaseError::AppleOnStart)
    );
    assert_eq!(
        Case::new(2, vec![], (1..=101).map(turn).collect()),
        Err(CaseError::TurnCount(101))
    );
    assert_eq!(
        Case::new(2, vec![], vec![turn(2), turn(1)]),
        Err(CaseError::TimeOrder {
            previous: 2,
            time: 1
        })
    );
}
