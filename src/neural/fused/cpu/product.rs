//! The matrix product behind the forward pass, the backward pass and the weights' gradient.
//!
//! The right factor is copied a panel at a time, so that it sits in the fastest cache while every row on the
//! left goes past. A left factor with many zeros, as pixels and ReLUs have, goes past without them, a row at
//! a time. Any other goes four rows at a time. Both ways add the same terms in the same order.

use super::factor::Factor;
use super::lanes::{Lanes, Quad, splat};
use super::terms::{DEPTH, Terms};
use crate::neural::fused::{QUAD, quads};
use itertools::Itertools;
use std::ops::Range;

/// A panel's width in quads. A row's sums stay in registers, and x86 has sixteen.
const WIDTH: usize = 8;

/// What leaving out zeros costs, in multiplications by a quad: to find a term, and to use it once.
const FINDING: f32 = 2.5;
const USING: f32 = 1.9;

/// The left factor is `rows` by `depth`, and the right one `depth` by `width` quads.
#[derive(Clone, Copy)]
pub struct ProductSizes {
    pub rows: usize,
    pub depth: usize,
    pub width: usize,
}

type Panel = [[Lanes; WIDTH]; DEPTH];
/// A stretch of four rows, column by column. The spare room keeps bands from sharing the cache's sets.
type Band = [Quad; DEPTH + QUAD];

/// Room to work in, kept from one product to the next.
pub struct Product {
    is_sparse: bool,
    terms: Vec<Terms>,
    bands: Vec<Band>,
    panel: Box<Panel>,
    sums: Vec<Lanes>,
}

impl Product {
    pub fn new() -> Self {
        let panel = Box::new([[Lanes::ZERO; WIDTH]; DEPTH]);
        Self { is_sparse: false, terms: Vec::new(), bands: Vec::new(), panel, sums: Vec::new() }
    }

    /// `left × right`, row by row. Each sum runs in order along the depth, however the work is cut.
    pub fn of(&mut self, left: Factor, right: Factor, sizes: ProductSizes) -> &[Lanes] {
        let ProductSizes { rows, depth, width } = sizes;
        self.terms.resize_with(self.terms.len().max(rows), Terms::new);
        self.bands.resize(self.bands.len().max(quads(rows)), [[0.0; QUAD]; _]);
        self.sums.resize(self.sums.len().max(QUAD * quads(rows) * width), Lanes::ZERO);
        let budget = 1.0 - FINDING / width as f32;
        self.is_sparse = budget > 0.0 && USING * left.density(rows, depth) < budget;
        for first in (0..depth).step_by(DEPTH) {
            let along = first..depth.min(first + DEPTH);
            if self.is_sparse {
                self.gather_terms(left, rows, along.clone());
            } else {
                self.gather_bands(left, rows, along.clone());
            }
            // Panels are about as wide as each other, and whole pairs of quads but for the last.
            let panels = width.div_ceil(WIDTH);
            let edge = |panel: usize| width.min(2 * (panel * width.div_ceil(2)).div_ceil(panels));
            for (column, end) in (0..=panels).map(edge).tuple_windows() {
                let add = match end - column {
                    1 => Self::add_panel::<1>,
                    2 => Self::add_panel::<2>,
                    3 => Self::add_panel::<3>,
                    4 => Self::add_panel::<4>,
                    5 => Self::add_panel::<5>,
                    6 => Self::add_panel::<6>,
                    7 => Self::add_panel::<7>,
                    _ => Self::add_panel::<WIDTH>,
                };
                add(self, right, sizes, along.clone(), column);
            }
        }
        &self.sums[..rows * width]
    }

    #[inline(never)]
    fn gather_bands(&mut self, left: Factor, rows: usize, along: Range<usize>) {
        let bands = &mut self.bands[..quads(rows)];
        if left.transposed {
            for (place, stored) in (0..DEPTH).zip(along) {
                let stored = &left.quads[stored * left.stride..][..bands.len()];
                bands.iter_mut().zip(stored).for_each(|(band, &quad)| band[place] = quad);
            }
        } else {
            for (band, first) in bands.iter_mut().zip((0..).step_by(QUAD)) {
                let blocks = &mut band.as_chunks_mut::<QUAD>().0[..quads(along.len())];
                for (block, quad) in blocks.iter_mut().zip(along.start / QUAD..) {
                    *block = bytemuck::cast(left.turned(first, rows, quad));
                }
            }
        }
    }

