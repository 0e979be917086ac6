//! Finds the table within a grid: its header, its rows of data and its columns, without titles and totals.

use super::cell::{is_missing, shown};
use super::cells::Cells;
use super::grid::{Grid, Line, SAMPLE};
use super::number;
use crate::diagnostic::{Diagnostic, Note, Result, counted};
use crate::limits;
use itertools::Itertools;
use std::collections::{HashMap, HashSet};

const TOTALS: [&str; 10] =
    ["total", "totals", "grand total", "subtotal", "sum", "average", "mean", "summe", "gesamt", "totale"];
const REMARKS: [&str; 5] = ["#", "*", "```", "note", "source"];

pub struct Layout {
    pub separator: char,
    /// The rows of data.
    pub lines: Vec<Line>,
    /// No two alike, and none empty.
    pub names: Vec<String>,
    grid: Grid,
    /// Each named column's place in the grid.
    places: Vec<usize>,
    pub notes: Vec<Note>,
    /// Whether the file is bare, and holds one row of names, the rows of data and nothing else.
    pub plain: bool,
}

impl Layout {
    pub fn read(bytes: &[u8], separator: Option<char>) -> Result<Self> {
        let (grid, mut lines) = Grid::read(bytes, separator)?;
        let written = lines.len();
        if written < 2 {
            return Err(Diagnostic::new("The file has no rows of data.")
                .hint("A table needs a row of column names, then one row for each example."));
        }
        let shape = Shape::of(&grid, &lines);
        let header_at = shape.header(&lines);
        let header = lines[header_at];
        lines.drain(..=header_at);
        // Files that were joined end to end repeat their header.
        let first_name = grid.cell(header, 0);
        let is_header = |line| grid.cell(line, 0) == first_name && grid.cells(line).eq(grid.cells(header));
        lines.retain(|&line| header.reach < 2 || !is_header(line));
        let footer = lines.split_off(shape.footer(&lines));
        check_rows(&grid, header, &lines)?;

        let (names, places) = columns(&grid, header, &lines);
        if names.len().saturating_mul(lines.len()) > limits::CELLS {
            let size = format!("{} of {}", counted(lines.len(), "row"), counted(names.len(), "column"));
            let most = counted(limits::CELLS, "cell");
            return Err(Diagnostic::new(format!("The file has {size}, and the limit is {most}.")));
        }
        let plain = grid.bare && written == lines.len() + 1 && grid.cells(header).eq(&names);
        let plain = plain && lines.iter().all(|line| line.length == header.length);
        let notes = remarks(&grid, header, &lines, &footer, &names, &places);
        Ok(Self { separator: grid.separator, lines, names, grid, places, notes, plain })
    }

    pub fn column(&self, index: usize) -> Cells<'_> {
        Cells { name: &self.names[index], texts: &self.grid.columns[self.places[index]], lines: &self.lines }
    }
}

/// What the reader should know of how the file was taken.
fn remarks(
    grid: &Grid,
    header: Line,
    lines: &[Line],
    footer: &[Line],
    names: &[String],
    places: &[usize],
) -> Vec<Note> {
    let mut notes = Vec::new();
    if let Some(&first) = footer.first() {
        let (rows, start) = (counted(footer.len(), "row"), grid.filled(first).next().unwrap_or_default());
        let place = format!("from row {} ({})", first.number, shown(start));
        let message = format!("Left out {rows} of totals or footnotes, {place}.");
        notes.push(Note::new("footer_rows", message).count(footer.len()));
    }
    let short = lines.iter().filter(|line| line.length < header.reach).collect_vec();
    if let Some(first) = short.first() {
        let lost = places.partition_point(|&place| place < first.length as usize);
        let (name, rows) = (shown(&names[lost]), counted(short.len(), "row"));
        let message = format!(
            "Row {} ends before the column {name}. The absent cells of {rows} count as missing: \
                 check that none was lost from the middle of a row.",
            first.number
        );
        notes.push(Note::new("short_rows", message).count(short.len()));
    }
    let written = |index: usize| grid.cell(header, places[index]);
    let renamed = |&index: &usize| !written(index).is_empty() && written(index) != names[index];
    let renamed = (0..names.len()).filter(renamed).collect_vec();
    if let Some(&first) = renamed.first() {
        let (old, new) = (shown(written(first)), shown(&names[first]));
        let message = format!("More than one column is named {old}, so the second goes by {new}.");
        notes.push(Note::new("repeated_names", message).count(renamed.len()));
    }
    // Numbers that rise, such as years or wavelengths, do serve as names.
    let numbers = grid.cells(header).filter_map(number::either).collect_vec();
    if numbers.len() * 2 >= names.len() && !numbers.is_sorted_by(|a, b| a < b) {
        let message = format!(
            "Row {} was taken as the column names, but it looks like data. If so, add a row of names above it.",
            header.number
        );
        notes.push(Note::new("no_header", message).count(1));
    }
    notes
}

/// What a full row of the table looks like, to tell it from the text above and below.
struct Shape<'a> {
    grid: &'a Grid,
    reach: u32,
    filled: u32,
}

