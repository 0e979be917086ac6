//! Networks and their training. The only importer of Burn, and it knows nothing of settings or scores.

mod assemble;
mod network;
mod spec;
#[cfg(feature = "train")]
pub mod step;
#[cfg(feature = "train")]
mod train;

pub use network::{Layer, Loss, Network, QUAD, WORKGROUPS, quads};
pub use spec::{Activation, Init, Optimizer, Part, Rule};
#[cfg(feature = "train")]
pub use train::{Answers, Device, Examples, Learner, Trainer, Weights};
