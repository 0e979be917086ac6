//! Workers, devices and checkpoints: how a plan is carried out.

mod outcome;
pub mod packed;
mod placement;
mod task;

pub use outcome::{CurvePoint, Digit, FoldResult, Outcome, spell_rows, spell_score};
pub use placement::{Build, Device, DeviceKind, Gpu, Placement};
pub use task::{Relay, Task};
