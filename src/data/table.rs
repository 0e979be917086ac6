//! A file's table, with its columns by name. It is read once, and serves every later edit of the settings.

use super::cell::{listed, normalized, shown, unpadded};
use super::column::{Column, ColumnKind, Readings};
use super::layout::TableLayout;
use super::numbers::Convention;
use super::options::Separator;
use super::preamble::Preamble;
use super::request::{ColumnChoice, Source};
use crate::diagnostic::{Diagnostic, Fix, Note, Result, Spanned, counted, nearest};
use itertools::Itertools;
use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

pub struct Table {
    pub layout: TableLayout,
    convention: Convention,
    readings: Vec<Readings>,
    by_name: HashMap<String, usize>,
    /// Made when a name is first written in another case or spacing.
    by_normalized_name: OnceCell<HashMap<String, Vec<usize>>>,
    /// What to add to a hint when this may be the wrong sheet.
    other_sheets: &'static str,
}

impl Table {
    pub fn read(bytes: &[u8], source: &Source) -> Result<Self> {
        let mut options = source.options().cloned().unwrap_or_default();
        if let Some(mark) = options.decimal.filter(|mark| !matches!(mark, '.' | ',')) {
            let message = format!("{} is not a decimal mark.", shown(&mark.to_string()));
            return Err(Diagnostic::reading_option(message).hint("Write decimal=\".\" or decimal=\",\"."));
        }
        let is_sheet = matches!(source, Source::Excel { .. });
        let (preamble, bytes) = Preamble::split(bytes);
        if is_sheet || preamble.as_ref().is_some_and(|preamble| preamble.is_sheet) {
            options.separator = Some(Separator::Letter(','));
        }
        let other_sheets = if is_sheet { " For another sheet, give read_excel a sheet_name." } else { "" };
        let mut layout = TableLayout::read(bytes, &options)
            .map_err(|error| Diagnostic { hint: error.hint.map(|hint| hint + other_sheets), ..error })?;
        layout.plain &= !is_sheet && preamble.is_none();
        let convention = Convention::new(source.clone());
        if let Some(preamble) = preamble {
            preamble.check(&layout, &convention)?;
            layout.notes.extend(preamble.notes(&layout));
        }
        let readings = layout.names.iter().map(|_| Readings::default()).collect();
        let by_name = layout.names.iter().cloned().zip(0..).collect();
        Ok(Self { layout, convention, readings, by_name, by_normalized_name: OnceCell::new(), other_sheets })
    }

    pub fn rows(&self) -> usize {
        self.layout.lines.len()
    }

    pub fn column(&self, index: usize) -> Column<'_> {
        let Self { layout, convention, readings, .. } = self;
        Column { index, cells: layout.column(index), layout, convention, readings: &readings[index] }
    }

    pub fn columns(&self) -> impl Iterator<Item = Column<'_>> {
        (0..self.readings.len()).map(|index| self.column(index))
    }

    /// Keeps the first of `rows` that agree in every column, less the identifiers that never repeat.
    pub fn drop_duplicates(&self, rows: &mut Vec<u32>) -> Note {
        let is_label = |column: &Column| {
            column.kind() != ColumnKind::Number && column.levels().names.len() == self.rows()
        };
        let columns = self.columns().filter(|column| !is_label(column)).map(Column::levels).collect_vec();
        let (before, mut seen) = (rows.len(), HashSet::new());
        rows.retain(|&row| {
            seen.insert(columns.iter().map(|levels| levels.codes[row as usize]).collect_vec())
        });
        let count = before - rows.len();
        Note::new(
            "duplicates_dropped",
            format!("Left out {} identical to an earlier one.", counted(count, "row")),
        )
        .count(count)
    }

    /// The column with exactly this name.
    pub fn named(&self, name: &str) -> Option<Column<'_>> {
        self.by_name.get(name).map(|&index| self.column(index))
    }

    /// The column that the settings mean, whatever their case and spacing.
    pub fn find(&self, choice: &Spanned<ColumnChoice>) -> Result<Column<'_>> {
        let typed = unpadded(&choice.value.name);
        if let Some(column) = self.named(typed) {
            return Ok(column);
        }
        let index = || self.layout.names.iter().map(|name| normalized(name)).zip(0..).into_group_map();
        let alike = self.by_normalized_name.get_or_init(index).get(&normalized(typed)).into_iter().flatten();
        let error = match alike.take(2).map(|&index| self.column(index)).collect_vec()[..] {
            [column] => return Ok(column),
            [one, other, ..] => {
                let (typed, one, other) = (shown(typed), shown(one.name()), shown(other.name()));
                Diagnostic::new(format!("{typed} could be the column {one} or the column {other}."))
                    .hint("Write the name exactly as the file has it.")
            }
            [] => match self.layout.headed_by(typed)[..] {
                [index] => return Ok(self.column(index)),
                _ => self.unknown(choice),
            },
        };
        Err(error.at(choice.span))
    }

    fn unknown(&self, choice: &Spanned<ColumnChoice>) -> Diagnostic {
        let (typed, names) = (&choice.value.name, || self.layout.names.iter().map(String::as_str));
        let error = Diagnostic::new(format!("The file has no column named {}.", shown(typed)));
        let Some(name) = nearest(typed, names()) else {
            return error.hint(format!(
                "Its columns are {}.{}",
                listed(&names().collect_vec()),
                self.other_sheets
            ));
        };
        let error = error.hint(format!("Did you mean {}?", shown(name)));
        let meant = ColumnChoice { name: name.to_owned(), reading: choice.value.reading };
        match choice.span {
            Some(span) => error.fix(Fix::replace(format!("Use {}", shown(name)), span, meant.written())),
            None => error,
        }
    }
}
