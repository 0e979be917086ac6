//! What a column's cells mean. Each reading is worked out when it is first asked for, and then kept.

use super::cells::Cells;
use super::dates::{self, Trouble};
use super::labels::{Labels, distinct};
use super::layout::Layout;
use super::numbers::{Convention, Numbers};
use super::{date, number};
use crate::diagnostic::{Note, Result};
use serde::Serialize;
use std::cell::OnceCell;
use std::collections::HashSet;
use std::rc::Rc;
use tsify::Tsify;

/// Up to this many different values are few enough to be classes, or levels of any column.
pub const FEW_LEVELS: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum ColumnKind {
    Number,
    Category,
    Date,
    /// Names or free text: many levels, most of which occur once.
    Text,
    /// Rises by exactly 1 down the file.
    Counter,
    Empty,
}

#[derive(Default)]
pub struct Readings {
    kind: OnceCell<ColumnKind>,
    numbers: OnceCell<Numbers>,
    levels: OnceCell<Labels>,
    /// For `dayfirst` unsaid, false and true.
    dates: [OnceCell<std::result::Result<Vec<f64>, Trouble>>; 3],
}

#[derive(Clone, Copy)]
pub struct Column<'a> {
    pub index: usize,
    pub cells: Cells<'a>,
    pub layout: &'a Layout,
    pub convention: &'a Convention,
    pub readings: &'a Readings,
}

impl<'a> Column<'a> {
    pub fn name(self) -> &'a str {
        self.cells.name
    }

    pub fn kind(self) -> ColumnKind {
        *self.readings.kind.get_or_init(|| {
            let (filled, numbers) = (self.filled(), self.scanned());
            let values = &numbers.values;
            if filled == 0 {
                ColumnKind::Empty
            } else if values.len() > 1 && values.windows(2).all(|pair| pair[1] - pair[0] == 1.0) {
                ColumnKind::Counter
            } else if self.words_are_strays(filled) {
                ColumnKind::Number
            } else if dates::are_likely(self.cells) {
                ColumnKind::Date
            } else if self.is_mostly_distinct() {
                ColumnKind::Text
            } else {
                ColumnKind::Category
            }
        })
    }

    pub fn is_numeric(self) -> bool {
        matches!(self.kind(), ColumnKind::Number | ColumnKind::Counter)
    }

    pub fn filled(self) -> usize {
        self.scanned().filled
    }

    pub fn is_mostly_distinct(self) -> bool {
        let levels = self.levels().names.len();
        levels > FEW_LEVELS && levels * 2 > self.filled()
    }

    /// Each row's number, or NaN where it is missing.
    pub fn numbers(self) -> Result<&'a Rc<Vec<f64>>> {
        let numbers = self.scanned();
        if let Some(&row) = numbers.words.first() {
            let hint = match row {
                0 => "Correct the cell, or leave it empty if the value is missing. Delete a row of units.",
                _ => "Correct the cell, or leave it empty if the value is missing.",
            };
            return Err(self.cells.fault(row as usize, "is not a number").hint(hint));
        }
        numbers.fault.clone().map_or(Ok(&numbers.values), Err)
    }

    /// Whether `numbers` fails because of a cell that is no number at all.
    pub fn has_words(self) -> bool {
        !self.scanned().words.is_empty()
    }

    /// A doubt about `numbers` that is too slight to stop a run.
    pub fn note(self) -> Option<Note> {
        self.scanned().note.clone()
    }

    /// Each row's seconds since 1970, or NaN where it is missing.
    pub fn dates(self, dayfirst: Option<bool>) -> std::result::Result<&'a [f64], Trouble> {
        let kept = &self.readings.dates[dayfirst.map_or(0, |dayfirst| 1 + usize::from(dayfirst))];
        kept.get_or_init(|| dates::read(self.cells, dayfirst)).as_deref().map_err(Trouble::clone)
    }

    pub fn has_ambiguous_dates(self) -> bool {
        self.kind() == ColumnKind::Date && matches!(self.dates(None), Err(Trouble::Ambiguous(_)))
    }

    /// Any column can be read as levels. Numbers and dates are alike when their values are.
    pub fn levels(self) -> &'a Labels {
        self.readings.levels.get_or_init(|| {
            let is_inexact = |value: &f64| value.abs() >= (1u64 << 53) as f64;
            match self.numbers() {
                Ok(values) if values.iter().any(is_inexact) => {
                    Labels::of_text(self.cells.iter()).shortest_first()
                }
                Ok(values) => Labels::of_numbers(values, number::written),
                Err(_) => match dates::are_likely(self.cells).then(|| self.dates(None)) {
                    // Times without a date may be ratios or scores, and keep their spelling.
                    Some(Ok(seconds)) if seconds.iter().any(|second| second.abs() > 86_400.0) => {
                        Labels::of_numbers(seconds, date::iso)
                    }
                    _ => Labels::of_text(self.cells.iter()),
                },
            }
        })
    }

    fn scanned(self) -> &'a Numbers {
        self.readings.numbers.get_or_init(|| self.convention.read(self.layout, self.cells))
    }

    /// Tells numbers with a slip among them from levels (0, 1, 2, "3+") and from codes (113803, "PC 17599").
    fn words_are_strays(self, filled: usize) -> bool {
        let Numbers { values, words, .. } = self.scanned();
        if words.is_empty() || words.len() == filled {
            return words.is_empty();
        }
        if distinct(values, 10).len() <= 10 {
            return words.len() * 2 < filled && (words.len() == 1 || words.len() * 20 < filled);
        }
        let different: HashSet<&str> = words.iter().map(|&row| self.cells.text(row as usize)).collect();
        words.len() * 10 <= filled || different.len() <= 5
    }
}
