//! The layers that a network can have, as the settings describe them.

use crate::data::Shape;
use std::hash::{Hash, Hasher};
use std::mem::discriminant;

/// One entry of a `Sequential`. A Keras `Dense` with an activation is two layers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layer {
    /// The shape that the text claims for the data.
    Input(Shape),
    /// `inputs` is the width that the text claims. `LazyLinear`, and `Dense` without `input_shape`, claim none.
    Linear {
        inputs: Option<usize>,
        outputs: usize,
        init: Init,
    },
    /// `inputs` is the number of channels that the text claims.
    Conv2d {
        inputs: Option<usize>,
        outputs: usize,
        window: Window,
        init: Init,
    },
    MaxPool2d(Window),
    /// Over each channel of an image, or each input of a flat row. `momentum` is the share of the new batch.
    BatchNorm {
        inputs: Option<usize>,
        /// PyTorch has a layer for each rank. Keras's takes either.
        rank: Option<Rank>,
        eps: f64,
        momentum: f64,
    },
    Dropout {
        p: f64,
    },
    Flatten,
    Activation(Activation),
    Softmax,
}

impl Layer {
    pub fn has_weights(self) -> bool {
        matches!(self, Self::Linear { .. } | Self::Conv2d { .. } | Self::BatchNorm { .. })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rank {
    Flat,
    Image,
}

/// What a convolution or a pooling slides over an image. Each pair is height, then width.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub size: [usize; 2],
    pub stride: [usize; 2],
    /// On each side.
    pub padding: [usize; 2],
    /// Whether the padding is `"same"`, which depends on the image. An `Architecture` has worked it out.
    pub same: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Init {
    /// PyTorch's: weights and biases uniform within 1/sqrt(n), where each output sums n inputs.
    Torch,
    /// Keras's: Glorot's uniform weights and zero biases.
    Glorot,
}

impl Init {
    /// The weights are uniform within this. A convolution's fans count each place of its window.
    pub fn bound(self, fan_in: usize, fan_out: usize) -> f32 {
        match self {
            Self::Torch => (1.0 / (fan_in as f64).sqrt()) as f32,
            Self::Glorot => (6.0 / (fan_in + fan_out) as f64).sqrt() as f32,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Activation {
    Relu,
    LeakyRelu { negative_slope: f32 },
    Gelu,
    Tanh,
    Sigmoid,
}

// A network is the key of its compiled shaders. The settings refuse a slope that is not a number.
impl Eq for Activation {}

impl Hash for Activation {
    fn hash<H: Hasher>(&self, state: &mut H) {
        discriminant(self).hash(state);
    }
}
