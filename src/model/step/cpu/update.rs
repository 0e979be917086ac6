//! Each row of weights is given its gradient and moved at once, while it is in the cache.

use super::combine::Terms;
use super::lanes::{Quad, Rates, adam, sgd};
use crate::model::step::{Purpose, Step};
use crate::model::{Layer, QUAD};
use itertools::izip;

/// A larger batch is summed this many records at a time, since each input reads down all of them.
const TILE: usize = 128;

pub struct State<'a> {
    pub weights: &'a mut [Quad],
    pub velocity: &'a mut [Quad],
    pub variance: &'a mut [Quad],
}

pub struct Update<'a> {
    step: Step<'a>,
    terms: Terms,
    /// One row's gradient or, where it must last from tile to tile, every row's.
    sums: Vec<Quad>,
}

impl<'a> Update<'a> {
    pub fn new(step: Step<'a>) -> Self {
        let room = if step.batch > TILE { Layer::weight_quads } else { Layer::output_quads };
        let sums = vec![[0.0; QUAD]; step.network.layers.iter().map(room).max().unwrap_or(0)];
        Self { step, terms: Terms::with_room(TILE), sums }
    }

    pub fn fold(&mut self, rates: &Rates, records: &[Quad], mut state: State) {
        let record_quads = self.step.network.record_quads();
        let tiles = records.len().div_ceil(TILE * record_quads);
        for layer in &self.step.network.layers {
            let width = layer.output_quads();
            for (tile, records) in records.chunks(TILE * record_quads).enumerate() {
                // The bias row, then a row for each input.
                for row in std::iter::once(0).chain(QUAD..QUAD + layer.inputs) {
                    let inputs = &records.as_flattened()[QUAD * layer.inputs_at + row..];
                    self.terms.gather(inputs.iter().step_by(QUAD * record_quads).copied(), record_quads);
                    let sums = &mut self.sums[if tiles > 1 { row * width } else { 0 }..][..width];
                    self.terms.add(&records[layer.gradient_at..], sums);
                    if tile + 1 == tiles {
                        state.descend(self.step.purpose, rates, layer.weights_at + row * width, sums);
                    }
                }
            }
        }
    }
}

impl State<'_> {
    /// Moves the weights from `start` on, and clears `sums` for the next row.
    #[inline]
    fn descend(&mut self, purpose: Purpose, rates: &Rates, start: usize, sums: &mut [Quad]) {
        let (weights, velocity) = (&mut self.weights[start..], &mut self.velocity[start..]);
        for (sum, weight, velocity, variance) in izip!(sums, weights, velocity, &mut self.variance[start..]) {
            let summed = std::mem::take(sum).into();
            if purpose == Purpose::Adam {
                let new = adam(rates, summed, (*weight).into(), (*velocity).into(), (*variance).into());
                (*weight, *velocity, *variance) = (new.0.into(), new.1.into(), new.2.into());
            } else {
                let new = sgd(rates, summed, (*weight).into(), (*velocity).into());
                (*weight, *velocity) = (new.0.into(), new.1.into());
            }
        }
    }
}
