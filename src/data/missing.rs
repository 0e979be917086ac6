//! Which of a column's cells stand for a missing value.

use super::cell::unpadded;
use super::date::is_date;
use super::number::{self, DecimalMark};
use super::options::Marker;
use std::collections::HashSet;
use std::rc::Rc;

/// What `pandas.read_csv` takes as missing unless it is told otherwise.
pub const PANDAS_MISSING: [&str; 19] = [
    "", "#N/A", "#N/A N/A", "#NA", "-1.#IND", "-1.#QNAN", "-NaN", "-nan", "1.#IND", "1.#QNAN", "<NA>", "N/A",
    "NA", "NULL", "NaN", "None", "n/a", "nan", "null",
];

/// What a spreadsheet shows for a formula that failed.
const FORMULA_ERRORS: [&str; 9] =
    ["#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#ERROR!"];

pub struct Missing {
    pub usual: Usual,
    pub stated: Option<Rc<Stated>>,
}

/// How the markers that need no `na_values` are matched.
#[derive(Clone, Copy)]
pub enum Usual {
    /// Among numbers or dates, `Na` can mean nothing else.
    AnyCase,
    /// Among words, `Na` is sodium and `None` is a level.
    Exact,
    OnlyEmpty,
}

/// The markers that `na_values` gives.
pub struct Stated {
    words: HashSet<String>,
    /// In rising order. They match by value, so -200 is `-200.0` too.
    numbers: Vec<f64>,
    mark: Option<DecimalMark>,
}

impl Missing {
    #[inline(always)]
    pub fn has(&self, cell: &str) -> bool {
        let is_usual = match self.usual {
            Usual::AnyCase => is_marker(cell),
            Usual::Exact => is_marker(cell) && cell != "None" && is_spelled(cell, str::eq),
            Usual::OnlyEmpty => cell.is_empty(),
        };
        is_usual || self.stated.as_ref().is_some_and(|stated| stated.has(cell))
    }
}

impl Usual {
    /// For a column that begins with these cells.
    pub fn among<'a>(cells: impl Iterator<Item = &'a str>) -> Self {
        let lead: i32 =
            cells.filter(|cell| !is_marker(cell)).map(|cell| if is_word(cell) { 1 } else { -1 }).sum();
        if lead > 0 { Self::Exact } else { Self::AnyCase }
    }
}

impl Stated {
    pub fn new(markers: &[Marker], decimal: Option<char>) -> Self {
        let mark = decimal.map(|mark| if mark == ',' { DecimalMark::Comma } else { DecimalMark::Point });
        let mut stated = Self { words: HashSet::new(), numbers: Vec::new(), mark };
        for marker in markers {
            match marker {
                Marker::Number(value) => stated.numbers.push(*value),
                Marker::Word(word) => {
                    stated.numbers.extend(word.parse().ok().filter(|value: &f64| value.is_finite()));
                    stated.words.insert(unpadded(word).to_owned());
                }
            }
        }
        stated.numbers.sort_unstable_by(f64::total_cmp);
        stated
    }

    fn has(&self, cell: &str) -> bool {
        let value = || match self.mark {
            Some(mark) => number::read(cell, mark).map(|amount| amount.value),
            None => number::either(cell),
        };
        let is_listed = |value: f64| {
            self.numbers.get(self.numbers.partition_point(|&other| other < value)) == Some(&value)
        };
        self.words.contains(cell) || (!self.numbers.is_empty() && value().is_some_and(is_listed))
    }
}

/// Whether it is one of the usual markers, in any case.
#[inline(always)]
pub fn is_marker(cell: &str) -> bool {
    match cell.as_bytes() {
        [] => true,
        [b'n' | b'N' | b'#' | b'?' | b'<', ..] | [b'-', b'n' | b'N', ..] => {
            is_spelled(cell, str::eq_ignore_ascii_case)
        }
        [b'1', b'.', b'#', ..] | [b'-', b'1', b'.', b'#', ..] => PANDAS_MISSING.contains(&cell),
        _ => false,
    }
}

fn is_spelled(cell: &str, alike: fn(&str, &str) -> bool) -> bool {
    cell == "?" || PANDAS_MISSING.iter().chain(&FORMULA_ERRORS).any(|marker| alike(marker, cell))
}

/// Whether it is neither missing, nor a number, nor a date.
pub fn is_word(cell: &str) -> bool {
    !is_marker(cell) && number::either(cell).is_none() && !is_date(cell)
}
