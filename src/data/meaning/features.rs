//! The features of a table whose settings name none.

use crate::data::cell::listed;
use crate::data::column::{Column, ColumnKind};
use crate::diagnostic::{Diagnostic, Note, Result};
use itertools::{Either, Itertools};

/// Past these, a category makes a wide, slow model that learns little from it.
const MANY_LEVELS: usize = 100;
const MOST_LEVELS: usize = 1_000;
const FEWEST_ROWS_A_LEVEL: usize = 5;

pub struct DefaultFeatures<'a> {
    pub kept: Vec<Column<'a>>,
    left_out: Vec<(&'static str, Column<'a>)>,
}

impl<'a> DefaultFeatures<'a> {
    pub fn new(columns: impl IntoIterator<Item = Column<'a>>) -> Self {
        let sort = |column| {
            reason_to_leave_out(column).map_or(Either::Left(column), |reason| Either::Right((reason, column)))
        };
        let (kept, left_out) = columns.into_iter().partition_map(sort);
        Self { kept, left_out }
    }

    /// `"id" (identifier)`, for each reason that a column is left out for.
    pub fn reasons(&self) -> Vec<String> {
        let with = |reason: &str| {
            let columns = self.left_out.iter().filter(|one| one.0 == reason);
            format!("{} ({reason})", listed(&columns.map(|one| one.1.name()).collect_vec()))
        };
        self.left_out.iter().map(|one| one.0).unique().map(with).collect()
    }

    /// Says what is left out, or refuses if that is everything.
    pub fn note(&self) -> Result<Option<Note>> {
        let reasons = self.reasons().join("; ");
        if self.kept.is_empty() {
            let hint = match self.left_out.is_empty() {
                true => "A model needs a column besides the target, the groups and the time.".to_owned(),
                false => format!("Left out: {reasons}. To use one anyway, name it in features = [...]."),
            };
            return Err(Diagnostic::new("The file has no column for a model to learn from.").hint(hint));
        }
        let message = format!(
            "Left out of the features: {reasons}. To use one anyway, list the columns in features = [...]."
        );
        Ok((!self.left_out.is_empty())
            .then(|| Note::new("columns_left_out", message).count(self.left_out.len())))
    }
}

fn reason_to_leave_out(column: Column) -> Option<&'static str> {
    let has_too_many_levels = || {
        let levels = column.levels().names.len();
        levels > MOST_LEVELS || levels > MANY_LEVELS && levels * FEWEST_ROWS_A_LEVEL > column.filled()
    };
    match column.kind() {
        ColumnKind::Number => None,
        ColumnKind::Identifier => Some("identifier"),
        ColumnKind::Text => Some("names or free text"),
        ColumnKind::Empty => Some("empty"),
        ColumnKind::Date if column.has_days() || column.is_mostly_distinct() => Some("dates or times"),
        ColumnKind::Date | ColumnKind::Category | ColumnKind::Code => {
            has_too_many_levels().then_some("too many categories")
        }
    }
}
