//! What the page shows of a file that has just been opened.

use super::column::{Column, ColumnKind};
use super::dates::DateError;
use super::files::Files;
use super::labels::distinct;
use super::request::Source;
use crate::diagnostic::Result;
use serde::Serialize;
use tsify::Tsify;

const HEAD_ROWS: usize = 10;

#[derive(Clone, Debug, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct FileSummary {
    pub rows: usize,
    pub columns: Vec<ColumnSummary>,
    /// The first rows of data, as the file has them.
    pub head: Vec<Vec<String>>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct ColumnSummary {
    pub name: String,
    pub kind: ColumnKind,
    pub missing: usize,
    pub distinct: usize,
    /// What would stop a run that used the column.
    pub problem: Option<String>,
}

pub fn describe(source: &Source, files: &Files) -> Result<FileSummary> {
    let table = files.table(source)?;
    let cells = |row: usize| table.columns().map(|column| column.cells.text(row).to_owned()).collect();
    Ok(FileSummary {
        rows: table.rows(),
        columns: table.columns().map(summary).collect(),
        head: (0..table.rows().min(HEAD_ROWS)).map(cells).collect(),
    })
}

fn summary(column: Column) -> ColumnSummary {
    let problem = match column.kind() {
        ColumnKind::Number => column.numbers().err(),
        ColumnKind::Date => {
            column.dates(None).err().map(|(DateError::Ambiguous(error) | DateError::Unreadable(error))| error)
        }
        _ => None,
    };
    ColumnSummary {
        name: column.name().to_owned(),
        kind: column.kind(),
        missing: column.cells.rows() - column.filled(),
        distinct: column
            .numbers()
            .map_or_else(|_| column.levels().names.len(), |values| distinct(values, usize::MAX).len()),
        problem: problem.map(|error| error.message),
    }
}
