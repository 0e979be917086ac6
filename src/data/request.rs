//! What the settings ask of the data.

use crate::diagnostic::Spanned;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use tsify::Tsify;

#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    pub source: Spanned<Source>,
    pub target: Option<Spanned<ColumnChoice>>,
    pub groups: Option<Spanned<ColumnChoice>>,
    pub order_by: Option<Spanned<ColumnChoice>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Blobs(Blobs),
    Mnist { rows: usize },
    Range { rows: usize },
    /// `read_csv`. The marks are worked out from the file unless `sep=` and `decimal=` give them.
    Csv { name: String, separator: Option<char>, decimal: Option<char> },
    /// `read_excel`. Without a sheet's name, the first sheet.
    Excel { name: String, sheet: Option<String> },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Blobs {
    pub per_class: usize,
    pub centres: Vec<Vec<f64>>,
    pub std: f64,
    pub seed: u32,
    pub shuffle: bool,
}

/// A column by name. Without a `reading`, its cells decide.
#[derive(Clone, Debug, PartialEq)]
pub struct ColumnChoice {
    pub name: String,
    pub reading: Option<Reading>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reading {
    Number(Fill),
    Category,
    Binary,
    Date { dayfirst: Option<bool> },
}

/// What stands in for a missing number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fill {
    Mean,
    Median,
    Value(f64),
}

/// A file that the settings read, and for a workbook the sheet.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Tsify)]
pub struct FileName {
    pub name: String,
    pub sheet: Option<String>,
}

/// Tables arrive as UTF-8 text, and a workbook's sheet as the CSV of its cells.
pub type Files = HashMap<FileName, Vec<u8>>;

impl Source {
    /// The files that `Dataset::load` needs: enough to cut the folds.
    pub fn files(&self) -> Vec<FileName> {
        todo!()
    }

    /// The further files that only training needs: MNIST's images.
    pub fn image_files(&self) -> Vec<FileName> {
        todo!()
    }
}
