//! The rows that an experiment runs on: in time order where one is set, and each with a target.

use super::cell::shown;
use super::column::{Column, ColumnKind};
use super::features::{Features, Target};
use super::files::Files;
use super::generated::{check_rows, mnist_labels};
use super::labels::Labels;
use super::request::{ColumnChoice, Request, Source};
use super::selection::{Selection, Timeline, picked};
use super::table::{Table, listed};
use crate::diagnostic::{Diagnostic, Note, Result, Span, Spanned, counted};
use crate::limits;
use itertools::Itertools;
use std::rc::Rc;

pub struct Dataset {
    pub rows: usize,
    pub target: Target,
    pub groups: Option<Labels>,
    /// Each row's `order_by` value, rising. Equal times are equal numbers.
    pub times: Option<Vec<f64>>,
    /// For a table, each row's number in the file as a spreadsheet shows it.
    pub file_rows: Option<Vec<u32>>,
    pub notes: Vec<Note>,
    origin: Origin,
    /// The `data` setting, which answers for what no other setting names.
    span: Option<Span>,
}

enum Origin {
    Range,
    Points { width: usize, values: Vec<f32> },
    Images,
    Table(View),
}

/// The part of a table that a dataset is.
pub(super) struct View {
    pub table: Rc<Table>,
    /// The table's row for each of the dataset's.
    pub rows: Vec<u32>,
    target: Option<usize>,
    groups: Option<usize>,
    pub order: Option<(usize, Timeline)>,
}

impl Dataset {
    pub fn load(request: &Request, files: &Files) -> Result<Self> {
        Self::of_source(request, files).map_err(|error| error.at(request.source.span))
    }

    /// The chosen columns, or else the default ones with a note on those left out.
    pub fn features(&self, chosen: Option<&[Spanned<ColumnChoice>]>) -> Result<(Features, Vec<Note>)> {
        let chosen = chosen.unwrap_or_default();
        let features = match (&self.origin, chosen.first()) {
            (Origin::Table(view), _) => return view.features(chosen).map_err(|error| error.at(self.span)),
            (_, Some(choice)) => return Err(no_columns("features", choice)),
            (Origin::Points { width, values }, _) => {
                Features::Points { width: *width, values: values.clone() }
            }
            (Origin::Images, _) => Features::Images,
            (Origin::Range, _) => {
                return Err(Diagnostic::new(
                    "range(...) gives bare rows, with nothing for a model to learn from.",
                )
                .hint("Use data = blobs() or a file, or delete the model to list the folds.")
                .at(self.span));
            }
        };
        Ok((features, Vec::new()))
    }

    /// A table's columns as its header spells them. Other data has none.
    pub fn column_names(&self) -> &[String] {
        self.view().map_or(&[], |view| &view.table.layout.names)
    }

    /// The target's column as the header spells it, or else a word for it.
    pub fn target_name(&self) -> &str {
        let word = if matches!(self.origin, Origin::Images) { "digit" } else { "class" };
        self.name_of(|view| view.target).unwrap_or(word)
    }

    pub fn groups_name(&self) -> Option<&str> {
        self.name_of(|view| view.groups)
    }

    pub fn order_name(&self) -> Option<&str> {
        self.name_of(|view| Some(view.order?.0))
    }

    /// A table's cell as the file has it, for a name from `column_names`. Empty if there is no such cell.
    pub fn cell(&self, row: usize, column_name: &str) -> String {
        let cell = |view: &View| {
            Some(view.table.named(column_name)?.cells.text(*view.rows.get(row)? as usize).to_owned())
        };
        self.view().and_then(cell).unwrap_or_default()
    }

    pub(super) fn view(&self) -> Option<&View> {
        if let Origin::Table(view) = &self.origin { Some(view) } else { None }
    }

    fn name_of(&self, column: fn(&View) -> Option<usize>) -> Option<&str> {
        Some(&self.column_names()[self.view().and_then(column)?])
    }

    fn of_source(request: &Request, files: &Files) -> Result<Self> {
        let (rows, target, origin) = match &request.source.value {
            Source::Blobs(blobs) => {
                let (values, classes) = blobs.generate()?;
                (
                    classes.codes.len(),
                    Target::Classes(classes),
                    Origin::Points { width: blobs.width(), values },
                )
            }
            source @ &Source::Mnist { rows } => {
                (rows, Target::Classes(mnist_labels(files.bytes(source)?, rows)?), Origin::Images)
            }
            &Source::Range { rows } => (rows, Target::None, Origin::Range),
            Source::Csv { .. } | Source::Excel { .. } => {
                return Self::of_table(request, files.table(&request.source.value)?);
            }
        };
        check_rows(rows)?;
        for (setting, choice) in
            [("target", &request.target), ("groups", &request.groups), ("order_by", &request.order_by)]
        {
            if let Some(choice) = choice {
                return Err(no_columns(setting, choice));
            }
        }
        let span = request.source.span;
        Ok(Self { rows, target, groups: None, times: None, file_rows: None, notes: Vec::new(), origin, span })
    }

