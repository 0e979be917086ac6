//! The column that says which rows belong together: an identifier that repeats.

use super::resemblance::{as_numbers, resemblance};
use crate::data::column::{Column, ColumnKind};
use crate::data::labels::Labels;
use crate::data::name_hints::Name;
use crate::order::Ordered;
use itertools::Itertools;

/// Fewer levels than this are more likely categories than people, unless the column's name says otherwise.
const FEWEST_UNNAMED: usize = 15;
/// Numbers are tried as identifiers only at the start of a table, which may have thousands of columns.
const FIRST_COLUMNS: usize = 5;
/// Enough to tell whether the rows of a level are alike.
const COMPARED_COLUMNS: usize = 20;

/// The columns that could be the groups, less any whose groups lie within another's.
pub fn candidates<'a>(columns: &[Column<'a>], target: Option<Column>) -> Vec<Column<'a>> {
    let (named, others): (Vec<_>, Vec<_>) =
        columns.iter().copied().partition(|column| column.kind() == ColumnKind::Identifier);
    let mut found = named.into_iter().filter(|&column| repeats(column)).collect_vec();
    if found.is_empty() {
        let is_text = |column: &Column| matches!(column.kind(), ColumnKind::Category | ColumnKind::Text);
        let is_whole = |column: &Column| column.kind() == ColumnKind::Number && column.is_whole();
        let labels = others
            .iter()
            .copied()
            .filter(|column| is_text(column) || column.index < FIRST_COLUMNS && is_whole(column));
        found.extend(labels.filter(|&column| acts_as_identifier(column, &others, target)));
    }
    // Keeping each hospital whole keeps its patients whole too.
    let mut found = found.ordered_by_key(|column| column.levels().names.len());
    let coarsest = found.first().copied();
    found.retain(|&one| {
        coarsest.is_some_and(|all| one.index == all.index || !lies_within(one.levels(), all.levels()))
    });
    found
}

fn repeats(column: Column) -> bool {
    let is_filled = column.filled() * 10 >= column.cells.rows() * 9;
    // Tables that were joined end to end repeat their index, and those rows have nothing in common.
    let is_index = column.layout.is_index(column.index) && !Name::new(column.name()).has_unit();
    is_filled && !is_index && (2..column.filled()).contains(&column.levels().names.len())
}

/// Many levels, each of whose rows are so alike that a model could recognise them.
fn acts_as_identifier(column: Column, columns: &[Column], target: Option<Column>) -> bool {
    let (name, levels) = (Name::new(column.name()), column.levels());
    let has_many = levels.names.len() >= FEWEST_UNNAMED && levels.names.len() * 3 <= column.filled() * 2;
    if name.is_period() || name.is_code() || !has_many || !repeats(column) {
        return false;
    }
    let others =
        columns.iter().filter(|other| other.index != column.index).filter_map(|&other| as_numbers(other));
    let others = others.take(COMPARED_COLUMNS).collect_vec();
    let likeness = |pairs: &[(usize, usize)]| {
        others.iter().filter_map(|values| resemblance(values, pairs)).collect_vec()
    };
    let mean = |likeness: &[f64]| likeness.iter().sum::<f64>() / likeness.len() as f64;
    let within = likeness(&pairs_within(levels));
    let is_recognisable = within.len() > 1 && mean(&within) > 0.8;
    let has_a_constant = || within.iter().any(|&likeness| likeness > 0.9);
    let has_one_outcome = || target.is_some_and(|target| is_constant_within(target.levels(), levels));
    match column.is_numeric() {
        // Rows with nearly the same measurement are alike too, but those with nearly the same identifier are not.
        true => {
            is_recognisable && mean(&likeness(&pairs_across(levels))) < 0.3
                || is_numbered_in_blocks(column) && has_a_constant()
        }
        false => is_recognisable || has_one_outcome() || are_serial_codes(&levels.names) && has_a_constant(),
    }
}

/// Whether there are outcomes enough for that to be no accident.
fn is_constant_within(outcome: &Labels, levels: &Labels) -> bool {
    let commonest = outcome.counts().into_iter().max().unwrap_or(0);
    outcome.codes.len() - commonest >= FEWEST_UNNAMED && lies_within(levels, outcome)
}

/// 1, 1, 1, 2, 2, 3 and so on.
fn is_numbered_in_blocks(column: Column) -> bool {
    column.numbers().is_ok_and(|values| {
        matches!(values.first(), Some(0.0 | 1.0))
            && values.windows(2).all(|pair| matches!(pair[1] - pair[0], 0.0 | 1.0))
    })
}

/// `P01`, `P02` and so on.
fn are_serial_codes(names: &[String]) -> bool {
    let prefix = |name: &String| name.trim_end_matches(|letter: char| letter.is_ascii_digit()).to_owned();
    names.iter().map(prefix).all_equal()
}

/// Each row with the first of its level.
fn pairs_within(levels: &Labels) -> Vec<(usize, usize)> {
    let mut firsts = vec![None; levels.names.len()];
    let pair = |(row, &code): (usize, &u32)| Some((*firsts.get_mut(code as usize)?.get_or_insert(row), row));
    levels.codes.iter().enumerate().filter_map(pair).filter(|(first, row)| first != row).collect()
}

/// A row of each level with a row of the next.
fn pairs_across(levels: &Labels) -> Vec<(usize, usize)> {
    let mut rows = vec![0; levels.names.len()];
    levels
        .codes
        .iter()
        .enumerate()
        .filter(|(_, code)| **code != Labels::MISSING)
        .for_each(|(row, &code)| rows[code as usize] = row);
    rows.into_iter().tuple_windows().collect()
}

fn lies_within(fine: &Labels, coarse: &Labels) -> bool {
    let pairs = pairs_within(fine).into_iter().map(|(first, row)| [coarse.codes[first], coarse.codes[row]]);
    pairs.filter(|pair| !pair.contains(&Labels::MISSING)).all(|[first, other]| first == other)
}
