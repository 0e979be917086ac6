//! One column's cells, side by side in one buffer.

/// A copy of this many bytes is one instruction, where a copy of any length is a call.
const SHORT: usize = 16;

pub struct Texts {
    joined: String,
    /// Where each cell begins, and then where the last one ends.
    edges: Vec<u32>,
}

pub static NO_TEXTS: Texts = Texts { joined: String::new(), edges: Vec::new() };

impl Texts {
    /// Cells beyond the last are empty.
    #[inline(always)]
    pub fn get(&self, index: usize) -> &str {
        match self.edges.get(index..index + 2) {
            Some(&[start, end]) => &self.joined[start as usize..end as usize],
            _ => "",
        }
    }
}

/// Builds `Texts` a cell at a time.
#[derive(Clone)]
pub struct TextsBuilder {
    joined: Vec<u8>,
    edges: Vec<u32>,
}

impl TextsBuilder {
    pub fn new() -> Self {
        Self { joined: Vec::new(), edges: vec![0] }
    }

    pub fn cells(&self) -> usize {
        self.edges.len() - 1
    }

    /// Makes the first `length` bytes of `text` the cell at `index`. Any cells that this skips are empty.
    #[inline(always)]
    pub fn set(&mut self, index: usize, text: &[u8], length: usize) {
        let start = self.joined.len();
        if self.cells() < index {
            self.edges.resize(index + 1, start as u32);
        }
        if let Some(short) = text.first_chunk::<SHORT>().filter(|_| length <= SHORT) {
            self.joined.extend_from_slice(short);
            self.joined.truncate(start + length);
        } else {
            self.joined.extend_from_slice(&text[..length]);
        }
        self.edges.push((start + length) as u32);
    }

    /// Makes room to grow to so many times its size, which saves moving it again and again.
    pub fn expect(&mut self, times: f64) {
        let more = |length: usize| (length as f64 * (times - 1.0)) as usize;
        self.joined.reserve_exact(more(self.joined.len()) + SHORT);
        self.edges.reserve_exact(more(self.edges.len()));
    }

    pub fn finish(self) -> Texts {
        Texts { joined: String::from_utf8(self.joined).expect("cells are whole letters"), edges: self.edges }
    }
}
