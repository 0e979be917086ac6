//! The splitters that hold out every choice of rows or groups in turn, and folds that the settings list.

use super::fold::Fold;
use super::labels::EncodedLabels;
use super::refusal::{check_size, there_are};
use crate::diagnostic::{Diagnostic, Result, counted};
use crate::order::Ordered;
use itertools::Itertools;

pub fn rows(count: usize, held: usize) -> Result<Vec<Fold>> {
    let choices = choices(count, held, "row", count)?;
    Ok(choices.map(|is_held| Fold::holding_out(is_held.iter().copied())).collect())
}

pub fn groups(groups: &EncodedLabels, held: usize) -> Result<Vec<Fold>> {
    let choices = choices(groups.count(), held, "group", groups.of_row.len())?;
    Ok(choices.map(|is_held| Fold::holding_out(groups.spread(&is_held))).collect())
}

pub fn predefined(rows: usize, test_fold: &[i64]) -> Result<Vec<Fold>> {
    const ALWAYS_TRAINS: i64 = -1;
    let hint = "Give each row the number of the fold that it validates in, or -1 if it always trains.";
    if test_fold.len() != rows {
        let (numbers, rows) = (counted(test_fold.len(), "fold number"), counted(rows, "row"));
        return Err(Diagnostic::new(format!("PredefinedSplit has {numbers} for {rows}.")).hint(hint));
    }
    let folds = test_fold.iter().copied().filter(|&fold| fold != ALWAYS_TRAINS);
    let folds = folds.ordered_by(Ord::cmp).into_iter().dedup().collect_vec();
    if folds.is_empty() {
        return Err(Diagnostic::new("Every fold number is -1, so no row ever validates.").hint(hint));
    }
    check_size(folds.len() as f64, rows)?;
    Ok(folds
        .into_iter()
        .map(|held| Fold::holding_out(test_fold.iter().map(move |&fold| fold == held)))
        .collect())
}

/// Every way to mark `held` of the `items`, in the order of Python's `itertools.combinations`.
fn choices(items: usize, held: usize, noun: &str, rows: usize) -> Result<impl Iterator<Item = Vec<bool>>> {
    if held == 0 {
        return Err(Diagnostic::new(format!("Leaving out 0 {noun}s leaves nothing to validate on."))
            .hint("Leave out 1 or more."));
    }
    if held >= items {
        let message =
            format!("Leaving out {} leaves none to train on: {}.", counted(held, noun), there_are(items));
        let hint = match items {
            0 | 1 => format!("Use data with more {noun}s."),
            _ => format!("Leave out at most {}.", counted(items - 1, noun)),
        };
        return Err(Diagnostic::new(message).hint(hint));
    }
    let ways = (0..held.min(items - held))
        .fold(1.0, |ways, taken| ways * (items - taken) as f64 / (taken + 1) as f64);
    check_size(ways, rows)?;
    Ok((0..items).combinations(held).map(move |chosen| {
        let mut is_held = vec![false; items];
        chosen.into_iter().for_each(|item| is_held[item] = true);
        is_held
    }))
}
