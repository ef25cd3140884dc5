//! Reads the fields of one case from the tokens: N, the apples and the turns. `between_cases` calls it for each case.

use super::{ReadError, Reader};
use crate::case::limits::{self, AppleSet};
use crate::case::tokens::{self, Token, TokenKind};
use crate::case::{Case, CaseError, Turn};
use crate::case::{Expected, ReadErrorKind};

impl Reader<'_> {
    /// Reads the case that starts at the next token.
    pub(super) fn read_case(&mut self) -> Result<Case, ReadError> {
        self.commented = self.tokens[self.at].commented;
        // If N has a line to itself, the case must also have the right numbers on each line. Otherwise a line that was
        // lost or pasted twice could shift the numbers into another valid case.
        let one_pair_per_line = self.line_at(self.at).len() == 1;
        let size = self.count(Expected::Size, one_pair_per_line, limits::size)?;

        let apple_count =
            self.count(Expected::AppleCount, one_pair_per_line, limits::apple_count)?;
        let mut apple_set = AppleSet::new(size);
        let mut apples = Vec::with_capacity(apple_count);
        for done in 0..apple_count {
            let (row, column) = self.pair(
                one_pair_per_line,
                ReadErrorKind::EndsInApples(done, apple_count),
            )?;
            let (TokenKind::Number(r), Some(TokenKind::Number(c))) = (row.kind, column) else {
                return Err(self.unexpected(row.line, Expected::Apple(done + 1, apple_count)));
            };
            apples.push(
                apple_set
                    .insert(r, c)
                    .map_err(|error| ReadError::new(row.line, error))?,
            );
        }

        if let (true, Some(token)) = (one_pair_per_line, self.peek())
            && let [
                Token {
                    kind: TokenKind::Number(_),
                    ..
                },
                Token {
                    kind: TokenKind::Number(_),
                    ..
                },
            ] = self.line_at(self.at)
        {
            return Err(ReadError::new(
                token.line,
                ReadErrorKind::AppleTooMany(apple_count),
            ));
        }
        let turn_count = self.count(Expected::TurnCount, one_pair_per_line, limits::turn_count)?;
        let mut turns: Vec<Turn> = Vec::with_capacity(turn_count);
        for done in 0..turn_count {
            let (time, side) = self.pair(
                one_pair_per_line,
                ReadErrorKind::EndsInTurns(done, turn_count),
            )?;
            let (value, side) = match (time.kind, side) {
                (TokenKind::Number(value), Some(TokenKind::Side(side))) => (value, side),
                (TokenKind::Number(_), Some(TokenKind::Letter(letter))) => {
                    return Err(ReadError::new(
                        time.line,
                        ReadErrorKind::WrongLetter(letter),
                    ));
                }
                _ => return Err(self.unexpected(time.line, Expected::Turn(done + 1, turn_count))),
            };
            let previous = turns.last().map_or(0, |turn| turn.time);
            let checked =
                limits::time(previous, value).map_err(|error| ReadError::new(time.line, error))?;
            turns.push(Turn::new(checked, side));
        }
        Ok(Case {
            size,
            apples,
            turns,
        })
    }

    /// Returns the next token of the case without taking it. Comments are skipped, unless the case itself is in
    /// comments.
    fn peek(&mut self) -> Option<Token> {
        while let Some(&token) = self.tokens.get(self.at) {
            if !token.commented || self.commented && token.kind != TokenKind::Title {
                return Some(token);
            }
            self.at += 1;
        }
        None
    }

    /// Takes the next token of the case. At the end of the text it returns the error `if_missing`.
    fn next(&mut self, if_missing: ReadErrorKind) -> Result<Token, ReadError> {
        let token = self.peek().ok_or_else(|| {
            let line = self.tokens.last().map_or(1, |token| token.line);
            ReadError::new(line, if_missing)
        })?;
        self.take();
        Ok(token)
    }

    /// Moves past the next token, and records that it has been read.
    pub(super) fn take(&mut self) {
        self.read_lines.push(self.tokens[self.at].line);
        self.at += 1;
    }

    /// Reads N, K or L, and checks it with `check`. If `alone` is set, the number must have a line to itself.
    fn count<T>(
        &mut self,
        what: Expected,
        alone: bool,
        check: fn(u64) -> Result<T, CaseError>,
    ) -> Result<T, ReadError> {
        let token = self.next(ReadErrorKind::EndsBefore(what))?;
        match token.kind {
            TokenKind::Number(value) if !alone || self.line_at(self.at - 1).len() == 1 => {
                check(value).map_err(|error| ReadError::new(token.line, error))
            }
            _ => Err(self.unexpected(token.line, what)),
        }
    }

    /// Reads the two tokens of an apple or a turn. The second is `None` if the case has one pair per line and this line
    /// lacks it.
    fn pair(
        &mut self,
        one_pair_per_line: bool,
        if_missing: ReadErrorKind,
    ) -> Result<(Token, Option<TokenKind>), ReadError> {
        let first = self.next(if_missing.clone())?;
        if one_pair_per_line && self.line_at(self.at - 1).len() < 2 {
            return Ok((first, None));
        }
        Ok((first, Some(self.next(if_missing)?.kind)))
    }

    /// The error for a line that does not hold what was `expected`. The error quotes the line.
    pub(super) fn unexpected(&self, line: u32, expected: Expected) -> ReadError {
        let text = tokens::lines(self.text)
            .nth(line as usize - 1)
            .unwrap_or_default()
            .trim();
        let shown: String = text.chars().take(40).collect();
        let more = if shown.len() < text.len() { "…" } else { "" };
        ReadError::new(
            line,
            ReadErrorKind::Unexpected(expected, format!("{shown:?}{more}")),
        )
    }
}
