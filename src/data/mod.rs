//! Tables, typed columns and generated data. Knows nothing of rounds or models.

mod dataset;
mod request;

pub use dataset::{Dataset, Feature, Features, Labels, Target, Values};
pub use request::{Blobs, ColumnChoice, FileName, Files, Fill, Reading, Request, Source};