    /// A transposed factor has whole quads of rows, and any other is padded with zeros along its depth.
    #[inline(never)]
    fn gather_terms(&mut self, left: Factor, rows: usize, along: Range<usize>) {
        if left.transposed {
            for (quad, four) in self.terms[..rows].as_chunks_mut::<QUAD>().0.iter_mut().enumerate() {
                let mut counts = [0; QUAD];
                for first in along.clone().step_by(QUAD) {
                    let turned = left.turned(first, along.end, quad);
                    for row in 0..QUAD {
                        counts[row] = four[row].append(counts[row], first - along.start, turned[row]);
                    }
                }
            }
        } else {
            for (row, terms) in self.terms[..rows].iter_mut().enumerate() {
                let stored = &left.quads[row * left.stride + along.start / QUAD..][..quads(along.len())];
                let append =
                    |count, (quad, &values): (usize, &Quad)| terms.append(count, QUAD * quad, values.into());
                stored.iter().enumerate().fold(0, append);
            }
        }
    }

    /// Adds what `N` quads' worth of columns get from some of the right factor's rows.
    fn add_panel<const N: usize>(
        &mut self,
        right: Factor,
        sizes: ProductSizes,
        along: Range<usize>,
        column: usize,
    ) {
        let panel = &mut *self.panel;
        if right.transposed {
            let blocks = panel.as_chunks_mut::<QUAD>().0[..quads(along.len())].iter_mut();
            for (block, stored_quad) in blocks.zip(along.start / QUAD..) {
                for quad in 0..N {
                    let turned = right.turned(QUAD * (column + quad), usize::MAX, stored_quad);
                    block.iter_mut().zip(turned).for_each(|(row, lanes)| row[quad] = lanes);
                }
            }
        } else {
            for (to, row) in panel.iter_mut().zip(along.clone()) {
                let from = &right.quads[row * right.stride + column..][..N];
                to.iter_mut().zip(from).for_each(|(lanes, &quad)| *lanes = quad.into());
            }
        }
        let (is_first, width) = (along.start == 0, sizes.width);
        if self.is_sparse {
            for (terms, sums) in self.terms[..sizes.rows].iter().zip(self.sums.chunks_mut(width)) {
                let (places, values) = terms.found();
                let term = |index: usize| ([values[index]], &panel[usize::from(places[index]) % DEPTH][..]);
                add::<1, N>(places.len(), term, &mut sums[column..], width, is_first);
            }
            return;
        }
        for (band, sums) in self.bands[..quads(sizes.rows)].iter().zip(self.sums.chunks_mut(QUAD * width)) {
            let term = |place: usize, quad: usize| (band[place % DEPTH], &panel[place % DEPTH][quad..]);
            for quad in (0..N / 2).map(|pair| 2 * pair) {
                add::<QUAD, 2>(
                    along.len(),
                    |place| term(place, quad),
                    &mut sums[column + quad..],
                    width,
                    is_first,
                );
            }
            if N % 2 == 1 {
                add::<QUAD, 1>(
                    along.len(),
                    |place| term(place, N - 1),
                    &mut sums[column + N - 1..],
                    width,
                    is_first,
                );
            }
        }
    }
}

/// Adds to `N` quads of `ROWS` rows of sums. A term is a number for each row, and the quads that it multiplies.
#[inline(always)]
fn add<'a, const ROWS: usize, const N: usize>(
    count: usize,
    term: impl Fn(usize) -> ([f32; ROWS], &'a [Lanes]),
    sums: &mut [Lanes],
    width: usize,
    is_first: bool,
) {
    let mut totals = [[Lanes::ZERO; N]; ROWS];
    if !is_first {
        for (row, totals) in totals.iter_mut().enumerate() {
            totals.copy_from_slice(&sums[row * width..][..N]);
        }
    }
    for index in 0..count {
        let (values, lanes) = term(index);
        for (totals, value) in totals.iter_mut().zip(values) {
            totals.iter_mut().zip(&lanes[..N]).for_each(|(total, &lanes)| *total += splat(value) * lanes);
        }
    }
    totals.iter().enumerate().for_each(|(row, totals)| sums[row * width..][..N].copy_from_slice(totals));
}
