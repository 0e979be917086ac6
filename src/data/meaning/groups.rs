//! The column that says which rows belong together: an identifier that repeats.

use super::resemblance::{as_numbers, resemblance};
use crate::data::column::{Column, ColumnKind};
use crate::data::labels::Labels;
use crate::data::name_hints::Name;
use itertools::Itertools;

/// Fewer levels than this are more likely categories than people, unless the column's name says otherwise.
const FEWEST_UNNAMED: usize = 15;
/// Enough to tell whether the rows of a level are alike.
const COMPARED_COLUMNS: usize = 20;

/// The columns that could be the groups, less any whose groups lie within another's.
pub fn candidates<'a>(columns: &[Column<'a>]) -> Vec<Column<'a>> {
    let (named, others): (Vec<_>, Vec<_>) =
        columns.iter().copied().partition(|column| column.kind() == ColumnKind::Identifier);
    let mut found = named.into_iter().filter(|&column| repeats(column)).collect_vec();
    if found.is_empty() {
        found.extend(others.iter().copied().filter(|&column| acts_as_identifier(column, &others)));
    }
    // Keeping each hospital whole keeps its patients whole too.
    found.sort_by_key(|column| column.levels().names.len());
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
    is_filled
        && !is_index
        && !column.numbers_the_rows()
        && (2..column.filled()).contains(&column.levels().names.len())
}

/// Many levels, each of whose rows are so alike that a model could recognise them.
fn acts_as_identifier(column: Column, columns: &[Column]) -> bool {
    let is_text = matches!(column.kind(), ColumnKind::Category | ColumnKind::Text);
    let name = Name::new(column.name());
    if !(is_text || is_numbered_in_blocks(column)) || name.is_period() || name.is_code() {
        return false;
    }
    let levels = column.levels();
    if levels.names.len() < FEWEST_UNNAMED || levels.names.len() * 3 > column.filled() * 2 || !repeats(column)
    {
        return false;
    }
    let pairs = pairs_within(levels);
    let others =
        columns.iter().filter(|other| other.index != column.index).filter_map(|&other| as_numbers(other));
    let likeness =
        others.take(COMPARED_COLUMNS).filter_map(|values| resemblance(&values, &pairs)).collect_vec();
    match is_text && !are_serial_codes(&levels.names) {
        true => likeness.len() > 1 && likeness.iter().sum::<f64>() > 0.8 * likeness.len() as f64,
        false => likeness.iter().any(|&likeness| likeness > 0.9),
    }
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

fn lies_within(fine: &Labels, coarse: &Labels) -> bool {
    let pairs = pairs_within(fine).into_iter().map(|(first, row)| [coarse.codes[first], coarse.codes[row]]);
    pairs.filter(|pair| !pair.contains(&Labels::MISSING)).all(|[first, other]| first == other)
}
