//! Settings become a plan, the plan's rounds are trained, and their outcomes become a report.
//! Knows nothing of the settings' text but its spans.

mod outcome;
mod plan;
mod preview;
pub mod report;
#[cfg(feature = "train")]
mod run;

pub use outcome::{CurvePoint, Digit, Fold, Outcome};
pub use plan::{
    Candidate, Device, DeviceKind, DeviceWish, Folds, Gpu, Placement, Plan, Recipe, Settings, Task,
};
pub use preview::Preview;
pub use report::Report;
#[cfg(feature = "train")]
pub use run::{Bench, Event};