    fn of_table(request: &Request, table: Rc<Table>) -> Result<Self> {
        let pick = |choice: &Option<Spanned<ColumnChoice>>| {
            choice.as_ref().map(|choice| select(&table, choice)).transpose()
        };
        let (target, groups, order) =
            (pick(&request.target)?, pick(&request.groups)?, pick(&request.order_by)?);
        let mut notes = table.layout.notes.clone();
        let mut rows = match target {
            Some(target) => rows_with(target, &mut notes)?,
            None => (0..table.rows() as u32).collect(),
        };
        let times = order.map(|order| order.times(&rows, &mut notes)).transpose()?;
        if let Some((times, _)) = &times {
            rows.sort_by(|&a, &b| times[a as usize].total_cmp(&times[b as usize]));
        }
        let index = |selection: Selection| selection.column.index;
        Ok(Self {
            rows: rows.len(),
            target: target.map_or(Ok(Target::None), |target| target.target(&rows, &mut notes))?,
            groups: groups.map(|groups| groups.groups(&rows)).transpose()?,
            times: times.as_ref().map(|(times, _)| picked(times, &rows)),
            file_rows: Some(rows.iter().map(|&row| table.layout.lines[row as usize].number).collect()),
            notes,
            span: request.source.span,
            origin: Origin::Table(View {
                target: target.map(index),
                groups: groups.map(index),
                order: order.map(index).zip(times.map(|(_, timeline)| timeline)),
                rows,
                table: Rc::clone(&table),
            }),
        })
    }
}

impl View {
    /// The columns that are not the target, the groups or the time.
    pub fn others(&self) -> impl Iterator<Item = Column<'_>> {
        let taken = [self.target, self.groups, self.order.map(|(index, _)| index)];
        self.table.columns().filter(move |column| !taken.contains(&Some(column.index)))
    }

    fn features(&self, chosen: &[Spanned<ColumnChoice>]) -> Result<(Features, Vec<Note>)> {
        let mut notes = Vec::new();
        let selections = match chosen {
            [] => self.default_features(&mut notes)?,
            _ => chosen.iter().map(|choice| select(&self.table, choice)).try_collect()?,
        };
        if selections.len().saturating_mul(self.rows.len()) > limits::CELLS {
            let size =
                format!("{} of {}", counted(self.rows.len(), "row"), counted(selections.len(), "feature"));
            return Err(Diagnostic::new(format!(
                "This asks for {size}, and the limit is {}.",
                counted(limits::CELLS, "cell")
            )));
        }
        let features = selections
            .into_iter()
            .map(|selection| selection.feature(&self.rows, &mut notes))
            .try_collect()?;
        Ok((Features::Columns(features), notes))
    }

    fn default_features(&self, notes: &mut Vec<Note>) -> Result<Vec<Selection<'_>>> {
        let (kept, unfit): (Vec<_>, Vec<_>) = self.others().partition(|&column| unfit(column).is_none());
        let reason = |reason: &str| {
            let names = unfit
                .iter()
                .filter(|&&column| self::unfit(column) == Some(reason))
                .map(|column| column.name())
                .collect_vec();
            (!names.is_empty()).then(|| format!("{} ({reason})", listed(&names)))
        };
        let reasons =
            unfit.iter().filter_map(|&column| self::unfit(column)).unique().filter_map(reason).join("; ");
        if kept.is_empty() {
            let hint = match unfit.is_empty() {
                true => "A model needs a column besides the target, the groups and the time.".to_owned(),
                false => format!("Left out: {reasons}. To use one anyway, name it in features = [...]."),
            };
            return Err(Diagnostic::new("The file has no column for a model to learn from.").hint(hint));
        }
        if !unfit.is_empty() {
            let message = format!(
                "Left out of the features: {reasons}. To use one anyway, list the columns in features = [...]."
            );
            notes.push(Note::new("columns_left_out", message).count(unfit.len()));
        }
        Ok(kept.into_iter().map(|column| Selection { column, reading: None, span: None }).collect())
    }
}

/// Why a column is no feature unless the settings name it.
pub(super) fn unfit(column: Column) -> Option<&'static str> {
    match column.kind() {
        ColumnKind::Counter => Some("counting the rows"),
        ColumnKind::Text => Some("names or free text"),
        ColumnKind::Empty => Some("empty"),
        ColumnKind::Date if column.is_mostly_distinct() => Some("dates, which order_by can use"),
        ColumnKind::Date | ColumnKind::Number | ColumnKind::Category => None,
    }
}

fn select<'a>(table: &'a Table, choice: &Spanned<ColumnChoice>) -> Result<Selection<'a>> {
    Ok(Selection { column: table.find(choice)?, reading: choice.value.reading, span: choice.span })
}

/// The rows that have a target.
fn rows_with(target: Selection, notes: &mut Vec<Note>) -> Result<Vec<u32>> {
    let cells = target.column.cells;
    let (kept, without): (Vec<u32>, Vec<u32>) =
        (0..cells.rows() as u32).partition(|&row| cells.get(row as usize).is_some());
    if kept.is_empty() {
        let message = format!("The target {} has no values.", shown(cells.name));
        return Err(Diagnostic::new(message)
            .hint("Pick the column that holds what to predict.")
            .at(target.span));
    }
    if let Some(&first) = without.first() {
        let (rows, first) = (counted(without.len(), "row"), cells.row_number(first as usize));
        let message = format!("Left out {rows} with no {}, starting with row {first}.", shown(cells.name));
        notes.push(Note::new("missing_target", message).count(without.len()));
    }
    Ok(kept)
}

fn no_columns(setting: &str, choice: &Spanned<ColumnChoice>) -> Diagnostic {
    Diagnostic::new(format!(
        "There is no column {}: only a file has named columns.",
        shown(&choice.value.name)
    ))
    .hint(format!("Delete the {setting} line, or use data = read_csv(...)."))
    .at(choice.span)
}
