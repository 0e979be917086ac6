//! The matrix product behind the forward pass, the backward pass and the weights' gradient.
//!
//! The left factor's zeros are left out, since most pixels and half of all ReLUs are zero. The right factor is
//! copied a panel at a time, so that it sits in the fastest cache while every row on the left goes past.

use super::lanes::{Lanes, Quad, splat};
use super::terms::{DEPTH, Terms};
use crate::model::{QUAD, quads};
use itertools::Itertools;
use std::ops::Range;

/// A panel's width in quads. V8 loads a whole row before it adds any, and x86 has registers for no more.
const WIDTH: usize = 6;

/// Part of a matrix whose rows are `stride` quads apart, or the transpose of that part.
#[derive(Clone, Copy)]
pub struct Factor<'a> {
    pub quads: &'a [Quad],
    pub stride: usize,
    pub transposed: bool,
}

/// The left factor is `rows` by `depth`, and the right one `depth` by `width` quads.
#[derive(Clone, Copy)]
pub struct Sizes {
    pub rows: usize,
    pub depth: usize,
    pub width: usize,
}

type Panel = [[Lanes; WIDTH]; DEPTH];

/// Room to work in, kept from one product to the next.
pub struct Product {
    terms: Vec<Terms>,
    /// For every four rows, whether their zeros are in the same places, so that they can share their loads.
    alike: Vec<bool>,
    panel: Box<Panel>,
    sums: Vec<Lanes>,
}

impl Factor<'_> {
    /// The `quad`th quad of four stored rows from `first`, transposed. Rows from `end` on count as zeros.
    #[inline(always)]
    fn turned(self, first: usize, end: usize, quad: usize) -> [Lanes; QUAD] {
        let stored =
            |row: usize| if row < end { self.quads[row * self.stride + quad].into() } else { Lanes::ZERO };
        Lanes::transpose([stored(first), stored(first + 1), stored(first + 2), stored(first + 3)])
    }
}

impl Product {
    pub fn new() -> Self {
        Self {
            terms: Vec::new(),
            alike: Vec::new(),
            panel: Box::new([[Lanes::ZERO; WIDTH]; DEPTH]),
            sums: Vec::new(),
        }
    }

    /// `left × right`, row by row. Each sum runs in order along the depth, however the work is cut.
    pub fn of(&mut self, left: Factor, right: Factor, Sizes { rows, depth, width }: Sizes) -> &[Lanes] {
        self.terms.resize_with(self.terms.len().max(rows), Terms::new);
        self.sums.resize(self.sums.len().max(rows * width), Lanes::ZERO);
        for first in (0..depth).step_by(DEPTH) {
            let along = first..depth.min(first + DEPTH);
            self.gather(left, rows, along.clone());
            self.alike.clear();
            self.alike.extend(
                self.terms[..rows].chunks(QUAD).map(|four| four.iter().map(Terms::places).all_equal()),
            );
            let panels = width.div_ceil(WIDTH);
            for (column, end) in (0..=panels).map(|panel| panel * width / panels).tuple_windows() {
                let add = match end - column {
                    1 => Self::add_panel::<1>,
                    2 => Self::add_panel::<2>,
                    3 => Self::add_panel::<3>,
                    4 => Self::add_panel::<4>,
                    5 => Self::add_panel::<5>,
                    _ => Self::add_panel::<WIDTH>,
                };
                add(self, right, Sizes { rows, depth, width }, along.clone(), column);
            }
        }
        &self.sums[..rows * width]
    }

    /// A transposed factor has whole quads of rows, and any other is padded with zeros along its depth.
    #[inline(never)]
    fn gather(&mut self, left: Factor, rows: usize, along: Range<usize>) {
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
    fn add_panel<const N: usize>(&mut self, right: Factor, sizes: Sizes, along: Range<usize>, column: usize) {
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
        let sums = self.sums.chunks_mut(QUAD * width);
        for ((four, sums), &are_alike) in self.terms[..sizes.rows].chunks(QUAD).zip(sums).zip(&self.alike) {
            if let (Ok(four), true) = (<&[Terms; QUAD]>::try_from(four), are_alike) {
                for quad in (0..N / 2).map(|pair| 2 * pair) {
                    add::<QUAD, 2>(four, panel, quad, &mut sums[column + quad..], width, is_first);
                }
                if N % 2 == 1 {
                    add::<QUAD, 1>(four, panel, N - 1, &mut sums[column + N - 1..], width, is_first);
                }
            } else {
                for (row, terms) in four.iter().enumerate() {
                    add::<1, N>(
                        std::array::from_ref(terms),
                        panel,
                        0,
                        &mut sums[row * width + column..],
                        width,
                        is_first,
                    );
                }
            }
        }
    }
}

/// Sums `N` quads of the panel, from `quad`, for `ROWS` rows whose terms are in the same places.
#[inline(always)]
fn add<const ROWS: usize, const N: usize>(
    rows: &[Terms; ROWS],
    panel: &Panel,
    quad: usize,
    sums: &mut [Lanes],
    width: usize,
    is_first: bool,
) {
    let mut totals = [[Lanes::ZERO; N]; ROWS];
    if !is_first {
        totals
            .iter_mut()
            .enumerate()
            .for_each(|(row, totals)| totals.copy_from_slice(&sums[row * width..][..N]));
    }
    for (term, &place) in rows[0].places().iter().enumerate() {
        let lanes = &panel[usize::from(place) % DEPTH][quad..][..N];
        for (totals, terms) in totals.iter_mut().zip(rows) {
            let value = splat(terms.value(term));
            totals.iter_mut().zip(lanes).for_each(|(total, &lanes)| *total += value * lanes);
        }
    }
    totals.iter().enumerate().for_each(|(row, totals)| sums[row * width..][..N].copy_from_slice(totals));
}
