//! Finds the rows above the data: titles, the names of the columns, and units or a second row of names.

use super::cell::shown;
use super::date::is_date;
use super::grid::Line;
use super::missing::{is_marker, is_word};
use super::number;
use super::options::{Header, ReadOptions};
use super::row_pattern::{Content, RowPattern, sample};
use crate::diagnostic::{Note, counted};
use itertools::Itertools;

/// Survey tools write up to this many rows between the names and the data.
const MOST_SUBHEADINGS: usize = 3;

#[derive(Default)]
pub struct Heading {
    pub names: Option<Line>,
    /// A further row that a person could take for the names. The settings may call a column by its cell there.
    pub other_names: Option<Line>,
    pub note: Option<Note>,
}

impl Heading {
    /// Leaves in `lines` only what lies below the heading.
    pub fn take(pattern: &RowPattern, lines: &mut Vec<Line>, options: &ReadOptions) -> Self {
        match (&options.header, &options.names) {
            (Some(Header::Absent), _) | (None, Some(_)) => Self::default(),
            (Some(Header::Rows(rows)), _) => {
                let rows = lines.drain(..lines.len().min(rows.end() - rows.start() + 1)).collect_vec();
                drop_repeats(pattern, lines, rows[0]);
                Self::of_rows(pattern, &rows)
            }
            (None, None) => Self::found(pattern, lines),
        }
    }

    fn found(pattern: &RowPattern, lines: &mut Vec<Line>) -> Self {
        lines.drain(..first_of_table(pattern, lines));
        let first = lines[0];
        let is_other = |line: &Line| !pattern.grid.cells(*line).eq(pattern.grid.cells(first));
        if is_data(pattern, first, &sample(lines).iter().copied().filter(is_other).collect_vec()) {
            let message = format!(
                "The file has no column names: row {} is data, and the columns are numbered from 0. \
                 Add names=[...] to name them, or header=0 if that row does hold the names.",
                first.number
            );
            let note = Some(Note::new("no_header", message).count(1));
            return Self { names: None, other_names: Some(first), note };
        }
        let is_subheading =
            |&at: &usize| lines.len() > at + 2 && is_subheading(pattern, lines[at], &lines[at + 1..]);
        let count = 1 + (1..=MOST_SUBHEADINGS).take_while(is_subheading).count();
        let rows = lines.drain(..count).collect_vec();
        rows.iter().for_each(|&row| drop_repeats(pattern, lines, row));
        let heading = Self::of_rows(pattern, &rows);
        let note = heading.other_names.map(|other| {
            let start = shown(pattern.grid.filled(other).next().unwrap_or_default());
            let (left_out, number) = (counted(count - 1, "row"), other.number);
            let message =
                format!("Left out {left_out} of units or further headings, from row {number} ({start}).");
            Note::new("heading_rows", message).count(count - 1)
        });
        let numbered = pattern.grid.cells(first).all(|cell| number::either(cell).is_some()).then(|| {
            let message = format!(
                "The numbers in row {} were read as column names. If they are data, add header=None.",
                first.number
            );
            Note::new("numbered_names", message)
        });
        Self { note: note.or(numbered), ..heading }
    }

    /// The names are in the first row, unless that groups the columns and the second names each of them.
    fn of_rows(pattern: &RowPattern, rows: &[Line]) -> Self {
        let names = |row: Line| pattern.grid.filled(row).unique().count();
        let (names, other_names) = match *rows {
            [first, second, ..] if names(second) > names(first) => (second, Some(first)),
            _ => (rows[0], rows.get(1).copied()),
        };
        Self { names: Some(names), other_names, note: None }
    }
}

/// Files that were joined end to end repeat their heading.
fn drop_repeats(pattern: &RowPattern, lines: &mut Vec<Line>, heading: Line) {
    let (grid, first) = (pattern.grid, pattern.grid.cell(heading, 0));
    let is_repeat = |line| grid.cell(line, 0) == first && grid.cells(line).eq(grid.cells(heading));
    if heading.reach > 1 && grid.cells(heading).any(is_word) {
        lines.retain(|&line| !is_repeat(line));
    }
}

