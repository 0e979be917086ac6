//! Metrics and intervals: pure functions of numbers. They know nothing of tables, splitters or models.

mod influence;
mod interval;
mod metric;
mod moments;
mod predictions;
mod roc;
mod score;
mod summary;
mod units;

pub use interval::{Interval, IntervalMethod};
pub use metric::{Metric, Scoring};
pub use moments::{mean, std};
pub use predictions::{Predictions, confusion};
pub use roc::roc_curve;
pub use summary::{
    Scored, Summary, Withheld, folds_are_too_small, lacks_class, overall, paired_difference, pool, summarise,
};
