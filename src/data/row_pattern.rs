//! What a row of data looks like in a grid, to tell it from the text above and below.

use super::date::is_date;
use super::grid::{Grid, Line};
use super::missing::is_marker;
use super::number;
use super::records::SAMPLE;
use itertools::Itertools;

pub struct RowPattern<'a> {
    pub grid: &'a Grid,
    /// Of a full row.
    reach: u32,
    pub filled: u32,
}

/// What most of a column's cells are.
#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    Numbers {
        least: f64,
        most: f64,
    },
    Dates,
    /// Words that repeat.
    Levels,
    /// Words that do not, or nothing.
    Other,
}

impl<'a> RowPattern<'a> {
    pub fn of(grid: &'a Grid, lines: &[Line]) -> Self {
        let upper_quartile = |size: &dyn Fn(Line) -> u32| {
            let sizes = sample(lines).iter().map(|&line| size(line)).sorted_unstable().collect_vec();
            sizes[(sizes.len() * 3 / 4).min(sizes.len().saturating_sub(2))]
        };
        let reach = upper_quartile(&|line| line.reach);
        Self { grid, reach, filled: upper_quartile(&|line| grid.filled(line).count() as u32) }
    }

    pub fn is_sparse(&self, line: Line) -> bool {
        self.grid.filled(line).count() as u32 * 2 <= self.filled
    }

    pub fn is_narrow(&self, line: Line) -> bool {
        line.reach < self.reach || (self.filled > 2 && self.is_sparse(line))
    }

    pub fn recurs(&self, cell: &str, column: usize, lines: &[Line]) -> bool {
        lines.iter().any(|&line| self.grid.cell(line, column).eq_ignore_ascii_case(cell))
    }

    pub fn content(&self, column: usize, lines: &[Line]) -> Content {
        let cells = sample(lines).iter().map(|&line| self.grid.cell(line, column));
        let cells = cells.filter(|cell| !is_marker(cell)).collect_vec();
        let numbers = cells.iter().filter_map(|cell| number::either(cell)).collect_vec();
        let are_most = |count: usize| count * 2 > cells.len();
        match numbers.iter().copied().minmax().into_option() {
            Some((least, most)) if are_most(numbers.len()) => Content::Numbers { least, most },
            _ if are_most(cells.iter().filter(|cell| is_date(cell)).count()) => Content::Dates,
            _ if are_most(cells.len() - cells.iter().unique().count() + 1) && cells.len() > 1 => {
                Content::Levels
            }
            _ => Content::Other,
        }
    }
}

pub fn sample(lines: &[Line]) -> &[Line] {
    &lines[..lines.len().min(SAMPLE)]
}
