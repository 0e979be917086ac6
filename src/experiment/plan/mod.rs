//! Everything that can be known, and refused, before any training.

mod checked;
mod folds;
mod placement;
mod plane;
mod settings;
mod work;

pub use checked::{Candidate, Plan};
pub use folds::Folds;
pub use placement::{Device, DeviceKind, Gpu, Placement};
pub use plane::{Axis, Plane};
pub use settings::{DeviceWish, Recipe, Settings};
