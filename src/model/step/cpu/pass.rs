//! One row's way through the network and back.

use super::combine::Terms;
use super::lanes::{Lanes, Quad, activate, exp, lose, places, splat, unpadded};
use crate::model::step::{Purpose, Step};
use crate::model::{Layer, Loss, Network, QUAD, quads};

pub enum Rows<'a> {
    Floats(&'a [Quad]),
    Bytes(&'a [[u8; QUAD]]),
}

impl Rows<'_> {
    /// Begins a record with a row's inputs.
    pub fn load(&self, row: usize, network: &Network, record: &mut [Quad]) {
        let width = quads(network.inputs());
        let inputs = &mut record[1..=width];
        match self {
            Self::Floats(all) => inputs.copy_from_slice(&all[row * width..][..width]),
            Self::Bytes(all) => {
                for (input, bytes) in inputs.iter_mut().zip(&all[row * width..]) {
                    *input = (Lanes::from(bytes.map(f32::from)) / splat(255.0)).into();
                }
            }
        }
    }
}

pub struct Pass<'a> {
    step: Step<'a>,
    terms: Terms,
}

impl<'a> Pass<'a> {
    pub fn new(step: Step<'a>) -> Self {
        Self { step, terms: Terms::with_room(QUAD * step.network.record_quads()) }
    }

    pub fn row(&mut self, weights: &[Quad], record: &mut [Quad], target: f32, result: &mut [f32]) {
        let network = self.step.network;
        let (values, gradients) = record.split_at_mut(network.layers[0].gradient_at);
        let gradient_of = |layer: &Layer| {
            let start = layer.gradient_at - network.layers[0].gradient_at;
            start..start + layer.output_quads()
        };
        for layer in &network.layers {
            self.forward(layer, weights, values, &mut gradients[gradient_of(layer)]);
        }
        let outputs = &values[network.last().outputs_at()..];
        result[0] = loss(network, outputs, target, &mut gradients[gradient_of(network.last())]);
        if self.step.purpose == Purpose::Predict {
            return result[1..].copy_from_slice(&outputs.as_flattened()[..network.last().outputs]);
        }
        for [before, layer] in network.layers.array_windows().rev() {
            let (earlier, later) = gradients.split_at_mut(gradient_of(layer).start);
            backward(layer, weights, &later[..layer.output_quads()], &mut earlier[gradient_of(before)]);
        }
    }

    /// Leaves the activations' slopes where the gradient goes, for the way back to multiply.
    #[inline]
    fn forward(&mut self, layer: &Layer, weights: &[Quad], values: &mut [Quad], slopes: &mut [Quad]) {
        values[layer.inputs_at] = [1.0, 0.0, 0.0, 0.0];
        let inputs = &values[layer.inputs_at..].as_flattened()[..QUAD + layer.inputs];
        self.terms.gather(inputs.iter().copied(), layer.output_quads());
        let outputs = &mut values[layer.outputs_at()..][..layer.output_quads()];
        outputs.fill([0.0; QUAD]);
        self.terms.add(&weights[layer.weights_at..], outputs);
        for (quad, (output, output_slope)) in outputs.iter_mut().zip(slopes).enumerate() {
            let (mut value, mut slope) = (Lanes::from(*output), splat(1.0));
            for &activation in &layer.activations {
                let (activated, own_slope) = activate(activation, value);
                (value, slope) = (activated, slope * own_slope);
            }
            let real = |lanes| unpadded(places(quad), layer.outputs as f32, lanes, Lanes::ZERO).into();
            (*output, *output_slope) = (real(value), real(slope));
        }
    }
}

#[inline]
fn loss(network: &Network, outputs: &[Quad], target: f32, gradient: &mut [Quad]) -> f32 {
    let width = network.last().outputs as f32;
    let outputs = || outputs.iter().enumerate().map(|(quad, &output)| (places(quad), Lanes::from(output)));
    let (mut top, mut total) = (Lanes::ZERO, Lanes::ONE);
    if network.loss == Loss::CrossEntropy {
        let tops = outputs().map(|(place, output)| unpadded(place, width, output, splat(f32::MIN)));
        top = splat(tops.fold(splat(f32::MIN), Lanes::fast_max).fast_reduce_max());
        let shares = outputs().map(|(place, output)| unpadded(place, width, exp(output - top), Lanes::ZERO));
        total = splat(shares.sum::<Lanes>().reduce_add());
    }
    let mut sum = Lanes::ZERO;
    for ((place, output), gradient) in outputs().zip(gradient) {
        let (part, slope) = lose(network.loss, output, splat(target), place, top, total);
        sum += unpadded(place, width, part, Lanes::ZERO);
        *gradient = unpadded(place, width, slope * Lanes::from(*gradient), Lanes::ZERO).into();
    }
    sum.reduce_add()
}

/// Carries `layer`'s gradient back through its weights, four inputs at a time.
#[inline]
fn backward(layer: &Layer, weights: &[Quad], gradient: &[Quad], earlier: &mut [Quad]) {
    let width = gradient.len();
    let past_bias = &weights[layer.weights_at + QUAD * width..];
    for (quad, slope) in earlier.iter_mut().enumerate() {
        let rows: [&[Quad]; QUAD] =
            std::array::from_fn(|row| &past_bias[(QUAD * quad + row) * width..][..width]);
        let mut dots = [Lanes::ZERO; QUAD];
        for (column, &arriving) in gradient.iter().enumerate() {
            for (dot, row) in dots.iter_mut().zip(rows) {
                *dot += Lanes::from(arriving) * Lanes::from(row[column]);
            }
        }
        let [a, b, c, d] = Lanes::transpose(dots);
        *slope = (Lanes::from(*slope) * ((a + b) + (c + d))).into();
    }
}
