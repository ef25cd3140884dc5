//! Pasted text to tokens: comment marks, remarks, labels and punctuation are dealt with here.

use super::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Number(u64),
    Side(Side),
    /// A single letter that is no side.
    Letter(char),
    /// `ans: 7`, `-> 7`.
    Answer(u64),
    /// `output`, or `예제 출력 1`, whose number may be an answer or the number of the sample.
    AnswerLabel(Option<u64>),
    /// Text that holds a digit: a title between cases, a typing error inside one.
    Title,
    /// Data with a flaw, such as `1.5`, `-3` or `4 Dx`.
    Garbled,
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: TokenKind,
    pub line: u32,
    /// Its line starts with a comment mark.
    pub commented: bool,
    /// Words follow the data on its line, so the line may be a title such as `2 more cases`.
    pub worded: bool,
}

const LINE_MARKS: [&str; 10] = ["//", "/*", "<!--", "#", "*", ">", "%", "-- ", "- ", "; "];
const REMARK_MARKS: [&str; 8] = ["//", "/*", "*/", "#", "<-", "←", "-->", " -- "];
const ARROWS: [&str; 6] = ["-->", "==>", "->", "=>", "→", "⇒"];
const ANSWER_WORDS: [&str; 10] = [
    "ans", "answer", "answers", "output", "out", "expected", "result", "답", "정답", "출력",
];
/// These make `my output: 8` the poster's own result, and no claim about the right one.
const OWN_RESULT_WORDS: [&str; 9] = [
    "my", "wrong", "actual", "your", "내", "제", "나의", "틀린", "코드",
];
const INPUT_WORDS: [&str; 3] = ["in", "input", "입력"];

/// Lines as an editor numbers them, whether they end in LF, CRLF or CR.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split_terminator('\n')
        .flat_map(|line| line.trim_end_matches('\r').split('\r'))
}

pub fn tokenize(text: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut kinds = Vec::new();
    for (raw, line) in lines(text).zip(1..) {
        let plain = plain(raw);
        let (content, commented) = without_marks(&plain);
        let worded = scan_line(content, &mut kinds);
        tokens.extend(kinds.drain(..).map(|kind| Token {
            kind,
            line,
            commented,
            worded,
        }));
    }
    tokens
}

/// Undoes what web pages and Korean keyboards do to ASCII.
pub fn plain(line: &str) -> String {
    line.chars().filter_map(plain_form).collect()
}

fn plain_form(c: char) -> Option<char> {
    match c {
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{1a}' | '\0' => None,
        '！'..='～' => char::from_u32(c as u32 - '！' as u32 + '!' as u32),
        '−' | '–' => Some('-'),
        c if c.is_whitespace() => Some(' '),
        c => Some(c),
    }
}

fn without_marks(line: &str) -> (&str, bool) {
    let line = line.trim();
    let mut rest = line;
    while let Some(after) = LINE_MARKS.iter().find_map(|mark| rest.strip_prefix(mark)) {
        rest = after.trim_start_matches(['/', '!', ' ']);
    }
    let commented = rest.len() < line.len();
    // An arrow that ends a remark has no number after it.
    let end = REMARK_MARKS
        .iter()
        .filter_map(|mark| {
            rest.find(mark)
                .filter(|&at| !starts_with_answer(&rest[at..]))
        })
        .min();
    (&rest[..end.unwrap_or(rest.len())], commented)
}

fn starts_with_answer(text: &str) -> bool {
    after_arrow(text).is_some_and(has_digit)
}

fn after_arrow(text: &str) -> Option<&str> {
    ARROWS.iter().find_map(|arrow| text.strip_prefix(arrow))
}

fn has_digit(text: &str) -> bool {
    text.chars().any(char::is_numeric)
}

/// Appends the tokens of one line, and tells whether words follow its data.
fn scan_line(line: &str, kinds: &mut Vec<TokenKind>) -> bool {
    if let Some(value) = assigned_number(line) {
        kinds.push(TokenKind::Number(value));
        return true;
    }
    let rest = scan_data(after_input_label(line), kinds);
    if let Some(answer) = answer(rest) {
        kinds.push(answer);
        return false;
    }
    if kinds.is_empty() {
        if has_digit(rest) {
            kinds.push(if is_title(rest) {
                TokenKind::Title
            } else {
                TokenKind::Garbled
            });
        }
        return false;
    }
    if has_digit(rest) {
        let titled = kinds.len() == 1 && is_title(rest);
        kinds.clear();
        kinds.push(if titled {
            TokenKind::Title
        } else {
            TokenKind::Garbled
        });
    }
    if words(rest)
        .next()
        .is_some_and(|word| letter(word).is_some_and(|kind| matches!(kind, TokenKind::Side(_))))
    {
        kinds.push(TokenKind::Garbled);
    }
    !rest.is_empty()
}

/// Whether a line has the makings of a whole case, which must never be skipped as a title.
fn holds_a_case(text: &str) -> bool {
    let numbers = text
        .split(|c: char| !c.is_ascii_digit())
        .filter(|digits| !digits.is_empty());
    numbers.count() >= 4 && words(text).any(|word| is_one_of(word, &["l", "d"]))
}

/// A title starts with anything but a number, or goes on to a word, as in `1. sample`.
fn is_title(text: &str) -> bool {
    let starts_as_number = text
        .trim_start_matches(['-', '+', '.'])
        .starts_with(char::is_numeric);
    let is_word =
        |word: &str| word.chars().filter(|c| c.is_alphabetic()).count() > 2 || !word.is_ascii();
    let is_date = text.matches(['-', '/', '.']).count() == 2;
    let reads_as_title =
        !starts_as_number || is_date || text.split(' ').any(is_word) || text.ends_with(['.', ':']);
    reads_as_title && !holds_a_case(text)
}

