//! The fixed text of the HTML replay page. `output::html` embeds it in the page, whose markup and script look up each
//! entry by its key.

use std::collections::BTreeMap;

use crate::words::Locale;

/// Returns the page's text in `locale`, by key.
pub fn page_words(locale: Locale) -> BTreeMap<&'static str, &'static str> {
    let chosen = |&(name, english, korean)| {
        (
            name,
            if locale == Locale::Korean {
                korean
            } else {
                english
            },
        )
    };
    WORDS.iter().map(chosen).collect()
}

/// The page's text, as a key, the English and the Korean.
const WORDS: &[(&str, &str, &str)] = &[
    ("lang", "en", "ko"),
    ("problem", "Baekjoon 3190, 뱀", "백준 3190번, 뱀"),
    (
        "needsScript",
        "This replay needs JavaScript.",
        "게임을 재생하려면 JavaScript가 필요합니다.",
    ),
    ("solution", "Solution", "풀이"),
    ("verdict", "Verdict", "결과"),
    ("tests", "Tests", "테스트"),
    ("rules", "Rules", "규칙"),
    (
        "newLine",
        "something is missing here",
        "이 자리에 빠진 것이 있습니다",
    ),
    ("reason", "Reason", "이유"),
    ("expected", "Expected", "정답"),
    ("actual", "Actual", "출력"),
    ("fix", "Fix", "수정안"),
    ("replay", "Replay", "게임 재생"),
    ("slider", "Second", "시각"),
    ("beforeSecond", "second", "시각"),
    ("beforeLast", "of", "/"),
    ("start", "Start", "처음"),
    ("back", "Back", "이전"),
    ("step", "Step", "다음"),
    ("stepBack", "Step back", "1초 전으로"),
    ("stepForward", "Step forward", "1초 뒤로"),
    ("leftArrow", "Left arrow", "왼쪽 화살표"),
    ("rightArrow", "Right arrow", "오른쪽 화살표"),
    ("play", "Play", "재생"),
    ("pause", "Pause", "멈춤"),
    ("nextEvent", "Next event", "다음 장면"),
    ("goTo", "Go to second {second}", "{second}초로 이동"),
    (
        "firstWrong",
        "First wrong second ({second})",
        "처음 달라지는 순간({second}초)",
    ),
    ("speed", "Speed", "속도"),
    ("perSecond", "{moves} a second", "초당 {moves}칸"),
    ("spaceKey", "play or pause", "재생/멈춤"),
    ("arrowKeys", "step", "1초씩 이동"),
    ("eventKey", "next event", "다음 장면"),
    ("jumpKey", "jump", "설명하는 순간으로"),
    ("headAt", "head ({cell})", "머리 ({cell})"),
    (
        "headAndLength",
        "head ({cell}), length {length}",
        "머리 ({cell}), 길이 {length}",
    ),
    ("earlier", "second {second}: {event}", "{second}초: {event}"),
    ("head", "head", "머리"),
    ("body", "body", "몸통"),
    ("tail", "tail", "꼬리"),
    ("trail", "the head's trail", "머리가 지나간 길"),
    ("apple", "apple", "사과"),
    ("fatal", "fatal cell", "부딪힌 칸"),
    ("explanation", "Explanation", "설명"),
    ("input", "Input", "입력"),
    ("copy", "Copy", "복사"),
    ("copied", "Copied", "복사됨"),
    ("pressCopy", "Press Ctrl+C", "Ctrl+C를 누르세요"),
    ("source", "Source", "소스 코드"),
    ("yourProgram", "Your program", "내 코드"),
];
