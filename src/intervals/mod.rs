//! The estimate of a score over all folds, and its 95% interval. Knows nothing of tables, splitters or models.

mod influence;
mod interval;
mod summary;
mod units;

pub use interval::{Interval, IntervalMethod};
pub use summary::{
    Scored, Summary, Withheld, folds_are_too_small, lacks_class, paired_difference, summarise,
};
