//! Converts between a fuzzer's bytes and cases, and implements the traits of `rand` and `arbitrary` for `Case`.
//!
//! A fuzzer's input has one of two forms. Most bytes are the pilot's choices. But the pilot cannot make every case, so
//! a shrunk or directed case is stored as its text, after a line that marks it.

use arbitrary::Unstructured;
use rand::Rng;
use rand::distr::{Distribution, StandardUniform};

use super::Generator;
use super::choices::{Bytes, Random};
use crate::case::{Case, validate};

/// The first line of a fuzzer's input that holds its case as text.
const CASE_TEXT_MARK: &str = "# snakediff case\n";

/// The case that a fuzzer's input stands for. Any bytes stand for some case.
pub fn from_fuzzer_input(bytes: &[u8]) -> Case {
    case_text_in(bytes).unwrap_or_else(|| Generator::default().guided(&mut Bytes(bytes)).clone())
}

/// A fuzzer's input that stands for exactly `case`.
pub fn to_fuzzer_input(case: &Case) -> Vec<u8> {
    format!("{CASE_TEXT_MARK}{case}").into_bytes()
}

/// Whether a fuzzer's input starts with the mark of a case that is stored as text.
pub fn is_case_text(bytes: &[u8]) -> bool {
    bytes.starts_with(CASE_TEXT_MARK.as_bytes())
}

/// The case in `bytes`, if they are the mark followed by a case in the judge's format.
fn case_text_in(bytes: &[u8]) -> Option<Case> {
    validate(bytes.strip_prefix(CASE_TEXT_MARK.as_bytes())?).ok()
}

/// `rng.random::<Case>()` is a guided case.
impl Distribution<Case> for StandardUniform {
    fn sample<R: Rng + ?Sized>(&self, rng: &mut R) -> Case {
        Generator::default().guided(&mut Random(rng)).clone()
    }
}

/// A guided case. It never fails, and takes only the bytes that it needs.
impl<'a> arbitrary::Arbitrary<'a> for Case {
    fn arbitrary(input: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        let mut bytes = Bytes(input.peek_bytes(input.len()).unwrap_or_default());
        let case = match case_text_in(bytes.0) {
            Some(case) => {
                bytes.0 = &[];
                case
            }
            None => Generator::default().guided(&mut bytes).clone(),
        };
        input.bytes(input.len() - bytes.0.len())?;
        Ok(case)
    }
}
