//! Scores of predictions: pure functions of numbers. They know nothing of tables, splitters or models.

mod metric;
mod moments;
mod predictions;
mod roc;
mod score;

pub use metric::{Metric, Scoring};
pub use moments::{mean, std};
pub use predictions::{Predictions, confusion, pool};
pub use roc::roc_curve;
pub use score::overall;

pub(crate) use moments::skewness;
pub(crate) use roc::Ranking;
pub(crate) use score::{Counts, count, formula, losses, score_each, squared_deviations};
