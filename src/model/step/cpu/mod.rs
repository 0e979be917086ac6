//! The step on burn-ndarray's tensors, in place, with 128-bit SIMD.

// Burn marks its ndarray back end as deprecated. Its successor measured no faster.
#![allow(deprecated)]

mod factor;
mod lanes;
mod pass;
mod product;
mod terms;
mod update;

use super::{Inputs, Purpose, Stack, Step, TrainingStep, rates};
use crate::model::network::QUAD;
use burn::backend::NdArray;
use burn::backend::tensor::FloatTensor;
use lanes::Quad;
use pass::{Pass, Rows};
use product::Product;
use std::cell::RefCell;

/// The rows that go through the network together.
const TILE: usize = 128;

// Kept, so that a step allocates nothing.
thread_local!(static PRODUCT: RefCell<Product> = RefCell::new(Product::new()));

/// Float and integer tensors are one type here.
type Tensor = FloatTensor<NdArray>;

impl TrainingStep for NdArray {
    fn pass(mut stack: Stack<Self>, step: Step<'_>) -> Stack<Self> {
        let clock = ints_mut(&mut stack.clock);
        clock[1] = clock[0];
        let first_fold = clock[0] as usize * step.folds;
        let rows = match &stack.inputs {
            Inputs::Floats(tensor) => Rows::Floats(floats(tensor).as_chunks().0),
            Inputs::Bytes(tensor) => Rows::Bytes(bytemuck::cast_slice(ints(tensor))),
        };
        let (order, targets) = (ints(&stack.order), floats(&stack.targets));
        let (weight_quads, record_quads) = (step.network.weight_quads(), step.network.record_quads());
        let weights = floats(&stack.weights).as_chunks().0.chunks(weight_quads);
        let records = quads_mut(&mut stack.records).chunks_mut(step.batch * record_quads);
        let results = floats_mut(&mut stack.results);
        let (network, result_length) = (step.network, step.result_length());
        for (fold, (weights, records)) in (first_fold..).zip(weights.zip(records)) {
            let count = fold_rates(&stack.rates, fold)[rates::ROWS] as usize;
            let tiles = records[..count * record_quads].chunks_mut(TILE * record_quads);
            for (first, records) in (fold * step.batch..).step_by(TILE).zip(tiles) {
                for (&row, record) in order[first..].iter().zip(records.chunks_mut(record_quads)) {
                    rows.load(row as usize, network, record);
                }
                PRODUCT.with_borrow_mut(|product| {
                    let mut pass = Pass { network, weights, records, product };
                    network.layers.iter().for_each(|layer| pass.forward(layer));
                    for (slot, record) in (first..).zip(pass.records.chunks_mut(record_quads)) {
                        let result = &mut results[slot * result_length..][..result_length];
                        pass::finish(network, record, targets[order[slot] as usize], result);
                    }
                    if step.purpose != Purpose::Predict {
                        network
                            .layers
                            .array_windows()
                            .rev()
                            .for_each(|[before, layer]| pass.backward(before, layer));
                    }
                });
            }
        }
        stack
    }

    fn update(mut stack: Stack<Self>, step: Step<'_>) -> Stack<Self> {
        let clock = ints_mut(&mut stack.clock);
        clock[0] = clock[1] + 1;
        let first_fold = clock[1] as usize * step.folds;
        let (weight_quads, record_quads) = (step.network.weight_quads(), step.network.record_quads());
        let folds = itertools::izip!(
            first_fold..,
            floats(&stack.records).as_chunks().0.chunks(step.batch * record_quads),
            quads_mut(&mut stack.weights).chunks_mut(weight_quads),
            quads_mut(&mut stack.velocity).chunks_mut(weight_quads),
            quads_mut(&mut stack.variance).chunks_mut(weight_quads),
        );
        for (fold, records, weights, velocity, variance) in folds {
            let rates = fold_rates(&stack.rates, fold);
            let records = &records[..rates[rates::ROWS] as usize * record_quads];
            if !records.is_empty() {
                let mut state = update::State { weights, velocity, variance };
                PRODUCT.with_borrow_mut(|product| {
                    state.update(step, &rates.map(lanes::splat), records, product)
                });
            }
        }
        stack
    }
}

fn fold_rates(tensor: &Tensor, fold: usize) -> [f32; rates::LENGTH] {
    floats(tensor).as_chunks().0[fold]
}

fn quads_mut(tensor: &mut Tensor) -> &mut [Quad] {
    floats_mut(tensor).as_chunks_mut::<QUAD>().0
}

const FLAT: &str = "a stack's tensors are flat, and hold f32 or i32";

fn floats(tensor: &Tensor) -> &[f32] {
    let Tensor::F32(storage) = tensor else { unreachable!("{FLAT}") };
    storage.view().to_slice().expect(FLAT)
}

fn floats_mut(tensor: &mut Tensor) -> &mut [f32] {
    let Tensor::F32(storage) = tensor else { unreachable!("{FLAT}") };
    storage.ensure_owned().as_slice_mut().expect(FLAT)
}

fn ints(tensor: &Tensor) -> &[i32] {
    let Tensor::I32(storage) = tensor else { unreachable!("{FLAT}") };
    storage.view().to_slice().expect(FLAT)
}

fn ints_mut(tensor: &mut Tensor) -> &mut [i32] {
    let Tensor::I32(storage) = tensor else { unreachable!("{FLAT}") };
    storage.ensure_owned().as_slice_mut().expect(FLAT)
}
