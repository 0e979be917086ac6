//! One side of a matrix product, read where it is stored.

use super::lanes::{Lanes, Quad};
use crate::neural::fused::{QUAD, quads};

/// Part of a matrix whose rows are `stride` quads apart, or the transpose of that part.
#[derive(Clone, Copy)]
pub struct Factor<'a> {
    pub quads: &'a [Quad],
    pub stride: usize,
    pub transposed: bool,
}

impl Factor<'_> {
    /// The `quad`th quad of four stored rows from `first`, transposed. Rows from `end` on count as zeros.
    #[inline(always)]
    pub fn turned(self, first: usize, end: usize, quad: usize) -> [Lanes; QUAD] {
        let stored =
            |row: usize| if row < end { self.quads[row * self.stride + quad].into() } else { Lanes::ZERO };
        Lanes::transpose([stored(first), stored(first + 1), stored(first + 2), stored(first + 3)])
    }

    /// The share of its elements that are not zero, judged by a few stored rows.
    pub fn density(self, rows: usize, columns: usize) -> f32 {
        let (rows, columns) = if self.transposed { (columns, rows) } else { (rows, columns) };
        let (rows, width) = (rows.min(QUAD), quads(columns));
        let sample = self.quads.chunks(self.stride).take(rows).flat_map(|row| &row[..width]);
        let zeros: u32 =
            sample.map(|&quad| Lanes::from(quad).simd_eq(Lanes::ZERO).to_bitmask().count_ones()).sum();
        1.0 - zeros as f32 / (QUAD * rows * width) as f32
    }
}
