//! A thread takes a tile of four inputs by four outputs: it sums their gradient over the batch and moves them.

use super::lanes::{Lanes, adam, sgd, splat};
use cubecl::prelude::*;
use foldlab::neural::fused::{Layout, Purpose, QUAD, rates};

pub const THREADS: usize = 64;

pub fn tiles(layout: &Layout) -> usize {
    layout.weight_quads() / QUAD
}

#[cube(launch_unchecked)]
pub fn update(
    records: &[Lanes],
    schedule: &[f32],
    clock: &mut [u32],
    weights: &mut [Lanes],
    velocity: &mut [Lanes],
    variance: &mut [Lanes],
    batch: u32,
    #[comptime] layout: Layout,
    #[comptime] purpose: Purpose,
) {
    let (weight_quads, record_quads) = comptime!((layout.weight_quads(), layout.record_quads()));
    let (tile, fold, step) = (ABSOLUTE_POS_X as usize, CUBE_POS_Y as usize, clock[1]);
    let mut rates = Array::<f32>::new(rates::LENGTH);
    #[unroll]
    for which in 0..rates::LENGTH {
        rates[which] = schedule[((step * CUBE_COUNT_Y) as usize + fold) * rates::LENGTH + which];
    }
    let rows = rates[rates::ROWS] as usize;

    #[unroll]
    for index in 0..comptime!(layout.layers.len()) {
        let layer = comptime!(&layout.layers[index]);
        let (first, width) = comptime!((layer.weights_at / QUAD, layer.output_quads()));
        if rows > 0 && tile >= first && tile < comptime!(first + layer.weight_quads() / QUAD) {
            let (input, output) = ((tile - first) / width, (tile - first) % width);
            let mut sums = Array::<Lanes>::new(QUAD);
            #[unroll]
            for lane in 0..QUAD {
                sums[lane] = splat(0.0);
            }
            for row in 0..rows {
                let record = (fold * batch as usize + row) * record_quads;
                let inputs = records[record + comptime!(layer.inputs_at) + input];
                let gradient = records[record + comptime!(layer.gradient_at) + output];
                #[unroll]
                for lane in 0..QUAD {
                    sums[lane] += splat(inputs.extract(lane)) * gradient;
                }
            }
            #[unroll]
            for lane in 0..QUAD {
                let at = fold * weight_quads
                    + comptime!(layer.weights_at)
                    + (QUAD * input + lane) * width
                    + output;
                if comptime!(purpose == Purpose::Adam) {
                    let new = adam(&rates, sums[lane], weights[at], velocity[at], variance[at]);
                    weights[at] = new.0;
                    velocity[at] = new.1;
                    variance[at] = new.2;
                } else {
                    let new = sgd(&rates, sums[lane], weights[at], velocity[at]);
                    weights[at] = new.0;
                    velocity[at] = new.1;
                }
            }
        }
    }
    if tile == 0 && fold == 0 {
        clock[0] = step + 1;
    }
}
