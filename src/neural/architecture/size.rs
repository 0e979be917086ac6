//! How large a network is. Counts are floats, because they can pass any integer type.

use super::{Architecture, ShapedLayer, channels};
use crate::data::Shape;
use crate::diagnostic::{Diagnostic, Result, Spanned, counted};
use crate::limits;
use crate::neural::{Layer, Window};

impl Architecture {
    pub fn weights(&self) -> f64 {
        self.layers.iter().map(ShapedLayer::weights).sum()
    }

    /// For one row's forward pass.
    pub fn multiplications(&self) -> f64 {
        self.layers.iter().map(ShapedLayer::multiplications).sum()
    }

    /// The numbers that one row has in the network: its inputs, and each layer's outputs.
    pub fn values(&self) -> f64 {
        values(self.input()) + self.layers.iter().map(|layer| values(layer.output)).sum::<f64>()
    }

    /// Refuses a network that is too large for the page. `layers` are those that it was made from.
    pub fn check_size(&self, layers: &[Spanned<Layer>]) -> Result<()> {
        let written = layers.iter().filter(|layer| layer.value.has_weights());
        let shaped = self.layers.iter().filter(|shaped| shaped.layer.has_weights());
        let mut weights = 0.0;
        for (shaped, written) in shaped.zip(written) {
            weights += shaped.weights();
            let (limit, hint) = if weights > limits::WEIGHTS as f64 {
                (counted(limits::WEIGHTS, "weight"), "Use narrower layers, or fewer.")
            } else if values(shaped.output) > limits::BATCH_VALUES as f64 {
                (counted(limits::BATCH_VALUES, "value"), "Use fewer channels, or less padding.")
            } else {
                continue;
            };
            let message = format!("This layer takes the model past the limit of {limit}.");
            return Err(Diagnostic::too_large(message).hint(hint).at(written.span));
        }
        Ok(())
    }
}

impl ShapedLayer {
    /// The numbers that training changes, with the biases.
    pub fn weights(&self) -> f64 {
        let outputs = channels(self.output) as f64;
        match self.layer {
            Layer::BatchNorm { .. } => 2.0 * outputs,
            layer if layer.has_weights() => self.terms() * outputs,
            _ => 0.0,
        }
    }

    /// For one row's forward pass. A bias and a comparison each count as one.
    pub fn multiplications(&self) -> f64 {
        self.terms() * values(self.output)
    }

    /// How many terms make up one output.
    fn terms(&self) -> f64 {
        let area = |window: Window| window.size[0] as f64 * window.size[1] as f64;
        match self.layer {
            Layer::Linear { .. } => values(self.input) + 1.0,
            Layer::Conv2d { window, .. } => channels(self.input) as f64 * area(window) + 1.0,
            Layer::MaxPool2d(window) => area(window),
            _ => 1.0,
        }
    }
}

fn values(shape: Shape) -> f64 {
    match shape {
        Shape::Flat(size) => size as f64,
        Shape::Image { channels, height, width } => channels as f64 * height as f64 * width as f64,
    }
}
