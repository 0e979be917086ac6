//! The line that the decoder writes above a workbook's sheet or converted text, to say what its cells cannot.

use super::cell::{listed, shown};
use super::layout::TableLayout;
use super::numbers::Convention;
use crate::diagnostic::{Diagnostic, Note, Result};
use itertools::Itertools;
use std::collections::HashSet;

const SHEET: &str = "#foldlab-sheet=1;";
const TEXT: &str = "#foldlab-text=1;";
/// The cell of a formula that has no value.
const UNCALCULATED: &str = "#UNCALCULATED!";

pub struct Preamble<'a> {
    pub is_sheet: bool,
    facts: &'a str,
    /// Of the sheet, or of the encoding that the text was found to have.
    name: &'a str,
}

impl<'a> Preamble<'a> {
    /// The preamble, if there is one, and the table below it.
    pub fn split(bytes: &'a [u8]) -> (Option<Self>, &'a [u8]) {
        let end = memchr::memchr(b'\n', bytes).map_or(bytes.len(), |end| end + 1);
        let line = std::str::from_utf8(&bytes[..end]).unwrap_or_default().trim_start_matches('\u{feff}');
        let (is_sheet, rest) =
            (line.starts_with(SHEET), line.strip_prefix(SHEET).or(line.strip_prefix(TEXT)));
        match rest.and_then(|rest| rest.trim_end().split_once("name=")) {
            Some((facts, name)) => (Some(Self { is_sheet, facts, name }), &bytes[end..]),
            None => (None, bytes),
        }
    }

    /// Refuses a table whose formulas have no values, unless the settings count those as missing.
    pub fn check(&self, layout: &TableLayout, convention: &Convention) -> Result<()> {
        if !self.numbers("uncalculated").contains(&1) {
            return Ok(());
        }
        for cells in (0..layout.names.len()).map(|index| layout.column(index)) {
            let Some(row) = cells.iter().position(|cell| cell == Some(UNCALCULATED)) else { continue };
            return Err(Diagnostic::question(format!(
                "{}: the formula has never been calculated.",
                cells.place(row)
            ))
            .hint("Open the workbook in a spreadsheet, recalculate it and save it, which stores the values.")
            .fix(convention.count_as_missing(layout, cells.name, UNCALCULATED)));
        }
        Ok(())
    }

    pub fn notes(&self, layout: &TableLayout) -> Vec<Note> {
        if !self.is_sheet {
            let message = format!(
                "The file is not UTF-8, and was read as {}. If its letters look wrong, give read_csv the right encoding=.",
                shown(self.name)
            );
            return vec![Note::new("encoding", message)];
        }
        let hidden = self.numbers("hidden").contains(&1).then(|| {
            Note::new("hidden_sheet", format!("The first sheet is hidden, so {} was read.", shown(self.name)))
        });
        let (timed, merged) = (self.numbers("hours"), self.numbers("merged"));
        let timed = layout.names.iter().zip(&layout.places).filter(|&(_, place)| timed.contains(place));
        let timed = timed.map(|(name, _)| name.as_str()).collect_vec();
        let hours = (!timed.is_empty()).then(|| {
            Note::new("hours", format!("The times in {} were read as hours.", listed(&timed)))
                .count(timed.len())
        });
        let merged = layout.lines.iter().find(|line| merged.contains(&(line.number as usize))).map(|line| {
            let message = format!(
                "The table has merged cells, as in row {}. The value of each was read in all of its rows, \
                 but only in its first column.",
                line.number
            );
            Note::new("merged_cells", message)
        });
        [hidden, hours, merged].into_iter().flatten().collect()
    }

    fn numbers(&self, name: &str) -> HashSet<usize> {
        let value = self.facts.split(';').find_map(|fact| fact.strip_prefix(name)?.strip_prefix('='));
        value.unwrap_or_default().split(' ').filter_map(|number| number.parse().ok()).collect()
    }
}
