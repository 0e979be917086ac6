//! The table as foldlab read it, for a Python script that should not have to read it the same way again.

use super::column::Column;
use super::dataset::{Dataset, View};
use super::features::{Features, Target, Values};
use super::labels::Labels;
use super::missing::PANDAS_MISSING;
use super::selection::TimeKind;
use super::{date, number};
use crate::sheet::Sheet;
use itertools::Itertools;

/// A used column's values, for the dataset's rows.
#[derive(Clone, Copy)]
enum Used<'a> {
    Numbers(&'a [f64]),
    Dates(&'a [f64]),
    Levels(&'a Labels),
    /// Levels for the table's rows.
    Text(&'a Labels),
}

impl Dataset {
    /// The used columns of the kept rows, in time order. Only an empty cell is missing, so pandas must
    /// read it with `keep_default_na=False, na_values=[""]`.
    pub fn cleaned_csv(&self, features: &[&Features]) -> String {
        let Some(view) = self.view() else { return String::new() };
        let columns = self.used(view, features);
        let mut sheet = Sheet::new(columns.iter().map(|(column, _)| column.name().to_owned()));
        for row in 0..self.rows {
            sheet.add(columns.iter().map(|(_, used)| used.cell(view, row)));
        }
        sheet.finish()
    }

    /// Whether pandas' default `read_csv` of the file, then a stable sort by `order_by`, gives these very rows.
    pub fn is_plain(&self, features: &[&Features]) -> bool {
        let Some(view) = self.view() else { return true };
        let reads_alike = |&(column, used): &(Column, Used)| {
            let is_numeric = column.numbers().is_ok();
            view.rows.iter().enumerate().all(|(row, &place)| {
                let written = column.cells.text(place as usize);
                match (column.cells.get(place as usize), PANDAS_MISSING.contains(&written), used) {
                    (None, missing_to_pandas, _) => missing_to_pandas,
                    (Some(_), true, _) => false,
                    (Some(_), _, Used::Numbers(values)) => written.parse() == Ok(values[row]),
                    (Some(_), ..) if is_numeric => {
                        written.parse::<f64>().is_ok_and(|value| used.cell(view, row).parse() == Ok(value))
                    }
                    (Some(_), _, Used::Dates(_)) => true,
                    (Some(_), ..) => written == used.cell(view, row),
                }
            })
        };
        let sorts_alike = view.order.is_none_or(|(index, time_kind)| {
            let column = view.table.column(index);
            (time_kind != TimeKind::Dates && column.numbers().is_ok())
                || view.rows.iter().map(|&row| (column.cells.text(row as usize), row)).is_sorted()
        });
        view.table.layout.plain
            && self.rows == view.table.rows()
            && sorts_alike
            && self.roles(view, features).iter().all(reads_alike)
    }

    /// Each used column once, in the file's order.
    fn used<'a>(&'a self, view: &'a View, features: &[&'a Features]) -> Vec<(Column<'a>, Used<'a>)> {
        let mut columns = vec![None; view.table.layout.names.len()];
        self.roles(view, features).into_iter().rev().for_each(|role| columns[role.0.index] = Some(role));
        columns.into_iter().flatten().collect()
    }

    /// Every use of a column. The time comes first, since its spelling must keep the order.
    fn roles<'a>(&'a self, view: &'a View, features: &[&'a Features]) -> Vec<(Column<'a>, Used<'a>)> {
        let time = view.order.zip(self.times.as_deref()).map(|((index, time_kind), times)| match time_kind {
            TimeKind::Numbers => Used::Numbers(times),
            TimeKind::Dates => Used::Dates(times),
            TimeKind::Text => Used::Text(view.table.column(index).levels()),
        });
        let target = match &self.target {
            Target::None => None,
            Target::Classes(classes) => Some(Used::Levels(classes)),
            Target::Numbers(values) => Some(Used::Numbers(values)),
        };
        let groups = self.groups.as_ref().map(Used::Levels);
        let mut roles = [
            self.order_name().zip(time),
            Some(self.target_name()).zip(target),
            self.groups_name().zip(groups),
        ]
        .into_iter()
        .flatten()
        .collect_vec();
        for features in features {
            let Features::Columns(features) = features else { continue };
            roles.extend(features.iter().map(|feature| match &feature.values {
                Values::Numbers { values, .. } => (feature.name.as_str(), Used::Numbers(values)),
                Values::Levels(levels) => (feature.name.as_str(), Used::Levels(levels)),
            }));
        }
        roles.into_iter().filter_map(|(name, used)| Some((view.table.named(name)?, used))).collect()
    }
}

impl Used<'_> {
    fn cell(self, view: &View, row: usize) -> String {
        match self {
            Self::Numbers(values) if values[row].is_nan() => String::new(),
            Self::Numbers(values) => number::written(values[row]),
            Self::Dates(seconds) => date::iso(seconds[row]),
            Self::Levels(levels) => levels.name(row).to_owned(),
            Self::Text(levels) => levels.name(view.rows[row] as usize).to_owned(),
        }
    }
}
