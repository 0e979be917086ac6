//! Metrics and intervals: pure functions of numbers.

mod metric;

pub use metric::{Metric, Predictions, Scoring};
