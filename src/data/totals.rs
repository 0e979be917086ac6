//! Finds the rows among the data that are not examples: totals, subtotals and footnotes.

use super::cell::shown;
use super::grid::Line;
use super::missing::{is_marker, is_word};
use super::number::{self, DecimalMark};
use super::row_pattern::{Content, RowPattern, sample};
use crate::diagnostic::{Note, counted};
use itertools::Itertools;

const TOTALS: [&str; 13] = [
    "total",
    "totals",
    "grand total",
    "subtotal",
    "sum",
    "average",
    "mean",
    "summe",
    "gesamt",
    "totale",
    "totaal",
    "итого",
    "合計",
];
/// These can be names as well, so they only count below a total.
const STATISTICS: [&str; 10] =
    ["min", "max", "minimum", "maximum", "median", "count", "n", "sd", "std", "stdev"];
const REMARKS: [&str; 5] = ["#", "*", "```", "note", "source"];
const MOST_FOOTER_ROWS: usize = 20;

/// Takes them out of `lines`, and says so.
pub fn leave_out(pattern: &RowPattern, lines: &mut Vec<Line>) -> Option<Note> {
    let mut left_out = subtotals(pattern, lines);
    left_out.extend(lines.split_off(footer(pattern, lines)));
    if lines.len() > 2 && is_total(pattern, lines[0], &lines[1..]) {
        left_out.push(lines.remove(0));
    }
    let first = *left_out.iter().min_by_key(|line| line.number)?;
    let cells = || pattern.grid.filled(first);
    let start = shown(cells().find(|cell| is_word(cell)).or(cells().next()).unwrap_or_default());
    let (rows, number) = (counted(left_out.len(), "row"), first.number);
    let message = format!("Left out {rows} of totals or footnotes, from row {number} ({start}).");
    Some(Note::new("footer_rows", message).count(left_out.len()))
}

/// Takes out each row that is called a total and adds up the rows since the last such row.
fn subtotals(pattern: &RowPattern, lines: &mut Vec<Line>) -> Vec<Line> {
    let width = sample(lines).iter().map(|line| line.reach as usize).max().unwrap_or(0);
    let has_words =
        |&column: &usize| column == 0 || !matches!(pattern.content(column, lines), Content::Numbers { .. });
    let labels = (0..width.min(8)).filter(has_words).collect_vec();
    let says_total = |cell: &str| {
        let has =
            |word: &[u8]| cell.as_bytes().windows(word.len()).any(|part| part.eq_ignore_ascii_case(word));
        has(b"total") || has(b"summe")
    };
    let (mut found, mut start) = (Vec::new(), 0);
    for (at, &line) in lines.iter().enumerate() {
        if labels.iter().any(|&column| says_total(pattern.grid.cell(line, column))) {
            let run = &lines[start..at];
            let sums = numbers(pattern, line)
                .filter(|&(column, cell)| ColumnSums::of(pattern, column, run).sum_to(cell, 1));
            let is_sum = |sums: usize| sums > 0 && sums * 2 >= numbers(pattern, line).count();
            // One row above proves little, unless all of several numbers agree.
            let sums = sums.count();
            if is_sum(sums) && (run.len() > 2 || sums > 1) {
                found.push(line);
            }
            start = at + 1;
        }
    }
    // Where only some such rows add up, `Total` is a level and they do so by chance.
    let called = lines
        .iter()
        .filter(|&&line| labels.iter().any(|&column| says_total(pattern.grid.cell(line, column))));
    if found.is_empty() || found.len() * 2 < called.count() {
        return Vec::new();
    }
    lines.retain(|line| found.binary_search_by_key(&line.number, |found| found.number).is_err());
    found
}

/// Where the totals and footnotes at the end begin.
fn footer(pattern: &RowPattern, lines: &[Line]) -> usize {
    let (mut start, mut unexplained) = (lines.len(), false);
    for at in (1..lines.len()).rev().take(MOST_FOOTER_ROWS) {
        let (line, above) = (lines[at], &lines[..at]);
        let (column, cell) =
            pattern.grid.cells(line).find_position(|cell| !cell.is_empty()).unwrap_or_default();
        let is_labelled =
            number::either(cell).is_none() && !is_marker(cell) && !pattern.recurs(cell, column, above);
        if (is_labelled && TOTALS.contains(&label(cell).as_str())) || is_total(pattern, line, above) {
            (start, unexplained) = (at, false);
            continue;
        }
        if !is_labelled || !(pattern.is_narrow(line) || STATISTICS.contains(&label(cell).as_str())) {
            break;
        }
        // A narrow row of several cells is data, unless a gap or a remark above sets it apart.
        let is_apart = line.number > lines[at - 1].number + 1 && pattern.is_sparse(line);
        let is_remark = REMARKS.iter().any(|opening| cell.to_lowercase().starts_with(opening));
        let is_lone = pattern.grid.filled(line).count() == 1 && (pattern.filled > 2 || cell.contains(' '));
        if numbers(pattern, line).next().is_none() && (is_apart || is_remark || (is_lone && !unexplained)) {
            (start, unexplained) = (at, false);
        } else {
            unexplained = true;
        }
    }
    start
}

