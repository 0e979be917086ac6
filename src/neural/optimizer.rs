//! An optimizer, in PyTorch's terms.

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
    RmsProp {
        alpha: f64,
        eps: f64,
        momentum: f64,
        centered: bool,
    },
}

impl Optimizer {
    pub fn is_adam(&self) -> bool {
        matches!(self.rule, Rule::Adam { .. })
    }
}
