//! A workgroup takes one row of one fold through the network and back.

use super::lanes::{Lanes, activate, exp, loss_and_gradient, places, splat, unpadded, when_positive};
use cubecl::prelude::*;
use foldlab::neural::Loss;
use foldlab::neural::fused::{Dense, Layout, Purpose, QUAD, Step, quads};

/// What WebGPU promises of every device: threads in a workgroup, and quads in its 16 KiB of memory.
const MOST_THREADS: usize = 256;
const SHARED_QUADS: usize = 1024;
/// The most threads that share one sum.
const MOST_HELPERS: usize = 8;

/// All that is fixed when the shader is compiled.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PassShape {
    layout: Layout,
    has_bytes: bool,
    predicts: bool,
    result_length: usize,
    pub threads: usize,
}

impl PassShape {
    pub fn new(step: Step, has_bytes: bool) -> Self {
        // The order of every sum follows from this, so it must not depend on a stack's padded input width.
        let widest = step.layout.layers.iter().map(Dense::output_quads).max().unwrap_or(1);
        Self {
            layout: step.layout.clone(),
            has_bytes,
            predicts: step.purpose == Purpose::Predict,
            result_length: step.result_length(),
            threads: (MOST_HELPERS * widest).next_power_of_two().clamp(32, MOST_THREADS),
        }
    }

    /// A record that does not fit beside the partial sums is worked on where it is stored.
    fn fits_workgroup(&self) -> bool {
        self.layout.record_quads() + self.threads <= SHARED_QUADS
    }

    /// How many of `sums` sums are worked on at once, and by how many threads each.
    fn teams(&self, sums: usize) -> (usize, usize) {
        let helpers = (self.threads / sums).clamp(1, MOST_HELPERS);
        (self.threads / helpers, helpers)
    }
}

#[cube(launch_unchecked)]
pub fn pass(
    inputs: &[u32],
    targets: &[f32],
    order: &[u32],
    weights: &[Lanes],
    clock: &mut [u32],
    records: &mut [Lanes],
    results: &mut [f32],
    #[comptime] shape: PassShape,
) {
    let (weight_quads, record_quads) = comptime!((shape.layout.weight_quads(), shape.layout.record_quads()));
    let (fold, step) = (CUBE_POS_Y as usize, clock[0]);
    let slot = fold * CUBE_COUNT_X as usize + CUBE_POS_X as usize;
    let turn = (step * CUBE_COUNT_X * CUBE_COUNT_Y) as usize + slot;
    let row = order[turn] as usize;
    let weights = &weights[fold * weight_quads..(fold + 1) * weight_quads];
    let stored = &mut records[slot * record_quads..(slot + 1) * record_quads];
    let result =
        &mut results[turn * comptime!(shape.result_length)..(turn + 1) * comptime!(shape.result_length)];

    if comptime!(shape.fits_workgroup()) {
        let mut record = Shared::<[Lanes]>::new_slice(record_quads);
        load(inputs, row, &mut record, comptime!(&shape));
        forward_backward(weights, &mut record, targets[row], result, comptime!(&shape));
        if comptime!(!shape.predicts) {
            for quad in range_stepped(UNIT_POS as usize, record_quads, comptime!(shape.threads)) {
                stored[quad] = record[quad];
            }
        }
    } else {
        load(inputs, row, stored, comptime!(&shape));
        forward_backward(weights, stored, targets[row], result, comptime!(&shape));
    }
    if slot == 0 && UNIT_POS == 0 {
        clock[1] = step;
    }
}

/// Begins a record with a row's inputs, and every layer's bias quad.
#[cube]
fn load(inputs: &[u32], row: usize, record: &mut [Lanes], #[comptime] shape: &PassShape) {
    let width = comptime!(quads(shape.layout.inputs()));
    for quad in range_stepped(UNIT_POS as usize, width, comptime!(shape.threads)) {
        let at = row * width + quad;
        let mut values = splat(0.0);
        #[unroll]
        for lane in 0..QUAD {
            if comptime!(shape.has_bytes) {
                values.insert(lane, ((inputs[at] >> comptime!(8 * lane as u32)) & 255) as f32 / 255.0);
            } else {
                values.insert(lane, f32::reinterpret(inputs[QUAD * at + lane]));
            }
        }
        record[1 + quad] = values;
    }
    if UNIT_POS == 0 {
        #[unroll]
        for index in 0..comptime!(shape.layout.layers.len()) {
            let at = comptime!(shape.layout.layers[index].inputs_at);
            record[at] = when_positive(places(0usize), splat(0.0), splat(1.0));
        }
    }
    share(shape);
}

#[cube]
fn forward_backward(
    weights: &[Lanes],
    record: &mut [Lanes],
    target: f32,
    result: &mut [f32],
    #[comptime] shape: &PassShape,
) {
    let depth = comptime!(shape.layout.layers.len());
    let mut partial = Shared::<[Lanes]>::new_slice(comptime!(shape.threads));
    #[unroll]
    for index in 0..depth {
        forward(weights, record, &mut partial, comptime!(&shape.layout.layers[index]), shape);
    }
    if UNIT_POS == 0 {
        loss(record, target, result, shape);
    }
    if comptime!(!shape.predicts) {
        share(shape);
        #[unroll]
        for from_end in 1..depth {
            backward(weights, record, &mut partial, comptime!(depth - from_end), shape);
        }
    }
}

