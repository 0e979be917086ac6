//! Questions, their variants, keys and marks. Trains nothing itself: it asks `Runs` for what it needs.

mod exercise;

pub use exercise::{Answer, Exercise};

#[cfg(feature = "course")]
mod contract;
#[cfg(feature = "course")]
pub use contract::*;