/// The first full row, unless that has values in it and the row above has names for most columns.
fn first_of_table(pattern: &RowPattern, lines: &[Line]) -> usize {
    let is_title = |line: Line| pattern.is_narrow(line) || is_comment(pattern, line);
    let full = lines.iter().position(|&line| !is_title(line)).unwrap_or(0);
    let below = sample(&lines[full + 1..]);
    let has_values = pattern.grid.cells(lines[full]).enumerate().any(|(column, cell)| {
        number::either(cell).is_some() || (!cell.is_empty() && pattern.recurs(cell, column, below))
    });
    let has_numbered_names = has_values && are_numbered_names(pattern, lines[full]);
    let mut first = full;
    if full > 0 && has_values && !has_numbered_names && !pattern.is_sparse(lines[full - 1]) {
        first -= 1;
    }
    // Rows of data with gaps in them can look like titles.
    while first > 0 && !is_comment(pattern, lines[first - 1]) && is_data(pattern, lines[first], below) {
        let above = lines[first - 1];
        let is_table = !pattern.is_sparse(above) || is_data(pattern, above, below);
        if !is_table {
            break;
        }
        first -= 1;
    }
    first
}

fn is_comment(pattern: &RowPattern, line: Line) -> bool {
    pattern.grid.cell(line, 0).starts_with("# ")
}

/// Whether its cells are more like those below than like names for them.
fn is_data(pattern: &RowPattern, line: Line, below: &[Line]) -> bool {
    // Numbers serve as names only if they rise, with no gap after the first cell.
    let cells = || pattern.grid.cells(line).skip(usize::from(pattern.grid.cell(line, 0).is_empty()));
    let numbers = || cells().map(number::either);
    let could_be_names = numbers().all(|number| number.is_some()) && numbers().is_sorted_by(|a, b| a < b);
    if !could_be_names && cells().all(|cell| cell.is_empty() || number::either(cell).is_some()) {
        return true;
    }
    let (mut lead, mut has_level) = (0, false);
    for (column, cell) in pattern.grid.cells(line).enumerate().filter(|(_, cell)| !is_marker(cell)) {
        let recurs = pattern.recurs(cell, column, below);
        has_level |= recurs && is_word(cell);
        let fits = match (pattern.content(column, below), number::either(cell)) {
            _ if recurs => true,
            (Content::Numbers { least, most }, Some(value)) => {
                let margin = most - least + least.abs().max(most.abs());
                (least - margin..=most + margin).contains(&value)
            }
            (Content::Dates, _) if is_date(cell) => true,
            (Content::Numbers { .. } | Content::Dates, _) => return false,
            (Content::Levels, _) => false,
            (Content::Other, _) => continue,
        };
        lead += if fits { 1 } else { -1 };
    }
    lead > 0 && (has_level || !are_numbered_names(pattern, line))
}

/// Years, wavelengths and the `0, 1, 2` that pandas writes are numbers, and serve as names.
fn are_numbered_names(pattern: &RowPattern, line: Line) -> bool {
    let numbers = pattern.grid.cells(line).filter_map(number::either).collect_vec();
    let steps = numbers.windows(2).map(|pair| pair[1] - pair[0]).collect_vec();
    let are_years = numbers.iter().all(|&year| year.fract() == 0.0 && (1800.0..2200.0).contains(&year));
    let are_even = steps.iter().all_equal()
        && (steps.len() > 2 || (numbers.first() == Some(&0.0) && steps == vec![1.0; steps.len()]));
    !steps.is_empty() && steps.iter().all(|&step| step > 0.0) && (are_years || are_even)
}

/// Whether it has words above the numbers, and nothing that the data has.
fn is_subheading(pattern: &RowPattern, line: Line, below: &[Line]) -> bool {
    let (below, mut over_numbers, mut over_names) = (sample(below), 0, 0);
    // The next rows may be subheadings as well, and a joined file repeats this one.
    let is_other = |other: &Line| !pattern.grid.cells(*other).eq(pattern.grid.cells(line));
    let below = below.iter().copied().filter(is_other).collect_vec();
    for (column, cell) in pattern.grid.cells(line).enumerate().filter(|(_, cell)| !is_marker(cell)) {
        if !is_word(cell) || pattern.recurs(cell, column, &below) {
            return false;
        }
        match pattern.content(column, &below) {
            Content::Numbers { .. } | Content::Dates => over_numbers += 1,
            Content::Levels => {}
            Content::Other => over_names += 1,
        }
    }
    // `Ann, unknown` is a row of data with a word for its one number.
    over_numbers > usize::from(over_names > 0)
}
