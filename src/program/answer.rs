//! Finds the answer among a program's debug prints.

use super::pattern;

/// Which number is the answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reading {
    #[default]
    Last,
    /// The last number with a line to itself.
    LastBare,
    First,
}

impl Reading {
    /// Where a program keeps its answer, judging by one output whose answer is known.
    pub fn learn(output: &str, answer: &str) -> Option<Self> {
        [Self::Last, Self::LastBare, Self::First]
            .into_iter()
            .find(|reading| reading.find(output) == Some(answer))
    }

    pub fn find(self, output: &str) -> Option<&str> {
        let number = pattern!(r"-?\d+(\.\d+)?");
        let numbers = |line| number.find_iter(line).map(|found| found.as_str());
        match self {
            Self::Last => output.lines().rev().find_map(|line| numbers(line).last()),
            Self::LastBare => {
                output.lines().rev().map(str::trim).find(|&line| numbers(line).next() == Some(line))
            }
            Self::First => numbers(output).next(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_answer_is_found_where_the_program_keeps_it() {
        assert_eq!(Reading::learn("t=37\n37\nanswer: 37\n", "37"), Some(Reading::Last));
        assert_eq!(Reading::learn("1 2\n37\ntook 0.02 s\n", "37"), Some(Reading::LastBare));
        assert_eq!(Reading::learn("37\n38\n39\n", "37"), Some(Reading::First));
        for wrong in ["-37", "37.0", "137", "0.37", "36 37 38", ""] {
            assert_eq!(Reading::learn(wrong, "37"), None, "{wrong}");
        }
    }
}
