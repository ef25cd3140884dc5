//! The pilot behind `rand`, `arbitrary` and a fuzzer's bytes.

use arbitrary::Unstructured;
use rand::Rng;
use rand::distr::{Distribution, StandardUniform};

use super::Generator;
use super::choices::{Bytes, Random};
use crate::case::{Case, validate};

/// Starts a fuzzer's input that holds its case as text. Few cases can be told as the pilot's choices.
const CASE_TEXT_MARK: &str = "# snakediff case\n";

/// The case that a fuzzer's input stands for. Any bytes stand for one.
pub fn from_fuzzer_input(bytes: &[u8]) -> Case {
    case_text_in(bytes).unwrap_or_else(|| Generator::default().guided(&mut Bytes(bytes)).clone())
}

/// The fuzzer's input that stands for `case`.
pub fn to_fuzzer_input(case: &Case) -> Vec<u8> {
    format!("{CASE_TEXT_MARK}{case}").into_bytes()
}

pub fn is_case_text(bytes: &[u8]) -> bool {
    bytes.starts_with(CASE_TEXT_MARK.as_bytes())
}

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
