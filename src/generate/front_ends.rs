//! The pilot behind `rand`, `arbitrary` and a fuzzer's bytes.

use arbitrary::Unstructured;
use rand::Rng;
use rand::distr::{Distribution, StandardUniform};

use super::Generator;
use super::choices::{Bytes, Random};
use crate::case::{Case, validate};

/// Starts a fuzzer's input that holds its case as text. Few cases can be told as the pilot's choices.
const WRITTEN_OUT: &str = "# snakediff case\n";

/// The case that a fuzzer's input stands for. Any bytes stand for one.
pub fn from_bytes(bytes: &[u8]) -> Case {
    case_written_out_in(bytes)
        .unwrap_or_else(|| Generator::default().guided(&mut Bytes(bytes)).clone())
}

/// The fuzzer's input that stands for `case`.
pub fn written_out(case: &Case) -> Vec<u8> {
    format!("{WRITTEN_OUT}{case}").into_bytes()
}

pub fn is_written_out(bytes: &[u8]) -> bool {
    bytes.starts_with(WRITTEN_OUT.as_bytes())
}

fn case_written_out_in(bytes: &[u8]) -> Option<Case> {
    validate(bytes.strip_prefix(WRITTEN_OUT.as_bytes())?).ok()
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
        let case = match case_written_out_in(bytes.0) {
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
