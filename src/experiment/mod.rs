//! Settings become a plan, the plan's rounds are trained, and their outcomes become a report.
//! Knows nothing of the settings' text but its spans.

mod outcome;
pub mod packed;
mod placement;
mod plan;
mod preview;
pub mod report;
#[cfg(feature = "train")]
mod run;
mod task;

pub use outcome::{CurvePoint, Digit, Fold, Outcome, spell_score};
pub use placement::{Device, DeviceKind, Gpu, Placement};
pub use plan::{Candidate, DeviceWish, FTest, Folds, Plan, Recipe, Settings, split_of};
pub use preview::Preview;
pub use report::Report;
#[cfg(feature = "train")]
pub use run::{Bench, Event};
pub use task::{Relay, Task};
