//! The column that makes a table a time series.

use super::resemblance::{as_numbers, resemblance};
use crate::data::column::Column;
use crate::data::date::{DateParts, Order};
use crate::data::name_hints::Name;
use crate::data::request::Reading;
use crate::data::selection::{Selection, TimeKind};
use crate::order::Ordered;
use itertools::Itertools;

/// Fewer steps than this can all rise by chance.
const FEWEST_STEPS: usize = 5;
const FEWEST_NEIGHBOURS: usize = 30;
const ENOUGH_ROWS: usize = 10_000;

/// The first column of times that the rows are in the order of, or that the target drifts with.
pub fn find<'a>(columns: &[Column<'a>], target: Option<Column>) -> Option<Selection<'a>> {
    let of_dates = columns.iter().filter(|column| column.has_days()).find_map(|&column| {
        let is_series =
            |times: &[f64]| is_in_order(times) || target.is_some_and(|target| drifts(target, times));
        let dayfirst = match column.dates(None) {
            Ok(times) => is_series(times).then_some(None)?,
            Err(_) => {
                Some([true, false].into_iter().find(|&dayfirst| is_series(&readable(column, dayfirst)))?)
            }
        };
        Some(Selection::new(column, dayfirst.map(|_| Reading::Date { dayfirst })))
    });
    of_dates.or_else(|| {
        columns
            .iter()
            .find(|&&column| counts_time(column, columns))
            .map(|&column| Selection::new(column, None))
    })
}

/// One typo must not hide a column of dates, so a cell that is no date counts as missing here.
fn readable(column: Column, dayfirst: bool) -> Vec<f64> {
    let order = if dayfirst { Order::DayMonthYear } else { Order::MonthDayYear };
    column
        .cells
        .iter()
        .map(|cell| DateParts::read(cell?)?.seconds(order))
        .map(|time| time.unwrap_or(f64::NAN))
        .collect()
}

/// `20240331`, `2024-Q1`, or a `year` that a `month` divides or that most rows have to themselves. A `year` that many
/// rows share, as cars do, only describes them.
fn counts_time(column: Column, columns: &[Column]) -> bool {
    let name = Name::new(column.name());
    let read = || Selection::new(column, None).times(&[], &mut Vec::new()).ok();
    let Some((times, time_kind)) = (name.is_moment() || name.is_period()).then(read).flatten() else {
        return false;
    };
    let is_finer = |other: &Column| other.index != column.index && Name::new(other.name()).is_period();
    is_in_order(&times)
        && (name.is_moment()
            || time_kind == TimeKind::Text
            || column.is_mostly_distinct()
            || times.is_sorted() && columns.iter().any(is_finer))
}

/// Oldest first or newest first. A few steps may go back, as where one shop's days end and the next one's begin.
fn is_in_order(times: &[f64]) -> bool {
    let steps = times.iter().filter(|time| !time.is_nan()).dedup().tuple_windows();
    let (count, rising) =
        steps.fold((0, 0), |(count, rising), (one, next)| (count + 1, rising + usize::from(next > one)));
    count >= FEWEST_STEPS && rising.min(count - rising) * 10 <= count
}

/// Whether the target is much the same at neighbouring times, so that shuffled folds would only fill gaps.
fn drifts(target: Column, times: &[f64]) -> bool {
    let rows = (0..times.len())
        .step_by(times.len() / ENOUGH_ROWS + 1)
        .filter(|&row| !times[row].is_nan())
        .ordered_by(|&a, &b| times[a].total_cmp(&times[b]))
        .into_iter();
    let neighbours = rows.tuple_windows().filter(|&(one, next)| times[one] < times[next]).collect_vec();
    let likeness = || resemblance(&as_numbers(target)?, &neighbours);
    neighbours.len() >= FEWEST_NEIGHBOURS && likeness() > Some(0.6)
}
