//! Lessons in the formats that course systems import. Writes text: it never knows how that is zipped or saved.

mod gift;
mod paper;
mod qti;
mod scorm;
mod xml;

pub use gift::gift;
pub use paper::{Document, Exported};
pub use qti::{qti, qti_manifest};
pub use scorm::{Sco, scorm_manifest};
