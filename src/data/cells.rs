//! One column's cells as text, and which of them are missing.

use super::cell::shown;
use super::grid::Line;
use super::missing::Missing;
use super::texts::Texts;
use crate::diagnostic::Diagnostic;

#[derive(Clone, Copy)]
pub struct ColumnCells<'a> {
    pub name: &'a str,
    pub texts: &'a Texts,
    pub lines: &'a [Line],
    pub missing: &'a Missing,
}

impl<'a> ColumnCells<'a> {
    pub fn rows(self) -> usize {
        self.lines.len()
    }

    #[inline(always)]
    pub fn text(self, row: usize) -> &'a str {
        self.texts.get(self.lines[row].index as usize)
    }

    /// `None` for a missing value.
    #[inline(always)]
    pub fn get(self, row: usize) -> Option<&'a str> {
        Some(self.text(row)).filter(|cell| !self.missing.has(cell))
    }

    pub fn iter(self) -> impl Iterator<Item = Option<&'a str>> {
        (0..self.rows()).map(move |row| self.get(row))
    }

    pub fn row_number(self, row: usize) -> u32 {
        self.lines[row].number
    }

    /// `Row 7, column "age"`
    pub fn place(self, row: usize) -> String {
        format!("Row {}, column {}", self.row_number(row), shown(self.name))
    }

    /// `Row 7, column "age": "old" is not a number.`
    pub fn error(self, row: usize, what: &str) -> Diagnostic {
        Diagnostic::new(format!("{}: {} {what}.", self.place(row), shown(self.text(row))))
    }
}