/// The number of `case = 3`, which is how a test prints the first line of a case.
fn assigned_number(line: &str) -> Option<u64> {
    let (name, value) = line.split_once(" = ")?;
    let is_name = name.len() > 1 && name.chars().all(|c| c.is_ascii_alphabetic() || c == '_');
    value
        .parse()
        .ok()
        .filter(|_| is_name && answer(line).is_none())
}

/// What follows `input:` or `N =`, or any label that has a whole case after it.
fn after_input_label(line: &str) -> &str {
    let starts_as_case = |text: &str| {
        text.trim_start_matches(is_separator)
            .starts_with(char::is_numeric)
            && holds_a_case(text)
    };
    let mut splits = line
        .rmatch_indices([':', '='])
        .map(|(at, _)| (&line[..at], &line[at + 1..]));
    if let Some((_, case)) =
        splits.find(|&(label, rest)| starts_as_case(rest) && !holds_a_case(label))
    {
        return case;
    }
    let Some((label, rest)) = line.split_once([':', '=']) else {
        return line;
    };
    let is_field = ["n", "k", "l"]
        .iter()
        .any(|name| label.trim().eq_ignore_ascii_case(name));
    let is_input = words(label).any(|word| is_one_of(word, &INPUT_WORDS));
    let is_answer = words(label).any(|word| is_one_of(word, &ANSWER_WORDS));
    let is_data = rest
        .trim_start_matches(is_separator)
        .starts_with(char::is_numeric);
    let starts_as_data = label.starts_with(char::is_numeric);
    if (is_field || is_input) && !is_answer && is_data && !starts_as_data {
        rest
    } else {
        line
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty())
}

fn is_one_of(word: &str, list: &[&str]) -> bool {
    list.iter().any(|known| word.eq_ignore_ascii_case(known))
}

fn is_separator(c: char) -> bool {
    " ,;|()[]{}'\"`“”‘’".contains(c)
}

/// Takes numbers and letters from the front of `text`, and returns what is left.
fn scan_data<'a>(mut text: &'a str, kinds: &mut Vec<TokenKind>) -> &'a str {
    loop {
        text = text.trim_start_matches(is_separator);
        // The line breaks of a string literal.
        if let Some(rest) = text
            .strip_prefix("\\n")
            .or_else(|| text.strip_prefix("\\r"))
        {
            text = rest;
            continue;
        }
        let end = text
            .find(|c| is_separator(c) || c == '\\')
            .unwrap_or(text.len());
        let word = &text[..end];
        let digits = word.find(|c: char| !c.is_ascii_digit()).unwrap_or(end);
        let number = word[..digits].parse().ok().map(TokenKind::Number);
        let follows_number = matches!(kinds.last(), Some(TokenKind::Number(_)));
        match (number, letter(&word[digits..])) {
            (Some(number), _) if digits == end => kinds.push(number),
            (Some(number), Some(side @ TokenKind::Side(_))) => kinds.extend([number, side]),
            (None, Some(letter)) if digits == 0 && follows_number => kinds.push(letter),
            _ => return text,
        }
        text = &text[end..];
    }
}

fn letter(word: &str) -> Option<TokenKind> {
    match word.as_bytes() {
        [b'D' | b'd'] => Some(TokenKind::Side(Side::Right)),
        [b'L' | b'l'] => Some(TokenKind::Side(Side::Left)),
        [other] if other.is_ascii_alphabetic() => Some(TokenKind::Letter(char::from(*other))),
        _ => None,
    }
}

/// Reads `-> 7`, `ans: 7`, `답 7`, `output` and their like.
fn answer(text: &str) -> Option<TokenKind> {
    if let Some(rest) = after_arrow(text).or_else(|| text.strip_prefix("= ")) {
        return sole_answer(rest);
    }
    let label = &text[..text.find(char::is_numeric).unwrap_or(text.len())];
    let last_word = words(label).last()?.trim_end_matches(['은', '값']);
    if !is_one_of(last_word, &ANSWER_WORDS) {
        return None;
    }
    let is_own_result = words(label).any(|word| is_one_of(word, &OWN_RESULT_WORDS));
    Some(match text.split_once([':', '=', '>', '→']) {
        _ if is_own_result && has_digit(text) => TokenKind::Title,
        Some((_, rest)) => sole_answer(rest).unwrap_or(TokenKind::AnswerLabel(None)),
        None if sole_answer(text) == Some(TokenKind::Title) => TokenKind::Title,
        None => TokenKind::AnswerLabel(first_number(text)),
    })
}

/// Of several numbers, as in `8, but it should be 9`, none is known to be the claim.
fn sole_answer(text: &str) -> Option<TokenKind> {
    let numbers = text
        .split(|c: char| !c.is_ascii_digit() && c != ',')
        .filter(|part| has_digit(part));
    Some(if numbers.count() > 1 {
        TokenKind::Title
    } else {
        TokenKind::Answer(first_number(text)?)
    })
}

fn first_number(text: &str) -> Option<u64> {
    let text = &text[text.find(|c: char| c.is_ascii_digit())?..];
    let end = text
        .find(|c: char| !c.is_ascii_digit() && c != ',')
        .unwrap_or(text.len());
    text[..end].replace(',', "").parse().ok()
}
