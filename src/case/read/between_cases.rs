//! The reader's main loop, which decides what each token between two cases is.
//!
//! A token may be a title, the number of cases, a pasted answer, or the start of the next case. Where a text could be
//! read in two ways, the reader returns an error and does not guess.

use super::{ClaimedAnswer, ParsedCase, ReadError, Reader};
use crate::case::tokens::{Token, TokenKind};
use crate::case::{Expected, ReadErrorKind};

impl Reader<'_> {
    /// Reads all the tokens, and returns the cases with their pasted answers.
    pub(super) fn read_all(mut self) -> Result<Vec<ParsedCase>, ReadError> {
        let mut announced = None;
        while let Some(&token) = self.tokens.get(self.at) {
            let line = token.line;
            match token.kind {
                TokenKind::Title => self.at += 1,
                TokenKind::Answer(answer) => self.claim(ClaimedAnswer {
                    answer,
                    line,
                    is_bare: false,
                })?,
                TokenKind::AnswerLabel(number) => self.labelled_answers(number, line)?,
                TokenKind::Number(_) if self.is_title(token) => {
                    self.at += self.line_at(self.at).len()
                }
                TokenKind::Number(number) if self.is_spare() => {
                    if self.cases_read.is_empty() && announced.is_none() {
                        announced = Some((number, line));
                        self.take();
                    } else if number == self.cases_read.len() as u64 + 1
                        && self.starts_case(self.at + 1)
                    {
                        // It may as well be the number of the next case.
                        self.take();
                    } else {
                        self.claim(ClaimedAnswer {
                            answer: number,
                            line,
                            is_bare: true,
                        })?;
                    }
                }
                TokenKind::Number(_) => {
                    self.refuse_leftovers(token)?;
                    let case = self.read_case()?;
                    self.cases_read.push(ParsedCase {
                        case,
                        line,
                        claim: None,
                    });
                    self.spans.push(line..=self.tokens[self.at - 1].line);
                }
                _ if token.commented => self.at += 1,
                _ => return Err(self.unexpected(token.line, Expected::Size)),
            }
        }
        self.refuse_unread()?;
        self.place_leading_claim();
        match (announced, self.cases_read.len() as u64) {
            (None, 0) => Err(ReadError::new(1, ReadErrorKind::NoCase)),
            (Some((_, line)), 0) => Err(ReadError::new(
                line,
                ReadErrorKind::EndsBefore(Expected::AppleCount),
            )),
            (Some((number, line)), found) if number != found => Err(ReadError::new(
                line,
                ReadErrorKind::StrayNumber(number, found),
            )),
            _ => Ok(self.cases_read),
        }
    }

    /// Whether the next token, `token`, starts a title such as `# 3190` or `2 more cases`, and not a case.
    fn is_title(&self, token: Token) -> bool {
        let line = self.line_at(self.at);
        let before_plain = self
            .tokens
            .get(self.at + line.len())
            .is_some_and(|next| !next.commented);
        let has_turn = line
            .iter()
            .any(|token| matches!(token.kind, TokenKind::Side(_)));
        token.commented && before_plain && !has_turn
            || line.len() == 1 && token.worded && self.is_spare()
    }

    /// Whether the next token, a number, stands outside any case. It is then an answer or a count of cases.
    fn is_spare(&self) -> bool {
        let follows_case =
            self.at > 0 && self.tokens[self.at - 1].line == self.tokens[self.at].line;
        let line = self.line_at(self.at);
        if line.len() > 1 {
            // Before its first letter a case has 2K + 4 numbers.
            let numbers = line
                .iter()
                .position(|token| !matches!(token.kind, TokenKind::Number(_)));
            return follows_case && numbers.is_some_and(|numbers| numbers % 2 == 1 && numbers > 4);
        }
        match self.tokens.get(self.at + 1).map(|token| token.kind) {
            Some(TokenKind::Number(_)) => follows_case || self.starts_case(self.at + 1),
            Some(TokenKind::Garbled) => follows_case,
            _ => true,
        }
    }

    /// Whether the lines from the token at `at` are shaped like the start of a case. Their values are not checked.
    fn starts_case(&self, at: usize) -> bool {
        let mut lines = [&self.tokens[..0]; 4];
        let mut next = at;
        for line in &mut lines {
            *line = self.line_at(next);
            next += line.len();
        }
        let is_turn = |line: &[Token]| {
            matches!(
                line.get(1).map(|t| t.kind),
                Some(TokenKind::Side(_) | TokenKind::Letter(_))
            )
        };
        match lines.map(<[Token]>::len) {
            [1, 1, 1, _] => is_turn(lines[3]) && lines[1][0].kind == TokenKind::Number(0),
            [1, 1, (2..), _] => {
                !is_turn(lines[2]) && matches!(lines[1][0].kind, TokenKind::Number(1..))
            }
            [(5..), ..] => {
                lines[0]
                    .iter()
                    .any(|token| matches!(token.kind, TokenKind::Side(_)))
                    && !is_turn(lines[0])
            }
            _ => false,
        }
    }

    /// The tokens from index `at` to the end of that token's line. A longer line than any case needs is cut short.
    pub(super) fn line_at(&self, at: usize) -> &[Token] {
        const MAX_IN_A_CASE: usize = 403;
        let rest = self.tokens.get(at..).unwrap_or_default();
        let same_line = |token: &&Token| token.line == rest[0].line;
        &rest[..rest
            .iter()
            .take(MAX_IN_A_CASE)
            .take_while(same_line)
            .count()]
    }

    /// Counts the numbers from the next token up to a label or the end, which may be a list of answers. Returns 0
    /// unless each has a line to itself.
    fn closing_numbers(&self) -> usize {
        let is_number = |token: &&Token| matches!(token.kind, TokenKind::Number(_));
        let count = self.tokens[self.at..].iter().take_while(is_number).count();
        let all_alone = (self.at..self.at + count).all(|at| self.line_at(at).len() == 1);
        if all_alone { count } else { 0 }
    }

    /// Each answer has been read as belonging to the case above it. If an answer stood before the first case, the file
    /// puts answers first, so this moves every answer to the case below it.
    fn place_leading_claim(&mut self) {
        let Some(leading) = self.leading_claim else {
            return;
        };
        let mut left_over = Some(leading);
        for entry in &mut self.cases_read {
            std::mem::swap(&mut entry.claim, &mut left_over);
        }
        // If there are answers at both ends, or the first may be part of a title, it is unclear which case each belongs
        // to. So all are dropped.
        if left_over.is_some() || leading.is_bare {
            self.cases_read
                .iter_mut()
                .for_each(|entry| entry.claim = None);
        }
    }

    /// Takes the next token as the answer to the last case. It is an error if that case already has another answer.
    fn claim(&mut self, claim: ClaimedAnswer) -> Result<(), ReadError> {
        self.take();
        let ClaimedAnswer { answer, line, .. } = claim;
        let Some(entry) = self.cases_read.last_mut() else {
            self.leading_claim = Some(claim);
            return Ok(());
        };
        match entry.claim {
            Some(first) if first.answer != answer => Err(ReadError::new(
                line,
                ReadErrorKind::TwoAnswers(first.answer, first.line, answer),
            )),
            _ => {
                entry.claim = Some(claim);
                Ok(())
            }
        }
    }

    /// Reads what follows a label such as `output`: one answer, or a list with one for each of the last cases. `number`
    /// is the number in the label itself, as in `Sample Output 2`.
    fn labelled_answers(&mut self, number: Option<u64>, line: u32) -> Result<(), ReadError> {
        self.at += 1;
        let (count, cases) = (self.closing_numbers(), self.cases_read.len());
        if count > 1
            && count <= cases
            && self.cases_read[cases - count..]
                .iter()
                .all(|entry| entry.claim.is_none())
        {
            for (entry, token) in self.cases_read[cases - count..]
                .iter_mut()
                .zip(&self.tokens[self.at..])
            {
                if let TokenKind::Number(answer) = token.kind {
                    entry.claim = Some(ClaimedAnswer {
                        answer,
                        line: token.line,
                        is_bare: false,
                    });
                }
            }
            self.at += count;
            return Ok(());
        }
        match (self.tokens.get(self.at), number) {
            (
                Some(&Token {
                    kind: TokenKind::Number(answer),
                    line,
                    ..
                }),
                _,
            ) if self.is_spare() => self.claim(ClaimedAnswer {
                answer,
                line,
                is_bare: false,
            }),
            // In `output 2` after the second case, the number is that of the case.
            (_, Some(answer)) if answer != cases as u64 => {
                self.at -= 1;
                self.claim(ClaimedAnswer {
                    answer,
                    line,
                    is_bare: cases == 0,
                })
            }
            _ => Ok(()),
        }
    }

    /// Returns a helpful error if the text after a whole case is one turn too many, or may be a list of answers. Read
    /// as the start of another case, it would give a confusing one.
    fn refuse_leftovers(&self, token: Token) -> Result<(), ReadError> {
        let Some(last) = self.cases_read.last() else {
            return Ok(());
        };
        let cause = match self.line_at(self.at) {
            [
                _,
                Token {
                    kind: TokenKind::Side(_),
                    ..
                },
                ..,
            ] => ReadErrorKind::TurnTooMany(last.case.turns().len()),
            [_] if self.closing_numbers() == self.cases_read.len() => {
                ReadErrorKind::AnswersOrCutShort
            }
            _ => return Ok(()),
        };
        Err(ReadError::new(token.line, cause))
    }
}
