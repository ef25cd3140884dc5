//! What the fuzz targets share: their input, what they say at a crash, and the steering of libFuzzer.

mod crash;
mod overhead;
pub mod steering;

use std::fmt;

pub use crash::must_hold;
use libfuzzer_sys::arbitrary::{Arbitrary, Result, Unstructured};
use snakediff::Case;
use snakediff::internal::from_bytes;

/// A case, with the bytes that libFuzzer will name its artifact after.
pub struct Input<'a> {
    pub case: Case,
    pub bytes: &'a [u8],
}

impl<'a> Arbitrary<'a> for Input<'a> {
    fn arbitrary(input: &mut Unstructured<'a>) -> Result<Self> {
        let bytes = input.bytes(input.len())?;
        Ok(Self {
            case: from_bytes(bytes),
            bytes,
        })
    }
}

/// The problem text, which cargo-fuzz prints after a crash and for `cargo fuzz fmt`.
impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.case.fmt(f)
    }
}