/// Leaves the activations' slopes where the gradient goes, for the way back to multiply.
#[cube]
fn forward(
    weights: &[Lanes],
    record: &mut [Lanes],
    partial: &mut [Lanes],
    #[comptime] layer: &Dense,
    #[comptime] shape: &PassShape,
) {
    let (depth, width) = comptime!((layer.input_quads(), layer.output_quads()));
    let (teams, helpers) = comptime!(shape.teams(width));
    let (team, helper) = (UNIT_POS as usize % teams, UNIT_POS as usize / teams);
    for wave in 0..comptime!(width.div_ceil(teams)) {
        let quad = wave * teams + team;
        let mut sum = splat(0.0);
        if quad < width && helper < helpers {
            for input in range_stepped(helper, depth, helpers) {
                let values = record[comptime!(layer.inputs_at) + input];
                #[unroll]
                for lane in 0..QUAD {
                    let at = comptime!(layer.weights_at) + (QUAD * input + lane) * width + quad;
                    sum += splat(values.extract(lane)) * weights[at];
                }
            }
        }
        let mut value = team_total(sum, partial, teams, helpers);
        if quad < width && helper == 0 {
            let mut slope = splat(1.0);
            #[unroll]
            for index in 0..comptime!(layer.activations.len()) {
                let (activated, own_slope) = activate(comptime!(layer.activations[index]), value);
                value = activated;
                slope *= own_slope;
            }
            let outputs = comptime!(layer.outputs as f32);
            record[comptime!(layer.outputs_at()) + quad] = unpadded(places(quad), outputs, value, splat(0.0));
            record[comptime!(layer.gradient_at) + quad] = unpadded(places(quad), outputs, slope, splat(0.0));
        }
        share(shape);
    }
}

/// One thread does it: there are few outputs.
#[cube]
fn loss(record: &mut [Lanes], target: f32, result: &mut [f32], #[comptime] shape: &PassShape) {
    let (outputs_at, gradient_at) =
        comptime!((shape.layout.last().outputs_at(), shape.layout.last().gradient_at));
    let (width, outputs) = comptime!((shape.layout.last().output_quads(), shape.layout.last().outputs));
    let real = comptime!(outputs as f32);
    let mut top = record[outputs_at].extract(0usize);
    let mut total = 0.0f32;
    if comptime!(shape.layout.loss == Loss::CrossEntropy) {
        for output in 1..outputs {
            top = top.max(record[outputs_at + output / QUAD].extract_dynamic(output % QUAD));
        }
        for quad in 0..width {
            total += unpadded(places(quad), real, exp(record[outputs_at + quad] - splat(top)), splat(0.0))
                .vector_sum();
        }
    }
    let mut sum = 0.0f32;
    for quad in 0..width {
        let (place, output) = (places(quad), record[outputs_at + quad]);
        let (part, slope) = loss_and_gradient(
            comptime!(shape.layout.loss),
            output,
            splat(target),
            place,
            splat(top),
            splat(total),
        );
        sum += unpadded(place, real, part, splat(0.0)).vector_sum();
        record[gradient_at + quad] = unpadded(place, real, slope * record[gradient_at + quad], splat(0.0));
    }
    result[0] = sum;
    if comptime!(shape.predicts) {
        for output in 0..outputs {
            result[1 + output] = record[outputs_at + output / QUAD].extract_dynamic(output % QUAD);
        }
    }
}

/// Carries the gradient of the layer at `index` back through its weights.
#[cube]
fn backward(
    weights: &[Lanes],
    record: &mut [Lanes],
    partial: &mut [Lanes],
    #[comptime] index: usize,
    #[comptime] shape: &PassShape,
) {
    let (before, layer) = comptime!((&shape.layout.layers[index - 1], &shape.layout.layers[index]));
    let (depth, width) = comptime!((layer.output_quads(), before.output_quads()));
    let (teams, helpers) = comptime!(shape.teams(width));
    let (team, helper) = (UNIT_POS as usize % teams, UNIT_POS as usize / teams);
    for wave in 0..comptime!(width.div_ceil(teams)) {
        let quad = wave * teams + team;
        let mut sum = splat(0.0);
        if quad < width && helper < helpers {
            for output in range_stepped(helper, depth, helpers) {
                let arriving = record[comptime!(layer.gradient_at) + output];
                let mut dots = splat(0.0);
                #[unroll]
                for lane in 0..QUAD {
                    let at = comptime!(layer.weights_at) + (QUAD * (1 + quad) + lane) * depth + output;
                    dots.insert(lane, arriving.dot(weights[at]));
                }
                sum += dots;
            }
        }
        let total = team_total(sum, partial, teams, helpers);
        if quad < width && helper == 0 {
            record[comptime!(before.gradient_at) + quad] *= total;
        }
        share(shape);
    }
}

/// The sum over a team, for its first thread.
#[cube]
fn team_total(
    own: Lanes,
    partial: &mut [Lanes],
    #[comptime] teams: usize,
    #[comptime] helpers: usize,
) -> Lanes {
    let mut total = own;
    if comptime!(helpers > 1) {
        let thread = UNIT_POS as usize;
        partial[thread] = own;
        sync_cube();
        if thread < teams {
            #[unroll]
            for helper in 1..helpers {
                total += partial[helper * teams + thread];
            }
        }
    }
    total
}

/// Waits until every thread can see what the others wrote to the record.
#[cube]
fn share(#[comptime] shape: &PassShape) {
    if comptime!(!shape.fits_workgroup()) {
        sync_storage();
    }
    sync_cube();
}
