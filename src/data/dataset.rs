//! The rows that an experiment runs on: in time order where one is set, and each with a target.

use super::{ColumnChoice, Files, Fill, Request};
use crate::diagnostic::{Note, Result, Spanned};

pub struct Dataset {
    pub rows: usize,
    pub target: Target,
    pub groups: Option<Labels>,
    /// Each row's `order_by` value, rising. Equal times are equal numbers.
    pub times: Option<Vec<f64>>,
    /// For a table, each row's number in the file as a spreadsheet shows it.
    pub file_rows: Option<Vec<u32>>,
    pub notes: Vec<Note>,
}

pub enum Target {
    /// `range(n)`, or a table with no `target`: enough to cut folds, not to train.
    None,
    Classes(Labels),
    Numbers(Vec<f64>),
}

/// `codes[row]` indexes `names`, which are sorted as NumPy sorts them.
#[derive(Clone, Debug, PartialEq)]
pub struct Labels {
    pub names: Vec<String>,
    pub codes: Vec<u32>,
}

pub enum Features {
    /// Generated points, row by row, which a network takes as they are.
    Points { width: usize, values: Vec<f32> },
    /// MNIST. The bytes come apart from the dataset, since only training needs them.
    Images,
    Columns(Vec<Feature>),
}

pub struct Feature {
    pub name: String,
    pub values: Values,
}

pub enum Values {
    /// A missing number is NaN.
    Numbers { values: Vec<f64>, fill: Fill },
    /// A missing level is `Labels::MISSING`.
    Levels(Labels),
}

impl Labels {
    pub const MISSING: u32 = u32::MAX;
}

impl Dataset {
    pub fn load(_request: &Request, _files: &Files) -> Result<Self> {
        todo!()
    }

    /// The chosen columns, or else the default ones with a note on those left out.
    pub fn features(&self, _chosen: Option<&[Spanned<ColumnChoice>]>) -> Result<(Features, Vec<Note>)> {
        todo!()
    }
}
