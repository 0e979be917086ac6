//! Where each number of a plain dense network is stored.
//!
//! Both devices work on four floats at a time, so every width is padded with zeros to whole *quads*, and
//! every offset here counts quads. A layer's inputs begin with the quad (1, 0, 0, 0), which makes the bias
//! one more row of its weights:
//!
//! ```text
//! weights, for each layer:   the bias row, three rows of zeros, then a row for each input
//! one data row's record:     the inputs of each layer, the outputs, then the gradient at each layer's sums
//! ```

use crate::neural::{Activation, Architecture, Init, Layer, Loss};
use crate::random::Torch;

pub const QUAD: usize = 4;
/// A GPU gives each row of a batch a workgroup, and WebGPU promises this many along one axis.
pub const WORKGROUPS: usize = 65_535;

pub fn quads(floats: usize) -> usize {
    floats.div_ceil(QUAD)
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    pub layers: Vec<Dense>,
    pub loss: Loss,
}

/// A linear map and the activations that follow it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Dense {
    pub inputs: usize,
    pub outputs: usize,
    pub init: Init,
    pub activations: Vec<Activation>,
    /// Where its weights begin.
    pub weights_at: usize,
    /// Where its inputs begin in a record, at the bias quad.
    pub inputs_at: usize,
    /// Where the loss's gradient at its sums begins in a record.
    pub gradient_at: usize,
}

impl Dense {
    pub fn new(inputs: usize, outputs: usize, init: Init, activations: Vec<Activation>) -> Self {
        Self { inputs, outputs, init, activations, weights_at: 0, inputs_at: 0, gradient_at: 0 }
    }

    /// With the bias quad.
    pub fn input_quads(&self) -> usize {
        1 + quads(self.inputs)
    }

    pub fn output_quads(&self) -> usize {
        quads(self.outputs)
    }

    pub fn weight_quads(&self) -> usize {
        QUAD * self.input_quads() * self.output_quads()
    }

    /// Its outputs are the next layer's inputs, so they follow that layer's bias quad.
    pub fn outputs_at(&self) -> usize {
        self.inputs_at + self.input_quads() + 1
    }

    /// The place, in floats, of the weight from `input` (`None` for the bias) to `output`.
    pub fn weight_place(&self, input: Option<usize>, output: usize) -> usize {
        let row = input.map_or(0, |input| QUAD + input);
        QUAD * (self.weights_at + row * self.output_quads()) + output
    }
}

impl Layout {
    /// `None` unless the network is linear layers, each followed only by activations.
    pub fn of(architecture: &Architecture) -> Option<Self> {
        let mut layers: Vec<Dense> = Vec::new();
        for shaped in &architecture.layers {
            match shaped.layer {
                Layer::Linear { outputs, init, .. } => {
                    layers.push(Dense::new(shaped.input.size(), outputs, init, Vec::new()));
                }
                Layer::Activation(activation) => layers.last_mut()?.activations.push(activation),
                Layer::Flatten => {}
                _ => return None,
            }
        }
        Some(Self::new(layers, architecture.loss))
    }

    pub fn new(mut layers: Vec<Dense>, loss: Loss) -> Self {
        let (mut weights_at, mut record_at) = (0, 0);
        for layer in &mut layers {
            (layer.weights_at, layer.inputs_at) = (weights_at, record_at);
            weights_at += layer.weight_quads();
            record_at += layer.input_quads();
        }
        record_at += 1 + layers.last().map_or(0, Dense::output_quads);
        for layer in &mut layers {
            layer.gradient_at = record_at;
            record_at += layer.output_quads();
        }
        Self { layers, loss }
    }

    pub fn inputs(&self) -> usize {
        self.layers[0].inputs
    }

    pub fn last(&self) -> &Dense {
        &self.layers[self.layers.len() - 1]
    }

    pub fn weight_quads(&self) -> usize {
        self.last().weights_at + self.last().weight_quads()
    }

    pub fn record_quads(&self) -> usize {
        self.last().gradient_at + self.last().output_quads()
    }

    /// The weights that PyTorch would draw for this network if it had only its first `inputs` inputs.
    /// The others keep zero weights, so that folds of different widths can share a shape.
    pub fn first_weights(&self, inputs: usize, random: &mut Torch) -> Vec<f32> {
        let mut weights = vec![0.0; QUAD * self.weight_quads()];
        let mut inputs = inputs;
        for layer in &self.layers {
            let bound = layer.init.bound(inputs, layer.outputs);
            for (output, input) in itertools::iproduct!(0..layer.outputs, 0..inputs) {
                weights[layer.weight_place(Some(input), output)] = random.within(bound);
            }
            if layer.init == Init::Torch {
                weights[layer.weight_place(None, 0)..][..layer.outputs].fill_with(|| random.within(bound));
            }
            inputs = layer.outputs;
        }
        weights
    }
}
