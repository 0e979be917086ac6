//! Lessons in the formats that course systems import. Writes text: it never knows how that is zipped or saved.

mod bank;
mod gift;
mod qti;
mod scorm;
mod xml;

pub use bank::{Document, Exported};
pub use gift::gift;
pub use qti::{qti, qti_manifest};
pub use scorm::{Sco, scorm_manifest};
