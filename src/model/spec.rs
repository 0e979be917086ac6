//! A network and its optimizer as the settings describe them.

use std::hash::{Hash, Hasher};
use std::mem::discriminant;

/// One entry of a `Sequential`. A Keras `Dense` with an activation is two parts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    /// `inputs` is the width that the text claims. `LazyLinear`, and `Dense` without `input_shape`, claim none.
    Linear {
        inputs: Option<usize>,
        outputs: usize,
        init: Init,
    },
    Activation(Activation),
    Softmax,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Init {
    /// `nn.Linear`: weights and biases uniform within 1/sqrt(inputs).
    Torch,
    /// Keras's `Dense`: Glorot's uniform weights and zero biases.
    Glorot,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Activation {
    Relu,
    LeakyRelu { negative_slope: f32 },
    Gelu,
    Tanh,
    Sigmoid,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Optimizer {
    pub lr: f64,
    pub weight_decay: f64,
    pub rule: Rule,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rule {
    Sgd {
        momentum: f64,
        dampening: f64,
        nesterov: bool,
    },
    /// `decoupled` makes it AdamW.
    Adam {
        betas: (f64, f64),
        eps: f64,
        decoupled: bool,
    },
}

impl Optimizer {
    pub fn is_adam(&self) -> bool {
        matches!(self.rule, Rule::Adam { .. })
    }
}

// A network is the key of its compiled shaders. The settings refuse a slope that is not a number.
impl Eq for Activation {}

impl Hash for Activation {
    fn hash<H: Hasher>(&self, state: &mut H) {
        discriminant(self).hash(state);
    }
}
