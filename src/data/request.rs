//! What the settings ask of the data.

use crate::diagnostic::{Spanned, quoted};
use serde::{Deserialize, Serialize};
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
    Mnist {
        rows: usize,
    },
    Range {
        rows: usize,
    },
    /// `read_csv`. The marks are worked out from the file unless `sep=` and `decimal=` give them.
    Csv {
        name: String,
        separator: Option<char>,
        decimal: Option<char>,
    },
    /// `read_excel`. Without a sheet's name, the first sheet.
    Excel {
        name: String,
        sheet: Option<String>,
    },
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
#[tsify(missing_as_null)]
pub struct FileName {
    pub name: String,
    pub sheet: Option<String>,
}

pub const MNIST_ROWS: usize = 60_000;
const IMAGES_PER_FILE: usize = 2_000;

impl FileName {
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), sheet: None }
    }
}

impl Source {
    /// The one file that holds the rows, or for MNIST their labels.
    pub(super) fn file(&self) -> Option<FileName> {
        match self {
            Self::Blobs(_) | Self::Range { .. } => None,
            Self::Mnist { .. } => Some(FileName::new("mnist/labels")),
            Self::Csv { name, .. } => Some(FileName::new(name)),
            Self::Excel { name, sheet } => Some(FileName { name: name.clone(), sheet: sheet.clone() }),
        }
    }

    /// The files that `Dataset::load` needs: enough to cut the folds.
    pub fn files(&self) -> Vec<FileName> {
        self.file().into_iter().collect()
    }

    /// The further files that only training needs: MNIST's images.
    pub fn image_files(&self) -> Vec<FileName> {
        let Self::Mnist { rows } = *self else { return Vec::new() };
        let parts = rows.min(MNIST_ROWS).div_ceil(IMAGES_PER_FILE);
        (0..parts).map(|part| FileName::new(format!("mnist/images-{part:02}"))).collect()
    }
}

/// A call of `read_csv`, as the settings spell it.
pub(super) fn read_csv_call(name: &str, separator: Option<char>, decimal: Option<char>) -> String {
    let argument = |keyword: &str, mark: Option<char>| {
        mark.map_or(String::new(), |mark| format!(", {keyword}={}", quoted(&mark.to_string())))
    };
    format!("read_csv({}{}{})", quoted(name), argument("sep", separator), argument("decimal", decimal))
}

impl Reading {
    /// The call that reads the column `name` in this way, as the settings spell it.
    pub fn call(self, name: &str) -> String {
        let name = quoted(name);
        match self {
            Self::Number(Fill::Mean) => format!("number({name})"),
            Self::Number(Fill::Median) => format!("number({name}, fill=\"median\")"),
            Self::Number(Fill::Value(value)) => format!("number({name}, fill={value})"),
            Self::Category => format!("category({name})"),
            Self::Binary => format!("binary({name})"),
            Self::Date { dayfirst: None } => format!("date({name})"),
            Self::Date { dayfirst: Some(true) } => format!("date({name}, dayfirst=True)"),
            Self::Date { dayfirst: Some(false) } => format!("date({name}, dayfirst=False)"),
        }
    }
}

impl ColumnChoice {
    /// The choice as the settings spell it.
    pub fn written(&self) -> String {
        self.reading.map_or_else(|| quoted(&self.name), |reading| reading.call(&self.name))
    }
}
