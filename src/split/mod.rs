//! scikit-learn's splitters: labels and groups in, row numbers out. They never see a feature.

mod round;
mod splitter;

pub use round::{Round, TrainingRows, ValidationRows};
pub use splitter::{Size, Splitter};

use crate::diagnostic::Result;

/// All that a splitter knows of the rows. Classes and groups are numbered in NumPy's sorted order of
/// their names; the numbers may have gaps, as they do within a round's training rows.
#[derive(Clone, Copy, Debug)]
pub struct Rows<'a> {
    pub count: usize,
    pub classes: Option<&'a [u32]>,
    pub groups: Option<&'a [u32]>,
}

impl Splitter {
    /// The rounds, with their rows in the order that scikit-learn gives them.
    pub fn split(&self, _rows: Rows) -> Result<Vec<Round>> {
        todo!()
    }
}
