//! Where the pilot's decisions come from.
//!
//! Choices are made from raw bytes and words, never with a library's range sampling, which may
//! change between versions and would change the meaning of every stored seed and corpus.

use std::ops::RangeInclusive;

use rand::Rng;

/// Zero is always the plainest choice, so shorter and smaller bytes mean simpler cases.
pub trait Choices {
    /// A number below `count`, which is 1 to 65,536.
    fn below(&mut self, count: u32) -> u32;

    fn within(&mut self, range: RangeInclusive<u32>) -> u32 {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    /// An option listed twice is twice as likely.
    fn one_of<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.below(options.len() as u32) as usize].clone()
    }

    fn one_in(&mut self, count: u32) -> bool {
        self.below(count) == count - 1
    }

    fn within_one_of(&mut self, ranges: &[RangeInclusive<u32>]) -> u32 {
        let range = self.one_of(ranges);
        self.within(range)
    }
}

pub struct Random<R>(pub R);

impl<R: Rng> Choices for Random<R> {
    fn below(&mut self, count: u32) -> u32 {
        (((self.0.next_u64() >> 32) * u64::from(count)) >> 32) as u32
    }
}

/// A fuzzer's or proptest's bytes, followed by zeros for ever.
pub struct Bytes<'a>(pub &'a [u8]);

impl Bytes<'_> {
    fn byte(&mut self) -> u32 {
        self.0.split_off_first().map_or(0, |&byte| byte.into())
    }
}

impl Choices for Bytes<'_> {
    fn below(&mut self, count: u32) -> u32 {
        match count {
            1 => 0,
            ..=256 => self.byte() % count,
            _ => (self.byte() | self.byte() << 8) % count,
        }
    }
}
