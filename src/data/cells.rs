//! One column's cells as text, and which of them are missing.

use super::grid::{Texts, shown};
use crate::diagnostic::Diagnostic;

#[derive(Clone, Copy)]
pub struct Cells<'a> {
    pub name: &'a str,
    pub texts: &'a Texts,
    pub row_numbers: &'a [u32],
}

impl<'a> Cells<'a> {
    pub fn rows(self) -> usize {
        self.row_numbers.len()
    }

    pub fn text(self, row: usize) -> &'a str {
        self.texts.get(row)
    }

    /// `None` for a missing value.
    pub fn get(self, row: usize) -> Option<&'a str> {
        Some(self.text(row)).filter(|cell| !is_missing(cell))
    }

    pub fn iter(self) -> impl Iterator<Item = Option<&'a str>> {
        (0..self.rows()).map(move |row| self.get(row))
    }

    pub fn row_number(self, row: usize) -> u32 {
        self.row_numbers[row]
    }

    /// `Row 7, column "age"`
    pub fn place(self, row: usize) -> String {
        format!("Row {}, column {}", self.row_number(row), shown(self.name))
    }

    /// `Row 7, column "age": "old" is not a number.`
    pub fn fault(self, row: usize, what: &str) -> Diagnostic {
        Diagnostic::new(format!("{}: {} {what}.", self.place(row), shown(self.text(row))))
    }
}

pub fn is_missing(cell: &str) -> bool {
    match cell.as_bytes().first() {
        None => true,
        Some(b'n' | b'N' | b'#' | b'?') => {
            ["NA", "N/A", "#N/A", "NaN", "null", "?"].iter().any(|word| word.eq_ignore_ascii_case(cell))
        }
        Some(_) => false,
    }
}
