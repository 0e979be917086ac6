//! A column of dates. One cell cannot always tell its day from its month (`03/04/2024`); its column may.

use super::cells::ColumnCells;
use super::date::{DateParts, Order, is_date};
use crate::diagnostic::{Diagnostic, quoted};

const YEAR: f64 = 365.25 * 86_400.0;

#[derive(Clone)]
pub enum DateError {
    /// `dayfirst=` would settle it.
    Ambiguous(Diagnostic),
    Unreadable(Diagnostic),
}

/// Whether most of the column's first cells are dates.
pub fn are_likely(cells: ColumnCells) -> bool {
    let sample = || cells.iter().flatten().take(100);
    sample().filter(|cell| is_date(cell)).count() * 2 > sample().count()
}

/// Each row's seconds since 1970, or NaN where it is missing.
pub fn read(cells: ColumnCells, dayfirst: Option<bool>) -> Result<Vec<f64>, DateError> {
    // A cell that is no date at all has no parts, so no order makes it one.
    let dates: Vec<_> =
        cells.iter().map(|cell| cell.map(|cell| DateParts::read(cell).unwrap_or_default())).collect();
    let attempt = |order: Order| -> Result<Vec<f64>, usize> {
        let seconds = |(row, date): (usize, &Option<DateParts>)| {
            date.map_or(Ok(f64::NAN), |date| date.seconds(order).ok_or(row))
        };
        dates.iter().enumerate().map(seconds).collect()
    };
    let first = |test: &dyn Fn(DateParts) -> bool| dates.iter().position(|date| date.is_some_and(test));
    let refuse =
        |row: usize, what: &str, hint: &str| Err(DateError::Unreadable(cells.error(row, what).hint(hint)));

    if let Some(row) = first(&|date| !date.is_valid()) {
        return refuse(
            row,
            "is not a date",
            "Correct the cell. The safest spelling is 2024-03-31, or 2024-03-31 14:30.",
        );
    }
    if let (Some(_), Some(row)) = (first(&|date| date.has_date()), first(&|date| !date.has_date())) {
        return refuse(row, "is a time without a date", "Give it a date, as the other cells have.");
    }
    let seconds = match (attempt(Order::DayMonthYear), attempt(Order::MonthDayYear), dayfirst) {
        (Ok(seconds), _, Some(true)) | (_, Ok(seconds), Some(false)) => seconds,
        (Ok(seconds), Err(_), None) | (Err(_), Ok(seconds), None) => seconds,
        (Err(row), _, Some(true)) => {
            return refuse(row, "is not a date with the day first", "Try dayfirst=False.");
        }
        (_, Err(row), Some(false)) => {
            return refuse(row, "is not a date with the month first", "Try dayfirst=True.");
        }
        (Err(month_first), Err(day_first), None) => {
            let other = format!("{} in row {}", quoted(cells.text(day_first)), cells.row_number(day_first));
            let what = format!("has the month first, but {other} has the day first");
            return refuse(month_first, &what, "Write all the dates the same way. The safest is 2024-03-31.");
        }
        (Ok(one), Ok(other), None) => match (0..one.len()).find(|&row| (one[row] - other[row]).abs() > 0.0) {
            Some(row) => return Err(DateError::Ambiguous(ambiguous(cells, row))),
            None => one,
        },
    };
    if let Some(row) = first(&|date| date.has_short_year()) {
        let hint = "Write the years with four digits, as in 2024-03-31.";
        // Days taken for years scatter the dates over three decades.
        if dayfirst.is_none()
            && attempt(Order::YearMonthDay).is_ok_and(|other| extent(&other) < extent(&seconds))
        {
            let hint = format!("{hint} If the year comes last, date(..., dayfirst=) settles it too.");
            return refuse(row, "could begin or end with its year", &hint);
        }
        if extent(&seconds) > 80.0 * YEAR {
            return refuse(row, "does not say its century, and the column's years are far apart", hint);
        }
    }
    Ok(seconds)
}

fn ambiguous(cells: ColumnCells, row: usize) -> Diagnostic {
    let name = quoted(cells.name);
    cells.error(row, "is ambiguous: the day or the month could come first, as no day in the column is above 12").hint(format!(
        "Write date({name}, dayfirst=True) if the day comes first, or date({name}, dayfirst=False) if the month does."
    ))
}

/// From the earliest to the latest.
fn extent(seconds: &[f64]) -> f64 {
    seconds.iter().copied().fold(f64::MIN, f64::max) - seconds.iter().copied().fold(f64::MAX, f64::min)
}
