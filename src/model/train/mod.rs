//! Trains a stack of folds together. It exists once, for both devices.

mod batches;
mod device;
mod examples;
mod trainer;

pub use device::Device;
pub use examples::Examples;
pub use trainer::{Answers, Learner, Trainer, Weights};
