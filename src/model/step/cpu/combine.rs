//! A weighted sum of some rows of a matrix: a layer's forward pass, and its weights' gradient too.

use super::lanes::{Lanes, Quad, splat};

/// The rows that count. Zero weights are left out, and most pixels and half of all ReLUs are zero.
pub struct Terms {
    /// Where a row begins in the matrix, and its weight.
    terms: Vec<(u32, f32)>,
    count: usize,
}

impl Terms {
    pub fn with_room(rows: usize) -> Self {
        Self { terms: vec![(0, 0.0); rows], count: 0 }
    }

    /// Takes one weight for each row of a matrix whose rows are `stride` quads apart.
    #[inline]
    pub fn gather(&mut self, weights: impl Iterator<Item = f32>, stride: usize) {
        let (terms, mut count, mut start) = (&mut self.terms[..], 0, 0);
        for weight in weights {
            // Writing always and counting sometimes avoids a branch that cannot be predicted.
            terms[count] = (start, weight);
            count += usize::from(weight != 0.0);
            start += stride as u32;
        }
        self.count = count;
    }

    /// Adds the weighted rows of `matrix` to `sums`.
    #[inline]
    pub fn add(&self, matrix: &[Quad], sums: &mut [Quad]) {
        let mut done = 0;
        self.add_blocks::<8>(matrix, sums, &mut done);
        self.add_blocks::<4>(matrix, sums, &mut done);
        self.add_blocks::<2>(matrix, sums, &mut done);
        self.add_blocks::<1>(matrix, sums, &mut done);
    }

    /// As many blocks of `WIDTH` quads as fit, each summed in registers.
    #[inline(always)]
    fn add_blocks<const WIDTH: usize>(&self, matrix: &[Quad], sums: &mut [Quad], done: &mut usize) {
        for block in sums[*done..].as_chunks_mut::<WIDTH>().0 {
            let mut totals: [Lanes; WIDTH] = std::array::from_fn(|quad| block[quad].into());
            let columns = &matrix[*done..];
            for &(start, weight) in &self.terms[..self.count] {
                let row = &columns[start as usize..][..WIDTH];
                for (total, &quad) in totals.iter_mut().zip(row) {
                    *total += splat(weight) * Lanes::from(quad);
                }
            }
            *block = std::array::from_fn(|quad| totals[quad].into());
            *done += WIDTH;
        }
    }
}
