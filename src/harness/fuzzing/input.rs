//! What a fuzz target is given.

use std::fmt;
use std::sync::OnceLock;

use arbitrary::{Arbitrary, Result, Unstructured};

use super::{Target, crash};
use crate::harness::case::Case;

static TARGET: OnceLock<Target> = OnceLock::new();

pub fn set_target(target: Target) {
    TARGET.get_or_init(|| target);
}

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

/// The problem text. cargo-fuzz prints this last of all after a crash, so a failing case takes
/// one line and is followed by the reason, in comments that the reader skips.
impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(lines) = TARGET.get().and_then(|&target| crash::account(target, &self.case, &self.bytes))
        else {
            return self.case.fmt(f);
        };
        writeln!(f, "{}\n", self.case.on_one_line())?;
        lines.iter().try_for_each(|line| writeln!(f, "# {line}"))
    }
}
