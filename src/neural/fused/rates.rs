//! The numbers that one fold's optimizer uses in one step.
//!
//! They are worked out here in double precision, as PyTorch does, and reach the device as data. So a new
//! learning rate compiles no shader, and folds that take different numbers of steps can share a stack.

use crate::neural::{Optimizer, Rule};

/// How many rows the batch has. A fold with none sits the step out.
pub const ROWS: usize = 0;
/// The weight decay that is added to the gradient.
pub const DECAY: usize = 1;
/// AdamW's weight decay, as a factor on the weight.
pub const SHRINK: usize = 2;
pub const STEP_SIZE: usize = 3;
/// `velocity = KEEP * velocity + GAIN * gradient`
pub const KEEP: usize = 4;
pub const GAIN: usize = 5;
/// SGD moves along `OF_GRADIENT * gradient + OF_VELOCITY * velocity`.
pub const OF_GRADIENT: usize = 6;
pub const OF_VELOCITY: usize = 7;
/// `variance = VARIANCE_KEEP * variance + VARIANCE_GAIN * gradient²`
pub const VARIANCE_KEEP: usize = 8;
pub const VARIANCE_GAIN: usize = 9;
/// Adam divides by `UNBIAS * sqrt(variance) + EPSILON`.
pub const UNBIAS: usize = 10;
pub const EPSILON: usize = 11;
/// `1 / ROWS`
pub const ROW_SHARE: usize = 12;
pub const LENGTH: usize = 13;

/// For a batch that nothing is learned from.
pub fn still(rows: usize) -> [f32; LENGTH] {
    let mut rates = [0.0; LENGTH];
    rates[ROWS] = rows as f32;
    rates
}

/// For a fold's `step`th step, counted from 1.
pub fn learning(optimizer: &Optimizer, step: u64, rows: usize) -> [f32; LENGTH] {
    let Optimizer { lr, weight_decay, rule } = *optimizer;
    let mut rates = [0.0; LENGTH];
    (rates[ROWS], rates[ROW_SHARE]) = (rows as f64, 1.0 / rows as f64);
    (rates[DECAY], rates[SHRINK]) = (weight_decay, 1.0);
    match rule {
        Rule::Sgd { momentum, dampening, nesterov } => {
            let is_damped = step > 1 && momentum != 0.0;
            rates[STEP_SIZE] = lr;
            (rates[KEEP], rates[GAIN]) = (momentum, if is_damped { 1.0 - dampening } else { 1.0 });
            (rates[OF_GRADIENT], rates[OF_VELOCITY]) = if nesterov { (1.0, momentum) } else { (0.0, 1.0) };
        }
        Rule::Adam { betas: (first, second), eps, decoupled } => {
            rates[STEP_SIZE] = lr / (1.0 - first.powf(step as f64));
            (rates[KEEP], rates[GAIN]) = (first, 1.0 - first);
            (rates[VARIANCE_KEEP], rates[VARIANCE_GAIN]) = (second, 1.0 - second);
            rates[UNBIAS] = 1.0 / (1.0 - second.powf(step as f64)).sqrt();
            // Padding has no gradient, and must not divide zero by zero.
            rates[EPSILON] = eps.max(1e-30);
            if decoupled {
                (rates[DECAY], rates[SHRINK]) = (0.0, 1.0 - lr * weight_decay);
            }
        }
        Rule::RmsProp { .. } => unreachable!("the fused kernels are not given RMSprop"),
    }
    rates.map(|rate| rate as f32)
}
