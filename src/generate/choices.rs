//! The sources of a generator's decisions. A generator is written once against [`Choices`], and works with each source.
//!
//! Choices are made from raw bytes and words, and never with a library's range sampling. That sampling may change
//! between versions, which would change the meaning of every stored seed and corpus.

use std::ops::RangeInclusive;

use rand::Rng;

/// A source of decisions. Zero is always the plainest choice, so fewer and smaller bytes give a simpler case.
pub trait Choices {
    /// Chooses a number from 0 to `count - 1`. `count` is 1 to 65,536.
    fn below(&mut self, count: u32) -> u32;

    fn within(&mut self, range: RangeInclusive<u32>) -> u32 {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    /// Chooses one of `options`. An option that is listed twice is twice as likely.
    fn one_of<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.below(options.len() as u32) as usize].clone()
    }

    /// Returns true once in `count` times.
    fn one_in(&mut self, count: u32) -> bool {
        self.below(count) == count - 1
    }

    /// Chooses one of `ranges`, and then a number in it.
    fn within_one_of(&mut self, ranges: &[RangeInclusive<u32>]) -> u32 {
        let range = self.one_of(ranges);
        self.within(range)
    }
}

/// Choices from a random number generator.
pub struct Random<R>(pub R);

impl<R: Rng> Choices for Random<R> {
    fn below(&mut self, count: u32) -> u32 {
        (((self.0.next_u64() >> 32) * u64::from(count)) >> 32) as u32
    }
}

/// Choices from a fuzzer's or proptest's bytes. When the bytes run out, every choice is zero.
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
