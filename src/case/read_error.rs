//! Why a text is not a case. Both parsers, `read` and `strict`, return this error.

use std::fmt;

use super::limits::CaseError;

/// Why a text is not a case, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    line: u32,
    kind: ReadErrorKind,
}

impl ReadError {
    pub(super) fn new(line: u32, kind: impl Into<ReadErrorKind>) -> Self {
        Self {
            line,
            kind: kind.into(),
        }
    }

    /// The line at fault, counted from 1.
    pub fn line(&self) -> u32 {
        self.line
    }

    /// What is wrong with that line, as a value that the command can translate.
    #[doc(hidden)]
    pub fn kind(&self) -> &ReadErrorKind {
        &self.kind
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.kind)
    }
}

impl std::error::Error for ReadError {}

/// What is wrong with a text. The `Display` below says what each variant and its fields mean.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ReadErrorKind {
    BreaksLimit(CaseError),
    Unexpected(Expected, String),
    EndsBefore(Expected),
    EndsInApples(usize, usize),
    EndsInTurns(usize, usize),
    AppleTooMany(usize),
    TurnTooMany(usize),
    WrongLetter(char),
    NoCase,
    SecondCase,
    StrayNumber(u64, u64),
    TwoAnswers(u64, u32, u64),
    AnswersOrCutShort,
    AfterLastTurn,
    NotExactFormat(FormatFlaw, Expected, String),
}

impl From<CaseError> for ReadErrorKind {
    fn from(error: CaseError) -> Self {
        Self::BreaksLimit(error)
    }
}

impl fmt::Display for ReadErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BreaksLimit(error) => error.fmt(f),
            Self::Unexpected(expected, found) => write!(f, "expected {expected}, found {found}"),
            Self::EndsBefore(expected) => write!(f, "the file ends before {expected}"),
            Self::EndsInApples(done, count) => {
                write!(f, "the file ends after {done} of {count} apples")
            }
            Self::EndsInTurns(done, count) => {
                write!(f, "the file ends after {done} of {count} turns")
            }
            Self::AppleTooMany(count) => write!(
                f,
                "an apple line where the number of turns belongs (K says {count})"
            ),
            Self::TurnTooMany(count) => {
                write!(f, "a turn after the end of the case (L says {count})")
            }
            Self::WrongLetter(letter) => write!(
                f,
                "a right turn is written D and a left turn L, not {letter}"
            ),
            Self::NoCase => write!(f, "no case found: a case starts with the board size N"),
            Self::SecondCase => write!(f, "a second case, where one was expected"),
            Self::StrayNumber(number, cases) => write!(
                f,
                "{number} is neither part of the case below it nor the number of cases ({cases})"
            ),
            Self::TwoAnswers(first, line, second) => write!(
                f,
                "two readings: the answer of the case above is {first} (line {line}) or {second}; keep one"
            ),
            Self::AnswersOrCutShort => write!(
                f,
                "two readings: the answers of the cases above, or a case cut short; write \"output\" above answers"
            ),
            Self::AfterLastTurn => write!(f, "nothing may follow the last turn"),
            Self::NotExactFormat(flaw, expected, found) => {
                write!(f, "{flaw}: expected {expected}, found \"{found}\"")
            }
        }
    }
}

/// The part of a case that a parser was looking for when it failed.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expected {
    Size,
    AppleCount,
    TurnCount,
    AnyApple,
    AnyTurn,
    Apple(usize, usize),
    Turn(usize, usize),
    WholeCase,
}

impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size => write!(f, "the board size N"),
            Self::AppleCount => write!(f, "the number of apples K"),
            Self::TurnCount => write!(f, "the number of turns L"),
            Self::AnyApple => write!(f, "an apple"),
            Self::AnyTurn => write!(f, "a time, then L or D"),
            Self::Apple(number, count) => write!(f, "apple {number} of {count} (row and column)"),
            Self::Turn(number, count) => {
                write!(f, "turn {number} of {count} (a time, then L or D)")
            }
            Self::WholeCase => write!(
                f,
                "a whole case, or text that does not look like part of one"
            ),
        }
    }
}

/// How a line differs from the judge's exact format.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FormatFlaw {
    EndsTooSoon,
    ByteOrderMark,
    CarriageReturn,
    BlankLine,
    TrailingSpace,
    NoNewline,
    Other,
}

impl fmt::Display for FormatFlaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::EndsTooSoon => "the file ends too soon",
            Self::ByteOrderMark => "a byte-order mark",
            Self::CarriageReturn => "a carriage return (lines end in LF alone)",
            Self::BlankLine => "a blank line",
            Self::TrailingSpace => "white space at the end of the line",
            Self::NoNewline => "no newline at the end of the file",
            Self::Other => "not the judge's format",
        })
    }
}
