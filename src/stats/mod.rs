//! Metrics and intervals: pure functions of numbers. They know nothing of tables, splitters or models.

mod bootstrap;
mod interval;
mod metric;
mod moments;
mod predictions;
mod roc;
mod score;
mod summary;

pub use interval::{Interval, Method, paired_difference};
pub use metric::{Metric, Scoring};
pub use moments::{mean, std};
pub use predictions::{Predictions, confusion};
pub use roc::roc_curve;
pub use summary::{Scored, Summary, overall, pool, summarise};
