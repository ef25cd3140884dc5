//! Turns pasted text into tokens for the lenient reader in `read/`.
//!
//! The text is taken line by line. Comment marks, remarks and punctuation are removed, and labels such as `ans:` are
//! recognised, in English and in Korean. What is left becomes numbers and letters.

use super::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Number(u64),
    Side(Side),
    /// A single letter other than `L` and `D`.
    Letter(char),
    /// A number that is labelled as the answer, as in `ans: 7` or `-> 7`.
    Answer(u64),
    /// A label such as `output` or `예제 출력 1`. Its number may be the answer, or the number of the sample.
    AnswerLabel(Option<u64>),
    /// Other text that holds a digit. Between cases it is skipped as a title, and inside a case it is an error.
    Title,
    /// Data with a flaw, such as `1.5`, `-3` or `4 Dx`.
    Garbled,
}

/// One number, letter or label, with what the reader needs to know about its line.
#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: TokenKind,
    pub line: u32,
    /// Whether the token's line starts with a comment mark.
    pub commented: bool,
    /// Whether words follow the data on the token's line, so that the line may be a title such as `2 more cases`.
    pub worded: bool,
}

/// Marks that make a whole line a comment or a quotation. A case may still stand in such lines.
const LINE_MARKS: [&str; 10] = ["//", "/*", "<!--", "#", "*", ">", "%", "-- ", "- ", "; "];
/// Marks that start a remark after the data of a line.
const REMARK_MARKS: [&str; 8] = ["//", "/*", "*/", "#", "<-", "←", "-->", " -- "];
const ARROWS: [&str; 6] = ["-->", "==>", "->", "=>", "→", "⇒"];
const ANSWER_WORDS: [&str; 10] = [
    "ans", "answer", "answers", "output", "out", "expected", "result", "답", "정답", "출력",
];
/// Words that mark a number as the poster's own result, as in `my output: 8`, and not as the right answer.
const OWN_RESULT_WORDS: [&str; 9] = [
    "my", "wrong", "actual", "your", "내", "제", "나의", "틀린", "코드",
];
const INPUT_WORDS: [&str; 3] = ["in", "input", "입력"];

/// Splits `text` into lines as an editor numbers them, whether they end in LF, CRLF or CR.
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

/// Replaces the full-width characters and special spaces of web pages and Korean keyboards with plain ASCII.
pub fn plain(line: &str) -> String {
    line.chars().filter_map(plain_form).collect()
}

/// Maps a full-width character, a dash or a special space to its ASCII form. Returns `None` for an invisible character,
/// which is dropped.
fn plain_form(c: char) -> Option<char> {
    match c {
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{1a}' | '\0' => None,
        '！'..='～' => char::from_u32(c as u32 - '！' as u32 + '!' as u32),
        '−' | '–' => Some('-'),
        c if c.is_whitespace() => Some(' '),
        c => Some(c),
    }
}

/// Removes the comment marks at the start of `line` and any remark at its end. The `bool` says whether it had such a
/// mark at its start.
fn without_marks(line: &str) -> (&str, bool) {
    let line = line.trim();
    let mut rest = line;
    while let Some(after) = LINE_MARKS.iter().find_map(|mark| rest.strip_prefix(mark)) {
        rest = after.trim_start_matches(['/', '!', ' ']);
    }
    let commented = rest.len() < line.len();
    // `-->` starts a remark only if no number follows it. With a number it labels an answer.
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

/// Appends the tokens of one line to `kinds`. Returns whether words follow the line's data.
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

/// Whether `text` has enough numbers, and a turn's letter, to be a whole case. Such a line is never skipped as a title.
fn holds_a_case(text: &str) -> bool {
    let numbers = text
        .split(|c: char| !c.is_ascii_digit())
        .filter(|digits| !digits.is_empty());
    numbers.count() >= 4 && words(text).any(|word| is_one_of(word, &["l", "d"]))
}

/// Whether text with a digit reads as a title. It must start with something other than a number, be a date, or go on to
/// a word, as `1. sample` does.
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

/// The number in a line such as `case = 3`, which is how a failing test prints the first line of a case.
fn assigned_number(line: &str) -> Option<u64> {
    let (name, value) = line.split_once(" = ")?;
    let is_name = name.len() > 1 && name.chars().all(|c| c.is_ascii_alphabetic() || c == '_');
    value
        .parse()
        .ok()
        .filter(|_| is_name && answer(line).is_none())
}

/// Removes a label such as `input:` or `N =` from the start of `line`. Any label goes if a whole case follows it.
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

/// Appends the numbers and letters at the start of `text` to `kinds`, and returns the rest of the text.
fn scan_data<'a>(mut text: &'a str, kinds: &mut Vec<TokenKind>) -> &'a str {
    loop {
        text = text.trim_start_matches(is_separator);
        // A case that was copied from a string literal has `\n` for its line breaks.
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

/// The token for a word of one letter: a side for `D` and `L`, and otherwise the letter itself.
fn letter(word: &str) -> Option<TokenKind> {
    match word.as_bytes() {
        [b'D' | b'd'] => Some(TokenKind::Side(Side::Right)),
        [b'L' | b'l'] => Some(TokenKind::Side(Side::Left)),
        [other] if other.is_ascii_alphabetic() => Some(TokenKind::Letter(char::from(*other))),
        _ => None,
    }
}

/// Recognises an answer or its label, such as `-> 7`, `ans: 7`, `답 7` or `output`.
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

/// The token for the text after an answer's label. With several numbers, as in `8, but it should be 9`, the text is a
/// title, since it is unclear which number is meant.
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

/// The first number in `text`, which may be written with commas, as in `10,000`.
fn first_number(text: &str) -> Option<u64> {
    let text = &text[text.find(|c: char| c.is_ascii_digit())?..];
    let end = text
        .find(|c: char| !c.is_ascii_digit() && c != ',')
        .unwrap_or(text.len());
    text[..end].replace(',', "").parse().ok()
}
