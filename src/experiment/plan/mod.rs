//! Everything that can be known, and refused, before any training.

mod checked;
mod features;
mod folds;
mod leaks;
mod memory;
mod plane;
mod positive;
mod settings;
mod splitters;
mod work;

pub use checked::{Candidate, Plan};
pub use folds::Folds;
pub use plane::{Axis, Plane};
pub use settings::{DeviceWish, FTest, Recipe, Settings};
pub use splitters::split_of;
