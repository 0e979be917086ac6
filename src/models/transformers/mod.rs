//! The steps between a table and a model.

mod imputer;
mod moments;
mod one_hot;
mod select_columns;
mod select_k_best;
mod standard_scaler;

pub use imputer::Imputer;
pub use one_hot::{OneHotEncoder, encoded_width};
pub use select_columns::SelectColumns;
pub use select_k_best::SelectKBest;
pub use standard_scaler::{Scale, StandardScaler};
