//! Whole numbers as bits, five to a symbol. It must never know what the numbers mean.

use itertools::Itertools;

/// How many bits one character of a code holds.
pub const SYMBOL: usize = 5;

/// How many bits it takes to write any number up to `most`.
pub fn width(most: usize) -> usize {
    (usize::BITS - most.leading_zeros()) as usize
}

#[derive(Default)]
pub struct Writer(Vec<bool>);

impl Writer {
    pub fn flag(&mut self, flag: bool) {
        self.0.push(flag);
    }

    /// The lowest `width` bits of `value`, highest first.
    pub fn fixed(&mut self, value: u64, width: usize) {
        self.0.extend((0..width).rev().map(|bit| value >> bit & 1 == 1));
    }

    /// Two bits at a time, each pair saying whether another follows, so that small numbers are short.
    pub fn number(&mut self, mut value: u64) {
        loop {
            self.fixed(value, 2);
            value >>= 2;
            self.flag(value > 0);
            if value == 0 {
                return;
            }
        }
    }

    pub fn symbols(self) -> Vec<u8> {
        let symbol =
            |bits: &[bool]| (0..SYMBOL).fold(0, |sum, at| sum << 1 | u8::from(bits.get(at) == Some(&true)));
        self.0.chunks(SYMBOL).map(symbol).collect_vec()
    }
}

/// Each read gives `None` once the bits run out.
pub struct Reader<'a> {
    symbols: &'a [u8],
    at: usize,
}

impl<'a> Reader<'a> {
    pub fn new(symbols: &'a [u8]) -> Self {
        Self { symbols, at: 0 }
    }

    pub fn flag(&mut self) -> Option<bool> {
        let bit = self.symbols.get(self.at / SYMBOL)? >> (SYMBOL - 1 - self.at % SYMBOL) & 1;
        self.at += 1;
        Some(bit == 1)
    }

    pub fn fixed(&mut self, width: usize) -> Option<u64> {
        (0..width).try_fold(0, |sum, _| Some(sum << 1 | u64::from(self.flag()?)))
    }

    pub fn number(&mut self) -> Option<u64> {
        let mut value = 0;
        for shift in (0..u64::BITS).step_by(2) {
            value |= self.fixed(2)? << shift;
            if !self.flag()? {
                return Some(value);
            }
        }
        None
    }

    /// Whether nothing is left but zeros, and fewer than `symbols` symbols of them.
    pub fn is_at_padding(&mut self, symbols: usize) -> bool {
        let left = self.symbols.len() * SYMBOL - self.at;
        left < symbols * SYMBOL && self.fixed(left) == Some(0)
    }
}
