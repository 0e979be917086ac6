//! Neural networks: what they are made of, and how they are trained. Knows nothing of settings or scores.
//!
//! A `Backend` does the arithmetic. `fused` is the fast one for plain dense networks. The crate `foldlab-burn`
//! has the one for all others, which trains through Burn's modules, autodiff and optimizers.

mod architecture;
mod backend;
mod cost;
mod device;
mod early_stopping;
mod epochs;
mod examples;
pub mod fused;
mod layer;
mod network;
mod optimizer;
mod pace;
mod pending;
mod queue;
mod schedule;

pub use architecture::{Architecture, Loss, ShapedLayer};
pub use backend::{
    Backend, Examples, Inputs, NetworkSetup, Outputs, Setup, Trainer, Weights, shuffled_for_epoch,
};
pub use device::Device;
pub use layer::{Activation, Init, Layer, Rank, Window};
pub use network::Network;
pub use optimizer::{Optimizer, Rule};
pub use pending::Slice;
pub use queue::{Queue, Service};
pub use schedule::{EarlyStopping, Schedule};
