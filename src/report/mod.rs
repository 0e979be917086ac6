//! From the folds' outcomes to what the reader is told.

mod assemble;
mod comparison;
mod downloads;
mod notes;
mod pictures;
mod preview;
mod results;

pub use assemble::{AppliedFix, Report, ReportedNote};
pub use preview::Preview;
pub use results::{Results, Validated, is_in_time};
