//! Variants and figures multiply a lesson's text, and with it the work of checking it. This bounds the product.

use crate::quiz::Problem;
use foldlab::diagnostic::megabytes;
use foldlab::limits;

/// The bytes that have been written out so far.
#[derive(Default)]
pub struct SizeBudget(usize);

impl SizeBudget {
    /// The problem is the whole lesson's, and so is the same each time.
    pub fn take(&mut self, bytes: usize) -> Result<(), Problem> {
        self.0 = self.0.saturating_add(bytes);
        if self.0 <= limits::WRITTEN_OUT_BYTES {
            return Ok(());
        }
        let message = format!(
            "With its variants and its figures' settings written out, the lesson is past the limit of {}. Use \
             fewer variants, or cut it into several.",
            megabytes(limits::WRITTEN_OUT_BYTES as f64)
        );
        Err(Problem::new(1, message))
    }
}
