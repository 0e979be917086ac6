//! Metrics and intervals: pure functions of numbers.

mod metric;
mod moments;

pub use metric::{Metric, Predictions, Scoring};
pub use moments::{mean, std};
