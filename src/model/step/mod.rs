//! One training step of a stack of folds, as two operations on Burn tensors.
//!
//! `definition` says what they compute, in plain Burn. `cpu` and `gpu` compute the same, quickly. All three
//! take their activations, losses and optimizers from `formulas`.

#[cfg(feature = "cpu")]
mod cpu;
pub mod definition;
mod formulas;
#[cfg(feature = "gpu")]
mod gpu;
mod operations;
pub mod rates;

pub use operations::{Inputs, Purpose, Stack, Step, TrainingStep};
