//! Works out which problem the name of a file, a folder or a heading refers to. `topic` uses this for headings, and
//! `files::recognise` for paths.

use crate::text::pattern;

/// What a name says about the problem that it belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Naming {
    /// The name has the number 3190, or the Korean title "뱀" as a word of its own.
    ThisProblem,
    /// The name contains "snake" or "뱀", which may mean this game.
    Hint,
    /// The name has another problem's number, or refers to Snakes and Ladders.
    OtherProblem,
    /// The name refers to no problem.
    Nothing,
}

/// Classifies `name`. A problem number outweighs any word, and a recent year does not count as a problem number.
pub fn naming(name: &str) -> Naming {
    // macOS stores a Korean syllable decomposed into its letters, so the title is recomposed first.
    let name = name
        .replace("\u{1107}\u{1162}\u{11b7}", "뱀")
        .to_lowercase();
    let numbers: Vec<_> = name
        .split(|c: char| !c.is_ascii_digit())
        .map(|digits| digits.trim_start_matches('0'))
        .collect();
    let is_problem_number = |digits: &&str| {
        (4..=5).contains(&digits.len()) && !pattern!(r"^20[12]\d$").is_match(digits)
    };
    let korean_words = || name.split(|c: char| c.is_ascii() || !c.is_alphabetic());
    if numbers.contains(&"3190") {
        Naming::ThisProblem
    } else if numbers.iter().any(is_problem_number)
        || name.contains("사다리")
        || name.contains("ladder")
    {
        Naming::OtherProblem
    } else if korean_words().any(|word| word == "뱀") {
        Naming::ThisProblem
    } else if name.contains('뱀') || name.contains("snake") {
        Naming::Hint
    } else {
        Naming::Nothing
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_read_word_by_word() {
        let named = |names: &[&str], expected| {
            names
                .iter()
                .for_each(|name| assert_eq!(naming(name), expected, "{name}"))
        };
        named(
            &[
                "3190",
                "B3190_kim",
                "003190_뱀",
                "[골드] 뱀 (2)",
                "2023-뱀",
                "\u{1107}\u{1162}\u{11b7}",
            ],
            Naming::ThisProblem,
        );
        named(
            &[
                "13190",
                "31901",
                "뱀과 사다리 게임",
                "10875_뱀",
                "SnakesAndLadders",
            ],
            Naming::OtherProblem,
        );
        named(&["뱀재풀이", "Snake"], Naming::Hint);
        named(&["Main", "week12", "2024"], Naming::Nothing);
    }
}
