//! The time and memory that training a network takes, worked out from its sizes.

use super::fused::{Layout, QUAD, WORKGROUPS, quads};
use super::{Architecture, Network, Optimizer, Rule, ShapedLayer};
use crate::data::Shape;
use crate::estimator::{Cost, FoldSize};

/// The floats that WebGPU promises to hold in one binding.
const GPU_BINDING_FLOATS: f64 = (128 << 18) as f64;

/// Seconds on one core.
struct Speed {
    row: f64,
    /// For each multiplication on a row's way forward, and for each value that a layer gives.
    multiplication: f64,
    value: f64,
    /// For each layer in each step, and for each weight that a step moves.
    layer: f64,
    weight: f64,
}

const FUSED: Speed = Speed { row: 1.5e-7, multiplication: 2e-10, value: 0.0, layer: 0.0, weight: 1e-9 };
/// Four pixels in five are zero, and are skipped.
const FUSED_ON_PIXELS: Speed = Speed { multiplication: 0.8e-10, ..FUSED };
const AUTODIFF: Speed =
    Speed { row: 1e-6, multiplication: 2.5e-10, value: 1.6e-9, layer: 5e-5, weight: 7e-9 };

pub(super) struct NetworkSizes {
    pub is_fused: bool,
    weights: f64,
    multiplications: f64,
    /// What one row of a batch leaves in the layers.
    row_floats: f64,
}

impl NetworkSizes {
    pub fn new(architecture: &Architecture, optimizer: &Optimizer) -> Self {
        let sum = |count: fn(&ShapedLayer) -> f64| architecture.layers.iter().map(count).sum::<f64>();
        match Layout::of(architecture)
            .filter(|_| matches!(optimizer.rule, Rule::Adam { .. } | Rule::Sgd { .. }))
        {
            Some(layout) => {
                let [weights, row_floats] =
                    [layout.weight_quads(), layout.record_quads()].map(|quads| (QUAD * quads) as f64);
                Self { is_fused: true, weights, multiplications: weights, row_floats }
            }
            None => Self {
                is_fused: false,
                weights: sum(ShapedLayer::weights),
                multiplications: sum(ShapedLayer::multiplications),
                row_floats: 2.0 * sum(|layer| layer.input.size() as f64 + layer.output.size() as f64),
            },
        }
    }
}

impl Network {
    /// The values that a batch holds, in a fit to `rows` rows.
    pub fn batch_floats(&self, rows: usize) -> f64 {
        self.schedule.batch(rows) as f64 * self.sizes.row_floats
    }

    pub(super) fn estimate(&self, size: FoldSize) -> Cost {
        let NetworkSizes { is_fused, weights, multiplications, row_floats } = self.sizes;
        let (epochs, batch) = (self.schedule.epochs as f64, self.schedule.batch(size.training_rows));
        let (rows, steps) = (epochs * size.training_rows as f64, epochs * self.steps_per_epoch(size));
        let speed = match (is_fused, self.takes_pixels()) {
            (true, true) => FUSED_ON_PIXELS,
            (true, false) => FUSED,
            (false, _) => AUTODIFF,
        };
        let layers = self.architecture.layers.len() as f64;
        // A matrix product works on a tile of the batch, and a checkpoint or a fitted model copies the weights.
        let working = row_floats * batch.min(128) as f64 + 9.0 * weights;
        Cost {
            seconds: rows * (speed.row + speed.multiplication * multiplications + speed.value * row_floats)
                + steps * (speed.layer * layers + speed.weight * weights),
            bytes: 4.0 * (self.floats_held(size) + working),
            gpu_steps: steps,
            is_too_large_for_gpu: batch > WORKGROUPS
                || self.tensors(size).iter().any(|&floats| floats > GPU_BINDING_FLOATS),
        }
    }

    /// On the device, during training.
    pub(super) fn floats_held(&self, size: FoldSize) -> f64 {
        self.tensors(size).iter().sum()
    }

    /// The floats in the inputs, a batch, the weights and the optimizer's two averages, the order of an epoch, and the outputs.
    fn tensors(&self, size: FoldSize) -> [f64; 7] {
        let rows = (size.training_rows + size.validation_rows) as f64;
        let stride = if self.takes_pixels() { 0 } else { QUAD * quads(self.architecture.input().size()) };
        let order = 2.0 * rows + 16.0 * self.steps_per_epoch(size);
        let outputs = size.validation_rows as f64 * (1 + self.architecture.outputs()) as f64;
        let weights = self.sizes.weights;
        [
            rows * stride as f64,
            self.batch_floats(size.training_rows),
            weights,
            weights,
            weights,
            order,
            outputs,
        ]
    }

    fn steps_per_epoch(&self, size: FoldSize) -> f64 {
        size.training_rows.div_ceil(self.schedule.batch(size.training_rows).max(1)) as f64
    }

    /// Images are uploaded once, as bytes, for all the folds.
    fn takes_pixels(&self) -> bool {
        matches!(self.architecture.input(), Shape::Image { .. })
    }
}
