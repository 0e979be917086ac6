//! k-fold cross-validation with scikit-learn's folds and PyTorch's scores.
//!
//! Each module may import only from those listed before it.

pub mod diagnostic;

pub mod limits;

mod order;

pub mod sheet;

pub mod random;

pub mod stats;

pub mod data;

pub mod split;

pub mod preprocess;

pub mod model;

pub mod experiment;

pub mod lang;

pub mod picks;

pub mod export;

pub mod quiz;

#[cfg(feature = "course")]
pub mod lesson;

#[cfg(feature = "course")]
pub mod classroom;

#[cfg(feature = "course")]
pub mod publish;

#[cfg(all(target_arch = "wasm32", any(feature = "train", feature = "course")))]
mod wasm;
