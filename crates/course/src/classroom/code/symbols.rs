//! A text's symbols, with running remainders. They test a code's checksum in a few steps whatever its length,
//! so a text in which a long code seems to start everywhere is still searched in one pass.

use super::frame::{self, GROUP, MARKER};
use itertools::{Itertools, chain};

/// The symbols up to the first character that no code holds.
#[derive(Default)]
pub struct SymbolRun {
    symbols: Vec<u8>,
    /// Where each ends in the text.
    ends: Vec<usize>,
    /// Of the first 0, 1, 2... symbols.
    remainders: Vec<u32>,
    /// How many have been left behind.
    passed: usize,
}

/// Word processors and chat programs swap hyphens for these, or insert them to break a line.
pub fn is_dash(letter: char) -> bool {
    matches!(letter, '-' | '\u{ad}' | '\u{200b}' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

/// Each symbol and where it ends, up to the first character that no code holds.
pub fn symbols(text: &str) -> impl Iterator<Item = (u8, usize)> {
    text.char_indices()
        .filter(|&(_, letter)| !letter.is_whitespace() && !is_dash(letter))
        .map_while(|(at, letter)| Some((frame::symbol(letter)?, at + 1)))
}

impl SymbolRun {
    /// Moves on to the symbol that starts `at`.
    pub fn advance(&mut self, text: &str, at: usize) {
        self.passed += self.ends[self.passed..].iter().take_while(|&&end| end <= at).count();
        if self.passed == self.ends.len() {
            (self.symbols, self.ends) = symbols(&text[at..]).map(|(symbol, end)| (symbol, at + end)).unzip();
            self.remainders = frame::remainders(&self.symbols).collect();
            self.passed = 0;
        }
    }

    /// The first group, or as much of it as there is.
    pub fn head(&self) -> &[u8] {
        &self.symbols[self.passed..self.symbols.len().min(self.passed + GROUP)]
    }

    /// The version and contents of the code that starts here, and where it ends. Does not check its marker.
    pub fn code(&self) -> Option<((u8, Vec<u8>), usize)> {
        let (start, end) = (self.passed + MARKER.len(), self.passed + frame::length(self.head())?);
        let rest = self.symbols.get(start..end)?;
        frame::could_follow_marker(self.remainders[start], self.remainders[end], rest.len()).then_some(())?;
        let whole = chain!(&MARKER, rest).copied().collect_vec();
        let (version, contents) = frame::unwrap(&whole)?;
        Some(((version, contents.to_vec()), self.ends[end - 1]))
    }
}
