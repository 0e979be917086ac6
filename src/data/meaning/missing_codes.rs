//! Asks whether a number far from all the others is real. One such cell can decide a score.

use crate::data::column::Column;
use crate::data::number;
use crate::data::request::Source;
use crate::diagnostic::{Diagnostic, Fix, Result, counted};
use itertools::Itertools;

/// `columns` are about to be read as amounts. Naming a column in `na_values` is the answer, either way.
pub fn check_far_values(source: &Source, columns: &[Column]) -> Result<()> {
    let doubtful = columns
        .iter()
        .filter(|column| !source.states_missing(column.name()) && !column.far_values().is_empty());
    let Some(&first) = doubtful.clone().next() else { return Ok(()) };
    let (values, far) = (first.numbers()?, first.far_values());
    let rows = values.iter().positions(|value| far.contains(value)).collect_vec();
    let rest = values.iter().filter(|value| !value.is_nan() && !far.contains(value));
    let (least, most) = rest.copied().minmax().into_option().unwrap_or_default();
    let range = format!("{} to {}", number::written(least), number::written(most));

    // A code is usually the same all through a file, and one answer settles it.
    let alike = doubtful.filter(|column| column.far_values().contains(&far[0])).collect_vec();
    let answer = |label: String, are_missing: bool| {
        let add = |source: Source, column: &&Column| {
            source.with_missing(
                &column.layout.names,
                column.name(),
                if are_missing { column.far_values() } else { &[] },
            )
        };
        Fix::set(label, "data", alike.iter().fold(source.clone(), add).call())
    };
    let named = far.iter().map(|&value| number::written(value)).join(" and ");
    let repeats = match rows.len() {
        1 => String::new(),
        count => format!(" The column has {} like it.", counted(count, "cell")),
    };
    Err(Diagnostic::question(format!(
        "{}: {} is far outside the other values, which run from {range}.{repeats} Is it a real value?",
        first.cells.place(rows[0]),
        first.cells.text(rows[0])
    ))
    .hint("It may be a typing mistake, or a code for a missing value. Correct the cell, or answer with na_values.")
    .fix(answer(format!("Treat {named} as missing"), true))
    .fix(answer(format!("Keep {named} as real"), false)))
}