impl<'a> Shape<'a> {
    fn of(grid: &'a Grid, lines: &[Line]) -> Self {
        let sample = &lines[..lines.len().min(SAMPLE)];
        let upper_quartile = |mut sizes: Vec<u32>| {
            sizes.sort_unstable();
            sizes[(sizes.len() * 3 / 4).min(sizes.len() - 2)]
        };
        let reach = upper_quartile(sample.iter().map(|line| line.reach).collect());
        let filled = upper_quartile(sample.iter().map(|&line| grid.filled(line).count() as u32).collect());
        Self { grid, reach, filled }
    }

    fn is_sparse(&self, line: Line) -> bool {
        self.grid.filled(line).count() as u32 * 2 <= self.filled
    }

    fn is_narrow(&self, line: Line) -> bool {
        line.reach < self.reach || (self.filled > 2 && self.is_sparse(line))
    }

    /// The first full row, unless that is data and the row above has names for most columns.
    fn header(&self, lines: &[Line]) -> usize {
        let is_title = |line: Line| self.is_narrow(line) || self.grid.cell(line, 0).starts_with("# ");
        let full = lines.iter().position(|&line| !is_title(line)).unwrap_or(0);
        let below = &lines[full + 1..lines.len().min(full + SAMPLE)];
        let is_data = self.grid.cells(lines[full]).enumerate().any(|(column, cell)| {
            number::either(cell).is_some() || (!cell.is_empty() && self.recurs(cell, column, below))
        });
        if full > 0 && is_data && !self.is_sparse(lines[full - 1]) { full - 1 } else { full }
    }

    /// Where the totals and footnotes at the end begin.
    fn footer(&self, lines: &[Line]) -> usize {
        let (mut start, mut unexplained) = (lines.len(), false);
        for at in (1..lines.len()).rev().take(20) {
            let line = lines[at];
            let (column, cell) =
                self.grid.cells(line).find_position(|cell| !cell.is_empty()).unwrap_or_default();
            let label = cell.trim_end_matches(':').to_lowercase();
            let is_total = TOTALS.contains(&label.as_str());
            let is_wordy = number::either(cell).is_none() && !is_missing(cell);
            if !is_wordy || !(is_total || self.is_narrow(line)) || self.recurs(cell, column, &lines[..at]) {
                break;
            }
            // A narrow row of several cells is data, unless a gap or a remark above sets it apart.
            let is_apart = line.number > lines[at - 1].number + 1 && self.is_sparse(line);
            let is_remark = REMARKS.iter().any(|opening| label.starts_with(opening));
            let is_lone = self.grid.filled(line).count() == 1 && (self.filled > 2 || cell.contains(' '));
            let has_number = self.grid.filled(line).any(|cell| number::either(cell).is_some());
            if is_total || (!has_number && (is_apart || is_remark || (is_lone && !unexplained))) {
                (start, unexplained) = (at, false);
            } else {
                unexplained = true;
            }
        }
        start
    }

    fn recurs(&self, cell: &str, column: usize, lines: &[Line]) -> bool {
        lines.iter().any(|&line| self.grid.cell(line, column).eq_ignore_ascii_case(cell))
    }
}

fn check_rows(grid: &Grid, header: Line, lines: &[Line]) -> Result<()> {
    if lines.is_empty() {
        let message = format!("The file has column names in row {}, but no rows below.", header.number);
        return Err(Diagnostic::new(message).hint("A table needs one row for each example."));
    }
    let Some(&long) = lines.iter().find(|line| line.length > header.length && line.reach > header.reach)
    else {
        return Ok(());
    };
    let (cells, names) = (counted(long.reach as usize, "cell"), counted(header.reach as usize, "column"));
    let extra = shown(grid.cell(long, long.reach as usize - 1));
    let message = format!(
        "Row {} has {cells}, but the header names {names}: column {} holds {extra}.",
        long.number, long.reach
    );
    let separator = shown(&grid.separator.to_string());
    Err(Diagnostic::new(message)
        .hint(format!("Put quotes around a value with {separator} in it, or name the column.")))
}

/// The columns that have a name or a value, under the names that pandas gives them, and their places.
fn columns(grid: &Grid, header: Line, lines: &[Line]) -> (Vec<String>, Vec<usize>) {
    let mut used =
        (0..header.length as usize).map(|place| !grid.cell(header, place).is_empty()).collect_vec();
    if used.contains(&false) {
        for &line in lines {
            used.iter_mut().zip(grid.cells(line)).for_each(|(used, cell)| *used |= !cell.is_empty());
        }
    }
    let places = used.into_iter().positions(|used| used).collect_vec();
    let written: HashSet<&str> = grid.cells(header).collect();
    let mut copies = HashMap::new();
    let name = |&place: &usize| {
        let cell = grid.cell(header, place);
        let base = if cell.is_empty() { format!("Unnamed: {place}") } else { cell.to_owned() };
        let copy: &mut usize = copies.entry(base.clone()).or_default();
        loop {
            let name = if *copy == 0 { base.clone() } else { format!("{base}.{copy}") };
            *copy += 1;
            if name == cell || !written.contains(name.as_str()) {
                return name;
            }
        }
    };
    (places.iter().map(name).collect(), places)
}
