//! Tables, typed columns and generated data. Knows nothing of rounds or models.
//!
//! A file is read in steps: `records` cuts the text into cells, `grid` keeps them, `layout` finds the header and the rows of
//! data, `table` types each column when it is first asked for, and `dataset` picks what the settings name.

mod cell;
mod cells;
mod cleaned;
mod column;
mod dataset;
mod date;
mod dates;
mod describe;
mod features;
mod files;
mod generated;
mod grid;
mod heading;
mod labels;
mod layout;
mod missing;
mod names;
mod number;
mod numbers;
mod options;
mod records;
mod request;
mod selection;
mod separator;
mod shape;
mod suggest;
mod table;
mod texts;
mod totals;

pub use column::ColumnKind;
pub use dataset::Dataset;
pub use describe::{ColumnSummary, FileSummary, describe};
pub use features::{Feature, Features, IMAGE_PIXELS, Target, Values};
pub use files::Files;
pub use labels::Labels;
pub use options::{ColumnKey, Header, Marker, NaValues, ReadOptions, Separator, Skipped};
pub use request::{Blobs, ColumnChoice, FileName, Fill, MNIST_ROWS, Reading, Request, Source};
pub use suggest::suggest;
pub use table::listed;
