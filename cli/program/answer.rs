//! Finds the answer among a program's debug prints. `runnable` learns from the probe where a program prints its answer,
//! and `judge` looks there in later runs.

use crate::text::pattern;

/// Which of the whole numbers in a program's output is its answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AnswerPosition {
    #[default]
    Last,
    /// The last number with a line to itself.
    LastBare,
    First,
}

impl AnswerPosition {
    /// The first position at which `output` has the known `answer`. `None` if no position has it.
    pub fn learn(output: &str, answer: &str) -> Option<Self> {
        [Self::Last, Self::LastBare, Self::First]
            .into_iter()
            .find(|answer_position| answer_position.find(output) == Some(answer))
    }

    /// The number at this position in `output`, if there is one.
    pub fn find(self, output: &str) -> Option<&str> {
        match self {
            Self::Last => output.lines().rev().find_map(|line| numbers(line).last()),
            Self::LastBare => bare_numbers(output).next_back(),
            Self::First => numbers(output).next(),
        }
    }
}

/// The number that has a line to itself, if `output` has exactly one such. If that number is right, it counts as the
/// answer wherever it stands.
pub fn sole_bare_number(output: &str) -> Option<&str> {
    let mut bare = bare_numbers(output);
    match (bare.next(), bare.next()) {
        (sole, None) => sole,
        _ => None,
    }
}

/// The whole numbers in `text`. A number such as `0.02` or `7e-05` is a timing, and never an answer.
fn numbers(text: &str) -> impl Iterator<Item = &str> {
    let all = pattern!(r"-?\d+(\.\d+)?([eE][-+]?\d+)?")
        .find_iter(text)
        .map(|found| found.as_str());
    all.filter(|number| !number.contains(['.', 'e', 'E']))
}

/// The whole numbers that have a line to themselves.
fn bare_numbers(output: &str) -> impl DoubleEndedIterator<Item = &str> {
    output
        .lines()
        .map(str::trim)
        .filter(|&line| numbers(line).next() == Some(line))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_answer_is_found_where_the_program_keeps_it() {
        assert_eq!(
            AnswerPosition::learn("t=37\n37\nanswer: 37\n", "37"),
            Some(AnswerPosition::Last)
        );
        assert_eq!(
            AnswerPosition::learn("1 2\n37\ntook 2 ms\n", "37"),
            Some(AnswerPosition::LastBare)
        );
        assert_eq!(
            AnswerPosition::Last.find("36\n7.2e-05\n1e-05\n0.5"),
            Some("36")
        );
        assert_eq!(
            AnswerPosition::learn("37\n38\n39\n", "37"),
            Some(AnswerPosition::First)
        );
        for wrong in ["-37", "37.0", "137", "0.37", "36 37 38", ""] {
            assert_eq!(AnswerPosition::learn(wrong, "37"), None, "{wrong}");
        }
    }
}
