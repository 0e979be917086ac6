//! Burn's optimizers, set up to move the weights as PyTorch's do.

use burn::optim::decay::WeightDecayConfig;
use burn::optim::momentum::MomentumConfig;
use burn::optim::{AdamConfig, AdamWConfig, ModuleOptimizer, RmsPropConfig, SgdConfig};
use foldlab::neural::{Optimizer, Rule};

pub fn optimizer(Optimizer { weight_decay, rule, .. }: Optimizer) -> ModuleOptimizer {
    let decay = (weight_decay != 0.0).then(|| WeightDecayConfig::new(weight_decay as f32));
    match rule {
        Rule::Sgd { momentum, dampening, nesterov } => SgdConfig::new()
            // Without momentum, PyTorch ignores the dampening.
            .with_momentum((momentum != 0.0).then_some(MomentumConfig { momentum, dampening, nesterov }))
            .with_weight_decay(decay)
            .init(),
        Rule::Adam { betas: (first, second), eps, decoupled: false } => AdamConfig::new()
            .with_beta_1(first as f32)
            .with_beta_2(second as f32)
            .with_epsilon(eps as f32)
            .with_weight_decay(decay)
            .init(),
        Rule::Adam { betas: (first, second), eps, decoupled: true } => AdamWConfig::new()
            .with_beta_1(first as f32)
            .with_beta_2(second as f32)
            .with_epsilon(eps as f32)
            .with_weight_decay(weight_decay as f32)
            .init(),
        Rule::RmsProp { alpha, eps, momentum, centered } => RmsPropConfig::new()
            .with_alpha(alpha as f32)
            .with_epsilon(eps as f32)
            .with_momentum(momentum as f32)
            .with_centered(centered)
            .with_weight_decay(decay)
            .init(),
    }
}