/// Whether its numbers are the sums or the means of the other rows. The less else shows it, the more of them must be.
fn is_total(pattern: &RowPattern, line: Line, others: &[Line]) -> bool {
    let words = pattern.grid.cells(line).enumerate().filter(|(_, cell)| is_word(cell)).collect_vec();
    if words.iter().any(|&(column, word)| pattern.recurs(word, column, sample(others))) {
        return false;
    }
    let is_labelled = words.iter().any(|(_, word)| {
        let label = label(word);
        label.split(' ').any(|word| TOTALS.contains(&word))
    });
    let terms = |column: usize| ColumnSums::of(pattern, column, others);
    // Adding up takes a pass over the file, which an ordinary row is spared.
    let stands_out =
        |&(column, cell): &(usize, &str)| match (pattern.content(column, others), number::either(cell)) {
            (Content::Numbers { least, most }, Some(value)) => !(least..=most).contains(&value),
            _ => false,
        };
    let (cells, has_gaps) =
        (numbers(pattern, line).collect_vec(), (pattern.grid.filled(line).count() as u32) < pattern.filled);
    let outside = cells.iter().copied().filter(stands_out).collect_vec();
    let sums = |least_terms| {
        outside.iter().filter(|&&(column, cell)| terms(column).sum_to(cell, least_terms)).count()
    };
    let is_mean = |&(column, cell): &(usize, &str)| terms(column).average_to(cell);
    if is_labelled {
        return sums(2) > 0 || cells.iter().filter(|cell| is_mean(cell)).count() * 2 > cells.len();
    }
    let needed = if has_gaps { cells.len().div_ceil(2).max(1) } else { cells.len() / 2 + 1 };
    (outside.len() >= needed && sums(5) >= needed)
        || (has_gaps && !cells.is_empty() && cells.iter().all(is_mean))
}

/// `Total (120 shops):` gives `total`.
fn label(cell: &str) -> String {
    cell.split(['(', ':']).next().unwrap_or_default().trim().to_lowercase()
}

fn numbers<'a>(pattern: &RowPattern<'a>, line: Line) -> impl Iterator<Item = (usize, &'a str)> {
    pattern.grid.cells(line).enumerate().filter(|(_, cell)| number::either(cell).is_some())
}

/// A column's numbers, added up with each decimal mark, since `1.234` does not say which it has.
struct ColumnSums([Sum; 2]);

struct Sum {
    mark: DecimalMark,
    total: f64,
    /// The total without signs.
    size: f64,
    count: usize,
    nonzero: usize,
    has_fractions: bool,
}

impl ColumnSums {
    fn of(pattern: &RowPattern, column: usize, lines: &[Line]) -> Self {
        Self([DecimalMark::Point, DecimalMark::Comma].map(|mark| {
            let mut sum = Sum { mark, total: 0.0, size: 0.0, count: 0, nonzero: 0, has_fractions: false };
            for amount in lines.iter().filter_map(|&line| number::read(pattern.grid.cell(line, column), mark))
            {
                sum.total += amount.value;
                sum.size += amount.value.abs();
                sum.count += 1;
                sum.nonzero += usize::from(amount.value != 0.0);
                sum.has_fractions |= amount.value.fract() != 0.0;
            }
            sum
        }))
    }

    /// A spreadsheet adds the exact values and then rounds each for show, so its total can be slightly off.
    fn sum_to(&self, cell: &str, least_terms: usize) -> bool {
        self.0.iter().any(|sum| {
            let rounding = last_digit(cell, sum.mark) * (sum.count as f64).sqrt();
            let slack = if sum.has_fractions {
                rounding.min(sum.total.abs() / 100.0)
            } else {
                rounding.min(sum.total.abs() / 1000.0)
            };
            // Terms that cancel leave a short total, which an ordinary cell can equal by chance.
            let is_conclusive =
                sum.size == sum.total.abs() || sum.total.abs() >= 100.0 * last_digit(cell, sum.mark);
            is_conclusive && sum.nonzero >= least_terms && is_near(cell, sum.mark, sum.total, slack)
        })
    }

    /// A cell with few digits could equal the mean by chance.
    fn average_to(&self, cell: &str) -> bool {
        self.0.iter().any(|sum| {
            let (mean, digit) = (sum.total / sum.count as f64, last_digit(cell, sum.mark));
            sum.nonzero >= 5
                && digit < 0.005
                && digit * 1000.0 < mean.abs()
                && is_near(cell, sum.mark, mean, digit / 2.0)
        })
    }
}

fn is_near(cell: &str, mark: DecimalMark, value: f64, slack: f64) -> bool {
    number::read(cell, mark).is_some_and(|amount| (amount.value - value).abs() <= slack + value.abs() * 1e-9)
}

/// What the cell's last digit is worth: 0.01 for `12.50`.
fn last_digit(cell: &str, mark: DecimalMark) -> f64 {
    let fraction = cell.split_once(mark.letter()).map_or("", |(_, fraction)| fraction);
    0.1f64.powi(fraction.bytes().take_while(u8::is_ascii_digit).count() as i32)
}
