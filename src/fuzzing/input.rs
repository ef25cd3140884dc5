//! What a fuzz target is given.

use std::fmt;

use arbitrary::{Arbitrary, Result, Unstructured};

use crate::case::Case;

/// A case, with the bytes that libFuzzer will name its artifact after.
pub struct Input {
    pub(super) case: Case,
    pub(super) bytes: Vec<u8>,
}

impl<'a> Arbitrary<'a> for Input {
    fn arbitrary(input: &mut Unstructured<'a>) -> Result<Self> {
        let bytes = input.bytes(input.len())?;
        Ok(Self { case: Case::arbitrary(&mut Unstructured::new(bytes))?, bytes: bytes.to_vec() })
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.case.fmt(f)
    }
}
