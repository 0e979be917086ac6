//! Some rows' way through the network and back, a layer at a time.

use super::factor::Factor;
use super::lanes::{Lanes, Quad, activate, exp, loss_and_gradient, places, splat, unpadded};
use super::product::{Product, ProductSizes};
use crate::neural::fused::{Dense, Layout, QUAD, quads};
use crate::neural::{Activation, Loss};

pub enum InputQuads<'a> {
    Floats(&'a [Quad]),
    Bytes(&'a [[u8; QUAD]]),
}

impl InputQuads<'_> {
    /// Begins a record with a row's inputs, and every layer's bias quad.
    pub fn load(&self, row: usize, layout: &Layout, record: &mut [Quad]) {
        let width = quads(layout.inputs());
        let inputs = &mut record[1..=width];
        match self {
            Self::Floats(all) => inputs.copy_from_slice(&all[row * width..][..width]),
            Self::Bytes(all) => {
                for (input, bytes) in inputs.iter_mut().zip(&all[row * width..]) {
                    *input = (Lanes::from(bytes.map(f32::from)) / splat(255.0)).into();
                }
            }
        }
        layout.layers.iter().for_each(|layer| record[layer.inputs_at] = [1.0, 0.0, 0.0, 0.0]);
    }
}

/// One fold's weights, and the records of some rows of its batch.
pub struct Pass<'a> {
    pub layout: &'a Layout,
    pub weights: &'a [Quad],
    pub records: &'a mut [Quad],
    pub product: &'a mut Product,
}

impl Pass<'_> {
    /// Leaves the activations' slopes where the gradient goes, for the way back to multiply.
    pub fn forward(&mut self, layer: &Dense) {
        let (width, stride) = (layer.output_quads(), self.layout.record_quads());
        let inputs = Factor { quads: &self.records[layer.inputs_at..], stride, transposed: false };
        let weights = Factor { quads: &self.weights[layer.weights_at..], stride: width, transposed: false };
        let sizes = ProductSizes { rows: self.records.len() / stride, depth: QUAD + layer.inputs, width };
        let sums = self.product.of(inputs, weights, sizes);
        let rows = self.records.chunks_exact_mut(stride).zip(sums.chunks_exact(width));
        let chained = |(value, slope): (Lanes, Lanes), &activation| {
            let (activated, own_slope) = activate(activation, value);
            (activated, slope * own_slope)
        };
        match layer.activations[..] {
            // It is so cheap that choosing it for each quad would take longer.
            [Activation::Relu] => record_outputs(layer, rows, |sum| activate(Activation::Relu, sum)),
            _ => record_outputs(layer, rows, |sum| layer.activations.iter().fold((sum, Lanes::ONE), chained)),
        }
    }

    /// Carries `layer`'s gradient back through its weights, to the layer before.
    pub fn backward(&mut self, before: &Dense, layer: &Dense) {
        let (width, stride) = (before.output_quads(), self.layout.record_quads());
        let gradient = Factor { quads: &self.records[layer.gradient_at..], stride, transposed: false };
        let past_bias = &self.weights[layer.weights_at + QUAD * layer.output_quads()..];
        let weights = Factor { quads: past_bias, stride: layer.output_quads(), transposed: true };
        let sizes = ProductSizes { rows: self.records.len() / stride, depth: layer.outputs, width };
        let sums = self.product.of(gradient, weights, sizes);
        for (record, sums) in self.records.chunks_exact_mut(stride).zip(sums.chunks_exact(width)) {
            for (slope, &sum) in record[before.gradient_at..].iter_mut().zip(sums) {
                *slope = (Lanes::from(*slope) * sum).into();
            }
        }
    }
}

/// Puts the values and slopes that `activated` makes of each row's sums into its record.
#[inline(never)]
fn record_outputs<'a>(
    layer: &Dense,
    rows: impl Iterator<Item = (&'a mut [Quad], &'a [Lanes])>,
    activated: impl Fn(Lanes) -> (Lanes, Lanes),
) {
    let width = layer.output_quads();
    for (record, sums) in rows {
        let (values, gradient) = record.split_at_mut(layer.gradient_at);
        let (outputs, slopes) = (&mut values[layer.outputs_at()..][..width], &mut gradient[..width]);
        for (&sum, output, output_slope) in itertools::izip!(sums, &mut *outputs, &mut *slopes) {
            let (value, slope) = activated(sum);
            (*output, *output_slope) = (value.into(), slope.into());
        }
        for last in [&mut outputs[width - 1], &mut slopes[width - 1]] {
            *last = unpadded(places(width - 1), layer.outputs as f32, (*last).into(), Lanes::ZERO).into();
        }
    }
}

/// Writes a row's loss, and its outputs if `result` has room, and turns the last slopes into a gradient.
pub fn finish(layout: &Layout, record: &mut [Quad], target: f32, result: &mut [f32]) {
    let (last, width) = (layout.last(), layout.last().outputs as f32);
    let (values, gradient) = record.split_at_mut(last.gradient_at);
    let values = &values[last.outputs_at()..][..last.output_quads()];
    let outputs = || values.iter().enumerate().map(|(quad, &output)| (places(quad), Lanes::from(output)));
    let (mut top, mut total) = (Lanes::ZERO, Lanes::ONE);
    if layout.loss == Loss::CrossEntropy {
        let tops = outputs().map(|(place, output)| unpadded(place, width, output, splat(f32::MIN)));
        top = splat(tops.fold(splat(f32::MIN), Lanes::fast_max).fast_reduce_max());
        let shares = outputs().map(|(place, output)| unpadded(place, width, exp(output - top), Lanes::ZERO));
        total = splat(shares.sum::<Lanes>().reduce_add());
    }
    let mut sum = Lanes::ZERO;
    for ((place, output), gradient) in outputs().zip(gradient) {
        let (part, slope) = loss_and_gradient(layout.loss, output, splat(target), place, top, total);
        sum += unpadded(place, width, part, Lanes::ZERO);
        *gradient = unpadded(place, width, slope * Lanes::from(*gradient), Lanes::ZERO).into();
    }
    result[0] = sum.reduce_add();
    result[1..].iter_mut().zip(values.as_flattened()).for_each(|(to, &output)| *to = output);
}
