//! What the two operations compute, in plain Burn. Tests hold this against Burn's autodiff and optimizers,
//! and the back ends against this.
//!
//! Every tensor here is `[folds, rows, columns]`, or broadcasts to that.

use super::formulas::{formulas, names::*};
use super::{Inputs, Purpose, Stack, Step};
use crate::model::network::{Layer, QUAD, quads};
use burn::backend::{Dispatch, DispatchTensor};
use burn::tensor::{Device, Int, Tensor};

type Lanes = Tensor<3>;
type Rates = Tensor<3>;

formulas!(#[inline]);

pub fn pass(mut stack: Stack<Dispatch>, step: Step) -> Stack<Dispatch> {
    let Step { network, folds, batch, .. } = step;
    let now = ints(&stack.clock).narrow(0, 0, 1);
    let rows = ints(&stack.order).reshape([-1, (folds * batch) as i32]).select(0, now.clone()).flatten(0, 1);
    let gather = |table: Tensor<2>| table.select(0, rows.clone()).reshape([folds as i32, batch as i32, -1]);
    let weights = floats(&stack.weights).reshape([folds as i32, 1, -1]);
    let with_bias = |values: Lanes| {
        let bias = when_positive(places(1), splat(0.0), splat(1.0)).expand([folds, batch, QUAD]);
        Tensor::cat(vec![bias, values], 2)
    };

    let mut values = vec![with_bias(gather(inputs(&stack.inputs, network.inputs())))];
    let mut gradients = Vec::new();
    for (index, layer) in network.layers.iter().enumerate() {
        let mut value = values[index].clone().matmul(matrix(&weights, layer));
        let mut slope = value.ones_like();
        for &activation in &layer.activations {
            let (activated, own_slope) = activate(activation, value);
            (value, slope) = (activated, slope * own_slope);
        }
        values.push(with_bias(real(layer, value)));
        gradients.push(real(layer, slope));
    }

    let (last, depth) = (network.last(), network.layers.len());
    let padded = values[depth].clone().narrow(2, QUAD, QUAD * last.output_quads());
    let outputs = padded.clone().narrow(2, 0, last.outputs);
    let top = outputs.clone().max_dim(2);
    let total = exp(outputs.clone() - top.clone()).sum_dim(2);
    let target = gather(floats(&stack.targets).unsqueeze_dim(1));
    let (parts, slope) = lose(network.loss, padded, target, places(last.output_quads()), top, total);
    let mut result = vec![real(last, parts).sum_dim(2)];
    result.extend((step.purpose == Purpose::Predict).then_some(outputs));

    let mut arriving = real(last, slope);
    for (layer, gradient) in network.layers.iter().zip(&mut gradients).rev() {
        *gradient = gradient.clone() * arriving;
        let back = gradient.clone().matmul(matrix(&weights, layer).transpose());
        arriving = back.narrow(2, QUAD, QUAD * quads(layer.inputs));
    }

    let result: Tensor<1> = Tensor::cat(result, 2).flatten(0, 2);
    let start = now.clone().into_scalar::<i32>() as usize * result.dims()[0];
    stack.results =
        floats(&stack.results).slice_assign(start..start + result.dims()[0], result).into_dispatch();
    stack.records = flat(Tensor::cat([values, gradients].concat(), 2));
    stack.clock = Tensor::cat(vec![now.clone(), now], 0).into_dispatch();
    stack
}

pub fn update(mut stack: Stack<Dispatch>, step: Step) -> Stack<Dispatch> {
    let Step { network, folds, batch, .. } = step;
    let now = ints(&stack.clock).narrow(0, 1, 1);
    let rates = floats(&stack.rates).reshape([-1, (folds * LENGTH) as i32]).select(0, now.clone());
    let rates = rates.reshape([folds, 1, LENGTH]);
    let records = floats(&stack.records).reshape([folds as i32, batch as i32, -1]);
    let slots = counting(batch).reshape([1, batch, 1]);
    let records = when_positive(rate(&rates, ROWS) - slots, records, splat(0.0));

    let summed = network.layers.iter().map(|layer| {
        let inputs = records.clone().narrow(2, QUAD * layer.inputs_at, QUAD * layer.input_quads());
        let gradient = records.clone().narrow(2, QUAD * layer.gradient_at, QUAD * layer.output_quads());
        inputs.transpose().matmul(gradient).reshape([folds as i32, 1, -1])
    });
    let summed = Tensor::cat(summed.collect(), 2);
    let state = [&mut stack.weights, &mut stack.velocity, &mut stack.variance];
    let old = state.each_ref().map(|tensor| floats(tensor).reshape([folds as i32, 1, -1]));
    let [weights, velocity, variance] = old.clone();
    let new: [Lanes; 3] = if step.purpose == Purpose::Adam {
        adam(&rates, summed, weights, velocity, variance).into()
    } else {
        let (weights, velocity) = sgd(&rates, summed, weights, velocity);
        [weights, velocity, variance]
    };
    for (tensor, old, new) in itertools::izip!(state, old, new) {
        *tensor = flat(when_positive(rate(&rates, ROWS), new, old));
    }
    stack.clock = Tensor::cat(vec![now.clone() + 1, now], 0).into_dispatch();
    stack
}

/// `[rows, padded width]`
fn inputs(inputs: &Inputs<Dispatch>, width: usize) -> Tensor<2> {
    let all = match inputs {
        Inputs::Floats(tensor) => floats(tensor),
        Inputs::Bytes(words) => {
            let byte = |shift: i32| ints(words).bitwise_right_shift_scalar(shift).bitwise_and_scalar(255);
            Tensor::stack::<2>([0, 8, 16, 24].map(byte).into(), 1).flatten(0, 1).float() / 255.0
        }
    };
    all.reshape([-1, (QUAD * quads(width)) as i32])
}

/// `[folds, inputs, outputs]`
fn matrix(weights: &Lanes, layer: &Layer) -> Lanes {
    let own = weights.clone().narrow(2, QUAD * layer.weights_at, QUAD * layer.weight_quads());
    own.reshape([weights.dims()[0], QUAD * layer.input_quads(), QUAD * layer.output_quads()])
}

fn real(layer: &Layer, lanes: Lanes) -> Lanes {
    unpadded(places(layer.output_quads()), layer.outputs as f32, lanes, splat(0.0))
}

fn places(quads: usize) -> Lanes {
    counting(QUAD * quads).unsqueeze()
}

fn counting(count: usize) -> Tensor<1> {
    Tensor::<1, Int>::arange(0..count as i64, &Device::default()).float()
}

fn floats(tensor: &DispatchTensor) -> Tensor<1> {
    Tensor::from_dispatch(tensor.clone())
}

fn ints(tensor: &DispatchTensor) -> Tensor<1, Int> {
    Tensor::from_dispatch(tensor.clone())
}

fn flat(lanes: Lanes) -> DispatchTensor {
    lanes.flatten::<1>(0, 2).into_dispatch()
}

fn splat(x: f32) -> Lanes {
    Tensor::full([1, 1, 1], x, &Device::default())
}

fn rate(rates: &Rates, which: usize) -> Lanes {
    rates.clone().narrow(2, which, 1)
}

fn when_positive(x: Lanes, then: Lanes, otherwise: Lanes) -> Lanes {
    let shape: [usize; 3] =
        std::array::from_fn(|axis| x.dims()[axis].max(then.dims()[axis]).max(otherwise.dims()[axis]));
    otherwise.expand(shape).mask_where(x.expand(shape).greater_elem(0.0), then.expand(shape))
}

fn abs(x: Lanes) -> Lanes {
    x.abs()
}

fn sqrt(x: Lanes) -> Lanes {
    x.sqrt()
}

fn exp(x: Lanes) -> Lanes {
    x.exp()
}

fn ln(x: Lanes) -> Lanes {
    x.log()
}

fn tanh(x: Lanes) -> Lanes {
    x.tanh()
}
